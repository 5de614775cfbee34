/* Hero against monster, round by round and in constant time. */
#include "classic/battle.h"

#include <skirmish/rules.h>

enum { DRINKS_AT = 10 };

const ValueRange skm_battle_ranges[BATTLE_KEYS] = {{"pHP", 1, SKM_BATTLE_MOST},  {"pATT", 0, SKM_BATTLE_MOST},
                                                   {"pDEF", 0, SKM_BATTLE_MOST}, {"pPOT", 0, SKM_BATTLE_MOST},
                                                   {"mHP", 1, SKM_BATTLE_MOST},  {"mATT", 0, SKM_BATTLE_MOST},
                                                   {"mDEF", 0, SKM_BATTLE_MOST}};

static int64_t at_least_zero(int64_t value) {
  return value > 0 ? value : 0;
}

static int64_t lesser(int64_t one, int64_t other) {
  return one < other ? one : other;
}

static int64_t blow(int64_t attack, int64_t defence) {
  return at_least_zero(SKM_ATTACK_MULTIPLIER * attack - defence);
}

BattleRound skm_battle_begin(const skm_battle *battle) {
  return (BattleRound){
      .hero_hp = (double)battle->hero_hp, .monster_hp = battle->monster_hp, .potions = battle->potions};
}

void skm_battle_fight_round(const skm_battle *battle, BattleRound *round) {
  round->number++;
  round->drank = round->number > 1 && round->hero_hp <= (double)DRINKS_AT && round->potions > 0;
  round->dealt = round->drank ? 0 : blow(battle->hero_attack, battle->monster_defence);
  round->monster_hp = at_least_zero(round->monster_hp - round->dealt);
  round->taken = round->monster_hp > 0 ? (double)blow(battle->monster_attack, battle->hero_defence) : 0;
  if (round->drank) {
    round->potions--;
    round->hero_hp += SKM_POTION_HP;
    round->taken /= SKM_GUARD_DIVISOR;
  }
  round->hero_hp = round->hero_hp > round->taken ? round->hero_hp - round->taken : 0;
}

/* The hero's side of the battle, in halves of an hp so that all is whole. After `a` attacks that were
 * answered and `d` potions he has `hp - a * loss + d * gain`, whatever their order. */
typedef struct Hero {
  int64_t hp, potions;
  int64_t loss; /* in a round in which he attacks */
  int64_t gain; /* in one in which he drinks; below 0 against a strong monster */
} Hero;

enum { LOW = DRINKS_AT * SKM_GUARD_DIVISOR };
static const int64_t never = INT64_MAX;

/* How many steps cover a distance above 0. */
static int64_t steps_to_cover(int64_t distance, int64_t step) {
  return step > 0 ? (distance + step - 1) / step : never;
}

/* The potions that he has drunk when he next attacks, or falls drinking, having survived `attacks`. */
static int64_t drunk_after(const Hero *hero, int64_t attacks) {
  int64_t hp = hero->hp - attacks * hero->loss;
  if (attacks == 0 || hp > LOW)
    return 0;
  int64_t wanted =
      hero->gain > 0 ? steps_to_cover(LOW + 1 - hp, hero->gain) : steps_to_cover(hp, -hero->gain);
  return lesser(wanted, hero->potions);
}

static int64_t hp_after(const Hero *hero, int64_t attacks, int64_t drunk) {
  return hero->hp - attacks * hero->loss + drunk * hero->gain;
}

typedef struct Fall {
  int64_t attacks, drunk;
} Fall;

/* What he has done by the time that he falls, against a monster that never does. */
static Fall find_fall(const Hero *hero) {
  if (hero->loss == 0)
    return (Fall){never, 0};
  int64_t first_low = hero->hp > LOW ? steps_to_cover(hero->hp - LOW, hero->loss) : 1;
  if (hp_after(hero, first_low, 0) <= 0)
    return (Fall){first_low, 0};
  if (hero->gain <= 0) {
    /* Potions never lift him clear, so he drinks them all; then one blow is more than he has. */
    int64_t drunk = drunk_after(hero, first_low);
    return (Fall){first_low + (hp_after(hero, first_low, drunk) > 0), drunk};
  }
  /* While potions last he attacks with one of the `gain` amounts of hp just above LOW, in a cycle. So if a
   * blow can take him from there to 0, it does so within `gain` attacks, and `gain` is then below 10. */
  int64_t cycle = hero->loss > LOW ? hero->gain : 0;
  for (int64_t attacks = first_low; attacks < first_low + cycle; attacks++) {
    int64_t drunk = drunk_after(hero, attacks);
    if (hp_after(hero, attacks + 1, drunk) <= 0)
      return (Fall){attacks + 1, drunk};
  }
  int64_t attacks = steps_to_cover(hp_after(hero, 0, hero->potions), hero->loss);
  return (Fall){attacks, drunk_after(hero, attacks - 1)};
}

skm_battle_result skm_battle_outcome_of(const skm_battle *battle) {
  int64_t dealt = blow(battle->hero_attack, battle->monster_defence);
  int64_t taken = blow(battle->monster_attack, battle->hero_defence);
  if (dealt == 0 && taken == 0)
    return (skm_battle_result){SKM_BATTLE_STALEMATE, 0, (double)battle->hero_hp, battle->monster_hp,
                               battle->potions};
  Hero hero = {.hp = battle->hero_hp * SKM_GUARD_DIVISOR,
               .potions = battle->potions,
               .loss = taken * SKM_GUARD_DIVISOR,
               .gain = SKM_POTION_HP * SKM_GUARD_DIVISOR - taken};
  int64_t needed = steps_to_cover(battle->monster_hp, dealt);
  Fall fall = find_fall(&hero);
  if (fall.attacks < needed)
    return (skm_battle_result){SKM_BATTLE_GAME_OVER, fall.attacks + fall.drunk, 0,
                               battle->monster_hp - fall.attacks * dealt, hero.potions - fall.drunk};
  int64_t drunk = drunk_after(&hero, needed - 1);
  double hp = (double)hp_after(&hero, needed - 1, drunk) / SKM_GUARD_DIVISOR;
  return (skm_battle_result){SKM_BATTLE_VICTORY, needed + drunk, hp, 0, hero.potions - drunk};
}

skm_status skm_battle_solve(const skm_battle *battle, skm_battle_result *result, skm_error *error) {
  const int64_t values[BATTLE_KEYS] = {battle->hero_hp,        battle->hero_attack, battle->hero_defence,
                                       battle->potions,        battle->monster_hp,  battle->monster_attack,
                                       battle->monster_defence};
  skm_error failure;
  for (int key = 0; key < BATTLE_KEYS; key++)
    if (!skm_range_check_given(&skm_battle_ranges[key], values[key], &failure))
      return skm_finish(false, &failure, error);
  *result = skm_battle_outcome_of(battle);
  return SKM_OK;
}
