/* What one more point of each stat does to the chance of a win, or to the goal. */
#ifndef SKM_ANALYSIS_WORTH_H
#define SKM_ANALYSIS_WORTH_H

#include "analysis/version.h"

enum { MOST_WORTHS = 200 };

/* Fills the worths of `details`, for the stats that the fight reads. `base` is the definition's version. */
bool skm_worths_find(skm_details *details, Arena *arena, const skm_definition *definition,
                     const Version *base, const Request *request, skm_error *error);

#endif
