/* Code for damage, healing and falling. */
#include "compile/combat.h"
#include "compile/roster.h"

static double chart_entry(Compiler *c, uint32_t attacking, uint32_t defending) {
  for (uint32_t i = 0; i < c->model->chart_count; i++) {
    const ChartEntry *entry = &c->model->chart[i];
    if (entry->attacking == attacking && entry->defending == defending)
      return skm_work_out(c, entry->multiplier, c->fight->fighter_count);
  }
  return 1;
}

static double weakness(Compiler *c, const FighterDef *def, uint32_t element) {
  double multiplier = 1;
  for (uint32_t i = 0; i < def->elements.count; i++)
    multiplier *= chart_entry(c, element, def->elements.items[i].index);
  for (uint32_t i = 0; i < def->takes.count; i++)
    if (def->takes.items[i].index == element)
      multiplier *= skm_work_out(c, def->takes.items[i].formula, c->fight->fighter_count);
  if (def->armor_element.count == 0)
    return multiplier;
  uint32_t armor = def->armor_element.items[0].index;
  return armor == element ? 0 : multiplier * (chart_entry(c, element, armor) > 1 ? 2 : 1);
}

static Expr multiplier_of(Compiler *c, Expr who, int element) {
  if (element == SKM_NONE)
    return known(1);
  Lookup *lookup = &c->weaknesses[element];
  if (skm_lookup_begin(c, lookup))
    for (uint32_t fighter = 0; fighter < c->fight->fighter_count; fighter++) {
      bool is_twin = fighter > 0 && c->fighters[fighter] == c->fighters[fighter - 1];
      lookup->values[fighter] =
          is_twin ? lookup->values[fighter - 1] : weakness(c, c->fighters[fighter], (uint32_t)element);
    }
  return skm_look_up_fighter(c, lookup, who);
}

/* Damage that a fighter deals to itself has no attacker. */
static Expr attacker_of(Compiler *c, Expr dealer, Expr who) {
  Label other = skm_label(c);
  skm_jump_on_comparison(c, OP_EQUAL, dealer, who, false, other);
  if (!skm_label_used(c, other) || !c->reachable) {
    bool is_self = c->reachable;
    skm_place(c, other);
    return is_self ? nobody(c) : dealer;
  }
  Merge merge = skm_merge_begin(c);
  skm_merge_add(c, &merge, nobody(c), NULL);
  skm_place(c, other);
  skm_merge_add(c, &merge, dealer, NULL);
  return skm_merge_end(c, &merge);
}

static bool may_have_shield(Compiler *c, Range range) {
  StatColumn *column = c->fight->stats[STAT_SHIELD];
  bool any = false;
  for (uint32_t fighter = range.first; fighter <= range.last; fighter++) {
    if (column->start[fighter] > 0)
      skm_learn_written(c, column, fighter);
    any |= (column->uses[fighter] & STAT_CHANGES) != 0;
  }
  return any;
}

static Expr absorb(Compiler *c, Expr who, Expr amount) {
  Cell row = c->fight->stats[STAT_SHIELD]->row;
  amount = skm_copy(c, amount);
  uint32_t registers = c->registers;
  Label done = skm_label(c);
  Expr shield = skm_stored_stat(c, who, STAT_SHIELD);
  skm_jump_on_comparison(c, OP_LESS, known(0), shield, false, done);
  skm_jump_unless_standing(c, who, done);
  Expr whole = skm_binary(c, OP_MAX, skm_unary(c, OP_FLOOR, amount, NULL), known(0), NULL);
  Expr absorbed = skm_binary(c, OP_MIN, whole, shield, NULL);
  Expr left = skm_binary(c, OP_SUBTRACT, shield, absorbed, NULL);
  skm_store(c, row, who, left);
  skm_move(c, amount.cell, skm_binary(c, OP_SUBTRACT, whole, absorbed, NULL));
  skm_emit_event(c, (EventFields){SKM_EVENT_ABSORB, nobody(c), who, SKM_NONE, absorbed, left, NULL});
  skm_place(c, done);
  c->registers = registers;
  return amount;
}

static void fall(Compiler *c, Expr who, const Place *place) {
  const Place *link = skm_may_have_hook(c, who.range, HOOK_ON_FALL) ? place : NULL;
  if (skm_falling_needs_routine(c))
    skm_call_hooks(c, HOOK_ON_FALL, who, (Expr[]){known(0), known(0), known(0)}, link);
  else
    skm_tell(c, SKM_EVENT_FALL, nobody(c), who, SKM_NONE);
  c->fellings++;
}

static void tell_hp(Compiler *c, skm_event_kind kind, Expr actor, Expr who, int subject, Expr amount) {
  skm_emit_event(c, (EventFields){kind, actor, who, subject, amount, skm_load(c, c->fight->hp, who), NULL});
}

