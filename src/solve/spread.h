/* The exact spread of a roll's totals, worked out without subtracting, so that the smallest chances are as
 * precise as the largest. */
#ifndef SKM_SOLVE_SPREAD_H
#define SKM_SOLVE_SPREAD_H

#include "script/syntax.h"
#include "solve/resources.h"

typedef struct Spread {
  Dice dice;
  double *chances; /* of each total from 0 */
  size_t least, most;
  uint32_t rounding;
} Spread;

/* Keeps the spreads of the latest few rolls. All zeroes is empty. */
enum { KEPT_SPREADS = 64 };
typedef struct Spreads {
  Spread kept[KEPT_SPREADS];
  size_t made;
} Spreads;

/* Good until the next call. */
const Spread *skm_spread_of(Resources *resources, Spreads *spreads, Dice dice);
void skm_spreads_free(Resources *resources, Spreads *spreads);

#endif
