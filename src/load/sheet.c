#include "load/sheet.h"

#include "base/csv.h"
#include "load/keys.h"
#include <string.h>

enum { LONGEST_FORMULA = 1000, USUAL_HEADING = 64 };

typedef enum Role { ROLE_NAME, ROLE_KEY, ROLE_STAT } Role;

/* One that has a heading. */
typedef struct Column {
  size_t cell; /* its position in a row */
  Role role;
  Value heading;
  bool has_default; /* a blank cell is as if the stat were left out */
} Column;

/* The items of a list or map that is being made. */
typedef VEC(Value) Items;

typedef struct Sheet {
  Reader *reader;
  Documents *documents;
  skm_error *error;
  Csv csv;
  Column *columns;
  size_t column_count, width;
  Column *name_column;
  Items rows, keys, stats, names;
} Sheet;

static bool add_item(const Sheet *sheet, Items *items, Value value) {
  return skm_count_size(sheet->documents, 0, 1, place_of(&value)) &&
         (VEC_PUSH(&sheet->reader->arena->allocator, *items, value) || skm_fail_memory(sheet->error));
}

static bool add_pair(const Sheet *sheet, Items *items, Value key, Value value) {
  return add_item(sheet, items, key) && add_item(sheet, items, value);
}

static bool take_items(const Sheet *sheet, Items *items, ValueKind kind, Place place, Value *value) {
  *value = skm_value_at(kind, place);
  value->count = (uint32_t)(kind == VALUE_MAP ? items->count / 2 : items->count);
  value->items = skm_arena_copy(sheet->documents->arena, items->items, items->count, sizeof(Value));
  items->count = 0;
  return value->items || skm_fail_memory(sheet->error);
}

static Value word_at(const char *word, Place place) {
  Value value = skm_value_at(VALUE_TEXT, place);
  value.text = word;
  value.count = (uint32_t)strlen(word);
  return value;
}

static Place place_of_cell(Sheet *sheet, const CsvCell *cell) {
  return skm_stream_place(sheet->csv.stream, cell->offset);
}

static bool read_text(Sheet *sheet, const CsvCell *cell, Place place, Value *value) {
  *value = skm_value_at(VALUE_TEXT, place);
  return skm_set_text(sheet->documents, value, cell->text, cell->size);
}

/* The header */

/* A title such as `Name` alone, or `ID: 7`, is not one. */
static int rate_header(void *context, const CsvCell *cells, size_t count) {
  (void)context;
  size_t filled = 0;
  bool names_rows = false;
  for (size_t i = 0; i < count; i++) {
    filled += cells[i].size > 0;
    names_rows |= skm_csv_cell_is(&cells[i], "name") || skm_csv_cell_is(&cells[i], "id");
  }
  return names_rows && filled > 1;
}

static Role role_of(const char *key) {
  static const char *const keys[] = {"like", "actions", "tactics", "element", "immune"};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (strcmp(key, keys[i]) == 0)
      return ROLE_KEY;
  return ROLE_STAT;
}

static bool read_heading(Sheet *sheet, size_t index, NameTable *seen) {
  const CsvCell *cell = &sheet->csv.cells.items[index];
  Column *column = &sheet->columns[sheet->column_count++];
  column->cell = index;
  Name name = {0};
  uint32_t known = seen->count;
  if (!read_text(sheet, cell, place_of_cell(sheet, cell), &column->heading) ||
      !skm_read_name(sheet->reader, &column->heading, &name))
    return false;
  if (skm_names_add(seen, sheet->documents->arena, name) == SKM_NONE)
    return skm_fail_memory(sheet->error);
  if (seen->count == known) {
    skm_fail(sheet->error, SKM_BAD_INPUT, place_of(&column->heading), "there are two columns called `%s`",
             name.text);
    return skm_hint(sheet->error, "Rename or delete one of the two.");
  }
  column->role = role_of(name.key);

  if (strcmp(name.key, "name") == 0 ||
      (strcmp(name.key, "id") == 0 && skm_names_find(seen, "name") == SKM_NONE))
    sheet->name_column = column;
  return true;
}

static bool read_header(Sheet *sheet) {
  if (!skm_csv_find_header(&sheet->csv, rate_header, NULL))
    return false;
  sheet->width = sheet->csv.cells.count;
  if (sheet->width == 0) {
    skm_fail(sheet->error, SKM_BAD_INPUT,
             (Place){.source = sheet->csv.stream->source, .line = 1, .column = 1},
             "this sheet has no column headed `name` or `id`");
    return skm_hint(sheet->error, "Head its columns with a row such as `name,hp,atk,def`.");
  }
  sheet->columns = ARENA_NEW(sheet->documents->arena, Column, sheet->width);
  if (!sheet->columns)
    return skm_fail_memory(sheet->error);
  NameTable seen = {0};
  sheet->name_column = sheet->columns;
  for (size_t i = 0; i < sheet->width; i++)
    if (sheet->csv.cells.items[i].size > 0 && !read_heading(sheet, i, &seen))
      return false;
  for (uint32_t i = 0; i < seen.count; i++) {
    const char *key = seen.names[i].key;
    sheet->columns[i].has_default =
        strcmp(key, "shield") == 0 || skm_stat_under_maximum(&seen, key) != SKM_NONE;
  }
  sheet->name_column->role = ROLE_NAME;
  return true;
}

