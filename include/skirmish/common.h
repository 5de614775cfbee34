/* What every part of Skirmish shares: errors, memory, streams and text.
 *
 * These conventions hold in all headers, unless a declaration says otherwise.
 *
 * Errors     A function that can fail returns an skm_status. On failure it fills `error` (which may be NULL),
 *            sets its output pointer to NULL, and leaves its other arguments as they were.
 * Ownership  An object returned through a `**` argument is the caller's, until its _free function, which
 *            accepts NULL. Any other returned pointer is borrowed from the object that was asked. Arguments
 *            are only read during the call. Text is UTF-8.
 * Threads    The library has no global state and starts no thread unless asked. Any number of threads may use
 *            different objects at once; each type says whether they may share one.
 * Growth     An options struct starts with its own size. Always set it: fields past it are not read, so a
 *            size of 0 means all defaults, as does a NULL pointer. Zero in any other field means its
 *            default. New fields start at or past the old size, never in its padding. Result structs are
 *            allocated by the library and may gain fields at the end. Enums may gain values. Structs marked
 *            "frozen" never change. */
#ifndef SKIRMISH_COMMON_H
#define SKIRMISH_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define SKM_API __attribute__((visibility("default")))
#else
#define SKM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define SKM_VERSION "1.0.0"

/* The version of the linked library, as static text. */
SKM_API const char *skm_version(void);

/* In place of an index: no fighter, no action, not found. */
enum { SKM_NONE = -1 };

typedef enum skm_status {
  SKM_OK = 0,
  SKM_BAD_INPUT = 2,  /* a mistake in a file, a script or an argument */
  SKM_OVER_LIMIT = 3, /* past a stated limit or budget */
  SKM_IO_ERROR = 4,   /* a file or stream could not be read or written */
  SKM_NO_MEMORY = 5,  /* the allocator refused */
  SKM_CANCELLED = 6   /* the progress callback asked to stop */
} skm_status;

/* An error or a warning. It owns no memory and is safe to print: control characters are escaped. Frozen. */
typedef struct skm_error {
  skm_status status; /* SKM_OK in a warning */
  int line;          /* from 1; 0 if unknown */
  int column;        /* in characters, from 1; 0 if unknown */
  int caret;         /* terminal columns of `excerpt` before the fault */
  char file[1024];   /* empty if no file is at fault */
  char message[768];
  char hint[512];    /* what to do about it; may be empty */
  char excerpt[256]; /* the line at fault, or the part of it near the fault; may be empty */
} skm_error;

/* The caller's memory. `resize` acts as realloc does, and frees `block` when `size` is 0. It must be safe on
 * every thread that uses an object made with it. The struct is copied; `context` must outlive those objects.
 * The YAML and JSON parsers alone use malloc, for memory that is freed before the call returns. Frozen. */
typedef struct skm_allocator {
  void *(*resize)(void *context, void *block, size_t size);
  void *context;
} skm_allocator;

/* Where bytes go. `write` returns false on failure, which ends the call with SKM_IO_ERROR. Frozen. */
typedef struct skm_writer {
  bool (*write)(void *context, const char *bytes, size_t size);
  void *context;
} skm_writer;

/* Where bytes come from. `read` returns how many it stored, 0 at the end, or -1 on failure. Frozen. */
typedef struct skm_reader {
  ptrdiff_t (*read)(void *context, char *bytes, size_t capacity);
  void *context;
} skm_reader;

/* Called many times a second during long work, only on the thread that asked for it. `stage` is a verb such
 * as "solving", and `total` is 0 when unknown. Returning false ends the work with SKM_CANCELLED. */
typedef bool (*skm_progress_fn)(void *context, const char *stage, uint64_t done, uint64_t total);

/* Receives a warning, or the error of a part that failed while the work went on. It lasts for the call. */
typedef void (*skm_notice_fn)(void *context, const skm_error *notice);

/* Writes `file:line:column: error: message`, the line, a caret and the hint. False if the writer fails. */
SKM_API bool skm_error_write(const skm_error *error, const skm_writer *writer);

/* The terminal columns that `text` takes: two for a wide character, none for an accent. */
SKM_API int skm_text_width(const char *text);

/* Copies as much of `text` as fits into `buffer`, with control characters and invalid bytes escaped, so that
 * a terminal shows it and never obeys it. Returns `buffer`; `capacity` must be at least 1. */
SKM_API const char *skm_text_printable(const char *text, char *buffer, size_t capacity);

/* A number as text, returned by value. Frozen. */
typedef struct skm_digits {
  char text[40];
} skm_digits;

/* `value` to at most `digits` significant digits, with a decimal point whatever the locale. */
SKM_API skm_digits skm_number_text(double value, int digits);

/* A chance as a percentage with `decimals` places. Only exactly 0 and 1 read "0%" and "100%"; a chance that
 * would round to those reads like "<0.01%" or ">99.99%". */
SKM_API skm_digits skm_chance_text(double chance, int decimals);

/* Reads all of `text` as a number such as `-12`, `2.5`, `3e-6` or `85%`, whatever the locale. False if it is
 * none. */
SKM_API bool skm_number_parse(const char *text, double *value);

#ifdef __cplusplus
}
#endif
#endif
