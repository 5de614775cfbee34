/* Goals, ties, mixes and secrecy, on fights whose answers can be worked out by hand. */
#include "support/playing.h"
#include "support/unit.h"

#include <math.h>
#include <skirmish/advice.h>
#include <stdlib.h>
#include <string.h>

#define assert_near(got, wanted, tolerance) assert_true(fabs((got) - (wanted)) <= (tolerance))

static skm_odds *odds_of(const char *yaml, skm_odds_options options) {
  skm_fight *fight = playing_compile(yaml, NULL);
  skm_odds *odds = NULL;
  skm_error error;
  options.size = sizeof options;
  playing_require(skm_odds_compute(fight, &options, &odds, &error), &error);
  skm_fight_free(fight);
  return odds;
}

static skm_odds *solved(const char *yaml) {
  return odds_of(yaml, (skm_odds_options){.approach = SKM_SOLVE});
}

#define SIDES "heroes: h\nmonsters: m\n"
#define AGAINST_A_DUMMY(actions, list, hp)                                                                   \
  "actions: " actions "\nfighters:\n  h: {stats: {hp: 9, mana: 9}, actions: " list "}\n"                     \
  "  m: {stats: {hp: " hp "}, actions: wait}\n" SIDES

#define SLOW_AND_QUICK                                                                                       \
  "{poke: {hit: 50%, damage: 1}, blast: {hit: 50%, damage: 3, cost: {mana: 1}}, cut: {hit: 50%, damage: 3}}"

static void a_sure_win_is_brisk_in_any_order(void **state) {
  (void)state;
  const char *fights[] = {AGAINST_A_DUMMY(SLOW_AND_QUICK, "[wait, poke, cut]", "6"),
                          AGAINST_A_DUMMY(SLOW_AND_QUICK, "[cut, poke, wait]", "6")};
  for (size_t i = 0; i < 2; i++) {
    skm_odds *odds = solved(fights[i]);
    assert_true(odds->win == 1 && skm_odds_survives(odds, 0) == 1);
    assert_near(odds->rounds, 4, odds->rounds_error);
    assert_true(odds->rounds_error < 1e-12);
    skm_odds_free(odds);
  }
}

/* Waiting gains 1e-16 a round, and all of it in the end. */
static void a_gain_too_small_for_one_step_is_found(void **state) {
  (void)state;
  skm_odds *odds = solved(AGAINST_A_DUMMY("{rush: {do: 'if chance(1e-8) { h.hp = 0 } else { m.hp = 0 }'}}",
                                          "[rush, wait], on_round_end: 'if chance(1e-8) { m.hp = 0 }'", "1"));
  assert_true(odds->win == 1);
  skm_odds_free(odds);
}

static void a_sure_win_beats_a_quicker_one_that_is_nearly_sure(void **state) {
  (void)state;
  skm_odds *odds = solved(AGAINST_A_DUMMY(
      "{poke: {damage: 1}, gamble: {damage: 3, do: 'if chance(1e-8) and chance(1e-8) { self.hp = 0 }'}}",
      "[gamble, poke]", "3"));
  assert_true(odds->win == 1);
  assert_near(odds->rounds, 3, 1e-12);
  skm_odds_free(odds);
}

static void the_loser_takes_a_draw_or_else_its_time(void **state) {
  (void)state;
#define DOOMED(list)                                                                                         \
  "actions: {hit: {damage: 2}, mend: {target: self, heal: 2}, nurse: {target: self, heal: 1}}\n"             \
  "fighters:\n  h: {stats: {hp: 6}, actions: " list "}\n  m: {stats: {hp: 1}, actions: hit}\n" SIDES
  skm_odds *odds = solved(DOOMED("[wait, nurse, mend]"));
  assert_true(odds->draw == 1);
  skm_odds_free(odds);
  odds = solved(DOOMED("[wait, nurse]"));
  assert_true(odds->loss == 1);
  assert_near(odds->rounds, 5, 1e-12);
  skm_odds_free(odds);
}

/* Waiting is as good as the throw at every step, and puts off a likely loss. */
static void losing_later_never_gives_up_a_chance_to_win(void **state) {
  (void)state;
  skm_odds *odds = solved(AGAINST_A_DUMMY("{throw: {do: 'if chance(10%) { m.hp = 0 } else { h.hp = 0 }'}}",
                                          "[wait, throw]", "1"));
  assert_near(odds->win, 0.1, 1e-14);
  assert_near(odds->loss, 0.9, 1e-14);
  skm_odds_free(odds);
}

#define THRIFT "goal: won * (10 + h.mana)\n" AGAINST_A_DUMMY(SLOW_AND_QUICK, "[blast, poke]", "3")

