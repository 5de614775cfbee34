/* The solver's parts against brute force, and fights that press on its budgets. */
#include "base/random.h"
#include "solve/chain.h"
#include "solve/dice.h"
#include "solve/enumerator.h"
#include "support/playing.h"
#include "support/unit.h"

#include <math.h>
#include <skirmish/odds.h>
#include <stdlib.h>
#include <string.h>

#define assert_near(got, wanted, tolerance) assert_true(fabs((got) - (wanted)) <= (tolerance))

static Resources unlimited(skm_error *error) {
  return (Resources){.allocator = skm_allocator_or_default(NULL), .error = error, .next_review = UINT64_MAX};
}

static int rising(const void *one, const void *other) {
  return *(const int *)one - *(const int *)other;
}

static uint32_t rolls_of(Dice dice) {
  return 1 + (dice.style == DICE_EXPLODE ? dice.detail : dice.explosions);
}

/* `way` numbers the faces of every die that could be rolled. */
static int total_of(Dice dice, uint32_t way) {
  uint32_t rolls = rolls_of(dice);
  int results[8] = {0};
  for (uint32_t die = 0; die < dice.count; die++) {
    bool goes_on = true;
    for (uint32_t roll = 0; roll < rolls; roll++, way /= dice.sides) {
      results[die] += goes_on ? (int)(way % dice.sides) + 1 : 0;
      goes_on &= way % dice.sides + 1 == dice.sides;
    }
  }
  qsort(results, dice.count, sizeof *results, rising);
  uint32_t first = dice.style == DICE_KEEP_HIGHEST ? dice.count - dice.detail : 0;
  uint32_t end = dice.style == DICE_KEEP_LOWEST ? dice.detail : dice.count;
  int total = 0;
  for (uint32_t die = first; die < end; die++)
    total += results[die];
  return total;
}

static void distributions_match_counting_every_roll(void **state) {
  (void)state;
  static const Dice rolls[] = {{DICE_SUM, 1, 20, 0, 0, 0},         {DICE_SUM, 5, 6, 0, 0, 0},
                               {DICE_SUM, 0, 6, 0, 0, 0},          {DICE_KEEP_HIGHEST, 4, 6, 3, 0, 0},
                               {DICE_KEEP_HIGHEST, 5, 4, 5, 0, 0}, {DICE_KEEP_LOWEST, 2, 20, 1, 0, 0},
                               {DICE_KEEP_LOWEST, 6, 3, 2, 0, 0},  {DICE_EXPLODE, 2, 4, 2, 0, 0},
                               {DICE_EXPLODE, 3, 1, 1, 0, 0},      {DICE_KEEP_HIGHEST, 3, 3, 2, 2, 0},
                               {DICE_KEEP_LOWEST, 3, 4, 2, 1, 0}};
  skm_error error;
  Resources resources = unlimited(&error);
  DiceCache dice_cache = {0};
  for (size_t i = 0; i < COUNT_OF(rolls); i++) {
    Dice dice = rolls[i];
    uint32_t ways = (uint32_t)lround(pow(dice.sides, dice.count * rolls_of(dice)));
    int counts[64] = {0};
    for (uint32_t way = 0; way < ways; way++)
      counts[total_of(dice, way)]++;
    const DiceDistribution *roll = skm_dice_distribution(&resources, &dice_cache, dice);
    for (size_t total = 0; total < COUNT_OF(counts); total++) {
      double chance = total >= roll->least && total <= roll->most ? roll->chances[total] : 0;
      assert_near(chance, (double)counts[total] / ways, (roll->rounding + 1) * ROUNDING_UNIT * chance);
    }
  }
  skm_dice_cache_free(&resources, &dice_cache);
}

enum { ENTRANTS = 4, FACES = 3, ORDERS = 256 };

static bool note_order(void *context, const Candidate *order, uint32_t count, Weight weight) {
  uint32_t number = 0;
  for (uint32_t place = 0; place < count; place++)
    number = number * ENTRANTS + (uint32_t)order[place].value;
  ((double *)context)[number] += weight.chance;
  return true;
}

static int score_of(uint32_t fighter, uint32_t face) {
  return (int)(face + fighter % 3);
}

