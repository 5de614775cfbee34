/* A result being written, and the pieces that all results are made of. */
#ifndef SKM_REPORT_DOCUMENT_H
#define SKM_REPORT_DOCUMENT_H

#include "base/number.h"
#include "base/output.h"
#include <skirmish/report.h>

/* As with its Output, a failure is remembered, so only skm_document_close needs checking. */
typedef struct Document {
  Output out;
  Arena arena; /* for skm_phrase */
  skm_style style;
  bool needs_comma; /* before the next member of a JSON object or array */
} Document;

Document skm_document_open(const skm_allocator *allocator, const skm_style *style, const skm_writer *writer);

/* Frees the document. If `ok`, it is flushed first, and the result says whether all of it was written. */
bool skm_document_close(Document *document, bool ok, skm_error *error);

/* The same to end a public function, whose `error` may be NULL. */
skm_status skm_document_finish(Document *document, skm_error *error);

/* Formatted text that lasts until the document closes or its arena is freed; "" if memory is refused. */
const char *skm_phrase(Document *document, const char *format, ...) PRINTF_LIKE(2);

/* Such as "1 fight" and "2,000 fights". */
const char *skm_counted(Document *document, uint64_t count, const char *noun);

typedef enum Tint { TINT_PLAIN, TINT_BOLD, TINT_FAINT, TINT_WIN, TINT_LOSS, TINT_NOTICE } Tint;

/* Users' text, in colour if the style allows. */
void skm_put_tinted(Document *document, Tint tint, const char *text);
void skm_put_line(Document *document, Tint tint, const char *text);

/* In bold, with a blank line after it. */
void skm_put_title(Document *document, const char *title);

/* Users' text as lines that fit the style's width. */
void skm_put_paragraph(Document *document, const char *text);

/* The same after `bullet`, with the later lines indented as far. */
void skm_put_item(Document *document, const char *bullet, const char *text);

/* A bar of `share` (0 to 1) times `width` columns, to an eighth of a column. Any share above 0 shows. */
const char *skm_bar(Document *document, double share, int width);

/* Members of a JSON object, or of an array if `key` is NULL. Commas are put in as needed. */
void skm_json_open(Document *document, const char *key, char bracket);
void skm_json_close(Document *document, char bracket);
void skm_json_number(Document *document, const char *key, double value);
void skm_json_count(Document *document, const char *key, uint64_t count);
void skm_json_string(Document *document, const char *key, const char *text); /* NULL gives null */
void skm_json_bool(Document *document, const char *key, bool value);
void skm_json_interval(Document *document, const char *key, double low, double high);

/* Starts the next member on a new line. */
void skm_json_break(Document *document);

/* A cell after the first of a CSV row; empty if `value` is not finite. */
void skm_csv_number(Document *document, double value);

#endif
