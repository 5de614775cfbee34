/* Code for the built-in functions. */
#include "base/assert.h"
#include "base/format_limits.h"
#include "base/hints.h"
#include "compile/combat.h"
#include "script/arithmetic.h"
#include "script/built_ins.h"
#include <string.h>

enum { MOST_ARGUMENTS = 3 };

/* Works out up to three arguments, from the left. Those left out are 0, and those that only name a thing,
 * such as a pile or a tag, are its number. */
static void work_out_arguments(Compiler *c, const Node *call, Expr arguments[MOST_ARGUMENTS]) {
  const char *letters = skm_builtin_info[call->index].arguments;
  for (uint32_t i = 0; i < MOST_ARGUMENTS; i++) {
    char letter = *letters ? *letters++ : 'v';
    arguments[i] = known(i < call->kid_count && strchr("atwc", letter) ? call->kids[i]->index : 0);
    if (i >= call->kid_count || strchr("atwc", letter))
      continue;
    Expr value = skm_value(c, call->kids[i]);
    bool names_a_thing = value.kind == EXPR_STATUS || value.kind == EXPR_ELEMENT;
    if (letter == 'f')
      arguments[i] = nobody(c);
    if ((names_a_thing && letter != 'f') ||
        skm_expect_kind(c, call->kids[i], value, letter == 'f' ? EXPR_FIGHTER : EXPR_NUMBER))
      arguments[i] = changes(call) && i + 1 < call->kid_count ? skm_hold(c, value) : value;
  }
}

static bool is_plain_number(const Node *node) {
  return node->kind == NODE_NUMBER || node->kind == NODE_PARAM;
}

/* Plain numbers go first, since hp beyond one of them need not be known exactly. */
static Expr extreme(Compiler *c, const Node *call) {
  uint32_t registers = c->registers;
  Expr result = known(0);
  bool is_first = true;
  for (uint32_t i = 0; i < 2 * call->kid_count; i++) {
    bool is_first_pass = i < call->kid_count;
    const Node *kid = call->kids[is_first_pass ? i : i - call->kid_count];
    if (is_plain_number(kid) != is_first_pass)
      continue;
    if (changes(kid))
      result = skm_hold(c, result);
    Expr next = skm_number(c, kid);
    result =
        is_first ? next : skm_binary(c, call->index == BUILTIN_MIN ? OP_MIN : OP_MAX, result, next, NULL);
    result = skm_squeeze(c, result, registers);
    is_first = false;
  }
  return result;
}

static Expr pick(Compiler *c, const Node *call) {
  uint32_t count = call->kid_count - 1;
  Merge merge = skm_merge_begin(c);
  Expr index = skm_unary(c, OP_FLOOR, skm_number(c, call->kids[0]), NULL);
  if (index.known && index.number >= 1 && index.number <= count)
    return skm_value(c, call->kids[(uint32_t)index.number]);
  if (c->at_load)
    skm_fail_check(skm_complaint(c), call->place, FAILURE_PICK, index.number, count);
  for (uint32_t i = 1; i <= count; i++) {
    Label next = skm_label(c);
    uint32_t registers = c->registers;
    skm_jump_on_comparison(c, OP_EQUAL, index, known(i), false, next);
    skm_merge_add(c, &merge, skm_value(c, call->kids[i]), call->kids[i]);
    c->registers = registers;
    skm_place(c, next);
  }
  EMIT_AT(c, &call->place, NULL, OP_FAIL, .variant = FAILURE_PICK, .b = skm_operand(c, index),
          .c = skm_constant(c, count));
  return skm_merge_end(c, &merge);
}

/* Of hp, only the side of each threshold that it is on matters. */
static Expr hp_for_boss_phase(Compiler *c, Expr hp, Expr most) {
  static const double thresholds[] = {0.7, 0.3};
  if (hp.watch != WATCH_HP || !most.known)
    return hp;
  Expr compared = hp;
  for (size_t i = 0; i < COUNT_OF(thresholds); i++)
    compared = skm_compared(c, hp, known(most.number * thresholds[i]));
  return compared;
}

static Expr turns_left(Compiler *c, Expr who, uint32_t status) {
  Expr count = skm_binary(c, OP_SUBTRACT, skm_status_clock(c, who, status), known(1), NULL);
  return skm_binary(c, OP_MAX, count, known(0), NULL);
}

static Expr uses_tag(Compiler *c, uint32_t tag) {
  Expr action = c->scope->action;
  uint32_t count = c->model->names[SKM_KIND_ACTION].count;
  Lookup *lookup = &c->tagged[tag];
  learn(c, &c->reads_action);
  if (!lookup->values && (lookup->values = SCRATCH_NEW(c, double, count + 1)))
    for (uint32_t i = 0; i < count; i++)
      lookup->values[i + 1] = c->actions[i] && skm_action_has_tag(c->model, i, tag);
  if (c->failed || action.known)
    return known(c->failed ? 0 : lookup->values[(uint32_t)action.number]);
  if (lookup->pass != c->pass)
    lookup->row = skm_constants(c, lookup->values, count + 1);
  lookup->pass = c->pass;
  return skm_load(c, lookup->row, action);
}

