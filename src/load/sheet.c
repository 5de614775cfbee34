/* From the rows of a table to definitions. */
#include "load/sheet_table.h"

#include "base/assert.h"
#include "base/output.h"
#include "base/unicode.h"
#include "load/keys.h"
#include "load/workbook.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { USUAL_HEADING = 64, LONGEST_FAULT = 400 };

/* Definitions by name, in which a repeated name is a fault of that name and not of the file. */
typedef struct NamedRows {
  NameTable names;
  ValueList pairs;
  VEC(const char *) faults;
} NamedRows;

typedef struct SheetReading {
  Reader *reader;
  const SheetOptions *options;
  NamedRows first, second;
  ValueList keys, stats; /* of the row being read */
} SheetReading;

Value skm_text_value(const char *text, Place place) {
  Value value = skm_value_at(VALUE_TEXT, place);
  value.text = text;
  value.count = (uint32_t)strlen(text);
  return value;
}

bool skm_add_pair(Reader *reader, ValueList *pairs, Value key, Value value) {
  const skm_allocator *allocator = &reader->arena->allocator;
  return skm_count_size(&reader->documents, 0, 2, place_of(&value)) &&
         ((VEC_PUSH(allocator, *pairs, key) && VEC_PUSH(allocator, *pairs, value)) ||
          skm_fail_memory(reader->error));
}

bool skm_take_values(Reader *reader, ValueList *items, ValueKind kind, Place place, Value *value) {
  ASSERT(kind == VALUE_LIST || items->count % 2 == 0);
  *value = skm_value_at(kind, place);
  value->count = (uint32_t)(kind == VALUE_MAP ? items->count / 2 : items->count);
  value->items = skm_arena_copy(&reader->scratch, items->items, items->count, sizeof(Value));
  items->count = 0;
  return value->items || skm_fail_memory(reader->error);
}

static bool format_value(Reader *reader, Value *value, ValueKind kind, const char *format, ...)
    PRINTF_LIKE(4);

/* Keeps the value's place. */
static bool format_value(Reader *reader, Value *value, ValueKind kind, const char *format, ...) {
  char text[LONGEST_FAULT];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  *value = skm_value_at(VALUE_TEXT, place_of(value));
  bool ok = skm_set_text(&reader->documents, value, text, strlen(text));
  value->kind = (uint8_t)kind;
  return ok;
}

static bool are_same(const Value *one, const Value *other) {
  if (one->kind != other->kind || one->count != other->count)
    return false;
  if (one->kind == VALUE_NUMBER)
    return one->number == other->number;
  if (one->kind != VALUE_LIST && one->kind != VALUE_MAP)
    return one->kind == VALUE_EMPTY || strcmp(one->text, other->text) == 0;
  for (size_t i = 0; i < (size_t)one->count * (one->kind == VALUE_MAP ? 2 : 1); i++)
    if (!are_same(&one->items[i], &other->items[i]))
      return false;
  return true;
}

/* A fighter's row */

static bool is_blank(const Value *cell) {
  return cell->kind == VALUE_EMPTY || (cell->kind == VALUE_TEXT && cell->count == 0);
}

/* These change in every fight, so they cannot be rolled anew at each reading. */
static bool needs_a_number(const char *key) {
  return strcmp(key, "hp") == 0 || strcmp(key, "max_hp") == 0 || strcmp(key, "shield") == 0;
}

static bool read_stat(SheetReading *reading, const SheetTable *table, const Value *cells, int index,
                      Value *value) {
  Reader *reader = reading->reader;
  const SheetColumn *column = &table->columns.items[index];
  const char *heading = column->heading.text;
  const Value *cell = &cells[index];
  for (int twin = column->twin; twin != SKM_NONE; twin = table->columns.items[twin].twin) {
    if (is_blank(cell) && !is_blank(&cells[twin]))
      cell = &cells[twin];
    *value = cells[twin];
    if (!is_blank(value) && !are_same(cell, value))
      return format_value(reader, value, VALUE_AMBIGUOUS_CELL,
                          "the fight needs this row's `%.60s`, but there are two columns of that name",
                          heading);
  }
  CellMeaning meaning = skm_cell_meaning(cell, table->separator);
  *value = skm_value_at(VALUE_NUMBER, place_of(cell));
  value->number = meaning.content == CELL_IS_ROLL ? floor(meaning.number) : meaning.number;
  if (meaning.content == CELL_IS_NUMBER ||
      (meaning.content == CELL_IS_ROLL && (index == table->hp_column || needs_a_number(column->key))))
    return true;
  if (cell->kind != VALUE_TEXT)
    return format_value(reader, value, VALUE_AMBIGUOUS_CELL,
                        "the fight needs this row's `%.60s`, but it is a list", heading);
  if (meaning.content == CELL_IS_AMBIGUOUS)
    return format_value(reader, value, VALUE_AMBIGUOUS_CELL,
                        "this row's `%.60s` is ambiguous: the mark in `%.60s` could be a decimal point or a "
                        "thousands separator",
                        heading, cell->text);
  *value = skm_text_value(cell->text, place_of(cell));
  value->kind = VALUE_TEXT_CELL;
  return true;
}

