/* One call that answers a classic problem as text: its options, input, output and error. */
#ifndef SKM_CLASSIC_JOB_H
#define SKM_CLASSIC_JOB_H

#include "base/output.h"
#include "base/stream.h"
#include <skirmish/classic.h>

/* Its parts point at one another, so it must stay where it was started. */
typedef struct Job {
  skm_classic_options options;
  skm_allocator allocator;
  skm_error error;
  Output output;
  TextStream input;
  Source source;
  const skm_reader *reader;
  skm_reader flushing_reader;
  bool warned_of_potions;
} Job;

/* `reader` is NULL for a job with no input. */
void skm_classic_start(Job *job, const skm_reader *reader, const skm_classic_options *options,
                       const skm_writer *writer);

/* Writes the answers that are pending, even after a failure, and frees the job. */
skm_status skm_classic_finish(Job *job, bool ok, skm_error *error);

/* Whether the answers so far could be written. */
static inline bool job_is_writing(Job *job) {
  return job->output.status == SKM_OK || skm_output_flush(&job->output, &job->error);
}

static inline bool is_white_space(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* What a whole number of the input is called, and may be. */
typedef struct ValueRange {
  const char *name;
  int64_t least, most;
} ValueRange;

/* Fails, with no place, unless `value` is whole and in the range. NaN stands for text that is no number.
 * `text` is the value as it was written. */
bool skm_range_check(const ValueRange *range, double value, const char *text, size_t size, skm_error *error);

/* The same for a number that a caller passed. */
bool skm_range_check_given(const ValueRange *range, int64_t value, skm_error *error);

/* Reads all of `text` as a number such as `-12`, `3.0` or `1e3`; NaN if it is none. */
double skm_signed_number(const char *text, size_t size);

/* Puts the job's error at an offset in the input's window. Returns false. */
bool skm_classic_blame(Job *job, size_t offset);

#endif
