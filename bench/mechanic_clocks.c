/* fights/mechanic-clocks.yaml. The layers are the status's count: 0 to 2 as the ogre moves, and 0 or 1 as the
 * hero does. */
#include "mechanic.h"

static double solve(int size) {
  Attack sword = attack_of(0.7, 2, 6, 0), daze = attack_of(1, 1, 3, 0);
  Attack club = attack_of(1, 1, 10, 0), feeble = attack_of(1, 1, 2, 0);
  Grid grids[2] = {new_grid(size, size), new_grid(size, size)};
  double *rows[5];
  for (int i = 0; i < 5; i++) {
    rows[i] = new_row(size);
    set_fallen(rows[i], 1);
  }
  double **ogre_moves = rows, *mixed = rows[3], *dazing = rows[4];
  for (int hp = 1; hp <= size; hp++) {
    for (int left = 0; left <= 2; left++)
      before_attack(left ? &feeble : &club, row_of(grids[left == 2], hp), grids[0].stride, ogre_moves[left],
                    size);
    for (int left = 0; left <= 1; left++) {
      for (int i = 0; i < size; i++)
        mixed[i] = 0.6 * ogre_moves[2][i] + 0.4 * ogre_moves[left][i];
      before_attack(&daze, mixed, 1, dazing, size);
      before_attack(&sword, ogre_moves[left], 1, row_of(grids[left], hp), size);
      keep_greater(row_of(grids[left], hp), dazing, size);
    }
  }
  double win = row_of(grids[0], size)[size - 1];
  for (int i = 0; i < 5; i++)
    free_row(rows[i]);
  free(grids[0].cells);
  free(grids[1].cells);
  return win;
}

static int play(uint64_t *dice) {
  for (int hero = SAMPLED_SIZE, ogre = SAMPLED_SIZE, left = 0; hero > 0; left -= left > 0) {
    if (left > 0) {
      ogre -= roll_sword(dice);
    } else {
      ogre -= roll(dice, 3);
      left = roll(dice, 10) <= 6 ? 2 : 0;
    }
    if (ogre <= 0)
      return 1;
    hero -= roll(dice, left ? 2 : 10);
  }
  return 0;
}

int main(int count, char **words) {
  return run_baseline(count, words, solve, play);
}
