/* CSV and TSV as spreadsheets save them, a row at a time. Errors go to the stream's.
 *
 *   TextStream stream = {allocator, &source, error, .memory = source.text, .memory_size = source.size};
 *   Csv csv = {.stream = &stream};
 *   bool ok = skm_csv_find_header(&csv, rate_header, NULL);   // no cells now means that there is none
 *   while (ok && (ok = skm_csv_next_row(&csv)) && csv.cells.count > 0)
 *     ...
 *   skm_csv_free(&csv);
 *   skm_stream_free(&stream); */
#ifndef SKM_BASE_CSV_H
#define SKM_BASE_CSV_H

#include "base/stream.h"

/* Without its quotes and the spaces around it. It is not ended by a zero, and lasts until the next row. */
typedef struct CsvCell {
  const char *text;
  size_t size;
  size_t offset; /* in the stream's window, for skm_stream_place and skm_stream_fail */
} CsvCell;

typedef struct Csv {
  TextStream *stream;
  VEC(CsvCell) cells; /* of the current row, which may be longer or shorter than the header */
  char separator; /* if it is set before the header is sought, no other is tried and no line is unwrapped */
  VEC(char) unquoted;

  /* Some programs put quotes around a whole line: "a|b|c". */
  bool may_unwrap, was_unwrapped; /* the second is about the current row */
  size_t wrapped_width;           /* the cells that such a line must have; 0 for any number */
  VEC(char) line;
} Csv;

/* How much a row looks like the header; 0 if it is not. */
typedef int (*HeaderRater)(void *context, const CsvCell *cells, size_t count);

/* Makes the header the current row, and picks the separator that rates best: a tab, `;`, `,` or `|`, unless a
 * `sep=` line names one. Up to 100 rows above it are skipped. If there is none, it succeeds with no cells. */
bool skm_csv_find_header(Csv *csv, HeaderRater rate, void *context);

/* Moves to the next row that is not blank. There are no cells at the end of the text. */
bool skm_csv_next_row(Csv *csv);

/* Whether the cell is `word`, which is in lower case, whatever the cell's case. */
bool skm_csv_cell_is(const CsvCell *cell, const char *word);

typedef enum CellReading { CELL_TEXT, CELL_NUMBER, CELL_AMBIGUOUS } CellReading;

/* Reads a number such as `5.00`, `-2,5`, `15%` (0.15), `1,234.5`, `1 234` or `1E+15`. One such as `1.200`
 * could be two numbers, and is ambiguous unless the separator settles it: a file with commas has decimal
 * points, and in one with `;` a comma is decimal. */
CellReading skm_csv_read_number(const CsvCell *cell, char separator, double *value);

void skm_csv_free(Csv *csv);

#endif
