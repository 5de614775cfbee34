/* The chance of each order of turns, from the distribution of each fighter's score. It goes by ranks, and
 * never tries every combination of scores. */
#ifndef SKM_SOLVE_RANKING_H
#define SKM_SOLVE_RANKING_H

#include "machine/machine.h"
#include "solve/weight.h"

typedef struct Score {
  double value, chance;
  uint32_t entrant;
} Score;

typedef struct Entrant {
  uint32_t fighter;
  uint32_t best, worst; /* the levels that it can reach; level 0 is the highest score of all */
  bool placed;
} Entrant;

/* All zeroes is ready for use. */
typedef struct Ranking {
  VEC(Score) scores;
  VEC(Entrant) entrants;
  VEC(double) chances;  /* for each entrant, of each level */
  VEC(double) prefixes; /* for each place, level, and length of the tie that ends there */
  VEC(Candidate) order;
  size_t levels, tie_lengths;
  uint32_t rounding;
  bool random_ties;
} Ranking;

void skm_ranking_begin(Ranking *ranking, bool random_ties);

/* Enters a fighter, in the listed order. Its scores are a weighted set; minus infinity means no place. */
bool skm_ranking_enter(Resources *resources, Ranking *ranking, uint32_t fighter, const KeyTable *scores);

/* Tells each possible order, as skm_machine_queue takes it. */
typedef bool (*OrderFn)(void *context, const Candidate *order, uint32_t count, Weight weight);
bool skm_ranking_tell(Resources *resources, Ranking *ranking, OrderFn tell, void *context);

void skm_ranking_free(Resources *resources, Ranking *ranking);

#endif
