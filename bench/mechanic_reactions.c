/* fights/mechanic-reactions.yaml. There is a grid for each amount of stamina left. */
#include "mechanic.h"

enum { STAMINA = 3, BLOCKED = 4, CLUB = 9 };

static double solve(int size) {
  Attack sword = attack_of(0.7, 2, 6, 0);
  Grid grids[STAMINA + 1];
  double *restrict ogre_moves = new_row(size);
  set_fallen(ogre_moves, 1);
  for (int stamina = 0; stamina <= STAMINA; stamina++)
    grids[stamina] = new_grid(size, size);
  for (int hp = 1; hp <= size; hp++)
    for (int stamina = 0; stamina <= STAMINA; stamina++) {
      memset(ogre_moves, 0, (size_t)size * sizeof *ogre_moves);
      for (int blow = 1; blow <= CLUB; blow++) {
        const double *taken = row_of(grids[stamina], hp - blow);
        const double *blocked =
            stamina ? row_of(grids[stamina - 1], smaller(hp, hp - blow + BLOCKED)) : taken;
        for (int i = 0; i < size; i++)
          ogre_moves[i] += greater(taken[i], blocked[i]) * (1.0 / (double)CLUB);
      }
      before_attack(&sword, ogre_moves, 1, row_of(grids[stamina], hp), size);
    }
  double win = row_of(grids[STAMINA], size)[size - 1];
  for (int stamina = 0; stamina <= STAMINA; stamina++)
    free(grids[stamina].cells);
  free_row(ogre_moves);
  return win;
}

static int play(uint64_t *dice) {
  for (int hero = SAMPLED_SIZE, ogre = SAMPLED_SIZE, stamina = STAMINA; hero > 0;) {
    ogre -= roll_sword(dice);
    if (ogre <= 0)
      return 1;
    int blow = roll(dice, CLUB);
    bool blocks = blow >= 7 && stamina > 0;
    stamina -= blocks;
    hero -= blow - blocks * BLOCKED;
  }
  return 0;
}

int main(int count, char **words) {
  return run_baseline(count, words, solve, play);
}
