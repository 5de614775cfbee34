/* Code that tells which moves are legal. */
#include "compile/turns.h"

static Range targets_of(const Compiler *c, uint32_t fighter, Targeting targeting) {
  const skm_fighter *about = &c->fight->fighters[fighter].about;
  if (targeting == TARGET_SELF)
    return (Range){fighter, fighter};
  if (aims_at_enemies(targeting))
    return side_range(c, about->side == SKM_HEROES ? SKM_MONSTERS : SKM_HEROES);
  Range allies = about->side == SKM_HEROES ? c->fight->heroes : c->fight->waves[about->wave];
  if (targeting != TARGET_OTHER_ALLY && targeting != TARGET_FALLEN_ALLY)
    return allies;
  if (fighter == allies.first)
    allies.first++;
  else if (fighter == allies.last)
    allies.last--;
  return allies;
}

typedef enum Screen { SCREEN_TAUNT, SCREEN_HIDE } Screen;

static bool screens(const Compiler *c, size_t index, Range range, Screen screen) {
  const StatusColumn *column = c->fight->statuses[c->statuses.items[index]];
  return (screen == SCREEN_TAUNT ? column->taunts : column->hides) &&
         skm_may_have(c, range, c->statuses.items[index]);
}

static bool may_screen(const Compiler *c, Range range, Screen screen) {
  for (size_t i = 0; i < c->statuses.count; i++)
    if (screens(c, i, range, screen))
      return true;
  return false;
}

static void jump_if_screening(Compiler *c, Value who, Screen screen, Label label) {
  for (size_t i = 0; i < c->statuses.count; i++)
    if (screens(c, i, who.range, screen))
      skm_jump_on_row(c, c->fight->statuses[c->statuses.items[i]]->clocks, who, true, label);
}

Option skm_option(const Compiler *c, uint32_t fighter, uint32_t slot, const Node *rule_condition) {
  int number = c->fight->fighters[fighter].about.actions[slot];
  const ActionDef *action = c->actions[number];
  Option option = {.fighter = fighter,
                   .slot = slot,
                   .number = number,
                   .action = action,
                   .conditions = {action->rows[ROW_IF], rule_condition},
                   .range = targets_of(c, fighter, action->target),
                   .taunted = known(0)};
  option.screened = (action->target == TARGET_ENEMY || action->target == TARGET_RANDOM_ENEMY) &&
                    (may_screen(c, option.range, SCREEN_TAUNT) || may_screen(c, option.range, SCREEN_HIDE));
  return option;
}

Scope skm_option_scope(const Compiler *c, const Option *option, Value target) {
  Scope scope = skm_scope(c, fighter_value(option->fighter));
  scope.given[GIVEN_TARGET] = target;
  return scope;
}

void skm_look_for_taunts(Compiler *c, Option *option) {
  if (!option->screened || !may_screen(c, option->range, SCREEN_TAUNT))
    return;
  Label found = skm_label(c);
  for (Loop loop = {.range = option->range, .unroll = UNROLLED_TARGETS}; skm_loop_next(c, &loop);) {
    jump_if_screening(c, loop.member, SCREEN_HIDE, loop.next);
    jump_if_screening(c, loop.member, SCREEN_TAUNT, found);
  }
  option->taunted = skm_unary(c, OP_NOT, skm_truth(c, found), NULL);
}

bool skm_is_choosy(const Option *option) {
  bool choosy = option->screened || option->action->target == TARGET_OTHER_ALLY ||
                option->action->target == TARGET_FALLEN_ALLY;
  for (uint32_t i = 0; i < option->action->cost.count; i++)
    choosy |= reads(option->action->cost.items[i].formula, GIVEN_TARGET);
  return choosy || reads(option->conditions[0], GIVEN_TARGET) || reads(option->conditions[1], GIVEN_TARGET);
}

static void explain(Compiler *c, const Option *option, Value target, skm_refusal refusal, int stat) {
  if (option->explains)
    EMIT(c, OP_REASON, .variant = (uint16_t)refusal, .b = skm_constant(c, option->slot),
         .c = skm_operand(c, targets_one(option->action->target) ? target : nobody(c)),
         .e = skm_constant(c, stat));
}

static void jump_unless_payable(Compiler *c, const Scope *scope, const Entry *cost, Label label) {
  uint32_t registers = c->registers;
  Value amount = skm_unary(c, OP_FLOOR, skm_formula(c, scope, cost->formula), NULL);
  if (!amount.known || amount.number > 0) {
    Value held = cost->shared ? skm_shared_stat(c, cost->index)
                              : skm_stored_stat(c, scope->given[GIVEN_SELF], cost->index);
    skm_jump_on_comparison(c, OP_LESS, held, amount, true, label);
  }
  c->registers = registers;
}

