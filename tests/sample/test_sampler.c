#include "sample/sampler.h"
#include "support/playing.h"
#include "support/unit.h"

#include <math.h>
#include <string.h>

#define OPTIONS(...) (&(skm_odds_options){.size = sizeof(skm_odds_options), __VA_ARGS__})

/* The hero wins 3 times in 10, in round 1; else the rival wins. */
#define GAMBLE                                                                                               \
  "actions: {gamble: {do: 'if chance(self.nerve) { target.hp = 0 } else { self.hp = 0 }'}}\n"                \
  "heroes: hero\nmonsters: rival\n"                                                                          \
  "fighters:\n"                                                                                              \
  "  rival: {stats: {hp: 1}, actions: wait}\n"

static const char gamble[] = GAMBLE "  hero: {stats: {hp: 1, nerve: 30%}, actions: gamble}\n";
static const char endless[] =
    "fighters: {statue: {stats: {hp: 1}, actions: wait}}\nheroes: statue\nmonsters: statue\n";

static skm_odds *odds_of(const skm_fight *fight, const skm_odds_options *options) {
  skm_odds *odds = NULL;
  skm_error error;
  playing_require(skm_odds_compute(fight, options, &odds, &error), &error);
  return odds;
}

static skm_odds *odds_of_text(const char *yaml, const skm_odds_options *options) {
  skm_fight *fight = playing_compile(yaml, NULL);
  skm_odds *odds = odds_of(fight, options);
  skm_fight_free(fight);
  return odds;
}

static void any_split_of_the_fights_gives_one_tally(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile_file(SOURCE_DIR "/examples/troll-bridge.yaml", NULL);
  skm_error error;
  int64_t whole[64] = {0};
  int64_t joined[64] = {0};
  assert_true(skm_tally_size(fight) <= COUNT_OF(whole));
  Sampler *alone = skm_sampler_create(fight, OPTIONS(.seed = 7), &error);
  Sampler *crowd = skm_sampler_create(fight, OPTIONS(.seed = 7, .threads = 5), &error);
  assert_true(skm_sampler_run(alone, 0, 20000, whole, &error));
  assert_true(skm_sampler_run(crowd, 7001, 12999, joined, &error));
  assert_true(skm_sampler_run(crowd, 0, 7001, joined, &error));
  assert_int_equal(whole[TALLY_FIGHTS], 20000);
  assert_memory_equal(whole, joined, sizeof whole);
  skm_sampler_free(alone);
  skm_sampler_free(crowd);
  skm_fight_free(fight);
}

static void the_interval_is_wilsons(void **unused) {
  (void)unused;
  double low = 0;
  double high = 0;
  skm_wilson_interval(5, 10, &low, &high);
  assert_true(fabs(low - 0.236593) < 1e-6 && fabs(high - 0.763407) < 1e-6);
  skm_wilson_interval(0, 10, &low, &high);
  assert_true(low == 0 && fabs(high - 0.277533) < 1e-6);
}

static void precision_stops_at_a_batch_soon_after_it_is_met(void **unused) {
  (void)unused;
  skm_odds *odds = odds_of_text(gamble, OPTIONS(.approach = SKM_SIMULATE, .precision = 0.004));
  skm_odds *again = odds_of_text(gamble, OPTIONS(.approach = SKM_SIMULATE, .precision = 0.004, .threads = 3));
  assert_true(odds->error <= 0.004 && odds->error > 0.0038);
  assert_int_equal(odds->fights % SAMPLE_BATCH, 0);
  assert_true(odds->fights == again->fights && odds->win == again->win);
  skm_odds_free(odds);
  skm_odds_free(again);
}

static void a_fight_past_the_turn_limit_is_an_unfinished_draw(void **unused) {
  (void)unused;
  skm_odds *odds = odds_of_text(endless, OPTIONS(.approach = SKM_SIMULATE, .fights = 30, .max_turns = 50));
  assert_int_equal(odds->unfinished, 30);
  assert_true(odds->draw == 1 && odds->endless == 1 && isnan(odds->rounds) &&
              skm_odds_survives(odds, 0) == 1);
  skm_odds_free(odds);
}