static Expr run_before_damage(Compiler *c, Expr attacker, Expr who, Expr amount, int element,
                              const Place *place) {
  amount = skm_copy(c, amount);
  Label done = skm_label(c);
  skm_jump_unless_hooked(c, who, HOOK_BEFORE_DAMAGE, done);
  skm_jump_unless_standing(c, who, done);
  skm_move(c, amount.cell,
           skm_call_hooks(c, HOOK_BEFORE_DAMAGE, who, (Expr[]){attacker, amount, known(element)}, place));
  skm_place(c, done);
  return amount;
}

static void run_after_damage(Compiler *c, Expr attacker, Expr who, Expr lost, int element,
                             const Place *place) {
  Label done = skm_label(c);
  skm_jump_unless_hooked(c, who, HOOK_AFTER_DAMAGE, done);
  skm_jump_on(c, lost, false, done);
  skm_jump_unless_standing(c, who, done);
  skm_call_hooks(c, HOOK_AFTER_DAMAGE, who, (Expr[]){attacker, lost, known(element)}, place);
  skm_place(c, done);
}

Expr skm_damage(Compiler *c, Expr dealer, Expr who, Expr amount, int element, const Place *place) {
  if (is_nobody(c, who) || !c->reachable)
    return known(0);
  Expr lost = {.steady = true, .cell = skm_register(c)};
  uint32_t registers = c->registers;
  amount = skm_binary(c, OP_MULTIPLY, amount, multiplier_of(c, who, element), place);
  Expr attacker = attacker_of(c, dealer, who);
  if (skm_may_have_hook(c, who.range, HOOK_BEFORE_DAMAGE))
    amount = run_before_damage(c, attacker, who, amount, element, place);
  if (may_have_shield(c, who.range))
    amount = absorb(c, who, amount);

  Label stands = skm_label(c);
  Label done = skm_label(c);
  Cell victim = skm_operand(c, who);
  EMIT_AT(c, place, NULL, OP_LOSE_HP, .a = lost.cell, .b = victim, .c = skm_operand(c, amount), .d = stands);
  tell_hp(c, SKM_EVENT_DAMAGE, attacker, who, element, lost);
  fall(c, who, place);
  skm_jump(c, done);
  skm_place(c, stands);
  tell_hp(c, SKM_EVENT_DAMAGE, attacker, who, element, lost);
  skm_place(c, done);
  if (skm_may_have_hook(c, who.range, HOOK_AFTER_DAMAGE))
    run_after_damage(c, attacker, who, lost, element, place);
  c->registers = registers;
  return lost;
}

Expr skm_heal(Compiler *c, Expr healer, Expr who, Expr amount, const Place *place) {
  Expr gained = {.steady = true, .cell = skm_register(c)};
  uint32_t registers = c->registers;
  Cell patient = skm_operand(c, who);
  EMIT_AT(c, place, NULL, OP_HEAL_HP, .a = gained.cell, .b = patient, .c = skm_operand(c, amount));
  tell_hp(c, SKM_EVENT_HEAL, healer, who, SKM_NONE, gained);
  c->registers = registers;
  return gained;
}

static void learn_revival(Compiler *c, Expr who, Assignment how, Expr amount) {
  Expr self = c->scope ? c->scope->context[CONTEXT_SELF] : who;
  bool is_self = who.known && self.known && who.number == self.number;
  bool only_lowers = amount.known && (how == ASSIGN_SUBTRACT ? amount.number >= 0 : amount.number <= 0);
  if (!is_self && !only_lowers)
    learn(c, &c->fight->revives);
}

static void tell_hp_change(Compiler *c, Expr who, Expr before) {
  Expr change = skm_binary(c, OP_SUBTRACT, skm_load(c, c->fight->hp, who), before, NULL);
  tell_hp(c, SKM_EVENT_STAT, nobody(c), who, STAT_HP, change);
}

void skm_write_hp(Compiler *c, Expr who, Assignment how, Expr amount, const Place *place) {
  uint32_t registers = c->registers;
  learn_revival(c, who, how, amount);
  Expr before = skm_hold(c, skm_load(c, c->fight->hp, who));
  Expr stood = skm_hold(c, skm_load(c, c->fight->alive, who));
  Label stands = skm_label(c);
  Label done = skm_label(c);
  Cell fighter = skm_operand(c, who);
  EMIT_AT(c, place, "hp", OP_WRITE_HP, .variant = (uint16_t)how, .b = fighter, .c = skm_operand(c, amount),
          .d = stands);
  tell_hp_change(c, who, before);
  fall(c, who, place);
  skm_jump(c, done);
  skm_place(c, stands);
  tell_hp_change(c, who, before);
  Expr rose = skm_binary(c, OP_SUBTRACT, skm_load(c, c->fight->alive, who), stood, NULL);
  skm_emit_event(c, (EventFields){SKM_EVENT_RISE, nobody(c), who, SKM_NONE, rose, known(0), NULL});
  skm_place(c, done);
  c->registers = registers;
}
