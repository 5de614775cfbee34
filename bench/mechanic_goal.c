/* fights/mechanic-goal.yaml. There is a grid for each amount of mana left. */
#include "mechanic.h"

enum { MANA = 3, SMITE = 12, WORTH = 4 };

static double solve(int size) {
  Attack sword = attack_of(0.7, 2, 6, 0), club = attack_of(1, 1, 8, 0);
  Grid grids[MANA + 1];
  double *ogre_moves[MANA + 1];
  for (int mana = 0; mana <= MANA; mana++) {
    grids[mana] = new_grid(size, size);
    ogre_moves[mana] = new_row(size);
  }
  for (int hp = 1; hp <= size; hp++)
    for (int mana = 0; mana <= MANA; mana++) {
      double *row = row_of(grids[mana], hp);
      set_fallen(ogre_moves[mana], hp + WORTH * mana);
      before_attack(&club, row, grids[mana].stride, ogre_moves[mana], size);
      before_attack(&sword, ogre_moves[mana], 1, row, size);
      if (mana > 0)
        keep_greater(row, ogre_moves[mana - 1] - SMITE, size);
    }
  double goal = row_of(grids[MANA], size)[size - 1];
  for (int mana = 0; mana <= MANA; mana++) {
    free(grids[mana].cells);
    free_row(ogre_moves[mana]);
  }
  return goal;
}

static int play(uint64_t *dice) {
  for (int hero = SAMPLED_SIZE, ogre = SAMPLED_SIZE, mana = MANA; hero > 0; hero -= roll(dice, 8)) {
    bool smites = mana > 0 && hero < ogre;
    mana -= smites;
    ogre -= smites ? SMITE : roll_sword(dice);
    if (ogre <= 0)
      return hero + WORTH * mana;
  }
  return 0;
}

int main(int count, char **words) {
  return run_baseline(count, words, solve, play);
}
