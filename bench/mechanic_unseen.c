/* fights/mechanic-unseen.yaml. Each round is a game of two moves against two, which has a closed form. */
#include "mechanic.h"

/* The hero picks between the rows (a, b) and (c, d). */
static double game_value(double a, double b, double c, double d) {
  double lower = greater(-greater(-a, -b), -greater(-c, -d));
  double upper = -greater(-greater(a, c), -greater(b, d));
  return upper > lower ? a - (a - b) * (a - c) / ((a - b) + (d - c)) : lower;
}

static double solve(int size) {
  Attack clubs[2] = {attack_of(1, 1, 8, 0), attack_of(1, 1, 6, 1)};
  Attack strikes[2][2] = {{attack_of(1, 1, 2, 0), attack_of(1, 1, 12, 0)},
                          {attack_of(1, 1, 8, 3), attack_of(1, 0, 0, 1)}};
  Grid grid = new_grid(size, size);
  double *hero_moves = new_row(size);
  double *payoffs[2][2] = {{new_row(size), new_row(size)}, {new_row(size), new_row(size)}};
  for (int hp = 1; hp <= size; hp++) {
    double *row = row_of(grid, hp);
    for (int guard = 0; guard < 2; guard++) {
      before_attack(&clubs[guard], row - MOST_DAMAGE, grid.stride, hero_moves - MOST_DAMAGE, grid.stride);
      for (int aim = 0; aim < 2; aim++)
        before_attack(&strikes[aim][guard], hero_moves, 1, payoffs[aim][guard], size);
    }
    set_fallen(row, 1);
    for (int i = 0; i < size; i++)
      row[i] = game_value(payoffs[0][0][i], payoffs[0][1][i], payoffs[1][0][i], payoffs[1][1][i]);
  }
  double win = row_of(grid, size)[size - 1];
  for (int i = 0; i < 4; i++)
    free_row(payoffs[i / 2][i % 2]);
  free_row(hero_moves);
  free(grid.cells);
  return win;
}

static int play(uint64_t *dice) {
  for (int hero = SAMPLED_SIZE, ogre = SAMPLED_SIZE; ogre > 0;) {
    int picks = roll(dice, 4) - 1;
    bool aims_high = picks & 1, guards_high = picks & 2;
    hero -= guards_high ? roll(dice, 8) : roll(dice, 6) + 1;
    if (hero <= 0)
      return 0;
    if (aims_high)
      ogre -= roll(dice, guards_high ? 2 : 12);
    else
      ogre -= guards_high ? roll(dice, 8) + 3 : 1;
  }
  return 1;
}

int main(int count, char **words) {
  return run_baseline(count, words, solve, play);
}
