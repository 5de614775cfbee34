/* What the writing and the restoring of saves share. docs/saves.md describes the format. */
#ifndef SKM_PLAY_SAVE_H
#define SKM_PLAY_SAVE_H

#include "base/lines.h"
#include "machine/state.h"
#include <skirmish/save.h>

enum { SAVE_FORMAT = 2 };

/* How a fight keeps the order of its turns. */
typedef enum Ordering { FIXED_ORDER, EACH_ROUND, EACH_WAVE, ON_TIMELINE, ORDERINGS } Ordering;

static inline Ordering ordering_of(const skm_fight *fight) {
  if (fight->queue == NO_CELL)
    return fight->ticks == NO_CELL ? FIXED_ORDER : ON_TIMELINE;
  return fight->queue_left == fight->queue_length ? EACH_ROUND : EACH_WAVE;
}

static inline bool has_queue(Ordering ordering) {
  return ordering == EACH_ROUND || ordering == EACH_WAVE;
}

extern const char *const skm_save_ordering_words[ORDERINGS];

/* Sums the lines from the one in hand until the end, or until it has taken the word `check`. */
uint64_t skm_save_checksum(Lines *lines);

#endif
