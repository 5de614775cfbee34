/* Where one more point of a stat moves a figure most. */
#ifndef SKM_ANALYSIS_BREAKPOINTS_H
#define SKM_ANALYSIS_BREAKPOINTS_H

#include "analysis/plan.h"

enum { BREAKPOINTS_PER_AXIS = 3 };

typedef struct Reading {
  double value, noise;
} Reading;

typedef struct Breakpoints {
  skm_breakpoint items[MOST_AXES * BREAKPOINTS_PER_AXIS]; /* axis by axis, the steepest first */
  size_t count;
} Breakpoints;

/* From a reading of the plan's figure at each of its points. */
void skm_breakpoints_find(Breakpoints *breakpoints, const WorkPlan *plan, const Reading *readings);

bool skm_is_breakpoint(const Breakpoints *breakpoints, uint64_t point);

#endif
