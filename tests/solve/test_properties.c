/* What must hold of any fight, tried on generated ones. SKIRMISH_SEEDS says how many, for a longer run. */
#include "solve/solution.h"
#include "support/generator.h"
#include "support/playing.h"
#include "support/unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { USUAL_SEEDS = 60, FIGHTERS = 3, MEASURES = 2, SAMPLED_FIGHTS = 4000 };

typedef struct GeneratedFight {
  uint64_t seed;
  Players players;
  skm_fight *fight;
} GeneratedFight;

typedef struct Answer {
  skm_odds odds;
  double survives[FIGHTERS], measures[2 * MEASURES];
} Answer;

static void expect_close(const GeneratedFight *fight, const char *what, double got, double wanted,
                         double tolerance) {
  if (fabs(got - wanted) <= tolerance || (isnan(got) && isnan(wanted)))
    return;
  Output text = generate_fight_text(fight->seed, fight->players);
  print_error("%s\n", text.bytes.items);
  skm_output_free(&text);
  fail_msg("seed %d: %s is %.15g, not within %g of %.15g", (int)fight->seed, what, got, tolerance, wanted);
}

static void for_each_fight(void (*check)(const GeneratedFight *)) {
  const char *asked = getenv("SKIRMISH_SEEDS");
  uint64_t seeds = asked ? strtoull(asked, NULL, 10) : USUAL_SEEDS;
  for (uint64_t seed = 0; seed < seeds; seed++) {
    GeneratedFight fight = {seed, seed % 2 ? NOBODY_CHOOSES : (Players)(1 + seed / 2 % 3), NULL};
    fight.fight = generate_fight(seed, fight.players);
    check(&fight);
    skm_fight_free(fight.fight);
  }
}

static Answer solve(const skm_fight *fight, SolutionOptions options, uint64_t slice) {
  skm_error error;
  Answer answer = {0};
  Solution *solution = skm_solution_create(fight, &options, &error);
  bool ok = solution && skm_solution_ask(solution, NULL);
  for (bool done = false; ok && !done;)
    ok = skm_solution_work(solution, slice, &done);
  ok = ok && skm_solution_odds(solution, false, &answer.odds,
                               &(Figures){.survives = answer.survives,
                                          .measures = answer.measures,
                                          .mix = &(MixedMove){.chance = 0}});
  playing_require(ok ? SKM_OK : error.status, &error);
  skm_solution_free(solution);
  return answer;
}

static void check_total(const GeneratedFight *fight) {
  skm_odds odds = solve(fight->fight, (SolutionOptions){0}, 0).odds;
  expect_close(fight, "the sum of the chances", odds.win + odds.loss + odds.draw, 1, 1e-12);
  if (fight->players != BOTH_CHOOSE || !skm_fight_commits_at_round_start(fight->fight))
    expect_close(fight, "the error", odds.error, 0, 1e-9);
}

/* `win` comes from the game's values, and the others from following one strategy forward. */
static void chances_sum_to_one(void **state) {
  (void)state;
  for_each_fight(check_total);
}

static void expect_same_answer(const GeneratedFight *fight, const Answer *one, const Answer *other) {
  expect_close(fight, "win", one->odds.win, other->odds.win,
               fmin(one->odds.error + other->odds.error, 1e-11));
  /* Which of two equal moves is taken can turn on the last bit. */
  if (fight->players != NOBODY_CHOOSES)
    return;
  expect_close(fight, "loss", one->odds.loss, other->odds.loss, 1e-12);
  expect_close(fight, "rounds", one->odds.rounds, other->odds.rounds, 1e-11 * other->odds.rounds);
  for (int i = 0; i < FIGHTERS; i++)
    expect_close(fight, "survival", one->survives[i], other->survives[i], 1e-12);
  for (int i = 0; i < MEASURES; i++)
    expect_close(fight, "a measure", one->measures[i], other->measures[i], 1e-11);
}

