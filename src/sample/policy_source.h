/* What perfect players go by: the solved strategy where that fits, else the search player. */
#ifndef SKM_SAMPLE_POLICY_SOURCE_H
#define SKM_SAMPLE_POLICY_SOURCE_H

#include "learn/policy.h"
#include "solve/solution.h"

/* The solver's steps that take as long as one plain turn of a sampled fight. */
enum { STEPS_PER_TURN = 25 };

/* Threads may share one while none of them asks its solution a new question. */
typedef struct PolicySource {
  const skm_fight *fight;
  skm_odds_options options; /* with their defaults filled in */
  const Machine *origin;    /* where fights start; NULL for the fight's start */
  bool *perfect;            /* for each fighter, whether it is perfect */
  bool chooses[2];          /* for each side, whether any of its fighters is */
  Solution *solution;       /* at most one of these two is set */
  LearnedPolicy *policy;
  Training *training; /* until that is done */
  bool solving;       /* the solution has yet to answer its first question */
  bool borrows_policy;
  skm_error failure; /* the solution's latest */
  bool too_large;    /* and `failure` says why */
} PolicySource;

/* Reads and checks a caller's options, whose `from` must outlive the source. A NULL `perfect` stands for the
 * fighters that play perfectly. Nothing is solved or trained yet. */
PolicySource *skm_policy_source_create(const skm_fight *fight, const bool *perfect,
                                       const skm_odds_options *options, skm_error *error);
void skm_policy_source_free(PolicySource *source);

/* Goes by the policy of `teacher`, which must outlive the source, instead of solving or training. Their
 * fights must have one layout of state. Does nothing if `teacher` is NULL or has no policy. */
void skm_policy_source_borrow_policy(PolicySource *source, const PolicySource *teacher);

/* Tries the solver, unless the approach is SKM_SEARCH. A fight that is too large is no failure, but for
 * SKM_SOLVE: it leaves `solution` NULL. */
bool skm_policy_source_solve(PolicySource *source, skm_error *error);

/* Makes sure that perfect fighters have something to go by: a solution, or else a trained policy. */
bool skm_policy_source_prepare(PolicySource *source, skm_error *error);

/* The same two in slices, of about so many of the solver's steps or so many plain turns; 0 is all. The second
 * is for once solving is done. */
bool skm_policy_source_solve_for(PolicySource *source, uint64_t steps, bool *done, skm_error *error);
bool skm_policy_source_prepare_for(PolicySource *source, uint64_t turns, bool *done, skm_error *error);

/* How far those have come. */
Progress skm_policy_source_progress(const PolicySource *source);

/* Whether solving would serve, for the odds or for the perfect players. */
bool skm_policy_source_wants_solution(const PolicySource *source);

/* Deals with a failed call on the solution: drops the solution and gives true if the fight was too large and
 * the approach allows sampling, else gives false with the solution's error. */
bool skm_policy_source_abandon_solution(PolicySource *source, skm_error *error);

/* Why the fight was not solved; NULL if it was, or if that was not tried. */
const char *skm_policy_source_note(const PolicySource *source);

static inline const skm_allocator *source_allocator(const PolicySource *source) {
  return &source->fight->arena.allocator;
}

static inline Progress source_progress(const PolicySource *source, const char *stage, uint64_t total) {
  return (Progress){source->options.progress, source->options.progress_context, stage, 0, total};
}

#endif
