/* What `run`, `play` and `replay` show of a fight. Each gives false if the output, or the fight, fails. */
#ifndef SKIRMISH_CLI_PLAY_SCREEN_H
#define SKIRMISH_CLI_PLAY_SCREEN_H

#include "play/match.h"

bool screen_title(const Match *match);

/* The latest step: all of it, or only what a player may see. */
bool screen_story(const Match *match, bool tell_all);

/* Plays a whole record back from its start, as text or as JSON. */
bool screen_record(Match *match);

/* What follows the last step: the board, the measures and the caveats, or that the fight is unfinished. */
bool screen_ending(const Match *match);

/* A command to type, on a line of its own that is never wrapped, with `path` quoted for a shell. */
bool screen_command(Call *call, const char *command, const char *path);

#endif
