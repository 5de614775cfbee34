/* examples/dragon-raid.yaml under its written tactics, fought a given number of times. */
#include "baseline.h"

#include <string.h>

enum { WARRIOR, MAGE, PRIEST, DRAGON, FIRST_WHELP, EVERYONE = FIRST_WHELP + 2 };
enum { HEROES = (1 << DRAGON) - 1, MONSTERS = (1 << EVERYONE) - 1 - HEROES };

static const int full_hp[EVERYONE] = {620, 380, 450, 3400, 500, 500};
static const int attacks[EVERYONE] = {52, 22, 28, 56, 32, 32};
static const int defences[EVERYONE] = {34, 22, 26, 36, 20, 20};
static const int agility[EVERYONE] = {30, 36, 28, 26, 33, 33};

typedef struct Fight {
  uint64_t *dice;
  int hp[EVERYONE], venom[EVERYONE];
  unsigned standing;
  int elixirs, mage_mp, priest_mp, breath_wait;
} Fight;

static int spread(Fight *fight, int base) {
  return base * (89 + roll(fight->dice, 21)) / 100;
}

static void hurt(Fight *fight, int target, int amount) {
  fight->hp[target] -= amount;
  if (fight->hp[target] <= 0) {
    fight->standing &= ~(1U << target);
    fight->venom[target] = 0;
  }
}

/* Whether it lands. The attack is in tenths, since fury makes it a fraction. */
static bool attack(Fight *fight, int tenths, int target) {
  if (roll(fight->dice, 100) > 95)
    return false;
  int multiplier = roll(fight->dice, 100) <= 4 ? 3 : 1;
  hurt(fight, target, spread(fight, (tenths * 4 - defences[target] * 20) * multiplier) / 10);
  return true;
}

static bool cures_wounds(Fight *fight) {
  unsigned hurting = 0;
  for (int hero = 0; hero < DRAGON; hero++)
    hurting |= (unsigned)(fight->hp[hero] * 2 < full_hp[hero]) << hero;
  hurting &= fight->standing;
  if (!hurting || fight->priest_mp < 10)
    return false;
  int target = weakest_of(fight->dice, hurting, fight->hp);
  fight->priest_mp -= 10;
  fight->hp[target] = smaller(fight->hp[target] + spread(fight, 38 * 6), full_hp[target]);
  fight->venom[target] = 0;
  return true;
}

static void play_hero(Fight *fight, int hero) {
  unsigned fallen = ~fight->standing & HEROES;
  unsigned monsters = fight->standing & MONSTERS;
  if (fallen && fight->elixirs > 0) {
    int target = any_of(fight->dice, fallen);
    fight->elixirs--;
    fight->hp[target] = full_hp[target] / 2;
    fight->standing |= 1U << target;
  } else if (hero == MAGE && fight->mage_mp >= 12) {
    int target = weakest_of(fight->dice, monsters, fight->hp);
    fight->mage_mp -= 12;
    hurt(fight, target, spread(fight, 2 * (44 * 4 - defences[target])));
  } else if (hero == MAGE) {
    attack(fight, attacks[hero] * 10, any_of(fight->dice, monsters));
  } else if (hero != PRIEST || !cures_wounds(fight)) {
    attack(fight, attacks[hero] * 10, weakest_of(fight->dice, monsters, fight->hp));
  }
}

static void play_dragon(Fight *fight) {
  if (--fight->breath_wait < 0 && roll(fight->dice, 100) <= 60) {
    fight->breath_wait = 2;
    for (int hero = 0; hero < DRAGON; hero++)
      hurt(fight, hero, spread(fight, 150));
    return;
  }
  bool is_furious = fight->hp[DRAGON] * 10 <= full_hp[DRAGON] * 3;
  attack(fight, attacks[DRAGON] * (is_furious ? 16 : 10), any_of(fight->dice, fight->standing & HEROES));
}

static void take_turn(Fight *fight, int actor) {
  if (actor == DRAGON) {
    play_dragon(fight);
  } else if (actor > DRAGON) {
    int target = any_of(fight->dice, fight->standing & HEROES);
    if (attack(fight, attacks[actor] * 10, target) && fight->hp[target] > 0 && roll(fight->dice, 100) <= 40)
      fight->venom[target] = 4;
  } else {
    if (fight->venom[actor] > 0) {
      fight->venom[actor]--;
      hurt(fight, actor, full_hp[actor] / 16);
    }
    if (fight->hp[actor] > 0)
      play_hero(fight, actor);
  }
}

static bool heroes_win(uint64_t *dice) {
  Fight fight = {dice, .standing = HEROES | MONSTERS, .elixirs = 2, .mage_mp = 120, .priest_mp = 110};
  memcpy(fight.hp, full_hp, sizeof full_hp);
  for (;;) {
    int speeds[EVERYONE];
    int order[EVERYONE];
    for (int i = 0; i < EVERYONE; i++)
      speeds[i] = agility[i] * (79 + roll(dice, 41));
    sort_fighters(speeds, order, EVERYONE);
    for (int place = 0; place < EVERYONE; place++) {
      if (!(fight.standing >> order[place] & 1))
        continue;
      take_turn(&fight, order[place]);
      if (!(fight.standing & HEROES) || !(fight.standing & MONSTERS))
        return fight.standing & HEROES;
    }
  }
}

int main(int count, char **words) {
  return print_win_rate(number_argument(count, words), heroes_win);
}
