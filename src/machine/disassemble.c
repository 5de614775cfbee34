#include "machine/disassemble.h"

#include <string.h>

static void put_cell(Output *output, const skm_fight *fight, Cell cell) {
  char name[120];
  if (cell < fight->state_size) {
    skm_cell_describe(fight, cell, name, sizeof name);
    skm_put_format(output, "[%s]", name);
  } else if (cell < fight->state_size + fight->register_count) {
    skm_put_format(output, "r%u", (unsigned)(cell - fight->state_size));
  } else {
    skm_put(output, skm_number_text(fight->start[cell], 10).text);
  }
}

static void put_stop(Output *output, const skm_fight *fight, Stop stop) {
  const StopTraits *kind = &skm_stop_traits[stop_kind(stop)];
  Window window = stop_row(fight, stop)->window;
  skm_put(output, kind->word);
  if (kind->has_fighter)
    skm_put_format(output, " of %s", fight->fighters[stop_fighter(stop)].about.name);
  if (window.kind != WINDOW_NONE)
    skm_put_format(output, " at %s", skm_window_name(fight->model, window));
}

/* Unary arithmetic has operands that it ignores, which would only be noise. */
static int operand_count(const Instruction *in) {
  switch ((Op)in->op) {
  case OP_FLOOR:
  case OP_CEIL:
  case OP_ROUND:
  case OP_ABS:
  case OP_NOT:
  case OP_SQRT: return 2;
  case OP_RULE:
  case OP_POOL_ADD:
  case OP_POOL_SPILL:
  case OP_POOL_DIE:
  case OP_POOL_COUNT: return 4;
  default: return strcmp(skm_op_form(in->op)->roles, "wrrr-") == 0 ? 3 : 5;
  }
}

static void put_operands(Output *output, const skm_fight *fight, const Program *program,
                         const Instruction *in) {
  const uint32_t operands[] = {in->a, in->b, in->c, in->d, in->e};
  for (int i = 0; i < operand_count(in); i++) {
    char role = skm_op_form(in->op)->roles[i];
    if (role == '-')
      continue;
    skm_put(output, role == 'x' ? " row " : " ");
    if (role == 'j' || role == 'n')
      skm_put_format(output, role == 'j' ? "-> %u" : "#%u", (unsigned)operands[i]);
    else if (role != 't')
      put_cell(output, fight, operands[i]);
    for (uint32_t way = 0; role == 't' && way < in->e; way++)
      skm_put_format(output, way ? ",%u" : "-> %u", (unsigned)program->labels[in->d + way]);
  }
}

static void put_instruction(Output *output, const skm_fight *fight, const Program *program, uint32_t pc) {
  const Instruction *in = &program->code[pc];
  const Site *site = &program->sites[pc];
  skm_put_format(output, "%5u  %s", (unsigned)pc, skm_op_form(in->op)->name);
  if (in->op == OP_STOP || in->op == OP_WAVE_STOP || in->op == OP_END) {
    skm_put(output, " ");
    put_stop(output, fight, in->e);
  } else {
    if (in->variant)
      skm_put_format(output, ".%u", (unsigned)in->variant);
    put_operands(output, fight, program, in);
  }
  if (site->text)
    skm_put_format(output, "  ; %s", site->text);
  if (site->place && site->place->line)
    skm_put_format(output, "  ; line %u", (unsigned)site->place->line);
  skm_put(output, "\n");
}

/* Labels that were never placed point at 0, where only the start is. */
static void put_entries(Output *output, const skm_fight *fight, const Program *program, uint32_t pc) {
  static const char *const ways[] = {"go on from", "make a given move at", "list the moves at"};
  for (const StopRow *row = fight->stops; row < fight->stops + fight->stop_count; row++) {
    const Label labels[] = {row->resume, row->chosen, row->moves};
    for (size_t way = 0; way < (stop_is_choice(row->stop) ? COUNT_OF(ways) : 1); way++) {
      if (program->labels[labels[way]] != pc)
        continue;
      skm_put_format(output, "%s ", ways[way]);
      put_stop(output, fight, row->stop);
      skm_put(output, ":\n");
    }
  }
  for (int measure = 0; measure < skm_fight_count(fight, SKM_KIND_MEASURE); measure++)
    if (program->labels[fight->measures + (uint32_t)measure] == pc)
      skm_put_format(output, "measure %s:\n", skm_fight_name(fight, SKM_KIND_MEASURE, measure));
  if (program->labels[fight->goal] == pc)
    skm_put(output, "the goal:\n");
}

void skm_disassemble(const skm_fight *fight, Purpose purpose, Output *output) {
  skm_put(output, "state:\n");
  for (Cell cell = 0; cell < fight->state_size; cell++) {
    if (!fight->cells[cell].varies)
      continue;
    skm_put_format(output, "%5u  ", (unsigned)cell);
    put_cell(output, fight, cell);
    skm_put_format(output, " = %s\n", skm_number_text(fight->start[cell], 10).text);
  }
  const Program *program = &fight->programs[purpose];
  for (uint32_t pc = 0; pc < program->length; pc++) {
    put_entries(output, fight, program, pc);
    put_instruction(output, fight, program, pc);
  }
}
