#include "analysis/expect.h"

#include "script/arithmetic.h"

/* A sampled value outside its range fails at once if it is further out than CLEAR_MISS standard errors. Else
 * it gets more fights, and in the end fails past LAST_MISS: about one time in 700, if the truth is on the
 * edge. */
enum { CLEAR_MISS = 5, LAST_MISS = 3, MORE_FIGHTS = 4, MOST_RETRIES = 3 };

/* An error in a setting has no place of its own, or only one within the setting's text. */
static bool blame(const Setting *setting, skm_error *error) {
  skm_error cause = *error;
  if (!is_local_failure(&cause))
    return false;
  skm_fail(error, cause.status, setting->place, "%s", cause.message);
  return skm_hint(error, "%s", cause.hint);
}

static bool set_tactics(skm_definition *definition, const Setting *settings, uint32_t count,
                        skm_tactics tactics, skm_error *error) {
  for (uint32_t i = 0; i < count; i++)
    if (skm_definition_set_tactics(definition, settings[i].name, tactics, error) != SKM_OK)
      return blame(&settings[i], error);
  return true;
}

static bool apply_case(skm_definition *definition, const ExpectCase *expect_case, skm_error *error) {
  for (uint32_t i = 0; i < expect_case->set_count; i++)
    if (skm_definition_set(definition, expect_case->set[i].name, expect_case->set[i].formula, error) !=
        SKM_OK)
      return blame(&expect_case->set[i], error);
  return set_tactics(definition, expect_case->best, expect_case->best_count, SKM_TACTICS_BEST, error) &&
         set_tactics(definition, expect_case->random, expect_case->random_count, SKM_TACTICS_RANDOM, error);
}

static double nearest_allowed(const Finding *finding) {
  return fmin(fmax(finding->value, finding->range->low), finding->range->high);
}

static bool is_within(const Finding *finding, double slack) {
  return fabs(finding->value - nearest_allowed(finding)) <= slack + TOLERANCE * fmax(1, fabs(finding->value));
}

/* For a chance, as it would be if the truth lay on the edge of the range. */
static double standard_error(const Finding *finding, Moments moments) {
  double edge = fmin(fmax(nearest_allowed(finding), 0), 1);
  double error = finding->figure < FIGURE_ROUNDS ? sqrt(edge * (1 - edge) / moments.count)
                                                 : skm_moments_standard_error(moments);
  return isnan(error) ? 0 : error;
}

static bool judge_sampled(Trial *trial, const Request *request, Finding *findings, skm_error *error) {
  double precision = request->odds.precision;
  uint64_t fights = precision > 0 ? (uint64_t)ceil(Z_95 * Z_95 / 4 / precision / precision)
                                  : skm_sampler_planned_fights(trial->versions[0]->sampler);
  bool in_doubt = true;
  for (int retry = 0; in_doubt && retry <= MOST_RETRIES; retry++, fights *= MORE_FIGHTS) {
    if (!skm_trial_extend(trial, fights, &request->odds, error))
      return false;
    in_doubt = false;
    for (size_t i = 0; i < trial->series_count; i++) {
      Finding *finding = &findings[i];
      finding->value = skm_moments_mean(trial->series[i].each[0]);
      double noise = standard_error(finding, trial->series[i].each[0]);
      finding->holds = is_within(finding, LAST_MISS * noise);
      in_doubt |= !is_within(finding, 0) && is_within(finding, CLEAR_MISS * noise);
    }
  }
  skm_request_warn_unfinished(request, trial->unfinished);
  return true;
}

static bool judge(const Version *version, const Request *request, Finding *findings, size_t count,
                  skm_error *error) {
  const skm_allocator *allocator = &version->fight->arena.allocator;
  Trial trial = {.versions = {version}, .series_count = count};
  bool ok = true;
  if (version->sampler) {
    trial.series = skm_allocate(allocator, count, sizeof *trial.series);
    for (size_t i = 0; trial.series && i < count; i++)
      trial.series[i].figure[0] = findings[i].figure;
    ok = trial.series ? judge_sampled(&trial, request, findings, error) : skm_fail_memory(error);
    skm_release(allocator, trial.series);
  }
  for (Finding *finding = findings; finding < findings + count; finding++) {
    finding->certainty = skm_version_certainty(version, trial.fights);
    if (version->sampler)
      continue;
    finding->value = skm_figure_of(version->odds, finding->figure);
    finding->holds = is_within(finding, 0);
  }
  return ok;
}

bool skm_expect_test(const skm_definition *definition, const ExpectCase *expect_case, const Request *request,
                     Finding *findings, skm_error *error) {
  skm_odds_options options = request->odds;
  options.only_win = true;
  for (uint32_t i = 0; i < expect_case->range_count; i++) {
    const Expectation *range = &expect_case->ranges[i];
    findings[i] = (Finding){.expect_case = expect_case, .range = range};
    if (!skm_figure_find(&model_of(definition)->names[SKM_KIND_MEASURE], range->figure.text,
                         &findings[i].figure, error))
      return blame(&(Setting){.place = range->place}, error);
    options.only_win &= findings[i].figure == FIGURE_WIN;
  }
  skm_definition *copy = NULL;
  Version version = {0};
  bool ok =
      skm_definition_copy(definition, &copy, error) == SKM_OK && apply_case(copy, expect_case, error) &&
      skm_version_open(&version, copy, &options, error) &&
      (expect_case->range_count == 0 || judge(&version, request, findings, expect_case->range_count, error));
  skm_version_free(&version);
  skm_definition_free(copy);
  return ok;
}