static uint64_t planned_for(const char *yaml) {
  skm_fight *fight = playing_compile(yaml, NULL);
  skm_error error;
  Sampler *sampler = skm_sampler_create(fight, NULL, &error);
  uint64_t planned = skm_sampler_planned_fights(sampler);
  skm_sampler_free(sampler);
  skm_fight_free(fight);
  return planned;
}

static void costly_fights_are_sampled_fewer_times(void **unused) {
  (void)unused;
  assert_int_equal(planned_for(gamble), 200000);
  assert_in_range(planned_for(endless), 1000, 2000);
  assert_in_range(
      planned_for(
          "actions: {hail: {hits: 100, damage: 1000d6}}\n"
          "fighters: {giant: {stats: {hp: 1000000}, actions: hail}}\nheroes: giant\nmonsters: giant\n"),
      100, 1000);
}

static void a_script_error_is_that_of_the_first_fight_to_have_one(void **unused) {
  (void)unused;
  skm_fight *fight =
      playing_compile("actions: {risk: {do: 'if d3000 == 1 { self.mark = 3e9 + d1000000 }; target.hp = 0'}}\n"
                      "fighters: {imp: {stats: {hp: 1, mark: 0}, actions: risk}}\n"
                      "heroes: imp\nmonsters: imp\nmeasures: {mark: imp_1.mark}\n",
                      NULL);
  skm_odds *odds = NULL;
  skm_error first;
  assert_int_equal(skm_odds_compute(fight, OPTIONS(.approach = SKM_SIMULATE), &odds, &first), SKM_BAD_INPUT);
  assert_non_null(strstr(first.message, "mark"));
  for (int threads = 2; threads <= 8; threads++) {
    skm_error error;
    assert_int_equal(
        skm_odds_compute(fight, OPTIONS(.approach = SKM_SIMULATE, .threads = threads), &odds, &error),
        SKM_BAD_INPUT);
    assert_null(odds);
    assert_string_equal(error.message, first.message);
  }
  skm_fight_free(fight);
}

static bool stop_at_third_report(void *context, const char *stage, uint64_t done, uint64_t total) {
  (void)stage;
  assert_true(done <= total);
  return ++*(int *)context < 3;
}

static void sampling_can_be_cancelled(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(gamble, NULL);
  skm_odds *odds = NULL;
  int reports = 0;
  assert_int_equal(
      skm_odds_compute(fight,
                       OPTIONS(.approach = SKM_SIMULATE, .fights = UINT64_C(1000000000000), .threads = 3,
                               .progress = stop_at_third_report, .progress_context = &reports),
                       &odds, NULL),
      SKM_CANCELLED);
  assert_int_equal(reports, 3);
  skm_fight_free(fight);
}

static void measures_keep_their_digits_at_any_size(void **unused) {
  (void)unused;
  skm_odds *odds = odds_of_text(GAMBLE "  hero: {stats: {hp: 1, nerve: 30%}, actions: gamble}\n"
                                       "measures: {tiny: 1e-12 * hero.hp, huge: -3e17 * hero.hp}\n",
                                OPTIONS(.approach = SKM_SIMULATE, .fights = 5000));
  assert_true(fabs(skm_odds_measure_if_win(odds, 0) / 1e-12 - 1) < 1e-8);
  assert_true(fabs(skm_odds_measure(odds, 1) / (-3e17 * odds->win) - 1) < 1e-12);
  assert_true(isnan(skm_odds_measure(odds, 2)));
  skm_odds_free(odds);
  skm_fight *fight = playing_compile(
      GAMBLE "  hero: {stats: {hp: 1, nerve: 30%}, actions: gamble}\nmeasures: {vast: 1e30 * hero.hp}\n",
      NULL);
  assert_int_equal(skm_odds_compute(fight, OPTIONS(.approach = SKM_SIMULATE), &odds, NULL), SKM_OVER_LIMIT);
  skm_fight_free(fight);
}

