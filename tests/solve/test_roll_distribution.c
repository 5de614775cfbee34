/* skm_roll_compute, against counting. */
#include "support/unit.h"

#include <math.h>
#include <skirmish/roll.h>
#include <string.h>

static void means_match_counting(void **state) {
  (void)state;
  static const struct {
    const char *formula;
    double mean;
  } rolls[] = {{"7", 7},
               {"4d6dl1", 15869.0 / 1296},
               {"4dF", 0},
               {"reroll(2d6, 2)", 25.0 / 3},
               {"successes(40d6, 3)", 80.0 / 3},
               {"let held = pool(d10, d8, d6); highest(held, 1) > 5", 71.0 / 96},
               {"2d6!kh1 > 6", 11.0 / 36},
               {"2d6!kl1 > 6", 1.0 / 36},
               {"d20 + bonus >= 15", 0.45}};
  skm_roll_options options = {
      .size = sizeof options, .names = (const char *[]){"bonus"}, .values = (double[]){3}, .count = 1};
  for (size_t i = 0; i < sizeof rolls / sizeof *rolls; i++) {
    skm_roll *roll = NULL;
    assert_int_equal(skm_roll_compute(rolls[i].formula, &options, &roll, NULL), SKM_OK);
    assert_true(fabs(roll->mean - rolls[i].mean) < 1e-13);
    skm_roll_free(roll);
  }
}

static void values_rise_and_near_equals_are_one(void **state) {
  (void)state;
  skm_roll *roll = NULL;
  assert_int_equal(skm_roll_compute("if d2 == 1 then d2 * 0.1 + 0.2 else 0.3", NULL, &roll, NULL), SKM_OK);
  assert_int_equal(roll->count, 2);
  assert_true(roll->values[0].chance == 0.75 && roll->values[0].at_least == 1 &&
              roll->values[1].at_least == 0.25);
  assert_true(fabs(roll->deviation - 0.1 * sqrt(3.0 / 16)) < 1e-15);
  skm_roll_free(roll);
}

static void mistakes_and_limits_are_errors(void **state) {
  (void)state;
  skm_roll *roll = NULL;
  skm_error error;
  assert_int_equal(skm_roll_compute("1 / (d2 - 1)", NULL, &roll, &error), SKM_BAD_INPUT);
  skm_roll_options options = {.size = sizeof options, .memory = 1 << 20};
  assert_int_equal(skm_roll_compute("d1000 + 1000 * d1000", &options, &roll, &error), SKM_OVER_LIMIT);
  assert_true(!roll && strstr(error.message, "too many ways"));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(means_match_counting),
                                     cmocka_unit_test(values_rise_and_near_equals_are_one),
                                     cmocka_unit_test(mistakes_and_limits_are_errors)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
