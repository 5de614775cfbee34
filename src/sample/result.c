#include "sample/result.h"

#include <math.h>
#include <stdio.h>

Result *skm_result_create(const skm_allocator *allocator, int fighter_count, int measure_count) {
  size_t figures = (size_t)fighter_count + 2 * (size_t)measure_count;
  Result *result = skm_allocate(allocator, 1, sizeof *result + figures * sizeof(double));
  if (!result)
    return NULL;
  result->odds = (skm_odds){.win = NAN, .opener = SKM_NONE, .opening = {SKM_NONE, SKM_NONE}};
  result->allocator = *allocator;
  result->fighter_count = fighter_count;
  result->measure_count = measure_count;
  result->survives = (double *)(result + 1);
  result->measures = result->survives + fighter_count;
  skm_result_keep_only_win(result);
  return result;
}

void skm_result_keep_only_win(Result *result) {
  skm_odds *odds = &result->odds;
  odds->loss = odds->draw = odds->rounds = odds->endless = NAN;
  for (int fighter = 0; fighter < result->fighter_count; fighter++)
    result->survives[fighter] = NAN;
  for (int mean = 0; mean < 2 * result->measure_count; mean++)
    result->measures[mean] = NAN;
}

void skm_odds_set_note(skm_odds *odds, const char *note) {
  Result *result = (Result *)odds;
  odds->note = note ? result->note : NULL;
  if (note)
    (void)snprintf(result->note, sizeof result->note, "%s", note);
}

void skm_odds_free(skm_odds *odds) {
  if (!odds)
    return;
  skm_allocator allocator = ((Result *)odds)->allocator;
  skm_release(&allocator, odds);
}

double skm_odds_survives(const skm_odds *odds, int fighter) {
  const Result *result = (const Result *)odds;
  return fighter >= 0 && fighter < result->fighter_count ? result->survives[fighter] : NAN;
}

double skm_odds_measure(const skm_odds *odds, int measure) {
  const Result *result = (const Result *)odds;
  return measure >= 0 && measure < result->measure_count ? result->measures[measure] : NAN;
}

double skm_odds_measure_if_win(const skm_odds *odds, int measure) {
  const Result *result = (const Result *)odds;
  return measure >= 0 && measure < result->measure_count ? result->measures[result->measure_count + measure]
                                                         : NAN;
}

const char *skm_method_name(skm_method method) {
  static const char *const names[] = {"exact", "bounded", "simulated", "searched"};
  return (size_t)method < COUNT_OF(names) ? names[method] : NULL;
}
