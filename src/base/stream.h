/* A window that moves over text of any length, and can name the place of any byte in it. UTF-16 arrives as
 * UTF-8 and a BOM is dropped; other bytes pass unchecked. */
#ifndef SKM_BASE_STREAM_H
#define SKM_BASE_STREAM_H

#include "base/encoding.h"

enum {
  STREAM_PADDING = 128,   /* zero bytes after the window, so that scanners can overshoot */
  LONGEST_PIECE = 1 << 20 /* the most unread bytes that the window grows to hold: one row, or one word */
};

/* Start one with the first three fields and either `reader` or `memory`; then fill it. */
typedef struct TextStream {
  skm_allocator allocator;
  const Source *source; /* for places; it need not hold the text */
  skm_error *error;
  const skm_reader *reader;
  const char *memory;
  size_t memory_size;

  VEC(char) window;
  size_t at;  /* the first byte of the window that is still needed; the user moves it on */
  bool ended; /* the window holds the end of the text */

  bool started, drained;
  Encoding encoding;
  VEC(char) raw;            /* read, but not yet converted */
  TextCursor start, latest; /* at the window's start, and at `latest_offset` */
  size_t latest_offset;
} TextStream;

/* Adds at least one byte to the window, or sets `ended`. The bytes from `at` on are kept, but may move. */
bool skm_stream_fill(TextStream *stream);

/* The place of an offset in the window. Asking in rising order takes linear time in all. */
Place skm_stream_place(TextStream *stream, size_t offset);

/* Fails with an error at an offset in the window, and quotes its line. */
bool skm_stream_fail(TextStream *stream, skm_status status, size_t offset, const char *format, ...)
    PRINTF_LIKE(4);

void skm_stream_free(TextStream *stream);

#endif
