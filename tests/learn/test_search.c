#include "support/generator.h"
#include "support/playing.h"
#include "support/unit.h"

#include <math.h>
#include <skirmish/advice.h>

#define OPTIONS(...) (&(skm_odds_options){.size = sizeof(skm_odds_options), __VA_ARGS__})

/* Only seven turns of focus in a row win, and a random player never gets there. */
static const char charging[] =
    "actions:\n"
    "  jab: {hit: 80%, damage: 1d6}\n"
    "  focus: {target: self, do: self.charge += 1}\n"
    "  unleash: {hit: 90%, damage: if self.charge >= 7 then 100 else self.charge, after: self.charge = 0}\n"
    "  claw: {damage: 1d6 + 1}\n"
    "fighters:\n"
    "  monk: {stats: {hp: 42, charge: 0}, actions: [jab, focus, unleash]}\n"
    "  golem: {stats: {hp: 60}, actions: [claw]}\n"
    "heroes: monk\nmonsters: golem\n";

#define ARMIES(tactics)                                                                                      \
  "actions:\n"                                                                                               \
  "  jab: {hit: 70%, damage: 1d8}\n"                                                                         \
  "  mend: {target: ally, heal: 2, cost: {herbs: 1}}\n"                                                      \
  "fighters:\n"                                                                                              \
  "  soldier: {stats: {hp: 20, herbs: 2}, actions: [mend, jab], tactics: " tactics "}\n"                     \
  "  orc: {stats: {hp: 22}, actions: [jab], tactics: [{use: jab, prefer: -target.hp}]}\n"                    \
  "heroes: soldier x15\nmonsters: orc x15\n"

static const char hand_game[] =
    "choose: at_round_start\n"
    "actions:\n"
    "  rock: {target: self, do: self.hand = 1}\n"
    "  paper: {target: self, do: self.hand = 2}\n"
    "  scissors: {target: self, do: self.hand = 3}\n"
    "fighters:\n"
    "  ann:\n"
    "    stats: {hp: 2, hand: 0}\n"
    "    actions: [rock, paper, scissors]\n"
    "    on_round_end: |\n"
    "      let lead = (self.hand - bob.hand) % 3\n"
    "      if lead == 1 { damage(bob, 1) } else if lead == 2 { damage(self, 1) }\n"
    "      self.hand = 0; bob.hand = 0\n"
    "  bob: {stats: {hp: 2, hand: 0}, actions: [rock, paper, scissors]}\n"
    "heroes: ann\nmonsters: bob\n";

static double win_of(const skm_fight *fight, const skm_odds_options *options, skm_method method) {
  skm_odds *odds = NULL;
  skm_error error;
  playing_require(skm_odds_compute(fight, options, &odds, &error), &error);
  assert_int_equal(odds->method, method);
  double win = odds->win;
  skm_odds_free(odds);
  return win;
}

/* At the lowest effort, to keep the tests quick. */
static double searched_win(const skm_fight *fight, int threads) {
  return win_of(
      fight,
      OPTIONS(.approach = SKM_SEARCH, .effort = 1, .fights = 10000, .max_turns = 500, .threads = threads),
      SKM_METHOD_SEARCHED);
}

static void comes_near_perfect_play_on_generated_fights(void **unused) {
  (void)unused;
  int compared = 0;
  for (uint64_t seed = 1; compared < 6; seed++) {
    skm_fight *fight = generate_fight(seed, (Players)(HEROES_CHOOSE + seed % 3));
    skm_odds *odds = NULL;
    assert_int_equal(skm_odds_compute(fight, NULL, &odds, NULL), SKM_OK);
    if (odds->method == SKM_METHOD_EXACT && (odds->heroes_choose || odds->monsters_choose) &&
        fabs(odds->win - 0.5) < 0.45) {
      double searched = searched_win(fight, 1);
      if (fabs(searched - odds->win) > 0.03)
        fail_msg("fight %d: %g by search, %g solved", (int)seed, searched, odds->win);
      compared++;
    }
    skm_odds_free(odds);
    skm_fight_free(fight);
  }
}

static void finds_a_plan_that_only_pays_if_kept_to(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(charging, NULL);
  double searched = searched_win(fight, 1);
  assert_true(fabs(searched - win_of(fight, NULL, SKM_METHOD_EXACT)) < 0.03);
  assert_true(searched == searched_win(fight, 5));
  skm_fight_free(fight);
}

static void does_as_well_as_focused_fire_in_a_crowd(void **unused) {
  (void)unused;
  skm_fight *written = playing_compile(ARMIES("[{use: jab, prefer: -target.hp}]"), NULL);
  skm_fight *free = playing_compile(ARMIES("best"), NULL);
  double focused = win_of(written, OPTIONS(.approach = SKM_SIMULATE, .fights = 10000), SKM_METHOD_SIMULATED);
  assert_true(focused > 0.5 && searched_win(free, 1) > focused - 0.03);
  skm_fight_free(written);
  skm_fight_free(free);
}

/* Bob commits second, and would always win if he saw Ann's hand or could guess it. */
static void neither_side_sees_the_others_plan(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(hand_game, NULL);
  assert_true(fabs(searched_win(fight, 1) - 0.5) < 0.03);
  skm_fight_free(fight);
}

static skm_odds *searched_odds(const char *yaml) {
  skm_fight *fight = playing_compile(yaml, NULL);
  skm_odds *odds = NULL;
  skm_error error;
  playing_require(
      skm_odds_compute(fight, OPTIONS(.approach = SKM_SEARCH, .effort = 1, .fights = 2000), &odds, &error),
      &error);
  skm_fight_free(fight);
  return odds;
}

