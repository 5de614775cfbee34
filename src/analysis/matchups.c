#include "analysis/matchups.h"

#include "base/portable_math.h"
#include "base/unicode.h"
#include <math.h>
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

static bool enter(Job *job, skm_fighter *entrants, Name name, skm_error *error) {
  if (job->labels.fighter_count == MOST_ENTRANTS) {
    skm_fail(error, SKM_OVER_LIMIT, NOWHERE,
             "more than 1,000 fighters would pass the limit of 1,000,000 matchups");
    return skm_hint(error, "name those that should take part, after the file");
  }
  /* Here `definition` is the key, by which the fighter is found again. */
  entrants[job->labels.fighter_count++] = (skm_fighter){.name = name.text, .definition = name.key};
  return true;
}

static bool enter_all(Job *job, const Model *model, skm_fighter *entrants, const Request *request,
                      skm_error *error) {
  const NameTable *defined = &model->names[SKM_KIND_FIGHTER];
  for (uint32_t index = 0; index < defined->count; index++) {
    FighterDef fighter;
    if (!skm_model_fighter(model, index, &job->arena, &fighter))
      return skm_fail_memory(error);
    if (!can_fight_alone(&fighter)) {
      skm_error warning;
      skm_fail(&warning, SKM_OK, fighter.place, "`%s` is left out, since it starts with no hp",
               defined->names[index].text);
      skm_request_notice(request, &warning);
    } else if (!enter(job, entrants, defined->names[index], error)) {
      return false;
    }
  }
  return true;
}

static bool enter_named(Job *job, const Model *model, skm_fighter *entrants, const char *name,
                        skm_error *error) {
  const NameTable *defined = &model->names[SKM_KIND_FIGHTER];
  const char *key = skm_name_key(&job->arena, name, strlen(name));
  if (!key)
    return skm_fail_memory(error);
  int index = skm_names_find(defined, key);
  if (index == SKM_NONE) {
    Nearest nearest = {.key = key};
    skm_nearest_offer_all(&nearest, defined);
    skm_fail(error, SKM_BAD_INPUT, NOWHERE, "there is no fighter called `%s`", name);
    return nearest.best && skm_hint(error, "did you mean `%s`?", nearest.best);
  }
  for (int earlier = 0; earlier < job->labels.fighter_count; earlier++)
    if (strcmp(entrants[earlier].definition, key) == 0)
      return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "`%s` is named twice", name);
  return enter(job, entrants, defined->names[index], error);
}

bool skm_matchups_plan(Job *job, const skm_definition *definition, const char *const *names, size_t count,
                       const Request *request, skm_error *error) {
  const Model *model = model_of(definition);
  if (!skm_job_start(job, JOB_MATCHUPS, definition, request, error))
    return false;
  skm_fighter *entrants = ARENA_NEW(&job->arena, skm_fighter, MOST_ENTRANTS);
  if (!entrants)
    return skm_fail_memory(error);
  job->labels.fighters = entrants;
  if (count == 0 && !enter_all(job, model, entrants, request, error))
    return false;
  for (size_t i = 0; i < count; i++)
    if (!enter_named(job, model, entrants, names[i], error))
      return false;
  if (job->labels.fighter_count < 2)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "matchups need at least two fighters");
  job->count = (uint64_t)job->labels.fighter_count * (uint64_t)(job->labels.fighter_count - 1);
  skm_job_identify(job, definition, &request->odds);
  return true;
}

skm_odds *skm_matchup_odds(const Job *job, const skm_definition *definition, uint64_t point,
                           const skm_odds_options *options, skm_error *error) {
  ModelLayer *layer = skm_layer_create(allocator_of(definition), definition->layer);
  Entry *entries = layer ? ARENA_NEW(&layer->arena, Entry, 2) : NULL;
  Roster *monsters = entries ? ARENA_NEW(&layer->arena, Roster, 1) : NULL;
  if (!monsters) {
    skm_layer_release(layer);
    skm_fail_memory(error);
    return NULL;
  }
  Model *model = &layer->model;
  int pair[2];
  skm_job_pair(job, point, pair);
  for (int side = 0; side < 2; side++) {
    int index = skm_names_find(&model->names[SKM_KIND_FIGHTER], job->labels.fighters[pair[side]].definition);
    entries[side] = (Entry){.index = (uint32_t)index, .place = model->fighters[index]->place};
  }
  model->heroes = (Roster){&entries[0], 1, true};
  *monsters = (Roster){&entries[1], 1, true};
  model->waves = monsters;
  model->wave_count = 1;
  /* These belong to the file's own encounter: they may name fighters who are absent, or favour one side. */
  model->names[SKM_KIND_MEASURE] = (NameTable){0};
  model->win_if = model->lose_if = NULL;
  skm_odds *odds = skm_odds_of(&(skm_definition){layer}, options, error);
  skm_layer_release(layer);
  return odds;
}

/* One round of Newman's iteration for the Bradley-Terry model; gives the largest relative change. */
static double improve_strengths(const double *scores, size_t count, double *strengths) {
  /* A sliver of a drawn game against an average fighter keeps the rating of an unbeaten one finite. */
  const double prior = 0.001;
  double change = 0;
  for (size_t i = 0; i < count; i++) {
    double won = prior / (strengths[i] + 1);
    double lost = won;
    for (size_t j = 0; j < count; j++) {
      double score = scores[i * count + j];
      if (isnan(score))
        continue;
      won += score * strengths[j] / (strengths[i] + strengths[j]);
      lost += (1 - score) / (strengths[i] + strengths[j]);
    }
    change = fmax(change, fabs(won / lost / strengths[i] - 1));
    strengths[i] = won / lost;
  }
  return change;
}

static bool has_met_anyone(const double *scores, size_t count, size_t fighter) {
  for (size_t other = 0; other < count; other++)
    if (!isnan(scores[fighter * count + other]))
      return true;
  return false;
}

void skm_fit_ratings(const double *scores, size_t count, double *ratings) {
  const double points_per_log = 173.71779276130073; /* 400 points make odds of ten to one */
  const size_t most_work = 500000000;
  for (size_t i = 0; i < count; i++)
    ratings[i] = 1;
  for (size_t work = 0; work < most_work; work += count * count + 10000)
    if (improve_strengths(scores, count, ratings) < 1e-9)
      break;
  double sum = 0;
  double rated = 0;
  for (size_t i = 0; i < count; i++) {
    ratings[i] = has_met_anyone(scores, count, i) ? skm_log(ratings[i]) * points_per_log : NAN;
    sum += isnan(ratings[i]) ? 0 : ratings[i];
    rated += !isnan(ratings[i]);
  }
  for (size_t i = 0; rated > 0 && i < count; i++)
    ratings[i] = round(ratings[i] - sum / rated + MEAN_RATING);
}
