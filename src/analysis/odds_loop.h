/* A parallel loop whose every task works out odds, with the threads shared out between the tasks. */
#ifndef SKM_ANALYSIS_ODDS_LOOP_H
#define SKM_ANALYSIS_ODDS_LOOP_H

#include "base/parallel.h"
#include <skirmish/odds.h>

typedef struct OddsLoop {
  uint64_t first, end;
  const char *stage; /* for progress */
  /* Runs on any thread. `options` has that thread's share of the cores, and tells it when to give up. */
  bool (*work)(void *context, uint64_t item, const skm_odds_options *options, skm_error *error);
  bool (*collect)(void *context, uint64_t item, skm_error *error); /* as in ParallelFor; may be NULL */
  void *context;
} OddsLoop;

/* Uses the threads and progress of `options`, and stops at the first failure. */
bool skm_odds_loop_run(const OddsLoop *loop, const skm_odds_options *options, skm_error *error);

#endif