static void a_goal_is_followed_solved_and_sampled(void **state) {
  (void)state;
  skm_odds *odds = solved(THRIFT);
  assert_int_equal(odds->method, SKM_METHOD_EXACT);
  assert_near(odds->goal, 19, odds->goal_error);
  assert_true(odds->win == 1 && odds->goal_error < 1e-9);
  assert_near(odds->rounds, 6, 1e-12);
  skm_odds_free(odds);
  odds = odds_of("goal: h.mana\n" AGAINST_A_DUMMY(SLOW_AND_QUICK, "blast", "3"),
                 (skm_odds_options){.approach = SKM_SIMULATE, .fights = 4000, .max_turns = 100});
  /* After n blasts there is 9 - n left, and a fight that never ends scores 0. */
  assert_near(odds->goal, 7 + 1.0 / 256, 2 * odds->goal_error);
  assert_near(odds->goal_error, 1.96 * sqrt(2.0 / 4000), 0.01);
  skm_odds_free(odds);
}

static skm_solver *solver_at(const skm_fight *fight, const skm_state *state) {
  skm_solver *solver = NULL;
  assert_int_equal(skm_solver_create(fight, NULL, &solver, NULL), SKM_OK);
  assert_int_equal(skm_solver_ask(solver, state, NULL), SKM_OK);
  for (bool done = false; !done;)
    assert_int_equal(skm_solver_work(solver, 100, &done, NULL), SKM_OK);
  return solver;
}

static void advice_follows_the_goal(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(THRIFT, NULL);
  skm_state *state = playing_start(fight, 1);
  skm_solver *solver = solver_at(fight, state);
  assert_int_equal(skm_solver_best(solver), 1);
  assert_near(skm_solver_goal(solver, NULL), 19, 1e-12);
  assert_near(skm_solver_choice_goal(solver, 0), 18, 1e-12);
  assert_true(skm_solver_win(solver, NULL) == 1 && skm_solver_choice_win(solver, 0) == 1);
  skm_player *player = NULL;
  double goals[2];
  assert_int_equal(skm_player_create(fight, NULL, &player, NULL), SKM_OK);
  assert_int_equal(skm_player_rate_goal(player, state, goals, NULL), SKM_OK);
  assert_near(goals[0], 18, 1e-12);
  skm_player_free(player);
  skm_solver_free(solver);
  skm_state_free(state);
  skm_fight_free(fight);
}

#define SIGNS(hero, monster, judge)                                                                          \
  "choose: at_round_start\nactions:\n  rock: {target: self, do: self.sign = 0}\n"                            \
  "  paper: {target: self, do: self.sign = 1}\n  scissors: {target: self, do: self.sign = 2}\n"              \
  "fighters:\n  h: {stats: {hp: 1, sign: 0}, actions: [rock, paper, scissors], tactics: " hero "}\n"         \
  "  m: {like: h, tactics: " monster ", on_round_end: '" judge "; h.sign = 0; m.sign = 0'}\n" SIDES
#define FAIR "if h.sign == (m.sign + 1) % 3 { m.hp = 0 } else if h.sign != m.sign { h.hp = 0 }"

/* A tie is played again, and the hero's rock wins only half the time: the rest is a tie too. */
#define BLUNT_ROCK                                                                                           \
  "if h.sign == (m.sign + 1) % 3 { if h.sign > 0 or chance(50%) { m.hp = 0 } } else if h.sign != m.sign { "  \
  "h.hp = 0 }"

static void a_loop_of_guesses_is_exact(void **state) {
  (void)state;
  skm_odds *odds = solved(SIGNS("best", "best", BLUNT_ROCK));
  /* The value v is where the matrix less v is singular: (1 - v)^3 / 2 = v^3. */
  assert_int_equal(odds->method, SKM_METHOD_EXACT);
  assert_near(odds->win, 1 / (1 + cbrt(2)), odds->error);
  assert_near(odds->win + odds->loss, 1, 1e-12);
  assert_int_equal(odds->mix_count, 3);
  assert_near(skm_odds_mix(odds, 0, NULL) + skm_odds_mix(odds, 1, NULL) + skm_odds_mix(odds, 2, NULL), 1,
              1e-14);
  assert_true(skm_odds_mix(odds, 0, NULL) > skm_odds_mix(odds, 2, NULL) &&
              isnan(skm_odds_mix(odds, 3, NULL)));
  skm_odds *sampled = odds_of(SIGNS("best", "best", BLUNT_ROCK),
                              (skm_odds_options){.approach = SKM_SIMULATE, .fights = 20000});
  assert_near(sampled->win, odds->win, 2 * sampled->error);
  skm_odds_free(sampled);
  skm_odds_free(odds);
}

