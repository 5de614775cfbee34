/* The keys of a file that are not definitions with keys of their own. */
#include "load/parts.h"

static bool read_formulas(Reader *reader, const Section *section, uint32_t allowed,
                          const Node *const **formulas) {
  const Node **nodes = KEEP_NEW(reader, const Node *, section->names.count);
  *formulas = nodes;
  for (uint32_t i = 0; nodes && i < section->names.count; i++)
    if (!skm_read_formula(reader, value_of(section->listings.items[i].key), allowed, &nodes[i]))
      return false;
  return nodes != NULL;
}

static bool read_title(Reader *reader, const Value *field) {
  if (!field || field->kind == VALUE_EMPTY)
    return true;
  if (field->kind != VALUE_TEXT) {
    skm_fail_expected(field, "text", reader->error);
    return skm_hint(reader->error, "Put quotes around a title that starts with a bracket.");
  }
  size_t size = field->count;
  const char *text = skm_trim(field->text, &size);
  reader->model->title = skm_keep_text(reader, "%.*s", (int)size, text);
  return reader->model->title != NULL;
}

typedef struct Chart {
  NameTable rows;
  VEC(ChartEntry) entries;
} Chart;

static bool read_chart_row(Reader *reader, const Value *map, uint32_t row, Chart *chart) {
  static const ListForm form = {PAIRS,
                                skm_resolve_known_element,
                                {"the chart of elements", OVER_PARAMS},
                                "`defending: multiplier` pairs, such as `{plant: 2}`",
                                0};
  const Value *key = key_at(map, row);
  Entry attacking = {.place = place_of(key)};
  Entries defending = {0};
  if (!skm_note_key(reader, map, row, &chart->rows) ||
      !skm_resolve_known_element(reader, chart->rows.names[row], &attacking) ||
      !skm_read_entries(reader, value_of(key), &form, &defending))
    return false;
  for (uint32_t i = 0; i < defending.count; i++)
    if (!VEC_PUSH(&reader->arena->allocator, chart->entries,
                  (ChartEntry){attacking.index, defending.items[i].index, defending.items[i].formula}))
      return skm_fail_memory(reader->error);
  return true;
}

static bool read_chart(Reader *reader, const Value *field) {
  Model *model = reader->model;
  if (field->kind != VALUE_MAP)
    return field->kind == VALUE_EMPTY ||
           skm_fail_expected(field, "rows such as `fire: {plant: 2}`", reader->error);
  Chart chart = {0};
  bool ok = true;
  for (uint32_t row = 0; ok && row < field->count; row++)
    ok = read_chart_row(reader, field, row, &chart);
  if (ok) {
    model->chart =
        skm_arena_copy(reader->arena, chart.entries.items, chart.entries.count, sizeof(ChartEntry));
    model->chart_count = (uint32_t)chart.entries.count;
    ok = model->chart || skm_fail_memory(reader->error);
  }
  VEC_FREE(&reader->arena->allocator, chart.entries);
  return ok;
}

static bool read_sides(Reader *reader, const Value *const *at) {
  Model *model = reader->model;
  if (at[TOP_HEROES] && !skm_read_roster(reader, at[TOP_HEROES], &model->heroes))
    return false;
  model->wave_count = at[TOP_MONSTERS] != NULL;
  const Value *lists = at[TOP_WAVES] ? items_of(at[TOP_WAVES], &model->wave_count) : at[TOP_MONSTERS];
  Roster *waves = KEEP_NEW(reader, Roster, model->wave_count);
  model->waves = waves;
  for (uint32_t i = 0; waves && lists && i < model->wave_count; i++)
    if (!skm_read_roster(reader, &lists[i], &waves[i]))
      return false;
  return waves != NULL;
}

static bool read_turn_order(Reader *reader, const Value *const *at) {
  static const char *const ties[] = {"listed", "random"};
  static const char *const moments[] = {"on_turn", "at_round_start"};
  Model *model = reader->model;
  int tie = 0;
  int moment = 0;
  if (!skm_read_word(reader, at[TOP_TIES], ties, COUNT_OF(ties), &tie) ||
      !skm_read_word(reader, at[TOP_CHOOSE], moments, COUNT_OF(moments), &moment))
    return false;
  model->random_ties = tie == 1;
  model->commits_at_round_start = moment == 1;
  uint32_t priority = model->commits_at_round_start ? TRAIT_READS(GIVEN_PRIORITY) : 0;
  return skm_read_formula(reader, at[TOP_ORDER], OVER_SELF | TRAIT_ROLLS | priority, &model->order) &&
         skm_read_formula(reader, at[TOP_INITIATIVE], OVER_SELF | TRAIT_ROLLS, &model->initiative);
}

bool skm_read_top_level(Reader *reader, const Catalog *catalog) {
  Model *model = reader->model;
  const Value *const *at = catalog->top.at;
  return read_title(reader, at[TOP_TITLE]) &&
         read_formulas(reader, &catalog->sections[TOP_PARAMS], OVER_PARAMS, &model->params) &&
         read_formulas(reader, &catalog->sections[TOP_SHARED], OVER_PARAMS, &model->shared) &&
         read_chart(reader, at[TOP_ELEMENTS]) && read_sides(reader, at) && read_turn_order(reader, at) &&
         skm_read_formula(reader, at[TOP_MAX_ROUNDS], OVER_PARAMS, &model->max_rounds) &&
         skm_read_formula(reader, at[TOP_WIN_IF], OVER_FIGHT, &model->win_if) &&
         skm_read_formula(reader, at[TOP_LOSE_IF], OVER_FIGHT, &model->lose_if) &&
         read_formulas(reader, &catalog->sections[TOP_MEASURES], OVER_FIGHT, &model->measures);
}
