/* Fills a table from separated text: finds the header, then reads the rows under it. */
#include "load/sheet_table.h"

#include "base/assert.h"
#include "base/csv.h"
#include "base/format_limits.h"
#include "base/unicode.h"
#include <string.h>

enum { LONGEST_KNOWN_HEADING = 200, MOST_RATED_CELLS = 1000 };

static const skm_allocator *allocator_of(const SheetTable *table) {
  return &table->reader->arena->allocator;
}

void skm_table_release(SheetTable *table) {
  VEC_FREE(allocator_of(table), table->columns);
  VEC_FREE(allocator_of(table), table->cells);
  VEC_FREE(allocator_of(table), table->rows);
}

bool skm_table_add_column(SheetTable *table, const Value *heading) {
  Reader *reader = table->reader;
  SheetColumn column = {.heading = *heading, .twin = SKM_NONE};
  const char *plain = skm_plain_heading(&reader->scratch, heading->text, heading->count);
  column.key = plain ? skm_name_key(&reader->scratch, plain, strlen(plain)) : NULL;
  if (!column.key)
    return skm_fail_memory(reader->error);
  column.is_punctuated = strcmp(plain, heading->text) != 0;
  column.heading = skm_text_value(plain, place_of(heading));
  return VEC_PUSH(allocator_of(table), table->columns, column) || skm_fail_memory(reader->error);
}

bool skm_table_add_row(SheetTable *table, Place place) {
  return VEC_PUSH(allocator_of(table), table->rows, (SheetRow){place, table->cells.count, 0}) ||
         skm_fail_memory(table->reader->error);
}

bool skm_table_add_cell(SheetTable *table, uint32_t column, Value value) {
  ASSERT(table->rows.count > 0 && column < table->columns.count);
  if (table->cells.count >= MOST_NODES / 2) /* each would become a key and a value */
    return skm_count_size(&table->reader->documents, 0, MOST_NODES + 1, place_of(&value));
  table->rows.items[table->rows.count - 1].cell_count++;
  return VEC_PUSH(allocator_of(table), table->cells, (SheetCell){value, column}) ||
         skm_fail_memory(table->reader->error);
}

/* The header */

/* What marks a row as the header, from the weakest sign to the surest. Each is sought in turn, surest first,
 * so that a title such as `Name of the game,Quest` does not pass for the header under it. */
typedef enum HeaderSign {
  SIGN_NO_NUMBER = 1,
  SIGN_LIKELY_NAME,
  SIGN_HP,
  SIGN_PLAIN_NAME,
  SIGN_NAME_AND_HP
} HeaderSign;

typedef struct HeaderTest {
  const SheetOptions *options;
  skm_allocator allocator;
  HeaderSign sign;
  bool lacked_memory;
} HeaderTest;

static const char *heading_key(HeaderTest *test, Arena *arena, const char *text, size_t size) {
  const char *plain = size <= LONGEST_KNOWN_HEADING ? skm_plain_heading(arena, text, size) : "";
  const char *key = plain ? skm_name_key(arena, plain, strlen(plain)) : NULL;
  test->lacked_memory |= !key;
  return key ? key : "";
}

static int rate_header(void *context, const CsvCell *cells, size_t count) {
  HeaderTest *test = context;
  Arena arena = {.allocator = test->allocator};
  const Value *name = test->options->name;
  const Value *hp = test->options->hp;
  const char *name_key = name ? heading_key(test, &arena, name->text, name->count) : NULL;
  const char *hp_key = hp ? heading_key(test, &arena, hp->text, hp->count) : NULL;
  size_t filled = 0;
  bool has_number = false, has_plain_name = false, has_name = false, has_hp = false;
  for (size_t i = 0; i < count && (i < MOST_RATED_CELLS || !has_plain_name); i++) {
    double number = 0;
    filled += cells[i].size > 0;
    has_plain_name |= !name && (skm_csv_cell_is(&cells[i], "name") || skm_csv_cell_is(&cells[i], "id"));
    if (cells[i].size == 0 || i >= MOST_RATED_CELLS)
      continue;
    const char *key = heading_key(test, &arena, cells[i].text, cells[i].size);
    has_number |= skm_csv_read_number(&cells[i], '\0', &number) != CELL_TEXT;
    has_plain_name |= name && strcmp(key, name_key) == 0;
    has_name |= skm_heads_names(key) || skm_heads_ids(key) || skm_heads_creatures(key);
    has_hp |= hp ? strcmp(key, hp_key) == 0 : skm_hp_heading_rank(key) > 0;
  }
  skm_arena_free(&arena);
  const bool shows[] = {[SIGN_NO_NUMBER] = !has_number,
                        [SIGN_LIKELY_NAME] = has_name && !has_number,
                        [SIGN_HP] = has_hp,
                        [SIGN_PLAIN_NAME] = has_plain_name,
                        [SIGN_NAME_AND_HP] = (has_name || has_plain_name) && has_hp};
  return filled > 1 && shows[test->sign];
}

