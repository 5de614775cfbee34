/* Code that chooses a move by a fighter's tactics. */
#include "compile/turns.h"

/* A rule as one fighter follows it. Playing at random is one rule with every action. */
typedef struct Decision {
  uint32_t fighter;
  const Rule *rule;
  int number; /* of the rule; SKM_NONE for random play */
  Label moves;
  Label next; /* where to go if the rule does not fire */
} Decision;

static bool is_targets_stat(const Node *node) {
  return node->kind == NODE_STAT && node->kids[0]->kind == NODE_CONTEXT &&
         node->kids[0]->index == CONTEXT_TARGET;
}

/* Offers all that stand in one instruction, where the rule prefers nothing or a plain stat. */
static bool offer_at_once(Compiler *c, const Option *option, const Rule *rule) {
  if (skm_is_choosy(option) || rule->weight)
    return false;
  Cell row = c->fight->stands;
  double sign = 0;
  if (rule->prefer) {
    const Node *stat = rule->prefer->kind == NODE_NEGATE ? rule->prefer->kids[0] : rule->prefer;
    if (!is_targets_stat(stat) || skm_may_be_modified(c, option->range, stat->index))
      return false;
    if (!skm_stored_stat(c, fighter_in(skm_constant(c, 0), option->range), stat->index).known) {
      row = c->fight->stats[stat->index]->row;
      sign = stat == rule->prefer ? 1 : -1;
    }
  }
  EMIT(c, OP_OFFER_STANDING, .a = option->range.first, .b = option->range.last, .c = row,
       .e = skm_constant(c, sign));
  return true;
}

static void offer_each(Compiler *c, const Option *option, const Rule *rule) {
  for (Loop loop = {0}; skm_next_target(c, option, &loop);) {
    skm_jump_unless_suited(c, option, loop.member, loop.next);
    CodeScope scope = skm_chooser_scope(c, option->fighter, loop.member);
    Instruction offer = {.op = OP_OFFER, .b = skm_operand(c, loop.member)};
    offer.c = skm_operand(c, rule->prefer ? skm_formula(c, &scope, rule->prefer) : known(0));
    offer.d = skm_operand(c, rule->weight ? skm_formula(c, &scope, rule->weight) : known(1));
    skm_emit_at(c, NULL, NULL, offer);
  }
}

/* Picks the target of an action that is ready, and makes the move. */
static void aim_and_go(Compiler *c, const Decision *decision, const Option *option) {
  Expr target = targets_one(option->action->target) ? fighter_in(TARGET_CELL, option->range) : nobody(c);
  if (!targets_one(option->action->target)) {
    skm_jump_unless_any_suits(c, option, decision->next);
  } else if (target.known) {
    skm_jump_unless_suited(c, option, target, decision->next);
  } else {
    if (!offer_at_once(c, option, decision->rule))
      offer_each(c, option, decision->rule);
    EMIT(c, OP_PICK, .variant = STREAM_TACTICS, .a = TARGET_CELL, .d = decision->next);
  }
  skm_move(c, TARGET_CELL, target);
  if (decision->number != SKM_NONE)
    skm_tell(c, SKM_EVENT_RULE, fighter_value(decision->fighter), nobody(c), decision->number);
  EMIT(c, OP_DECIDED, .b = skm_constant(c, option->slot), .c = TARGET_CELL);
  skm_jump(c, decision->moves + option->slot);
}

static uint32_t action_total(const Compiler *c, const Decision *decision) {
  return decision->number == SKM_NONE ? action_count(c, decision->fighter) : decision->rule->use.count;
}

static Option option_of(const Compiler *c, const Decision *decision, uint32_t index) {
  const Rule *rule = decision->rule;
  if (decision->number != SKM_NONE)
    index =
        (uint32_t)skm_action_slot(&c->fight->fighters[decision->fighter].about, rule->use.items[index].index);
  return skm_option(c, decision->fighter, index, rule->condition);
}

/* Jumps unless it is above 0. */
static Expr weight_of(Compiler *c, const Decision *decision, uint32_t index, Label label) {
  const Node *formula = decision->number == SKM_NONE ? NULL : decision->rule->use.items[index].formula;
  CodeScope scope = skm_chooser_scope(c, decision->fighter, nobody(c));
  Expr weight = formula ? skm_hold(c, skm_formula(c, &scope, formula)) : known(1);
  skm_jump_on_comparison(c, OP_LESS, known(0), weight, false, label);
  return weight;
}

