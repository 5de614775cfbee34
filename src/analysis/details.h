/* How a fight goes, beyond its odds: exact where the fight is small enough, else sampled. */
#ifndef SKM_ANALYSIS_DETAILS_H
#define SKM_ANALYSIS_DETAILS_H

#include "base/memory.h"
#include "sample/policy_source.h"

/* The chance that a fight ends with this value, and that it does so in a win. */
typedef struct Share {
  double value, chance, win_chance;
} Share;

/* In rising order of value. */
typedef struct Distribution {
  const Share *shares;
  size_t count;
} Distribution;

/* Means for one fight. */
typedef struct ActionFigures {
  double uses;
  double damage; /* hp that the other side lost while the action ran; always sampled */
} ActionFigures;

typedef struct FighterFigures {
  const ActionFigures *actions; /* in the order of skm_fighter.actions */
  double passes;                /* turns on which nothing was legal or no rule fired */
  /* Mean hp at the start, then after each round; an ended fight keeps its last. Always sampled. */
  const double *hp;
} FighterFigures;

typedef struct Details {
  Arena arena;         /* holds all of it */
  bool exact;          /* the distributions, uses and passes; else they are sampled too */
  uint64_t fights;     /* behind whatever is sampled */
  Distribution rounds; /* of the first `round_count` rounds */
  size_t round_count;  /* enough for 99.99% of the fights that end, and at most 1,000; `hp` has one more */
  const Distribution *measures;
  const FighterFigures *fighters;
  /* The hp that each side lost outside the other side's actions (poison, recoil). Always sampled. */
  double other_damage[2];
} Details;

/* Reads the options as skm_odds_compute does, and borrows the policy of `teacher` if there is one. NULL on
 * failure. */
Details *skm_details_compute(const skm_fight *fight, const skm_odds_options *options,
                             const PolicySource *teacher, skm_error *error);
void skm_details_free(Details *details);

#endif
