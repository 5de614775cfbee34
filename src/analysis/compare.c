#include "analysis/compare.h"

#include "script/arithmetic.h"

enum { FIRST_LOOK = 2000 };

static Series *pair_figures(Comparison *comparison, const Request *request, skm_error *error) {
  const NameTable *first = &comparison->versions[0].fight->model->names[SKM_KIND_MEASURE];
  const NameTable *second = &comparison->versions[1].fight->model->names[SKM_KIND_MEASURE];
  int most = request->odds.only_win ? 1 : FIRST_MEASURE + (int)first->count;
  Series *series = ARENA_NEW(&comparison->arena, Series, (size_t)most);
  comparison->differences = ARENA_NEW(&comparison->arena, Difference, (size_t)most);
  if (!series || !comparison->differences) {
    skm_fail_memory(error);
    return NULL;
  }
  for (int figure = 0; figure < most; figure++) {
    int other = figure;
    if (figure >= FIRST_MEASURE) {
      int measure = skm_names_find(second, first->names[figure - FIRST_MEASURE].key);
      if (measure == SKM_NONE)
        continue;
      other = FIRST_MEASURE + measure;
    }
    series[comparison->count] = (Series){.figure = {figure, other}};
    comparison->differences[comparison->count++] =
        (Difference){.name = skm_figure_name(first, figure), .figure = figure};
  }
  return series;
}

static void read_solved(Comparison *comparison, const Series *series) {
  const skm_odds *first = comparison->versions[0].odds;
  const skm_odds *second = comparison->versions[1].odds;
  for (size_t i = 0; i < comparison->count; i++) {
    Difference *difference = &comparison->differences[i];
    difference->values[0] = skm_figure_of(first, series[i].figure[0]);
    difference->values[1] = skm_figure_of(second, series[i].figure[1]);
    bool is_exact = first->method == SKM_METHOD_EXACT && second->method == SKM_METHOD_EXACT;
    difference->margin =
        difference->figure < FIGURE_ROUNDS ? first->error + second->error : (is_exact ? 0 : NAN);
  }
}

static bool sample_enough(Trial *trial, const skm_odds_options *options, skm_error *error) {
  if (options->precision == 0) {
    uint64_t first = skm_sampler_planned_fights(trial->versions[0]->sampler);
    uint64_t second = skm_sampler_planned_fights(trial->versions[1]->sampler);
    return skm_trial_extend(trial, first < second ? first : second, options, error);
  }
  for (uint64_t goal = FIRST_LOOK;;) {
    if (!skm_trial_extend(trial, goal, options, error))
      return false;
    double excess = skm_series_margin(&trial->series[FIGURE_WIN]) / options->precision;
    if (excess <= 1)
      return true;
    goal = (uint64_t)ceil((double)goal * fmin(excess * excess, 4) / SAMPLE_BATCH) * SAMPLE_BATCH;
  }
}

static bool sample_both(Comparison *comparison, Series *series, const Request *request, uint64_t *fights,
                        skm_error *error) {
  skm_odds_options options = request->odds;
  options.shared_dice = true;
  for (Version *version = comparison->versions; version < comparison->versions + 2; version++)
    if (!version->sampler && !(version->sampler = skm_sampler_create(version->fight, &options, error)))
      return false;
  Trial trial = {.versions = {&comparison->versions[0], &comparison->versions[1]},
                 .series = series,
                 .series_count = comparison->count};
  if (!sample_enough(&trial, &options, error))
    return false;
  for (size_t i = 0; i < comparison->count; i++) {
    Difference *difference = &comparison->differences[i];
    difference->values[0] = skm_moments_mean(series[i].each[0]);
    difference->values[1] = skm_moments_mean(series[i].each[1]);
    difference->margin = skm_series_margin(&series[i]);
  }
  *fights = trial.fights;
  skm_request_warn_unfinished(request, trial.unfinished);
  return true;
}

bool skm_comparison_run(Comparison *comparison, const skm_definition *const definitions[2],
                        const char *const labels[2], const Request *request, skm_error *error) {
  *comparison = (Comparison){.arena = {.allocator = *allocator_of(definitions[0])}};
  Version *versions = comparison->versions;
  for (int i = 0; i < 2; i++)
    if (!skm_version_open(&versions[i], definitions[i], &request->odds, error))
      return is_local_failure(error) && skm_error_prefix(error, labels[i]);
  Series *series = pair_figures(comparison, request, error);
  uint64_t fights = 0;
  if (!series)
    return false;
  if (versions[0].odds && versions[1].odds)
    read_solved(comparison, series);
  else if (!sample_both(comparison, series, request, &fights, error))
    return false;
  for (int i = 0; i < 2; i++)
    comparison->certainty[i] = skm_version_certainty(&versions[i], fights);
  for (Difference *row = comparison->differences; row < comparison->differences + comparison->count; row++)
    row->change = row->values[1] - row->values[0];
  return true;
}

void skm_comparison_free(Comparison *comparison) {
  skm_version_free(&comparison->versions[0]);
  skm_version_free(&comparison->versions[1]);
  skm_arena_free(&comparison->arena);
}

bool skm_difference_is_real(const Difference *difference) {
  return fabs(difference->change) > difference->margin + TOLERANCE * fmax(1, fabs(difference->values[0]));
}
