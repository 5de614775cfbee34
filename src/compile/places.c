/* Code for places and the bench: who is where, changing places, and filling the gaps at a round's end. */
#include "base/format_limits.h"
#include "compile/roster.h"
#include "compile/turns.h"
#include "machine/faults.h"

void skm_jump_unless_on_field(Compiler *c, Expr who, Label label) {
  if (c->fight->wave_count == 1 || who.range.last <= c->fight->heroes.last)
    return;
  uint32_t registers = c->registers;
  Label hero = skm_label(c);
  Expr team = skm_look_up_fighter(c, &c->teams, who);
  if (who.range.first <= c->fight->heroes.last)
    skm_jump_on(c, team, false, hero);
  skm_jump_on_comparison(c, OP_EQUAL, skm_binary(c, OP_SUBTRACT, team, known(1), NULL),
                         in_cell(c->fight->wave), false, label);
  skm_place(c, hero);
  c->registers = registers;
}

static Expr is_hero(Compiler *c, Expr who) {
  uint32_t last = c->fight->heroes.last;
  if (who.range.last <= last || who.range.first > last)
    return known(who.range.last <= last);
  return skm_binary(c, OP_AT_MOST, in_cell(who.cell), known(last), NULL);
}

void skm_jump_on_same_side(Compiler *c, Expr one, Expr other, bool when, Label label) {
  uint32_t registers = c->registers;
  Expr first = is_hero(c, one);
  skm_jump_on_comparison(c, OP_EQUAL, first, is_hero(c, other), when, label);
  c->registers = registers;
}

void skm_jump_on_active_place(Compiler *c, Expr who, bool when, Label label) {
  const uint32_t *active = c->fight->active;
  uint32_t registers = c->registers;
  Expr more_heroes = skm_binary(c, OP_MULTIPLY, c->fight->has_bench ? is_hero(c, who) : known(0),
                                known((double)active[SKM_HEROES] - active[SKM_MONSTERS]), NULL);
  Expr places = skm_binary(c, OP_ADD, more_heroes, known(active[SKM_MONSTERS]), NULL);
  if (places.known && places.number == (double)MOST_FIGHTERS)
    skm_jump_on(c, known(1), when, label);
  else
    skm_jump_on_comparison(c, OP_AT_MOST, skm_load(c, c->fight->positions, who), places, when, label);
  c->registers = registers;
}

void skm_jump_unless_benched(Compiler *c, Expr who, Label label) {
  skm_jump_on_active_place(c, who, true, label);
  skm_jump_unless_alive(c, who, label);
}

/* False until a pass has given the places cells of their own. */
static bool learn_moving(Compiler *c) {
  if (c->reachable)
    skm_keep_stat(c, STAT_POSITION, STAT_WRITTEN | STAT_READ);
  learn(c, &c->moves_fighters);
  return c->fight->positions != NO_CELL;
}

static void exchange(Compiler *c, Expr one, Expr other, const Place *place) {
  Instruction in = {.op = OP_SWAP, .b = skm_operand(c, one)};
  in.c = skm_operand(c, other);
  skm_emit_at(c, place, NULL, in);
}

/* Jumps unless `leaver` is in an active place and `comer` on the bench of the same line. */
static void swap_with_bench(Compiler *c, Expr leaver, Expr comer, const Place *place, Label done) {
  Label not_so = skm_label(c);
  skm_jump_on_active_place(c, leaver, false, not_so);
  skm_jump_on_active_place(c, comer, true, not_so);
  skm_jump_on_same_side(c, leaver, comer, false, not_so);
  skm_jump_unless_on_field(c, comer, not_so);
  skm_jump_unless_on_field(c, leaver, not_so);
  skm_jump_on_comparison(c, OP_EQUAL, leaver, nobody(c), true, not_so);
  skm_set_off_hooks(c, HOOK_ON_LEAVE, leaver, place);
  exchange(c, leaver, comer, place);
  skm_set_off_hooks(c, HOOK_ON_ENTER, comer, place);
  skm_jump(c, done);
  skm_place(c, not_so);
}

void skm_swap(Compiler *c, Expr one, Expr other, const Place *place) {
  const skm_fight *fight = c->fight;
  uint32_t last = fight->heroes.last;
  if (is_nobody(c, one) || is_nobody(c, other))
    return;
  if ((one.range.last <= last && other.range.first > last) ||
      (other.range.last <= last && one.range.first > last))
    skm_fail_swap(skm_complaint(c), *place, fight->fighters[one.range.first].about.name,
                  fight->fighters[other.range.first].about.name);
  if (!learn_moving(c))
    return;
  uint32_t registers = c->registers;
  Label done = skm_label(c);
  other = skm_hold(c, other);
  if (fight->has_bench && (skm_may_have_hook(c, everyone(c), HOOK_ON_LEAVE) ||
                           skm_may_have_hook(c, everyone(c), HOOK_ON_ENTER))) {
    swap_with_bench(c, one, other, place, done);
    swap_with_bench(c, other, one, place, done);
  }
  exchange(c, one, other, place);
  skm_place(c, done);
  c->fellings += fight->has_bench;
  c->registers = registers;
}

