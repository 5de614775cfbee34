/* A run of states in a row that have the same tables, with the rest of their rings. Each hp is a lane.
 * Outcomes that land in other rows are added for all lanes at once, with vector instructions. */
#ifndef SKM_SOLVE_STRETCH_H
#define SKM_SOLVE_STRETCH_H

#include "solve/valuation.h"

enum { MOST_RING_STATES = 8, MOST_RING_MOVES = 32, MOST_OWN_OUTCOMES = 512, LONGEST_STRETCH = 128 };

/* An outcome that lands in one of the ring's own rows, and so may have to wait for an earlier lane. */
typedef struct OwnOutcome {
  const double *values; /* by lane */
  double chance;
} OwnOutcome;

/* One move of one state of the ring. */
typedef struct Strand {
  const Outcome *stays; /* the outcome that goes round the ring, or NULL */
  const OwnOutcome *own, *own_end;
  double gains[LONGEST_STRETCH]; /* from all but those */
} Strand;

typedef struct Stretch {
  const Tables *tables;
  Valuation *valuation;
  uint32_t length;
  uint32_t count, move_count;
  bool loops;
  bool lacks_table; /* for a state that may be part of the ring */
  uint32_t lag;     /* a lane waits for none of the lanes fewer than this before it */
  Vertex nodes[MOST_RING_STATES];
  Prospect prospects[MOST_RING_MOVES];
  Edge edges[MOST_RING_MOVES];
  Strand strands[MOST_RING_MOVES];
  OwnOutcome own[MOST_OWN_OUTCOMES];
  uint32_t inherited[LONGEST_STRETCH];
} Stretch;

/* Finds the ring of `key` and up to `most` lanes for it. False if there is no such stretch. */
bool skm_stretch_find(Stretch *stretch, StateKey key, uint32_t most);

/* Solves lanes, in pages that the store has, until one leads to what is not solved. It may shorten the
 * stretch first. Gives how many. */
uint32_t skm_stretch_solve(Stretch *stretch);

/* A state in another row that a lane leads to and that nobody is working on; else ABSENT. */
StateKey skm_stretch_blocker(const Stretch *stretch, uint32_t lane);

#endif
