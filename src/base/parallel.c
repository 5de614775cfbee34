#include "base/parallel.h"

#include "base/threads.h"
#include <stdatomic.h>

typedef struct Crew {
  const ParallelFor *loop;
  atomic_uint_fast64_t claimed;
  atomic_bool stopped;
  atomic_flag writing; /* guards the two below */
  uint64_t failed;
  skm_error *error;
} Crew;

bool skm_progress_report(const Progress *progress, skm_error *error) {
  return !progress->report ||
         progress->report(progress->context, progress->stage, progress->done, progress->total) ||
         skm_fail_cancelled(error);
}

/* ParallelFor are claimed in order and a claimed one is always finished, so the lowest failure is always met.
 */
static void note_failure(Crew *crew, uint64_t task, const skm_error *failure) {
  atomic_store(&crew->stopped, true);
  while (atomic_flag_test_and_set(&crew->writing))
    continue;
  if (task < crew->failed) {
    crew->failed = task;
    *crew->error = *failure;
  }
  atomic_flag_clear(&crew->writing);
}

static void take_tasks(void *context, int worker) {
  Crew *crew = context;
  const ParallelFor *loop = crew->loop;
  Progress progress = loop->progress;
  skm_error failure;
  while (!atomic_load(&crew->stopped)) {
    uint64_t task = atomic_fetch_add(&crew->claimed, 1);
    if (task >= loop->count)
      return;
    progress.done = loop->progress.done + task * loop->weight;
    if ((worker == 0 && !skm_progress_report(&progress, &failure)) ||
        !loop->work(loop->context, worker, task, &failure))
      note_failure(crew, task, &failure);
  }
}

bool skm_parallel_for(const ParallelFor *loop, skm_error *error) {
  Crew crew = {.loop = loop, .writing = ATOMIC_FLAG_INIT, .failed = UINT64_MAX, .error = error};
  int workers = loop->count < (uint64_t)loop->workers ? (int)loop->count : loop->workers;
  skm_run_workers(workers, take_tasks, &crew);
  return !atomic_load(&crew.stopped);
}
