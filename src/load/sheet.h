/* Stat sheets: CSV and its kin, workbooks, and lists of records. Each row becomes a fighter or an action, in
 * the form that it would have in a fight file. docs/sheets.md has the rules. */
#ifndef SKM_LOAD_SHEET_H
#define SKM_LOAD_SHEET_H

#include "load/reader.h"

/* What an `include` says of its sheet; NULL for what it leaves to be guessed. */
typedef struct SheetOptions {
  const Value *file, *worksheet, *name, *hp, *like, *as, *ignore, *keys;
  bool as_actions;
  bool given; /* there is more than the file's name */
} SheetOptions;

/* From an entry of `include`: a file's name, or a mapping. */
bool skm_read_sheet_options(Reader *reader, const Value *entry, SheetOptions *options);

typedef struct SheetRows {
  Value definitions;   /* a map by name, with no name repeated */
  Value second_names;  /* the same, for the names that a second column such as `id` gives the rows */
  const char **faults; /* for each action: NULL, or the error to give if the fight uses it */
} SheetRows;

/* `records` is what skm_find_records found in the source, or NULL if the source is a table or a workbook. */
bool skm_read_sheet(Reader *reader, const Source *source, const Value *records, const SheetOptions *options,
                    SheetRows *rows);

/* The list or map of records in a document that holds those and no fight; else NULL. */
const Value *skm_find_records(const Value *root);

/* Gives the entry for a cell that holds no number its formula, or else its fault. That depends on the params,
 * which are known only once all files are gathered. The text of an ambiguous cell is its fault. */
bool skm_read_odd_cell(Reader *reader, const Value *cell, Scope scope, Entry *entry);

#endif
