/* fights/mechanic-groups.yaml. There is a grid for each hp of the first wolf. Its first column is a fallen
 * second wolf. */
#include "mechanic.h"

/* The wolves' bites together, by how many stand and how many of those have over half their hp. */
static Attack bites[3][3];

static void before_bites(Grid grid, int hp, int first, int size, double *row) {
  const int starts[] = {0, 1, size / 2 + 1, size + 1};
  for (int part = first ? 0 : 1; part < 3; part++)
    before_attack(&bites[(first > 0) + (part > 0)][(first * 2 > size) + (part == 2)],
                  row_of(grid, hp) + starts[part], grid.stride, row + starts[part],
                  starts[part + 1] - starts[part]);
  row[0] = first ? row[0] : 1;
  set_fallen(row, row[0]);
}

static double solve(int size) {
  int columns = size + 1;
  Attack sword = attack_of(0.7, 2, 6, 0);
  for (int standing = 1; standing <= 2; standing++)
    for (int healthy = 0; healthy <= standing; healthy++)
      bites[standing][healthy] = attack_of(1, standing, 3, standing * healthy);
  Grid *grids = calloc((size_t)columns, sizeof *grids);
  if (!grids)
    abort();
  for (int first = 0; first <= size; first++)
    grids[first] = new_grid(2 * size, columns);
  Grid wolves_move = new_grid(columns, columns); /* by the first wolf's hp plus 1 */
  double *at_second = new_row(columns);
  for (int hp = 1; hp <= 2 * size; hp++)
    for (int first = 0; first <= size; first++) {
      double *after = row_of(wolves_move, first + 1), *row = row_of(grids[first], hp);
      before_bites(grids[first], hp, first, size, after);
      if (first == 0) {
        for (int below = 0; below < sword.most; below++)
          memcpy(row_of(wolves_move, -below), after, (size_t)columns * sizeof *after);
        before_attack(&sword, after, 1, row, columns);
        continue;
      }
      before_attack(&sword, after, wolves_move.stride, row, columns);
      before_attack(&sword, after, 1, at_second, columns);
      keep_greater(row + 1, at_second + 1, size);
    }
  double win = row_of(grids[size], 2 * size)[size];
  for (int first = 0; first <= size; first++)
    free(grids[first].cells);
  free(grids);
  free(wolves_move.cells);
  free_row(at_second);
  return win;
}

static int play(uint64_t *dice) {
  for (int hero = 2 * SAMPLED_SIZE, aimed_at = SAMPLED_SIZE, others = 1; hero > 0;) {
    aimed_at -= roll_sword(dice);
    if (aimed_at <= 0 && others-- == 0)
      return 1;
    aimed_at = aimed_at > 0 ? aimed_at : SAMPLED_SIZE;
    for (int wolf = 0; wolf <= others; wolf++)
      hero -= roll(dice, 3) + others + (aimed_at * 2 > SAMPLED_SIZE);
  }
  return 0;
}

int main(int count, char **words) {
  return run_baseline(count, words, solve, play);
}
