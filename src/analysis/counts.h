/* The counts behind a fight's details, and the two ways of taking them. */
#ifndef SKM_ANALYSIS_COUNTS_H
#define SKM_ANALYSIS_COUNTS_H

#include "analysis/details.h"
#include "base/key_table.h"
#include "sample/playout.h"

enum { MOST_DETAILED_ROUNDS = 1000 };

/* One value of a figure: of a measure by its number, or of the rounds, which come after the measures. */
typedef struct FigureValue {
  uint64_t figure;
  double value;
} FigureValue;

/* Sums over fights, each weighed by its chance or, if sampled, by 1. */
typedef struct FightCounts {
  Arena arena;
  double weight;          /* of all the fights */
  KeyTable endings;       /* a skm_share for each FigureValue */
  double **uses;          /* for each fighter: of each action, then of passing */
  double **damage;        /* likewise; this and the rest only when sampled */
  double **hp;            /* for each fighter: after each round, of the fights that go on */
  double **final_hp;      /* of those that ended in that round */
  double other_losses[2]; /* the hp that each side lost outside the other side's actions */
} FightCounts;

/* False if memory is refused. Free it either way. */
bool skm_counts_start(FightCounts *counts, const skm_fight *fight);
void skm_counts_free(FightCounts *counts);

/* Counts the fight that a playout has ended. */
bool skm_counts_count_ending(FightCounts *counts, Playout *playout, double weight);

/* Counts the first `fights` of a prepared source, from their events. */
bool skm_counts_sample(FightCounts *counts, const PolicySource *source, uint64_t fights, skm_error *error);

/* Follows every fight of the source's solution at once. `*complete` is false if there are too many. */
bool skm_counts_solve(FightCounts *counts, PolicySource *source, bool *complete, skm_error *error);

#endif
