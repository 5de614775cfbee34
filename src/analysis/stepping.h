/* A fight played through the public state, for its events. */
#ifndef SKM_ANALYSIS_STEPPING_H
#define SKM_ANALYSIS_STEPPING_H

#include "analysis/labels.h"
#include <skirmish/advice.h>

bool skm_has_perfect_players(const skm_fight *fight);

/* One step of an open fight. Perfect players ask `player`, or play at random if that is NULL. */
bool skm_take_step(skm_state *state, skm_player *player, skm_error *error);

#endif
