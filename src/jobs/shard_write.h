/* Writes one shard of a job's points. */
#ifndef SKM_JOBS_SHARD_WRITE_H
#define SKM_JOBS_SHARD_WRITE_H

#include "jobs/job.h"

/* The request hears of the points that failed. */
bool skm_shard_write_points(SharedJob *job, PointSource source, const Request *request,
                            const skm_writer *writer, skm_error *error);

#endif
