/* Numbered items worked on by several threads, and collected in order by the one that asked. */
#ifndef SKM_ANALYSIS_POOL_H
#define SKM_ANALYSIS_POOL_H

#include "base/error.h"
#include <skirmish/odds.h>

/* No item starts until the one this far before it has been collected, so results fit in a ring of this size.
 * Reading a journal relies on that, so it must never shrink. */
enum { POOL_WINDOW = 1024 };

typedef struct Pool {
  uint64_t first, end;
  const char *stage; /* for progress */
  /* Runs on any thread. `options` has that thread's share of the cores, and tells it when to give up. */
  bool (*work)(void *context, uint64_t item, const skm_odds_options *options, skm_error *error);
  bool (*collect)(void *context, uint64_t item, skm_error *error); /* may be NULL */
  void *context;
} Pool;

/* Uses the threads and progress of `options`, and stops at the first failure. */
bool skm_pool_run(const Pool *pool, const skm_odds_options *options, skm_error *error);

#endif
