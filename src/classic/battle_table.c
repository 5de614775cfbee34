/* Battles from CSV or TSV, one a row. */
#include "classic/battle.h"

#include "base/csv.h"
#include "base/number.h"

enum { SAFE_DIGITS = 15 }; /* so many cannot pass SKM_BATTLE_MOST */

typedef struct BattleTable {
  Job *job;
  Csv csv;
  size_t width;                /* of the header */
  size_t columns[BATTLE_KEYS]; /* SIZE_MAX for a key that it lacks */
} BattleTable;

/* A header with keys missing still counts, so that the error can name them. */
static int rate_header(void *context, const CsvCell *cells, size_t count) {
  (void)context;
  int keys = 0;
  for (size_t i = 0; i < count; i++)
    keys += skm_battle_key(cells[i].text, cells[i].size) != BATTLE_KEYS;
  return keys >= 2 ? keys : 0;
}

/* Tables that were joined have a header each. */
static bool is_at_header(const BattleTable *table) {
  return rate_header(NULL, table->csv.cells.items, table->csv.cells.count) > 0;
}

static bool read_header(BattleTable *table) {
  Job *job = table->job;
  const CsvCell *cells = table->csv.cells.items;
  table->width = table->csv.cells.count;
  table->columns[POTIONS] = SIZE_MAX;
  BattleRecord seen = {0};
  const CsvCell *like_potions = NULL;
  for (size_t i = 0; i < table->width; i++) {
    BattleKey key = skm_battle_key(cells[i].text, cells[i].size);
    if (key != BATTLE_KEYS) {
      if (!skm_battle_add_key(job, &seen, key))
        return skm_classic_blame(job, cells[i].offset);
      table->columns[key] = i;
    } else if (skm_battle_resembles_potions(cells[i].text, cells[i].size)) {
      like_potions = &cells[i];
    }
  }
  if (like_potions && !seen.has[POTIONS])
    skm_battle_warn_of_potions(job, like_potions->offset);
  return skm_battle_check_keys(job, &seen) || skm_classic_blame(job, cells[0].offset);
}

/* The usual cell, which is nothing but digits; -1 for any other. */
static int64_t plain_value(const CsvCell *cell) {
  if (cell->size == 0 || cell->size > SAFE_DIGITS)
    return -1;
  int64_t value = 0;
  for (size_t i = 0; i < cell->size; i++) {
    unsigned digit = (unsigned char)cell->text[i] - (unsigned)'0';
    if (digit > 9)
      return -1;
    value = value * 10 + digit;
  }
  return value;
}

/* A cell past the header's last is the sign of a stray separator, which has moved the others along. */
static bool check_width(BattleTable *table) {
  const Csv *csv = &table->csv;
  for (size_t i = table->width; i < csv->cells.count; i++)
    if (csv->cells.items[i].size > 0 && !is_at_header(table)) {
      skm_stream_fail(csv->stream, SKM_BAD_INPUT, csv->cells.items[i].offset,
                      "this row has more cells than the header's %d", (int)table->width);
      return skm_hint(&table->job->error,
                      "name every column, and put quotes around a cell that holds a separator");
    }
  return true;
}

/* The key's cell, or an empty one at the end of a row that lacks it. */
static CsvCell cell_of(const BattleTable *table, BattleKey key) {
  const CsvCell *cells = table->csv.cells.items;
  size_t last = table->csv.cells.count - 1;
  size_t column = table->columns[key];
  return column <= last ? cells[column] : (CsvCell){"", 0, cells[last].offset + cells[last].size};
}

/* The label of a row that sums up the others, such as `Total:`; NULL if this row has none. */
static const CsvCell *summary_label(const Csv *csv) {
  static const char *const labels[] = {"total",   "totals",        "subtotal", "grand total", "sum",
                                       "average", "averages",      "avg",      "mean",        "median",
                                       "totales", "total general", "suma",     "promedio",    "media",
                                       "summe",   "gesamt",        "totale",   "合計"};
  for (const CsvCell *cell = csv->cells.items; cell < csv->cells.items + csv->cells.count; cell++) {
    if (cell->size == 0 || is_digit(cell->text[0]))
      continue;
    CsvCell word = {.text = cell->text, .size = cell->size - (cell->text[cell->size - 1] == ':')};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
      if (skm_csv_cell_is(&word, labels[i]))
        return cell;
  }
  return NULL;
}

static bool skip_summary(Job *job, const CsvCell *label) {
  if (job->options.warn) {
    skm_stream_fail(&job->input, SKM_OK, label->offset, "this row sums up the others, so it is not fought");
    skm_hint(&job->error, "if it is a battle, give it another name");
    job->options.warn(job->options.warn_context, &job->error);
  }
  return true;
}

static bool answer_row(BattleTable *table) {
  const CsvCell *label = summary_label(&table->csv);
  if (label && !is_at_header(table))
    return skip_summary(table->job, label);
  if (!check_width(table))
    return false;
  BattleRecord record;
  for (BattleKey key = HERO_HP; key < BATTLE_KEYS; key++) {
    CsvCell cell = cell_of(table, key);
    record.values[key] = key == POTIONS && cell.size == 0 ? 0 : plain_value(&cell);
    if (record.values[key] < skm_battle_ranges[key].least &&
        !skm_battle_read_value(table->job, &record, key, cell.text, cell.size, table->csv.separator))
      return is_at_header(table) ? read_header(table) : skm_classic_blame(table->job, cell.offset);
  }
  return skm_battle_answer(table->job, &record);
}

static bool fail_without_header(Job *job) {
  skm_fail(&job->error, SKM_BAD_INPUT, (Place){.source = &job->source, .line = 1, .column = 1},
           "expected JSON objects, or a table whose header names the columns");
  return skm_hint(&job->error, "start a table with a line such as pHP,pATT,pDEF,pPOT,mHP,mATT,mDEF");
}

bool skm_battle_answer_table(Job *job) {
  BattleTable table = {job, .csv = {.stream = &job->input}};
  bool ok = skm_csv_find_header(&table.csv, rate_header, NULL) &&
            (table.csv.cells.count > 0 ? read_header(&table) : fail_without_header(job));
  while (ok && (ok = skm_csv_next_row(&table.csv)) && table.csv.cells.count > 0)
    ok = answer_row(&table);
  skm_csv_free(&table.csv);
  return ok;
}
