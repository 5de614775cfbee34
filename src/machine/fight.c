/* Questions about a compiled fight. */
#include "machine/fight.h"

#include <math.h>
#include <stdio.h>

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

void skm_cell_describe(const skm_fight *fight, Cell cell, char *text, size_t capacity) {
  const CellInfo *info = &fight->cells[cell];
  const char *who = skm_fight_name(fight, SKM_KIND_FIGHTER, info->fighter);
  const char *status = skm_fight_name(fight, SKM_KIND_STATUS, info->subject);
  who = who ? who : "nobody";
  status = status ? status : "";
  switch (info->kind) {
  case CELL_STAT:
    snprintf(text, capacity, "%s.%s", who, skm_fight_name(fight, SKM_KIND_STAT, info->subject));
    break;
  case CELL_SHARED:
    snprintf(text, capacity, "shared.%s", skm_fight_name(fight, SKM_KIND_SHARED, info->subject));
    break;
  case CELL_STATUS: snprintf(text, capacity, "%s on %s", status, who); break;
  case CELL_STACKS: snprintf(text, capacity, "the stacks of %s on %s", status, who); break;
  case CELL_SOURCE: snprintf(text, capacity, "the source of %s on %s", status, who); break;
  case CELL_COOLDOWN:
    snprintf(text, capacity, "%s's cooldown of %s", who,
             skm_fight_name(fight, SKM_KIND_ACTION, info->subject));
    break;
  case CELL_PLAN:
  case CELL_PLAN_TARGET: snprintf(text, capacity, "%s's committed move", who); break;
  case CELL_WAVE: snprintf(text, capacity, "the wave"); break;
  case CELL_ROUND: snprintf(text, capacity, "round"); break;
  default: snprintf(text, capacity, "the order of turns");
  }
}
