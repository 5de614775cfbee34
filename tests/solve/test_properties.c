/* What must hold of any fight, tried on generated ones. SKIRMISH_SEEDS says how many, for a longer run. */
#include "sample/sampler.h"
#include "solve/solver.h"
#include "support/generator.h"
#include "support/playing.h"
#include "support/unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  USUAL_SEEDS = 78,
  FIGHTERS = GENERATED_MOST_FIGHTERS,
  MEASURES = 2,
  MOST_WAVES = 6,
  MOST_MOVES = 64,
  SAMPLED_FIGHTS = 3000
};

typedef struct Answer {
  skm_odds odds;
  double survives[FIGHTERS], measures[2 * MEASURES], errors[2 * MEASURES], waves[MOST_WAVES * (1 + MEASURES)];
  double value, error; /* of the goal, or else of `win` */
  double delay;        /* as in an Outlook; 0 where ties may leave it open */
  SolutionCounts counts;
} Answer;

typedef struct GeneratedFight {
  FightRecipe recipe;
  skm_fight *fight;
  Answer answer;
} GeneratedFight;

/* How many fights took each fast path. */
typedef struct Coverage {
  int boxes, cycles, components, mixes, ties, caches, mixed_replies;
} Coverage;

static void expect_close(const GeneratedFight *fight, const char *what, double got, double wanted,
                         double tolerance) {
  if (fabs(got - wanted) <= tolerance || (isnan(got) && isnan(wanted)))
    return;
  Output text = generate_text_from(fight->recipe);
  print_error("%s\n", text.bytes.items);
  skm_output_free(&text);
  fail_msg("seed %d: %s is %.15g, not within %g of %.15g", (int)fight->recipe.seed, what, got, tolerance,
           wanted);
}

static Solution *solution_of(const skm_fight *fight, SolutionOptions options, uint64_t slice,
                             skm_error *error) {
  Solution *solution = skm_solution_create(fight, &options, error);
  bool ok = solution && skm_solution_ask(solution, NULL);
  for (bool done = false; ok && !done;)
    ok = skm_solution_work(solution, slice, &done);
  playing_require(ok ? SKM_OK : error->status, error);
  return solution;
}

static Answer solve(const skm_fight *fight, SolutionOptions options, uint64_t slice) {
  skm_error error;
  Answer answer = {0};
  MixedMove mix[MOST_MOVES];
  assert_true(fight->most_moves <= MOST_MOVES && fight->wave_total <= MOST_WAVES);
  Solution *solution = solution_of(fight, options, slice, &error);
  Figures figures = {answer.survives, answer.measures, answer.errors, answer.waves, mix};
  playing_require(skm_solution_odds(solution, false, &answer.odds, &figures) ? SKM_OK : error.status, &error);
  answer.value = fight->model->goal ? answer.odds.goal : answer.odds.win;
  answer.error = fight->model->goal ? answer.odds.goal_error : answer.odds.error;
  Outlook outlook = {{0}};
  if (!solution->main.may_stall && !solution->main.met_cut && !solution->tables.plans_jointly &&
      !fight->model->goal && solution->walk.shapes[SHAPE_LONE] > 0)
    assert_true(skm_ties_break(&solution->ties, solution->root, &outlook));
  answer.delay = outlook.parts[OUTLOOK_DELAY];
  answer.counts = skm_solution_counts(solution);
  skm_solution_free(solution);
  return answer;
}

/* `win` comes from the game's values, and the others from following one strategy forward. */
static void check_total(const GeneratedFight *fight) {
  const skm_odds *odds = &fight->answer.odds;
  expect_close(fight, "the sum of the chances", odds->win + odds->loss + odds->draw, 1, 1e-10);
  if (fight->answer.counts.pivots == 0)
    expect_close(fight, "the error", fight->answer.error, 0, 1e-9 * fmax(fight->answer.value, 1));
}

static void expect_same_answer(const GeneratedFight *fight, const Answer *one, const Answer *other) {
  expect_close(fight, "the value", one->value, other->value, one->error + other->error);
  if (one->delay != 0 && other->delay != 0)
    expect_close(fight, "the delay", one->delay, other->delay, 1e-5);
  /* Which of two equal moves is taken can turn on the last bit. */
  if (fight->recipe.players != NOBODY_CHOOSES)
    return;
  expect_close(fight, "loss", one->odds.loss, other->odds.loss, 1e-12);
  expect_close(fight, "rounds", one->odds.rounds, other->odds.rounds,
               one->odds.rounds_error + other->odds.rounds_error);
  for (int i = 0; i < FIGHTERS; i++)
    expect_close(fight, "survival", one->survives[i], other->survives[i], 1e-12);
  for (int i = 0; i < MEASURES; i++)
    expect_close(fight, "a measure", one->measures[i], other->measures[i], one->errors[i] + other->errors[i]);
  for (size_t i = 0; i < COUNT_OF(one->waves); i++)
    expect_close(fight, "a wave's figure", one->waves[i], other->waves[i], 1e-10);
}

