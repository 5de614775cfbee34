/* fights/mechanic-dice.yaml. The dice are counted out once, and then it is a plain duel. */
#include "mechanic.h"

static double solve(int size) {
  Attack axe = {.miss = 1}, club = {.miss = 1};
  double hits = 1 - (32 + 5 * 16) / 243.0;
  for (int faces = 0; faces < 1296; faces++) {
    int sum = 0, least = 6;
    for (int die = 0, rest = faces; die < 4; die++, rest /= 6) {
      sum += rest % 6 + 1;
      least = smaller(least, rest % 6 + 1);
    }
    add_roll(&axe, hits / 1296, 0, 0, sum - least);
  }
  add_roll(&club, 0.7, 1, 7, 3);
  add_roll(&club, 0.3, 1, 10, 0);
  Grid grid = new_grid(size, size);
  double *ogre_moves = new_row(size);
  set_fallen(ogre_moves, 1);
  for (int hp = 1; hp <= size; hp++) {
    before_attack(&club, row_of(grid, hp), grid.stride, ogre_moves, size);
    before_attack(&axe, ogre_moves, 1, row_of(grid, hp), size);
  }
  double win = row_of(grid, size)[size - 1];
  free_row(ogre_moves);
  free(grid.cells);
  return win;
}

static int play(uint64_t *dice) {
  for (int hero = SAMPLED_SIZE, ogre = SAMPLED_SIZE; hero > 0;) {
    int successes = 0, sum = 0, least = 6;
    for (int die = 0; die < 5; die++)
      successes += roll(dice, 6) >= 5;
    for (int die = 0; successes >= 2 && die < 4; die++) {
      int face = roll(dice, 6);
      sum += face;
      least = smaller(least, face);
    }
    ogre -= sum ? sum - least : 0;
    if (ogre <= 0)
      return 1;
    int blow = roll(dice, 10);
    hero -= blow <= 3 ? roll(dice, 10) : blow;
  }
  return 0;
}

int main(int count, char **words) {
  return run_baseline(count, words, solve, play);
}