static void check_short_cuts(const GeneratedFight *fight) {
  Answer plain = solve(fight->fight, (SolutionOptions){.plain = true}, 0);
  Answer quick = solve(fight->fight, (SolutionOptions){0}, 0);
  Answer sliced = solve(fight->fight, (SolutionOptions){0}, 500);
  expect_same_answer(fight, &quick, &plain);
  assert_true(quick.odds.states >= plain.odds.states);
  expect_close(fight, "win in slices", sliced.odds.win, quick.odds.win, 0);
}

static void short_cuts_change_nothing(void **state) {
  (void)state;
  for_each_fight(check_short_cuts);
}

static skm_fight *enlarged(const GeneratedFight *fight, double size) {
  Output text = generate_fight_text(fight->seed, fight->players);
  skm_definition *definition = NULL;
  skm_fight *large = NULL;
  skm_error error;
  playing_require(skm_definition_load("large", text.bytes.items, text.bytes.count, NULL, &definition, &error),
                  &error);
  playing_require(skm_definition_set_number(definition, "size", size, &error), &error);
  playing_require(skm_fight_compile(definition, &large, &error), &error);
  skm_definition_free(definition);
  skm_output_free(&text);
  return large;
}

/* Small fights stay in a hash table, so these are enlarged until they have some thousands of states. */
static void check_rows(const GeneratedFight *fight) {
  enum { MOST_STATES_AT_FIRST = 400, STATES_WANTED = 8000 };
  double states = (double)solve(fight->fight, (SolutionOptions){0}, 0).odds.states;
  if (states > MOST_STATES_AT_FIRST || skm_fight_count(fight->fight, SKM_KIND_FIGHTER) > 2 ||
      skm_fight_stat_changes(fight->fight, 0, STAT_MAX_HP) ||
      skm_fight_stat_changes(fight->fight, 1, STAT_MAX_HP))
    return;
  skm_fight *large = enlarged(fight, fmin(floor(sqrt(STATES_WANTED / states)), 12));
  Answer plain = solve(large, (SolutionOptions){.plain = true}, 0);
  Answer quick = solve(large, (SolutionOptions){0}, 0);
  expect_same_answer(fight, &quick, &plain);
  skm_fight_free(large);
}

static void sweeping_rows_changes_nothing(void **state) {
  (void)state;
  for_each_fight(check_rows);
}

static void expect_frequency(const GeneratedFight *fight, const char *what, double sampled, double chance) {
  expect_close(fight, what, sampled, chance,
               5 * sqrt(chance * (1 - chance) / SAMPLED_FIGHTS) + 3.0 / SAMPLED_FIGHTS);
}

static void check_sampling(const GeneratedFight *fight, const Answer *exact, bool shared_dice) {
  enum { MOST_HP = 9 };
  skm_odds_options options = {.size = sizeof options,
                              .approach = SKM_SIMULATE,
                              .seed = fight->seed,
                              .fights = SAMPLED_FIGHTS,
                              .max_turns = 2000,
                              .shared_dice = shared_dice};
  skm_odds *sampled = NULL;
  skm_error error;
  playing_require(skm_odds_compute(fight->fight, &options, &sampled, &error), &error);
  expect_frequency(fight, "sampled win", sampled->win, exact->odds.win);
  expect_frequency(fight, "sampled loss", sampled->loss, exact->odds.loss);
  if (exact->odds.endless == 0) {
    double noise = 5 / sqrt(SAMPLED_FIGHTS);
    expect_frequency(fight, "sampled survival", skm_odds_survives(sampled, 0), exact->survives[0]);
    expect_close(fight, "sampled rounds", sampled->rounds, exact->odds.rounds,
                 2 * noise * exact->odds.rounds);
    expect_close(fight, "a sampled measure", skm_odds_measure(sampled, 0), exact->measures[0],
                 noise * MOST_HP / 2);
  }
  skm_odds_free(sampled);
}