/* Those that change the fight. */
static Expr call_command(Compiler *c, const Node *call, const Expr x[MOST_ARGUMENTS]) {
  const Place *place = &call->place;
  Expr self = c->scope->context[CONTEXT_SELF];
  uint32_t named = x[1].known ? (uint32_t)smaller(larger(x[1].number, 0), MOST_DEFINITIONS) : 0;
  bool has_third = call->kid_count == MOST_ARGUMENTS;
  switch ((Builtin)call->index) {
  case BUILTIN_DAMAGE:
    return skm_damage(c, c->scope->dealer, x[0], x[1], has_third ? (int)x[2].number : SKM_NONE, place);
  case BUILTIN_HEAL: return skm_heal(c, self, x[0], x[1], place);
  case BUILTIN_OFFER: return skm_offer(c, x[0], (Window){WINDOW_OWN, named}, self, x[2], place);
  case BUILTIN_INFLICT: skm_inflict(c, self, x[0], named, has_third ? &x[2] : NULL, place); break;
  case BUILTIN_CURE: skm_cure(c, x[0], named); break;
  case BUILTIN_SWAP: skm_swap(c, x[0], x[1], place); break;
  case BUILTIN_MOVE: skm_shift(c, x[0], x[1], place); break;
  case BUILTIN_DRAW: skm_take_cards(c, x[0], x[1], PILE_DRAW, PILE_HAND, place); break;
  case BUILTIN_DISCARD:
    if (call->kid_count > 1)
      skm_take_cards(c, x[0], x[1], PILE_HAND, PILE_DISCARD, place);
    else
      EMIT(c, OP_DISCARD_HAND, .b = skm_operand(c, x[0]));
    break;
  default:
    ASSERT(call->index == BUILTIN_ADD_CARD);
    skm_new_card(c, x[0], named, (CardPile)x[2].number, place);
  }
  return known(0);
}

static NOT_IN_LINE Expr apply_builtin(Compiler *c, const Node *call, Expr x[MOST_ARGUMENTS]) {
  const Place *place = &call->place;
  uint32_t status = x[1].kind == EXPR_STATUS ? (uint32_t)x[1].number : 0;
  bool has_third = call->kid_count == MOST_ARGUMENTS;
  switch ((Builtin)call->index) {
  case BUILTIN_FLOOR: return skm_unary(c, OP_FLOOR, x[0], place);
  case BUILTIN_CEIL: return skm_unary(c, OP_CEIL, x[0], place);
  case BUILTIN_ROUND: return skm_unary(c, OP_ROUND, x[0], place);
  case BUILTIN_ABS: return skm_unary(c, OP_ABS, x[0], place);
  case BUILTIN_SQRT: return skm_unary(c, OP_SQRT, x[0], place);
  case BUILTIN_CLAMP: return skm_binary(c, OP_MIN, skm_binary(c, OP_MAX, x[0], x[1], NULL), x[2], NULL);
  case BUILTIN_HAS: return skm_binary(c, OP_UNEQUAL, skm_status_clock(c, x[0], status), known(0), NULL);
  case BUILTIN_TURNS_LEFT: return turns_left(c, x[0], status);
  case BUILTIN_STACKS: return skm_status_stacks(c, x[0], status);
  case BUILTIN_ELEMENT: return skm_binary(c, OP_EQUAL, c->scope->context[CONTEXT_ELEMENT], x[0], NULL);
  case BUILTIN_USING: return uses_tag(c, (uint32_t)x[0].number);
  case BUILTIN_CARDS:
    return skm_count_cards(c, x[0], (CardPile)x[1].number, has_third ? (int)x[2].number : SKM_NONE);
  case BUILTIN_DICE: return skm_roll(c, call, DICE_SUM, x);
  case BUILTIN_BETWEEN: return skm_roll_between(c, call, x[0], x[1]);
  case BUILTIN_EXPLODE:
    x[2] = has_third ? x[2] : known(USUAL_EXPLOSIONS);
    return skm_roll(c, call, DICE_EXPLODE, x);
  case BUILTIN_BOSS_PHASE: x[0] = hp_for_boss_phase(c, x[0], x[1]); FALL_THROUGH;
  case BUILTIN_PARRY:
  case BUILTIN_FALL_DAMAGE:
  case BUILTIN_DETECTED:
  case BUILTIN_STARS: return skm_apply(c, OP_RULE, call->index, x, place);
  default: return call_command(c, call, x);
  }
}

static NOT_IN_LINE Expr call_with_arguments(Compiler *c, const Node *call) {
  Expr x[MOST_ARGUMENTS];
  work_out_arguments(c, call, x);
  return c->reachable ? apply_builtin(c, call, x) : known(0);
}

Expr skm_call_builtin(Compiler *c, const Node *call) {
  switch ((Builtin)call->index) {
  case BUILTIN_MIN:
  case BUILTIN_MAX: return extreme(c, call);
  case BUILTIN_PICK: return pick(c, call);
  case BUILTIN_COUNT:
  case BUILTIN_SUM:
  case BUILTIN_LEAST:
  case BUILTIN_MOST: return skm_aggregate(c, call);
  case BUILTIN_POOL:
  case BUILTIN_MIXED_POOL: return skm_roll_pool(c, call);
  case BUILTIN_HIGHEST: return skm_highest(c, call);
  case BUILTIN_SUCCESSES: return skm_successes(c, call);
  case BUILTIN_REROLL: return skm_reroll(c, call);
  default: return call_with_arguments(c, call);
  }
}