static void a_nearly_sure_win_is_not_a_sure_one(void **unused) {
  (void)unused;
  const char *nearly = "actions: {gamble: {do: 'if chance(1e-7) and chance(1e-7) and chance(1e-7) { self.hp "
                       "= 0 } else { target.hp = 0 }'}}\n"
                       "fighters: {imp: {stats: {hp: 1}, actions: gamble}}\nheroes: imp\nmonsters: imp\n";
  for (int only_win = 0; only_win < 2; only_win++) {
    skm_odds *odds = odds_of_text(nearly, OPTIONS(.only_win = only_win));
    skm_odds *sure = odds_of_text(GAMBLE "  hero: {stats: {hp: 1, nerve: 1}, actions: gamble}\n",
                                  OPTIONS(.only_win = only_win));
    assert_true(odds->win < 1 && odds->win + odds->error >= 1 && !(skm_odds_survives(odds, 0) >= 1));
    assert_true(sure->win == 1);
    assert_true(only_win ? isnan(odds->loss) : odds->loss > 0);
    skm_odds_free(odds);
    skm_odds_free(sure);
  }
}

static void a_fight_past_the_memory_budget_is_sampled_and_says_why(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile_file(SOURCE_DIR "/examples/troll-bridge.yaml", NULL);
  skm_odds *odds = odds_of(fight, OPTIONS(.memory = 20000, .fights = 1000));
  assert_int_equal(odds->method, SKM_METHOD_SIMULATED);
  assert_non_null(odds->note);
  skm_odds_free(odds);
  assert_int_equal(skm_odds_compute(fight, OPTIONS(.memory = 20000, .approach = SKM_SOLVE), &odds, NULL),
                   SKM_OVER_LIMIT);
  skm_fight_free(fight);
}

static void odds_from_a_state_do_not_see_its_dice(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile_file(SOURCE_DIR "/examples/troll-bridge.yaml", NULL);
  double wins[2];
  for (uint64_t seed = 0; seed < 2; seed++) {
    skm_state *state = playing_start(fight, seed);
    assert_int_equal(skm_state_set_stat(state, 1, STAT_HP, 80, NULL), SKM_OK);
    skm_odds *solved = odds_of(fight, OPTIONS(.from = state));
    skm_odds *sampled = odds_of(fight, OPTIONS(.from = state, .approach = SKM_SIMULATE, .fights = 20000));
    assert_true(solved->win > 0.5 && fabs(sampled->win - solved->win) < 2 * sampled->error);
    wins[seed] = sampled->win;
    skm_odds_free(solved);
    skm_odds_free(sampled);
    skm_state_free(state);
  }
  assert_true(wins[0] == wins[1]);
  skm_fight_free(fight);
}

static void faulty_options_are_refused(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(gamble, NULL);
  skm_fight *other = playing_compile(gamble, NULL);
  skm_state *stranger = playing_start(other, 1);
  const skm_odds_options *faulty[] = {OPTIONS(.effort = 6), OPTIONS(.max_turns = -1),
                                      OPTIONS(.precision = NAN), OPTIONS(.precision = -0.1),
                                      OPTIONS(.from = stranger)};
  for (size_t i = 0; i < COUNT_OF(faulty); i++) {
    skm_odds *odds = NULL;
    assert_int_equal(skm_odds_compute(fight, faulty[i], &odds, NULL), SKM_BAD_INPUT);
  }
  skm_state_free(stranger);
  skm_fight_free(other);
  skm_fight_free(fight);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_split_of_the_fights_gives_one_tally),
      cmocka_unit_test(the_interval_is_wilsons),
      cmocka_unit_test(precision_stops_at_a_batch_soon_after_it_is_met),
      cmocka_unit_test(a_fight_past_the_turn_limit_is_an_unfinished_draw),
      cmocka_unit_test(costly_fights_are_sampled_fewer_times),
      cmocka_unit_test(a_script_error_is_that_of_the_first_fight_to_have_one),
      cmocka_unit_test(sampling_can_be_cancelled),
      cmocka_unit_test(measures_keep_their_digits_at_any_size),
      cmocka_unit_test(a_nearly_sure_win_is_not_a_sure_one),
      cmocka_unit_test(a_fight_past_the_memory_budget_is_sampled_and_says_why),
      cmocka_unit_test(odds_from_a_state_do_not_see_its_dice),
      cmocka_unit_test(faulty_options_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
