/* The warnings that only playing a fight can give. */
#ifndef SKM_ANALYSIS_UNUSED_H
#define SKM_ANALYSIS_UNUSED_H

#include "analysis/request.h"

/* Sends the request's `notice` each action that is never legal, rule that never fires and fighter that always
 * passes. Fails on a script error. */
bool skm_warn_of_unused(const skm_fight *fight, const Request *request, skm_error *error);

#endif
