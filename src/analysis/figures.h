/* Odds as plain numbers, which outlive the fight that they came from. */
#ifndef SKM_ANALYSIS_FIGURES_H
#define SKM_ANALYSIS_FIGURES_H

#include "base/error.h"
#include "base/names.h"
#include <skirmish/odds.h>

/* The figures that every fight has. A fight's measures are numbered on from FIRST_MEASURE. */
enum { FIGURE_WIN, FIGURE_LOSS, FIGURE_DRAW, FIGURE_ROUNDS, FIRST_MEASURE };

/* The standard errors on either side of a 95% interval. */
#define Z_95 1.959963984540054

/* How far a set of figures can be trusted. */
typedef struct Certainty {
  skm_method method;
  uint64_t fights; /* 0 if solved */
  bool settled;    /* solved whole, so that a chance of 0 means never */
} Certainty;

Certainty skm_certainty_of(const skm_odds *odds);

/* A figure as `odds` gives it; NaN if it has none. */
double skm_figure_of(const skm_odds *odds, int figure);

const char *skm_figure_name(const NameTable *measures, int figure);

/* Finds a figure by its name as typed. A measure hides a figure of the same name. */
bool skm_figure_find(const NameTable *measures, const char *name, int *figure, skm_error *error);

#endif
