#include "analysis/compare.h"

#include "script/arithmetic.h"
#include <string.h>

enum { FIRST_LOOK = 2000 };

/* The number that a figure of the first version has in the second; SKM_NONE if it has none. */
static int counterpart(const ResultLabels *labels, int figure, const ResultLabels *second) {
  if (figure < SKM_FIGURE_FIRST_MEASURE)
    return figure;
  if (is_goal(&labels->subject, figure))
    return second->subject.goal ? second->subject.main_figure : SKM_NONE;
  int measure =
      skm_names_find(&second->measures, labels->measures.names[figure - SKM_FIGURE_FIRST_MEASURE].key);
  return measure == SKM_NONE ? SKM_NONE : SKM_FIGURE_FIRST_MEASURE + measure;
}

static Series *pair_figures(Comparison *comparison, const Request *request, skm_error *error) {
  const ResultLabels *labels = &comparison->labels;
  ResultLabels second;
  if (!skm_labels_of(comparison->versions[1].fight, &comparison->arena, &second, error))
    return NULL;
  Series *series = ARENA_NEW(&comparison->arena, Series, labels->subject.figure_count);
  comparison->differences = ARENA_NEW(&comparison->arena, skm_difference, labels->subject.figure_count);
  if (!series || !comparison->differences) {
    skm_fail_memory(error);
    return NULL;
  }
  for (int figure = 0; figure < (int)labels->subject.figure_count; figure++) {
    int other = counterpart(labels, figure, &second);
    if (other == SKM_NONE || (request->odds.only_win && !is_headline(&labels->subject, figure)))
      continue;
    series[comparison->result.count] = (Series){.figure = {figure, other}};
    comparison->differences[comparison->result.count++] =
        (skm_difference){.name = figure_name(labels, figure), .figure = figure};
  }
  return series;
}

static void read_solved(Comparison *comparison, const Series *series) {
  const skm_odds *first = comparison->versions[0].odds;
  const skm_odds *second = comparison->versions[1].odds;
  comparison->result.certainty[0] = skm_certainty_of(first);
  comparison->result.certainty[1] = skm_certainty_of(second);
  for (size_t i = 0; i < comparison->result.count; i++) {
    skm_difference *difference = &comparison->differences[i];
    difference->values[0] = skm_figure_of(first, series[i].figure[0]);
    difference->values[1] = skm_figure_of(second, series[i].figure[1]);
    difference->margin =
        skm_solved_bound(first, series[i].figure[0]) + skm_solved_bound(second, series[i].figure[1]);
  }
}

static bool sample_enough(PairedSample *sample, const skm_odds_options *options, skm_error *error) {
  if (options->precision == 0) {
    uint64_t first = skm_sampler_planned_fights(sample->versions[0]->sampler);
    uint64_t second = skm_sampler_planned_fights(sample->versions[1]->sampler);
    return skm_paired_sample_extend(sample, first < second ? first : second, options, error);
  }
  for (uint64_t goal = FIRST_LOOK;;) {
    if (!skm_paired_sample_extend(sample, goal, options, error))
      return false;
    double excess = skm_series_margin(&sample->series[SKM_FIGURE_WIN]) / options->precision;
    if (excess <= 1)
      return true;
    goal = (uint64_t)ceil((double)goal * fmin(excess * excess, 4) / (double)SAMPLE_BATCH) * SAMPLE_BATCH;
  }
}

static bool sample_both(Comparison *comparison, Series *series, const Request *request, skm_error *error) {
  skm_odds_options options = request->odds;
  options.shared_dice = true;
  for (Version *version = comparison->versions; version < comparison->versions + 2; version++)
    if (!version->sampler && !(version->sampler = skm_sampler_create(version->fight, &options, error)))
      return false;
  PairedSample sample = {.versions = {&comparison->versions[0], &comparison->versions[1]},
                         .series = series,
                         .series_count = comparison->result.count};
  if (!sample_enough(&sample, &options, error))
    return false;
  for (size_t i = 0; i < comparison->result.count; i++) {
    skm_difference *difference = &comparison->differences[i];
    difference->values[0] = skm_moments_mean(series[i].each[0]);
    difference->values[1] = skm_moments_mean(series[i].each[1]);
    difference->margin = skm_series_margin(&series[i]);
  }
  for (int i = 0; i < 2; i++)
    comparison->result.certainty[i] = skm_sample_certainty(&sample, i);
  skm_request_warn_unfinished(request, sample.unfinished[0] + sample.unfinished[1]);
  return true;
}

static bool compare(Comparison *comparison, const skm_definition *const definitions[2],
                    const char *const labels[2], const Request *request, skm_error *error) {
  skm_comparison *result = &comparison->result;
  Version *versions = comparison->versions;
  for (int i = 0; i < 2; i++) {
    if (!(result->labels[i] = skm_arena_text(&comparison->arena, labels[i], strlen(labels[i]))))
      return skm_fail_memory(error);
    if (!skm_version_open(&versions[i], definitions[i], &request->odds, error))
      return is_local_failure(error) && skm_error_prefix(error, labels[i]);
  }
  if (!skm_labels_of(versions[0].fight, &comparison->arena, &comparison->labels, error) ||
      !skm_labels_add_caveats(&comparison->labels, &comparison->arena, versions[1].fight, error))
    return false;
  Series *series = pair_figures(comparison, request, error);
  if (!series)
    return false;
  if (versions[0].odds && versions[1].odds)
    read_solved(comparison, series);
  else if (!sample_both(comparison, series, request, error))
    return false;
  for (skm_difference *row = comparison->differences; row < comparison->differences + result->count; row++) {
    row->change = row->values[1] - row->values[0];
    row->significant = fabs(row->change) > row->margin + TOLERANCE * fmax(1, fabs(row->values[0]));
  }
  result->subject = &comparison->labels.subject;
  result->differences = comparison->differences;
  skm_version_drop_sampler(&versions[0]);
  skm_version_drop_sampler(&versions[1]);
  return true;
}

skm_status skm_comparison_compute(const skm_definition *first, const skm_definition *second,
                                  const char *const labels[2], const skm_balance_options *options,
                                  skm_comparison **comparison, skm_error *error) {
  Request request = skm_request_read(options);
  skm_error failure;
  Comparison *made = skm_allocate(allocator_of(first), 1, sizeof *made);
  bool ok = made ? true : skm_fail_memory(&failure);
  if (made) {
    made->arena.allocator = *allocator_of(first);
    ok = compare(made, (const skm_definition *const[]){first, second}, labels, &request, &failure);
  }
  *comparison = ok ? (skm_comparison *)made : NULL;
  if (!ok)
    skm_comparison_free((skm_comparison *)made);
  return skm_finish(ok, &failure, error);
}

void skm_comparison_free(skm_comparison *comparison) {
  Comparison *whole = (Comparison *)comparison;
  if (!whole)
    return;
  skm_allocator allocator = whole->arena.allocator;
  skm_version_free(&whole->versions[0]);
  skm_version_free(&whole->versions[1]);
  skm_arena_free(&whole->arena);
  skm_release(&allocator, whole);
}
