/* fights/mechanic-timeline.yaml. There is a grid for each `delay` that the ogre can have as the hero moves:
 * 0, 1 or 2. */
#include "mechanic.h"

static double solve(int size) {
  Attack sword = attack_of(0.7, 2, 6, 0), trip = attack_of(1, 1, 4, 0), club = attack_of(1, 1, 12, 1);
  Grid grids[3] = {new_grid(size, size), new_grid(size, size), new_grid(size, size)};
  double *ogre_moves[2] = {new_row(size), new_row(size)};
  double *tripping = new_row(size);
  set_fallen(ogre_moves[0], 1);
  set_fallen(ogre_moves[1], 1);
  for (int hp = 1; hp <= size; hp++) {
    /* After the hero's move, by the ogre's delay then. From 2 on, the hero moves again first. */
    const double *after[4] = {ogre_moves[0], ogre_moves[1], row_of(grids[0], hp), row_of(grids[1], hp)};
    for (int delay = 0; delay < 2; delay++)
      before_attack(&club, row_of(grids[delay + 1], hp), grids[0].stride, ogre_moves[delay], size);
    for (int delay = 0; delay <= 2; delay++) {
      double *row = row_of(grids[delay], hp);
      set_fallen(row, 1);
      before_attack(&sword, after[delay], 1, row, size);
      before_attack(&trip, after[delay + 1], 1, tripping, size);
      keep_greater(row, tripping, size);
    }
  }
  double win = row_of(grids[1], size)[size - 1];
  for (int delay = 0; delay <= 2; delay++)
    free(grids[delay].cells);
  free_row(ogre_moves[0]);
  free_row(ogre_moves[1]);
  free_row(tripping);
  return win;
}

static int play(uint64_t *dice) {
  for (int hero = SAMPLED_SIZE, ogre = SAMPLED_SIZE, delay = 1; hero > 0;) {
    ogre -= delay == 1 ? roll(dice, 4) : roll_sword(dice);
    if (ogre <= 0)
      return 1;
    delay += (delay == 1) - 2;
    if (delay < 0) {
      hero -= roll(dice, 12) + 1;
      delay += 3;
    }
  }
  return 0;
}

int main(int count, char **words) {
  return run_baseline(count, words, solve, play);
}
