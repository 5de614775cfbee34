/* fights/slugfest.yaml at size 100, fought a given number of times. */
#include "baseline.h"

static bool hero_wins(uint64_t *dice) {
  for (int hero = 100, ogre = 100; hero > 0;) {
    if (roll(dice, 100) <= 70) {
      ogre -= roll(dice, 6) + 3;
      ogre -= roll(dice, 6);
      if (ogre <= 0)
        return true;
    }
    if (roll(dice, 100) <= 60)
      hero -= roll(dice, 12) + 5;
  }
  return false;
}

int main(int count, char **words) {
  return print_win_rate(number_argument(count, words), hero_wins);
}
