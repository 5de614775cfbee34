/* Shards and journals, format 1. docs/many-machines.md describes it. */
#ifndef SKM_ANALYSIS_SHARD_H
#define SKM_ANALYSIS_SHARD_H

#include "analysis/job.h"
#include "analysis/lines.h"

enum { SHARD_FORMAT = 1 };

/* The line that both start with, which says whose points follow. `what` is "shard" or "journal". */
void skm_shard_put_job(LineWriter *lines, const char *what, const Job *job);

/* The names and axes that a merge needs. */
void skm_shard_put_head(LineWriter *lines, const Job *job);

void skm_shard_put_point(LineWriter *lines, const Point *point);
void skm_shard_put_tally(LineWriter *lines, const int64_t *tally, size_t size);
void skm_shard_put_end(LineWriter *lines);

/* These read what follows a line's keyword, and set `fields->faulty` if it makes no sense. */

/* Gives the format's number, and reads no further if that is not SHARD_FORMAT. */
uint64_t skm_shard_read_job(Fields *fields, Job *job);

/* A line of the head, into the job. False if memory is refused. */
bool skm_shard_read_head(Fields *fields, const char *keyword, Job *job, skm_error *error);

/* Whether a head, now read to its end, describes a job that can be written. */
bool skm_shard_head_is_whole(const Job *job, uint64_t stated_count);

/* A `point` or `failed` line; NULL if memory is refused. */
Point *skm_shard_read_point(Fields *fields, bool failed, const Job *job, skm_error *error);

/* A `tally` line, which must be of that many fights. */
void skm_shard_read_tally(Fields *fields, const Job *job, uint64_t fights, int64_t *tally);

size_t skm_job_tally_size(const Job *job);

#endif
