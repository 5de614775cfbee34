/* Tarjan's walk over the states. It finds the strongly connected components, successors first, and solves
 * each as it is found. It keeps outcomes only within the component in hand, uses no recursion, and can stop
 * and go on. */
#ifndef SKM_ODDS_EXACT_WALK_H
#define SKM_ODDS_EXACT_WALK_H

#include "odds/exact/component.h"
#include "odds/exact/store.h"

enum { ROUNDING_BUCKETS = 1 << 14 };

/* Flags on the keys of `Valuation.order`. */
#define IN_LOOP (UINT64_C(1) << 62)
#define STARTS_LOOP (UINT64_C(1) << 63)

/* One number for every state: its chance of the endings that are worth 1. */
typedef struct Valuation {
  Store values;
  double worth[ENDINGS];
  const Store *strategy; /* free fighters make these moves, in place of their best */
  bool keeps_order;
  VEC(StateKey) order; /* in which states were solved; a loop's are together, the first with STARTS_LOOP */

  /* Bounds the error of each value, by the low bits of its key. States that share a bucket share the larger
   * bound, which costs far less memory than a bound for each and is still true. */
  uint32_t *roundings;
  bool met[ENDINGS];
  bool met_zero; /* a state that is worth nothing */
} Valuation;

typedef struct Walk {
  Resources *resources;
  Tables *tables;
  bool plain;
  Valuation *valuation; /* NULL unless it is under way */
  uint32_t current, generation;
  VEC(Vertex) nodes;
  VEC(Prospect) prospects;
  VEC(Edge) edges;
  VEC(uint32_t) finished;
  Workbench bench;
} Walk;

/* Forgets every value, and keeps the settings. */
void skm_valuation_clear(Valuation *valuation);

/* Sets out to solve an open state, unless it is solved already. */
bool skm_walk_start(Walk *walk, Valuation *valuation, StateKey root);

/* Goes on until it is done, or the work has reached `until`. */
bool skm_walk_on(Walk *walk, uint64_t until);

static inline bool walk_all(Walk *walk, Valuation *valuation, StateKey root) {
  return skm_walk_start(walk, valuation, root) && skm_walk_on(walk, UINT64_MAX);
}

/* Leaves the states that it was in the middle of as unsolved. */
void skm_walk_abandon(Walk *walk);
void skm_walk_free(Walk *walk);

#endif
