/* The values that solving gives to states. */
#ifndef SKM_ODDS_EXACT_VALUATION_H
#define SKM_ODDS_EXACT_VALUATION_H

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

/* Forgets every value, and keeps the settings. */
void skm_valuation_clear(Valuation *valuation);

/* Starts a move off with what its chances of ending the fight are worth. */
static inline void start_prospect(Valuation *valuation, Prospect *prospect, const TableMove *move) {
  *prospect = (Prospect){.edges = NO_EDGE, .harms = move->harms};
  if (move->open == move->count && move->endings[ENDING_CUT] == 0)
    return;
  for (int ending = 0; ending < ENDINGS; ending++) {
    prospect->exit += move->endings[ending];
    prospect->gain += move->endings[ending] * valuation->worth[ending];
    valuation->met[ending] |= move->endings[ending] > 0;
  }
}

/* Stores a node that is solved, in a place that the store has for it. */
static IN_LINE void record_value(Valuation *valuation, const Vertex *node, StateKey key, uint32_t rounding) {
  *stored_at(&valuation->values, key) = kept_possible(node->value);
  if (node->choice != 0)
    *stored_move(&valuation->values, key) = (uint16_t)node->choice;
  uint32_t *bucket = &valuation->roundings[key % ROUNDING_BUCKETS];
  *bucket = rounding_max(*bucket, rounding);
  valuation->met_zero |= node->value == 0;
}

#endif
