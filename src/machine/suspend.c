#include "machine/suspend.h"

#include "base/assert.h"
#include "machine/faults.h"
#include "machine/rare.h"
#include <string.h>

static double *arguments_of(const Machine *machine) {
  return machine->cells + machine->fight->state_size + REGISTER_FIRST_ARGUMENT;
}

/* A call's entry on the stack is the registers that it keeps, and then its address. */
static uint32_t entry_size(const Program *program, const Instruction *call) {
  return program->live[call->e] + 1;
}

Halt skm_suspend(Machine *machine) {
  const skm_fight *fight = machine->fight;
  if (machine->stack_size > fight->call_room) {
    skm_fail(machine->error, SKM_OVER_LIMIT, (Place){.source = fight->model->sources[0]},
             "`%s` would react inside more hooks and reactions than the limit allows",
             fight->fighters[stop_fighter(machine->position.stop)].about.name);
    return skm_machine_failed(machine);
  }
  /* Adding 0 turns -0 into 0, since states are compared bit by bit. */
  for (uint32_t i = 0; i < ARGUMENT_COUNT; i++)
    machine->cells[fight->window + i] = arguments_of(machine)[i] + 0;
  double *saved = machine->cells + fight->calls + 1;
  saved[-1] = machine->stack_size;
  for (uint32_t i = 0; i < machine->stack_size; i++)
    saved[i] = machine->stack[i] + 0;
  for (uint32_t top = machine->stack_size; top > 0;) {
    const Instruction *call = machine->program->code + index_of(saved[top - 1]);
    saved[top - 1] = call->c;
    top -= entry_size(machine->program, call);
  }
  return HALT_STOP;
}

void skm_load_window(Machine *machine) {
  memcpy(arguments_of(machine), machine->cells + machine->fight->window, ARGUMENT_COUNT * sizeof(double));
}

void skm_resume(Machine *machine) {
  const skm_fight *fight = machine->fight;
  double *saved = machine->cells + fight->calls + 1;
  machine->stack_size = index_of(saved[-1]);
  ASSERT(machine->stack_size > 0 && machine->stack_size <= fight->call_room);
  memcpy(machine->stack, saved, machine->stack_size * sizeof(double));
  for (uint32_t top = machine->stack_size; top > 0;) {
    uint32_t address = machine->program->calls[index_of(saved[top - 1])];
    const Instruction *call = machine->program->code + address;
    ASSERT(call->op == OP_CALL);
    machine->stack[top - 1] = address;
    machine->hook_depth += call->variant;
    top -= entry_size(machine->program, call);
  }
  skm_load_window(machine);
  memset(saved - 1, 0, (machine->stack_size + 1) * sizeof(double));
  memset(machine->cells + fight->window, 0, ARGUMENT_COUNT * sizeof(double));
}
