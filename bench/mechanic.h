/* What the baselines for the mechanics share. `NAME solve SIZE` solves fights/mechanic-NAME.yaml with perfect
 * players, and `NAME sample FIGHTS` plays it at SAMPLED_SIZE by its written tactics. Each prints the mean
 * goal, which is the chance of a win unless the fight has a `goal`.
 *
 * In every fight the monsters always take hp, so a table is filled from the hero's lowest hp up, a whole row
 * of the monster's hp at a time. */
#ifndef SKM_BENCH_MECHANIC_H
#define SKM_BENCH_MECHANIC_H

#include "baseline.h"

#include <stddef.h>
#include <string.h>

enum { SAMPLED_SIZE = 60 };

/* Rows by the hero's hp and columns by the monster's. Both go on below 1, for the fallen. */
typedef struct Grid {
  double *cells;
  int stride;
} Grid;

static inline Grid new_grid(int rows, int columns) {
  int stride = MOST_DAMAGE + columns;
  return (Grid){new_table((size_t)(MOST_DAMAGE + rows) * (size_t)stride), stride};
}

/* From the column of 1 hp. */
static inline double *row_of(Grid grid, int hp) {
  return grid.cells + (ptrdiff_t)(MOST_DAMAGE + hp - 1) * grid.stride + MOST_DAMAGE;
}

/* A row on its own. */
static inline double *new_row(int columns) {
  return new_table((size_t)MOST_DAMAGE + (size_t)columns) + MOST_DAMAGE;
}

static inline void free_row(double *row) {
  free(row - MOST_DAMAGE);
}

/* Sets the value for a fallen monster. */
static inline void set_fallen(double *row, double value) {
  for (int i = 1; i <= MOST_DAMAGE; i++)
    row[-i] = value;
}

static inline Attack attack_of(double hit, int dice, int sides, int plus) {
  Attack attack = {.miss = 1};
  add_roll(&attack, hit, dice, sides, plus);
  return attack;
}

/* The values before an attack from those after it. `stride` is 1 if the monster is hit, and else the grid's.
 */
static inline void before_attack(const Attack *attack, const double *restrict after, int stride,
                                 double *restrict before, int count) {
  double miss = attack->miss > 1e-12 ? attack->miss : 0;
  for (int i = 0; i < count; i++)
    before[i] = miss * after[i];
  add_after_hits(attack, after, stride, before, count);
}

static inline double greater(double one, double other) {
  return one > other ? one : other;
}

static inline void keep_greater(double *restrict best, const double *restrict other, int count) {
  for (int i = 0; i < count; i++)
    best[i] = greater(best[i], other[i]);
}

/* Most heroes here have this sword: a 70% chance of 2d6. */
static inline int roll_sword(uint64_t *dice) {
  if (roll(dice, 10) > 7)
    return 0;
  int first = roll(dice, 6);
  return first + roll(dice, 6);
}

static inline int run_baseline(int count, char **words, double (*solve)(int size),
                               int (*play)(uint64_t *dice)) {
  if (count != 3 || (strcmp(words[1], "solve") != 0 && strcmp(words[1], "sample") != 0)) {
    fprintf(stderr, "usage: %s solve SIZE | sample FIGHTS\n", words[0]);
    return EXIT_FAILURE;
  }
  int number = number_argument(2, words + 1);
  if (strcmp(words[1], "solve") == 0)
    return print_chance(solve(number));
  uint64_t dice = 1;
  int64_t total = 0;
  for (int i = 0; i < number; i++)
    total += play(&dice);
  return print_chance((double)total / number);
}

#endif
