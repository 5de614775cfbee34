#include "search/policy.h"

Policy *skm_policy_train(const skm_fight *fight, const bool *free, const Machine *origin,
                         const skm_odds_options *options, skm_error *error) {
  (void)fight, (void)free, (void)origin, (void)options;
  skm_fail(error, SKM_OVER_LIMIT, NOWHERE, "the fight is too large to solve, and has perfect players");
  return NULL;
}

void skm_policy_free(Policy *policy) {
  (void)policy;
}
