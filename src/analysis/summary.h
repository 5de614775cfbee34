/* What follows from all the points of a plan together. It is gathered as they go by, so none need be kept. */
#ifndef SKM_ANALYSIS_SUMMARY_H
#define SKM_ANALYSIS_SUMMARY_H

#include "analysis/breakpoints.h"
#include "analysis/league.h"

/* How some points were worked out. All zeroes is an empty one. */
typedef struct MethodCounts {
  uint64_t by_method[SKM_METHOD_SEARCHED + 1];
  uint64_t failed, unfinished;
  double widest_error; /* among those that are not exact */
  bool heroes_searched, monsters_searched;
} MethodCounts;

void skm_method_counts_add(MethodCounts *counts, const skm_point *point);

typedef struct GridSummary {
  const WorkPlan *plan;
  MethodCounts counts;
  Reading *readings; /* of a sweep; NULL if only the counts are wanted */
  Breakpoints breakpoints;
  League league; /* of matchups; empty if only the counts are wanted */
} GridSummary;

/* Its memory is in the plan's arena. */
bool skm_summary_start(GridSummary *summary, WorkPlan *plan, bool only_counts, skm_error *error);

/* Takes each point once, in any order. The request hears of those that failed. */
void skm_summary_add(GridSummary *summary, const skm_point *point, const Request *request);

/* Finds the breakpoints or standings, and gives the last warnings. */
void skm_summary_finish(GridSummary *summary, const Request *request);

/* A source whose points are summarised on their way. */
typedef struct SummarisedSource {
  PointSource source;
  GridSummary *summary;
  const Request *request;
  PointSink sink;
} SummarisedSource;

/* A PointSource's function, for a SummarisedSource that has its first three members. */
bool skm_summarised_send(void *summarised, PointSink sink, skm_error *error);

#endif