void skm_shift(Compiler *c, Expr who, Expr steps, const Place *place) {
  if (!learn_moving(c))
    return;
  Instruction in = {.op = OP_SHIFT, .b = skm_operand(c, who)};
  in.c = skm_operand(c, steps);
  skm_emit_at(c, place, NULL, in);
}

static void offer_by_place(Compiler *c, Expr who, bool frontmost) {
  Expr preference = frontmost
                        ? skm_binary(c, OP_SUBTRACT, known(0), skm_load(c, c->fight->positions, who), NULL)
                        : known(0);
  Instruction in = {.op = OP_OFFER, .b = skm_operand(c, who)};
  in.c = skm_operand(c, preference);
  in.d = skm_constant(c, 1);
  skm_emit_at(c, NULL, NULL, in);
}

/* The fallen fighter chooses, and the code goes on at `chosen` with its choice in TARGET_CELL. */
static void choose_replacement(Compiler *c, uint32_t fighter, Label chosen) {
  Range line = fight_line(c->fight, fighter);
  Cell pass = skm_constant(c, action_count(c, fighter));
  StopRow row = skm_write_stop(c, STOP_REPLACEMENT, fighter);
  for (Loop loop = {.range = line}; skm_loop_next(c, &loop);) {
    skm_jump_unless_benched(c, loop.member, loop.next);
    offer_by_place(c, loop.member, c->fight->fighters[fighter].about.tactics == SKM_TACTICS_WRITTEN);
  }
  skm_move(c, TARGET_CELL, nobody(c));
  EMIT(c, OP_PICK, .variant = STREAM_TACTICS, .a = TARGET_CELL, .d = chosen);
  EMIT(c, OP_DECIDED, .b = pass, .c = TARGET_CELL);
  skm_place_entry(c, row.chosen);
  skm_jump(c, chosen);
  skm_place_entry(c, row.moves);
  for (Loop loop = {.range = line}; skm_loop_next(c, &loop);) {
    skm_jump_unless_benched(c, loop.member, loop.next);
    EMIT(c, OP_LEGAL, .b = pass, .c = skm_operand(c, loop.member));
  }
  EMIT(c, OP_ANSWER, .b = skm_constant(c, 0));
}

/* Goes to label `gaps` plus the side's frontmost fallen fighter in an active place, if it can be replaced. */
static void find_gap(Compiler *c, skm_side side, Label gaps) {
  const skm_fight *fight = c->fight;
  Label none = skm_label(c);
  skm_jump_on_comparison(c, OP_LESS, in_cell(fight->standing + side), in_cell(fight->living + side), false,
                         none);
  for (Loop loop = {.range = side_range(c, side)}; skm_loop_next(c, &loop);) {
    skm_jump_on_row(c, fight->alive, loop.member, true, loop.next);
    skm_jump_unless_on_field(c, loop.member, loop.next);
    skm_jump_on_active_place(c, loop.member, false, loop.next);
    offer_by_place(c, loop.member, true);
  }
  Cell fallen = skm_register(c);
  EMIT(c, OP_PICK, .variant = STREAM_TACTICS, .a = fallen, .d = none);
  EMIT(c, OP_SWITCH, .b = fallen, .d = gaps, .e = fight->fighter_count);
  skm_place(c, none);
}

void skm_fill_gaps(Compiler *c) {
  const skm_fight *fight = c->fight;
  if (!fight->has_bench || !c->reachable)
    return;
  Label top = skm_label(c);
  Label done = skm_label(c);
  Label gaps = skm_labels(c, fight->fighter_count);
  c->registers = FIXED_REGISTERS;
  skm_place_top(c, top);
  for (int side = SKM_HEROES; side <= SKM_MONSTERS; side++)
    if (fight->active[side] < MOST_FIGHTERS)
      find_gap(c, (skm_side)side, gaps);
  skm_jump(c, done);
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    Range line = fight_line(fight, fighter);
    skm_place(c, gaps + fighter);
    if (range_size(line) > fight->active[fight->fighters[fighter].about.side]) {
      Label chosen = skm_label(c);
      choose_replacement(c, fighter, chosen);
      skm_place(c, chosen);
      exchange(c, fighter_value(fighter), fighter_in(TARGET_CELL, line), &c->fighters[fighter]->place);
      skm_set_off_hooks(c, HOOK_ON_ENTER, fighter_in(TARGET_CELL, line), NULL);
      skm_check_for_end(c, true);
    }
    skm_jump(c, top);
  }
  skm_place(c, done);
}