/* `hp` for a sheet that calls it something else. It follows that stat, should the fight change it. */
static bool add_hp(SheetReading *reading, const SheetColumn *column, Value value) {
  char first = column->key[0];
  bool can_be_named = value.kind == VALUE_NUMBER && strlen(column->key) < USUAL_HEADING &&
                      (first == '_' || (first >= 'a' && first <= 'z'));
  return (!can_be_named || format_value(reading->reader, &value, VALUE_TEXT, "self.%s", column->key)) &&
         skm_add_pair(reading->reader, &reading->stats, skm_text_value("hp", place_of(&value)), value);
}

static bool admit_mean_hp(SheetReading *reading, const Value *cell, char separator) {
  CellMeaning meaning = skm_cell_meaning(cell, separator);
  Value caveat = *cell;
  return meaning.content != CELL_IS_ROLL ||
         (format_value(reading->reader, &caveat, VALUE_TEXT, "Its hp is the mean of %s, and is not rolled.",
                       meaning.roll) &&
          skm_add_pair(reading->reader, &reading->keys, skm_text_value("caveats", place_of(cell)), caveat));
}

static bool read_fighter_row(SheetReading *reading, const SheetTable *table, const Value *cells,
                             Place place) {
  Reader *reader = reading->reader;
  bool has_like = false;
  Value hp = {0};
  for (int i = 0; i < (int)table->columns.count; i++) {
    const SheetColumn *column = &table->columns.items[i];
    Value key = skm_text_value(column->heading.text, place_of(&cells[i]));
    Value value = cells[i];
    if (column->role == COLUMN_IGNORED || column->role == COLUMN_NAME || value.kind == VALUE_EMPTY ||
        (is_blank(&value) &&
         (column->role == COLUMN_KEY || (column->has_default && column->twin == SKM_NONE))))
      continue;
    /* Each row repeats the headings, as an alias would. */
    if (key.count > USUAL_HEADING && !skm_count_size(&reader->documents, key.count, 0, place))
      return false;
    bool is_like = strcmp(column->key, "like") == 0;
    has_like |= is_like;
    if (column->role == COLUMN_STAT ? !read_stat(reading, table, cells, i, &value) ||
                                          !skm_add_pair(reader, &reading->stats, key, value)
                                    : !(is_like || skm_read_names_cell(reader, &cells[i], &value)) ||
                                          !skm_add_pair(reader, &reading->keys, key, value))
      return false;
    if (i == table->hp_column && strcmp(column->key, "hp") != 0)
      hp = value;
  }
  /* A row that is like another has its hp from there, unless the `include` says otherwise. */
  if (hp.kind != VALUE_EMPTY && (!has_like || reading->options->hp) &&
      !add_hp(reading, &table->columns.items[table->hp_column], hp))
    return false;
  if (table->hp_column != SKM_NONE && !admit_mean_hp(reading, &cells[table->hp_column], table->separator))
    return false;
  Value stats;
  return skm_take_values(reader, &reading->stats, VALUE_MAP, place, &stats) &&
         skm_add_pair(reader, &reading->keys, skm_text_value("stats", place), stats);
}

/* Names */

/* Replaces the fighter's stats with ones that give `fault` when they are read. Every fighter's hp and shield
 * are read, so a fighter that is `like` this one meets the fault too. */
static bool spoil_fighter(Reader *reader, Value *fighter, const Value *fault) {
  ValueList pairs = {0};
  const Value *stats = skm_find_field(fighter, "stats");
  Place place = place_of(fault);
  bool ok = skm_add_pair(reader, &pairs, skm_text_value("hp", place), *fault) &&
            skm_add_pair(reader, &pairs, skm_text_value("shield", place), *fault);
  for (uint32_t i = 0; ok && stats && i < stats->count; i++) {
    Name name = {0};
    ok = skm_read_name(reader, key_at(stats, i), &name) &&
         (strcmp(name.key, "hp") == 0 || strcmp(name.key, "shield") == 0 ||
          skm_add_pair(reader, &pairs, skm_text_value(name.text, place), *fault));
  }
  Value spoiled;
  ok = ok && skm_take_values(reader, &pairs, VALUE_MAP, place, &spoiled) &&
       skm_add_pair(reader, &pairs, skm_text_value("stats", place), spoiled) &&
       skm_take_values(reader, &pairs, VALUE_MAP, place, fighter);
  VEC_FREE(&reader->arena->allocator, pairs);
  return ok;
}