/* Whether the order with this number could come of these faces. */
static bool is_sorted(uint32_t number, uint32_t faces, bool random_ties) {
  static const uint32_t face_units[ENTRANTS] = {1, 3, 9, 27};
  uint32_t seen = 0;
  int later_score = -1;
  uint32_t later = 0;
  for (int place = 0; place < ENTRANTS; place++, number /= ENTRANTS) {
    uint32_t fighter = number % ENTRANTS;
    int score = score_of(fighter, faces / face_units[fighter] % FACES);
    if (score < later_score || (score == later_score && !random_ties && fighter > later))
      return false;
    seen |= 1U << fighter;
    later_score = score;
    later = fighter;
  }
  return seen == (1U << ENTRANTS) - 1;
}

static void check_orders(bool random_ties) {
  enum { WAYS = FACES * FACES * FACES * FACES };
  skm_error error;
  Resources resources = unlimited(&error);
  Ranking ranking = {0};
  KeyTable scores = weighted_set(&resources, sizeof(double));
  skm_ranking_begin(&ranking, random_ties);
  for (uint32_t fighter = 0; fighter < ENTRANTS; fighter++) {
    skm_key_table_clear(&scores);
    for (uint32_t face = 0; face < FACES; face++)
      assert_true(weighted_set_add(&resources, &scores, &(double){score_of(fighter, face)},
                                   (Weight){.chance = 1.0 / (double)FACES}));
    assert_true(skm_ranking_enter(&resources, &ranking, fighter, &scores));
  }
  double told[ORDERS] = {0};
  double counted[ORDERS] = {0};
  assert_true(skm_ranking_tell(&resources, &ranking, note_order, told));
  for (uint32_t faces = 0; faces < WAYS; faces++) {
    double fitting = 0;
    for (uint32_t number = 0; number < ORDERS; number++)
      fitting += is_sorted(number, faces, random_ties);
    for (uint32_t number = 0; number < ORDERS; number++)
      counted[number] += is_sorted(number, faces, random_ties) / fitting / (double)WAYS;
  }
  for (uint32_t number = 0; number < ORDERS; number++)
    assert_near(told[number], counted[number], 1e-15);
  skm_key_table_free(&scores);
  skm_ranking_free(&resources, &ranking);
}

static void orders_match_counting_every_roll(void **state) {
  (void)state;
  check_orders(false);
  check_orders(true);
}

enum { CHAIN_STATES = 300, LINKS = 4 };

/* Links go anywhere, so that elimination fills in and iteration is the quicker. */
static void solve_component(ChainMethod method, bool visits, double exit, double *numbers) {
  skm_error error;
  Resources resources = unlimited(&error);
  Chain chain = {.resources = &resources, .method = method};
  uint64_t dice = 1;
  for (uint32_t from = 0; from < CHAIN_STATES; from++) {
    assert_true(skm_chain_add_state(&chain, exit));
    for (int link = 0; link < LINKS; link++)
      assert_true(chain_add_link(&chain, random_below(&dice, CHAIN_STATES), (1 - exit) / (double)LINKS));
    numbers[from] = random_fraction(&dice) * (visits ? 1.0 / (double)CHAIN_STATES : exit);
  }
  skm_chain_close(&chain);
  assert_true((visits ? skm_chain_visits : skm_chain_values)(&chain, numbers));
  assert_int_equal(chain.method, method);
  skm_chain_free(&chain);
}

static void expect_as_eliminated(ChainMethod method, double exit) {
  for (int visits = 0; visits < 2; visits++) {
    double found[CHAIN_STATES];
    double eliminated[CHAIN_STATES];
    solve_component(method, visits, exit, found);
    solve_component(ELIMINATE, visits, exit, eliminated);
    for (int i = 0; i < CHAIN_STATES; i++)
      assert_near(found[i], eliminated[i], 1e-13 * (1 + eliminated[i]));
  }
}

static void iteration_matches_elimination(void **state) {
  (void)state;
  expect_as_eliminated(ITERATE, 0.2);
  expect_as_eliminated(KRYLOV, 0.2);
  expect_as_eliminated(KRYLOV, 1e-9);
}

static bool add_chance_by_hp(void *context, Machine *machine, Weight weight) {
  ((double *)context)[(int)machine->cells[machine->fight->hp + 1]] += weight.chance;
  return true;
}

