/* The library's one thread pool: a parallel for loop over numbered tasks, with an outcome that does not
 * depend on how the threads shared them. */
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

/* With `collect`, no task starts until the one this far before it has been collected, so results fit in a
 * ring of this size. Reading a journal relies on that, so it must never shrink. */
enum { PARALLEL_WINDOW = 1024 };

typedef struct ParallelFor {
  uint64_t count;
  int workers; /* at most; a worker's number is below this, and 0 is the calling thread */
  bool (*work)(void *context, int worker, uint64_t task, skm_error *error);
  void *context;
  Progress progress; /* before the first task */
  uint64_t weight;   /* what each task adds to it */
  /* Optional. Gets each finished task in order, on the calling thread. */
  bool (*collect)(void *context, uint64_t task, skm_error *error);
  /* Optional, for long tasks. The loop fills one for each worker, whose callback says when to give up. */
  Progress *of_workers;
} ParallelFor;

/* Does them all, or fails with the error of the lowest-numbered task that fails. */
bool skm_parallel_for(const ParallelFor *loop, skm_error *error);

#endif
