/* Reads the text that records and saves are written in: lines of bare words, numbers and quoted strings.
 * Blank lines, lines that start with `#`, a BOM and CRLF are all let through. */
#ifndef SKM_BASE_LINES_H
#define SKM_BASE_LINES_H

#include "base/error.h"
#include "base/memory.h"

/* Each call that fails fills `error`, with the place at which reading stopped. */
typedef struct Lines {
  Source source;
  Arena *arena; /* for strings */
  skm_error *error;
  uint32_t number;
  const char *start, *at, *end; /* of the line in hand, which is empty past the last */
  const char *word;             /* where the latest word or string began */
  const char *rest;
} Lines;

/* Starts on the first line. */
Lines skm_lines_open(Source source, Arena *arena, skm_error *error);

/* Moves to the next line; fails if anything is left on this one. */
bool skm_lines_next(Lines *lines);

bool skm_lines_finished(const Lines *lines);

/* Where the latest word or string began. */
Place skm_lines_place(const Lines *lines);

/* Fails, saying that `what` was expected at the latest word. */
bool skm_lines_expected(Lines *lines, const char *what);

/* Takes the next word if it is `word`. Only the second fails if it is not. */
bool skm_lines_accept(Lines *lines, const char *word);
bool skm_lines_expect(Lines *lines, const char *word);

/* The same with any of `count` words; gives its number, or SKM_NONE without failing. */
int skm_lines_accept_any(Lines *lines, const char *const *words, size_t count);

/* Reads the line `skirmish KIND VERSION`, and refuses a version that is not from 1 to `latest`. */
bool skm_lines_heading(Lines *lines, const char *kind, unsigned latest, unsigned *version);

/* A string as skm_put_json_string writes it. */
bool skm_lines_at_string(Lines *lines);
bool skm_lines_string(Lines *lines, const char **text);

bool skm_lines_whole(Lines *lines, uint64_t most, uint64_t *value);
bool skm_lines_hex(Lines *lines, uint64_t *value);
bool skm_lines_number(Lines *lines, double *value);

#endif
