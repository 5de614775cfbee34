/* The insides of a player, for questions about a machine instead of a game's state. */
#ifndef SKM_ODDS_PLAYER_H
#define SKM_ODDS_PLAYER_H

#include "sample/playout.h"
#include <skirmish/advice.h>

struct skm_player {
  PolicySource *source;
  Playout *playout;
  bool unsettled;   /* the solution's latest question failed */
  double figures[]; /* room for each part of an Advice */
};

/* As skm_player_create, but keeping any solution that fits, and playing for the `perfect` fighters (NULL:
 * those that play perfectly). */
skm_player *skm_player_make(const skm_fight *fight, const bool *perfect, const skm_odds_options *options,
                            skm_error *error);

/* The same with a source that the player prepares and frees, even if it fails. */
skm_player *skm_player_adopt(PolicySource *source, skm_error *error);

/* Finds the key of a state in the player's solution, solving on if it is new. If that proves too large, the
 * player turns to searching and its source has no solution any more. */
bool skm_player_locate(skm_player *player, const Machine *at, StateKey *key, skm_error *error);

/* As skm_solution_advise, or from rollouts. `at` has listed its moves. */
bool skm_player_advise(skm_player *player, const Machine *at, const Advice *advice, skm_error *error);

/* The stream that a chooser draws from its mix with. It differs from game to game and choice to choice, and
 * tells nothing of the dice. */
uint64_t skm_mix_stream(const Machine *at, uint64_t seed);

bool skm_check_same_fight(const skm_state *state, const skm_fight *fight, skm_error *error);

#endif
