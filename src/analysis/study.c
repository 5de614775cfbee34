#include "analysis/study.h"

#include <math.h>

static bool run_study(FightStudy *study, const skm_definition *definition, const Request *request,
                      skm_error *error) {
  Version *version = &study->version;
  skm_odds_options options = request->odds;
  options.only_win = false;
  if (!skm_version_open(version, definition, &options, error) ||
      (version->sampler && !(version->odds = skm_sampler_finish(version->sampler, error))) ||
      !skm_labels_of(version->fight, &study->arena, &study->labels, error))
    return false;
  study->details.subject = &study->labels.subject;
  study->details.odds = version->odds;
  skm_request_warn_unfinished(request, version->odds->unfinished);
  options = skm_study_options(study, request);
  return skm_details_count(&study->details, &study->arena, version->fight, &options,
                           skm_version_source(version), error) &&
         (request->given.skip_worth ||
          skm_worths_find(&study->details, &study->arena, definition, version, request, error));
}

FightStudy *skm_study_create(const skm_definition *definition, const Request *request, skm_error *error) {
  FightStudy *study = skm_allocate(allocator_of(definition), 1, sizeof *study);
  if (!study) {
    skm_fail_memory(error);
    return NULL;
  }
  study->arena.allocator = *allocator_of(definition);
  if (run_study(study, definition, request, error))
    return study;
  skm_details_free(&study->details);
  return NULL;
}

skm_status skm_details_compute(const skm_definition *definition, const skm_balance_options *options,
                               skm_details **details, skm_error *error) {
  Request request = skm_request_read(options);
  skm_error failure;
  FightStudy *study = skm_study_create(definition, &request, &failure);
  if (study)
    skm_version_drop_sampler(&study->version);
  *details = (skm_details *)study;
  return skm_finish(study, &failure, error);
}

void skm_details_free(skm_details *details) {
  FightStudy *study = (FightStudy *)details;
  if (!study)
    return;
  skm_allocator allocator = study->arena.allocator;
  skm_version_free(&study->version);
  skm_arena_free(&study->arena);
  skm_release(&allocator, study);
}

skm_odds_options skm_study_options(const FightStudy *study, const Request *request) {
  skm_odds_options options = request->odds;
  options.only_win = false;
  if (study->version.sampler)
    options.approach = study->version.odds->method == SKM_METHOD_SEARCHED ? SKM_SEARCH : SKM_SIMULATE;
  return options;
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

static bool rate_tactics(SkillGap *gap, skm_tactics tactics, const FightStudy *study, skm_definition *copy,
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
      gap->values[tactics] = skm_figure_of(found, study->labels.subject.main_figure);
      gap->certainty[tactics] = skm_certainty_of(found);
      gap->ranges[tactics] = skm_figure_range(SKM_FIGURE_WIN, found->win, 0, gap->certainty[tactics],
                                              (FigureRange){found->low, found->high});
    }
  }
  skm_odds_free(odds);
  skm_fight_free(fight);
  return ok;
}

bool skm_skill_gap_find(SkillGap *gap, const FightStudy *study, const skm_definition *definition,
                        const Request *request, skm_error *error) {
  *gap = (SkillGap){.values = {NAN, NAN, NAN}};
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
