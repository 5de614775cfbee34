#include "odds/guide.h"

#include "base/threads.h"
#include "fight/state.h"

enum { USUAL_EFFORT = 2, USUAL_MAX_TURNS = 10000 };

static bool read_options(Guide *guide, const skm_odds_options *given, skm_error *error) {
  skm_odds_options *options = &guide->options;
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
  if (options->from && options->from->machine->fight != guide->fight)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "the state to start from belongs to another fight");
  if (options->threads < 1 || options->threads > MOST_THREADS)
    options->threads = options->threads < 1 ? 1 : MOST_THREADS;
  if (options->effort == 0)
    options->effort = USUAL_EFFORT;
  if (options->max_turns == 0)
    options->max_turns = USUAL_MAX_TURNS;
  guide->origin = options->from ? options->from->machine : NULL;
  return true;
}

Guide *skm_guide_create(const skm_fight *fight, const bool *free, const skm_odds_options *options,
                        skm_error *error) {
  Guide *guide =
      skm_allocate(&fight->arena.allocator, 1, sizeof *guide + fight->fighter_count * sizeof(bool));
  if (!guide) {
    skm_fail_memory(error);
    return NULL;
  }
  guide->fight = fight;
  guide->free = (bool *)(guide + 1);
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    guide->free[fighter] = free ? free[fighter] : fighter_is_free(fight, fighter);
    if (guide->free[fighter])
      guide->chooses[fight->fighters[fighter].about.side] = true;
  }
  if (read_options(guide, options, error))
    return guide;
  skm_guide_free(guide);
  return NULL;
}

void skm_guide_free(Guide *guide) {
  if (!guide)
    return;
  skm_solution_free(guide->solution);
  if (!guide->borrows_policy)
    skm_policy_free(guide->policy);
  skm_release(guide_allocator(guide), guide);
}

void skm_guide_borrow_policy(Guide *guide, const Guide *teacher) {
  guide->policy = teacher ? teacher->policy : NULL;
  guide->borrows_policy = guide->policy != NULL;
}

bool skm_guide_abandon_solution(Guide *guide, skm_error *error) {
  guide->too_large =
      guide->options.approach != SKM_SOLVE && guide->solution && skm_solution_too_large(guide->solution);
  if (!guide->too_large) {
    *error = guide->failure;
    return false;
  }
  skm_solution_free(guide->solution);
  guide->solution = NULL;
  return true;
}

bool skm_guide_solve(Guide *guide, skm_error *error) {
  const skm_odds_options *options = &guide->options;
  if (guide->solution || guide->policy || guide->too_large || options->approach == SKM_SEARCH)
    return true;
  SolutionOptions how = {.free = guide->free,
                         .memory = options->memory,
                         .budgeted = options->approach != SKM_SOLVE,
                         .progress = options->progress,
                         .progress_context = options->progress_context};
  guide->solution = skm_solution_create(guide->fight, &how, &guide->failure);
  bool done = false;
  return (guide->solution && skm_solution_ask(guide->solution, guide->origin) &&
          skm_solution_work(guide->solution, 0, &done)) ||
         skm_guide_abandon_solution(guide, error);
}

bool skm_guide_prepare(Guide *guide, skm_error *error) {
  if (guide->policy || !(guide->chooses[SKM_HEROES] || guide->chooses[SKM_MONSTERS]))
    return true;
  if (!skm_guide_solve(guide, error))
    return false;
  if (!guide->solution)
    guide->policy = skm_policy_train(guide->fight, guide->free, guide->origin, &guide->options, error);
  return guide->solution || guide->policy;
}

const char *skm_guide_note(const Guide *guide) {
  return guide->too_large ? guide->failure.message : NULL;
}
