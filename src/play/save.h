/* What the writing and the restoring of saves share. docs/saves.md describes the format. */
#ifndef SKM_PLAY_SAVE_H
#define SKM_PLAY_SAVE_H

#include "base/lines.h"
#include "machine/state.h"
#include <skirmish/save.h>

enum { SAVE_FORMAT = 2 };

/* How a fight keeps the order of its turns. */
typedef enum Ordering { FIXED_ORDER, EACH_ROUND, EACH_WAVE, ORDERINGS } Ordering;

static inline Ordering ordering_of(const skm_fight *fight) {
  if (fight->queue == NO_CELL)
    return FIXED_ORDER;
  return fight->queue_left == fight->queue_length ? EACH_ROUND : EACH_WAVE;
}

static inline bool stop_has_fighter(StopKind kind) {
  return kind >= STOP_CHOICE && kind <= STOP_IDLE;
}

extern const char *const skm_save_stop_words[STOP_KINDS];
extern const char *const skm_save_ordering_words[ORDERINGS];

/* The first cell of that kind that is the fighter's (SKM_NONE: no fighter's); NO_CELL if there is none. */
Cell skm_find_cell(const skm_fight *fight, CellKind kind, int fighter);

/* Sums the lines from the one in hand until the end, or until it has taken the word `check`. */
uint64_t skm_save_checksum(Lines *lines);

#endif