static void check_both_samplers(const GeneratedFight *fight) {
  Answer exact = solve(fight->fight, (SolutionOptions){0}, 0);
  if (exact.odds.rounds > 30 || exact.odds.endless > 0.2)
    return;
  check_sampling(fight, &exact, true);
  check_sampling(fight, &exact, false);
}

static void solver_and_simulator_agree(void **state) {
  (void)state;
  for_each_fight(check_both_samplers);
}

static double win_with(const GeneratedFight *fight, bool heroes_free, bool monsters_free) {
  bool perfect[FIGHTERS] = {false};
  for (int i = 0; i < skm_fight_count(fight->fight, SKM_KIND_FIGHTER); i++)
    perfect[i] = fighter_plays_perfectly(fight->fight, (uint32_t)i) &&
                 (skm_fight_fighter(fight->fight, i)->side == SKM_HEROES ? heroes_free : monsters_free);
  return solve(fight->fight, (SolutionOptions){.perfect = perfect}, 0).odds.win;
}

static void check_skill(const GeneratedFight *fight) {
  if (fight->players == NOBODY_CHOOSES)
    return;
  double random = win_with(fight, false, false);
  if (fight->players & HEROES_CHOOSE)
    expect_close(fight, "what perfect heroes lose", fmin(win_with(fight, true, false) - random, 0), 0, 1e-12);
  if (fight->players & MONSTERS_CHOOSE)
    expect_close(fight, "what perfect monsters lose", fmax(win_with(fight, false, true) - random, 0), 0,
                 1e-12);
}

static void perfect_play_is_no_worse_than_random(void **state) {
  (void)state;
  for_each_fight(check_skill);
}

typedef struct Audit {
  const GeneratedFight *fight;
  Solution *solution;
} Audit;

static bool audit_choice(void *context, StateKey key, Stop stop) {
  enum { MOST_MOVES = 16 };
  const Audit *audit = context;
  const skm_fight *fight = audit->fight->fight;
  if (!stop_is_choice(stop) || !fighter_plays_perfectly(fight, stop_fighter(stop)))
    return true;
  double wins[MOST_MOVES] = {0};
  uint32_t count = 0;
  assert_true(fight->most_moves <= MOST_MOVES && skm_solution_rate(audit->solution, key, wins, &count));
  double best = wins[0];
  for (uint32_t move = 1; move < count; move++)
    best = fight->fighters[stop_fighter(stop)].about.side == SKM_HEROES ? fmax(best, wins[move])
                                                                        : fmin(best, wins[move]);
  expect_close(audit->fight, "a state's value", skm_solution_win(audit->solution, key), best, 1e-12);
  expect_close(audit->fight, "the chosen move's value", wins[skm_solution_best(audit->solution, key)], best,
               1e-12);
  return true;
}

static void check_choices(const GeneratedFight *fight) {
  if (fight->players == NOBODY_CHOOSES)
    return;
  skm_error error;
  bool done = false;
  Audit audit = {fight, skm_solution_create(fight->fight, &(SolutionOptions){0}, &error)};
  assert_true(audit.solution && skm_solution_ask(audit.solution, NULL) &&
              skm_solution_work(audit.solution, 0, &done) &&
              skm_solution_each(audit.solution, audit_choice, &audit));
  skm_solution_free(audit.solution);
}

static void no_move_beats_the_chosen_one(void **state) {
  (void)state;
  for_each_fight(check_choices);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(chances_sum_to_one),
                                     cmocka_unit_test(short_cuts_change_nothing),
                                     cmocka_unit_test(sweeping_rows_changes_nothing),
                                     cmocka_unit_test(solver_and_simulator_agree),
                                     cmocka_unit_test(perfect_play_is_no_worse_than_random),
                                     cmocka_unit_test(no_move_beats_the_chosen_one)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
