/* A target for a figure, such as `win=70%` or `rounds<=8`. */
#ifndef SKM_ANALYSIS_TARGET_H
#define SKM_ANALYSIS_TARGET_H

#include "analysis/labels.h"

typedef struct FigureTarget {
  int figure;
  skm_relation relation;
  double value;
} FigureTarget;

/* The arena is for scratch. */
bool skm_target_parse(const char *text, const NameTable *measures, Arena *arena, FigureTarget *target,
                      skm_error *error);

#endif
