/* A row batch: states of one row, with consecutive hp, that have the same tables, with the rest of their
 * cycles. Each hp is a lane. Outcomes that land in other rows are added for all lanes at once, with vector
 * instructions.
 *
 * Say the hero, whose hp is the first axis, strikes for 3 or misses, and so does the foe. Writing H(h, f) and
 * F(h, f) for the values before their turns,
 *
 *     H(h, f) = p F(h, f - 3) + q F(h, f)        F(h, f) = p H(h - 3, f) + q H(h, f).
 *
 * The terms in q make the cycle. F(h, f - 3) is in a row that is solved, and is added for every h in one go.
 * H(h - 3, f) is in the batch's own row with a lag of 3, so it is added for up to three lanes at a time. */
#ifndef SKM_SOLVE_ROW_BATCH_H
#define SKM_SOLVE_ROW_BATCH_H

#include "solve/valuation.h"

enum { MOST_CYCLE_STATES = 8, MOST_CYCLE_MOVES = 32, MOST_OWN_OUTCOMES = 512, LONGEST_BATCH = 128 };

/* An outcome that lands in one of the cycle's own rows, and so may have to wait for an earlier lane. */
typedef struct OwnOutcome {
  const double *values; /* by lane */
  double chance;
} OwnOutcome;

/* One move of one state of the cycle. */
typedef struct BatchMove {
  const Outcome *stays; /* the outcome that goes round the cycle, or NULL */
  const OwnOutcome *own, *own_end;
  double gains[LONGEST_BATCH]; /* from all but those */
} BatchMove;

typedef struct RowBatch {
  const Tables *tables;
  Valuation *valuation;
  uint32_t length;
  uint32_t count, move_count;
  bool loops;
  bool lacks_table; /* for a state that may be part of the cycle */
  uint32_t lag;     /* a lane waits for none of the lanes fewer than this before it */
  Vertex nodes[MOST_CYCLE_STATES];
  ActionValue actions[MOST_CYCLE_MOVES];
  Edge edges[MOST_CYCLE_MOVES];
  BatchMove moves[MOST_CYCLE_MOVES];
  OwnOutcome own[MOST_OWN_OUTCOMES];
  uint32_t inherited[LONGEST_BATCH];
} RowBatch;

/* Finds the cycle of `key` and up to `most` lanes for it. False if there is no such batch. */
bool skm_row_batch_find(RowBatch *batch, StateKey key, uint32_t most);

/* Solves lanes, in pages that the store has, until one leads to what is not solved. It may shorten the
 * batch first. Gives how many. */
uint32_t skm_row_batch_solve(RowBatch *batch);

/* A state in another row that a lane leads to and that nobody is working on; else ABSENT. */
StateKey skm_row_batch_blocker(const RowBatch *batch, uint32_t lane);

#endif
