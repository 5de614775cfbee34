/* Looks back over a finished fight. */
#ifndef SKIRMISH_CLI_PLAY_REVIEW_H
#define SKIRMISH_CLI_PLAY_REVIEW_H

#include "play/match.h"

/* Replays the match, and lists the person's moves that gave up the most chance. */
bool review_moves(Match *match);

#endif
