#include "base/parallel.h"

#include "base/assert.h"
#include "base/threads.h"
#include <stdatomic.h>

typedef struct LoopState {
  const ParallelFor *loop;
  atomic_uint_fast64_t claimed, finished, collected;
  atomic_bool ready[PARALLEL_WINDOW]; /* finished, but not yet collected */
  atomic_bool stopped;
  atomic_flag writing; /* guards the two below */
  uint64_t failed;
  skm_error *error;
} LoopState;

bool skm_progress_report(const Progress *progress, skm_error *error) {
  return !progress->report ||
         progress->report(progress->context, progress->stage, progress->done, progress->total) ||
         skm_fail_cancelled(error);
}

/* Tasks are claimed in order and a claimed one is always run, so the lowest failure is always met. A long
 * task that gave up because the loop had stopped does not hide the cause. */
static void note_failure(LoopState *state, uint64_t task, const skm_error *failure) {
  while (atomic_flag_test_and_set(&state->writing))
    continue;
  bool gave_up = atomic_exchange(&state->stopped, true) && failure->status == SKM_CANCELLED;
  if (!gave_up && task < state->failed) {
    state->failed = task;
    *state->error = *failure;
  }
  atomic_flag_clear(&state->writing);
}

static bool helper_goes_on(void *context, const char *stage, uint64_t done, uint64_t total) {
  (void)stage, (void)done, (void)total;
  LoopState *state = context;
  return !atomic_load(&state->stopped);
}

/* The caller hears of the whole loop's progress in place of one task's. */
static bool leader_goes_on(void *context, const char *stage, uint64_t done, uint64_t total) {
  LoopState *state = context;
  Progress progress = state->loop->progress;
  progress.done += atomic_load(&state->finished) * state->loop->weight;
  skm_error failure;
  if (!atomic_load(&state->stopped) && !skm_progress_report(&progress, &failure))
    note_failure(state, 0, &failure);
  return helper_goes_on(context, stage, done, total);
}

static bool claim(LoopState *state, uint64_t *task) {
  const ParallelFor *loop = state->loop;
  uint_fast64_t next = atomic_load(&state->claimed);
  while (next < loop->count && (!loop->collect || next < atomic_load(&state->collected) + PARALLEL_WINDOW)) {
    if (atomic_compare_exchange_weak(&state->claimed, &next, next + 1)) {
      *task = next;
      return true;
    }
  }
  return false;
}

static void collect_ready(LoopState *state) {
  const ParallelFor *loop = state->loop;
  uint64_t task = atomic_load(&state->collected);
  while (!atomic_load(&state->stopped) && atomic_load(&state->ready[task % PARALLEL_WINDOW])) {
    ASSERT(task < loop->count);
    skm_error failure;
    if (!loop->collect(loop->context, task, &failure))
      note_failure(state, task, &failure);
    atomic_store(&state->ready[task % PARALLEL_WINDOW], false);
    atomic_store(&state->collected, ++task);
  }
}

/* Only the calling thread collects, and only it can hear the caller ask to stop. So it may have to stay after
 * the last task is claimed. */
static bool is_needed(LoopState *state, bool leads) {
  const ParallelFor *loop = state->loop;
  if (leads && loop->collect)
    return atomic_load(&state->collected) < loop->count;
  return atomic_load(leads && loop->of_workers ? &state->finished : &state->claimed) < loop->count;
}

static void take_tasks(void *context, int worker) {
  LoopState *state = context;
  const ParallelFor *loop = state->loop;
  bool leads = worker == 0;
  skm_progress_fn goes_on = leads ? leader_goes_on : helper_goes_on;
  if (loop->of_workers)
    loop->of_workers[worker] = (Progress){.report = goes_on, .context = state};
  while (is_needed(state, leads) && goes_on(state, NULL, 0, 0)) {
    uint64_t task = 0;
    skm_error failure;
    if (!claim(state, &task)) {
      if (is_needed(state, leads))
        skm_nap();
    } else if (loop->work(loop->context, worker, task, &failure)) {
      atomic_fetch_add(&state->finished, 1);
      if (loop->collect)
        atomic_store(&state->ready[task % PARALLEL_WINDOW], true);
    } else {
      note_failure(state, task, &failure);
    }
    if (leads && loop->collect)
      collect_ready(state);
  }
}

bool skm_parallel_for(const ParallelFor *loop, skm_error *error) {
  if (loop->count == 0)
    return true;
  LoopState state = {.loop = loop, .writing = ATOMIC_FLAG_INIT, .failed = UINT64_MAX, .error = error};
  int workers = loop->count < (uint64_t)loop->workers ? (int)loop->count : loop->workers;
  skm_run_workers(workers, take_tasks, &state);
  return !atomic_load(&state.stopped);
}
