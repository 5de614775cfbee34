#include "analysis/figures.h"

#include "base/unicode.h"

static const char *const common_names[FIRST_MEASURE] = {"win", "loss", "draw", "rounds"};

Certainty skm_certainty_of(const skm_odds *odds) {
  return (Certainty){odds->method, odds->fights, odds->method == SKM_METHOD_EXACT && !odds->note};
}

double skm_figure_of(const skm_odds *odds, int figure) {
  const double common[FIRST_MEASURE] = {odds->win, odds->loss, odds->draw, odds->rounds};
  return figure < FIRST_MEASURE ? common[figure] : skm_odds_measure(odds, figure - FIRST_MEASURE);
}

const char *skm_figure_name(const NameTable *measures, int figure) {
  return figure < FIRST_MEASURE ? common_names[figure] : measures->names[figure - FIRST_MEASURE].text;
}

bool skm_figure_find(const NameTable *measures, const char *name, int *figure, skm_error *error) {
  int measure = skm_names_find_text(measures, name);
  if (measure != SKM_NONE) {
    *figure = FIRST_MEASURE + measure;
    return true;
  }
  Nearest nearest = {.key = name};
  for (int common = 0; common < FIRST_MEASURE; common++) {
    if (skm_name_has_key(name, common_names[common])) {
      *figure = common;
      return true;
    }
    skm_nearest_offer(&nearest, (Name){common_names[common], common_names[common]});
  }
  skm_nearest_offer_all(&nearest, measures);
  skm_fail(error, SKM_BAD_INPUT, NOWHERE, "there is no figure called `%s`", name);
  return nearest.best ? skm_hint(error, "did you mean `%s`?", nearest.best)
                      : skm_hint(error, "name win, loss, draw, rounds or one of the file's measures");
}
