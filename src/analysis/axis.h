/* The values that one name takes in a sweep or a tuning. */
#ifndef SKM_ANALYSIS_AXIS_H
#define SKM_ANALYSIS_AXIS_H

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include <skirmish/analysis.h>

struct skm_axis {
  const char *text; /* as typed */
  const char *name;
  uint64_t count;
  const char *const *list; /* numbers or formulas as typed; NULL for a range */
  /* A range counts in whole units of 1 / scale, so that 0.1..0.3 ends on 0.3 exactly. */
  int64_t first, step;
  double scale;
  bool percent;  /* it was written in percentages */
  bool of_names; /* it lists fighters, so a name such as 7 is no number */
};

/* Reads NAME=A..B[:STEP] or NAME=A,B,C into the arena. */
bool skm_axis_parse(Arena *arena, const char *text, skm_axis *axis, skm_error *error);

bool skm_axis_apply(const skm_axis *axis, uint64_t position, skm_definition *definition, skm_error *error);

/* Fails if the definition has no such name, or a listed formula is faulty. */
bool skm_axis_check(const skm_axis *axis, const skm_definition *definition, skm_error *error);

#endif