static void check_short_cuts(const GeneratedFight *fight, Coverage *coverage) {
  const Answer *quick = &fight->answer;
  Answer plain = solve(fight->fight, (SolutionOptions){.plain = true}, 500);
  expect_same_answer(fight, quick, &plain);
  assert_true(quick->odds.states >= plain.odds.states);
  assert_true(plain.counts.cycles == 0 && plain.counts.lanes == 0 && !plain.counts.is_paged);
  coverage->boxes += quick->counts.tables < plain.counts.tables;
  coverage->cycles += quick->counts.cycles > 0;
  coverage->components += quick->counts.components > 0;
  coverage->mixes += quick->counts.pivots > 0;
  coverage->ties += quick->counts.outlooks > 0;
}

static void expect_frequency(const GeneratedFight *fight, const char *what, const skm_odds *sample,
                             double sampled, double chance) {
  double fights = (double)sample->fights;
  expect_close(fight, what, sampled, chance, 4.5 * sqrt(chance * (1 - chance) / fights) + 3 / fights);
}

static void expect_means(const GeneratedFight *fight, const skm_odds *sampled) {
  enum { MOST_HP = 12 };
  const Answer *exact = &fight->answer;
  double noise = 5 / sqrt((double)sampled->fights);
  expect_frequency(fight, "sampled survival", sampled, skm_odds_survives(sampled, 0), exact->survives[0]);
  expect_close(fight, "sampled rounds", sampled->rounds, exact->odds.rounds, 2 * noise * exact->odds.rounds);
  expect_close(fight, "a sampled measure", skm_odds_measure(sampled, 0), exact->measures[0],
               noise * (double)MOST_HP / 2);
  for (int wave = 0; wave < sampled->wave_count; wave++) {
    double reached = exact->waves[wave];
    expect_frequency(fight, "a sampled wave", sampled, skm_odds_wave_reached(sampled, wave), reached);
    if (reached > 0.05)
      expect_close(fight, "a sampled measure of a wave", skm_odds_wave_measure(sampled, wave, 0),
                   exact->waves[sampled->wave_count + wave * MEASURES],
                   noise * (double)MOST_HP / 2 / sqrt(reached));
  }
}

/* Gives whether it was sampled from a transition cache. */
static bool check_sampling(const GeneratedFight *fight, bool shared_dice, uint64_t fights) {
  const Answer *exact = &fight->answer;
  /* A cache is made only where many fights are planned. */
  skm_odds_options options = {.size = sizeof options,
                              .seed = fight->recipe.seed,
                              .fights = 10 * fights,
                              .max_turns = 2000,
                              .shared_dice = shared_dice};
  skm_error error;
  int64_t tally[256] = {0};
  Sampler *sampler = skm_sampler_create(fight->fight, &options, &error);
  assert_true(sampler && skm_tally_size(fight->fight) <= COUNT_OF(tally) &&
              skm_sampler_run(sampler, 0, fights, tally, &error));
  skm_odds *sampled = skm_sampler_odds(sampler, tally, &error);
  bool is_cached = skm_sampler_has_cache(sampler);
  skm_sampler_free(sampler);
  expect_frequency(fight, "sampled win", sampled, sampled->win, exact->odds.win);
  expect_frequency(fight, "sampled loss", sampled, sampled->loss, exact->odds.loss);
  if (fight->fight->model->goal)
    expect_close(fight, "the sampled goal", sampled->goal, exact->value, 2.5 * sampled->goal_error + 0.03);
  if (exact->odds.endless == 0)
    expect_means(fight, sampled);
  skm_odds_free(sampled);
  return is_cached;
}

static void check_both_samplers(const GeneratedFight *fight, Coverage *coverage) {
  const skm_odds *odds = &fight->answer.odds;
  if (!(odds->rounds < 30) || odds->endless > 0.02 || odds->method != SKM_METHOD_EXACT)
    return;
  assert_false(check_sampling(fight, true, SAMPLED_FIGHTS));
  if (fight->recipe.players == NOBODY_CHOOSES)
    coverage->caches += check_sampling(fight, false, SAMPLED_FIGHTS);
}

