/* Errors that name their place. Inside the library a function that can fail returns false or NULL and fills
 * an skm_error, which is never NULL there. */
#ifndef SKM_BASE_ERROR_H
#define SKM_BASE_ERROR_H

#include <skirmish/common.h>
#include <stdarg.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, (format_index), (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

/* A file's text, in UTF-8 without a BOM. `text` may be NULL if it is not kept. */
typedef struct Source {
  const char *name;
  const char *text;
  size_t size;
} Source;

/* All zeroes is nowhere. `path`, such as `actions.slash.hit`, stands in for a line that is not known. */
typedef struct Place {
  const Source *source;
  const char *path;
  uint32_t line, column; /* from 1; columns count characters */
} Place;

#define NOWHERE ((Place){0})

/* Fills `error`, with no hint, and returns false. Users' text may be passed as it is: it gets escaped. */
bool skm_fail(skm_error *error, skm_status status, Place place, const char *format, ...) PRINTF_LIKE(4);
bool skm_vfail(skm_error *error, skm_status status, Place place, const char *format, va_list arguments);
bool skm_fail_memory(skm_error *error);
bool skm_fail_cancelled(skm_error *error);

/* Says what to do about the error just made. Returns false. */
bool skm_hint(skm_error *error, const char *format, ...) PRINTF_LIKE(2);

/* Sets the excerpt, for streamed input whose Source holds no text. */
void skm_error_quote(skm_error *error, const char *line, size_t size, uint32_t column);

/* Ends a public function: SKM_OK if `ok`, else the status of `failure`, copied to `error` if there is one. */
skm_status skm_finish(bool ok, const skm_error *failure, skm_error *error);

#endif
