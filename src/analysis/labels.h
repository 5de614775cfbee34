/* The names that results are written with. A shard keeps them, so that merging needs no fight file. */
#ifndef SKM_ANALYSIS_LABELS_H
#define SKM_ANALYSIS_LABELS_H

#include "machine/fight.h"

typedef struct ResultLabels {
  const char *title;
  skm_fighter *fighters; /* only name, definition, side and wave are sure to be filled */
  int fighter_count;
  NameTable measures;
  const NameTable *actions;    /* NULL in a shard's, since sampled odds name no move */
  bool commits_at_round_start; /* false in a shard's, since only solved odds tell of it */
} ResultLabels;

/* Borrows its text from the fight. False if memory is refused. */
bool skm_labels_of(const skm_fight *fight, Arena *arena, ResultLabels *labels, skm_error *error);

/* Each gives NULL out of range. */
static inline const skm_fighter *fighter_in(const ResultLabels *labels, int fighter) {
  return fighter >= 0 && fighter < labels->fighter_count ? &labels->fighters[fighter] : NULL;
}

static inline const char *fighter_name(const ResultLabels *labels, int fighter) {
  return fighter_in(labels, fighter) ? labels->fighters[fighter].name : NULL;
}

static inline const char *action_name(const ResultLabels *labels, int action) {
  return labels->actions && (uint32_t)action < labels->actions->count ? labels->actions->names[action].text
                                                                      : NULL;
}

static inline const Model *model_of(const skm_definition *definition) {
  return &definition->layer->model;
}

static inline const skm_allocator *allocator_of(const skm_definition *definition) {
  return &definition->layer->arena.allocator;
}

/* The file's title, or its name if it has none. */
const char *skm_title_of(const skm_definition *definition);

#endif
