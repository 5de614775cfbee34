/* Code for the order of turns. */
#include "compile/turns.h"
#include "script/arithmetic.h"

static const Node *order_formula(const Compiler *c) {
  return c->model->order ? c->model->order : c->model->initiative;
}

static Value score_of(Compiler *c, uint32_t fighter) {
  Scope scope = skm_scope(c, fighter_value(fighter));
  if (reads(order_formula(c), GIVEN_PRIORITY))
    scope.given[GIVEN_PRIORITY] = skm_planned_priority(c, fighter);
  return skm_formula(c, &scope, order_formula(c));
}

/* Writes the formula's code only to see whether it is constant, and takes it back. */
static bool score_is_known(Compiler *c, uint32_t fighter, double *score) {
  size_t lines = c->draft.lines.count;
  uint32_t registers = c->registers;
  Value value = score_of(c, fighter);
  bool is_known = value.known && c->reachable;
  for (size_t i = lines; i < c->draft.lines.count; i++)
    is_known &= c->draft.lines.items[i].in.op == OP_LABEL || c->draft.lines.items[i].in.op == OP_JUMP;
  c->draft.lines.count = lines;
  c->registers = registers;
  c->reachable = !c->failed;
  *score = value.number;
  return is_known;
}

bool skm_find_fixed_order(Compiler *c, uint32_t *sequence) {
  double *scores = SCRATCH_NEW(c, double, c->fight->fighter_count);
  for (uint32_t fighter = 0; scores && fighter < c->fight->fighter_count; fighter++) {
    double score = 0;
    if (order_formula(c) && !score_is_known(c, fighter, &score))
      return false;
    uint32_t at = fighter;
    for (; at > 0 && number_less(scores[at - 1], score); at--) {
      scores[at] = scores[at - 1];
      sequence[at] = sequence[at - 1];
    }
    if (order_formula(c) && c->model->random_ties && at > 0 && numbers_equal(scores[at - 1], score))
      return false;
    scores[at] = score;
    sequence[at] = fighter;
  }
  return true;
}

static void write_score(Compiler *c, uint32_t fighter) {
  const skm_fight *fight = c->fight;
  const skm_fighter *about = &fight->fighters[fighter].about;
  uint32_t registers = c->registers;
  Value score = skm_copy(c, known(-INFINITY));
  Label absent = skm_label(c);
  if (!fight->revives)
    skm_jump_unless_standing(c, fighter_value(fighter), absent);
  else if (about->side == SKM_MONSTERS && fight->wave_count > 1)
    skm_jump_on_comparison(c, OP_EQUAL, in_cell(fight->wave), known(about->wave), false, absent);
  skm_move(c, score.cell, score_of(c, fighter));
  skm_place(c, absent);
  EMIT(c, OP_SCORE, .b = skm_constant(c, fighter), .c = score.cell);
  c->registers = registers;
}

void skm_write_order(Compiler *c) {
  Label sort = skm_label(c);
  EMIT(c, OP_ORDER, .b = c->fight->fighter_count, .d = sort);
  for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++)
    write_score(c, fighter);
  skm_place(c, sort);
  EMIT(c, OP_SORT);
}
