/* Questions about a compiled fight. */
#include "machine/fight.h"

#include "base/format_limits.h"
#include <math.h>

void skm_fight_free(skm_fight *fight) {
  if (!fight)
    return;
  ModelLayer *layer = fight->layer;
  Arena arena = fight->arena;
  skm_arena_free(&arena);
  skm_layer_release(layer);
}

const char *skm_fight_title(const skm_fight *fight) {
  const Model *model = fight->model;
  return model->title ? model->title : model->sources[0]->name;
}

static const NameTable *names_of(const skm_fight *fight, skm_kind kind) {
  static const NameTable none = {0};
  if (kind == SKM_KIND_FIGHTER)
    return &fight->fighter_names;
  return (unsigned)kind < KIND_COUNT ? &fight->model->names[kind] : &none;
}

static bool in_range(const skm_fight *fight, skm_kind kind, int index) {
  return index >= 0 && index < skm_fight_count(fight, kind);
}

int skm_fight_count(const skm_fight *fight, skm_kind kind) {
  return (int)names_of(fight, kind)->count;
}

const char *skm_fight_name(const skm_fight *fight, skm_kind kind, int index) {
  return in_range(fight, kind, index) ? names_of(fight, kind)->names[index].text : NULL;
}

int skm_fight_find(const skm_fight *fight, skm_kind kind, const char *name) {
  return name ? skm_names_find_text(names_of(fight, kind), name) : SKM_NONE;
}

const skm_fighter *skm_fight_fighter(const skm_fight *fight, int fighter) {
  return in_range(fight, SKM_KIND_FIGHTER, fighter) ? &fight->fighters[fighter].about : NULL;
}

double skm_fight_param(const skm_fight *fight, int param) {
  return in_range(fight, SKM_KIND_PARAM, param) ? fight->params[param] : NAN;
}

const StatColumn *skm_fight_column(const skm_fight *fight, int fighter, int stat) {
  if (fighter == SKM_NONE)
    return in_range(fight, SKM_KIND_SHARED, stat) ? fight->shared[stat] : NULL;
  bool exists = in_range(fight, SKM_KIND_FIGHTER, fighter) && in_range(fight, SKM_KIND_STAT, stat);
  return exists ? fight->stats[stat] : NULL;
}

int skm_action_slot(const skm_fighter *fighter, uint32_t action) {
  for (int slot = 0; slot < fighter->action_count; slot++)
    if (fighter->actions[slot] == (int)action)
      return slot;
  return SKM_NONE;
}

static unsigned uses_of(const skm_fight *fight, int fighter, int stat) {
  const StatColumn *column = skm_fight_column(fight, fighter, stat);
  return column ? column->uses[fighter == SKM_NONE ? 0 : fighter] : 0;
}

bool skm_fight_stat_changes(const skm_fight *fight, int fighter, int stat) {
  return (uses_of(fight, fighter, stat) & STAT_CHANGES) != 0;
}

bool skm_fight_stat_matters(const skm_fight *fight, int fighter, int stat) {
  return (uses_of(fight, fighter, stat) & STAT_READ) != 0;
}

bool skm_fight_commits_at_round_start(const skm_fight *fight) {
  return fight->model->commits_at_round_start;
}

const char *skm_fight_file(const skm_fight *fight, int index, const char **text, size_t *size) {
  if ((uint32_t)index >= fight->model->source_count)
    return NULL;
  const Source *source = fight->model->sources[index];
  *text = source->text;
  *size = source->size;
  return source->name;
}

bool skm_fight_is_edited(const skm_fight *fight) {
  return fight->model->latest_edit != NULL;
}

const char *skm_fight_goal(const skm_fight *fight) {
  return fight->model->goal ? fight->model->goal_text : NULL;
}

int skm_fight_caveat_count(const skm_fight *fight) {
  return (int)fight->caveat_count;
}

const char *skm_fight_caveat(const skm_fight *fight, int index, const char **about) {
  Caveat caveat = (uint32_t)index < fight->caveat_count ? fight->caveats[index] : (Caveat){NULL, NULL};
  if (about)
    *about = caveat.about;
  return caveat.text;
}

bool skm_fight_stat_is_hidden(const skm_fight *fight, int fighter, int stat) {
  return skm_stat_is_hidden(fight->model, (uint32_t)stat, fighter == SKM_NONE);
}

int skm_find_slot(const skm_fight *fight, int fighter, int action) {
  const skm_fighter *about = skm_fight_fighter(fight, fighter);
  return about ? skm_action_slot(about, (uint32_t)action) : SKM_NONE;
}

const char *skm_fight_window(const skm_fight *fight, int fighter, int action) {
  int slot = skm_find_slot(fight, fighter, action);
  if (slot == SKM_NONE || fight->fighters[fighter].windows[slot].kind == WINDOW_NONE)
    return NULL;
  return skm_window_name(fight->model, fight->fighters[fighter].windows[slot]);
}

bool skm_fight_is_card(const skm_fight *fight, int fighter, int action) {
  int slot = skm_find_slot(fight, fighter, action);
  return slot != SKM_NONE && fight->fighters[fighter].cards[slot] != NO_CELL;
}

int skm_fight_active_places(const skm_fight *fight, skm_side side) {
  return (unsigned)side <= SKM_MONSTERS && fight->active[side] < MOST_FIGHTERS ? (int)fight->active[side] : 0;
}

int skm_fight_round_ticks(const skm_fight *fight) {
  return (int)fight->round_ticks;
}

int skm_fight_wave_total(const skm_fight *fight) {
  return (int)fight->wave_total;
}

int skm_fight_wave_number(const skm_fight *fight, int wave) {
  return (uint32_t)wave < fight->wave_count ? (int)fight->wave_numbers[wave] : 0;
}

const StopRow *skm_find_stop(const skm_fight *fight, StopKind kind, uint32_t fighter) {
  for (const StopRow *row = fight->stops; row < fight->stops + fight->stop_count; row++)
    if (stop_kind(row->stop) == kind && stop_fighter(row->stop) == fighter)
      return row;
  return NULL;
}
