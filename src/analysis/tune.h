/* Finds the value of one name at which a figure meets a target. */
#ifndef SKM_ANALYSIS_TUNE_H
#define SKM_ANALYSIS_TUNE_H

#include "analysis/job.h"

typedef enum Relation { RELATION_EQUAL, RELATION_AT_LEAST, RELATION_AT_MOST } Relation;

typedef struct Target {
  int figure;
  Relation relation;
  double value;
} Target;

typedef struct Tuning {
  Job job; /* a sweep of one axis, of any length */
  Target target;
  VEC(Point *) tried; /* in the order of the axis; `index` is the position on it */
  size_t chosen;      /* among those */
  size_t crossings;   /* the places where the figure passes the target */
  bool met;
  bool monotone; /* as far as was seen */
} Tuning;

/* The tuning must be freed even after a failure. */
bool skm_tuning_run(Tuning *tuning, const skm_definition *definition, const char *vary, const char *target,
                    const Request *request, skm_error *error);
void skm_tuning_free(Tuning *tuning);

#endif
