/* Code for `allies`, `enemies` and the other groups. */
#include "compile/scripts.h"

/* In a status's `turns`, the bearer may be on either side. */
static bool side_is_known(const Compiler *c, Group group) {
  Range self = c->scope->given[GIVEN_SELF].range;
  uint32_t last_hero = c->fight->heroes.last;
  return group == GROUP_HEROES || group == GROUP_MONSTERS || self.last <= last_hero || self.first > last_hero;
}

static skm_side side_of(const Compiler *c, Group group) {
  if (group == GROUP_HEROES || group == GROUP_MONSTERS)
    return group == GROUP_HEROES ? SKM_HEROES : SKM_MONSTERS;
  bool is_hero = c->scope->given[GIVEN_SELF].range.last <= c->fight->heroes.last;
  return is_hero == (group != GROUP_ENEMIES) ? SKM_HEROES : SKM_MONSTERS;
}

Range skm_group_range(const Compiler *c, Group group) {
  if (!side_is_known(c, group))
    return everyone(c);
  Value self = c->scope->given[GIVEN_SELF];
  skm_side side = side_of(c, group);
  if (side == SKM_MONSTERS && self.known && self.range.first > c->fight->heroes.last &&
      self.range.first < c->fight->fighter_count)
    return c->fight->waves[c->fight->fighters[self.range.first].about.wave];
  return side_range(c, side);
}

void skm_jump_unless_member(Compiler *c, Group group, Value who, Label label) {
  bool fallen = group == GROUP_FALLEN_ALLIES;
  skm_jump_on_row(c, c->fight->stands, who, fallen, label);
  if (side_is_known(c, group) && !fallen)
    return;
  /* Those standing are on the field, so any other team is the enemy. */
  Value team = skm_look_up_fighter(c, &c->teams, who);
  Value own_team = skm_look_up_fighter(c, &c->teams, c->scope->given[GIVEN_SELF]);
  skm_jump_on_comparison(c, OP_EQUAL, team, own_team, group == GROUP_ENEMIES, label);
}

Value skm_group_count(Compiler *c, Group group) {
  if (side_is_known(c, group) && group != GROUP_FALLEN_ALLIES)
    return in_cell(c->fight->standing + side_of(c, group));
  Value count = skm_copy(c, known(0));
  for (Loop loop = {.range = skm_group_range(c, group)}; skm_loop_next(c, &loop);) {
    skm_jump_unless_member(c, group, loop.member, loop.next);
    skm_move(c, count.cell, skm_binary(c, OP_ADD, count, known(1), NULL));
  }
  return count;
}
