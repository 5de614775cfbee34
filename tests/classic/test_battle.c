#include "base/random.h"
#include "classic/battle.h"
#include "support/classic.h"
#include "support/unit.h"

#include <string.h>

static void check_against_rounds(const skm_battle *battle) {
  skm_battle_result result;
  assert_int_equal(skm_battle_solve(battle, &result, NULL), SKM_OK);
  bool is_stalemate = 2 * battle->hero_attack <= battle->monster_defence &&
                      2 * battle->monster_attack <= battle->hero_defence;
  BattleRound round = skm_battle_begin(battle);
  while (!is_stalemate && round.hero_hp > 0 && round.monster_hp > 0)
    skm_battle_fight_round(battle, &round);
  skm_battle_outcome ending = round.hero_hp > 0 ? SKM_BATTLE_VICTORY : SKM_BATTLE_GAME_OVER;
  assert_int_equal(result.outcome, is_stalemate ? SKM_BATTLE_STALEMATE : ending);
  assert_int_equal(result.rounds, round.number);
  assert_true(result.hero_hp == round.hero_hp);
  assert_int_equal(result.monster_hp, round.monster_hp);
  assert_int_equal(result.potions, round.potions);
}

static void every_small_battle_ends_as_it_does_round_by_round(void **state) {
  (void)state;
  for (int64_t hp = 1; hp <= 60; hp++)
    for (int64_t blow = 0; blow <= 44; blow++)
      for (int64_t potions = 0; potions <= 40; potions += 1 + potions / 8)
        for (int64_t attacks = 0; attacks <= 30; attacks += 1 + attacks / 8)
          check_against_rounds(&(skm_battle){hp, attacks > 0, 44 - blow, potions, attacks + !attacks, 22, 1});
}

static void long_battles_end_as_they_do_round_by_round(void **state) {
  (void)state;
  uint64_t dice = 1;
  for (int i = 0; i < 5000; i++) {
    skm_battle battle = {.hero_hp = 1 + random_below(&dice, 3000)};
    battle.hero_attack = random_below(&dice, 6);
    battle.hero_defence = random_below(&dice, 10);
    battle.potions = random_below(&dice, 2000);
    battle.monster_hp = 1 + random_below(&dice, 9000);
    battle.monster_attack = random_below(&dice, 15);
    battle.monster_defence = random_below(&dice, 5);
    check_against_rounds(&battle);
  }
}

static void the_largest_numbers_do_not_overflow(void **state) {
  (void)state;
  const int64_t most = SKM_BATTLE_MOST;
  skm_battle_result result;
  /* Each attack costs him 1 hp, and each potion nets 9.5. */
  assert_int_equal(skm_battle_solve(&(skm_battle){most, 0, 1, most, most, 1, most}, &result, NULL), SKM_OK);
  assert_int_equal(result.rounds, most + most * 19 / 2 + most);
  check_against_rounds(&(skm_battle){most, most, 0, most, most, most, most});
  check_against_rounds(&(skm_battle){most, 1, most, most, most, most, 0});
}

static void numbers_out_of_range_are_refused(void **state) {
  (void)state;
  skm_battle_result result;
  skm_error error;
  assert_int_equal(skm_battle_solve(&(skm_battle){.hero_hp = 1}, &result, &error), SKM_BAD_INPUT);
  assert_non_null(strstr(error.message, "mHP"));
  skm_battle past_limit = {.hero_hp = 1, .monster_hp = 1, .potions = SKM_BATTLE_MOST + 1};
  assert_int_equal(skm_battle_solve(&past_limit, &result, NULL), SKM_OVER_LIMIT);
}

static void refused_memory_is_an_error(void **state) {
  (void)state;
  assert_true(classic_survives_refusals(
      skm_battle_answer_stream, "name,pHP,pATT,pDEF,mHP,mATT,mDEF\n\"a \"\"b\"\"\",12,7,6,30,8,10\n"));
  assert_true(classic_survives_refusals(
      skm_battle_answer_stream,
      "[{\"pHP\": 1, \"pATT\": 1, \"pDEF\": 1, \"mHP\": 1, \"mATT\": 1, \"mDEF\": 1}]"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_small_battle_ends_as_it_does_round_by_round),
      cmocka_unit_test(long_battles_end_as_they_do_round_by_round),
      cmocka_unit_test(the_largest_numbers_do_not_overflow),
      cmocka_unit_test(numbers_out_of_range_are_refused),
      cmocka_unit_test(refused_memory_is_an_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
