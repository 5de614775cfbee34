/* All that is worked out about one fight: its odds, how it goes, and what its stats are worth. */
#ifndef SKM_ANALYSIS_STUDY_H
#define SKM_ANALYSIS_STUDY_H

#include "analysis/details.h"
#include "analysis/worth.h"
#include <skirmish/story.h>

typedef struct FightStudy {
  skm_details details; /* first, so that a pointer to it is a pointer to the study */
  Arena arena;
  Version version; /* it has odds even if it has a sampler */
  ResultLabels labels;
} FightStudy;

/* As skm_details_compute, but it keeps the sampler for more questions. NULL on failure. */
FightStudy *skm_study_create(const skm_definition *definition, const Request *request, skm_error *error);

/* The options for asking more about the same fight, which spare a second try at solving it. */
skm_odds_options skm_study_options(const FightStudy *study, const Request *request);

/* The subject's main figure with each skm_tactics, the monsters playing as they do in the definition. */
typedef struct SkillGap {
  double values[SKM_TACTICS_BEST + 1];      /* NaN if the heroes have no such way to play */
  FigureRange ranges[SKM_TACTICS_BEST + 1]; /* of the chance of a win */
  skm_certainty certainty[SKM_TACTICS_BEST + 1];
} SkillGap;

bool skm_skill_gap_find(SkillGap *gap, const FightStudy *study, const skm_definition *definition,
                        const Request *request, skm_error *error);

enum { MOST_STORY_LINES = 1000 };

/* One way that the fight can go. */
typedef struct SampleStory {
  skm_line *lines;
  size_t count;
  bool is_cut; /* the fight went on */
} SampleStory;

/* Its memory is in the study's arena. */
bool skm_sample_story_tell(SampleStory *story, FightStudy *study, const Request *request, skm_error *error);

#endif
