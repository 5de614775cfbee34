/* Fighters one against one. */
#ifndef SKM_ANALYSIS_MATCHUPS_H
#define SKM_ANALYSIS_MATCHUPS_H

#include "analysis/plan.h"

enum { MOST_ENTRANTS = 1000 };

/* A Planner, whose words name the fighters; without any, all take part. */
bool skm_matchups_plan(WorkPlan *plan, const skm_definition *definition, const char *const *names,
                       size_t count, const Request *request, skm_error *error);

/* The fight at one point of the plan; NULL on failure. */
skm_fight *skm_matchup_fight(const WorkPlan *plan, const skm_definition *definition, uint64_t point,
                             skm_error *error);

#endif