/* The best reply to one side's play, by plain value iteration over the tables. */
typedef struct Reply {
  Solution *solution;
  skm_side fixed;
  KeyTable values;
} Reply;

static bool add_state(void *context, StateKey key, Stop stop) {
  (void)stop;
  return skm_key_table_reach(&((Reply *)context)->values, &key) != NULL;
}

static double value_after(Reply *reply, const TableMove *move, StateKey key) {
  double value = ended_gain(&reply->solution->main, move);
  for (uint32_t i = 0; i < move->open; i++) {
    size_t number = 0;
    assert_true(
        skm_key_table_find(&reply->values, &(StateKey){outcome_key(&move->outcomes[i], key)}, &number));
    value += move->outcomes[i].chance * *(double *)key_table_value(&reply->values, number);
  }
  return value;
}

static double best_reply(Reply *reply, StateKey key) {
  const TransitionTable *table = table_of(&reply->solution->tables, key);
  bool heroes_reply = reply->fixed == SKM_MONSTERS;
  MixEntry pure = {1, 0};
  Mix mix = {&pure, 1};
  uint32_t end = table->move_count;
  uint32_t stride = 1;
  if (table->rows > 0 || (table->aim > 0) != heroes_reply) {
    mix = skm_solved_policy_mix(&reply->solution->policy, key, reply->fixed, &pure);
    end = table->rows > 0 && !heroes_reply ? end : table->rows + (table->rows == 0);
    stride = table->rows > 0 && !heroes_reply ? table->rows : 1;
  }
  double best = heroes_reply ? 0 : INFINITY;
  for (uint32_t plan = 0; plan < end; plan += stride) {
    double value = 0;
    for (uint32_t i = 0; i < mix.count; i++)
      value += mix.entries[i].chance * value_after(reply, &table->moves[plan + mix.entries[i].move], key);
    best = heroes_reply ? fmax(best, value) : fmin(best, value);
  }
  return best;
}

/* From below, so what the heroes could reach is never overstated. NaN if what they are held to is unsettled.
 */
static double value_of_reply(Reply *reply) {
  enum { MOST_SWEEPS = 300 };
  assert_true(skm_solution_each(reply->solution, add_state, reply));
  double change = 1;
  for (int sweep = 0; sweep < MOST_SWEEPS && change > 1e-11; sweep++) {
    change = 0;
    for (size_t i = reply->values.count; i-- > 0;) {
      double value = best_reply(reply, *(StateKey *)key_table_key(&reply->values, i));
      change = fmax(change, value - *(double *)key_table_value(&reply->values, i));
      *(double *)key_table_value(&reply->values, i) = value;
    }
  }
  double value = *(double *)key_table_value(&reply->values, 0);
  skm_key_table_free(&reply->values);
  return change > 1e-11 && reply->fixed == SKM_HEROES ? NAN : value;
}

static void check_replies(const GeneratedFight *fight, Coverage *coverage) {
  enum { MOST_STATES = 6000 };
  const Answer *answer = &fight->answer;
  if (fight->recipe.players == NOBODY_CHOOSES || answer->odds.states > MOST_STATES)
    return;
  skm_error error;
  bool done = false;
  skm_allocator allocator = skm_allocator_or_default(NULL);
  Solution *solution = solution_of(fight->fight, (SolutionOptions){0}, 0, &error);
  skm_solution_want_all_ties(solution);
  assert_true(skm_solution_work(solution, 0, &done));
  for (skm_side side = SKM_HEROES; side <= SKM_MONSTERS; side++) {
    double value =
        value_of_reply(&(Reply){solution, side, {.allocator = &allocator, .key_size = 8, .value_size = 8}});
    double gain = side == SKM_HEROES ? answer->value - value : value - answer->value;
    expect_close(fight, "what the best reply gains", fmax(gain, 0), 0, answer->error + 1e-8);
  }
  coverage->mixed_replies += answer->counts.pivots > 0;
  skm_solution_free(solution);
}

/* The few large fights would take most of the time, so only a longer run has them. */
static bool is_small(const skm_fight *fight) {
  enum { MOST_STEPS = 4000000 };
  skm_error error;
  bool done = getenv("SKIRMISH_SEEDS") != NULL;
  Solution *solution = skm_solution_create(fight, &(SolutionOptions){.plain = true}, &error);
  assert_true(done || (skm_solution_ask(solution, NULL) && skm_solution_work(solution, MOST_STEPS, &done)));
  skm_solution_free(solution);
  return done;
}