static void a_graph_of_draws_can_be_cut_anywhere(void **state) {
  (void)state;
  enum { HP = 40 };
  skm_fight *fight = playing_compile(
      "fighters:\n  h: {stats: {hp: 1}, actions: wait}\n  m: {stats: {hp: 40}, actions: wait, on_start: "
      "'repeat 12 { if chance(30%) { self.hp -= pick(d2, 1, d3) } }'}\nheroes: h\nmonsters: m\n",
      NULL);
  double chances[2][HP + 1] = {{0}};
  uint64_t draws[2];
  for (int cramped = 0; cramped < 2; cramped++) {
    skm_error error;
    Resources resources = unlimited(&error);
    Enumerator *enumerator = calloc(1, sizeof *enumerator);
    assert_true(skm_enumerator_init(enumerator, fight, FOR_SOLVING, &resources));
    enumerator->machine.halts_at_compound_rolls = false;
    enumerator->graph_bytes = cramped ? 0 : enumerator->graph_bytes;
    skm_machine_restart(&enumerator->machine, 0);
    skm_machine_cue(&enumerator->machine);
    assert_true(skm_enumerate(enumerator, add_chance_by_hp, chances[cramped]));
    draws[cramped] = enumerator->draws;
    skm_enumerator_free(enumerator);
    free(enumerator);
  }
  assert_true(draws[0] < draws[1]);
  assert_near(chances[0][HP], pow(0.7, 12), 1e-16);
  for (int hp = 0; hp <= HP; hp++)
    assert_near(chances[1][hp], chances[0][hp], 1e-13 * chances[0][hp]);
  skm_fight_free(fight);
}

static skm_status try_solving(const char *yaml, skm_approach approach, uint64_t memory, skm_odds *copy,
                              skm_error *error) {
  skm_fight *fight = playing_compile(yaml, NULL);
  skm_odds_options options = {.size = sizeof options, .approach = approach, .memory = memory, .fights = 100};
  skm_odds *odds = NULL;
  skm_status status = skm_odds_compute(fight, &options, &odds, error);
  *copy = odds ? *odds : (skm_odds){0};
  skm_odds_free(odds);
  skm_fight_free(fight);
  return status;
}

static skm_odds solved(const char *yaml, uint64_t memory) {
  skm_odds odds;
  skm_error error;
  playing_require(try_solving(yaml, SKM_SOLVE, memory, &odds, &error), &error);
  return odds;
}

#define DUEL(action, hero, foe)                                                                              \
  "actions: {blow: " action "}\nfighters:\n  hero: {actions: blow, " hero "}\n  foe: {actions: blow, " foe   \
  "}\nheroes: hero\nmonsters: foe\n"

static void dropping_tables_changes_nothing(void **state) {
  (void)state;
  const char *yaml =
      DUEL("{hit: 60%, damage: d6 + (self.hp + target.hp) % 3}", "stats: {hp: 70}", "stats: {hp: 70}");
  skm_odds roomy = solved(yaml, 0);
  skm_odds cramped = solved(yaml, 5 << 20);
  assert_near(cramped.win, roomy.win, 1e-14);
  assert_near(cramped.rounds, roomy.rounds, 1e-12);
}

/* Each blow moves one hp from the target to its dealer: the gambler's ruin. */
static void a_long_loop_matches_its_closed_form(void **state) {
  (void)state;
  skm_odds odds =
      solved("actions:\n  bet: {do: 'if chance(49%) { self.hp += 1; target.hp -= 1 } else { self.hp -= 1; "
             "target.hp += 1 }'}\n"
             "fighters:\n  hero: {stats: {hp: 300, max_hp: 400}, actions: bet}\n"
             "  foe: {stats: {hp: 100, max_hp: 400}, actions: wait}\nheroes: hero\nmonsters: foe\n",
             0);
  double ratio = 0.51 / 0.49;
  assert_int_equal(odds.method, SKM_METHOD_EXACT);
  assert_near(odds.win, (pow(ratio, 300) - 1) / (pow(ratio, 400) - 1), odds.error);
}

static void a_horizon_moves_out_until_the_answer_is_exact(void **state) {
  (void)state;
  skm_odds odds = solved(DUEL("{hit: 1%, damage: 1, gain: {swings: 1}}", "stats: {hp: 1, swings: 0}",
                              "stats: {hp: 1}") "measures: {swings: hero.swings}\n",
                         0);
  assert_int_equal(odds.method, SKM_METHOD_EXACT);
  assert_near(odds.win, 1 / 1.99, odds.error);
  assert_near(odds.rounds, 1 / 0.0199, 1e-8);
}

