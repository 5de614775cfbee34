#include "analysis/odds_loop.h"

#include "base/assert.h"
#include "base/threads.h"

typedef struct RunningOddsLoop {
  const OddsLoop *loop;
  skm_odds_options options;
  Progress of_workers[MOST_THREADS];
} RunningOddsLoop;

static bool work(void *context, int worker, uint64_t task, skm_error *error) {
  const RunningOddsLoop *running = context;
  skm_odds_options options = running->options;
  options.progress = running->of_workers[worker].report;
  options.progress_context = running->of_workers[worker].context;
  return running->loop->work(running->loop->context, running->loop->first + task, &options, error);
}

static bool collect(void *context, uint64_t task, skm_error *error) {
  const OddsLoop *loop = ((const RunningOddsLoop *)context)->loop;
  return loop->collect(loop->context, loop->first + task, error);
}

bool skm_odds_loop_run(const OddsLoop *loop, const skm_odds_options *options, skm_error *error) {
  ASSERT(options->threads >= 1 && options->threads <= MOST_THREADS);
  if (loop->first >= loop->end)
    return true;
  uint64_t count = loop->end - loop->first;
  int workers = count < (uint64_t)options->threads ? (int)count : options->threads;
  RunningOddsLoop running = {.loop = loop, .options = *options};
  running.options.threads = options->threads / workers;
  ParallelFor tasks = {.count = count,
                       .workers = workers,
                       .work = work,
                       .context = &running,
                       .progress = {options->progress, options->progress_context, loop->stage, 0, count},
                       .weight = 1,
                       .collect = loop->collect ? collect : NULL,
                       .of_workers = running.of_workers};
  return skm_parallel_for(&tasks, error);
}