static bool note_repeat(SheetReading *reading, NamedRows *rows, size_t index, const Value *name) {
  Reader *reader = reading->reader;
  Value *earlier = &rows->pairs.items[2 * index];
  Value fault = *name;
  if (!format_value(
          reader, &fault, VALUE_AMBIGUOUS_CELL,
          "`%.60s` names two different rows, on line %u and line %u%s%.60s; rename one, or use its id",
          name->text, (unsigned)earlier->line, (unsigned)name->line,
          earlier->source == name->source ? "" : ", the first in ",
          earlier->source == name->source ? "" : earlier->source->name))
    return false;
  rows->faults.items[index] = skm_keep_text(reader, "%s", fault.text);
  return rows->faults.items[index] &&
         (reading->options->as_actions || spoil_fighter(reader, earlier + 1, &fault));
}

static bool add_named_row(SheetReading *reading, NamedRows *rows, const Value *cell, Value definition,
                          const char *fault) {
  Reader *reader = reading->reader;
  Name name = {0};
  if (!skm_read_name(reader, cell, &name))
    return false;
  int index = skm_names_add(&rows->names, &reader->scratch, name);
  if (index == SKM_NONE)
    return skm_fail_memory(reader->error);
  if ((size_t)index == rows->faults.count)
    return skm_add_pair(reader, &rows->pairs, *cell, definition) &&
           (VEC_PUSH(&reader->arena->allocator, rows->faults, fault) || skm_fail_memory(reader->error));
  return rows->faults.items[index] || are_same(&rows->pairs.items[2 * index + 1], &definition) ||
         note_repeat(reading, rows, (size_t)index, cell);
}

/* Rows */

static bool holds_a_name(const Value *cell) {
  size_t size = cell->count;
  return cell->kind == VALUE_TEXT && skm_trim(cell->text, &size) && size > 0;
}

static bool add_usual_like(SheetReading *reading, Place place) {
  const Value *like = reading->options->like;
  for (size_t i = 0; like && i < reading->keys.count; i += 2)
    if (skm_name_has_key(reading->keys.items[i].text, "like"))
      return true;
  return !like || skm_add_pair(reading->reader, &reading->keys, skm_text_value("like", place), *like);
}

static bool read_row(SheetReading *reading, const SheetTable *table, const Value *cells, Place place) {
  Reader *reader = reading->reader;
  const Value *name = &cells[table->name_column];
  const Value *second = table->second_name_column == SKM_NONE ? NULL : &cells[table->second_name_column];
  second = second && holds_a_name(second) && !reading->options->as_actions ? second : NULL;
  if (!holds_a_name(name) && !second)
    return skm_add_warning(reader, place, "this row has no name, and is left out", "Name it, or delete it.");
  const char *fault = NULL;
  Value definition;
  return (reading->options->as_actions ? skm_read_action_row(table, cells, &reading->keys, &fault)
                                       : read_fighter_row(reading, table, cells, place)) &&
         add_usual_like(reading, place_of(second && !holds_a_name(name) ? second : name)) &&
         skm_take_values(reader, &reading->keys, VALUE_MAP, place, &definition) &&
         (!holds_a_name(name) || add_named_row(reading, &reading->first, name, definition, fault)) &&
         (!second || add_named_row(reading, &reading->second, second, definition, NULL));
}

static bool read_table(SheetReading *reading, SheetTable *table) {
  Reader *reader = reading->reader;
  Value *cells = ARENA_NEW(&reader->scratch, Value, table->columns.count);
  if (!cells)
    return skm_fail_memory(reader->error);
  if (!skm_table_assign_roles(table))
    return false;
  for (const SheetRow *row = table->rows.items; row && row < table->rows.items + table->rows.count; row++) {
    const SheetCell *given = table->cells.items + row->first_cell;
    /* A row that is too short is blank in the rest. */
    Place last = row->cell_count > 0 ? place_of(&given[row->cell_count - 1].value) : row->place;
    Value absent = table->is_sparse ? skm_value_at(VALUE_EMPTY, row->place) : skm_text_value("", last);
    /* The columns that it lacks cost time, so they count a little towards the limit. */
    if (!skm_count_size(&reader->documents, 0,
                        (table->columns.count - (table->is_sparse ? 0 : row->cell_count)) / 16, row->place))
      return false;
    for (size_t i = 0; i < table->columns.count; i++)
      cells[i] = absent;
    for (size_t i = 0; i < row->cell_count; i++)
      cells[given[i].column] = given[i].value;
    if (!read_row(reading, table, cells, row->place))
      return false;
  }
  return true;
}

/* Files */

