/* The exact distribution of a roll's totals, worked out without subtracting, so that the smallest chances are
 * as precise as the largest. */
#ifndef SKM_SOLVE_DICE_H
#define SKM_SOLVE_DICE_H

#include "script/syntax.h"
#include "solve/resources.h"

typedef struct DiceDistribution {
  Dice dice;
  double *chances; /* of each total from 0 */
  size_t least, most;
  uint32_t rounding;
} DiceDistribution;

/* Keeps the distributions of the latest few rolls. All zeroes is empty. */
enum { CACHED_ROLLS = 64 };
typedef struct DiceCache {
  DiceDistribution kept[CACHED_ROLLS];
  size_t made;
} DiceCache;

/* Good until the next call. */
const DiceDistribution *skm_dice_distribution(Resources *resources, DiceCache *dice_cache, Dice dice);
void skm_dice_cache_free(Resources *resources, DiceCache *dice_cache);

#endif
