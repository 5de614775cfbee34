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

static double nearest_allowed(const skm_finding *finding) {
  return fmin(fmax(finding->value, finding->low), finding->high);
}

static bool is_within(const skm_finding *finding, double value, double slack) {
  slack += TOLERANCE * fmax(1, fabs(finding->value));
  return value >= finding->low - slack && value <= finding->high + slack;
}

/* A range holds only if all that the figure could be lies within it, give or take `noise`. */
static skm_judgement judgement_of(const skm_finding *finding, FigureRange range, double noise) {
  skm_judgement open = finding->certainty.unfinished > 0 ? SKM_UNFINISHED : SKM_UNDECIDED;
  if (isnan(finding->value))
    return open == SKM_UNFINISHED ? open : SKM_NEVER_ENDS;

  if (is_within(finding, range.low, 0) && is_within(finding, range.high, 0))
    return SKM_HOLDS;
  /* Noise excuses no unfinished fight. */
  if (open != SKM_UNFINISHED && is_within(finding, range.low, noise) && is_within(finding, range.high, noise))
    return SKM_HOLDS_WITHIN_NOISE;
  if (range.high < finding->low)
    return SKM_TOO_LOW;
  return range.low > finding->high ? SKM_TOO_HIGH : open;
}

static void pass_judgement(skm_finding *finding, FigureRange win, double bound, double noise) {
  FigureRange range = skm_figure_range(finding->figure, finding->value, bound, finding->certainty, win);
  finding->judgement = judgement_of(finding, range, noise);
  finding->passed = finding->judgement == SKM_HOLDS || finding->judgement == SKM_HOLDS_WITHIN_NOISE;
}

/* For a chance, as it would be if the truth lay on the edge of the range. */
static double standard_error(const skm_finding *finding, Moments moments) {
  double edge = fmin(fmax(nearest_allowed(finding), 0), 1);
  double error = finding->figure < SKM_FIGURE_ROUNDS ? sqrt(edge * (1 - edge) / moments.count)
                                                     : skm_moments_standard_error(moments);
  return isnan(error) ? 0 : error;
}

static bool judge_sampled(PairedSample *sample, const Request *request, skm_finding *findings,
                          skm_error *error) {
  double precision = request->odds.precision;
  uint64_t fights = precision > 0 ? (uint64_t)ceil(Z_95 * Z_95 / 4 / precision / precision)
                                  : skm_sampler_planned_fights(sample->versions[0]->sampler);
  bool in_doubt = true;
  for (int retry = 0; in_doubt && retry <= MOST_RETRIES; retry++, fights *= MORE_FIGHTS) {
    if (!skm_paired_sample_extend(sample, fights, &request->odds, error))
      return false;
    in_doubt = false;
    for (size_t i = 0; i < sample->series_count; i++) {
      skm_finding *finding = &findings[i];
      finding->value = skm_moments_mean(sample->series[i].each[0]);
      double noise = standard_error(finding, sample->series[i].each[0]);
      finding->certainty = skm_sample_certainty(sample, 0);
      pass_judgement(finding, (FigureRange){0}, 0, (double)LAST_MISS * noise);
      in_doubt |= !is_within(finding, finding->value, 0) &&
                  is_within(finding, finding->value, (double)CLEAR_MISS * noise);
    }
  }
  skm_request_warn_unfinished(request, sample->unfinished[0]);
  return true;
}

static bool judge(const Version *version, const Request *request, skm_finding *findings, size_t count,
                  skm_error *error) {
  const skm_odds *odds = version->odds;
  if (!version->sampler) {
    for (skm_finding *finding = findings; finding < findings + count; finding++) {
      finding->certainty = skm_certainty_of(odds);
      finding->value = skm_figure_of(odds, finding->figure);
      pass_judgement(finding, (FigureRange){odds->low, odds->high}, skm_figure_error(odds, finding->figure),
                     0);
    }
    return true;
  }
  const skm_allocator *allocator = &version->fight->arena.allocator;
  PairedSample sample = {
      .versions = {version}, .series = skm_allocate(allocator, count, sizeof(Series)), .series_count = count};
  for (size_t i = 0; sample.series && i < count; i++)
    sample.series[i].figure[0] = findings[i].figure;
  bool ok = sample.series ? judge_sampled(&sample, request, findings, error) : skm_fail_memory(error);
  skm_release(allocator, sample.series);
  return ok;
}

bool skm_expect_test(const skm_definition *definition, const ResultLabels *labels,
                     const ExpectCase *expect_case, const Request *request, skm_finding *findings,
                     skm_error *error) {
  skm_odds_options options = request->odds;
  options.only_win = true;

  for (uint32_t i = 0; i < expect_case->range_count; i++) {
    const Expectation *range = &expect_case->ranges[i];
    findings[i] = (skm_finding){.name = range->figure.text,
                                .low = range->low,
                                .high = range->high,
                                .file = range->place.source ? range->place.source->name : "",
                                .line = (int)range->place.line,
                                .column = (int)range->place.column};
    if (!skm_figure_find(&labels->means, range->figure.text, &findings[i].figure, error))
      return blame(&(Setting){.place = range->place}, error);
    options.only_win &= is_headline(&labels->subject, findings[i].figure);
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
