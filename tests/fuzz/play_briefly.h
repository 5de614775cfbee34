/* The part that the fuzz targets for fight files share. */
#ifndef SKM_TESTS_PLAY_BRIEFLY_H
#define SKM_TESTS_PLAY_BRIEFLY_H

#include "base/memory.h"

#include <skirmish/state.h>
#include <stdlib.h>

enum { BRIEF_STEPS = 12 };

/* A failure must say what went wrong. */
static inline bool went_well(skm_status status, const skm_error *error) {
  if (status != SKM_OK && (error->status != status || !error->message[0]))
    abort();
  return status == SKM_OK;
}

static inline void take_steps(skm_state *state, skm_error *error) {
  for (int step = 0; step < BRIEF_STEPS && skm_state_outcome(state) == SKM_OPEN; step++) {
    int count = skm_state_choice_count(state);
    skm_status status = skm_state_chooser(state) == SKM_NONE ? skm_state_advance(state, error)
                        : count > 0 && step % 2
                            ? skm_state_apply(state, skm_state_choice(state, step / 2 % count), error)
                            : skm_state_apply_tactics(state, NULL, error);
    if (!went_well(status, error))
      return;
  }
}

/* Loads, compiles and plays a few turns, within a cap on memory. */
static inline void play_briefly(const char *name, const char *text, size_t size, skm_load_options options) {
  MemoryBudget budget = {.parent = skm_allocator_or_default(NULL), .limit = 32 << 20};
  skm_allocator allocator = skm_budget_allocator(&budget);
  skm_definition *definition = NULL;
  skm_fight *fight = NULL;
  skm_state *state = NULL;
  skm_error error;
  options.size = sizeof options;
  options.allocator = &allocator;
  bool ok = went_well(skm_definition_load(name, text, size, &options, &definition, &error), &error);
  for (int i = 0; ok && skm_definition_warning(definition, i, &error); i++)
    if (!error.message[0])
      abort();
  if (ok && went_well(skm_fight_compile(definition, &fight, &error), &error) &&
      went_well(skm_state_start(fight, size, &state, &error), &error))
    take_steps(state, &error);
  skm_state_free(state);
  skm_fight_free(fight);
  skm_definition_free(definition);
  if (budget.used != 0)
    abort();
}

#endif
