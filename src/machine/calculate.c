#include "machine/program.h"

#include "base/assert.h"
#include "base/portable_math.h"
#include "script/arithmetic.h"
#include "script/syntax.h"
#include <skirmish/rules.h>

/* A pool keeps its dice sorted, in words. A word is a number in base sides + 1 whose digits are dice, the
 * highest die in the lowest digit. So (5, 3) of d6 is 5 + 3 * 7, and equal hands are equal numbers. */
typedef struct PoolWord {
  uint64_t dice, base;
} PoolWord;

static PoolWord pool_word(double word, double sides) {
  return (PoolWord){(uint64_t)word, (uint64_t)sides + 1};
}

/* The digit of the last of `room` dice. */
static uint64_t last_digit(PoolWord word, unsigned room) {
  uint64_t scale = 1;
  while (--room > 0)
    scale *= word.base;
  return scale;
}

static double pool_with(PoolWord word, unsigned room, uint64_t die) {
  uint64_t last = last_digit(word, room);
  if (word.dice / last >= die)
    return (double)word.dice;
  uint64_t kept = word.dice % last;
  uint64_t lower = kept;
  uint64_t scale = 1;
  for (; lower % word.base > die; lower /= word.base)
    scale *= word.base;
  return (double)((lower * word.base + die) * scale + kept % scale);
}

static double pool_die(PoolWord word, double place) {
  if (!(place >= 1))
    return 0;
  for (int passed = 1; passed < place && word.dice > 0; passed++)
    word.dice /= word.base;
  return (double)(word.dice % word.base);
}

static double pool_count(PoolWord word, double least) {
  uint32_t count = 0;
  for (; word.dice > 0 && !number_less((double)(word.dice % word.base), least); word.dice /= word.base)
    count++;
  return count;
}

static double pool_spill(PoolWord word, unsigned room, double die) {
  uint64_t lowest = word.dice / last_digit(word, room);
  return smaller((double)lowest, die);
}

/* The rule book compares exactly, so a number that pencil arithmetic makes whole must be whole. */
static double snapped(double x) {
  double nearest = round_nearest(x);
  return numbers_equal(x, nearest) ? nearest : x;
}

static double by_rule_book(Builtin rule, double b, double c, double d) {
  switch (rule) {
  case BUILTIN_BOSS_PHASE: return c > 0 ? (double)skm_rule_boss_phase(b, c) : NAN;
  case BUILTIN_PARRY: return skm_rule_parry(b, c);
  case BUILTIN_FALL_DAMAGE: return skm_rule_fall_damage(b, c != 0);
  case BUILTIN_DETECTED: return skm_rule_stealth(b, c != 0, d);
  default: return skm_rule_reward(b, c).stars;
  }
}

double skm_calculate(Op op, unsigned variant, double b, double c, double d) {
  switch (op) {
  case OP_ADD: return b + c;
  case OP_SUBTRACT: return b - c;
  case OP_MIN: return smaller(b, c);
  case OP_MAX: return larger(b, c);
  case OP_FLOOR: return round_down(b);
  case OP_CEIL: return round_up(b);
  case OP_ROUND: return round_nearest(b);
  case OP_ABS: return fabs(b);
  case OP_NOT: return b == 0;
  case OP_EQUAL: return numbers_equal(b, c);
  case OP_UNEQUAL: return !numbers_equal(b, c);
  case OP_LESS: return number_less(b, c);
  case OP_AT_MOST: return !number_less(c, b);
  case OP_POOL_ADD: return pool_with(pool_word(b, d), variant, (uint64_t)c);
  case OP_POOL_SPILL: return pool_spill(pool_word(b, d), variant, c);
  case OP_POOL_DIE: return pool_die(pool_word(b, d), c);
  case OP_POOL_COUNT: return pool_count(pool_word(b, d), c);
  case OP_MULTIPLY: return b * c;
  case OP_DIVIDE: return c == 0 ? NAN : b / c;
  case OP_REMAINDER: return c == 0 ? NAN : remainder_of(b, c);
  case OP_POWER: return b == 0 && c < 0 ? NAN : skm_power(b, c);
  case OP_SQRT: return number_less(b, 0) ? NAN : sqrt(larger(b, 0));
  case OP_RULE: return by_rule_book((Builtin)variant, snapped(b), snapped(c), snapped(d));
  default: ASSERT(op == OP_MOVE); return b;
  }
}

bool skm_fail_calculation(skm_error *error, Place place, Op op, double b, double c) {
  skm_digits left = skm_number_text(b, 10);
  skm_digits right = skm_number_text(c, 10);
  if ((op == OP_DIVIDE || op == OP_REMAINDER) && c == 0)
    return skm_fail(error, SKM_BAD_INPUT, place, "this divides by zero (%s %s 0)", left.text,
                    op == OP_DIVIDE ? "/" : "%");
  if (op == OP_SQRT)
    return skm_fail(error, SKM_BAD_INPUT, place, "%s has no square root", left.text);
  if (op == OP_POWER)
    return skm_fail(error, SKM_BAD_INPUT, place, "%s ^ %s is not a number that can be used", left.text,
                    right.text);
  if (op == OP_RULE)
    return skm_fail(error, SKM_BAD_INPUT, place, "`boss_phase` needs a maximum hp above 0, and was given %s",
                    right.text);
  return skm_fail(error, SKM_BAD_INPUT, place, "this number is too large to work with");
}

bool skm_fail_check(skm_error *error, Place place, Failure failure, double b, double c) {
  skm_digits left = skm_number_text(b, 10);
  switch (failure) {
  case FAILURE_PICK:
    return skm_fail(error, SKM_BAD_INPUT, place, "`pick` was asked for value %s, but has 1 to %s", left.text,
                    skm_number_text(c, 10).text);
  case FAILURE_NTH_DIE:
    return skm_fail(error, SKM_BAD_INPUT, place, "`highest` counts dice from 1, and was given %s", left.text);
  case FAILURE_GOAL:
    return skm_fail(error, SKM_BAD_INPUT, place,
                    "the goal is %s, but cannot be below 0: add a constant, or use `max(0, ...)`", left.text);
  }
  return false;
}
