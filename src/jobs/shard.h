/* Shards and journals, format 1. docs/many-machines.md describes it. */
#ifndef SKM_JOBS_SHARD_H
#define SKM_JOBS_SHARD_H

#include "jobs/job.h"
#include "jobs/line_format.h"

enum { SHARD_FORMAT = 1 };

/* The line that both start with, which says whose points follow. `what` is "shard" or "journal". */
void skm_shard_put_job(LineWriter *lines, const char *what, const SharedJob *job);

/* The names and axes that a merge needs. */
void skm_shard_put_head(LineWriter *lines, const SharedJob *job);

void skm_shard_put_point(LineWriter *lines, const skm_point *point);
void skm_shard_put_tally(LineWriter *lines, const int64_t *tally, size_t size);
void skm_shard_put_end(LineWriter *lines);

/* These read what follows a line's keyword, and set `fields->faulty` if it makes no sense. */

/* Gives the format's number, and reads no further if that is not SHARD_FORMAT. */
uint64_t skm_shard_read_job(LineFields *fields, SharedJob *job);

/* A line of the head, into the job. False if memory is refused. */
bool skm_shard_read_head(LineFields *fields, const char *keyword, SharedJob *job, skm_error *error);

/* Whether a head, now read to its end, describes a job that can be written. */
bool skm_shard_head_is_whole(const SharedJob *job, uint64_t stated_count);

/* A `point` or `failed` line; NULL if memory is refused. */
skm_point *skm_shard_read_point(LineFields *fields, bool failed, const WorkPlan *plan, skm_error *error);

/* A `tally` line, which must be of that many fights. */
void skm_shard_read_tally(LineFields *fields, const SharedJob *job, uint64_t fights, int64_t *tally);

size_t skm_job_tally_size(const SharedJob *job);

#endif
