/* How a fight goes, beyond its odds: exact where the fight is small enough, else sampled. */
#ifndef SKM_ANALYSIS_DETAILS_H
#define SKM_ANALYSIS_DETAILS_H

#include "sample/policy_source.h"
#include <skirmish/analysis.h>

/* Fills all of `details` but the odds and the worths, in the arena. Reads the options as skm_odds_compute
 * does, and borrows the policy of `teacher` if there is one. */
bool skm_details_count(skm_details *details, Arena *arena, const skm_fight *fight,
                       const skm_odds_options *options, const PolicySource *teacher, skm_error *error);

#endif