/* Cells */

static bool read_stat(Sheet *sheet, const CsvCell *cell, Place place, Value *value) {
  *value = skm_value_at(VALUE_NUMBER, place);
  CellReading reading = skm_csv_read_number(cell, sheet->csv.separator, &value->number);
  bool is_true = skm_csv_cell_is(cell, "true") || skm_csv_cell_is(cell, "yes");
  if (is_true || skm_csv_cell_is(cell, "false") || skm_csv_cell_is(cell, "no"))
    value->number = is_true;
  else if (reading != CELL_NUMBER) {
    if (!read_text(sheet, cell, place, value))
      return false;
    value->kind = reading == CELL_AMBIGUOUS ? VALUE_AMBIGUOUS_CELL : VALUE_TEXT_CELL;
  }
  return true;
}

/* Gives what was read from inside a cell the place of that cell. */
static void move_to(Value *value, Place place) {
  value->source = place.source;
  value->line = place.line;
  value->column = place.column;
  value->spelling = SPELLING_UNTRACED;
  size_t count = value->kind == VALUE_MAP    ? 2 * (size_t)value->count
                 : value->kind == VALUE_LIST ? value->count
                                             : 0;
  for (size_t i = 0; i < count; i++)
    move_to((Value *)&value->items[i], place);
}

static bool read_yaml_cell(Sheet *sheet, const CsvCell *cell, Place place, Value *value) {
  Value text;
  if (!read_text(sheet, cell, place, &text))
    return false;
  if (skm_read_yaml(sheet->documents, &(Source){"", text.text, text.count}, value)) {
    move_to(value, place);
    return true;
  }
  skm_error cause = *sheet->error;
  skm_fail(sheet->error, cause.status, place, "in this cell: %s", cause.message);
  return skm_hint(sheet->error, "%s", cause.hint);
}

static bool separates_names(char byte) {
  return byte == ',' || byte == ';' || byte == '|' || byte == '\n' || byte == '\r';
}

/* One name, several, or YAML in brackets. */
static bool read_key_cell(Sheet *sheet, const CsvCell *cell, Place place, Value *value) {
  if (cell->text[0] == '[' || cell->text[0] == '{')
    return read_yaml_cell(sheet, cell, place, value);
  for (size_t start = 0, end = 0; start < cell->size; start = ++end) {
    while (end < cell->size && !separates_names(cell->text[end]))
      end++;
    CsvCell part = {.size = end - start};
    part.text = skm_trim(cell->text + start, &part.size);
    if (part.size > 0 && !(read_text(sheet, &part, place, value) && add_item(sheet, &sheet->names, *value)))
      return false;
  }
  return take_items(sheet, &sheet->names, VALUE_LIST, place, value);
}

static bool read_cell(Sheet *sheet, const Column *column, const CsvCell *cell, Place place) {
  Value key = column->heading;
  Value value;
  key.line = place.line;
  key.column = place.column;
  /* Each row repeats the headings, as an alias would. */
  if (key.count > USUAL_HEADING && !skm_count_size(sheet->documents, key.count, 0, place))
    return false;
  if (column->role == ROLE_STAT && (cell->size > 0 || !column->has_default))
    return read_stat(sheet, cell, place, &value) && add_pair(sheet, &sheet->stats, key, value);
  if (column->role != ROLE_KEY || cell->size == 0)
    return true;
  bool is_like = skm_find_key(OWNER_FIGHTER, key.text) == FIGHTER_LIKE;
  return (is_like ? read_text(sheet, cell, place, &value) : read_key_cell(sheet, cell, place, &value)) &&
         add_pair(sheet, &sheet->keys, key, value);
}

/* Rows */

/* A row that is too short is blank in the rest. */
static CsvCell cell_in(const Sheet *sheet, const Column *column) {
  const CsvCell *cells = sheet->csv.cells.items;
  size_t count = sheet->csv.cells.count;
  return column->cell < count ? cells[column->cell] : (CsvCell){"", 0, cells[count - 1].offset};
}

static bool repeats_header(const Sheet *sheet) {
  for (size_t i = 0; i < sheet->column_count; i++) {
    const Value *heading = &sheet->columns[i].heading;
    CsvCell cell = cell_in(sheet, &sheet->columns[i]);
    if (cell.size != heading->count || memcmp(cell.text, heading->text, cell.size) != 0)
      return false;
  }
  return true;
}

/* A row that is too long has most likely had its cells shifted. */
static bool check_width(Sheet *sheet) {
  for (size_t i = sheet->width; i < sheet->csv.cells.count; i++)
    if (sheet->csv.cells.items[i].size > 0) {
      skm_fail(sheet->error, SKM_BAD_INPUT, place_of_cell(sheet, &sheet->csv.cells.items[i]),
               "this cell is past the last of the %u columns", (unsigned)sheet->width);
      return skm_hint(sheet->error,
                      "Give its column a heading, or quote a cell before it that holds the separator.");
    }
  return true;
}

