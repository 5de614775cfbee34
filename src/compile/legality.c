/* Code that tells which moves are legal. */
#include "compile/turns.h"

static bool aims_at_another_ally(Targeting targeting) {
  return targeting == TARGET_OTHER_ALLY || targeting == TARGET_FALLEN_ALLY ||
         targeting == TARGET_BENCHED_ALLY;
}

static Range targets_of(const Compiler *c, uint32_t fighter, Targeting targeting) {
  if (targeting == TARGET_SELF)
    return (Range){fighter, fighter};
  if (aims_at_opener(targeting))
    return everyone(c);
  if (aims_at_enemies(targeting))
    return side_range(c, fighter <= c->fight->heroes.last ? SKM_MONSTERS : SKM_HEROES);
  Range allies = fight_line(c->fight, fighter);
  if (aims_at_another_ally(targeting) && fighter == allies.first)
    allies.first++;
  else if (aims_at_another_ally(targeting) && fighter == allies.last)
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

static void jump_if_screening(Compiler *c, Expr who, Screen screen, Label label) {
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
                   .rule_condition = rule_condition,
                   .range = targets_of(c, fighter, action->target),
                   .taunted = known(0)};
  option.screened = (action->target == TARGET_ENEMY || action->target == TARGET_RANDOM_ENEMY) &&
                    (may_screen(c, option.range, SCREEN_TAUNT) || may_screen(c, option.range, SCREEN_HIDE));
  return option;
}

bool skm_is_offered(const Compiler *c, const Option *option) {
  return skm_same_window(option->action->when, c->window);
}

CodeScope skm_chooser_scope(const Compiler *c, uint32_t fighter, Expr target) {
  CodeScope scope = c->window_scope ? *c->window_scope : skm_scope(c, fighter_value(fighter));
  scope.context[CONTEXT_TARGET] = target;
  scope.without_dice = true;
  if (!c->window_scope)
    scope.action = known(0);
  return scope;
}

bool skm_next_target(Compiler *c, const Option *option, Loop *loop) {
  Targeting targeting = option->action->target;
  if (loop->opened == 0) {
    loop->range = aims_at_opener(targeting) ? (Range){0, 0} : option->range;
    loop->unroll = UNROLLED_TARGETS;
  }
  if (!skm_loop_next(c, loop))
    return false;
  if (aims_at_opener(targeting))
    loop->member = c->window_scope->context[targeting == TARGET_ACTOR ? CONTEXT_ACTOR : CONTEXT_ATTACKER];
  return true;
}

void skm_look_for_taunts(Compiler *c, Option *option) {
  if (!option->screened || !may_screen(c, option->range, SCREEN_TAUNT))
    return;
  Label found = skm_label(c);
  for (Loop loop = {.range = option->range, .unroll = UNROLLED_TARGETS}; skm_loop_next(c, &loop);) {
    if (c->fight->has_bench)
      skm_jump_unless_standing(c, loop.member, loop.next);
    jump_if_screening(c, loop.member, SCREEN_HIDE, loop.next);
    jump_if_screening(c, loop.member, SCREEN_TAUNT, found);
  }
  option->taunted = skm_unary(c, OP_NOT, skm_truth(c, found), NULL);
}

bool skm_is_choosy(const Option *option) {
  const ActionDef *action = option->action;
  bool choosy = option->screened || aims_at_another_ally(action->target) || aims_at_opener(action->target);
  for (uint32_t i = 0; i < action->cost.count; i++)
    choosy |= reads(action->cost.items[i].formula, CONTEXT_TARGET);
  return choosy || action->rows[ROW_ONLY] || reads(action->rows[ROW_IF], CONTEXT_TARGET) ||
         reads(option->rule_condition, CONTEXT_TARGET);
}

/* On a turn without a bench, someone stands on the other side. A window opens even once a side has fallen. */
static bool surely_has_enemy(const Compiler *c) {
  return !c->fight->has_bench && !c->window_scope;
}

