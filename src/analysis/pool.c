#include "analysis/pool.h"

#include "base/threads.h"
#include <stdatomic.h>

typedef struct Crew {
  const Pool *pool;
  const skm_odds_options *options;
  int threads_each;
  atomic_uint_fast64_t claimed, collected, finished;
  atomic_bool ready[POOL_WINDOW];
  atomic_bool stopped;
  skm_error *error; /* written by whoever sets `stopped` */
} Crew;

static void stop(Crew *crew, const skm_error *failure) {
  if (!atomic_exchange(&crew->stopped, true))
    *crew->error = *failure;
}

static bool helper_goes_on(void *context, const char *stage, uint64_t done, uint64_t total) {
  (void)stage, (void)done, (void)total;
  Crew *crew = context;
  return !atomic_load(&crew->stopped);
}

/* The caller hears of the whole pool's progress in place of one item's. */
static bool leader_goes_on(void *context, const char *stage, uint64_t done, uint64_t total) {
  Crew *crew = context;
  const Pool *pool = crew->pool;
  const skm_odds_options *options = crew->options;
  if (options->progress && !options->progress(options->progress_context, pool->stage,
                                              atomic_load(&crew->finished), pool->end - pool->first)) {
    skm_error failure;
    skm_fail_cancelled(&failure);
    stop(crew, &failure);
  }
  return helper_goes_on(context, stage, done, total);
}

static void collect_ready(Crew *crew) {
  const Pool *pool = crew->pool;
  uint64_t item = atomic_load(&crew->collected);
  while (item < pool->end && !atomic_load(&crew->stopped) && atomic_load(&crew->ready[item % POOL_WINDOW])) {
    skm_error failure;
    if (pool->collect && !pool->collect(pool->context, item, &failure))
      stop(crew, &failure);
    atomic_store(&crew->ready[item % POOL_WINDOW], false);
    atomic_store(&crew->collected, ++item);
  }
}

static bool claim(Crew *crew, uint64_t *item) {
  uint_fast64_t next = atomic_load(&crew->claimed);
  while (next < crew->pool->end && next < atomic_load(&crew->collected) + POOL_WINDOW) {
    if (atomic_compare_exchange_weak(&crew->claimed, &next, next + 1)) {
      *item = next;
      return true;
    }
  }
  return false;
}

static void run_worker(void *context, int worker) {
  Crew *crew = context;
  const Pool *pool = crew->pool;
  bool leads = worker == 0;
  skm_odds_options options = *crew->options;
  options.threads = crew->threads_each;
  options.progress = leads ? leader_goes_on : helper_goes_on;
  options.progress_context = crew;
  /* The leader stays until all is collected, since only it can hear the caller ask to stop. */
  while (atomic_load(leads ? &crew->collected : &crew->claimed) < pool->end &&
         options.progress(crew, pool->stage, 0, 0)) {
    uint64_t item = 0;
    skm_error failure;
    if (!claim(crew, &item)) {
      skm_nap();
    } else if (pool->work(pool->context, item, &options, &failure)) {
      atomic_fetch_add(&crew->finished, 1);
      atomic_store(&crew->ready[item % POOL_WINDOW], true);
    } else {
      stop(crew, &failure);
    }
    if (leads)
      collect_ready(crew);
  }
}

bool skm_pool_run(const Pool *pool, const skm_odds_options *options, skm_error *error) {
  if (pool->first >= pool->end)
    return true;
  int threads = options->threads > 1 ? options->threads : 1;
  uint64_t others = pool->end - pool->first - 1;
  int workers = 1 + (others < (uint64_t)threads ? (int)others : threads - 1);
  Crew crew = {.pool = pool, .options = options, .threads_each = threads / workers, .error = error};
  atomic_store(&crew.claimed, pool->first);
  atomic_store(&crew.collected, pool->first);
  skm_run_workers(workers, run_worker, &crew);
  return !atomic_load(&crew.stopped);
}
