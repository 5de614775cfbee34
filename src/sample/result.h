/* The insides of an skm_odds. */
#ifndef SKM_SAMPLE_RESULT_H
#define SKM_SAMPLE_RESULT_H

#include "base/memory.h"
#include "solve/solution.h"

typedef struct Result {
  skm_odds odds; /* first, so that a pointer to it is a pointer to the result */
  skm_allocator allocator;
  int fighter_count, measure_count;
  Figures figures;
  char note[sizeof((skm_error *)NULL)->message];
} Result;

/* How many of each thing a result has room for. */
typedef struct ResultSize {
  int fighters, measures, waves, moves;
} ResultSize;

/* With every figure NaN, and no opening. NULL if memory is refused. */
Result *skm_result_create(const skm_allocator *allocator, ResultSize size);

/* Makes NaN of every figure but `win`, `goal` and their errors. */
void skm_result_keep_only_win(Result *result);

/* Gives the odds a copy of `note`, which may be NULL. */
void skm_odds_set_note(skm_odds *odds, const char *note);

#endif
