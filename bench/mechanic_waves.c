/* fights/mechanic-waves.yaml. The waves are solved from the last to the first, in one grid. */
#include "mechanic.h"

enum { WAVES = 4, REST = 5 };

static double solve(int size) {
  static const double chances[2] = {2.0 / 3, 1.0 / 3};
  int most = 2 * size;
  Attack sword = attack_of(0.7, 2, 6, 0);
  Attack blows[2] = {attack_of(1, 1, 4, 0), attack_of(1, 1, 8, 0)};
  Grid grid = new_grid(most, size);
  double *monster_moves = new_row(size);
  double *entering = new_table((size_t)(WAVES + 1) * (size_t)(most + 1));
  for (int wave = WAVES - 1; wave >= 0; wave--) {
    double *wins = entering + (ptrdiff_t)wave * (most + 1);
    const double *later = wins + most + 1;
    for (int kind = 0; kind < 2; kind++)
      for (int hp = 1; hp <= most; hp++) {
        double *row = row_of(grid, hp);
        set_fallen(monster_moves, wave == WAVES - 1 ? 1 : later[smaller(most, hp + REST)]);
        before_attack(&blows[kind], row, grid.stride, monster_moves, size);
        before_attack(&sword, monster_moves, 1, row, size);
        wins[hp] += chances[kind] * row[size - 1];
      }
  }
  double win = entering[most];
  free(entering);
  free_row(monster_moves);
  free(grid.cells);
  return win;
}

static int play(uint64_t *dice) {
  int hero = 2 * SAMPLED_SIZE;
  for (int wave = 0; wave < WAVES; wave++) {
    int sides = roll(dice, 3) == 3 ? 8 : 4;
    for (int monster = SAMPLED_SIZE - roll_sword(dice); monster > 0; monster -= roll_sword(dice)) {
      hero -= roll(dice, sides);
      if (hero <= 0)
        return 0;
    }
    hero = smaller(hero + REST, 2 * SAMPLED_SIZE);
  }
  return 1;
}

int main(int count, char **words) {
  return run_baseline(count, words, solve, play);
}
