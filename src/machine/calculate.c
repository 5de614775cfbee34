#include "machine/program.h"

#include "base/portable_math.h"
#include "script/arithmetic.h"
#include "script/syntax.h"
#include <skirmish/rules.h>

/* A pool is a number in base sides + 1 whose digits are its dice, the highest die in the lowest digit. */
static double pool_with(double pool, double die, double sides) {
  uint64_t base = (uint64_t)sides + 1;
  uint64_t lower = (uint64_t)pool;
  uint64_t scale = 1;
  for (; lower % base > (uint64_t)die; lower /= base)
    scale *= base;
  return (double)((lower * base + (uint64_t)die) * scale + (uint64_t)pool % scale);
}

static double pool_die(double pool, double place, double sides) {
  uint64_t base = (uint64_t)sides + 1;
  uint64_t rest = (uint64_t)pool;
  double wanted = round_down(place);
  if (!(wanted >= 1))
    return NAN;
  for (int passed = 1; passed < wanted && rest > 0; passed++)
    rest /= base;
  return (double)(rest % base);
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
  case OP_POOL_ADD: return pool_with(b, c, d);
  case OP_POOL_DIE: return pool_die(b, c, d);
  case OP_MULTIPLY: return b * c;
  case OP_DIVIDE: return c == 0 ? NAN : b / c;
  case OP_REMAINDER: return c == 0 ? NAN : remainder_of(b, c);
  case OP_POWER: return b == 0 && c < 0 ? NAN : skm_power(b, c);
  case OP_SQRT: return number_less(b, 0) ? NAN : sqrt(larger(b, 0));
  case OP_RULE: return by_rule_book((Builtin)variant, snapped(b), snapped(c), snapped(d));
  default: return b;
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
  if (op == OP_POOL_DIE)
    return skm_fail(error, SKM_BAD_INPUT, place, "`highest` counts dice from 1, and was given %s",
                    right.text);
  if (op == OP_RULE)
    return skm_fail(error, SKM_BAD_INPUT, place, "`boss_phase` needs a maximum hp above 0, and was given %s",
                    right.text);
  if (op == OP_FAIL)
    return skm_fail(error, SKM_BAD_INPUT, place, "`pick` was asked for value %s, but has 1 to %s", left.text,
                    right.text);
  return skm_fail(error, SKM_BAD_INPUT, place, "this number is too large to work with");
}
