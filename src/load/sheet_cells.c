/* What a cell of a stat sheet means. */
#include "load/sheet_table.h"

#include "base/csv.h"
#include "base/number.h"
#include <stdio.h>
#include <string.h>

enum { LONGEST_FORMULA = 1000, MOST_CELL_DICE = 1000, MOST_CELL_SIDES = 1000000 };

/* Numbers and rolls */

/* Without a remark in brackets at its end, as in `45 (6d10+12)`, and then without a mark or a unit. */
static CsvCell without_remarks(CsvCell cell) {
  static const char *const units[] = {"+",  "*",  "\"",  "”",   "″",  "ft.", "ft", "feet",
                                      " m", "kg", "lb.", "lbs", "lb", "hp",  "xp", "gp"};
  const char *bracket = memchr(cell.text, '(', cell.size);
  if (bracket && cell.text[cell.size - 1] == ')')
    cell.size = (size_t)(bracket - cell.text);
  cell.text = skm_trim(cell.text, &cell.size);
  for (size_t i = 0; i < COUNT_OF(units); i++) {
    size_t size = strlen(units[i]);
    if (cell.size > size &&
        skm_csv_cell_is(&(CsvCell){.text = cell.text + cell.size - size, .size = size}, units[i])) {
      cell.size -= size;
      break;
    }
  }
  cell.text = skm_trim(cell.text, &cell.size);
  return cell;
}

/* The fractions of a challenge rating. Any other, such as `10/10`, is more likely two numbers. */
static bool read_fraction(CsvCell cell, double *value) {
  if (cell.size != 3 || cell.text[0] != '1' || cell.text[1] != '/' || !strchr("248", cell.text[2]))
    return false;
  *value = 1.0 / (cell.text[2] - '0');
  return true;
}

static long read_whole(const char **at) {
  long value = is_digit(**at) ? 0 : -1;
  for (; is_digit(**at); ++*at)
    value = value > MOST_CELL_SIDES ? value : value * 10 + (**at - '0');
  return value;
}

static const char *after_spaces(const char *at) {
  return at + strspn(at, " ");
}

/* A sum of dice and whole numbers, such as `D6` or `2d4 + 1`, which one word may follow: `1d8 fire`. */
static bool read_roll(CsvCell cell, CellMeaning *meaning) {
  char text[LONGEST_ROLL / 3] = "";
  if (cell.size >= sizeof text)
    return false;
  memcpy(text, cell.text, cell.size);
  const char *at = text;
  char *end = meaning->roll;
  bool has_dice = false;
  meaning->number = 0;
  for (char sign = '+';; sign = *at++) {
    at = after_spaces(at);
    long count = read_whole(&at);
    long sides = 0;
    if ((*at == 'd' || *at == 'D') && is_digit(at[1])) {
      at++;
      sides = read_whole(&at);
      count = count < 0 ? 1 : count;
      if (count < 1 || count > MOST_CELL_DICE || sides < 2 || sides > MOST_CELL_SIDES)
        return false;
      has_dice = true;
    }
    if (count < 0 || count > MOST_CELL_SIDES)
      return false;
    meaning->number += (sign == '-' ? -1 : 1) * (double)count * (sides ? (double)(sides + 1) / 2 : 1);
    if (end > meaning->roll)
      *end++ = sign;
    size_t room = (size_t)(meaning->roll + sizeof meaning->roll - end);
    end += sides ? snprintf(end, room, "%ldd%ld", count, sides) : snprintf(end, room, "%ld", count);
    if (*after_spaces(at) != '+' && *after_spaces(at) != '-')
      break;
    at = after_spaces(at);
  }
  const char *word = after_spaces(at);
  size_t letters = strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
  return has_dice && (!*at || (word > at && letters > 3 && !word[letters]));
}