static void check_fight(FightRecipe recipe, Coverage *coverage) {
  GeneratedFight fight = {.recipe = recipe, .fight = generate_fight_from(recipe)};
  if (!is_small(fight.fight)) {
    skm_fight_free(fight.fight);
    return;
  }
  fight.answer = solve(fight.fight, (SolutionOptions){0}, 0);
  check_total(&fight);
  check_short_cuts(&fight, coverage);
  check_both_samplers(&fight, coverage);
  check_replies(&fight, coverage);
  skm_fight_free(fight.fight);
}

static uint64_t seed_count(void) {
  const char *asked = getenv("SKIRMISH_SEEDS");
  return asked ? strtoull(asked, NULL, 10) : USUAL_SEEDS;
}

static void every_method_agrees_on_every_mechanic(void **state) {
  (void)state;
  Coverage coverage = {0};
  for (uint64_t seed = 0; seed < seed_count(); seed++)
    check_fight(generate_recipe(seed, seed % 2 ? NOBODY_CHOOSES : (Players)(1 + seed / 2 % 3)), &coverage);
  assert_true(coverage.boxes >= 30 && coverage.cycles >= 5 && coverage.components >= 5 &&
              coverage.ties >= 10 && coverage.caches >= 5);
}

static void no_pure_reply_beats_a_mix(void **state) {
  (void)state;
  Coverage coverage = {0};
  for (uint64_t seed = 0; seed < seed_count() / 2; seed++)
    check_fight((FightRecipe){seed, BOTH_CHOOSE, WITH(MECHANIC_UNSEEN) | (seed % 4 ? 0 : WITH(MECHANIC_GOAL)),
                              SHAPE_ANY},
                &coverage);
  assert_true(coverage.mixed_replies >= 5);
}

/* If one chooser's draws had anything to do with the next one's, a side would come out ahead. */
static void sampled_mirrors_are_even(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < seed_count() / 13; seed++) {
    GeneratedFight fight = {.recipe = {.seed = seed, .shape = SHAPE_MIRROR}};
    fight.fight = generate_fight_from(fight.recipe);
    fight.answer = solve(fight.fight, (SolutionOptions){0}, 0);
    expect_close(&fight, "the heroes' lead", fight.answer.odds.win - fight.answer.odds.loss, 0, 1e-12);
    check_sampling(&fight, true, 30000);
    skm_fight_free(fight.fight);
  }
}

static skm_fight *enlarged(FightRecipe recipe, double size) {
  Output text = generate_text_from(recipe);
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
static void sweeping_rows_changes_nothing(void **state) {
  (void)state;
  enum { STATES_WANTED = 9000 };
  uint64_t swept = 0;
  int swept_ties = 0;
  uint64_t seeds = seed_count() / 5;
  for (uint64_t seed = 0; seed < seeds; seed++) {
    GeneratedFight fight = {
        .recipe = {seed, (Players)(seed % 4), seed % 3 ? 0 : WITH(MECHANIC_GOAL), SHAPE_RACE}};
    fight.fight = generate_fight_from(fight.recipe);
    double states = (double)solve(fight.fight, (SolutionOptions){0}, 0).odds.states;
    skm_fight *large = enlarged(fight.recipe, fmax(fmin(floor(sqrt((double)STATES_WANTED / states)), 16), 1));
    Answer plain = solve(large, (SolutionOptions){.plain = true}, 0);
    Answer quick = solve(large, (SolutionOptions){0}, 0);
    expect_same_answer(&fight, &quick, &plain);
    expect_close(&fight, "the value in slices", solve(large, (SolutionOptions){0}, 500).value, quick.value,
                 0);
    swept += quick.counts.is_paged && quick.counts.lanes > 0;
    swept_ties +=
        quick.counts.swept_ties > 0 && plain.counts.outlooks > 0 && fight.recipe.players != NOBODY_CHOOSES;
    skm_fight_free(large);
    skm_fight_free(fight.fight);
  }
  assert_true(2 * swept >= seeds && swept_ties >= 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_method_agrees_on_every_mechanic), cmocka_unit_test(no_pure_reply_beats_a_mix),
      cmocka_unit_test(sampled_mirrors_are_even), cmocka_unit_test(sweeping_rows_changes_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
