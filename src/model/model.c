#include "model/model.h"

#include "base/assert.h"
#include "base/format_limits.h"
#include <string.h>

const char *const skm_target_words[] = {[TARGET_NOT_GIVEN] = "",
                                        [TARGET_ENEMY] = "enemy",
                                        [TARGET_ALLY] = "ally",
                                        [TARGET_OTHER_ALLY] = "other_ally",
                                        [TARGET_FALLEN_ALLY] = "fallen_ally",
                                        [TARGET_SELF] = "self",
                                        [TARGET_ALL_ENEMIES] = "all_enemies",
                                        [TARGET_ALL_ALLIES] = "all_allies",
                                        [TARGET_RANDOM_ENEMY] = "random_enemy",
                                        [TARGET_BENCHED_ALLY] = "benched_ally",
                                        [TARGET_ATTACKER] = "attacker",
                                        [TARGET_ACTOR] = "actor",
                                        [TARGET_COUNT] = NULL};

ModelLayer *skm_layer_create(const skm_allocator *allocator, ModelLayer *below) {
  Arena arena = {.allocator = *allocator};
  ModelLayer *layer = ARENA_NEW(&arena, ModelLayer, 1);
  if (!layer)
    return NULL;
  layer->arena = arena;
  atomic_init(&layer->holders, 1);
  if (below) {
    layer->model = below->model;
    layer->below = skm_layer_hold(below);
  }
  return layer;
}

ModelLayer *skm_layer_hold(ModelLayer *layer) {
  atomic_fetch_add(&layer->holders, 1);
  return layer;
}

void skm_layer_release(ModelLayer *layer) {
  while (layer && atomic_fetch_sub(&layer->holders, 1) == 1) {
    ModelLayer *below = layer->below;
    skm_arena_free(&layer->arena);
    layer = below;
  }
}

static void inherit_entries(Entries *own, Entries inherited) {
  if (!own->given)
    *own = inherited;
}

static void inherit_nodes(const Node **own, const Node *const *inherited, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!own[i])
      own[i] = inherited[i];
}

void skm_action_inherit(ActionDef *own, const ActionDef *parent) {
  own->like = parent->like;
  if (parent->fault &&
      !(parent->faulty_row == ROW_COUNT ? own->cost.given : own->rows[parent->faulty_row] != NULL)) {
    own->fault = parent->fault;
    own->faulty_row = parent->faulty_row;
  }
  if (own->target == TARGET_NOT_GIVEN)
    own->target = parent->target;
  if (!own->rows[ROW_IF])
    own->condition_text = parent->condition_text;
  if (!own->rows[ROW_ONLY])
    own->only_text = parent->only_text;
  if (own->when.kind == WINDOW_NONE)
    own->when = parent->when;
  if (!own->caveats.given)
    own->caveats = parent->caveats;
  inherit_entries(&own->tags, parent->tags);
  inherit_nodes(own->rows, parent->rows, ROW_COUNT);
  inherit_entries(&own->element, parent->element);
  inherit_entries(&own->cost, parent->cost);
  inherit_entries(&own->gain, parent->gain);
  inherit_entries(&own->inflict, parent->inflict);
  inherit_entries(&own->cure, parent->cure);
}

ActionDef skm_model_action(const Model *model, uint32_t action) {
  ActionDef merged = *model->actions[action];
  while (merged.like != SKM_NONE)
    skm_action_inherit(&merged, model->actions[merged.like]);
  if (merged.target == TARGET_NOT_GIVEN)
    merged.target = TARGET_ENEMY;
  return merged;
}

static bool merge_entries(Entries *own, Entries inherited, Arena *arena) {
  if (inherited.count == 0)
    return true;
  Entry *items = ARENA_NEW(arena, Entry, (size_t)own->count + inherited.count);
  if (!items)
    return false;
  uint32_t count = own->count;
  for (uint32_t i = 0; i < count; i++)
    items[i] = own->items[i];
  for (uint32_t i = 0; i < inherited.count; i++) {
    uint32_t at = 0;
    while (at < own->count && items[at].index != inherited.items[i].index)
      at++;
    if (at == own->count)
      items[count++] = inherited.items[i];
    else if (items[at].blank && !inherited.items[i].blank)
      items[at] = inherited.items[i];
  }
  *own = (Entries){items, count, true};
  return true;
}

bool skm_fighter_inherit(FighterDef *own, const FighterDef *parent, Arena *arena) {
  own->like = parent->like;
  inherit_entries(&own->actions, parent->actions);
  inherit_entries(&own->deck, parent->deck);
  if (!own->caveats.given)
    own->caveats = parent->caveats;
  inherit_entries(&own->elements, parent->elements);
  inherit_entries(&own->armor_element, parent->armor_element);
  inherit_entries(&own->immune, parent->immune);
  inherit_nodes(own->hooks, parent->hooks, HOOK_COUNT);
  if (!own->tactics.given)
    own->tactics = parent->tactics;
  return merge_entries(&own->stats, parent->stats, arena) && merge_entries(&own->takes, parent->takes, arena);
}

bool skm_model_fighter(const Model *model, uint32_t fighter, Arena *arena, FighterDef *merged) {
  *merged = *model->fighters[fighter];
  /* Past the limit on stats the compiler refuses the fighter, so there is no need to merge on. */
  while (merged->like != SKM_NONE && merged->stats.count <= MOST_PER_FIGHTER)
    if (!skm_fighter_inherit(merged, model->fighters[merged->like], arena))
      return false;
  return true;
}

bool skm_action_has_tag(const Model *model, uint32_t action, uint32_t tag) {
  const ActionDef *tagged = model->actions[action];
  while (!tagged->tags.given && tagged->like != SKM_NONE)
    tagged = model->actions[tagged->like];
  for (uint32_t i = 0; i < tagged->tags.count; i++)
    if (tagged->tags.items[i].index == tag)
      return true;
  return strcmp(model->names[SKM_KIND_ACTION].names[action].key, model->tags.names[tag].key) == 0;
}

const char *skm_window_name(const Model *model, Window window) {
  ASSERT(window.kind != WINDOW_NONE);
  return window.kind == WINDOW_HOOK ? skm_hook_name((Hook)window.index)
                                    : model->windows.names[window.index].text;
}

bool skm_stat_is_hidden(const Model *model, uint32_t stat, bool shared) {
  for (uint32_t i = 0; i < model->hidden.count; i++)
    if (model->hidden.items[i].index == stat && model->hidden.items[i].shared == shared)
      return true;
  return false;
}

bool skm_place_is_quiet(const Model *model, Place place) {
  for (const QuietSource *quiet = model->quiet_sources; quiet; quiet = quiet->next)
    if (quiet->source == place.source)
      return true;
  return false;
}
