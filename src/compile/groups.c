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

/* The loop is written out for a few, which folds their constant stats in. */
enum { UNROLLED_MEMBERS = 4 };

static void add_member(Compiler *c, const Node *call, const Loop *loop, Expr total) {
  const Node *formula = call->kid_count > 1 ? call->kids[1] : NULL;
  if (formula)
    skm_set_local(c, c->frame + call->kids[0]->group.member_slot, loop->member);
  if (call->index == BUILTIN_COUNT && formula)
    skm_branch(c, formula, false, loop->next);
  Expr term = call->index == BUILTIN_COUNT ? known(1) : skm_number(c, formula);
  Op op = call->index == BUILTIN_LEAST ? OP_MIN : (call->index == BUILTIN_MOST ? OP_MAX : OP_ADD);
  skm_move(c, total.cell, skm_binary(c, op, total, term, NULL));
}

Expr skm_aggregate(Compiler *c, const Node *call) {
  Group group = call->kids[0]->group;
  if (call->kid_count == 1 && group.filter == MEMBERS_STANDING && side_is_known(c, group))
    return in_cell(c->fight->standing + side_of(c, group));
  double start = call->index == BUILTIN_LEAST ? DBL_MAX : (call->index == BUILTIN_MOST ? -DBL_MAX : 0);
  Expr total = skm_copy(c, known(start));
  Loop loop = {.range = skm_group_range(c, group), .steps = 1, .place = &call->place};
  loop.unroll = call->kid_count > 1 && call->kids[1]->traits & TRAIT_LOOPS ? 0 : UNROLLED_MEMBERS;
  while (skm_loop_next(c, &loop)) {
    skm_jump_unless_member(c, group, loop.member, loop.next);
    add_member(c, call, &loop, total);
  }
  if (start != 0) {
    Label found = skm_label(c);
    skm_jump_on_comparison(c, OP_EQUAL, total, known(start), false, found);
    skm_move(c, total.cell, known(0));
    skm_place(c, found);
  }
  return total;
}