/* The rows */

static bool read_cell(SheetTable *table, Csv *csv, const CsvCell *cell, Value *value) {
  *value = skm_value_at(VALUE_TEXT, skm_stream_place(csv->stream, cell->offset));
  if (!skm_set_text(&table->reader->documents, value, cell->text, cell->size))
    return false;
  /* A vertical tab is a line break within a cell, where a row must keep to one line. */
  for (char *at = strchr(value->text, '\v'); at; at = strchr(at, '\v'))
    *at = '\n';
  return true;
}

static bool repeats_header(const Csv *csv, const Value *headings, size_t width) {
  for (size_t i = 0; i < width; i++) {
    CsvCell cell = i < csv->cells.count ? csv->cells.items[i] : (CsvCell){"", 0, 0};
    if (headings[i].count > 0 &&
        (cell.size != headings[i].count || memcmp(cell.text, headings[i].text, cell.size) != 0))
      return false;
  }
  return true;
}

static bool read_row(SheetTable *table, Csv *csv) {
  size_t width = table->columns.count;
  if (!skm_table_add_row(table, skm_stream_place(csv->stream, csv->cells.items[0].offset)))
    return false;
  for (size_t i = 0; i < csv->cells.count; i++) {
    const CsvCell *cell = &csv->cells.items[i];
    Value value;
    if (i >= width && cell->size > 0 && !table->is_grid) { /* its cells have most likely shifted */
      skm_fail(table->reader->error, SKM_BAD_INPUT, skm_stream_place(csv->stream, cell->offset),
               "this cell is past the last of the %u columns", (unsigned)width);
      return skm_hint(table->reader->error,
                      "Give its column a heading, or quote a cell before it that holds the separator.");
    }
    if (i < width && (cell->size > 0 || table->columns.items[i].heading.count > 0) &&
        !(read_cell(table, csv, cell, &value) && skm_table_add_cell(table, (uint32_t)i, value)))
      return false;
  }
  return true;
}

static bool read_rows(SheetTable *table, Csv *csv) {
  size_t width = csv->cells.count;
  Value *headings = ARENA_NEW(&table->reader->scratch, Value, width);
  if (!headings)
    return skm_fail_memory(table->reader->error);
  for (size_t i = 0; i < width; i++)
    if (!read_cell(table, csv, &csv->cells.items[i], &headings[i]) ||
        !skm_table_add_column(table, &headings[i]))
      return false;
  table->place = place_of(headings);
  table->separator = csv->separator;
  while (skm_csv_next_row(csv)) {
    if (csv->cells.count == 0)
      return true;
    if (!repeats_header(csv, headings, width) && !read_row(table, csv))
      return false;
  }
  return false;
}

bool skm_table_read_text(SheetTable *table, const Source *source, bool fills, int *certainty) {
  skm_error *error = table->reader->error;
  HeaderTest test = {table->options, *allocator_of(table), SIGN_NAME_AND_HP, false};
  bool ok = true;
  for (*certainty = 0; ok && *certainty == 0 && test.sign > 0; test.sign--) {
    TextStream stream = {test.allocator, source, error, .memory = source->text, .memory_size = source->size};
    Csv csv = {.stream = &stream, .separator = table->is_grid ? '\t' : '\0'};
    ok = skm_csv_find_header(&csv, rate_header, &test) && (!test.lacked_memory || skm_fail_memory(error));
    if (ok && csv.cells.count > 0) {
      *certainty = (int)test.sign;
      ok = !fills || read_rows(table, &csv);
    }
    skm_csv_free(&csv);
    skm_stream_free(&stream);
  }
  return ok;
}