CellMeaning skm_cell_meaning(const Value *cell, char separator) {
  CellMeaning meaning = {.content = CELL_IS_TEXT};
  if (cell->kind != VALUE_TEXT || cell->count == 0) {
    meaning.content = cell->kind == VALUE_TEXT ? CELL_IS_BLANK : CELL_IS_TEXT;
    return meaning;
  }
  if (cell->spelling == SPELLING_PLAIN) /* a record's number, whose mark is always a decimal point */
    separator = ',';
  CsvCell text = {.text = cell->text, .size = cell->count};
  CellReading reading = skm_csv_read_number(&text, separator, &meaning.number);
  if (reading == CELL_TEXT) {
    text = without_remarks(text);
    reading = skm_csv_read_number(&text, separator, &meaning.number);
  }
  bool is_true = skm_csv_cell_is(&text, "true") || skm_csv_cell_is(&text, "yes");
  if (reading != CELL_TEXT) {
    meaning.content = reading == CELL_NUMBER ? CELL_IS_NUMBER : CELL_IS_AMBIGUOUS;
  } else if (is_true || skm_csv_cell_is(&text, "false") || skm_csv_cell_is(&text, "no")) {
    meaning = (CellMeaning){.content = CELL_IS_NUMBER, .number = is_true};
  } else if (read_fraction(text, &meaning.number)) {
    meaning.content = CELL_IS_NUMBER;
  } else if (read_roll(text, &meaning)) {
    meaning.content = CELL_IS_ROLL;
  }
  return meaning;
}

/* Names */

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

static bool read_yaml_cell(Reader *reader, const Value *cell, Value *value) {
  if (skm_read_yaml(&reader->documents, &(Source){"", cell->text, cell->count}, value)) {
    move_to(value, place_of(cell));
    return true;
  }
  skm_error cause = *reader->error;
  skm_fail(reader->error, cause.status, place_of(cell), "in this cell: %s", cause.message);
  return skm_hint(reader->error, "%s", cause.hint);
}

bool skm_read_names_cell(Reader *reader, const Value *cell, Value *value) {
  *value = *cell;
  if (cell->kind != VALUE_TEXT)
    return true;
  if (cell->text[0] == '[' || cell->text[0] == '{')
    return read_yaml_cell(reader, cell, value);
  ValueList names = {0};
  bool ok = true;
  for (size_t start = 0, length = 0; ok && start < cell->count; start += length + 1) {
    size_t size = length = strcspn(cell->text + start, ",;|\r\n");
    const char *text = skm_trim(cell->text + start, &size);
    Value name = skm_value_at(VALUE_TEXT, place_of(cell));
    ok = size == 0 || (skm_set_text(&reader->documents, &name, text, size) &&
                       skm_count_size(&reader->documents, 0, 1, place_of(cell)) &&
                       (VEC_PUSH(&reader->arena->allocator, names, name) || skm_fail_memory(reader->error)));
  }
  ok = ok && skm_take_values(reader, &names, VALUE_LIST, place_of(cell), value);
  VEC_FREE(&reader->arena->allocator, names);
  return ok;
}

/* Cells that hold no number */

/* How many names the tree reads; SKM_NONE if it rolls, or if one is neither a param nor a stat of `self`. */
static int count_names(const Model *model, const Node *node) {
  if (node->kind == NODE_STAT)
    return node->kids[0]->kind == NODE_NAME && strcmp(node->kids[0]->name.key, "self") == 0 ? 1 : SKM_NONE;
  if (node->kind == NODE_NAME)
    return skm_names_find(&model->names[SKM_KIND_PARAM], node->name.key) == SKM_NONE ? SKM_NONE : 1;
  int total = node->kind == NODE_DICE ? SKM_NONE : 0;
  for (uint32_t i = 0; i < node->kid_count && total != SKM_NONE; i++) {
    int count = count_names(model, node->kids[i]);
    total = count == SKM_NONE ? SKM_NONE : total + count;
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
  if (cell->kind == VALUE_AMBIGUOUS_CELL)
    return (entry->fault = skm_keep_text(reader, "%s", cell->text)) != NULL;
  bool formula = false;
  if (cell->count > 0 && cell->count <= LONGEST_FORMULA && !is_formula(reader, cell, &formula))
    return false;
  if (formula)
    return skm_read_text(reader, script_of(cell), scope, &entry->formula);
  Value text = skm_text_value(cell->text, place_of(cell));
  CellMeaning meaning = skm_cell_meaning(&text, '\0');
  if (meaning.content == CELL_IS_ROLL) {
    scope.allowed |= TRAIT_ROLLS;
    return skm_set_text(&reader->documents, &text, meaning.roll, strlen(meaning.roll)) &&
           skm_read_text(reader, script_of(&text), scope, &entry->formula);
  }
  entry->blank = cell->count == 0;
  if (entry->blank)
    entry->fault = skm_keep_text(reader, "the fight needs this row's `%.60s`, but the cell is blank", stat);
  else
    entry->fault = skm_keep_text(reader, "the fight needs this row's `%.60s`, but `%.60s` is not a number",
                                 stat, cell->text);
  return entry->fault != NULL;
}
