/* The names that results are written with. A shard keeps them, so that merging needs no fight file. */
#ifndef SKM_BALANCE_CAST_H
#define SKM_BALANCE_CAST_H

#include "fight/fight.h"

typedef struct Cast {
  const char *title;
  skm_fighter *fighters; /* only name, definition, side and wave are sure to be filled */
  int fighter_count;
  NameTable measures;
  const NameTable *actions;    /* NULL in a shard's, since sampled odds name no move */
  bool commits_at_round_start; /* false in a shard's, since only solved odds tell of it */
} Cast;

/* Borrows its text from the fight. False if memory is refused. */
bool skm_cast_of(const skm_fight *fight, Arena *arena, Cast *cast, skm_error *error);

/* Each gives NULL out of range. */
static inline const skm_fighter *fighter_in(const Cast *cast, int fighter) {
  return fighter >= 0 && fighter < cast->fighter_count ? &cast->fighters[fighter] : NULL;
}

static inline const char *fighter_name(const Cast *cast, int fighter) {
  return fighter_in(cast, fighter) ? cast->fighters[fighter].name : NULL;
}

static inline const char *action_name(const Cast *cast, int action) {
  return cast->actions && (uint32_t)action < cast->actions->count ? cast->actions->names[action].text : NULL;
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
