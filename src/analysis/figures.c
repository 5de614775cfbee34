#include "analysis/figures.h"

#include "base/unicode.h"
#include "sample/result.h"

#include <math.h>

static const char *const common_names[SKM_FIGURE_FIRST_MEASURE] = {"win", "loss", "draw", "rounds"};

skm_certainty skm_certainty_of(const skm_odds *odds) {
  return (skm_certainty){odds->method, odds->fights, odds->method == SKM_METHOD_EXACT && !odds->note,
                         odds->unfinished};
}

static bool names_goal(const skm_odds *odds, int figure) {
  return figure == SKM_FIGURE_FIRST_MEASURE + ((const Result *)odds)->measure_count;
}

double skm_notable_bound(double mean, double bound) {
  return !isnan(mean) && bound > 1e-9 * fmax(fabs(mean), 1e-3) ? bound : 0;
}

double skm_figure_error(const skm_odds *odds, int figure) {
  if (figure < SKM_FIGURE_ROUNDS)
    return 0;
  if (names_goal(odds, figure))
    return odds->goal_error;
  double bound = figure == SKM_FIGURE_ROUNDS
                     ? odds->rounds_error
                     : skm_odds_measure_error(odds, figure - SKM_FIGURE_FIRST_MEASURE);
  return skm_notable_bound(skm_figure_of(odds, figure), bound);
}

double skm_figure_of(const skm_odds *odds, int figure) {
  if (names_goal(odds, figure))
    return odds->goal;
  const double common[SKM_FIGURE_FIRST_MEASURE] = {odds->win, odds->loss, odds->draw, odds->rounds};
  return figure < SKM_FIGURE_FIRST_MEASURE ? common[figure]
                                           : skm_odds_measure(odds, figure - SKM_FIGURE_FIRST_MEASURE);
}

double skm_solved_bound(const skm_odds *odds, int figure) {
  bool is_exact = odds->method == SKM_METHOD_EXACT;
  if (figure >= SKM_FIGURE_ROUNDS)
    return is_exact || names_goal(odds, figure) ? skm_figure_error(odds, figure) : NAN;
  /* The chances may describe one end of the interval. */
  return is_exact ? odds->error : fmax(odds->error, fmax(odds->high - odds->win, odds->win - odds->low));
}

const char *skm_figure_name(const NameTable *measures, int figure) {
  return figure < SKM_FIGURE_FIRST_MEASURE ? common_names[figure]
                                           : measures->names[figure - SKM_FIGURE_FIRST_MEASURE].text;
}

FigureRange skm_figure_range(int figure, double value, double error, skm_certainty certainty,
                             FigureRange win) {
  const FigureRange anywhere = {-INFINITY, INFINITY};
  if (certainty.unfinished > 0) {
    double open = (double)certainty.unfinished / (double)certainty.fights;
    if (figure >= SKM_FIGURE_ROUNDS)
      return anywhere;
    return figure == SKM_FIGURE_DRAW ? (FigureRange){value - open, value}
                                     : (FigureRange){value, value + open};
  }
  double width = certainty.method == SKM_METHOD_BOUNDED ? win.high - win.low : 0;
  double bound = certainty.fights == 0 ? skm_notable_bound(value, error) : 0;
  if (figure >= SKM_FIGURE_ROUNDS)
    return width < WIDE_RANGE ? (FigureRange){value - bound, value + bound} : anywhere;
  if (figure == SKM_FIGURE_WIN && width > 0)
    return win;
  return (FigureRange){fmax(value - width, 0), fmin(value + width, 1)};
}

bool skm_figure_find(const NameTable *measures, const char *name, int *figure, skm_error *error) {
  int measure = skm_names_find_text(measures, name);
  if (measure != SKM_NONE) {
    *figure = SKM_FIGURE_FIRST_MEASURE + measure;
    return true;
  }
  Nearest nearest = {.key = name};
  for (int common = 0; common < SKM_FIGURE_FIRST_MEASURE; common++) {
    if (skm_name_has_key(name, common_names[common])) {
      *figure = common;
      return true;
    }
    skm_nearest_offer(&nearest, (Name){common_names[common], common_names[common]});
  }
  skm_nearest_offer_all(&nearest, measures);
  skm_fail(error, SKM_BAD_INPUT, NOWHERE, "there is no figure called `%s`", name);
  return nearest.best
             ? skm_hint(error, "did you mean `%s`?", nearest.best)
             : skm_hint(error,
                        "name win, loss, draw, rounds, one of the file's measures, or goal if it has one");
}
