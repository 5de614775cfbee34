/* A row of a sheet as an action. A cell that cannot serve is a fault of that action, not of the file. */
#include "load/sheet_table.h"

#include "base/number.h"
#include "base/output.h"
#include "base/unicode.h"
#include "load/keys.h"
#include <string.h>

typedef struct ActionRowReading {
  Reader *reader;
  const SheetTable *table;
  const Value *cells;
  const char *fault;
  ValueList costs;
} ActionRowReading;

static bool is_among(const char *key, const char *const *keys, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (strcmp(key, keys[i]) == 0)
      return true;
  return false;
}

static bool is_blank(const Value *cell) {
  return cell->kind == VALUE_EMPTY || (cell->kind == VALUE_TEXT && cell->count == 0);
}

static bool blame(ActionRowReading *row, int column, const char *trouble) {
  const Value *cell = &row->cells[column];
  if (!row->fault)
    row->fault = skm_keep_text(row->reader, "this action's `%.60s`, at %.100s:%u:%u, %s",
                               row->table->columns.items[column].heading.text, cell->source->name,
                               (unsigned)cell->line, (unsigned)cell->column, trouble);
  return row->fault != NULL;
}

/* Puts a cell as a formula, or 0 beside a fault. Words such as `varies`, and `10-15`, are no formulas. */
static bool put_formula(ActionRowReading *row, int column, Output *text) {
  const Value *cell = &row->cells[column];
  CellMeaning meaning = skm_cell_meaning(cell, row->table->separator);
  bool is_formula = meaning.content == CELL_IS_TEXT && cell->kind == VALUE_TEXT &&
                    (strstr(cell->text, "self.") || strstr(cell->text, "target.") ||
                     strncmp(cell->text, "a.", 2) == 0 || strstr(cell->text, " b."));
  skm_put(text, meaning.content == CELL_IS_NUMBER ? skm_exact_text(meaning.number).text
                : meaning.content == CELL_IS_ROLL ? meaning.roll
                : is_formula                      ? cell->text
                                                  : "0");
  if (meaning.content == CELL_IS_NUMBER || meaning.content == CELL_IS_ROLL || is_formula)
    return true;
  return blame(row, column,
               is_blank(cell) ? "is blank"
               : meaning.content == CELL_IS_AMBIGUOUS
                   ? "is ambiguous: its mark could be a decimal point or a thousands separator"
                   : "is neither a number, a roll nor a formula over `self` and `target`");
}

static bool take_text(Reader *reader, Output *text, Place place, Value *value) {
  *value = skm_value_at(VALUE_TEXT, place);
  bool ok =
      skm_output_flush(text, reader->error) &&
      skm_count_size(&reader->documents, text->bytes.count, 0, place) &&
      skm_set_text(&reader->documents, value, text->bytes.count ? text->bytes.items : "", text->bytes.count);
  skm_output_free(text);
  return ok;
}

static bool read_formula_cell(ActionRowReading *row, int column, Value *value) {
  Output text = {.allocator = row->reader->arena->allocator};
  bool ok = put_formula(row, column, &text);
  return take_text(row->reader, &text, place_of(&row->cells[column]), value) && ok;
}

/* The cell of a column as the value of the action's `key`. */
static bool read_cell(ActionRowReading *row, const char *key, int column, Value *value) {
  static const char *const as_typed[] = {"like", "target",  "element", "when",      "if",      "only",
                                         "do",   "on_miss", "after",   "ends_turn", "exhaust", "caveats"};
  static const char *const lists[] = {"inflict", "cure", "tags", "cost", "gain"};
  const Value *cell = &row->cells[column];
  *value = *cell;
  if (is_among(key, as_typed, COUNT_OF(as_typed)))
    return true;
  if (!is_among(key, lists, COUNT_OF(lists)))
    return read_formula_cell(row, column, value);
  if ((strcmp(key, "cost") != 0 && strcmp(key, "gain") != 0) || cell->kind != VALUE_TEXT ||
      cell->text[0] == '{')
    return skm_read_names_cell(row->reader, cell, value);
  value->kind = VALUE_EMPTY;
  return blame(row, column, "names no stat: head the column as in `mp cost`, or write `{mp: 5}`");
}

/* `keys`: formulas in which the heading of a column stands for the row's cell. */

static bool find_column(const ActionRowReading *row, const char *word, size_t size, int *found) {
  Arena arena = {.allocator = row->reader->arena->allocator};
  const char *key = skm_name_key(&arena, word, size);
  *found = SKM_NONE;
  for (int i = 0; key && i < (int)row->table->columns.count && *found == SKM_NONE; i++)
    if (row->table->columns.items[i].role == COLUMN_STAT &&
        strcmp(row->table->columns.items[i].key, key) == 0)
      *found = i;
  bool ok = key != NULL;
  skm_arena_free(&arena);
  return ok || skm_fail_memory(row->reader->error);
}

static size_t word_size(const char *text, size_t size) {
  size_t end = 0;
  int32_t character = 0;
  for (size_t length = 0; end < size; end += length)
    if (!(length = skm_utf8_decode(text + end, size - end, &character)) || !skm_is_name_character(character))
      break;
  return end;
}

