/* A workbook as text, which is how a fight keeps it: errors can quote it, and a record can hold it.
 *
 * Each worksheet starts with a line of a form feed, `+` if it is visible or `-` if not, and its title. Then
 * line N is its row N, with tabs between the cells and a vertical tab for a line break inside one. Records
 * store this text, so its form cannot change. */
#ifndef SKM_LOAD_WORKBOOK_H
#define SKM_LOAD_WORKBOOK_H

#include "base/output.h"

enum { MOST_WORKSHEETS = 1000 };

typedef struct Worksheet {
  const char *title;
  Source source; /* named as in `units.xlsx[Monsters]` */
  bool is_hidden;
} Worksheet;

typedef struct Worksheets {
  Worksheet *items;
  size_t count;
} Worksheets;

bool skm_is_workbook_text(const Source *source);

/* All that it makes is in the arena. */
bool skm_list_worksheets(const Source *workbook, Arena *arena, Worksheets *worksheets, skm_error *error);

/* xlsx.c: puts the text of the .xlsx file whose bytes `file` holds. */
bool skm_xlsx_to_text(const Source *file, Output *text, skm_error *error);

#endif
