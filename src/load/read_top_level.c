/* The keys of a file that are not definitions with keys of their own. */
#include "load/parts.h"

static bool read_formulas(Reader *reader, const Section *section, Traits allowed,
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

typedef struct ElementChart {
  NameTable rows;
  VEC(ChartEntry) entries;
} ElementChart;

static bool read_chart_row(Reader *reader, const Value *map, uint32_t row, ElementChart *chart) {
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
  ElementChart chart = {0};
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
  WaveDef *waves = KEEP_NEW(reader, WaveDef, model->wave_count);
  model->waves = waves;
  if (at[TOP_MONSTERS] && at[TOP_MONSTERS]->kind == VALUE_MAP)
    return skm_fail_expected(at[TOP_MONSTERS], "a fighter, as `goblin` or `goblin x3`", reader->error);
  for (uint32_t i = 0; waves && lists && i < model->wave_count; i++)
    if (!skm_read_wave(reader, &lists[i], &waves[i]))
      return false;
  return waves != NULL;
}

static bool read_active(Reader *reader, const Value *field) {
  Model *model = reader->model;
  Fields fields;
  if (field && field->kind == VALUE_MAP)
    return skm_read_fields(field, OWNER_ACTIVE, &fields, reader->error) &&
           skm_read_keys(reader, OWNER_ACTIVE, &fields, 0, model);
  if (field && field->kind == VALUE_LIST) {
    skm_fail_expected(field, "a number of places", reader->error);
    return skm_hint(reader->error, "The first listed of each side are the active ones. For a number for each "
                                   "side, write `{heroes: 2, monsters: 1}`.");
  }
  if (!skm_read_formula(reader, field, OVER_PARAMS, &model->active[SKM_HEROES]))
    return false;
  model->active[SKM_MONSTERS] = model->active[SKM_HEROES];
  return true;
}

static bool check_timeline(const Reader *reader, const Value *const *at) {
  skm_error *error = reader->error;
  if (at[TOP_ROUND_TICKS] && !at[TOP_TIMELINE]) {
    skm_fail(error, SKM_BAD_INPUT, place_of(key_of(at[TOP_ROUND_TICKS])), "`round_ticks` needs a `timeline`");
    return skm_hint(error, "Add one, such as `timeline: 1000 / self.speed`, or delete this key.");
  }
  if (at[TOP_TIMELINE] && reader->model->commits_at_round_start) {
    skm_fail(error, SKM_BAD_INPUT, place_of(key_of(at[TOP_TIMELINE])),
             "`timeline` cannot stand beside `choose: at_round_start`");
    return skm_hint(error,
                    "On a timeline each fighter chooses on its turn. Delete `choose`, or use `order`.");
  }
  return skm_check_not_both(at[TOP_TIMELINE], at[TOP_ORDER], error) &&
         skm_check_not_both(at[TOP_TIMELINE], at[TOP_INITIATIVE], error);
}

/* `order` is read last, since it may read `priority` only if `choose` says so. */
static bool read_plain_keys(Reader *reader, Fields fields) {
  Model *model = reader->model;
  const Value *order = fields.at[TOP_ORDER];
  const Value *goal = fields.at[TOP_GOAL];
  fields.at[TOP_ORDER] = NULL;
  return skm_read_keys(reader, OWNER_FILE, &fields, 0, model) &&
         skm_read_key(reader, &skm_owner_info[OWNER_FILE].keys[TOP_ORDER], order,
                      model->commits_at_round_start ? TRAIT_READS(CONTEXT_PRIORITY) : 0, model) &&
         (!goal || (model->goal_text = skm_keep_text(reader, "%s", goal->text)));
}

static bool read_gathered(Reader *reader, TopKey key, const GatheredItems *items) {
  Value list = {.kind = VALUE_LIST, .count = (uint32_t)items->count, .items = items->items};
  return skm_read_key(reader, &skm_owner_info[OWNER_FILE].keys[key], &list, 0, reader->model);
}

bool skm_read_top_level(Reader *reader, const Catalog *catalog) {
  Model *model = reader->model;
  const Value *const *at = catalog->top.at;
  return read_title(reader, at[TOP_TITLE]) &&
         read_formulas(reader, &catalog->sections[TOP_PARAMS], OVER_PARAMS, &model->params) &&
         read_formulas(reader, &catalog->sections[TOP_SHARED], OVER_PARAMS, &model->shared) &&
         read_chart(reader, at[TOP_ELEMENTS]) && read_sides(reader, at) &&
         read_active(reader, at[TOP_ACTIVE]) && read_plain_keys(reader, catalog->top) &&
         check_timeline(reader, at) && read_gathered(reader, TOP_CAVEATS, &catalog->caveats) &&
         read_gathered(reader, TOP_HIDDEN, &catalog->hidden) &&
         read_formulas(reader, &catalog->sections[TOP_MEASURES], AT_THE_END, &model->measures);
}
