/* Numbered chores shared between threads, with an outcome that does not depend on how they were shared. */
#ifndef SKM_BASE_PARALLEL_H
#define SKM_BASE_PARALLEL_H

#include "base/error.h"

/* How far some long work has come, for the caller's callback, which may be NULL. */
typedef struct Progress {
  skm_progress_fn report;
  void *context;
  const char *stage;
  uint64_t done, total;
} Progress;

/* False, with SKM_CANCELLED, if the caller asks to stop. */
bool skm_progress_report(const Progress *progress, skm_error *error);

typedef struct ParallelFor {
  uint64_t count;
  int workers; /* at most; a worker's number is below this, and 0 is the calling thread */
  bool (*work)(void *context, int worker, uint64_t task, skm_error *error);
  void *context;
  Progress progress; /* before the first chore */
  uint64_t weight;   /* what each chore adds to it */
} ParallelFor;

/* Does them all, or fails with the error of the lowest-numbered chore that fails. */
bool skm_parallel_for(const ParallelFor *loop, skm_error *error);

#endif
