/* Moves judged by playing on from them. Every move meets the same made-up dice, never the fight's own. */
#ifndef SKM_ODDS_ROLLOUT_H
#define SKM_ODDS_ROLLOUT_H

#include "odds/playout.h"

/* The most rollouts that the search player spends on a choice. */
uint32_t skm_rollouts_for_effort(int effort);

/* Picks among the moves that the playout's thought likes best. */
bool skm_rollouts_choose(Playout *playout, uint32_t *choice);

/* Makes `move` in the state of `at` and plays to the end, on `scout`, with the dice of `key`. */
bool skm_roll_out(Playout *scout, const Machine *at, Move move, uint64_t key);

#endif
