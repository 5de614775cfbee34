/* Code for the built-in functions. */
#include "base/assert.h"
#include "base/format_limits.h"
#include "base/hints.h"
#include "compile/combat.h"
#include "script/arithmetic.h"
#include "script/built_ins.h"
#include <string.h>

enum { MOST_ARGUMENTS = 3 };

/* As in skm_builtin_info: one that only names a thing, such as a pile or a tag, is its number. */
static bool is_a_name(char letter) {
  return strchr("atwc", letter) != NULL;
}

static char letter_of(const Node *call, uint32_t index) {
  const char *letters = skm_builtin_info[call->index].arguments;
  return index < strlen(letters) ? letters[index] : 'v';
}

static NOT_IN_LINE void push_argument(Compiler *c, const Node *call, uint32_t index, Expr *value) {
  char letter = letter_of(call, index);
  if (index >= call->kid_count || is_a_name(letter))
    *value = known(index < call->kid_count ? call->kids[index]->index : 0);
  else if (letter == 'f' || (value->kind != EXPR_STATUS && value->kind != EXPR_ELEMENT))
    skm_require_kind(c, call->kids[index], value, letter == 'f' ? EXPR_FIGHTER : EXPR_NUMBER);
  if (changes(call) && index + 1 < call->kid_count)
    skm_hold_in_place(c, value);
  skm_push_argument(c, value);
}

static bool is_plain_number(const Node *node) {
  return node->kind == NODE_NUMBER || node->kind == NODE_PARAM;
}

/* Plain numbers go first, since hp beyond one of them need not be known exactly. */
static void extreme(Compiler *c, const Node *call, Expr *result) {
  uint32_t registers = c->registers;
  bool is_first = true;
  for (uint32_t i = 0; i < 2 * call->kid_count; i++) {
    bool is_first_pass = i < call->kid_count;
    const Node *kid = call->kids[is_first_pass ? i : i - call->kid_count];
    if (is_plain_number(kid) != is_first_pass)
      continue;
    if (changes(kid))
      skm_hold_in_place(c, result);
    Expr next;
    skm_evaluate_as(c, kid, EXPR_NUMBER, is_first ? result : &next);
    if (!is_first)
      skm_combine(c, call->index == BUILTIN_MIN ? OP_MIN : OP_MAX, result, &next, NULL);
    skm_squeeze(c, result, registers);
    is_first = false;
  }
}

static NOT_IN_LINE void round_down_in_place(Compiler *c, Expr *value) {
  *value = skm_unary(c, OP_FLOOR, *value, NULL);
}

static NOT_IN_LINE void jump_unless_picked(Compiler *c, const Expr *index, uint32_t number, Label label) {
  skm_jump_on_comparison(c, OP_EQUAL, *index, known(number), false, label);
}

static NOT_IN_LINE void fail_to_pick(Compiler *c, const Node *call, const Expr *index) {
  uint32_t count = call->kid_count - 1;
  if (c->at_load)
    skm_fail_check(skm_complaint(c), call->place, FAILURE_PICK, index->number, count);
  Instruction in = {.op = OP_FAIL, .variant = FAILURE_PICK, .b = skm_operand(c, *index)};
  in.c = skm_constant(c, count);
  skm_emit_at(c, &call->place, NULL, in);
}

static void pick(Compiler *c, const Node *call, Expr *result) {
  Merge merge = skm_merge_begin(c);
  Expr index;
  skm_evaluate_as(c, call->kids[0], EXPR_NUMBER, &index);
  round_down_in_place(c, &index);
  if (index.known && index.number >= 1 && index.number < call->kid_count) {
    skm_evaluate(c, call->kids[(uint32_t)index.number], result);
    return;
  }
  for (uint32_t i = 1; i < call->kid_count; i++) {
    Label next = skm_label(c);
    uint32_t registers = c->registers;
    jump_unless_picked(c, &index, i, next);
    skm_evaluate(c, call->kids[i], result);
    skm_merge_add(c, &merge, *result, call->kids[i]);
    c->registers = registers;
    skm_place(c, next);
  }
  fail_to_pick(c, call, &index);
  *result = skm_merge_end(c, &merge);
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

static Expr apply_builtin(Compiler *c, const Node *call, Expr x[MOST_ARGUMENTS]) {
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

static NOT_IN_LINE void apply_to_arguments(Compiler *c, const Node *call, size_t first, Expr *result) {
  Expr x[MOST_ARGUMENTS];
  *result = known(0);
  if (c->reachable) {
    memcpy(x, c->arguments.items + first, sizeof x);
    *result = apply_builtin(c, call, x);
  }
  c->arguments.count = first;
}

/* Works out up to three arguments, from the left. Those left out are 0. */
static void call_with_arguments(Compiler *c, const Node *call, Expr *result) {
  size_t first = c->arguments.count;
  for (uint32_t i = 0; i < MOST_ARGUMENTS; i++) {
    if (i < call->kid_count && !is_a_name(letter_of(call, i)))
      skm_evaluate(c, call->kids[i], result);
    push_argument(c, call, i, result);
  }
  apply_to_arguments(c, call, first, result);
}

Evaluator skm_builtin_evaluator(const Node *call) {
  switch ((Builtin)call->index) {
  case BUILTIN_MIN:
  case BUILTIN_MAX: return extreme;
  case BUILTIN_PICK: return pick;
  case BUILTIN_COUNT:
  case BUILTIN_SUM:
  case BUILTIN_LEAST:
  case BUILTIN_MOST: return skm_aggregate;
  case BUILTIN_POOL:
  case BUILTIN_MIXED_POOL: return skm_roll_pool;
  case BUILTIN_HIGHEST: return skm_highest;
  case BUILTIN_SUCCESSES: return skm_successes;
  case BUILTIN_REROLL: return skm_reroll;
  default: return call_with_arguments;
  }
}