static bool read_text(SheetReading *reading, const Source *source, bool is_grid) {
  skm_error *error = reading->reader->error;
  SheetTable table = {.reader = reading->reader, .options = reading->options, .is_grid = is_grid};
  int certainty = 0;
  bool ok = skm_table_read_text(&table, source, true, &certainty);
  if (ok && certainty == 0) {
    skm_fail(error, SKM_BAD_INPUT, (Place){.source = source, .line = 1, .column = 1},
             "this sheet has no row of headings");
    ok = skm_hint(error, "Head its columns with a row such as `name,hp,atk,def`.");
  }
  ok = ok && read_table(reading, &table);
  skm_table_release(&table);
  return ok;
}

static bool refuse_worksheet(const SheetReading *reading, const Source *source,
                             const Worksheets *worksheets) {
  Reader *reader = reading->reader;
  const Value *wanted = reading->options->worksheet;
  Output names = {.allocator = reader->arena->allocator};
  for (size_t i = 0; i < worksheets->count; i++)
    skm_put_format(&names, "%s`%s`", i ? ", " : "", worksheets->items[i].title);
  if (skm_output_flush(&names, reader->error)) {
    if (wanted)
      skm_fail(reader->error, SKM_BAD_INPUT, place_of(wanted), "%s has no worksheet called `%s`",
               source->name, wanted->text);
    else
      skm_fail(reader->error, SKM_BAD_INPUT, (Place){.source = source},
               "no worksheet here has a row of headings");
    skm_hint(reader->error, "Its worksheets are: %s.", names.bytes.count ? names.bytes.items : "none");
  }
  skm_output_free(&names);
  return false;
}

/* Reads the worksheet that is asked for, or else the visible ones that look most like a stat sheet. */
static bool read_workbook(SheetReading *reading, const Source *source) {
  Reader *reader = reading->reader;
  const Value *wanted = reading->options->worksheet;
  Worksheets worksheets = {0};
  Name name = {0};
  if (!skm_list_worksheets(source, reader->arena, &worksheets, reader->error) ||
      (wanted && !skm_read_name(reader, wanted, &name)))
    return false;
  int *certainties = ARENA_NEW(&reader->scratch, int, worksheets.count);
  int best = 0;
  if (!certainties)
    return skm_fail_memory(reader->error);
  for (size_t i = 0; i < worksheets.count; i++) {
    const Worksheet *worksheet = &worksheets.items[i];
    SheetTable table = {.reader = reader, .options = reading->options, .is_grid = true};
    if (wanted)
      certainties[i] = skm_name_has_key(worksheet->title, name.key);
    else if (!worksheet->is_hidden &&
             !skm_table_read_text(&table, &worksheet->source, false, &certainties[i]))
      return false;
    best = certainties[i] > best ? certainties[i] : best;
  }
  for (size_t i = 0; best > 0 && i < worksheets.count; i++)
    if (certainties[i] == best && !read_text(reading, &worksheets.items[i].source, true))
      return false;
  return best > 0 || refuse_worksheet(reading, source, &worksheets);
}

static bool read_source(SheetReading *reading, const Source *source, const Value *records) {
  if (!records && skm_is_workbook_text(source))
    return read_workbook(reading, source);
  if (reading->options->worksheet)
    return skm_fail(reading->reader->error, SKM_BAD_INPUT, place_of(reading->options->worksheet),
                    "%s is not a workbook, so it has no worksheets", source->name);
  if (!records)
    return read_text(reading, source, false);
  SheetTable table = {.reader = reading->reader, .options = reading->options};
  bool ok = skm_table_read_records(&table, records) && read_table(reading, &table);
  skm_table_release(&table);
  return ok;
}

bool skm_read_sheet(Reader *reader, const Source *source, const Value *records, const SheetOptions *options,
                    SheetRows *rows) {
  const skm_allocator *allocator = &reader->arena->allocator;
  SheetReading reading = {.reader = reader, .options = options};
  Place start = {.source = source, .line = 1, .column = 1};
  bool ok = read_source(&reading, source, records) &&
            skm_take_values(reader, &reading.first.pairs, VALUE_MAP, start, &rows->definitions) &&
            skm_take_values(reader, &reading.second.pairs, VALUE_MAP, start, &rows->second_names);
  if (ok) {
    rows->faults = skm_arena_copy(&reader->scratch, reading.first.faults.items, reading.first.faults.count,
                                  sizeof(char *));
    ok = rows->faults || skm_fail_memory(reader->error);
  }
  ValueList *lists[] = {&reading.first.pairs, &reading.second.pairs, &reading.keys, &reading.stats};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    VEC_FREE(allocator, *lists[i]);
  VEC_FREE(allocator, reading.first.faults);
  VEC_FREE(allocator, reading.second.faults);
  return ok;
}
