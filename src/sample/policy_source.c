#include "sample/policy_source.h"

#include "base/threads.h"
#include "learn/trained.h"
#include "machine/state.h"

enum { USUAL_EFFORT = 2, USUAL_MAX_TURNS = 10000 };

static bool read_options(PolicySource *source, const skm_odds_options *given, skm_error *error) {
  skm_odds_options *options = &source->options;
  skm_options_read(options, sizeof *options, given);
  if ((unsigned)options->approach > SKM_SEARCH)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "there is no approach number %d", (int)options->approach);
  if (options->effort < 0 || options->effort > MOST_EFFORT)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "the effort must be from 1 to %d, not %d", MOST_EFFORT,
                    options->effort);
  if (options->max_turns < 0)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "the limit on turns cannot be negative");
  if (options->precision != 0 && !(options->precision >= 1e-6))
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "the precision must be at least 0.0001%%");
  if (options->from && options->from->machine->fight != source->fight)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "the state to start from belongs to another fight");
  if (options->threads < 1 || options->threads > MOST_THREADS)
    options->threads = options->threads < 1 ? 1 : MOST_THREADS;
  options->effort = skm_trained_effort(options->trained, options->effort ? options->effort : USUAL_EFFORT);
  if (options->max_turns == 0)
    options->max_turns = USUAL_MAX_TURNS;
  source->origin = options->from ? options->from->machine : NULL;
  return true;
}

PolicySource *skm_policy_source_create(const skm_fight *fight, const bool *perfect,
                                       const skm_odds_options *options, skm_error *error) {
  PolicySource *source =
      skm_allocate(&fight->arena.allocator, 1, sizeof *source + fight->fighter_count * sizeof(bool));
  if (!source) {
    skm_fail_memory(error);
    return NULL;
  }
  source->fight = fight;
  source->perfect = (bool *)(source + 1);
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    source->perfect[fighter] = perfect ? perfect[fighter] : fighter_plays_perfectly(fight, fighter);
    if (source->perfect[fighter])
      source->chooses[fight->fighters[fighter].about.side] = true;
  }
  if (read_options(source, options, error))
    return source;
  skm_policy_source_free(source);
  return NULL;
}

void skm_policy_source_free(PolicySource *source) {
  if (!source)
    return;
  skm_solution_free(source->solution);
  skm_training_free(source->training);
  if (!source->borrows_policy)
    skm_policy_free(source->policy);
  skm_release(source_allocator(source), source);
}

void skm_policy_source_borrow_policy(PolicySource *source, const PolicySource *teacher) {
  source->policy = teacher ? teacher->policy : NULL;
  source->borrows_policy = source->policy != NULL;
}

bool skm_policy_source_abandon_solution(PolicySource *source, skm_error *error) {
  source->too_large =
      source->options.approach != SKM_SOLVE && source->solution && skm_solution_too_large(source->solution);
  if (!source->too_large) {
    *error = source->failure;
    return false;
  }
  skm_solution_free(source->solution);
  source->solution = NULL;
  return true;
}

static bool anyone_chooses(const PolicySource *source) {
  return source->chooses[SKM_HEROES] || source->chooses[SKM_MONSTERS];
}

static bool may_solve(const PolicySource *source) {
  return !source->policy && !source->too_large && source->options.approach != SKM_SEARCH;
}

bool skm_policy_source_wants_solution(const PolicySource *source) {
  return may_solve(source) && (source->options.approach != SKM_SIMULATE || anyone_chooses(source));
}

static bool start_solving(PolicySource *source) {
  const skm_odds_options *options = &source->options;
  SolutionOptions how = {.perfect = source->perfect,
                         .memory = options->memory,
                         .budgeted = options->approach != SKM_SOLVE,
                         .progress = options->progress,
                         .progress_context = options->progress_context};
  source->solution = skm_solution_create(source->fight, &how, &source->failure);
  return source->solution && skm_solution_ask(source->solution, source->origin);
}

bool skm_policy_source_solve_for(PolicySource *source, uint64_t steps, bool *done, skm_error *error) {
  *done = true;
  if (!may_solve(source) || (source->solution && !source->solving))
    return true;
  bool ok = (source->solution || start_solving(source)) && skm_solution_work(source->solution, steps, done);
  *done |= !ok;
  source->solving = !*done;
  return ok || skm_policy_source_abandon_solution(source, error);
}

bool skm_policy_source_solve(PolicySource *source, skm_error *error) {
  bool done = false;
  return skm_policy_source_solve_for(source, 0, &done, error);
}

bool skm_policy_source_prepare_for(PolicySource *source, uint64_t turns, bool *done, skm_error *error) {
  *done = true;
  if (source->policy || !anyone_chooses(source))
    return true;
  if (source->solution) {
    skm_solution_want_all_ties(source->solution);
    if (skm_solution_work(source->solution, turns * STEPS_PER_TURN, done))
      return true;
    *done = true;
    if (!skm_policy_source_abandon_solution(source, error))
      return false;
  }
  if (!source->training)
    source->training =
        skm_training_create(source->fight, source->perfect, source->origin, &source->options, error);
  bool ok = source->training && skm_training_work(source->training, turns, &source->policy, error);
  *done = !ok || source->policy;
  if (*done) {
    skm_training_free(source->training);
    source->training = NULL;
  }
  return ok;
}

bool skm_policy_source_prepare(PolicySource *source, skm_error *error) {
  bool done = false;
  return !anyone_chooses(source) ||
         (skm_policy_source_solve(source, error) && skm_policy_source_prepare_for(source, 0, &done, error));
}

Progress skm_policy_source_progress(const PolicySource *source) {
  if (!may_solve(source))
    return source_progress(source, anyone_chooses(source) ? "training" : "sampling", 0);
  Progress progress = source_progress(source, "solving", 0);
  progress.done = source->solution ? skm_solution_size(source->solution) : 0;
  return progress;
}

const char *skm_policy_source_note(const PolicySource *source) {
  return source->too_large ? source->failure.message : NULL;
}
