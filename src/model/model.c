#include "model/model.h"

#include "base/format_limits.h"

const char *skm_hook_name(Hook hook) {
  static const char *const names[HOOK_COUNT] = {
      "on_start", "on_turn",     "on_turn_end",     "on_round_end", "before_damage", "after_damage",
      "on_fall",  "on_any_turn", "on_any_turn_end", "on_attacked",  "on_end"};
  return names[hook];
}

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
