/* Which column of a table names the rows, which holds the hp, and what the others are. */
#include "load/sheet_table.h"

#include "base/csv.h"
#include "base/output.h"
#include "base/unicode.h"
#include "load/keys.h"
#include <string.h>

enum { MOST_LISTED_COLUMNS = 8 };

/* What a column's cells are like. */
typedef struct ColumnSurvey {
  size_t texts, others; /* blank cells are neither */
  NameTable distinct;   /* its texts; gathered only when no heading names the rows */
} ColumnSurvey;

static int column_count(const SheetTable *table) {
  return (int)table->columns.count;
}

static int find_column(const SheetTable *table, const char *key) {
  int found = SKM_NONE;
  for (int i = column_count(table) - 1; i >= 0; i--) {
    const SheetColumn *column = &table->columns.items[i];
    bool is_better = found == SKM_NONE || !column->is_punctuated || table->columns.items[found].is_punctuated;
    if (column->role != COLUMN_IGNORED && strcmp(column->key, key) == 0 && is_better)
      found = i;
  }
  return found;
}

static int first_column(const SheetTable *table, bool (*fits)(const char *key)) {
  for (int i = 0; i < column_count(table); i++)
    if (table->columns.items[i].role == COLUMN_STAT && fits(table->columns.items[i].key))
      return i;
  return SKM_NONE;
}

/* The column that an option of the `include` names. */
static bool find_named_column(const SheetTable *table, const Value *name, int *found) {
  Reader *reader = table->reader;
  if (name->kind != VALUE_TEXT)
    return skm_fail_expected(name, "the heading of a column", reader->error);
  const char *plain = skm_plain_heading(&reader->scratch, name->text, name->count);
  Nearest nearest = {.key = plain ? skm_name_key(&reader->scratch, plain, strlen(plain)) : NULL};
  if (!nearest.key)
    return skm_fail_memory(reader->error);
  *found = find_column(table, nearest.key);
  if (*found != SKM_NONE)
    return true;
  for (int i = 0; i < column_count(table); i++)
    skm_nearest_offer(&nearest, (Name){table->columns.items[i].heading.text, table->columns.items[i].key});
  skm_fail(reader->error, SKM_BAD_INPUT, place_of(name), "%s has no column headed `%s`",
           table->place.source->name, name->text);
  return nearest.best && skm_hint(reader->error, "Did you mean `%s`?", nearest.best);
}

static bool is_fighter_key(const char *key) {
  static const char *const keys[] = {"like", "actions", "tactics", "element", "immune"};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (strcmp(key, keys[i]) == 0)
      return true;
  return false;
}

static bool assign_usual_roles(SheetTable *table) {
  for (int i = 0; i < column_count(table); i++) {
    SheetColumn *column = &table->columns.items[i];
    bool is_key = !table->options->as_actions && is_fighter_key(column->key);
    column->role = !column->key[0] ? COLUMN_IGNORED : is_key ? COLUMN_KEY : COLUMN_STAT;
  }
  uint32_t count = 0;
  const Value *ignored = table->options->ignore ? items_of(table->options->ignore, &count) : NULL;
  for (uint32_t i = 0; i < count; i++) {
    int found = SKM_NONE;
    if (!find_named_column(table, &ignored[i], &found))
      return false;
    for (const char *key = table->columns.items[found].key; found != SKM_NONE;
         found = find_column(table, key))
      table->columns.items[found].role = COLUMN_IGNORED;
  }
  return true;
}

/* The name, where no heading says which column holds it */

static bool survey(const SheetTable *table, Arena *arena, ColumnSurvey *surveys) {
  for (size_t i = 0; i < table->cells.count; i++) {
    const Value *cell = &table->cells.items[i].value;
    ColumnSurvey *column = &surveys[table->cells.items[i].column];
    CellContent content = skm_cell_meaning(cell, table->separator).content;
    if (content != CELL_IS_TEXT || cell->kind != VALUE_TEXT)
      column->others += content != CELL_IS_BLANK;
    else if (++column->texts &&
             skm_names_add(&column->distinct, arena, (Name){cell->text, cell->text}) == SKM_NONE)
      return false;
  }
  return true;
}

