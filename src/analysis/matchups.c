#include "analysis/matchups.h"

#include "base/unicode.h"

#include <string.h>

/* A template without hp, or a fighter that waits at 0 hp to be summoned, cannot fight alone. */
static bool can_fight_alone(const FighterDef *fighter) {
  for (uint32_t i = 0; i < fighter->stats.count; i++) {
    const Node *hp = fighter->stats.items[i].formula;
    if (fighter->stats.items[i].index == STAT_HP)
      return hp && (hp->kind != NODE_NUMBER || hp->number >= 1);
  }
  return false;
}

static bool enter(WorkPlan *plan, skm_fighter *entrants, Name name, skm_error *error) {
  if (plan->labels.fighter_count == MOST_ENTRANTS) {
    skm_fail(error, SKM_OVER_LIMIT, NOWHERE,
             "more than 1,000 fighters would pass the limit of 1,000,000 matchups");
    return skm_hint(error, "name those that should take part, after the file");
  }
  /* Here `definition` is the key, by which the fighter is found again. */
  entrants[plan->labels.fighter_count++] = (skm_fighter){.name = name.text, .definition = name.key};
  return true;
}

static bool enter_all(WorkPlan *plan, const Model *model, skm_fighter *entrants, const Request *request,
                      skm_error *error) {
  const NameTable *defined = &model->names[SKM_KIND_FIGHTER];
  for (uint32_t index = 0; index < defined->count; index++) {
    FighterDef fighter;
    if (!skm_model_fighter(model, index, &plan->arena, &fighter))
      return skm_fail_memory(error);
    if (!can_fight_alone(&fighter)) {
      skm_error warning;
      skm_fail(&warning, SKM_OK, fighter.place, "`%s` is left out, since it starts with no hp",
               defined->names[index].text);
      skm_request_notice(request, &warning);
    } else if (!enter(plan, entrants, defined->names[index], error)) {
      return false;
    }
  }
  return true;
}

static bool enter_named(WorkPlan *plan, const Model *model, skm_fighter *entrants, const char *name,
                        skm_error *error) {
  const NameTable *defined = &model->names[SKM_KIND_FIGHTER];
  const char *key = skm_name_key(&plan->arena, name, strlen(name));
  if (!key)
    return skm_fail_memory(error);
  int index = skm_names_find(defined, key);
  if (index == SKM_NONE) {
    Nearest nearest = {.key = key};
    skm_nearest_offer_all(&nearest, defined);
    skm_fail(error, SKM_BAD_INPUT, NOWHERE, "there is no fighter called `%s`", name);
    return nearest.best && skm_hint(error, "did you mean `%s`?", nearest.best);
  }
  for (int earlier = 0; earlier < plan->labels.fighter_count; earlier++)
    if (strcmp(entrants[earlier].definition, key) == 0)
      return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "`%s` is named twice", name);
  return enter(plan, entrants, defined->names[index], error);
}

bool skm_matchups_plan(WorkPlan *plan, const skm_definition *definition, const char *const *names,
                       size_t count, const Request *request, skm_error *error) {
  const Model *model = model_of(definition);
  *plan = skm_plan_start(PLAN_MATCHUPS, definition);
  skm_fighter *entrants = ARENA_NEW(&plan->arena, skm_fighter, MOST_ENTRANTS);
  if (!entrants)
    return skm_fail_memory(error);
  plan->labels.fighters = entrants;
  if (count == 0 && !enter_all(plan, model, entrants, request, error))
    return false;
  for (size_t i = 0; i < count; i++)
    if (!enter_named(plan, model, entrants, names[i], error))
      return false;
  if (plan->labels.fighter_count < 2)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "matchups need at least two fighters");
  plan->count = (uint64_t)plan->labels.fighter_count * (uint64_t)(plan->labels.fighter_count - 1);
  /* Each fighter's first fight as the hero shows its caveats. */
  for (uint64_t point = 0; point < plan->count; point += (uint64_t)plan->labels.fighter_count - 1)
    if (!skm_plan_add_caveats(plan, definition, point, error))
      return false;
  return skm_labels_name_figures(&plan->labels, &plan->arena, error);
}

/* A goal that the caller gave is meant for these fights. */
static bool has_edited_goal(const Model *model) {
  const Edit *edit = model->latest_edit;
  while (edit && edit->kind != EDIT_GOAL)
    edit = edit->earlier;
  return edit;
}

skm_fight *skm_matchup_fight(const WorkPlan *plan, const skm_definition *definition, uint64_t point,
                             skm_error *error) {
  ModelLayer *layer = skm_layer_create(allocator_of(definition), definition->layer);
  Entry *entries = layer ? ARENA_NEW(&layer->arena, Entry, 2) : NULL;
  WaveOption *monsters = entries ? ARENA_NEW(&layer->arena, WaveOption, 1) : NULL;
  WaveDef *wave = monsters ? ARENA_NEW(&layer->arena, WaveDef, 1) : NULL;
  if (!wave) {
    skm_layer_release(layer);
    skm_fail_memory(error);
    return NULL;
  }
  Model *model = &layer->model;
  int pair[2];
  skm_plan_pair(plan, point, pair);
  for (int side = 0; side < 2; side++) {
    int index = skm_names_find(&model->names[SKM_KIND_FIGHTER], plan->labels.fighters[pair[side]].definition);
    entries[side] = (Entry){.index = (uint32_t)index, .place = model->fighters[index]->place};
  }
  model->heroes = (Roster){&entries[0], 1, true};
  *monsters = (WaveOption){.monsters = {&entries[1], 1, true}};
  *wave = (WaveDef){.options = monsters, .option_count = 1};
  model->waves = wave;
  model->wave_count = 1;
  /* These belong to the file's own encounter: they may name fighters who are absent, or favour one side. */
  model->names[SKM_KIND_MEASURE] = (NameTable){0};
  model->win_if = model->lose_if = NULL;
  model->active[SKM_HEROES] = model->active[SKM_MONSTERS] = NULL;
  if (!has_edited_goal(model))
    model->goal = NULL;
  skm_fight *fight = NULL;
  (void)skm_fight_compile(&(skm_definition){layer}, &fight, error);
  skm_layer_release(layer);
  return fight;
}