#define RAT_FIGHT(knight, rat)                                                                               \
  "max_rounds: 40\n"                                                                                         \
  "actions:\n"                                                                                               \
  "  punch: {damage: d4}\n"                                                                                  \
  "  sword: {damage: 2d6 + 8}\n"                                                                             \
  "  rest: {target: self, heal: 2}\n"                                                                        \
  "  bite: {hit: 50%, damage: d2}\n"                                                                         \
  "fighters:\n"                                                                                              \
  "  knight: {stats: {hp: " knight "}, actions: [punch, rest, sword]}\n"                                     \
  "  rat: {stats: {hp: " rat "}, actions: [bite]}\n"                                                         \
  "heroes: knight\nmonsters: rat\n"

static void a_sure_win_is_brisk_and_a_draw_beats_a_loss(void **unused) {
  (void)unused;
  skm_odds *odds = searched_odds(RAT_FIGHT("100", "40"));
  assert_true(odds->win == 1 && odds->rounds < 3.2); /* 3.096 at best */
  skm_odds_free(odds);
  odds = searched_odds(RAT_FIGHT("6", "5000"));
  assert_true(odds->draw > 0.99);
  skm_odds_free(odds);
}

static skm_player *player_for(const skm_fight *fight, skm_approach approach) {
  skm_player *player = NULL;
  skm_error error;
  playing_require(skm_player_create(fight, OPTIONS(.approach = approach, .effort = 1), &player, &error),
                  &error);
  return player;
}

static void solver_and_players_rate_moves_alike(void **unused) {
  (void)unused;
  enum { JAB, FOCUS, UNLEASH, MOVES };
  skm_fight *fight = playing_compile(charging, NULL);
  skm_state *state = playing_start(fight, 1);
  skm_state *other_dice = playing_start(fight, 2);
  skm_solver *solver = NULL;
  assert_int_equal(skm_solver_create(fight, NULL, &solver, NULL), SKM_OK);
  bool done = false;
  assert_int_equal(skm_solver_work(solver, 0, &done, NULL), SKM_BAD_INPUT);
  assert_int_equal(skm_solver_ask(solver, state, NULL), SKM_OK);
  int slices = 0;
  for (; !done; slices++) {
    assert_true(isnan(skm_solver_win(solver, NULL)) && skm_solver_best(solver) == SKM_NONE);
    assert_int_equal(skm_solver_work(solver, 5000, &done, NULL), SKM_OK);
  }
  assert_true(slices > 1 && isnan(skm_solver_choice_win(solver, MOVES)));
  assert_int_equal(skm_solver_best(solver), FOCUS);

  for (int searches = 0; searches < 2; searches++) {
    skm_player *player = player_for(fight, searches ? SKM_SEARCH : SKM_AUTOMATIC);
    assert_int_equal(skm_player_method(player), searches ? SKM_METHOD_SEARCHED : SKM_METHOD_EXACT);
    double wins[2][MOVES];
    skm_choice choice;
    assert_int_equal(skm_player_rate(player, state, wins[0], NULL), SKM_OK);
    assert_int_equal(skm_player_choose(player, state, &choice, NULL), SKM_OK);
    assert_int_equal(skm_player_rate(player, other_dice, wins[1], NULL), SKM_OK);
    assert_int_equal(skm_state_find_choice(state, choice), FOCUS);
    for (int move = 0; move < MOVES; move++) {
      assert_true(wins[0][move] == wins[1][move]);
      assert_true(fabs(wins[0][move] - skm_solver_choice_win(solver, move)) < (searches ? 0.06 : 1e-9));
    }
    skm_player_free(player);
  }
  skm_solver_free(solver);
  skm_state_free(state);
  skm_state_free(other_dice);
  skm_fight_free(fight);
}

static void advice_needs_a_choice_in_the_same_fight(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(charging, NULL);
  skm_fight *other = playing_compile(charging, NULL);
  skm_state *stranger = playing_start(other, 1);
  skm_state *over = playing_start(fight, 1);
  while (skm_state_outcome(over) == SKM_OPEN)
    assert_int_equal(playing_step(over, NULL), SKM_OK);
  skm_player *player = player_for(fight, SKM_AUTOMATIC);
  skm_choice choice;
  assert_int_equal(skm_player_choose(player, stranger, &choice, NULL), SKM_BAD_INPUT);
  assert_int_equal(skm_player_choose(player, over, &choice, NULL), SKM_BAD_INPUT);
  skm_solver *solver = NULL;
  bool done = false;
  assert_int_equal(skm_solver_create(fight, NULL, &solver, NULL), SKM_OK);
  assert_int_equal(skm_solver_ask(solver, stranger, NULL), SKM_BAD_INPUT);
  assert_int_equal(skm_solver_ask(solver, over, NULL), SKM_OK);
  assert_int_equal(skm_solver_work(solver, 0, &done, NULL), SKM_OK);
  assert_true(done && skm_solver_win(solver, NULL) == (skm_state_outcome(over) == SKM_WIN));
  assert_int_equal(skm_solver_best(solver), SKM_NONE);
  skm_solver_free(solver);
  skm_player_free(player);
  skm_state_free(over);
  skm_state_free(stranger);
  skm_fight_free(other);
  skm_fight_free(fight);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(comes_near_perfect_play_on_generated_fights),
      cmocka_unit_test(finds_a_plan_that_only_pays_if_kept_to),
      cmocka_unit_test(does_as_well_as_focused_fire_in_a_crowd),
      cmocka_unit_test(a_sure_win_is_brisk_and_a_draw_beats_a_loss),
      cmocka_unit_test(neither_side_sees_the_others_plan),
      cmocka_unit_test(solver_and_players_rate_moves_alike),
      cmocka_unit_test(advice_needs_a_choice_in_the_same_fight),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
