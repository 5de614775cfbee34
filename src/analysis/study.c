#include "analysis/study.h"

#include <math.h>

static void sum_damage(Study *study) {
  const Details *details = study->details;
  study->damage[SKM_HEROES] = details->other_damage[SKM_MONSTERS];
  study->damage[SKM_MONSTERS] = details->other_damage[SKM_HEROES];
  for (int index = 0; index < study->labels.fighter_count; index++) {
    const skm_fighter *fighter = fighter_in(&study->labels, index);
    for (int slot = 0; slot < fighter->action_count; slot++)
      study->damage[fighter->side] += details->fighters[index].actions[slot].damage;
  }
}

bool skm_study_run(Study *study, const skm_definition *definition, const Request *request, skm_error *error) {
  *study = (Study){.arena = {.allocator = *allocator_of(definition)}};
  Version *version = &study->version;
  skm_odds_options options = request->odds;
  options.only_win = false;
  if (!skm_version_open(version, definition, &options, error) ||
      (version->sampler && !(version->odds = skm_sampler_finish(version->sampler, error))) ||
      !skm_labels_of(version->fight, &study->arena, &study->labels, error))
    return false;
  skm_request_warn_unfinished(request, version->odds->unfinished);
  options = skm_study_options(study, request);
  study->details = skm_details_compute(version->fight, &options, skm_version_source(version), error);
  if (!study->details)
    return false;
  sum_damage(study);
  return skm_worths_find(&study->worths, &study->arena, definition, version, request, error);
}

skm_odds_options skm_study_options(const Study *study, const Request *request) {
  skm_odds_options options = request->odds;
  options.only_win = false;
  if (study->version.sampler)
    options.approach = study->version.odds->method == SKM_METHOD_SEARCHED ? SKM_SEARCH : SKM_SIMULATE;
  return options;
}

void skm_study_free(Study *study) {
  skm_details_free(study->details);
  skm_version_free(&study->version);
  skm_arena_free(&study->arena);
}

double skm_study_damage_share(const Study *study, skm_side side, double damage) {
  return study->damage[side] > 0 ? damage / study->damage[side] : NAN;
}

/* Whether some hero with choices plays by `tactics`, and whether all play as they do in `studied`. */
static bool heroes_play(const skm_fight *fight, skm_tactics tactics, const skm_fight *studied, bool *same) {
  bool any = false;
  *same = true;
  for (uint32_t hero = fight->heroes.first; hero <= fight->heroes.last; hero++) {
    const Fighter *fighter = &fight->fighters[hero];
    any |= fighter->about.has_choices && fighter->about.tactics == tactics;
    *same &= fighter->about.tactics == studied->fighters[hero].about.tactics &&
             fighter->tactics.rules == studied->fighters[hero].tactics.rules;
  }
  return any;
}

static bool rate_tactics(SkillGap *gap, skm_tactics tactics, const Study *study, skm_definition *copy,
                         const skm_odds_options *options, skm_error *error) {
  skm_fight *fight = NULL;
  skm_odds *odds = NULL;
  bool same = false;
  bool ok = skm_definition_set_tactics(copy, "heroes", tactics, error) == SKM_OK &&
            skm_fight_compile(copy, &fight, error) == SKM_OK;
  if (ok && heroes_play(fight, tactics, study->version.fight, &same)) {
    ok = same || skm_odds_compute(fight, options, &odds, error) == SKM_OK;
    const skm_odds *found = same ? study->version.odds : odds;
    if (ok) {
      gap->win[tactics] = found->win;
      gap->certainty[tactics] = skm_certainty_of(found);
    }
  }
  skm_odds_free(odds);
  skm_fight_free(fight);
  return ok;
}

bool skm_skill_gap_find(SkillGap *gap, const Study *study, const skm_definition *definition,
                        const Request *request, skm_error *error) {
  *gap = (SkillGap){.win = {NAN, NAN, NAN}};
  skm_odds_options options = request->odds;
  options.only_win = true;
  for (int tactics = 0; tactics <= SKM_TACTICS_BEST; tactics++) {
    skm_definition *copy = NULL;
    bool ok = skm_definition_copy(definition, &copy, error) == SKM_OK &&
              rate_tactics(gap, (skm_tactics)tactics, study, copy, &options, error);
    skm_definition_free(copy);
    if (ok)
      continue;
    if (!is_local_failure(error))
      return false;
    error->status = SKM_OK;
    skm_error_prefix(error, "the skill gap lacks a way to play");
    skm_request_notice(request, error);
  }
  return true;
}
