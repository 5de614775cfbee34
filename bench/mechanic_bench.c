/* fights/mechanic-bench.yaml. There is a grid for each hero in front and each hp of the one on the bench. */
#include "mechanic.h"

enum { EDGE = 2, LEAD = 20 };

/* The row where the heroes move, with hero `front` in front unless it has fallen. */
static double *state(Grid *const grids[2], int front, int own, int other) {
  return own > 0 ? row_of(grids[front][other], own) : row_of(grids[!front][0], other);
}

static void before_club(Grid *const grids[2], int front, const int hp[2], double *restrict row, int columns) {
  memset(row, 0, (size_t)columns * sizeof *row);
  for (int blow = 1; blow <= 6; blow++) {
    const double *after = state(grids, front, hp[front] - blow - EDGE * front, hp[!front]);
    for (int i = 0; i < columns; i++)
      row[i] += after[i] * (1.0 / 6);
  }
}

static double solve(int size) {
  int columns = 2 * size;
  Attack strikes[2] = {attack_of(1, 1, 6, 0), attack_of(1, 1, 6, EDGE)};
  Grid *grids[2];
  double *ogre_moves[2];
  for (int front = 0; front < 2; front++) {
    grids[front] = calloc((size_t)size + 1, sizeof(Grid));
    if (!grids[front])
      abort();
    for (int other = 0; other <= size; other++)
      grids[front][other] = new_grid(size, columns);
    ogre_moves[front] = new_row(columns);
    set_fallen(ogre_moves[front], 1);
  }
  for (int pair = 1; pair < (size + 1) * (size + 1); pair++) {
    int hp[2] = {pair / (size + 1), pair % (size + 1)};
    for (int front = 0; front < 2; front++)
      if (hp[front] > 0)
        before_club(grids, front, hp, ogre_moves[front], columns);
    for (int front = 0; front < 2; front++) {
      if (hp[front] == 0)
        continue;
      double *row = state(grids, front, hp[front], hp[!front]);
      before_attack(&strikes[front], ogre_moves[front], 1, row, columns);
      if (hp[!front] > 0)
        keep_greater(row, ogre_moves[!front], columns);
    }
  }
  double win = state(grids, 0, size, size)[columns - 1];
  for (int front = 0; front < 2; front++) {
    for (int other = 0; other <= size; other++)
      free(grids[front][other].cells);
    free(grids[front]);
    free_row(ogre_moves[front]);
  }
  return win;
}

static int play(uint64_t *dice) {
  int hp[2] = {SAMPLED_SIZE, SAMPLED_SIZE};
  for (int front = 0, ogre = 2 * SAMPLED_SIZE; hp[front] > 0; front ^= hp[front] <= 0) {
    if (hp[front] + LEAD < hp[!front])
      front = !front;
    else
      ogre -= roll(dice, 6) + EDGE * front;
    if (ogre <= 0)
      return 1;
    hp[front] -= roll(dice, 6) + EDGE * front;
  }
  return 0;
}

int main(int count, char **words) {
  return run_baseline(count, words, solve, play);
}