static void explain(Compiler *c, const Option *option, Expr target, skm_refusal refusal, int stat) {
  if (option->explains)
    EMIT(c, OP_REASON, .variant = (uint16_t)refusal, .b = skm_constant(c, option->slot),
         .c = skm_operand(c, targets_one(option->action->target) ? target : nobody(c)),
         .e = skm_constant(c, stat));
}

static void jump_unless_payable(Compiler *c, const CodeScope *scope, const Entry *cost, Label label) {
  uint32_t registers = c->registers;
  Expr amount = skm_unary(c, OP_FLOOR, skm_formula(c, scope, cost->formula), NULL);
  if (!amount.known || amount.number > 0) {
    Expr held = cost->shared ? skm_shared_stat(c, cost->index)
                             : skm_stored_stat(c, scope->context[CONTEXT_SELF], cost->index);
    skm_jump_on_comparison(c, OP_LESS, held, amount, true, label);
  }
  c->registers = registers;
}

/* The costs and conditions that read the target, or else those that do not. */
static void jump_unless_terms_met(Compiler *c, const Option *option, Expr target, bool targeted,
                                  Label label) {
  CodeScope scope = skm_chooser_scope(c, option->fighter, target);
  for (uint32_t i = 0; i < option->action->cost.count; i++) {
    const Entry *cost = &option->action->cost.items[i];
    if (reads(cost->formula, CONTEXT_TARGET) != targeted)
      continue;
    explain(c, option, target, cost->shared ? SKM_REFUSED_SHARED_COST : SKM_REFUSED_COST, (int)cost->index);
    jump_unless_payable(c, &scope, cost, label);
  }
  const Node *const conditions[] = {option->action->rows[ROW_IF], option->rule_condition};
  for (size_t i = 0; i < COUNT_OF(conditions); i++) {
    if (!conditions[i] || reads(conditions[i], CONTEXT_TARGET) != targeted)
      continue;
    explain(c, option, target, SKM_REFUSED_CONDITION, SKM_NONE);
    skm_jump_on_condition(c, &scope, conditions[i], false, label);
  }
}

static void jump_if_forbidden(Compiler *c, const Option *option, Label label) {
  Expr self = fighter_value(option->fighter);
  for (size_t i = 0; i < c->statuses.count; i++) {
    uint32_t status = c->statuses.items[i];
    Entries tags = c->model->statuses[status]->forbids;
    bool forbids = false;
    for (uint32_t j = 0; j < tags.count && !forbids; j++)
      forbids = skm_action_has_tag(c->model, (uint32_t)option->number, tags.items[j].index);
    if (!forbids || !skm_may_have(c, self.range, status))
      continue;
    explain(c, option, nobody(c), SKM_REFUSED_FORBIDDEN, (int)status);
    skm_jump_on(c, skm_status_clock(c, self, status), true, label);
  }
}

void skm_jump_unless_ready(Compiler *c, Option *option, Label label) {
  const Fighter *user = &c->fight->fighters[option->fighter];
  if (user->cards[option->slot] != NO_CELL) {
    explain(c, option, nobody(c), SKM_REFUSED_NOT_IN_HAND, SKM_NONE);
    skm_jump_on(c, in_cell(user->cards[option->slot] + PILE_HAND), false, label);
  }
  if (user->cooldowns[option->slot] != NO_CELL) {
    explain(c, option, nobody(c), SKM_REFUSED_COOLDOWN, SKM_NONE);
    skm_jump_on(c, in_cell(user->cooldowns[option->slot]), true, label);
  }
  jump_if_forbidden(c, option, label);
  /* Most of the time nobody has fallen, which is the quickest test of all. */
  if (option->action->target == TARGET_FALLEN_ALLY && !option->explains)
    skm_jump_on_comparison(c, OP_LESS, in_cell(c->fight->living + user->about.side),
                           known(range_size(fight_line(c->fight, option->fighter))), false, label);
  jump_unless_terms_met(c, option, nobody(c), false, label);
  explain(c, option, nobody(c), SKM_REFUSED_TARGET, SKM_NONE);
  skm_jump_on(c, known(range_size(option->range)), false, label);
  if (aims_at_enemies(option->action->target) && !surely_has_enemy(c))
    skm_jump_on(c, in_cell(c->fight->standing + (user->about.side == SKM_HEROES)), false, label);
  skm_look_for_taunts(c, option);
}

