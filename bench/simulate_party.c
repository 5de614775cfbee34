/* examples/tabletop-party.yaml, fought a given number of times. */
#include "baseline.h"

#include <string.h>

enum {
  FIGHTER,
  ROGUE,
  CLERIC,
  WIZARD,
  FIRST_OGRE,
  FIRST_GOBLIN = FIRST_OGRE + 2,
  EVERYONE = FIRST_GOBLIN + 4
};
enum { HEROES = (1 << FIRST_OGRE) - 1, MONSTERS = (1 << EVERYONE) - 1 - HEROES };

static const int full_hp[EVERYONE] = {28, 21, 24, 17, 59, 59, 11, 11, 11, 11};
static const int armour[EVERYONE] = {18, 14, 16, 12, 11, 11, 15, 15, 15, 15};
static const int dexterity[EVERYONE] = {1, 3, 0, 2, -1, -1, 2, 2, 2, 2};

typedef struct Fight {
  uint64_t *dice;
  int hp[EVERYONE];
  unsigned standing;
  int winds, cleric_slots, wizard_slots;
} Fight;

static int roll_many(uint64_t *dice, int count, int sides) {
  int total = 0;
  while (count-- > 0)
    total += roll(dice, sides);
  return total;
}

static void hurt(Fight *fight, int target, int amount) {
  fight->hp[target] -= amount;
  fight->standing &= ~((unsigned)(fight->hp[target] <= 0) << target);
}

static void heal(Fight *fight, int target, int amount) {
  fight->hp[target] = smaller(fight->hp[target] + amount, full_hp[target]);
}

static inline void strike(Fight *fight, int target, int bonus, int count, int sides, int plus) {
  int d20 = roll(fight->dice, 20);
  if (d20 == 20)
    hurt(fight, target, roll_many(fight->dice, 2 * count, sides) + plus);
  else if (d20 > 1 && d20 + bonus >= armour[target])
    hurt(fight, target, roll_many(fight->dice, count, sides) + plus);
}

static int weakest_monster(Fight *fight) {
  return weakest_of(fight->dice, fight->standing & MONSTERS, fight->hp);
}

static void play_cleric(Fight *fight) {
  unsigned fallen = ~fight->standing & HEROES;
  unsigned hurting = 0;
  for (int hero = 0; hero < FIRST_OGRE; hero++)
    hurting |= (unsigned)(fight->hp[hero] * 10 < full_hp[hero] * 3) << hero;
  if (fight->cleric_slots == 0 || !hurting) {
    strike(fight, weakest_monster(fight), 4, 1, 6, 2);
    return;
  }
  fight->cleric_slots--;
  if (fallen) {
    int target = any_of(fight->dice, fallen);
    fight->hp[target] = roll(fight->dice, 4) + 3;
    fight->standing |= 1U << target;
  } else {
    int target = weakest_of(fight->dice, hurting, fight->hp);
    heal(fight, target, roll(fight->dice, 8) + 3);
  }
}

static void play_wizard(Fight *fight) {
  if (fight->wizard_slots == 0 || __builtin_popcount(fight->standing & MONSTERS) < 3) {
    strike(fight, weakest_monster(fight), 5, 1, 10, 0);
    return;
  }
  fight->wizard_slots--;
  int flames = roll_many(fight->dice, 2, 6);
  for (int monster = FIRST_OGRE; monster < EVERYONE; monster++)
    hurt(fight, monster, roll(fight->dice, 20) + dexterity[monster] >= 13 ? flames / 2 : flames);
}

static void take_turn(Fight *fight, int actor) {
  unsigned heroes = fight->standing & HEROES;
  switch (actor) {
  case FIGHTER:
    if (fight->winds > 0 && fight->hp[FIGHTER] <= 14) {
      fight->winds--;
      heal(fight, FIGHTER, roll(fight->dice, 10) + 3);
    }
    strike(fight, weakest_monster(fight), 5, 1, 8, 3);
    break;
  case ROGUE: strike(fight, weakest_monster(fight), 5, heroes == 1U << ROGUE ? 1 : 3, 6, 3); break;
  case CLERIC: play_cleric(fight); break;
  case WIZARD: play_wizard(fight); break;
  case FIRST_OGRE:
  case FIRST_OGRE + 1: strike(fight, any_of(fight->dice, heroes), 6, 2, 8, 4); break;
  default: strike(fight, any_of(fight->dice, heroes), 4, 1, 6, 2);
  }
}

static bool heroes_win(uint64_t *dice) {
  enum { TIE_BREAKS = 1 << 24 };
  Fight fight = {dice, .standing = HEROES | MONSTERS, .winds = 1, .cleric_slots = 3, .wizard_slots = 1};
  memcpy(fight.hp, full_hp, sizeof full_hp);
  int initiative[EVERYONE];
  int order[EVERYONE];
  for (int i = 0; i < EVERYONE; i++)
    initiative[i] = roll(dice, 20 * TIE_BREAKS) + dexterity[i] * TIE_BREAKS;
  sort_fighters(initiative, order, EVERYONE);
  for (;;)
    for (int place = 0; place < EVERYONE; place++) {
      if (!(fight.standing >> order[place] & 1))
        continue;
      take_turn(&fight, order[place]);
      if (!(fight.standing & HEROES) || !(fight.standing & MONSTERS))
        return fight.standing & HEROES;
    }
}

int main(int count, char **words) {
  return print_win_rate(number_argument(count, words), heroes_win);
}
