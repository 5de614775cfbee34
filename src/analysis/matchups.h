/* Fighters one against one, and the ratings that follow. */
#ifndef SKM_ANALYSIS_MATCHUPS_H
#define SKM_ANALYSIS_MATCHUPS_H

#include "analysis/job.h"

enum { MOST_ENTRANTS = 1000, MEAN_RATING = 1500 };

bool skm_matchups_plan(Job *job, const skm_definition *definition, const char *const *names, size_t count,
                       const Request *request, skm_error *error);

/* The odds of one point of the job; NULL on failure. */
skm_odds *skm_matchup_odds(const Job *job, const skm_definition *definition, uint64_t point,
                           const skm_odds_options *options, skm_error *error);

/* Fits Elo ratings to `scores[i * count + j]`, the share of its games against j that i takes (NaN if they did
 * not meet). One who met nobody gets NaN. */
void skm_fit_ratings(const double *scores, size_t count, double *ratings);

#endif
