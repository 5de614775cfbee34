/* Odds in slices. */
#include "support/playing.h"
#include "support/unit.h"

#include <math.h>
#include <skirmish/odds.h>
#include <string.h>

#define DUEL(actions)                                                                                        \
  "actions: {jab: {hit: 90%, damage: d4}, swing: {hit: 50%, damage: d10}}\n"                                 \
  "fighters:\n  hero: {stats: {hp: 90}, actions: " actions "}\n  foe: {stats: {hp: 90}, actions: swing}\n"   \
  "heroes: hero\nmonsters: foe\nmeasures: {left: hero.hp}\n"

/* Gives how many slices had an estimate that was not final. */
static int check_slices(const char *yaml, skm_odds_options options, uint64_t steps) {
  options.size = sizeof options;
  skm_fight *fight = playing_compile(yaml, NULL);
  skm_odds *whole = NULL;
  skm_odds_task *task = NULL;
  skm_error error;
  playing_require(skm_odds_compute(fight, &options, &whole, &error), &error);
  playing_require(skm_odds_task_create(fight, &options, &task, &error), &error);
  assert_null(skm_odds_task_current(task));
  int estimates = 0;
  for (bool done = false; !done;) {
    assert_string_not_equal(skm_odds_task_stage(task, NULL, NULL), "done");
    playing_require(skm_odds_task_work(task, steps, &done, &error), &error);
    const skm_odds *current = skm_odds_task_current(task);
    estimates += current && !done;
    assert_true(!current || fabs(current->win - whole->win) <= 3 * (current->error + whole->error));
  }
  const skm_odds *sliced = skm_odds_task_current(task);
  assert_string_equal(skm_odds_task_stage(task, NULL, NULL), "done");
  assert_int_equal(sliced->method, whole->method);
  assert_int_equal(sliced->fights, whole->fights);
  assert_int_equal(sliced->states, whole->states);
  assert_true(sliced->win == whole->win && sliced->error == whole->error && sliced->rounds == whole->rounds);
  assert_true(skm_odds_measure(sliced, 0) == skm_odds_measure(whole, 0));
  skm_odds_task_free(task);
  skm_odds_free(whole);
  skm_fight_free(fight);
  return estimates;
}

static void slices_end_with_the_same_figures(void **state) {
  (void)state;
  assert_true(check_slices(DUEL("swing"), (skm_odds_options){0}, 20000) > 3);
  assert_int_equal(check_slices(DUEL("[jab, swing]"), (skm_odds_options){0}, 20000), 0);
  assert_true(check_slices(DUEL("swing"), (skm_odds_options){.approach = SKM_SIMULATE, .precision = 0.01},
                           100000) > 3);
  assert_true(check_slices(DUEL("[jab, swing]"), (skm_odds_options){.approach = SKM_SIMULATE, .fights = 999},
                           100000) > 3);
}

static void a_failure_lasts(void **state) {
  (void)state;
  skm_fight *fight = playing_compile(DUEL("swing"), NULL);
  skm_odds_options options = {.size = sizeof options, .approach = SKM_SOLVE, .memory = 1000};
  skm_odds_task *task = NULL;
  bool done = false;
  assert_int_equal(skm_odds_task_create(fight, &options, &task, NULL), SKM_OK);
  for (int call = 0; call < 2; call++)
    assert_int_equal(skm_odds_task_work(task, 0, &done, NULL), SKM_OVER_LIMIT);
  assert_true(!done && !skm_odds_task_current(task));
  skm_odds_task_free(task);
  skm_fight_free(fight);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(slices_end_with_the_same_figures),
                                     cmocka_unit_test(a_failure_lasts)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
