/* What one more point of each stat does to the chance of a win. */
#ifndef SKM_ANALYSIS_WORTH_H
#define SKM_ANALYSIS_WORTH_H

#include "analysis/trial.h"

enum { MOST_WORTHS = 200 };

typedef struct Worth {
  const char *name;    /* as skm_definition_set takes it */
  const char *maximum; /* the name of a stated maximum that has to rise with it, or NULL */
  double value, step;  /* the step is 1, or 0.01 for a chance */
  double change;       /* NaN if the fight fails with that value */
  double margin;       /* a bound, or half the width of the 95% interval */
  size_t listed;       /* its place before sorting */
} Worth;

typedef struct Worths {
  Worth *items; /* the largest change first */
  size_t count;
  size_t left_out; /* past MOST_WORTHS */
  Certainty certainty;
} Worths;

/* Whether the change is more than noise. */
bool skm_worth_is_real(const Worth *worth);

/* For the stats that the fight reads. `base` is the definition's version. */
bool skm_worths_find(Worths *worths, Arena *arena, const skm_definition *definition, const Version *base,
                     const Request *request, skm_error *error);

#endif
