/* Code for `choose: at_round_start`: committing to a move, and carrying it out when the turn comes. */
#include "compile/turns.h"

enum { COMMIT_PASSES = 3 };

void skm_cancel_plan(Compiler *c, Expr who) {
  if (!c->model->commits_at_round_start)
    return;
  skm_store(c, c->fight->plans, who, known(0));
  skm_store(c, c->fight->plan_targets, who, known(0));
}

static void commit(Compiler *c, uint32_t fighter) {
  Expr self = fighter_value(fighter);
  uint32_t count = action_count(c, fighter);
  Label moves = skm_labels(c, count + 1);
  Label done = moves + count;
  skm_jump_on_comparison(c, OP_EQUAL, in_cell(c->fight->commit_pass),
                         in_cell(c->fight->commit_ranks + fighter), false, done);
  skm_jump_unless_standing(c, self, done);
  skm_jump_if_skipping(c, fighter, true, done);
  skm_write_choice(c, STOP_COMMIT, fighter, moves);
  for (uint32_t slot = 0; slot < count; slot++) {
    Option option = skm_option(c, fighter, slot, NULL);
    skm_place(c, moves + slot);
    skm_store(c, c->fight->plans, self, known(slot + 1));
    if (targets_one(option.action->target))
      skm_store(c, c->fight->plan_targets, self, in_cell(TARGET_CELL));
    skm_tell(c, SKM_EVENT_COMMIT, self, in_cell(TARGET_CELL), option.number);
    skm_jump(c, done);
  }
  skm_place(c, done);
}

/* Perfect players go in the earlier passes, so that they see no scripted fighter's choice. */
void skm_write_commitments(Compiler *c) {
  Label next_pass = skm_label(c);
  skm_place_entry(c, c->fight->planning);
  skm_place_top(c, next_pass);
  for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++)
    commit(c, fighter);
  EMIT(c, OP_LOOP, .b = c->fight->commit_pass, .c = skm_constant(c, COMMIT_PASSES - 1), .d = next_pass);
  skm_move(c, c->fight->commit_pass, known(0));
}

/* A target that is no longer legal gives way to the first that is. */
static void go_if_still_legal(Compiler *c, Option *option, Label move, Label illegal) {
  skm_jump_unless_ready(c, option, illegal);
  if (!targets_one(option->action->target)) {
    skm_jump_unless_any_suits(c, option, illegal);
    skm_jump(c, move);
    return;
  }
  Label replace = skm_label(c);
  skm_jump_unless_suited(c, option, fighter_in(TARGET_CELL, option->range), replace);
  skm_jump(c, move);
  skm_place(c, replace);
  for (Loop loop = {.range = option->range}; skm_loop_next(c, &loop);) {
    skm_jump_unless_suited(c, option, loop.member, loop.next);
    skm_move(c, TARGET_CELL, loop.member);
    skm_jump(c, move);
  }
}

void skm_follow_plan(Compiler *c, uint32_t fighter, Label moves, Label idle, Label done) {
  Expr self = fighter_value(fighter);
  uint32_t count = action_count(c, fighter);
  Label planned = skm_label(c);
  skm_jump_on_row(c, c->fight->plans, self, true, planned);
  skm_tell(c, SKM_EVENT_PASS, self, nobody(c), SKM_NONE);
  skm_jump(c, idle);
  skm_place(c, planned);
  skm_write_stop(c, STOP_PLAN, fighter);
  Expr slot = skm_binary(c, OP_SUBTRACT, skm_load(c, c->fight->plans, self), known(1), NULL);
  skm_move(c, TARGET_CELL, skm_load(c, c->fight->plan_targets, self));
  skm_cancel_plan(c, self);
  Label checks = skm_labels(c, count);
  EMIT(c, OP_SWITCH, .b = slot.cell, .d = checks, .e = count);
  for (uint32_t i = 0; i < count; i++) {
    Option option = skm_option(c, fighter, i, NULL);
    Label illegal = skm_label(c);
    c->registers = FIXED_REGISTERS;
    skm_place(c, checks + i);
    if (skm_is_offered(c, &option))
      go_if_still_legal(c, &option, moves + i, illegal);
    skm_place(c, illegal);
    skm_tell(c, SKM_EVENT_PASS, self, nobody(c), option.number);
    skm_jump(c, done);
  }
}

Expr skm_planned_priority(Compiler *c, uint32_t fighter) {
  Expr self = fighter_value(fighter);
  CodeScope scope = skm_scope_without_dice(c, self);
  Expr priority = known(0);
  for (uint32_t slot = 0; slot < action_count(c, fighter); slot++) {
    const Node *formula = skm_option(c, fighter, slot, NULL).action->rows[ROW_PRIORITY];
    if (!formula)
      continue;
    if (priority.known)
      priority = skm_copy(c, priority);
    uint32_t registers = c->registers;
    Label other = skm_label(c);
    skm_jump_on_comparison(c, OP_EQUAL, skm_load(c, c->fight->plans, self), known(slot + 1), false, other);
    skm_move(c, priority.cell, skm_formula(c, &scope, formula));
    skm_place(c, other);
    c->registers = registers;
  }
  return priority;
}
