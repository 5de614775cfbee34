#include "analysis/strategy/findings.h"
#include "sample/sampler.h"
#include <string.h>

const char *skm_strategy_keep(skm_strategy *strategy, Output *text) {
  const char *kept = NULL;
  if (text->status == SKM_OK)
    kept =
        text->bytes.count > 0 ? skm_arena_text(&strategy->arena, text->bytes.items, text->bytes.count) : "";
  skm_output_free(text);
  return kept;
}

static bool measure_skill_gap(StrategyStudy *study, skm_strategy *strategy) {
  skm_odds **odds = strategy->odds;
  PolicySource *source = study->player->source;
  if (!(odds[SKM_TACTICS_BEST] = skm_policy_source_odds(source, study->error)) ||
      !skm_policy_source_prepare(source, study->error))
    return false;
  /* From here on the findings must all be of one kind, so running out of room is an error. */
  if (source->solution)
    source->options.approach = SKM_SOLVE;
  strategy->summary.estimated = !source->solution;
  /* The others need be no surer than the figure that they are held against. */
  if (study->odds.precision == 0 && !source->solution)
    study->odds.fights = odds[SKM_TACTICS_BEST]->fights;
  /* Random play meets every state that best play has, so there is no use in trying to solve it again. Tactics
   * may meet fewer. */
  skm_odds_options for_tactics = study->odds;
  if (source->too_large)
    study->odds.approach = SKM_SEARCH;
  if (skm_odds_compute(study->random_fight, &study->odds, &odds[SKM_TACTICS_RANDOM], study->error) !=
          SKM_OK ||
      (study->has_tactics &&
       skm_odds_compute(study->fight, &for_tactics, &odds[SKM_TACTICS_WRITTEN], study->error) != SKM_OK))
    return false;
  double unit = fmax(odds[SKM_TACTICS_BEST]->goal, odds[SKM_TACTICS_RANDOM]->goal);
  study->value_unit = unit > 0 ? unit : 1;
  if (study->has_tactics && odds[SKM_TACTICS_WRITTEN]->fights == 0)
    study->odds = for_tactics;
  return true;
}

static bool find_all(StrategyStudy *study, skm_strategy *strategy) {
  strategy->summary.who = skm_arena_text(&strategy->arena, study->who, strlen(study->who));
  strategy->summary.side = study->side;
  strategy->summary.has_choices = study->role_count > 0;
  if (!strategy->summary.who)
    return skm_fail_memory(study->error);
  if (!measure_skill_gap(study, strategy))
    return false;
  return !strategy->summary.has_choices ||
         (skm_find_dominance(study, strategy) && skm_find_opening(study, strategy) &&
          skm_find_best_line(study, strategy) && skm_find_mistakes(study, strategy) &&
          (!study->options.distill || skm_distill(study, strategy)));
}

skm_status skm_strategy_compute(const skm_definition *definition, const skm_strategy_options *options,
                                skm_strategy **strategy, skm_error *error) {
  skm_error failure;
  Arena arena = {.allocator = definition->layer->arena.allocator};
  skm_strategy *made = ARENA_NEW(&arena, skm_strategy, 1);
  *strategy = NULL;
  if (!made)
    return skm_finish(skm_fail_memory(&failure), &failure, error);
  made->arena = arena;
  StrategyStudy study;
  bool ok = skm_strategy_study_open(&study, definition, options, true, &failure) && find_all(&study, made);
  made->fight = study.fight; /* it holds the names */
  study.fight = NULL;
  skm_strategy_study_close(&study);
  if (ok)
    *strategy = made;
  else
    skm_strategy_free(made);
  return skm_finish(ok, &failure, error);
}

void skm_strategy_free(skm_strategy *strategy) {
  if (!strategy)
    return;
  for (size_t i = 0; i < COUNT_OF(strategy->odds); i++)
    skm_odds_free(strategy->odds[i]);
  skm_odds_free(strategy->distilled_odds);
  skm_fight_free(strategy->fight);
  Arena arena = strategy->arena;
  skm_arena_free(&arena);
}

const skm_odds *skm_strategy_odds(const skm_strategy *strategy, skm_tactics tactics) {
  return (size_t)tactics < COUNT_OF(strategy->odds) ? strategy->odds[tactics] : NULL;
}

const skm_odds *skm_strategy_distilled_odds(const skm_strategy *strategy) {
  return strategy->distilled_odds;
}

const char *skm_strategy_rules(const skm_strategy *strategy, int index, const char **who) {
  const RuleList *list = (uint32_t)index < strategy->list_count ? &strategy->lists[index] : NULL;
  if (who)
    *who = list ? list->who : NULL;
  return list ? list->yaml : NULL;
}

const skm_fight *skm_strategy_fight(const skm_strategy *strategy) {
  return strategy->fight;
}

const skm_strategy_summary *skm_strategy_summarize(const skm_strategy *strategy) {
  return &strategy->summary;
}

const skm_strategy_move *skm_strategy_opening(const skm_strategy *strategy, int index) {
  return (uint32_t)index < strategy->opening_count ? &strategy->opening[index] : NULL;
}

const skm_strategy_move *skm_strategy_line(const skm_strategy *strategy, int index) {
  return (uint32_t)index < strategy->line_count ? &strategy->line[index] : NULL;
}

const skm_strategy_mistake *skm_strategy_mistakes(const skm_strategy *strategy, int index) {
  return (uint32_t)index < strategy->mistake_count ? &strategy->mistakes[index] : NULL;
}

const skm_strategy_action *skm_strategy_actions(const skm_strategy *strategy, int index) {
  return (uint32_t)index < strategy->action_count ? &strategy->actions[index] : NULL;
}
