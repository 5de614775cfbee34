/* Code for `allies`, `fallen_enemies` and the other groups. All are of the field: a wave that is past or to
 * come is in none. */
#include "compile/combat.h"
#include <float.h>

/* In a status's `turns`, the bearer may be on either side. */
static bool side_is_known(const Compiler *c, Group group) {
  Range self = c->scope->context[CONTEXT_SELF].range;
  uint32_t last_hero = c->fight->heroes.last;
  return group.side == GROUP_HEROES || group.side == GROUP_MONSTERS || self.last <= last_hero ||
         self.first > last_hero;
}

static skm_side side_of(const Compiler *c, Group group) {
  if (group.side == GROUP_HEROES || group.side == GROUP_MONSTERS)
    return group.side == GROUP_HEROES ? SKM_HEROES : SKM_MONSTERS;
  bool is_hero = c->scope->context[CONTEXT_SELF].range.last <= c->fight->heroes.last;
  return is_hero == (group.side == GROUP_ALLIES) ? SKM_HEROES : SKM_MONSTERS;
}

/* A monster's own scripts run only while its wave is on the field. */
static bool is_own_wave(const Compiler *c, Group group) {
  Expr self = c->scope->context[CONTEXT_SELF];
  return side_is_known(c, group) && side_of(c, group) == SKM_MONSTERS && self.known &&
         self.range.first > c->fight->heroes.last && !is_nobody(c, self);
}

Range skm_group_range(const Compiler *c, Group group) {
  if (is_own_wave(c, group))
    return fight_line(c->fight, c->scope->context[CONTEXT_SELF].range.first);
  return side_is_known(c, group) ? side_range(c, side_of(c, group)) : everyone(c);
}

void skm_jump_unless_member(Compiler *c, Group group, Expr who, Label label) {
  if (group.filter == MEMBERS_STANDING)
    skm_jump_unless_standing(c, who, label);
  else if (group.filter == MEMBERS_BENCHED)
    skm_jump_unless_benched(c, who, label);
  else if (!is_own_wave(c, group))
    skm_jump_unless_on_field(c, who, label);
  if (group.filter == MEMBERS_FALLEN)
    skm_jump_on_row(c, c->fight->alive, who, true, label);
  if (!side_is_known(c, group))
    skm_jump_on_same_side(c, who, c->scope->context[CONTEXT_SELF], group.side == GROUP_ENEMIES, label);
}

static double start_of(const Node *call) {
  return call->index == BUILTIN_LEAST ? DBL_MAX : (call->index == BUILTIN_MOST ? -DBL_MAX : 0);
}

/* False if the machine keeps that count already. */
static NOT_IN_LINE bool begin_total(Compiler *c, const Node *call, Expr *total) {
  Group group = call->kids[0]->group;
  bool is_kept = call->kid_count == 1 && group.filter == MEMBERS_STANDING && side_is_known(c, group);
  *total = is_kept ? in_cell(c->fight->standing + side_of(c, group)) : skm_copy(c, known(start_of(call)));
  return !is_kept;
}

static NOT_IN_LINE void take_member(Compiler *c, const Node *call, const Loop *loop) {
  Group group = call->kids[0]->group;
  skm_jump_unless_member(c, group, loop->member, loop->next);
  if (call->kid_count > 1)
    skm_set_local(c, c->frame + group.member_slot, &loop->member);
}

static NOT_IN_LINE void add_term(Compiler *c, const Node *call, const Expr *total, const Expr *term) {
  Op op = call->index == BUILTIN_LEAST ? OP_MIN : (call->index == BUILTIN_MOST ? OP_MAX : OP_ADD);
  skm_move(c, total->cell, skm_binary(c, op, *total, call->index == BUILTIN_COUNT ? known(1) : *term, NULL));
}

/* The least or the most of nobody is 0. */
static NOT_IN_LINE void end_total(Compiler *c, const Node *call, const Expr *total) {
  if (start_of(call) == 0)
    return;
  Label found = skm_label(c);
  skm_jump_on_comparison(c, OP_EQUAL, *total, known(start_of(call)), false, found);
  skm_move(c, total->cell, known(0));
  skm_place(c, found);
}

void skm_aggregate(Compiler *c, const Node *call, Expr *result) {
  if (!begin_total(c, call, result))
    return;
  Loop loop = {.range = skm_group_range(c, call->kids[0]->group), .steps = 1, .place = &call->place};
  while (skm_loop_next(c, &loop)) {
    Expr term = {0};
    take_member(c, call, &loop);
    if (call->index != BUILTIN_COUNT)
      skm_evaluate_as(c, call->kids[1], EXPR_NUMBER, &term);
    else if (call->kid_count > 1)
      skm_branch(c, call->kids[1], false, loop.next);
    add_term(c, call, result, &term);
  }
  end_total(c, call, result);
}
