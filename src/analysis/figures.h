/* Odds as plain numbers, which outlive the fight that they came from. */
#ifndef SKM_ANALYSIS_FIGURES_H
#define SKM_ANALYSIS_FIGURES_H

#include "base/error.h"
#include "base/names.h"
#include <skirmish/analysis.h>

/* The standard errors on either side of a 95% interval. */
#define Z_95 1.959963984540054

skm_certainty skm_certainty_of(const skm_odds *odds);

/* How far a figure of solved odds can be from the truth; NaN if that is not known. */
double skm_solved_bound(const skm_odds *odds, int figure);

/* A figure as `odds` gives it; NaN if it has none. The one after the measures is the goal. */
double skm_figure_of(const skm_odds *odds, int figure);

/* As in skm_point.errors. */
double skm_figure_error(const skm_odds *odds, int figure);

/* A solved mean's bound; 0 if it is good to nine digits, or was sampled. */
double skm_notable_bound(double mean, double bound);

const char *skm_figure_name(const NameTable *measures, int figure);

typedef struct FigureRange {
  double low, high;
} FigureRange;

/* A chance whose range is this wide says too little to stand for it alone. */
#define WIDE_RANGE 0.001

/* Where a figure may lie, sampling noise aside: unfinished fights could have ended in any way, and a bounded
 * answer could lie anywhere in `win`, the bounds on the chance of a win. `error` is as above. */
FigureRange skm_figure_range(int figure, double value, double error, skm_certainty certainty,
                             FigureRange win);

/* Finds a figure by its name as typed. A measure hides a figure of the same name. */
bool skm_figure_find(const NameTable *measures, const char *name, int *figure, skm_error *error);

#endif
