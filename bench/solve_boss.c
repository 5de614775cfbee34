/* fights/boss.yaml at a given size. There is a sheet for each number of fireballs and potions left, in which
 * a row is the hero's hp and a column the boss's. Both count from 0 for 1 hp. */
#include "baseline.h"

#include <string.h>

enum { FIREBALLS = 4, POTIONS = 3 };

typedef struct Solver {
  int size, columns, stride;
  Attack sword, fireball, reply;
  double *boss_to_move; /* every sheet; before each row are the columns of a fallen boss */
  double *hero_to_move; /* this sheet; before it are the rows of a fallen hero */
  double *otherwise;    /* this row, if the hero does not use the sword */
} Solver;

static double *boss_row(const Solver *solver, int fireballs, int potions, int hp) {
  int row = (fireballs * (POTIONS + 1) + potions) * solver->size + hp;
  return solver->boss_to_move + (size_t)row * (size_t)solver->stride + MOST_DAMAGE;
}

static void weigh_fireball_and_potion(const Solver *solver, int fireballs, int potions, int hp) {
  double *best = solver->otherwise;
  memset(best, 0, (size_t)solver->columns * sizeof *best);
  if (fireballs > 0)
    add_after_hits(&solver->fireball, boss_row(solver, fireballs - 1, potions, hp), 1, best, solver->columns);
  if (potions == 0)
    return;
  const double *healed =
      boss_row(solver, fireballs, potions - 1, smaller(hp + solver->size / 3, solver->size - 1));
  for (int i = 0; i < solver->columns; i++)
    best[i] = healed[i] > best[i] ? healed[i] : best[i];
}

/* Returns the row's last value. */
static double solve_row(const Solver *solver, int fireballs, int potions, int hp) {
  double *boss = boss_row(solver, fireballs, potions, hp);
  double *hero = solver->hero_to_move + (size_t)(MOST_DAMAGE + hp) * (size_t)solver->columns;
  for (int i = -MOST_DAMAGE; i < 0; i++)
    boss[i] = 1;
  add_after_hits(&solver->reply, hero, solver->columns, boss, solver->columns);
  weigh_fireball_and_potion(solver, fireballs, potions, hp);
  double repeats = 1 / (1 - solver->sword.miss * solver->reply.miss);
  for (int i = 0; i < solver->columns; i++) {
    double by_sword = (after_hits(&solver->sword, boss + i, 1) + solver->sword.miss * boss[i]) * repeats;
    hero[i] = by_sword > solver->otherwise[i] ? by_sword : solver->otherwise[i];
    boss[i] += solver->reply.miss * hero[i];
  }
  return hero[solver->columns - 1];
}

int main(int count, char **words) {
  int size = number_argument(count, words);
  Solver solver = {size,           2 * size, MOST_DAMAGE + 2 * size, .sword.miss = 1, .fireball.miss = 1,
                   .reply.miss = 1};
  add_roll(&solver.sword, 0.85, 1, 8, 4);
  add_roll(&solver.fireball, 1, 3, 6, 4);
  add_roll(&solver.reply, 0.75 * 0.8, 1, 6, 2);
  add_roll(&solver.reply, 0.25 * 0.5, 2, 6, 6);
  solver.boss_to_move = new_table((size_t)size * (size_t)solver.stride * (FIREBALLS + 1) * (POTIONS + 1));
  solver.hero_to_move = new_table((size_t)(MOST_DAMAGE + size) * (size_t)solver.columns);
  solver.otherwise = new_table((size_t)solver.columns);
  double win = 0;
  for (int fireballs = 0; fireballs <= FIREBALLS; fireballs++)
    for (int potions = 0; potions <= POTIONS; potions++)
      for (int hp = 0; hp < size; hp++)
        win = solve_row(&solver, fireballs, potions, hp);
  free(solver.boss_to_move);
  free(solver.hero_to_move);
  free(solver.otherwise);
  return print_chance(win);
}
