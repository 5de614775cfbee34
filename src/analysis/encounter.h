/* A game master's figures, for a fight that has the measures `drops` and `dies`. docs/balancing.md lists the
 * other measures that they come from. */
#ifndef SKM_ANALYSIS_ENCOUNTER_H
#define SKM_ANALYSIS_ENCOUNTER_H

#include "analysis/labels.h"

/* Each is over the fights that reach the encounter, and NaN or NULL if it is not known. */
typedef struct EncounterFigures {
  double reached, drops, dies, falls;
  double hp_spent, slots_spent;
  const char *rating;
  double xp, adjusted_xp;
} EncounterFigures;

bool skm_is_encounter(const ResultLabels *labels);

/* Whether it also has measures for each encounter of a day. */
bool skm_is_encounter_day(const ResultLabels *labels);

/* How many of a day's encounters have their measures; 0 if it is no day. */
int skm_encounter_count(const ResultLabels *labels, const skm_odds *odds);

/* Of one encounter, counted from 1, or of the whole fight if that is 0. */
EncounterFigures skm_encounter_figures(const ResultLabels *labels, const skm_odds *odds, int encounter);

/* Whether those figures stand for this measure, so that other tables leave it out. */
bool skm_is_encounter_measure(const ResultLabels *labels, int measure);

#endif
