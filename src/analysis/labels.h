/* The names that results are written with. A shard keeps them, so that merging needs no fight file. */
#ifndef SKM_ANALYSIS_LABELS_H
#define SKM_ANALYSIS_LABELS_H

#include "machine/fight.h"
#include <skirmish/analysis.h>

typedef struct ResultLabels {
  skm_subject subject;
  skm_fighter *fighters; /* only name, definition, side and wave are sure to be filled */
  int fighter_count;
  NameTable measures;
  NameTable means;             /* the measures and then the goal, for skm_figure_find */
  int wave_total;              /* that a whole run meets; 0 in a shard that does not say */
  NameTable caveats;           /* the same texts as in the subject, for finding one again */
  const NameTable *actions;    /* NULL in a shard's, since sampled odds name no move */
  bool commits_at_round_start; /* false in a shard's, since only solved odds tell of it */
} ResultLabels;

/* Borrows its text from the fight. False if memory is refused. */
bool skm_labels_of(const skm_fight *fight, Arena *arena, ResultLabels *labels, skm_error *error);

/* Names the figures of the subject, once the measures and the goal are known. False if memory is refused. */
bool skm_labels_name_figures(ResultLabels *labels, Arena *arena, skm_error *error);

/* The same with those of a definition. */
bool skm_labels_read_figures(ResultLabels *labels, Arena *arena, const skm_definition *definition,
                             skm_error *error);

/* Copies a caveat into the subject, unless it is there already. False if memory is refused. */
bool skm_labels_add_caveat(ResultLabels *labels, Arena *arena, const char *text, skm_error *error);

/* The same for each caveat of a fight. */
bool skm_labels_add_caveats(ResultLabels *labels, Arena *arena, const skm_fight *fight, skm_error *error);

static inline bool is_goal(const skm_subject *subject, int figure) {
  return subject->goal && figure == subject->main_figure;
}

/* Whether the option `only_win` still gives this figure. */
static inline bool is_headline(const skm_subject *subject, int figure) {
  return figure == SKM_FIGURE_WIN || figure == subject->main_figure;
}

/* Whether chance decides which monsters take part. */
static inline bool has_drawn_waves(const ResultLabels *labels) {
  return labels->wave_total > 0 && labels->fighters[labels->fighter_count - 1].wave >= labels->wave_total;
}

static inline const char *figure_name(const ResultLabels *labels, int figure) {
  return labels->subject.figures[figure];
}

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
