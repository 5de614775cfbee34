#include "classic/job.h"

#include "base/number.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_QUOTE = 40 };

/* Whoever feeds the input may be waiting for the answers so far. */
static ptrdiff_t flush_and_read(void *context, char *bytes, size_t capacity) {
  Job *job = context;
  return skm_output_flush(&job->output, &job->error)
             ? job->reader->read(job->reader->context, bytes, capacity)
             : -1;
}

void skm_classic_start(Job *job, const skm_reader *reader, const skm_classic_options *options,
                       const skm_writer *writer) {
  *job = (Job){.reader = reader, .flushing_reader = {flush_and_read, job}};
  skm_options_read(&job->options, sizeof job->options, options);
  job->allocator = skm_allocator_or_default(job->options.allocator);
  job->output = (Output){.allocator = job->allocator, .writer = writer};
  job->source.name = job->options.input_name ? job->options.input_name : "<input>";
  job->input = (TextStream){job->allocator, &job->source, &job->error, .reader = &job->flushing_reader};
}

skm_status skm_classic_finish(Job *job, bool ok, skm_error *error) {
  skm_stream_free(&job->input);
  bool written = skm_output_close(&job->output, &job->error);
  return skm_finish(ok && written, &job->error, error);
}

bool skm_range_check(const ValueRange *range, double value, const char *text, size_t size, skm_error *error) {
  if (value >= (double)range->least && value <= (double)range->most && value == floor(value))
    return true;
  int shown = size > LONGEST_QUOTE ? LONGEST_QUOTE : (int)size;
  const char *more = size > LONGEST_QUOTE ? "..." : "";
  skm_digits most = skm_count_text((uint64_t)range->most);
  if (value > (double)range->most)
    return skm_fail(error, SKM_OVER_LIMIT, NOWHERE, "%s is %.*s%s, over the limit of %s", range->name, shown,
                    text, more, most.text);
  if (size == 0)
    skm_fail(error, SKM_BAD_INPUT, NOWHERE, "%s has no value", range->name);
  else
    skm_fail(error, SKM_BAD_INPUT, NOWHERE, "%s cannot be `%.*s%s`", range->name, shown, text, more);
  return skm_hint(error, "write a whole number from %d to %s", (int)range->least, most.text);
}

bool skm_range_check_given(const ValueRange *range, int64_t value, skm_error *error) {
  if (value >= range->least && value <= range->most)
    return true;
  char text[24];
  (void)snprintf(text, sizeof text, "%lld", (long long)value);
  return skm_range_check(range, (double)value, text, strlen(text), error);
}

double skm_signed_number(const char *text, size_t size) {
  size_t sign = size > 0 && (*text == '-' || *text == '+');
  double value = 0;
  if (size == sign || skm_number_scan(text + sign, size - sign, &value) != size - sign)
    return NAN;
  return *text == '-' ? -value : value;
}

bool skm_classic_blame(Job *job, size_t offset) {
  skm_error cause = job->error;
  skm_stream_fail(&job->input, cause.status, offset, "%s", cause.message);
  return skm_hint(&job->error, "%s", cause.hint);
}