static void try_chance(Compiler *c, const Decision *decision) {
  CodeScope scope = skm_chooser_scope(c, decision->fighter, nobody(c));
  if (decision->rule->chance)
    skm_jump_unless_chance(c, &scope, decision->rule->chance, STREAM_TACTICS, "chance", decision->next);
}

static void follow_rule_of_one(Compiler *c, const Decision *decision, uint32_t index) {
  Option option = option_of(c, decision, index);
  skm_jump_unless_ready(c, &option, decision->next);
  weight_of(c, decision, index, decision->next);
  try_chance(c, decision);
  aim_and_go(c, decision, &option);
}

/* At a window, random play draws among the reactions and passing. */
static bool draws_a_pass(const Compiler *c, const Decision *decision) {
  return decision->number == SKM_NONE && c->window_scope;
}

static void follow_rule_of_many(Compiler *c, const Decision *decision) {
  uint32_t count = action_total(c, decision);
  try_chance(c, decision);
  for (uint32_t i = 0; i < count; i++) {
    Option option = option_of(c, decision, i);
    if (!skm_is_offered(c, &option))
      continue;
    Label unfit = skm_label(c);
    c->registers = FIXED_REGISTERS;
    skm_jump_unless_ready(c, &option, unfit);
    skm_jump_unless_any_suits(c, &option, unfit);
    Expr weight = weight_of(c, decision, i, unfit);
    EMIT(c, OP_OFFER, .b = skm_constant(c, i), .c = skm_constant(c, 0), .d = skm_operand(c, weight));
    skm_place(c, unfit);
  }
  if (draws_a_pass(c, decision))
    EMIT(c, OP_OFFER, .b = skm_constant(c, count), .c = skm_constant(c, 0), .d = skm_constant(c, 1));
  Cell drawn = skm_register(c);
  Label aims = skm_labels(c, count + 1);
  EMIT(c, OP_PICK, .variant = STREAM_TACTICS, .a = drawn, .d = decision->next);
  EMIT(c, OP_SWITCH, .b = drawn, .d = aims, .e = count + 1);
  for (uint32_t i = 0; i < count; i++) {
    Option option = option_of(c, decision, i);
    c->registers = FIXED_REGISTERS;
    skm_place(c, aims + i);
    skm_jump_on(c, known(range_size(option.range) && skm_is_offered(c, &option)), false, decision->next);
    if (!c->reachable)
      continue;
    skm_look_for_taunts(c, &option);
    aim_and_go(c, decision, &option);
  }
  skm_place(c, aims + count);
}

static void follow_rule(Compiler *c, Decision decision) {
  decision.next = skm_label(c);
  c->registers = FIXED_REGISTERS;
  uint32_t offered = draws_a_pass(c, &decision);
  uint32_t last = 0;
  for (uint32_t i = 0; i < action_total(c, &decision); i++) {
    Option option = option_of(c, &decision, i);
    offered += skm_is_offered(c, &option);
    last = skm_is_offered(c, &option) ? i : last;
  }
  if (offered == 1)
    follow_rule_of_one(c, &decision, last);
  else if (offered > 1)
    follow_rule_of_many(c, &decision);
  skm_place(c, decision.next);
}

Label skm_write_choice(Compiler *c, StopKind kind, uint32_t fighter, Label moves) {
  static const Rule at_random = {0};
  const Fighter *chooser = &c->fight->fighters[fighter];
  uint32_t pass = action_count(c, fighter);
  bool is_reached = c->reachable;
  StopRow row = skm_write_stop(c, kind, fighter);
  if (!is_reached)
    return row.moves;
  if (chooser->about.tactics != SKM_TACTICS_WRITTEN)
    follow_rule(c, (Decision){.fighter = fighter, .rule = &at_random, .number = SKM_NONE, .moves = moves});
  for (uint32_t i = 0; chooser->about.tactics == SKM_TACTICS_WRITTEN && i < chooser->tactics.rule_count; i++)
    follow_rule(
        c,
        (Decision){.fighter = fighter, .rule = &chooser->tactics.rules[i], .number = (int)i, .moves = moves});
  EMIT(c, OP_DECIDED, .b = skm_constant(c, pass), .c = skm_operand(c, nobody(c)));
  skm_jump(c, moves + pass);

  skm_place_entry(c, row.chosen);
  if (kind == STOP_REACTION)
    EMIT(c, OP_RESUME);
  EMIT(c, OP_SWITCH, .b = REGISTER_TAG | REGISTER_MOVE, .d = moves, .e = pass + 1);
  return row.moves;
}
