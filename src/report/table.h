/* A table of text, lined up for a terminal or marked up for a page. */
#ifndef SKM_REPORT_TABLE_H
#define SKM_REPORT_TABLE_H

#include "report/document.h"

typedef struct TableCell {
  const char *text;
  Tint tint;
} TableCell;

/* Start one as `(Table){.document = document, .alignment = "lrr"}`, and add the cells row by row. */
typedef struct Table {
  Document *document;
  /* A letter a column: `l` left, `r` right, or `b` for bars, which a page leaves out. */
  const char *alignment;
  bool has_heading;
  VEC(TableCell) cells;
} Table;

/* A table whose columns all hold numbers, and whose first row will be its heading. */
Table skm_table_of_numbers(Document *document, size_t columns);

/* The first row, with one title for each column. */
void skm_table_heading(Table *table, const char *const *titles);

/* Each copies its text. */
void skm_table_cell(Table *table, const char *text);
void skm_table_tinted(Table *table, Tint tint, const char *text);

/* Each writes the table and frees it. */
void skm_table_put_text(Table *table);
void skm_table_put_spaced(Table table); /* as text after a blank line, unless it has no cells */
void skm_table_put_html(Table *table);

#endif
