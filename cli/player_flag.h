#ifndef SKIRMISH_CLI_PLAYER_FLAG_H
#define SKIRMISH_CLI_PLAYER_FLAG_H

#include "cli.h"

/* Puts the player of --player, if that was given, in `call->options`. Free it either way. */
bool cli_read_player_flag(Call *call);
void cli_free_player_flag(Call *call);

#endif
