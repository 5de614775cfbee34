/* The lines that shards and journals are made of: fields with tabs between, the last of them a checksum. */
#ifndef SKM_JOBS_LINE_FORMAT_H
#define SKM_JOBS_LINE_FORMAT_H

#include "base/output.h"

/* Writes into an Output that has no writer. Each line is begun, given its fields, and ended. */
typedef struct LineWriter {
  Output out;
  size_t line_start;
  uint64_t count; /* of the lines that have ended */
} LineWriter;

void skm_line_begin(LineWriter *lines, const char *keyword);
void skm_line_text(LineWriter *lines, const char *text);
void skm_line_count(LineWriter *lines, uint64_t count);
void skm_line_number(LineWriter *lines, double number);
void skm_line_end(LineWriter *lines);

/* Hands the lines so far to `writer`, in one piece. */
bool skm_lines_send(LineWriter *lines, const skm_writer *writer, skm_error *error);

/* The fields of a line that are still to be read. One that is absent or malformed sets `faulty`. */
typedef struct LineFields {
  char *rest;
  bool faulty;
} LineFields;

const char *skm_field_text(LineFields *fields);
uint64_t skm_field_count(LineFields *fields, uint64_t most);
double skm_field_number(LineFields *fields);

/* Cuts bytes into lines, and passes on each that is not blank. Start one with the first three members. */
typedef struct LineReader {
  skm_allocator allocator;
  bool (*take)(void *context, LineFields *fields); /* `faulty` from the start if the checksum is wrong */
  void *context;
  VEC(char) pending; /* a line that has not ended yet */
  uint32_t line;     /* the number of lines that have */
  bool out_of_memory;
} LineReader;

/* An skm_writer's function, for a LineReader. False if `take` is, or memory is refused. */
bool skm_lines_feed(void *reader, const char *bytes, size_t size);

#endif
