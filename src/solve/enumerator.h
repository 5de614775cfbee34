/* Runs one step of a fight down every outcome of every draw. Paths that reach a draw in the same state merge
 * there, so twelve hits of a d20 are a few hundred totals and not 20^12 paths. */
#ifndef SKM_SOLVE_ENUMERATOR_H
#define SKM_SOLVE_ENUMERATOR_H

#include "solve/ranking.h"
#include "solve/spread.h"

/* It points into itself, and so must not be moved once it is started. */
typedef struct Enumerator {
  Resources *resources;
  Machine machine;
  Trace trace;
  Bag paths[2], score_paths[2], scores;
  Spreads spreads;
  Ranking ranking;
} Enumerator;

/* One that failed to start, or is all zeroes, may still be freed. */
bool skm_enumerator_init(Enumerator *enumerator, const skm_fight *fight, Purpose purpose,
                         Resources *resources);
void skm_enumerator_free(Enumerator *enumerator);

/* Called with the machine as it halted at the end of a path. Several paths may end alike. */
typedef bool (*ArrivalFn)(void *context, const Machine *machine, Weight weight);

/* Runs the machine from where it is cued. */
bool skm_enumerate(Enumerator *enumerator, ArrivalFn arrive, void *context);

#endif
