/* Text on its way to a caller's writer, or gathered in memory. */
#ifndef SKM_BASE_OUTPUT_H
#define SKM_BASE_OUTPUT_H

#include "base/error.h"
#include "base/memory.h"

/* A failure is remembered and later writes do nothing, so only the end needs checking. Start one as
 * `(Output){.allocator = allocator, .writer = writer}`. Without a writer, all of it stays in `bytes`, ended
 * by a zero byte. Format fractions with base/number.h, since %f follows the locale. */
typedef struct Output {
  skm_allocator allocator;
  const skm_writer *writer;
  VEC(char) bytes;
  skm_status status;
} Output;

void skm_put_bytes(Output *output, const char *bytes, size_t size);
void skm_put(Output *output, const char *text);
void skm_put_format(Output *output, const char *format, ...) PRINTF_LIKE(2);
void skm_put_repeated(Output *output, const char *text, int times);

/* Users' text, kept as text for each kind of reader. */
void skm_put_printable(Output *output, const char *text);
void skm_put_json_string(Output *output, const char *text); /* with quotes; also a valid YAML scalar */
void skm_put_csv_cell(Output *output, const char *text);    /* never a formula to a spreadsheet */
void skm_put_html(Output *output, const char *text);

/* To 15 digits; null if it is not finite. */
void skm_put_json_number(Output *output, double value);

/* Sends what is pending to the writer, if there is one, and says whether everything so far went well. */
bool skm_output_flush(Output *output, skm_error *error);

/* Flushes, and frees the memory either way. */
bool skm_output_close(Output *output, skm_error *error);

/* Frees the memory without flushing. */
void skm_output_free(Output *output);

/* A writer that appends to `output`. */
skm_writer skm_output_writer(Output *output);

#endif
