/* The choice between solving and sampling. */
#ifndef SKM_ODDS_ODDS_H
#define SKM_ODDS_ODDS_H

#include "sample/sampler.h"

/* The odds of a source's solution, which is worked out first if need be. Leaves `*odds` NULL if the fight is
 * to be sampled. */
bool skm_solved_odds(PolicySource *source, skm_odds **odds, skm_error *error);

#endif
