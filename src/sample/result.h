/* The insides of an skm_odds. */
#ifndef SKM_SAMPLE_RESULT_H
#define SKM_SAMPLE_RESULT_H

#include "base/memory.h"
#include <skirmish/odds.h>

typedef struct Result {
  skm_odds odds; /* first, so that a pointer to it is a pointer to the result */
  skm_allocator allocator;
  int fighter_count, measure_count;
  double *survives;
  double *measures; /* each mean, then each mean over wins */
  char note[sizeof((skm_error *)NULL)->message];
} Result;

/* With every figure NaN, and no opening. NULL if memory is refused. */
Result *skm_result_create(const skm_allocator *allocator, int fighter_count, int measure_count);

/* Makes NaN of every figure but `win` and its error. */
void skm_result_keep_only_win(Result *result);

/* Gives the odds a copy of `note`, which may be NULL. */
void skm_odds_set_note(skm_odds *odds, const char *note);

#endif
