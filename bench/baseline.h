/* What the baselines share. Each knows one fight and nothing of the library, and so shows how fast that fight
 * can be done. It takes one number, and prints the heroes' chance of a win. */
#ifndef SKM_BENCH_BASELINE_H
#define SKM_BENCH_BASELINE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static inline int number_argument(int count, char **words) {
  long number = count == 2 ? strtol(words[1], NULL, 10) : 0;
  if (number < 1 || number > INT32_MAX) {
    fprintf(stderr, "usage: %s NUMBER\n", words[0]);
    exit(EXIT_FAILURE);
  }
  return (int)number;
}

static inline int print_chance(double chance) {
  return printf("%.15g\n", chance) > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static inline int smaller(int one, int other) {
  return one < other ? one : other;
}

/* Solving. */

enum { MOST_DAMAGE = 24 };

/* The chance of each amount of damage. Start one as `{.miss = 1}`. */
typedef struct Attack {
  double miss;
  double chances[MOST_DAMAGE + 1];
  int least, most;
} Attack;

/* With this chance, the attack does `dice` d `sides` + `plus`. */
static inline void add_roll(Attack *attack, double chance, int dice, int sides, int plus) {
  if (dice > 0) {
    for (int face = 1; face <= sides; face++)
      add_roll(attack, chance / sides, dice - 1, sides, plus + face);
    return;
  }
  attack->miss -= chance;
  attack->chances[plus] += chance;
  attack->least = attack->least ? smaller(attack->least, plus) : plus;
  attack->most = attack->most > plus ? attack->most : plus;
}

/* The sum over an attack's hits of their chance times the value `stride` cells back for each point. */
static inline double after_hits(const Attack *attack, const double *value, int stride) {
  double sum = 0;
  for (int damage = attack->least; damage <= attack->most; damage++)
    sum += attack->chances[damage] * value[-damage * stride];
  return sum;
}

/* The same for a whole row at once, added to `sums`. */
static inline void add_after_hits(const Attack *attack, const double *restrict values, int stride,
                                  double *restrict sums, int count) {
  for (int damage = attack->least; damage <= attack->most; damage++)
    for (int i = 0; i < count; i++)
      sums[i] += attack->chances[damage] * values[i - damage * stride];
}

static inline double *new_table(size_t count) {
  double *table = calloc(count, sizeof *table);
  if (!table)
    abort();
  return table;
}

/* Simulating. */

/* From 1 to `sides`, by the high bits of a linear congruential generator. */
static inline int roll(uint64_t *dice, int sides) {
  *dice = *dice * UINT64_C(6364136223846793005) + 1;
  return 1 + (int)(((*dice >> 32) * (uint64_t)sides) >> 32);
}

/* One of the fighters whose bits are set, of which there must be some. */
static inline int any_of(uint64_t *dice, unsigned fighters) {
  for (int skipped = roll(dice, __builtin_popcount(fighters)); skipped > 1; skipped--)
    fighters &= fighters - 1;
  return __builtin_ctz(fighters);
}

/* Of those, one with the least hp. */
static inline int weakest_of(uint64_t *dice, unsigned fighters, const int *hp) {
  unsigned tied = 0;
  for (int least = INT32_MAX; fighters; fighters &= fighters - 1) {
    int fighter = __builtin_ctz(fighters);
    tied = hp[fighter] < least ? 0 : tied;
    least = smaller(least, hp[fighter]);
    tied |= (unsigned)(hp[fighter] == least) << fighter;
  }
  return any_of(dice, tied);
}

/* Lists the fighters by falling key; the first listed wins a tie. */
static inline void sort_fighters(const int *keys, int *order, int count) {
  for (int fighter = 0; fighter < count; fighter++) {
    int place = 0;
    for (int other = 0; other < count; other++)
      place += keys[other] + (other < fighter) > keys[fighter];
    order[place] = fighter;
  }
}

static inline int print_win_rate(int fights, bool (*heroes_win)(uint64_t *dice)) {
  uint64_t dice = 1;
  int wins = 0;
  for (int i = 0; i < fights; i++)
    wins += heroes_win(&dice);
  return print_chance((double)wins / fights);
}

#endif
