/* Where one more point of a stat moves a figure most, found as a sweep's points go by. */
#ifndef SKM_ANALYSIS_BREAKPOINTS_H
#define SKM_ANALYSIS_BREAKPOINTS_H

#include "analysis/job.h"

enum { BREAKPOINTS_PER_AXIS = 3 };

typedef struct Breakpoint {
  uint64_t point; /* the later of the two neighbours */
  double change;
  double slope; /* the size of the change for each unit of the axis; 0 in an unused entry */
} Breakpoint;

typedef struct Reading {
  double value, noise;
} Reading;

typedef struct Breakpoints {
  const Job *job;
  Reading *recent; /* a ring of the points back to the neighbour on the first axis that varies */
  uint64_t recent_count;
  Breakpoint steepest[MOST_AXES][BREAKPOINTS_PER_AXIS]; /* the steepest first */
} Breakpoints;

bool skm_breakpoints_start(Breakpoints *breakpoints, const Job *job, Arena *arena, skm_error *error);

/* Takes every point of the job, in order. */
void skm_breakpoints_add(Breakpoints *breakpoints, const Point *point);

bool skm_is_breakpoint(const Breakpoints *breakpoints, uint64_t point);

#endif
