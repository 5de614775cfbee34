/* Code for the built-in functions. */
#include "base/format_limits.h"
#include "compile/combat.h"
#include "script/arithmetic.h"

enum { MOST_ARGUMENTS = 3 };

/* Works out up to three arguments, from the left. Those left out are 0. */
static void work_out_arguments(Compiler *c, const Node *call, Value arguments[MOST_ARGUMENTS]) {
  bool takes_fighter =
      (call->index >= BUILTIN_HAS && call->index <= BUILTIN_STACKS) || call->index >= BUILTIN_DAMAGE;
  for (uint32_t i = 0; i < MOST_ARGUMENTS; i++) {
    arguments[i] = known(0);
    if (i >= call->kid_count)
      continue;
    Value value = skm_value(c, call->kids[i]);
    bool names_a_thing = value.kind == VALUE_STATUS || value.kind == VALUE_ELEMENT;
    ValueKind kind = i == 0 && takes_fighter ? VALUE_FIGHTER : VALUE_NUMBER;
    if (names_a_thing || skm_expect_kind(c, call->kids[i], value, kind))
      arguments[i] = changes(call) && i + 1 < call->kid_count ? skm_hold(c, value) : value;
  }
}

static bool is_plain_number(const Node *node) {
  return node->kind == NODE_NUMBER || node->kind == NODE_PARAM;
}

/* Plain numbers go first, since hp beyond one of them need not be known exactly. */
static Value extreme(Compiler *c, const Node *call) {
  uint32_t registers = c->registers;
  Value result = known(0);
  bool is_first = true;
  for (uint32_t i = 0; i < 2 * call->kid_count; i++) {
    bool is_first_pass = i < call->kid_count;
    const Node *kid = call->kids[is_first_pass ? i : i - call->kid_count];
    if (is_plain_number(kid) != is_first_pass)
      continue;
    if (changes(kid))
      result = skm_hold(c, result);
    Value next = skm_number(c, kid);
    result =
        is_first ? next : skm_binary(c, call->index == BUILTIN_MIN ? OP_MIN : OP_MAX, result, next, NULL);
    result = skm_squeeze(c, result, registers);
    is_first = false;
  }
  return result;
}

static Value pick(Compiler *c, const Node *call) {
  uint32_t count = call->kid_count - 1;
  Merge merge = skm_merge_begin(c);
  Value index = skm_unary(c, OP_FLOOR, skm_number(c, call->kids[0]), NULL);
  if (index.known && index.number >= 1 && index.number <= count)
    return skm_value(c, call->kids[(uint32_t)index.number]);
  if (c->at_load)
    skm_fail_calculation(skm_complaint(c), call->place, OP_FAIL, index.number, count);
  for (uint32_t i = 1; i <= count; i++) {
    Label next = skm_label(c);
    uint32_t registers = c->registers;
    skm_jump_on_comparison(c, OP_EQUAL, index, known(i), false, next);
    skm_merge_add(c, &merge, skm_value(c, call->kids[i]), call->kids[i]);
    c->registers = registers;
    skm_place(c, next);
  }
  EMIT_AT(c, &call->place, NULL, OP_FAIL, .b = skm_operand(c, index), .c = skm_constant(c, count));
  return skm_merge_end(c, &merge);
}

static Value highest(Compiler *c, const Node *call) {
  const Node *dice = call->kids[0];
  Value pool = dice->kind == NODE_DICE
                   ? skm_roll_pool(c, dice, known(dice->dice.count), known(dice->dice.sides))
                   : skm_value(c, dice);
  Value place = skm_number(c, call->kids[1]);
  return skm_apply(c, OP_POOL_DIE, 0, (Value[3]){pool, place, known(pool.number)}, &call->place);
}

/* Of hp, only the side of each threshold that it is on matters. */
static Value hp_for_boss_phase(Compiler *c, Value hp, Value most) {
  static const double thresholds[] = {0.7, 0.3};
  if (hp.watch != WATCH_HP || !most.known)
    return hp;
  Value compared = hp;
  for (size_t i = 0; i < COUNT_OF(thresholds); i++)
    compared = skm_compared(c, hp, known(most.number * thresholds[i]));
  return compared;
}

static Value turns_left(Compiler *c, Value who, uint32_t status) {
  Value count = skm_binary(c, OP_SUBTRACT, skm_status_clock(c, who, status), known(1), NULL);
  return skm_binary(c, OP_MAX, count, known(0), NULL);
}

static Value call_with_arguments(Compiler *c, const Node *call) {
  static const Op rounding[] = {OP_FLOOR, OP_CEIL, OP_ROUND, OP_ABS, OP_SQRT};
  Value x[MOST_ARGUMENTS];
  work_out_arguments(c, call, x);
  if (!c->reachable)
    return known(0);
  const Place *place = &call->place;
  uint32_t status = x[1].kind == VALUE_STATUS ? (uint32_t)x[1].number : 0;
  bool has_third = call->kid_count == MOST_ARGUMENTS;
  if (call->index <= BUILTIN_SQRT)
    return skm_unary(c, rounding[call->index], x[0], place);
  switch ((Builtin)call->index) {
  case BUILTIN_CLAMP: return skm_binary(c, OP_MIN, skm_binary(c, OP_MAX, x[0], x[1], NULL), x[2], NULL);
  case BUILTIN_HAS: return skm_binary(c, OP_UNEQUAL, skm_status_clock(c, x[0], status), known(0), NULL);
  case BUILTIN_TURNS_LEFT: return turns_left(c, x[0], status);
  case BUILTIN_STACKS: return skm_status_stacks(c, x[0], status);
  case BUILTIN_ELEMENT: return skm_binary(c, OP_EQUAL, c->scope->given[GIVEN_ELEMENT], x[0], NULL);
  case BUILTIN_DICE: return skm_roll(c, call, DICE_SUM, x);
  case BUILTIN_BETWEEN: return skm_roll_between(c, call, x[0], x[1]);
  case BUILTIN_EXPLODE:
    return skm_roll(c, call, DICE_EXPLODE,
                    (Value[3]){x[0], x[1], has_third ? x[2] : known(USUAL_EXPLOSIONS)});
  case BUILTIN_POOL: return skm_roll_pool(c, call, x[0], x[1]);
  case BUILTIN_DAMAGE:
    return skm_damage(c, c->scope->dealer, x[0], x[1], has_third ? (int)x[2].number : SKM_NONE, place);
  case BUILTIN_HEAL: return skm_heal(c, c->scope->given[GIVEN_SELF], x[0], x[1], place);
  case BUILTIN_INFLICT:
    skm_inflict(c, c->scope->given[GIVEN_SELF], x[0], status, has_third ? &x[2] : NULL, place);
    return known(0);
  case BUILTIN_CURE: skm_cure(c, x[0], status); return known(0);
  default:
    if (call->index == BUILTIN_BOSS_PHASE)
      x[0] = hp_for_boss_phase(c, x[0], x[1]);
    return skm_apply(c, OP_RULE, call->index, x, place);
  }
}

Value skm_call_builtin(Compiler *c, const Node *call) {
  switch ((Builtin)call->index) {
  case BUILTIN_MIN:
  case BUILTIN_MAX: return extreme(c, call);
  case BUILTIN_PICK: return pick(c, call);
  case BUILTIN_COUNT: return skm_group_count(c, (Group)call->kids[0]->index);
  case BUILTIN_HIGHEST: return highest(c, call);
  default: return call_with_arguments(c, call);
  }
}
