/* The search player: a stand-in for perfect play in fights that are too large to solve. */
#ifndef SKM_SEARCH_POLICY_H
#define SKM_SEARCH_POLICY_H

#include "base/crew.h"
#include "fight/machine.h"
#include <skirmish/odds.h>

enum { MOST_EFFORT = 5 };

/* What the player has learnt about one fight. It never changes, so threads may share it. */
typedef struct Policy Policy;

/* Learns to play the `free` fighters from `origin` (NULL: the start). Of the options, which have their
 * defaults filled in, it reads `effort`, `seed`, `threads`, `max_turns` and `progress`. */
Policy *skm_policy_train(const skm_fight *fight, const bool *free, const Machine *origin,
                         const skm_odds_options *options, skm_error *error);
void skm_policy_free(Policy *policy);

#endif
