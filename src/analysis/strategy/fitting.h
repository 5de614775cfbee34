/* Finds the conditions under which an intent gains the most, over one role's cases. */
#ifndef SKM_ANALYSIS_STRATEGY_FITTING_H
#define SKM_ANALYSIS_STRATEGY_FITTING_H

#include "analysis/strategy/casebook.h"

/* A clue's values sorted into bins. Bin b holds those up to (first + b) times `width`, a round number. */
typedef struct Scale {
  Clue clue;
  double first, width;
  uint32_t bin_count;
} Scale;

typedef struct Fitting {
  Arena arena;
  const Casebook *book;
  size_t *cases; /* the role's, by their numbers in the book */
  size_t case_count;
  Intent *intents; /* the ways to act that a rule can name, simplest first */
  uint32_t intent_count;

  /* From skm_fitting_aim. */
  Intent intent;
  uint32_t *moves;  /* for each case, the one that the intent makes, or their count */
  bool sees_target; /* whether the scale after the last is in use, for a clue about the target */

  /* Filled by the caller before each fit: for each case, what would be gained by acting on the intent. */
  double *gains;

  Scale scales[MOST_CLUES + 1];
  uint32_t scale_count;
  uint8_t *bins; /* a row for each case, with one for each scale */
  size_t row_size;
  double *values; /* of one clue, while it is binned */
  size_t *stakes; /* the cases whose gain is not 0 */
} Fitting;

/* False if memory is refused. Close it either way. */
bool skm_fitting_open(Fitting *fitting, const Casebook *book, int role);
void skm_fitting_close(Fitting *fitting);

/* Sets the intent of the fits to come. */
void skm_fitting_aim(Fitting *fitting, Intent intent);

/* The rule with at most `most_conditions` that takes in the most gain, less `toll` for each bound that it
 * names. Returns that. */
double skm_fit(Fitting *fitting, uint32_t most_conditions, double toll, Tactic *tactic);

/* How many bounds a rule names. */
uint32_t skm_tactic_bounds(const Tactic *tactic);

#endif
