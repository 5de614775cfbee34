#include "compile/emit.h"

#include "base/random.h"
#include <string.h>

void skm_emit_at(Compiler *c, const Place *place, const char *text, Instruction in) {
  if (!c->reachable)
    return;
  const OpForm *form = skm_op_form(in.op);
  uint32_t targets = form->roles[3] == 't' ? in.e : form->roles[3] == 'j';
  for (uint32_t i = 0; i < targets; i++)
    c->draft.label_used.items[in.d + i] = true;
  c->reachable = !form->ends;
  if (!c->at_load && skm_spend_effort(c))
    skm_had_memory(c, VEC_PUSH(&c->allocator, c->draft.lines, (Line){in, place, text}));
}

Label skm_labels(Compiler *c, uint32_t count) {
  size_t first = c->draft.label_used.count;
  if (first > (size_t)MOST_INSTRUCTIONS * 8)
    skm_fail_too_large(c, "instructions", MOST_INSTRUCTIONS);
  if (c->failed || !skm_had_memory(c, VEC_RESERVE(&c->allocator, c->draft.label_used, first + count + 1)))
    return 0;
  memset(c->draft.label_used.items + first, 0, count * sizeof(bool));
  c->draft.label_used.count += count;
  return (Label)first;
}

bool skm_label_used(const Compiler *c, Label label) {
  return !c->failed && c->draft.label_used.items[label];
}

void skm_place(Compiler *c, Label label) {
  if (!skm_label_used(c, label))
    return;
  c->reachable = true;
  skm_place_top(c, label);
}

void skm_place_top(Compiler *c, Label label) {
  EMIT(c, OP_LABEL, .d = label);
}

void skm_place_entry(Compiler *c, Label label) {
  c->reachable = !c->failed;
  EMIT(c, OP_LABEL, .variant = LABEL_IS_ENTRY, .d = label);
}

void skm_jump(Compiler *c, Label label) {
  EMIT(c, OP_JUMP, .d = label);
}

Cell skm_register(Compiler *c) {
  if (c->registers == MOST_REGISTERS) {
    skm_fail_too_large(c, "values in use at once", MOST_REGISTERS);
    return REGISTER_TAG;
  }
  if (c->registers == c->draft.register_count)
    c->draft.register_count++;
  return REGISTER_TAG | c->registers++;
}

static Cell add_constant(Compiler *c, double number) {
  Cell cell = CONSTANT_TAG | (uint32_t)c->draft.constants.count;
  if (c->draft.constants.count >= MOST_CELLS)
    skm_fail_too_large(c, "numbers", MOST_CELLS);
  else
    skm_had_memory(c, VEC_PUSH(&c->allocator, c->draft.constants, number));
  return cell;
}

/* Forgets the constants so far when the table grows, which at worst doubles their number. */
static bool make_room_for_constant(Compiler *c) {
  CodeDraft *draft = &c->draft;
  if (draft->lone_constants * 2 < draft->constant_buckets.count)
    return true;
  size_t size = draft->constant_buckets.count ? draft->constant_buckets.count * 4 : 256;
  if (!skm_had_memory(c, VEC_RESERVE(&c->allocator, draft->constant_buckets, size)))
    return false;
  memset(draft->constant_buckets.items, 0, size * sizeof(uint32_t));
  draft->constant_buckets.count = size;
  draft->lone_constants = 0;
  return true;
}

Cell skm_constant(Compiler *c, double number) {
  CodeDraft *draft = &c->draft;
  if (c->failed || !make_room_for_constant(c))
    return CONSTANT_TAG;
  number += 0; /* -0 becomes 0 */
  uint64_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  size_t mask = draft->constant_buckets.count - 1;
  size_t at = scramble(bits) & mask;
  for (; draft->constant_buckets.items[at]; at = (at + 1) & mask)
    if (draft->constants.items[draft->constant_buckets.items[at] - 1] == number)
      return CONSTANT_TAG | (draft->constant_buckets.items[at] - 1);
  draft->constant_buckets.items[at] = (uint32_t)draft->constants.count + 1;
  draft->lone_constants++;
  return add_constant(c, number);
}

Cell skm_constants(Compiler *c, const double *values, uint32_t count) {
  Cell first = add_constant(c, values[0]);
  for (uint32_t i = 1; i < count && !c->failed; i++)
    add_constant(c, values[i]);
  return first;
}

Cell skm_constant_row(Compiler *c, const double *values) {
  return skm_constants(c, values, c->fight->fighter_count + 1);
}

Cell skm_state_cell(Compiler *c, CellInfo info, double start) {
  Cell cell = (Cell)c->draft.state.count;
  if (cell >= MOST_CELLS)
    skm_fail_too_large(c, "numbers", MOST_CELLS);
  else
    skm_had_memory(c, VEC_PUSH(&c->allocator, c->draft.state, (StateCell){info, start}));
  return cell;
}

Cell skm_state_row(Compiler *c, CellKind kind, int subject, const double *starts) {
  Cell row = (Cell)c->draft.state.count;
  uint32_t count = c->fight->fighter_count;
  for (uint32_t fighter = 0; fighter <= count && !c->failed; fighter++)
    skm_state_cell(c, (CellInfo){kind, (int)fighter, subject, fighter < count}, starts ? starts[fighter] : 0);
  return row;
}
