/* All that is worked out about one fight: its odds, how it goes, and what its stats are worth. */
#ifndef SKM_ANALYSIS_STUDY_H
#define SKM_ANALYSIS_STUDY_H

#include "analysis/details.h"
#include "analysis/worth.h"

typedef struct Study {
  Arena arena;
  Version version; /* it has odds even if it has a sampler */
  ResultLabels labels;
  Details *details;
  double damage[2]; /* the mean that each side deals, by any means */
  Worths worths;
} Study;

/* The study must be freed even after a failure. */
bool skm_study_run(Study *study, const skm_definition *definition, const Request *request, skm_error *error);
void skm_study_free(Study *study);

/* The options for asking more about the same fight, which spare a second try at solving it. */
skm_odds_options skm_study_options(const Study *study, const Request *request);

/* The share of all the hp that the other side loses which `damage`, dealt by `side`, makes; NaN if none is.
 */
double skm_study_damage_share(const Study *study, skm_side side, double damage);

/* The heroes' chance of a win with each skm_tactics, the monsters playing as they do in the definition. */
typedef struct SkillGap {
  double win[SKM_TACTICS_BEST + 1]; /* NaN if the heroes have no such way to play */
  Certainty certainty[SKM_TACTICS_BEST + 1];
} SkillGap;

bool skm_skill_gap_find(SkillGap *gap, const Study *study, const skm_definition *definition,
                        const Request *request, skm_error *error);

#endif
