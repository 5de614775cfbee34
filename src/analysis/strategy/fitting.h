/* Finds the conditions under which an aimed action gains the most, over one role's decisions. Features are
 * binned, and a rule is a box of bins, found by coordinate ascent with a maximum-subarray step (Kadane). */
#ifndef SKM_ANALYSIS_STRATEGY_FITTING_H
#define SKM_ANALYSIS_STRATEGY_FITTING_H

#include "analysis/strategy/decisions.h"

/* A feature's values sorted into bins. Bin b holds those up to (first + b) times `width`, a round number. */
typedef struct Binning {
  RuleFeature feature;
  double first, width;
  uint32_t bin_count;
} Binning;

typedef struct Fitting {
  Arena arena;
  const DecisionSet *set;
  const Role *role;
  size_t *decisions; /* the role's, by their numbers in the set */
  size_t decision_count;
  AimedAction *aimed_actions; /* the ways to act that a rule can name, simplest first */
  uint32_t aimed_count;

  /* From skm_fitting_aim. */
  AimedAction aimed;
  uint32_t *moves;  /* for each decision, the one that the aimed action makes, or their count */
  bool sees_amount; /* whether a rule for it may read the amount of a window */
  bool sees_target; /* whether the feature after the last is in use, for a feature about the target */

  /* Filled by the caller before each fit: for each decision, what would be gained by acting on the aimed
   * action. */
  double *gains;

  Binning binnings[MOST_RULE_FEATURES + 1];
  uint32_t binning_count;
  uint8_t *bins; /* a row for each decision, with one for each feature */
  size_t row_size;
  double *feature_values; /* of one feature, while it is binned */
  size_t *nonzero;        /* the decisions whose gain is not 0 */
} Fitting;

/* With `offers_pass`, passing up a reaction is one of the aimed actions. False if memory is refused. Close it
 * either way. */
bool skm_fitting_open(Fitting *fitting, const DecisionSet *set, int role, bool offers_pass);
void skm_fitting_close(Fitting *fitting);

/* Sets the aimed action of the fits to come. */
void skm_fitting_aim(Fitting *fitting, AimedAction aimed);

/* The rule with at most `most_conditions` that takes in the most gain, less `penalty` for each bound that it
 * names. Returns that. */
double skm_fit(Fitting *fitting, uint32_t most_conditions, double penalty, Tactic *tactic);

/* How many bounds a rule names. */
uint32_t skm_tactic_bounds(const Tactic *tactic);

#endif