static void jump_unless_placed(Compiler *c, const Option *option, Expr target, Label label) {
  Targeting targeting = option->action->target;
  if (targeting == TARGET_OTHER_ALLY)
    skm_jump_on_comparison(c, OP_EQUAL, target, fighter_value(option->fighter), true, label);
  if (targeting == TARGET_FALLEN_ALLY)
    skm_jump_on_row(c, c->fight->alive, target, true, label);
  else if (targeting == TARGET_BENCHED_ALLY)
    skm_jump_unless_benched(c, target, label);
  else
    skm_jump_unless_standing(c, target, label);
  if (!option->screened)
    return;
  Label allowed = skm_label(c);
  jump_if_screening(c, target, SCREEN_HIDE, label);
  jump_if_screening(c, target, SCREEN_TAUNT, allowed);
  skm_jump_on(c, option->taunted, true, label);
  skm_place(c, allowed);
}

static void jump_unless_only_holds(Compiler *c, const Option *option, Expr target, Label label) {
  if (!option->action->rows[ROW_ONLY])
    return;
  CodeScope scope = skm_chooser_scope(c, option->fighter, target);
  explain(c, option, target, SKM_REFUSED_ONLY, SKM_NONE);
  skm_jump_on_condition(c, &scope, option->action->rows[ROW_ONLY], false, label);
}

void skm_jump_unless_in_reach(Compiler *c, const Option *option, Expr target, Label label) {
  jump_unless_placed(c, option, target, label);
  jump_unless_only_holds(c, option, target, label);
}

void skm_jump_unless_suited(Compiler *c, const Option *option, Expr target, Label label) {
  /* Whoever chooses stands, and an action that is ready has an enemy to aim at. */
  Targeting targeting = option->action->target;
  bool is_sole_enemy = aims_at_enemies(targeting) && range_size(option->range) == 1 && !option->screened;
  bool is_self = target.known && target.range.first == option->fighter;
  if (is_self)
    skm_jump_on(c, known(aims_at_another_ally(targeting)), true, label);
  else if (!is_sole_enemy)
    jump_unless_placed(c, option, target, label);
  jump_unless_only_holds(c, option, target, label);
  jump_unless_terms_met(c, option, target, true, label);
}

void skm_jump_unless_any_suits(Compiler *c, const Option *option, Label label) {
  if (!skm_is_choosy(option))
    return;
  Label found = skm_label(c);
  for (Loop loop = {0}; skm_next_target(c, option, &loop);) {
    skm_jump_unless_suited(c, option, loop.member, loop.next);
    skm_jump(c, found);
  }
  skm_jump(c, label);
  skm_place(c, found);
}

static void list_move(Compiler *c, uint32_t slot, Expr target) {
  EMIT(c, OP_LEGAL, .b = skm_constant(c, slot), .c = skm_operand(c, target));
}

void skm_write_move_list(Compiler *c, uint32_t fighter, Label entry) {
  skm_place_entry(c, entry);
  for (uint32_t slot = 0; slot < action_count(c, fighter); slot++) {
    Option option = skm_option(c, fighter, slot, NULL);
    if (!skm_is_offered(c, &option))
      continue;
    option.explains = true;
    Label next = skm_label(c);
    c->registers = FIXED_REGISTERS;
    skm_jump_unless_ready(c, &option, next);
    if (targets_one(option.action->target)) {
      for (Loop loop = {0}; skm_next_target(c, &option, &loop);) {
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
