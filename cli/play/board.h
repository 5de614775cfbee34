#ifndef SKIRMISH_CLI_PLAY_BOARD_H
#define SKIRMISH_CLI_PLAY_BOARD_H

#include "play/match.h"

/* Everyone on the field, in the order of their places, with hp, statuses, hands and the stats that change;
 * then the shared stats, the timeline and the wave. At a reaction, only the one who reacts. False if the
 * output fails. */
bool board_show(const Match *match);

#endif
