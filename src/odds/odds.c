#include "odds/odds.h"

#include "sample/result.h"

static bool read_solution(PolicySource *source, Result *result) {
  skm_odds *odds = &result->odds;
  bool only_win = source->options.only_win;
  if (!skm_solution_odds(source->solution, only_win, odds, &result->figures))
    return false;
  if (only_win)
    skm_result_keep_only_win(result);
  odds->heroes_choose = source->chooses[SKM_HEROES];
  odds->monsters_choose = source->chooses[SKM_MONSTERS];
  skm_odds_set_note(odds, odds->note);
  return true;
}

bool skm_solved_odds(PolicySource *source, skm_odds **odds, skm_error *error) {
  const skm_fight *fight = source->fight;
  *odds = NULL;
  if (source->options.approach == SKM_SIMULATE)
    return true;
  if (!skm_policy_source_solve(source, error))
    return false;
  if (!source->solution)
    return true;
  SampleShape shape = skm_fight_shape(fight);
  Result *result =
      skm_result_create(source_allocator(source), (ResultSize){shape.fighter_count, shape.measure_count,
                                                               shape.wave_count, (int)fight->most_moves});
  if (!result)
    return skm_fail_memory(error);
  if (read_solution(source, result)) {
    *odds = &result->odds;
    return true;
  }
  skm_odds_free(&result->odds);
  return skm_policy_source_abandon_solution(source, error);
}

bool skm_odds_or_sampler(const skm_fight *fight, const skm_odds_options *options, skm_odds **odds,
                         Sampler **sampler, skm_error *error) {
  *odds = NULL;
  *sampler = NULL;
  PolicySource *source = skm_policy_source_create(fight, NULL, options, error);
  if (source && skm_solved_odds(source, odds, error) && !*odds)
    *sampler = skm_sampler_adopt(source, error);
  else
    skm_policy_source_free(source);
  return *odds || *sampler;
}

skm_odds *skm_policy_source_odds(PolicySource *source, skm_error *error) {
  skm_odds *odds = NULL;
  if (!skm_solved_odds(source, &odds, error) || odds || !skm_policy_source_prepare(source, error))
    return odds;
  Sampler *sampler = skm_sampler_borrow(source, error);
  odds = sampler ? skm_sampler_finish(sampler, error) : NULL;
  skm_sampler_free(sampler);
  return odds;
}
