/* The results of matchups as matrices, and the ratings that follow from them. */
#ifndef SKM_ANALYSIS_LEAGUE_H
#define SKM_ANALYSIS_LEAGUE_H

#include "analysis/plan.h"

/* Matrices hold [fighter * count + opponent], and NaN where there is no figure. */
typedef struct League {
  size_t count;
  double *wins;   /* the fighter is the hero */
  double *scores; /* with half for a draw; over both sides once it is ranked */
  bool *inexact, *certain;
  double *ratings;
  skm_standing *standings; /* the best first */
} League;

bool skm_league_start(League *league, const WorkPlan *plan, Arena *arena, skm_error *error);
void skm_league_add(League *league, const WorkPlan *plan, const skm_point *point);

/* Fills the standings, once every point has been added. */
void skm_league_rank(League *league);

#endif
