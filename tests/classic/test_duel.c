#include "base/random.h"
#include "classic/duel.h"
#include "support/classic.h"
#include "support/minimax.h"
#include "support/unit.h"

#include <string.h>

enum { MOST_ABILITIES = 50, MOST_HP = 400 };

typedef struct TestPlayer {
  skm_duelist duelist;
  int damages[MOST_ABILITIES], costs[MOST_ABILITIES];
} TestPlayer;

static int up_to(uint64_t *dice, int most) {
  return (int)random_below(dice, (uint32_t)most + 1);
}

/* Damage tends to rise with cost, so that many abilities are worth using and duels last. */
static const skm_duelist *make_player(uint64_t *dice, int most_hp, int most_mana, TestPlayer *player) {
  player->duelist = (skm_duelist){.damages = player->damages, .costs = player->costs};
  player->duelist.hp = 1 + up_to(dice, most_hp - 1);
  player->duelist.mana = up_to(dice, most_mana);
  player->duelist.ability_count = up_to(dice, up_to(dice, MOST_ABILITIES));
  for (int i = 0; i < player->duelist.ability_count; i++) {
    player->costs[i] = up_to(dice, most_mana);
    player->damages[i] = up_to(dice, 2 + player->costs[i] / 2);
  }
  return &player->duelist;
}

static void the_race_agrees_with_minimax(void **state) {
  (void)state;
  uint64_t dice = 1;
  int wins = 0;
  for (int i = 0; i < 2000; i++) {
    TestPlayer players[2];
    const skm_duelist *starter = make_player(&dice, 30, i % 2 ? 30 : 12, &players[0]);
    const skm_duelist *other = make_player(&dice, 30, i % 2 ? 30 : 12, &players[1]);
    skm_duel_result result;
    assert_int_equal(skm_duel_solve(starter, other, &result, NULL), SKM_OK);
    assert_int_equal(result.starter_wins, minimax_starter_wins(starter, other));
    wins += result.starter_wins;
  }
  assert_in_range(wins, 800, 1400);
}

static void the_fastest_row_agrees_with_the_plain_one(void **state) {
  (void)state;
  uint64_t dice = 2;
  for (int i = 0; i < 3000; i++) {
    TestPlayer players[2];
    int most_mana = i % 100 ? i % 100 : SKM_DUEL_MOST_MANA;
    const skm_duelist *starter = make_player(&dice, MOST_HP, most_mana, &players[0]);
    const skm_duelist *other = make_player(&dice, MOST_HP, most_mana, &players[1]);
    skm_duel_result plain = skm_duel_race(starter, other, skm_row_step_plain);
    skm_duel_result fastest = skm_duel_race(starter, other, skm_row_step_fastest());
    assert_int_equal(fastest.starter_wins, plain.starter_wins);
    assert_int_equal(fastest.turns, plain.turns);
  }
}

static bool is_legal(const skm_duelist *player, int mana, Ability move) {
  if (move.damage == 1)
    return mana - move.cost == (mana + 5 < player->mana ? mana + 5 : player->mana);
  for (int i = 0; i < player->ability_count; i++)
    if (player->damages[i] == move.damage && player->costs[i] == move.cost)
      return move.cost <= mana;
  return false;
}

static void the_best_line_is_legal_and_kills_on_its_last_turn(void **state) {
  (void)state;
  uint64_t dice = 3;
  skm_allocator allocator = skm_allocator_or_default(NULL);
  for (int i = 0; i < 500; i++) {
    TestPlayer players[2];
    const skm_duelist *starter = make_player(&dice, MOST_HP, 60, &players[0]);
    const skm_duelist *other = make_player(&dice, MOST_HP, 60, &players[1]);
    skm_duel_result result = skm_duel_race(starter, other, skm_row_step_plain);
    const skm_duelist *winner = result.starter_wins ? starter : other;
    Ability moves[MOST_HP];
    assert_true(skm_duel_best_line(winner, result.turns, &allocator, moves));
    int hp = result.starter_wins ? other->hp : starter->hp;
    for (int turn = 0, mana = winner->mana; turn < result.turns; turn++) {
      assert_true(hp > 0 && is_legal(winner, mana, moves[turn]));
      hp -= moves[turn].damage;
      mana -= moves[turn].cost;
    }
    assert_true(hp <= 0);
  }
}

static void numbers_out_of_range_are_refused(void **state) {
  (void)state;
  skm_duel_result result;
  skm_error error;
  skm_duelist sound = {SKM_DUEL_MOST_HP, SKM_DUEL_MOST_MANA, 0, NULL, NULL};
  assert_int_equal(skm_duel_solve(&sound, &sound, &result, NULL), SKM_OK);
  assert_int_equal(result.turns, SKM_DUEL_MOST_HP);
  assert_int_equal(skm_duel_solve(&sound, &(skm_duelist){.hp = 0}, &result, NULL), SKM_BAD_INPUT);
  skm_duelist too_dear = {1, 1, 1, (const int[]){1}, (const int[]){SKM_DUEL_MOST_MANA + 1}};
  assert_int_equal(skm_duel_solve(&too_dear, &sound, &result, &error), SKM_OVER_LIMIT);
  assert_non_null(strstr(error.message, "cost"));
}

static void refused_memory_is_an_error(void **state) {
  (void)state;
  assert_true(classic_survives_refusals(skm_duel_answer_stream, "Ann 12 10  Bo 9 4  1 5 6  1 7 4"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_race_agrees_with_minimax),
      cmocka_unit_test(the_fastest_row_agrees_with_the_plain_one),
      cmocka_unit_test(the_best_line_is_legal_and_kills_on_its_last_turn),
      cmocka_unit_test(numbers_out_of_range_are_refused),
      cmocka_unit_test(refused_memory_is_an_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
