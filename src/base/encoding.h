/* From the bytes of a file to UTF-8. */
#ifndef SKM_BASE_ENCODING_H
#define SKM_BASE_ENCODING_H

#include "base/error.h"
#include "base/memory.h"

typedef enum Encoding { UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

enum { ENCODING_CLUE_BYTES = 4 };

/* By a file's first bytes. An .xlsx or .ods file is a ZIP archive; the other is .xls, or a locked .xlsx. */
bool skm_is_zip(const Source *file);
bool skm_is_old_workbook(const Source *file);

/* Tells the encoding from a file's first bytes, and how many of them are a BOM. Fails for a file that is
 * plainly not text, such as a workbook. */
bool skm_encoding_detect(const Source *file, Encoding *encoding, size_t *bom_size, skm_error *error);

/* Converts the whole characters among `size` bytes of UTF-16, and returns how many bytes they took. `text`
 * needs room for twice `size`. Half a surrogate pair becomes a byte that is never UTF-8. */
size_t skm_utf16_convert(const char *bytes, size_t size, Encoding encoding, char *text, size_t *text_size);

/* Copies a whole file into the arena as UTF-8 without a BOM, ended by a zero byte. `name` is borrowed. A byte
 * that is not text, zero included, is an error at its place. */
bool skm_text_decode(Arena *arena, const char *name, const char *bytes, size_t size, Source *source,
                     skm_error *error);

/* The same for a spreadsheet, which Excel saves as Windows-1252 unless it is told otherwise. */
bool skm_sheet_decode(Arena *arena, const char *name, const char *bytes, size_t size, Source *source,
                      skm_error *error);

/* A point in a text, where a line ends with LF, CR LF or CR. All zeroes is the start. */
typedef struct TextCursor {
  uint64_t lines, characters; /* passed; the characters are those of this line */
  bool after_return;
} TextCursor;

void skm_cursor_advance(TextCursor *cursor, const char *text, size_t size);
Place skm_cursor_place(const TextCursor *cursor, const Source *source);

#endif