static bool fill_in_formula(ActionRowReading *row, const Value *formula, Value *value) {
  Output text = {.allocator = row->reader->arena->allocator};
  bool ok = true;
  for (size_t at = 0, size = 0; ok && at < formula->count; at += size) {
    const char *word = formula->text + at;
    int column = SKM_NONE;
    size = word_size(word, formula->count - at);
    if (size > 0 && !is_digit(*word) && (at == 0 || word[-1] != '.') && word[size] != '.' &&
        word[size] != '(')
      ok = find_column(row, word, size, &column);
    size += size == 0;
    skm_put_bytes(&text, column == SKM_NONE ? word : "(", column == SKM_NONE ? size : 1);
    if (column != SKM_NONE) {
      ok = put_formula(row, column, &text);
      skm_put(&text, ")");
    }
    ok = ok && skm_count_size(&row->reader->documents, 0, 1, place_of(formula));
  }
  return take_text(row->reader, &text, place_of(formula), value) && ok;
}

/* Leaves `value` empty if it is to be a cell that is blank. `key` is empty inside a list or a mapping. */
static bool fill_in(ActionRowReading *row, const char *key, const Value *pattern, Value *value) {
  *value = *pattern;
  if (pattern->kind == VALUE_TEXT) {
    int column = SKM_NONE;
    if (!find_column(row, pattern->text, pattern->count, &column))
      return false;
    if (column == SKM_NONE)
      return fill_in_formula(row, pattern, value);
    value->kind = VALUE_EMPTY;
    return (key[0] && is_blank(&row->cells[column])) || read_cell(row, key, column, value);
  }
  if (pattern->kind != VALUE_MAP)
    return true;
  Value *items =
      skm_arena_copy(&row->reader->scratch, pattern->items, 2 * (size_t)pattern->count, sizeof(Value));
  value->items = items;
  for (size_t i = 1; items && i < 2 * (size_t)pattern->count; i += 2)
    if (!fill_in(row, "", &pattern->items[i], &items[i]))
      return false;
  return items || skm_fail_memory(row->reader->error);
}

/* Columns */

/* `mp cost` or `cost.mp`: adds to the costs. Any other column is ignored. */
static bool add_cost(ActionRowReading *row, int column) {
  const char *key = row->table->columns.items[column].key;
  size_t size = strlen(key);
  const size_t affix = strlen("_cost");
  if (size <= affix || (strncmp(key, "cost_", affix) != 0 && strcmp(key + size - affix, "_cost") != 0))
    return true;
  Value stat = skm_value_at(VALUE_TEXT, place_of(&row->cells[column]));
  Value amount;
  return skm_set_text(&row->reader->documents, &stat, key + (strncmp(key, "cost_", affix) == 0 ? affix : 0),
                      size - affix) &&
         read_formula_cell(row, column, &amount) && skm_add_pair(row->reader, &row->costs, stat, amount);
}

static bool add_key(ActionRowReading *row, ValueList *keys, Value key, Value value) {
  return value.kind == VALUE_EMPTY || skm_add_pair(row->reader, keys, key, value);
}

static bool read_columns(ActionRowReading *row, ValueList *keys) {
  const Value *given = row->table->options->keys;
  bool has_cost = skm_find_field(given ? given : &(Value){0}, "cost") != NULL;
  for (int i = 0; i < (int)row->table->columns.count; i++) {
    const SheetColumn *column = &row->table->columns.items[i];
    Value value;
    if (column->role != COLUMN_STAT || is_blank(&row->cells[i]) ||
        (given && skm_find_field(given, column->key)))
      continue;
    if (column->twin != SKM_NONE && skm_find_key(OWNER_ACTION, column->key) != SKM_NONE &&
        !blame(row, i, "has two columns"))
      return false;
    if (skm_find_key(OWNER_ACTION, column->key) == SKM_NONE
            ? !has_cost && !add_cost(row, i)
            : !read_cell(row, column->key, i, &value) ||
                  !add_key(row, keys, skm_text_value(column->key, place_of(&row->cells[i])), value))
      return false;
  }
  if (row->costs.count == 0)
    return true;
  Place place = place_of(row->costs.items);
  Value costs;
  return skm_take_values(row->reader, &row->costs, VALUE_MAP, place, &costs) &&
         add_key(row, keys, skm_text_value("cost", place), costs);
}

bool skm_read_action_row(const SheetTable *table, const Value *cells, ValueList *keys, const char **fault) {
  ActionRowReading row = {.reader = table->reader, .table = table, .cells = cells};
  const Value *given = table->options->keys;
  bool ok = read_columns(&row, keys);
  for (uint32_t i = 0; ok && given && i < given->count; i++) {
    const Value *key = key_at(given, i);
    Name name = {0};
    Value value;
    ok = skm_read_name(row.reader, key, &name) && fill_in(&row, name.key, value_of(key), &value) &&
         add_key(&row, keys, *key, value);
  }
  VEC_FREE(&row.reader->arena->allocator, row.costs);
  *fault = row.fault;
  return ok;
}
