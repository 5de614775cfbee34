/* An import in the making: its memory, its first failure, and the text of a fight file.
 *
 * After a failure every function here still returns something harmless, such as empty text, so an importer
 * runs on to its end and checks once. All text lives in the draft's arena. */
#ifndef SKM_IMPORT_DRAFT_H
#define SKM_IMPORT_DRAFT_H

#include "base/error.h"
#include "base/names.h"
#include <skirmish/import.h>

typedef struct Draft {
  Arena arena;
  skm_import *import;
  skm_include_fn read;
  void *read_context;
  NameTable omissions;
  bool failed;
  skm_error error;
} Draft;

void skm_draft_start(Draft *draft, const skm_allocator *allocator, skm_include_fn read, void *read_context);

/* Frees the draft, and hands over its files and omissions unless it failed. */
skm_status skm_draft_finish(Draft *draft, skm_import **import, skm_error *error);

/* A draft for scratch work, whose memory goes at its end. A failure passes from `draft` to it, and back. */
void skm_draft_start_beside(Draft *scratch, const Draft *draft);
void skm_draft_end_beside(Draft *scratch, Draft *draft);

/* Records a failure, unless there was one before. Returns whether this is the first, for a hint to follow. */
bool skm_draft_fail(Draft *draft, skm_status status, Place place, const char *format, ...) PRINTF_LIKE(4);

/* The same with an error that is already made. */
void skm_draft_fail_as(Draft *draft, const skm_error *error);

/* Zeroed memory, or NULL and a failure. */
void *skm_draft_allocate(Draft *draft, size_t count, size_t item_size);
#define DRAFT_NEW(draft, Type, count) ((Type *)skm_draft_allocate((draft), (count), sizeof(Type)))

void skm_draft_add_file(Draft *draft, const char *name, const char *text);

/* Adds a name to a table in the draft's arena, and says whether it was new. */
bool skm_add_name(Draft *draft, NameTable *table, Name name);

/* Lists something as left out, once however often it is said. */
void skm_omit(Draft *draft, const char *format, ...) PRINTF_LIKE(2);

/* Text that grows. All zeroes is empty. */
typedef struct Text {
  char *bytes;
  size_t size, capacity;
} Text;

static inline const char *text_of(Text text) {
  return text.size ? text.bytes : "";
}

const char *skm_say(Draft *draft, const char *format, ...) PRINTF_LIKE(2);
void skm_add(Draft *draft, Text *text, const char *format, ...) PRINTF_LIKE(3);
void skm_vadd(Draft *draft, Text *text, const char *format, va_list arguments);
void skm_add_bytes(Draft *draft, Text *text, const char *bytes, size_t size);

/* Adds `item`, after `separator` unless it is the first. NULL or an empty item adds nothing. */
void skm_add_item(Draft *draft, Text *text, const char *separator, const char *item);

/* Runs the statement after it with `line` at the start of each of `lines`. */
#define FOR_LINES(line, lines) for (const char *line = (lines); *(line); (line) = skm_next_line(line))
const char *skm_next_line(const char *line);

/* A copy of the line that starts there, without its end. */
const char *skm_line_at(Draft *draft, const char *line);

/* Lines without the end of the last. */
const char *skm_chomp(Draft *draft, Text lines);

/* The two with `separator` between, or the one that is not NULL. */
const char *skm_join(Draft *draft, const char *left, const char *separator, const char *right);

/* A number as a formula writes it: `2.5`, or `250%`. */
const char *skm_numeral(Draft *draft, double value);
const char *skm_percentage(Draft *draft, double value);

/* ` + 3`, ` - 3`, or nothing for 0. */
const char *skm_addend(Draft *draft, double value);

#endif
