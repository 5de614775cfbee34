/* A match with a person at the keyboard. */
#ifndef SKIRMISH_CLI_PLAY_GAME_H
#define SKIRMISH_CLI_PLAY_GAME_H

#include "play/match.h"

typedef struct TerminalGame {
  Match match;             /* started or read, with its humans set */
  const char *record_path; /* may be NULL */
  bool hints, reviews;
} TerminalGame;

/* Plays back what is recorded, then plays on until the fight ends or the person leaves. */
bool game_play(TerminalGame *game);

#endif
