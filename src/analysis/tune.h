/* The insides of an skm_tuning. */
#ifndef SKM_ANALYSIS_TUNE_H
#define SKM_ANALYSIS_TUNE_H

#include "analysis/summary.h"
#include "analysis/target.h"

typedef struct Tuning {
  skm_tuning result; /* first, so that a pointer to it is a pointer to the whole */
  skm_definition *definition;
  WorkPlan plan; /* a sweep of one axis, of any length */
  FigureTarget target;
  VEC(skm_point *) tried; /* in the order of the axis; `index` is the position on it */
  size_t chosen;          /* among those */
  MethodCounts counts;
  skm_digits label;
} Tuning;

#endif
