/* What the machine's loop hands on: failures, events, and the instructions that seldom run. */
#ifndef SKM_MACHINE_RARE_H
#define SKM_MACHINE_RARE_H

#include "machine/machine.h"

static inline uint32_t index_of(double number) {
  return (uint32_t)(int32_t)number;
}

static inline const Site *site_of(const Machine *machine, const Instruction *in) {
  return &machine->program->sites[in - machine->program->code];
}

static inline Halt halt_at(Machine *machine, const Instruction *in, Halt halt) {
  machine->pc = (uint32_t)(in - machine->program->code);
  return halt;
}

static inline Place site_place(const Machine *machine, const Instruction *in) {
  const Place *place = site_of(machine, in)->place;
  return place ? *place : NOWHERE;
}

/* Each fills the machine's error for the instruction, and gives HALT_FAILED. */
Halt skm_halt_on_calculation(const Machine *machine, const Instruction *in);
Halt skm_halt_on_steps(const Machine *machine, const Instruction *in);
Halt skm_halt_on_chance(const Machine *machine, const Instruction *in);
Halt skm_halt_on_storing(const Machine *machine, const Instruction *in, double value);

/* Each does nothing unless a game is being played, and is false if memory is refused. */
bool skm_log_event(Machine *machine, const Instruction *in, skm_event event);
bool skm_log_draw(Machine *machine, const Instruction *in, skm_event_kind kind, double amount, double value);

/* `machine->pc` is already past the instruction. */
Halt skm_run_rare(Machine *machine, const Instruction *in);

#endif
