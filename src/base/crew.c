#include "base/crew.h"

#include "base/threads.h"
#include <stdatomic.h>

typedef struct Crew {
  const Chores *chores;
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

/* Chores are claimed in order and a claimed one is always finished, so the lowest failure is always met. */
static void note_failure(Crew *crew, uint64_t chore, const skm_error *failure) {
  atomic_store(&crew->stopped, true);
  while (atomic_flag_test_and_set(&crew->writing))
    continue;
  if (chore < crew->failed) {
    crew->failed = chore;
    *crew->error = *failure;
  }
  atomic_flag_clear(&crew->writing);
}

static void take_chores(void *context, int worker) {
  Crew *crew = context;
  const Chores *chores = crew->chores;
  Progress progress = chores->progress;
  skm_error failure;
  while (!atomic_load(&crew->stopped)) {
    uint64_t chore = atomic_fetch_add(&crew->claimed, 1);
    if (chore >= chores->count)
      return;
    progress.done = chores->progress.done + chore * chores->weight;
    if ((worker == 0 && !skm_progress_report(&progress, &failure)) ||
        !chores->work(chores->context, worker, chore, &failure))
      note_failure(crew, chore, &failure);
  }
}

bool skm_chores_run(const Chores *chores, skm_error *error) {
  Crew crew = {.chores = chores, .writing = ATOMIC_FLAG_INIT, .failed = UINT64_MAX, .error = error};
  int workers = chores->count < (uint64_t)chores->workers ? (int)chores->count : chores->workers;
  skm_run_workers(workers, take_chores, &crew);
  return !atomic_load(&crew.stopped);
}
