/* The counts behind a fight's details, and the two ways of taking them. */
#ifndef SKM_ANALYSIS_CENSUS_H
#define SKM_ANALYSIS_CENSUS_H

#include "analysis/details.h"
#include "base/key_table.h"
#include "sample/playout.h"

enum { MOST_DETAILED_ROUNDS = 1000 };

/* One value of a figure: of a measure by its number, or of the rounds, which come after the measures. */
typedef struct Ending {
  uint64_t figure;
  double value;
} Ending;

/* Sums over fights, each weighed by its chance or, if sampled, by 1. */
typedef struct Census {
  Arena arena;
  double weight;     /* of all the fights */
  KeyTable endings;  /* a Share for each Ending */
  double **uses;     /* for each fighter: of each action, then of passing */
  double **damage;   /* likewise; this and the rest only when sampled */
  double **hp;       /* for each fighter: after each round, of the fights that go on */
  double **final_hp; /* of those that ended in that round */
  double other_damage[2];
} Census;

/* False if memory is refused. Free it either way. */
bool skm_census_start(Census *census, const skm_fight *fight);
void skm_census_free(Census *census);

/* Counts the fight that a playout has ended. */
bool skm_census_count_ending(Census *census, Playout *playout, double weight);

/* Counts the first `fights` of a prepared guide, from their events. */
bool skm_census_sample(Census *census, const PolicySource *source, uint64_t fights, skm_error *error);

/* Follows every fight of the guide's solution at once. `*complete` is false if there are too many. */
bool skm_census_solve(Census *census, PolicySource *source, bool *complete, skm_error *error);

#endif