/* Any sign is as good as any other for one round, but one that is always made can be dodged for ever. */
static void a_sure_win_that_needs_a_mix_keeps_it(void **state) {
  (void)state;
  skm_odds *odds = solved(SIGNS("best", "best", "if h.sign == m.sign { m.hp = 0 }"));
  assert_true(odds->win == 1 && odds->mix_count == 3);
  assert_near(odds->rounds, 3, 1e-6);
  skm_odds_free(odds);
}

/* Hide or run (Everett): the hero can come as near to 1 as it likes, and has no best mix. */
static void a_value_that_no_mix_reaches_is_bounded(void **state) {
  (void)state;
  skm_odds *odds = solved(
      SIGNS("best", "best", "if (h.sign > 0) != (m.sign > 0) { m.hp = 0 } else if h.sign > 0 { h.hp = 0 }"));
  assert_true(odds->low > 0.99 && odds->low < 1 && odds->high == 1);
  assert_true(odds->method == SKM_METHOD_BOUNDED || odds->error <= 1e-9);
  skm_odds_free(odds);
}

typedef struct Told {
  int solver_best, player_action;
  double wins[3], rated[3];
} Told;

static void tell_monster(const skm_fight *fight, skm_player *player, uint64_t seed, int plan, Told *told) {
  skm_state *state = playing_start(fight, seed);
  assert_int_equal(skm_state_chooser(state), 0);
  assert_int_equal(skm_state_apply(state, skm_state_choice(state, plan), NULL), SKM_OK);
  skm_solver *solver = solver_at(fight, state);
  skm_choice choice;
  assert_int_equal(skm_player_choose(player, state, &choice, NULL), SKM_OK);
  assert_int_equal(skm_player_rate(player, state, told->rated, NULL), SKM_OK);
  told->solver_best = skm_solver_best(solver);
  told->player_action = choice.action;
  for (int i = 0; i < 3; i++)
    told->wins[i] = skm_solver_choice_win(solver, i);
  skm_solver_free(solver);
  skm_state_free(state);
}

/* Gives a bit for each move that the solver made. */
static unsigned check_secrecy(const char *yaml, skm_approach approach, uint64_t games) {
  skm_fight *fight = playing_compile(yaml, NULL);
  skm_player *player = NULL;
  skm_odds_options options = {.size = sizeof options, .approach = approach, .effort = 1};
  assert_int_equal(skm_player_create(fight, &options, &player, NULL), SKM_OK);
  unsigned made = 0;
  for (uint64_t seed = 0; seed < games; seed++) {
    Told told[3] = {{0}};
    for (int plan = 0; plan < 3; plan++) {
      tell_monster(fight, player, seed, plan, &told[plan]);
      assert_memory_equal(&told[plan], &told[0], sizeof *told);
    }
    assert_near(told->wins[0], 0.5, 1e-12);
    made |= 1U << told->solver_best;
  }
  skm_player_free(player);
  skm_fight_free(fight);
  return made;
}

static void no_answer_depends_on_an_enemys_plan(void **state) {
  (void)state;
  assert_int_equal(check_secrecy(SIGNS("best", "best", FAIR), SKM_SOLVE, 20), 7);
  check_secrecy(SIGNS("random", "random", FAIR), SKM_SOLVE, 2);
  check_secrecy(SIGNS("random", "random", FAIR), SKM_SEARCH, 1);
}

#define TOSS(measure) AGAINST_A_DUMMY(SLOW_AND_QUICK, "poke", "1") "measures: {prize: " measure "}\n"

static void a_measure_with_a_long_tail_is_right_or_says_so(void **state) {
  (void)state;
  skm_odds *odds = solved(TOSS("1.9 ^ (round - 1)"));
  assert_near(skm_odds_measure(odds, 0), 10, skm_odds_measure_error(odds, 0));
  assert_true(skm_odds_measure_error(odds, 0) < 1e-8 && skm_odds_measure_if_win_error(odds, 0) < 1e-8);
  skm_odds_free(odds);
  odds = solved(TOSS("2 ^ round")); /* St Petersburg */
  assert_true(odds->method == SKM_METHOD_EXACT && isinf(skm_odds_measure_error(odds, 0)));
  skm_odds_free(odds);
}

