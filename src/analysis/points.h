/* Works out the points of a sweep or of matchups, on all threads and in bounded memory. */
#ifndef SKM_ANALYSIS_POINTS_H
#define SKM_ANALYSIS_POINTS_H

#include "analysis/job.h"

/* Receives each point in order, on the calling thread. The point lasts for the call. */
typedef struct PointSink {
  bool (*take)(void *context, const Point *point, skm_error *error);
  void *context;
} PointSink;

/* Sends every point of a job to a sink: by working them out, or from shards. */
typedef struct PointSource {
  bool (*send)(void *context, PointSink sink, skm_error *error);
  void *context;
} PointSource;

typedef struct Work {
  const Job *job;
  const skm_definition *definition;
  const Request *request;
} Work;

/* A PointSource's function, for Work: the points of the job's shard, through the request's `resume` and
 * `journal`. */
bool skm_points_run(void *work, PointSink sink, skm_error *error);

/* The odds with each of `count` axes at its position; NULL on failure. */
skm_odds *skm_varied_odds(const skm_definition *definition, const Axis *axes, const uint64_t *positions,
                          uint32_t count, const skm_odds_options *options, skm_error *error);

#endif