static void a_counter_without_end_is_bounded(void **state) {
  (void)state;
  skm_odds odds =
      solved(DUEL("{do: 'if self.luck == 0 and chance(self.aim) { target.hp = 0 }; self.luck += 1'}",
                  "stats: {hp: 1, luck: 0, aim: 25%}", "stats: {hp: 1}"),
             4 << 20);
  assert_int_equal(odds.method, SKM_METHOD_BOUNDED);
  assert_near(odds.low, 0.25, 1e-12);
  assert_near(odds.high, 1, 1e-12);
}

static void a_fight_past_its_memory_names_the_cause(void **state) {
  (void)state;
  const char *yaml = DUEL("{hit: 60%, damage: d20}", "stats: {hp: 3000}", "stats: {hp: 3000}");
  skm_odds odds;
  skm_error error;
  assert_int_equal(try_solving(yaml, SKM_SOLVE, 2 << 20, &odds, &error), SKM_OVER_LIMIT);
  assert_non_null(strstr(error.message, "hero.hp"));
  assert_int_equal(try_solving(yaml, SKM_AUTOMATIC, 2 << 20, &odds, &error), SKM_OK);
  assert_int_equal(odds.method, SKM_METHOD_SIMULATED);
}

static void dice_or_a_loop_are_named_as_the_cause(void **state) {
  (void)state;
  skm_odds odds;
  skm_error error;
  const char *dice = DUEL("{damage: (d500 * 500 + d500) % (d50 + 1)}", "stats: {hp: 3}", "stats: {hp: 3}");
  assert_int_equal(try_solving(dice, SKM_SOLVE, 2 << 20, &odds, &error), SKM_OVER_LIMIT);
  assert_non_null(strstr(error.message, "the dice of a single turn"));
  const char *loop =
      DUEL("{hit: 80%, damage: d8, after: 'heal(self, 2)'}", "stats: {hp: 120}", "stats: {hp: 120}");
  assert_int_equal(try_solving(loop, SKM_SOLVE, 3 << 20, &odds, &error), SKM_OVER_LIMIT);
  assert_non_null(strstr(error.message, "form one loop"));
}

/* Too large to keep its edges, or to eliminate quickly. */
static void a_large_loop_is_even(void **state) {
  (void)state;
  skm_odds odds = solved("order: 0\nties: random\n" DUEL("{hit: 80%, damage: d8, after: 'heal(self, 2)'}",
                                                         "stats: {hp: 50}", "stats: {hp: 50}"),
                         0);
  assert_int_equal(odds.method, SKM_METHOD_EXACT);
  assert_near(odds.win, 0.5, odds.error);
  assert_near(odds.loss, 0.5, odds.error);
}

static void a_player_finishes_where_it_could_stall(void **state) {
  (void)state;
  skm_odds odds = solved(
      "max_rounds: 9\nactions: {slay: {damage: 1}}\nfighters:\n  hero: {stats: {hp: 3}, actions: wait}\n"
      "  foe: {stats: {hp: 1}, actions: [wait, slay]}\nheroes: hero\nmonsters: foe\n",
      0);
  assert_near(odds.loss, 1, 0);
  assert_near(odds.rounds, 3, 0);
}

static void what_is_possible_does_not_underflow(void **state) {
  (void)state;
  skm_odds odds = solved(DUEL("{hit: 50%, damage: 1}", "stats: {hp: 1}", "stats: {hp: 2000}"), 0);
  assert_true(odds.win > 0 && odds.win < 1e-100);
  assert_true(odds.loss < 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(distributions_match_counting_every_roll),
                                     cmocka_unit_test(orders_match_counting_every_roll),
                                     cmocka_unit_test(iteration_matches_elimination),
                                     cmocka_unit_test(a_graph_of_draws_can_be_cut_anywhere),
                                     cmocka_unit_test(dice_or_a_loop_are_named_as_the_cause),
                                     cmocka_unit_test(a_large_loop_is_even),
                                     cmocka_unit_test(dropping_tables_changes_nothing),
                                     cmocka_unit_test(a_long_loop_matches_its_closed_form),
                                     cmocka_unit_test(a_horizon_moves_out_until_the_answer_is_exact),
                                     cmocka_unit_test(a_counter_without_end_is_bounded),
                                     cmocka_unit_test(a_fight_past_its_memory_names_the_cause),
                                     cmocka_unit_test(a_player_finishes_where_it_could_stall),
                                     cmocka_unit_test(what_is_possible_does_not_underflow)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
