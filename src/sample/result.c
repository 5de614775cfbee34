#include "sample/result.h"

#include <math.h>
#include <stdio.h>

/* The arrays of doubles lie end to end, from `survives` on. */
static size_t figure_count(ResultSize size) {
  return (size_t)size.fighters + 4 * (size_t)size.measures + (size_t)size.waves * (1 + (size_t)size.measures);
}

Result *skm_result_create(const skm_allocator *allocator, ResultSize size) {
  size_t count = figure_count(size);
  Result *result = skm_allocate(
      allocator, 1, sizeof *result + count * sizeof(double) + (size_t)size.moves * sizeof(MixedMove));
  if (!result)
    return NULL;
  result->odds = (skm_odds){.win = NAN,
                            .opener = SKM_NONE,
                            .opening = {SKM_NONE, SKM_NONE},
                            .goal = NAN,
                            .goal_error = NAN,
                            .wave_count = size.waves};
  result->allocator = *allocator;
  result->fighter_count = size.fighters;
  result->measure_count = size.measures;
  Figures *figures = &result->figures;
  figures->survives = (double *)(result + 1);
  figures->measures = figures->survives + size.fighters;
  figures->measure_errors = figures->measures + 2 * (size_t)size.measures;
  figures->waves = figures->measure_errors + 2 * (size_t)size.measures;
  figures->mix = (MixedMove *)(figures->survives + count);
  skm_result_keep_only_win(result);
  return result;
}

void skm_result_keep_only_win(Result *result) {
  skm_odds *odds = &result->odds;
  odds->loss = odds->draw = odds->rounds = odds->rounds_error = odds->endless = NAN;
  for (double *figure = result->figures.survives; figure < (double *)result->figures.mix; figure++)
    *figure = NAN;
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

static double figure_at(const double *figures, int index, int count) {
  return index >= 0 && index < count ? figures[index] : NAN;
}

double skm_odds_survives(const skm_odds *odds, int fighter) {
  const Result *result = (const Result *)odds;
  return figure_at(result->figures.survives, fighter, result->fighter_count);
}

double skm_odds_measure(const skm_odds *odds, int measure) {
  const Result *result = (const Result *)odds;
  return figure_at(result->figures.measures, measure, result->measure_count);
}

double skm_odds_measure_if_win(const skm_odds *odds, int measure) {
  const Result *result = (const Result *)odds;
  return figure_at(result->figures.measures + result->measure_count, measure, result->measure_count);
}

double skm_odds_measure_error(const skm_odds *odds, int measure) {
  const Result *result = (const Result *)odds;
  return figure_at(result->figures.measure_errors, measure, result->measure_count);
}

double skm_odds_measure_if_win_error(const skm_odds *odds, int measure) {
  const Result *result = (const Result *)odds;
  return figure_at(result->figures.measure_errors + result->measure_count, measure, result->measure_count);
}

double skm_odds_mix(const skm_odds *odds, int index, skm_choice *choice) {
  MixedMove move = index >= 0 && index < odds->mix_count ? ((const Result *)odds)->figures.mix[index]
                                                         : (MixedMove){{SKM_NONE, SKM_NONE}, NAN};
  if (choice)
    *choice = move.choice;
  return move.chance;
}

double skm_odds_wave_reached(const skm_odds *odds, int wave) {
  return figure_at(((const Result *)odds)->figures.waves, wave, odds->wave_count);
}

double skm_odds_wave_measure(const skm_odds *odds, int wave, int measure) {
  const Result *result = (const Result *)odds;
  if (wave < 0 || wave >= odds->wave_count)
    return NAN;
  return figure_at(result->figures.waves + odds->wave_count + (size_t)wave * (size_t)result->measure_count,
                   measure, result->measure_count);
}

const char *skm_method_name(skm_method method) {
  static const char *const names[] = {"exact", "bounded", "simulated", "searched"};
  return (size_t)method < COUNT_OF(names) ? names[method] : NULL;
}
