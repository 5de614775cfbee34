/* Odds in slices. A task solves, then trains, then samples, and leaves out each stage that it does not need.
 */
#include "odds/odds.h"

#include "base/assert.h"

typedef enum TaskStage { TASK_SOLVING, TASK_TRAINING, TASK_SAMPLING, TASK_DONE, TASK_FAILED } TaskStage;

struct skm_odds_task {
  PolicySource *source;
  TaskStage stage;
  Sampler *sampler; /* while solving, the one that makes the estimate, if any */
  bool tried_estimate;
  skm_odds *odds;
  skm_error failure;
};

skm_status skm_odds_task_create(const skm_fight *fight, const skm_odds_options *options, skm_odds_task **task,
                                skm_error *error) {
  skm_error failure;
  PolicySource *source = skm_policy_source_create(fight, NULL, options, &failure);
  *task = source ? skm_allocate(source_allocator(source), 1, sizeof **task) : NULL;
  if (*task) {
    (*task)->source = source;
  } else if (source) {
    skm_fail_memory(&failure);
    skm_policy_source_free(source);
  }
  return skm_finish(*task != NULL, &failure, error);
}

void skm_odds_task_free(skm_odds_task *task) {
  if (!task)
    return;
  const skm_allocator *allocator = source_allocator(task->source);
  skm_odds_free(task->odds);
  skm_sampler_free(task->sampler);
  skm_policy_source_free(task->source);
  skm_release(allocator, task);
}

static bool sample(skm_odds_task *task, uint64_t turns, bool *done) {
  skm_odds *odds = skm_sampler_work(task->sampler, turns, done, &task->failure)
                       ? skm_sampler_odds_so_far(task->sampler, &task->failure)
                       : NULL;
  if (odds) {
    skm_odds_free(task->odds);
    task->odds = odds;
  }
  return odds != NULL;
}

static void drop_sampler(skm_odds_task *task) {
  skm_sampler_free(task->sampler);
  task->sampler = NULL;
}

/* The estimate is a courtesy, so whatever fails in it is left for the solver to meet. */
static void estimate(skm_odds_task *task, uint64_t turns) {
  const PolicySource *source = task->source;
  if (!task->tried_estimate && !source->chooses[SKM_HEROES] && !source->chooses[SKM_MONSTERS]) {
    skm_odds_options options = source->options;
    options.shared_dice = true; /* which needs no tables to be made first */
    options.threads = 1;
    options.progress = NULL;
    task->sampler = skm_sampler_create(source->fight, &options, &task->failure);
  }
  task->tried_estimate = true;
  bool done = false;
  if (task->sampler && (!sample(task, turns, &done) || done))
    drop_sampler(task);
}

static bool solve(skm_odds_task *task, uint64_t steps) {
  enum { SHARE_FOR_ESTIMATE = 8 };
  PolicySource *source = task->source;
  bool done = true;
  if (skm_policy_source_wants_solution(source) &&
      !skm_policy_source_solve_for(source, steps, &done, &task->failure))
    return false;
  if (!done) {
    estimate(task, steps / STEPS_PER_TURN / SHARE_FOR_ESTIMATE + 1);
    return true;
  }
  drop_sampler(task);
  skm_odds *solved = NULL;
  if (!skm_solved_odds(source, &solved, &task->failure))
    return false;
  task->stage = solved ? TASK_DONE : TASK_TRAINING;
  if (solved) {
    skm_odds_free(task->odds);
    task->odds = solved;
  }
  return true;
}

static bool train(skm_odds_task *task, uint64_t turns) {
  bool done = false;
  if (!skm_policy_source_prepare_for(task->source, turns, &done, &task->failure))
    return false;
  if (!done)
    return true;
  task->stage = TASK_SAMPLING;
  return (task->sampler = skm_sampler_borrow(task->source, &task->failure)) != NULL;
}

static bool work_on_stage(skm_odds_task *task, uint64_t steps) {
  uint64_t turns = steps > 0 ? steps / STEPS_PER_TURN + 1 : 0;
  if (task->stage == TASK_SOLVING)
    return solve(task, steps);
  if (task->stage == TASK_TRAINING)
    return train(task, turns);
  ASSERT(task->stage == TASK_SAMPLING);
  bool done = false;
  if (!sample(task, turns, &done))
    return false;
  task->stage = done ? TASK_DONE : TASK_SAMPLING;
  return true;
}

skm_status skm_odds_task_work(skm_odds_task *task, uint64_t steps, bool *done, skm_error *error) {
  for (bool first = true; task->stage < TASK_DONE && (first || steps == 0); first = false)
    if (!work_on_stage(task, steps))
      task->stage = TASK_FAILED;
  *done = task->stage == TASK_DONE;
  return skm_finish(task->stage != TASK_FAILED, &task->failure, error);
}

const skm_odds *skm_odds_task_current(const skm_odds_task *task) {
  return task->stage == TASK_FAILED ? NULL : task->odds;
}

const char *skm_odds_task_stage(const skm_odds_task *task, uint64_t *done, uint64_t *total) {
  Progress progress = {.stage = "done"};
  if (task->stage == TASK_SAMPLING)
    progress = skm_sampler_progress(task->sampler);
  else if (task->stage < TASK_SAMPLING)
    progress = skm_policy_source_progress(task->source);
  if (done)
    *done = progress.done;
  if (total)
    *total = progress.total;
  return progress.stage;
}

skm_status skm_odds_compute(const skm_fight *fight, const skm_odds_options *options, skm_odds **odds,
                            skm_error *error) {
  skm_odds_task *task = NULL;
  bool done = false;
  *odds = NULL;
  skm_status status = skm_odds_task_create(fight, options, &task, error);
  if (task && (status = skm_odds_task_work(task, 0, &done, error)) == SKM_OK) {
    *odds = task->odds;
    task->odds = NULL;
  }
  skm_odds_task_free(task);
  return status;
}
