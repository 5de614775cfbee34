#include "analysis/details.h"
#include "machine/fight.h"
#include "support/generator.h"
#include "support/playing.h"
#include "support/unit.h"

#include <math.h>

static skm_details *details_of(Arena *arena, const skm_fight *fight, skm_approach approach, uint64_t fights) {
  skm_odds_options options = {
      .size = sizeof options, .approach = approach, .fights = fights, .max_turns = 500};
  skm_error error;
  skm_details *details = ARENA_NEW(arena, skm_details, 1);
  assert_non_null(details);
  playing_require(skm_details_count(details, arena, fight, &options, NULL, &error) ? SKM_OK : error.status,
                  &error);
  return details;
}

static void a_fight_without_luck_is_told_exactly(void **unused) {
  (void)unused;
  Arena arena = {.allocator = skm_allocator_or_default(NULL)};
  skm_fight *fight = playing_compile("statuses: {venom: {on_turn: self.hp -= 1}}\n"
                                     "actions:\n"
                                     "  sting: {damage: 2, cost: {barbs: 1}, inflict: venom}\n"
                                     "  ram: {damage: 3, after: 'damage(self, 1)'}\n"
                                     "fighters:\n"
                                     "  wasp: {stats: {hp: 20, barbs: 1}, actions: sting}\n"
                                     "  goat: {stats: {hp: 7}, actions: ram}\n"
                                     "heroes: wasp\nmonsters: goat\nmeasures: {left: wasp.hp + round / 10}\n",
                                     NULL);
  for (int sampled = 0; sampled < 2; sampled++) {
    skm_details *details = details_of(&arena, fight, sampled ? SKM_SIMULATE : SKM_AUTOMATIC, 10);
    const skm_fighter_details *wasp = &details->fighters[0];
    const skm_fighter_details *goat = &details->fighters[1];
    assert_int_equal(details->exact, !sampled);
    assert_int_equal(details->round_count, 3);
    assert_true(details->rounds.count == 1 && details->rounds.shares[0].value == 3);
    assert_true(details->measures[0].shares[0].value == 14.3 &&
                details->measures[0].shares[0].win_chance == 1);
    assert_true(wasp->actions[0].uses == 1 && wasp->passes == 2 && goat->actions[0].uses == 2);
    assert_true(wasp->actions[0].damage == 2 && goat->actions[0].damage == 6);
    assert_true(details->other_damage[SKM_HEROES] == 5 && details->other_damage[SKM_MONSTERS] == 0);
    assert_memory_equal(wasp->hp, ((double[]){20, 17, 14, 14}), 4 * sizeof(double));
    assert_memory_equal(goat->hp, ((double[]){7, 3, 1, 0}), 4 * sizeof(double));
    skm_arena_free(&arena);
  }
  skm_fight_free(fight);
}

static void check_against_odds(const skm_fight *fight, const skm_details *details) {
  skm_odds *odds = NULL;
  assert_int_equal(skm_odds_compute(fight, NULL, &odds, NULL), SKM_OK);
  for (int measure = 0; measure < skm_fight_count(fight, SKM_KIND_MEASURE); measure++) {
    const skm_distribution *values = &details->measures[measure];
    double mean = 0;
    double wins = 0;
    for (size_t i = 0; i < values->count; i++) {
      assert_true(i == 0 || values->shares[i - 1].value < values->shares[i].value);
      mean += values->shares[i].value * values->shares[i].chance;
      wins += values->shares[i].win_chance;
    }
    assert_true(fabs(mean - skm_odds_measure(odds, measure)) < 1e-6 && fabs(wins - odds->win) < 1e-8);
  }
  skm_odds_free(odds);
}

/* Of an action, or of passing if `slot` is -1. */
static double uses_of(const skm_fighter_details *fighter, int slot) {
  return slot < 0 ? fighter->passes : fighter->actions[slot].uses;
}

static void solved_details_agree_with_the_odds_and_with_sampling(void **unused) {
  (void)unused;
  Arena arena = {.allocator = skm_allocator_or_default(NULL)};
  int solved_count = 0;
  for (uint64_t seed = 1; seed <= 40; seed++) {
    skm_fight *fight = generate_fight(seed, (Players)(seed % 4));
    skm_details *solved = details_of(&arena, fight, SKM_AUTOMATIC, 1);
    if (solved->exact) {
      solved_count++;
      check_against_odds(fight, solved);
      skm_details *sampled = details_of(&arena, fight, SKM_SIMULATE, 4000);
      for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
        for (int slot = -1; slot < fight->fighters[fighter].about.action_count; slot++) {
          double uses = uses_of(&solved->fighters[fighter], slot);
          double seen = uses_of(&sampled->fighters[fighter], slot);
          if (fabs(uses - seen) > 0.05 + 0.08 * uses)
            fail_msg("fight %d, fighter %u, action %d: %g uses, but %g seen", (int)seed, fighter, slot, uses,
                     seen);
        }
    }
    skm_arena_free(&arena);
    skm_fight_free(fight);
  }
  assert_true(solved_count >= 15);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_fight_without_luck_is_told_exactly),
      cmocka_unit_test(solved_details_agree_with_the_odds_and_with_sampling),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
