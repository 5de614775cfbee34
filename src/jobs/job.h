/* A plan together with what lets other machines share in it: its identity, and the part that is ours. */
#ifndef SKM_JOBS_JOB_H
#define SKM_JOBS_JOB_H

#include "analysis/plan.h"
#include "sample/tally.h"

enum { MOST_SHARDS = 1000000 };

typedef struct SharedJob {
  WorkPlan plan;
  uint64_t identity; /* a hash of all that the results depend on */
  uint32_t shard, shard_count;
  skm_layout layout;
  /* Of sampled odds. */
  SampleShape shape;
  const char *note;
} SharedJob;

/* Reads the request's shard and layout into a job that has no plan yet. Once it has one, that must be freed.
 */
bool skm_job_start(SharedJob *job, const Request *request, skm_error *error);

uint64_t skm_plan_identity(const WorkPlan *plan, const skm_definition *definition,
                           const skm_odds_options *options);

/* The first point or fight of a shard, from 1; the plan's count for the one after the last. */
uint64_t skm_job_shard_start(const SharedJob *job, uint32_t shard);

#endif
