/* Solving a row of states without walking. A row is the states that differ only in the hp of the first axis.
 * Where the walk is about to go down one, its states usually share their tables, form the same cycle each
 * time, and lead only to other rows that are solved and to lower hp in their own. They are then worked out
 * from the lowest hp up, a batch at a time. Whatever does not fit is left to the walk.
 *
 * A sweep uses only tables that exist, so it meets no new context and no script error. It may solve states
 * that the fight cannot reach. */
#ifndef SKM_SOLVE_SWEEP_H
#define SKM_SOLVE_SWEEP_H

#include "solve/row_batch.h"

enum { MOST_WAITING_ROWS = 256 };

typedef struct SweptRow {
  StateKey key, last; /* what is left of it */
  StateKey blocker;   /* that it last waited for */
} SweptRow;

/* All zeroes is ready for use. */
typedef struct Sweep {
  uint32_t pause, failures; /* it is tried less and less often while it gets nowhere */
  uint64_t lanes;           /* solved so far */
  RowBatch batch;
  SweptRow rows[MOST_WAITING_ROWS];
} Sweep;

/* Tries the row of `key`, up to it and a little beyond. The store must be paged. */
bool skm_sweep_row(Sweep *sweep, const Tables *tables, Valuation *valuation, StateKey key);

#endif
