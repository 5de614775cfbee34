/* A stat sheet as columns and rows, whatever its file's format. Reading one has three steps: sheet_table.c
 * and sheet_records.c fill the table, sheet_columns.c gives each column its role, and sheet.c turns the rows
 * into definitions. */
#ifndef SKM_LOAD_SHEET_TABLE_H
#define SKM_LOAD_SHEET_TABLE_H

#include "load/sheet.h"

typedef enum ColumnRole { COLUMN_IGNORED, COLUMN_NAME, COLUMN_KEY, COLUMN_STAT } ColumnRole;

typedef struct SheetColumn {
  Value heading; /* without its punctuation, so that a formula can write it; empty if there is none */
  const char *key;
  bool is_punctuated;
  ColumnRole role;
  bool has_default; /* a blank cell is as if the stat were left out */
  int twin;         /* a later column of the same key, or SKM_NONE */
} SheetColumn;

/* Text, or in a record also a list. */
typedef struct SheetCell {
  Value value;
  uint32_t column;
} SheetCell;

typedef struct SheetRow {
  Place place;
  size_t first_cell, cell_count;
} SheetRow;

typedef struct SheetTable {
  Reader *reader;
  const SheetOptions *options;
  Place place; /* of the header */
  VEC(SheetColumn) columns;
  VEC(SheetCell) cells;
  VEC(SheetRow) rows;
  bool is_sparse; /* a row that lacks a cell leaves the stat out; otherwise that cell is blank */
  bool is_grid;   /* a worksheet, whose cells cannot have shifted */
  char separator; /* as skm_csv_read_number takes it */
  int name_column, second_name_column, hp_column; /* the last two may be SKM_NONE */
} SheetTable;

void skm_table_release(SheetTable *table);

/* sheet_table.c */

/* How surely the text has a header: 0 for not at all. With `fills`, it also reads the rows. */
bool skm_table_read_text(SheetTable *table, const Source *source, bool fills, int *certainty);

bool skm_table_add_column(SheetTable *table, const Value *heading);
bool skm_table_add_row(SheetTable *table, Place place);
bool skm_table_add_cell(SheetTable *table, uint32_t column, Value value); /* to the last row */

/* sheet_records.c */
bool skm_table_read_records(SheetTable *table, const Value *records);

/* sheet_headings.c */

/* The heading with `_` for each run of punctuation, or as it is if it has none. NULL if memory is refused. */
const char *skm_plain_heading(Arena *arena, const char *text, size_t size);

/* Each takes the key of a plain heading. */
bool skm_heads_names(const char *key);
bool skm_heads_ids(const char *key);
bool skm_heads_creatures(const char *key);
int skm_hp_heading_rank(const char *key); /* 1 for `hp`, more for a less likely one, 0 for any other */

/* sheet_columns.c */
bool skm_table_assign_roles(SheetTable *table);

/* sheet_cells.c */

typedef enum CellContent {
  CELL_IS_BLANK,
  CELL_IS_NUMBER,
  CELL_IS_ROLL,
  CELL_IS_AMBIGUOUS,
  CELL_IS_TEXT
} CellContent;

enum { LONGEST_ROLL = 96 };

typedef struct CellMeaning {
  CellContent content;
  double number;           /* of a roll, its mean */
  char roll[LONGEST_ROLL]; /* as a formula */
} CellMeaning;

CellMeaning skm_cell_meaning(const Value *cell, char separator);

/* A cell under a key such as `actions`: one name, several, or YAML in brackets. */
bool skm_read_names_cell(Reader *reader, const Value *cell, Value *value);

/* sheet.c, for sheet_actions.c */

/* The items of a list or map that is being made. */
typedef VEC(Value) ValueList;

bool skm_add_pair(Reader *reader, ValueList *pairs, Value key, Value value);

/* Moves the items into the documents' arena, and empties the list. */
bool skm_take_values(Reader *reader, ValueList *items, ValueKind kind, Place place, Value *value);

/* `text` must last as long as the reader. */
Value skm_text_value(const char *text, Place place);

/* sheet_actions.c: adds the keys of an action from a row's cells, one for each column. */
bool skm_read_action_row(const SheetTable *table, const Value *cells, ValueList *keys, const char **fault);

#endif