static bool read_row(Sheet *sheet) {
  Place start = place_of_cell(sheet, sheet->csv.cells.items);
  if (cell_in(sheet, sheet->name_column).size == 0)
    return skm_add_warning(sheet->reader, start, "this row has no name, and is left out",
                           "Name it, or delete it.");
  Value name = {0};
  for (const Column *column = sheet->columns; column < sheet->columns + sheet->column_count; column++) {
    CsvCell cell = cell_in(sheet, column);
    Place place = place_of_cell(sheet, &cell);
    if (!(column->role == ROLE_NAME ? read_text(sheet, &cell, place, &name)
                                    : read_cell(sheet, column, &cell, place)))
      return false;
  }
  Value stats;
  Value fighter;
  return check_width(sheet) && take_items(sheet, &sheet->stats, VALUE_MAP, start, &stats) &&
         add_pair(sheet, &sheet->keys, word_at("stats", start), stats) &&
         take_items(sheet, &sheet->keys, VALUE_MAP, start, &fighter) &&
         add_pair(sheet, &sheet->rows, name, fighter);
}

static bool read_rows(Sheet *sheet, Value *root) {
  Place start = place_of(&sheet->name_column->heading);
  for (;;) {
    if (!skm_csv_next_row(&sheet->csv))
      return false;
    if (sheet->csv.cells.count == 0)
      break;
    if (!repeats_header(sheet) && !read_row(sheet))
      return false;
  }
  Value fighters;
  return take_items(sheet, &sheet->rows, VALUE_MAP, start, &fighters) &&
         add_pair(sheet, &sheet->keys, word_at("fighters", start), fighters) &&
         take_items(sheet, &sheet->keys, VALUE_MAP, start, root);
}

bool skm_read_sheet(Reader *reader, const Source *source, Value *root) {
  const skm_allocator *allocator = &reader->arena->allocator;
  TextStream stream = {*allocator, source, reader->error, .memory = source->text,
                       .memory_size = source->size};
  Sheet sheet = {reader, &reader->documents, reader->error, .csv = {.stream = &stream}};
  bool ok = read_header(&sheet) && read_rows(&sheet, root);
  Items *lists[] = {&sheet.rows, &sheet.keys, &sheet.stats, &sheet.names};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    VEC_FREE(allocator, *lists[i]);
  skm_csv_free(&sheet.csv);
  skm_stream_free(&stream);
  return ok;
}

/* Cells that hold no number */

/* How many names the tree reads; SKM_NONE if one is neither a param nor a stat of `self`. */
static int count_names(const Model *model, const Node *node) {
  if (node->kind == NODE_STAT)
    return node->kids[0]->kind == NODE_NAME && strcmp(node->kids[0]->name.key, "self") == 0 ? 1 : SKM_NONE;
  if (node->kind == NODE_NAME)
    return skm_names_find(&model->names[SKM_KIND_PARAM], node->name.key) == SKM_NONE ? SKM_NONE : 1;
  int total = 0;
  for (uint32_t i = 0; i < node->kid_count; i++) {
    int count = count_names(model, node->kids[i]);
    if (count == SKM_NONE)
      return SKM_NONE;
    total += count;
  }
  return total;
}

/* Only text that reads params or `self`, and nothing else, is a formula: `10-15` must not pass for -5. */
static bool is_formula(const Reader *reader, const Value *cell, bool *result) {
  Arena arena = {.allocator = reader->arena->allocator};
  Parser parser = {.arena = &arena, .error = reader->error};
  const Node *tree = skm_parse_formula(&parser, (ScriptText){.text = cell->text, .size = cell->count});
  *result = tree && count_names(reader->model, tree) > 0;
  skm_parser_free(&parser);
  skm_arena_free(&arena);
  return tree || reader->error->status != SKM_NO_MEMORY;
}

bool skm_read_odd_cell(Reader *reader, const Value *cell, Scope scope, Entry *entry) {
  const char *stat = key_of(cell)->text;
  bool formula = false;
  if (cell->count > 0 && cell->count <= LONGEST_FORMULA && !is_formula(reader, cell, &formula))
    return false;
  if (formula)
    return skm_read_text(reader, script_of(cell), scope, &entry->formula);
  entry->blank = cell->count == 0;
  if (entry->blank)
    entry->fault = skm_keep_text(reader, "the fight needs this row's `%.60s`, but the cell is blank", stat);
  else if (cell->kind == VALUE_TEXT_CELL)
    entry->fault = skm_keep_text(reader, "the fight needs this row's `%.60s`, but `%.60s` is not a number",
                                 stat, cell->text);
  else
    entry->fault =
        skm_keep_text(reader,
                      "this row's `%.60s` is ambiguous: the mark in `%.60s` could be a decimal point or a "
                      "thousands separator",
                      stat, cell->text);
  return entry->fault != NULL;
}
