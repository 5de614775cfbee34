/* A move as records and saves write it:  "pass" | "send" FIGHTER | ACTION [TARGET] */
#ifndef SKM_PLAY_MOVES_H
#define SKM_PLAY_MOVES_H

#include "base/lines.h"
#include "base/output.h"
#include <skirmish/state.h>

/* Writes a space first. */
void skm_put_move(Output *output, const skm_fight *fight, skm_choice choice);

/* The names in a move; NULL for those that it lacks. */
typedef struct MoveNames {
  const char *action, *target;
} MoveNames;

bool skm_read_move(Lines *lines, MoveNames *names);

#endif