static void waves_are_reached_with_what_is_left(void **state) {
  (void)state;
  const char *yaml = "actions: {cut: {damage: 1}}\nfighters:\n  h: {stats: {hp: 2}, actions: cut}\n"
                     "  m: {stats: {hp: 1}, actions: wait, on_start: 'h.hp -= d2 - 1'}\n"
                     "heroes: h\nwaves: [[m], [m], [m]]\nmeasures: {hp: h.hp}\n";
  const double reached[] = {1, 1, 0.75};
  const double hp[] = {2, 1.5, 4.0 / 3};
  for (int way = 0; way < 3; way++) {
    skm_odds *odds = odds_of(yaml, (skm_odds_options){.approach = way ? SKM_SIMULATE : SKM_SOLVE,
                                                      .fights = 20000,
                                                      .shared_dice = way == 2});
    assert_int_equal(odds->wave_count, 3);
    assert_true(skm_odds_wave_reached(odds, 1) == 1);
    for (int wave = 0; wave < 3; wave++) {
      assert_near(skm_odds_wave_reached(odds, wave), reached[wave], way ? 0.015 : 1e-14);
      assert_near(skm_odds_wave_measure(odds, wave, 0), hp[wave], way ? 0.02 : 1e-14);
    }
    skm_odds_free(odds);
  }
}

typedef struct Refusals {
  long until, blocks; /* allocations to go before the one that is refused; those not yet freed */
} Refusals;

static void *refuse_one(void *context, void *block, size_t size) {
  Refusals *refusals = context;
  if (size == 0) {
    refusals->blocks -= block != NULL;
    free(block);
    return NULL;
  }
  if (--refusals->until == 0)
    return NULL;
  refusals->blocks += block == NULL;
  return realloc(block, size);
}

static void refuse_each_allocation(const char *yaml) {
  Refusals refusals = {0};
  skm_load_options options = {.size = sizeof options, .allocator = &(skm_allocator){refuse_one, &refusals}};
  skm_definition *definition = NULL;
  skm_fight *fight = NULL;
  assert_int_equal(skm_definition_load("fight", yaml, strlen(yaml), &options, &definition, NULL), SKM_OK);
  assert_int_equal(skm_fight_compile(definition, &fight, NULL), SKM_OK);
  skm_state *state = playing_start(fight, 1);
  assert_int_equal(skm_state_apply(state, skm_state_choice(state, 0), NULL), SKM_OK);
  long blocks = refusals.blocks;
  for (long number = 1; refusals.until <= 0; number++) {
    skm_odds *odds = NULL;
    skm_solver *solver = NULL;
    bool done = false;
    refusals.until = number;
    skm_status status = skm_odds_compute(fight, NULL, &odds, NULL);
    if (status == SKM_OK && (status = skm_solver_create(fight, NULL, &solver, NULL)) == SKM_OK &&
        (status = skm_solver_ask(solver, state, NULL)) == SKM_OK)
      status = skm_solver_work(solver, 0, &done, NULL);
    assert_int_equal(status, refusals.until > 0 ? SKM_OK : SKM_NO_MEMORY);
    skm_solver_free(solver);
    skm_odds_free(odds);
    assert_int_equal(refusals.blocks, blocks);
  }
  skm_state_free(state);
  skm_fight_free(fight);
  skm_definition_free(definition);
}

static void any_allocation_may_fail(void **state) {
  (void)state;
  refuse_each_allocation(SIGNS("best", "best", "if h.sign == m.sign { m.hp = 0 }"));
  refuse_each_allocation(SIGNS("random", "random", FAIR));
  refuse_each_allocation(THRIFT);
  refuse_each_allocation(AGAINST_A_DUMMY("{poke: {damage: 1}, cut: {damage: d2}}", "[poke, cut]", "4"));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_sure_win_is_brisk_in_any_order),
                                     cmocka_unit_test(a_sure_win_beats_a_quicker_one_that_is_nearly_sure),
                                     cmocka_unit_test(a_gain_too_small_for_one_step_is_found),
                                     cmocka_unit_test(the_loser_takes_a_draw_or_else_its_time),
                                     cmocka_unit_test(losing_later_never_gives_up_a_chance_to_win),
                                     cmocka_unit_test(a_goal_is_followed_solved_and_sampled),
                                     cmocka_unit_test(advice_follows_the_goal),
                                     cmocka_unit_test(a_loop_of_guesses_is_exact),
                                     cmocka_unit_test(a_sure_win_that_needs_a_mix_keeps_it),
                                     cmocka_unit_test(a_value_that_no_mix_reaches_is_bounded),
                                     cmocka_unit_test(no_answer_depends_on_an_enemys_plan),
                                     cmocka_unit_test(a_measure_with_a_long_tail_is_right_or_says_so),
                                     cmocka_unit_test(any_allocation_may_fail),
                                     cmocka_unit_test(waves_are_reached_with_what_is_left)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