/* Nearly every row has text there, and few rows share it. */
static bool could_hold_names(const SheetTable *table, const ColumnSurvey *surveys, int index) {
  const SheetColumn *column = &table->columns.items[index];
  const ColumnSurvey *cells = &surveys[index];
  return (column->role == COLUMN_STAT || !column->key[0]) && cells->texts > 0 && cells->others == 0 &&
         4 * cells->texts >= 3 * table->rows.count && 2 * (size_t)cells->distinct.count > cells->texts;
}

static bool refuse_nameless(const SheetTable *table, const ColumnSurvey *surveys) {
  skm_error *error = table->reader->error;
  Output list = {.allocator = table->reader->arena->allocator};
  const char *example = NULL;
  for (int i = 0, listed = 0; i < column_count(table) && listed < MOST_LISTED_COLUMNS; i++)
    if (could_hold_names(table, surveys, i) && table->columns.items[i].key[0]) {
      skm_put_format(&list, "%s`%.40s`", listed++ ? " or " : "", table->columns.items[i].heading.text);
      example = example ? example : table->columns.items[i].heading.text;
    }
  if (!example) {
    skm_fail(error, SKM_BAD_INPUT, table->place, "this sheet has no column of names");
    skm_hint(error, "Head one `name` or `id`.");
  } else if (skm_output_flush(&list, error)) {
    skm_fail(error, SKM_BAD_INPUT, table->place, "the names of these rows could be under %s",
             list.bytes.items);
    skm_hint(error, "Head one `name`, or say which: `include: {file: %.60s, name: %.40s}`.",
             table->options->file->text, example);
  }
  skm_output_free(&list);
  return false;
}

static bool guess_name_column(SheetTable *table) {
  Arena arena = {.allocator = table->reader->arena->allocator};
  ColumnSurvey *surveys = ARENA_NEW(&arena, ColumnSurvey, table->columns.count);
  bool ok = (surveys && survey(table, &arena, surveys)) || skm_fail_memory(table->reader->error);
  int candidates = 0;
  for (int i = 0; ok && i < column_count(table); i++)
    if (could_hold_names(table, surveys, i) && !skm_heads_ids(table->columns.items[i].key)) {
      candidates++;
      table->name_column = i;
    }
  int creatures = first_column(table, skm_heads_creatures);
  if (ok && creatures != SKM_NONE && surveys[creatures].texts > surveys[creatures].others)
    table->name_column = creatures;
  else if (ok && candidates != 1)
    ok = (table->name_column = first_column(table, skm_heads_ids)) != SKM_NONE ||
         refuse_nameless(table, surveys);
  skm_arena_free(&arena);
  return ok;
}

/* The heading of a name rather than of a `weapon_name` or a `file_name`. */
static bool heads_own_names(const char *key) {
  static const char *const others[] = {"file",   "sprite", "image", "icon",  "texture", "asset", "class",
                                       "attack", "weapon", "armor", "skill", "item",    "drop",  "battler"};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (strstr(key, others[i]))
      return false;
  return skm_heads_names(key);
}

static bool choose_name_columns(SheetTable *table) {
  int id = find_column(table, "id");
  int name = find_column(table, "name");
  int likely_name = name != SKM_NONE ? name : first_column(table, heads_own_names);
  if (likely_name == SKM_NONE && table->options->as_actions)
    likely_name = first_column(table, skm_heads_names);
  table->name_column = name != SKM_NONE ? name : id != SKM_NONE ? id : likely_name;
  if (table->options->name ? !find_named_column(table, table->options->name, &table->name_column)
                           : table->name_column == SKM_NONE && !guess_name_column(table))
    return false;
  table->columns.items[table->name_column].role = COLUMN_NAME;
  if (table->name_column == id)
    table->second_name_column =
        likely_name != SKM_NONE ? likely_name : first_column(table, skm_heads_creatures);
  else
    table->second_name_column = id != SKM_NONE ? id : first_column(table, skm_heads_ids);
  return true;
}