/* The costs and conditions that read the target, or else those that do not. */
static void jump_unless_terms_met(Compiler *c, const Option *option, Value target, bool targeted,
                                  Label label) {
  Scope scope = skm_option_scope(c, option, target);
  for (uint32_t i = 0; i < option->action->cost.count; i++) {
    const Entry *cost = &option->action->cost.items[i];
    if (reads(cost->formula, GIVEN_TARGET) != targeted)
      continue;
    explain(c, option, target, cost->shared ? SKM_REFUSED_SHARED_COST : SKM_REFUSED_COST, (int)cost->index);
    jump_unless_payable(c, &scope, cost, label);
  }
  for (size_t i = 0; i < COUNT_OF(option->conditions); i++) {
    const Node *condition = option->conditions[i];
    if (!condition || reads(condition, GIVEN_TARGET) != targeted)
      continue;
    explain(c, option, target, SKM_REFUSED_CONDITION, SKM_NONE);
    skm_jump_on_condition(c, &scope, condition, false, label);
  }
}

void skm_jump_unless_ready(Compiler *c, Option *option, Label label) {
  Cell cooldown = c->fight->fighters[option->fighter].cooldowns[option->slot];
  if (cooldown != NO_CELL) {
    explain(c, option, nobody(c), SKM_REFUSED_COOLDOWN, SKM_NONE);
    skm_jump_on(c, in_cell(cooldown), true, label);
  }
  /* Most of the time nobody has fallen, which is the quickest test of all. */
  if (option->action->target == TARGET_FALLEN_ALLY && !option->explains) {
    const skm_fighter *user = &c->fight->fighters[option->fighter].about;
    Range allies = user->side == SKM_HEROES ? c->fight->heroes : c->fight->waves[user->wave];
    skm_jump_on_comparison(c, OP_LESS, in_cell(c->fight->standing + user->side), known(range_size(allies)),
                           false, label);
  }
  jump_unless_terms_met(c, option, nobody(c), false, label);
  explain(c, option, nobody(c), SKM_REFUSED_TARGET, SKM_NONE);
  skm_jump_on(c, known(range_size(option->range)), false, label);
  skm_look_for_taunts(c, option);
}

void skm_jump_unless_in_reach(Compiler *c, const Option *option, Value target, Label label) {
  Targeting targeting = option->action->target;
  if (targeting == TARGET_OTHER_ALLY)
    skm_jump_on_comparison(c, OP_EQUAL, target, fighter_value(option->fighter), true, label);
  skm_jump_on_row(c, c->fight->stands, target, targeting == TARGET_FALLEN_ALLY, label);
  if (!option->screened)
    return;
  Label allowed = skm_label(c);
  jump_if_screening(c, target, SCREEN_HIDE, label);
  jump_if_screening(c, target, SCREEN_TAUNT, allowed);
  skm_jump_on(c, option->taunted, true, label);
  skm_place(c, allowed);
}

void skm_jump_unless_suited(Compiler *c, const Option *option, Value target, Label label) {
  /* Whenever anyone chooses, it stands, and so does someone on the other side. */
  Targeting targeting = option->action->target;
  bool is_sole_enemy = aims_at_enemies(targeting) && range_size(option->range) == 1 && !option->screened;
  bool is_self = target.known && target.range.first == option->fighter;
  if (is_self)
    skm_jump_on(c, known(targeting == TARGET_OTHER_ALLY || targeting == TARGET_FALLEN_ALLY), true, label);
  else if (!is_sole_enemy)
    skm_jump_unless_in_reach(c, option, target, label);
  jump_unless_terms_met(c, option, target, true, label);
}

void skm_jump_unless_any_suits(Compiler *c, const Option *option, Label label) {
  if (!skm_is_choosy(option))
    return;
  Label found = skm_label(c);
  for (Loop loop = {.range = option->range, .unroll = UNROLLED_TARGETS}; skm_loop_next(c, &loop);) {
    skm_jump_unless_suited(c, option, loop.member, loop.next);
    skm_jump(c, found);
  }
  skm_jump(c, label);
  skm_place(c, found);
}

static void list_move(Compiler *c, uint32_t slot, Value target) {
  EMIT(c, OP_LEGAL, .b = skm_constant(c, slot), .c = skm_operand(c, target));
}

void skm_write_move_list(Compiler *c, uint32_t fighter) {
  skm_place_entry(c, c->fight->moves + fighter);
  for (uint32_t slot = 0; slot < action_count(c, fighter); slot++) {
    Option option = skm_option(c, fighter, slot, NULL);
    option.explains = true;
    Label next = skm_label(c);
    c->registers = FIXED_REGISTERS;
    skm_jump_unless_ready(c, &option, next);
    if (targets_one(option.action->target)) {
      for (Loop loop = {.range = option.range, .unroll = UNROLLED_TARGETS}; skm_loop_next(c, &loop);) {
        skm_jump_unless_suited(c, &option, loop.member, loop.next);
        list_move(c, slot, loop.member);
      }
    } else {
      skm_jump_unless_any_suits(c, &option, next);
      list_move(c, slot, nobody(c));
    }
    skm_place(c, next);
  }
  EMIT(c, OP_ANSWER, .b = skm_constant(c, 0));
}