/* The rest */

/* Of two columns with one key, a plain heading beats a punctuated one, as `Crit` does `Crit %`. Equals are
 * twins, which matter only where their cells differ. */
static bool settle_repeats(SheetTable *table, NameTable *seen) {
  Reader *reader = table->reader;
  int *latest = ARENA_NEW(&reader->scratch, int, table->columns.count);
  for (int i = 0; i < column_count(table); i++) {
    SheetColumn *column = &table->columns.items[i];
    uint32_t known = seen->count;
    if (column->role == COLUMN_IGNORED)
      continue;
    int number = latest ? skm_names_add(seen, &reader->scratch, (Name){column->key, column->key}) : SKM_NONE;
    if (number == SKM_NONE)
      return skm_fail_memory(reader->error);
    SheetColumn *earlier = seen->count > known ? NULL : &table->columns.items[latest[number]];
    if (earlier && (column->role == COLUMN_NAME ||
                    (earlier->role != COLUMN_NAME && earlier->is_punctuated && !column->is_punctuated))) {
      earlier->role = COLUMN_IGNORED;
    } else if (earlier && (earlier->role == COLUMN_NAME || column->is_punctuated != earlier->is_punctuated)) {
      column->role = COLUMN_IGNORED;
      continue;
    } else if (earlier && column->role == COLUMN_KEY) {
      skm_fail(reader->error, SKM_BAD_INPUT, place_of(&column->heading), "there are two columns called `%s`",
               column->heading.text);
      return skm_hint(reader->error, "Rename or delete one of the two.");
    } else if (earlier) {
      earlier->twin = i;
      column->role = COLUMN_IGNORED;
    }
    latest[number] = i;
  }
  return true;
}

static bool choose_hp_column(SheetTable *table) {
  int best_rank = 0;
  table->hp_column = SKM_NONE;
  for (int i = 0; i < column_count(table); i++) {
    int rank =
        table->columns.items[i].role == COLUMN_STAT ? skm_hp_heading_rank(table->columns.items[i].key) : 0;
    if (rank > 0 && (best_rank == 0 || rank < best_rank)) {
      best_rank = rank;
      table->hp_column = i;
    }
  }
  if (table->options->hp && !find_named_column(table, table->options->hp, &table->hp_column))
    return false;
  int plain = find_column(table, "hp");
  if (plain != SKM_NONE && plain != table->hp_column && plain != table->name_column)
    table->columns.items[plain].role = COLUMN_IGNORED;
  return true;
}

/* The separator suggests a decimal mark, but not if some cell can only be read with the other mark. */
static void doubt_decimal_mark(SheetTable *table) {
  char other = table->separator == ';' ? '.' : ',';
  for (size_t i = 0; i < table->cells.count && table->separator; i++) {
    const SheetCell *cell = &table->cells.items[i];
    const char *mark = cell->value.kind == VALUE_TEXT ? strrchr(cell->value.text, other) : NULL;
    double number = 0;
    if (mark && strspn(mark + 1, "0123456789") != 3 &&
        table->columns.items[cell->column].role == COLUMN_STAT &&
        skm_csv_read_number(&(CsvCell){.text = cell->value.text, .size = cell->value.count}, '\0', &number) ==
            CELL_NUMBER)
      table->separator = '\0';
  }
}

bool skm_table_assign_roles(SheetTable *table) {
  NameTable seen = {0};
  if (!assign_usual_roles(table) || !choose_name_columns(table) || !settle_repeats(table, &seen) ||
      !choose_hp_column(table))
    return false;
  for (int i = 0; i < column_count(table); i++) {
    SheetColumn *column = &table->columns.items[i];
    column->has_default =
        strcmp(column->key, "shield") == 0 || skm_stat_under_maximum(&seen, column->key) != SKM_NONE;
  }
  doubt_decimal_mark(table);
  return true;
}
