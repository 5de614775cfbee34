/* `expect`: the ranges that `check` tests. Its settings stay text until a case is run. */
#include "load/parts.h"

#include <string.h>

enum { CASE_MEASURE = CASE_KEY_COUNT };

static bool read_setting(Reader *reader, const Value *name, const Value *formula, Setting *setting) {
  if (name->kind != VALUE_TEXT)
    return skm_fail_expected(name, "a fighter, `heroes` or `monsters`", reader->error);
  if (formula && formula->kind != VALUE_TEXT)
    return formula->kind == VALUE_EMPTY ? skm_fail_no_value(name, reader->error)
                                        : skm_fail_expected(formula, "a number or a formula", reader->error);
  setting->place = place_of(name);
  return (setting->name = skm_keep_text(reader, "%s", name->text)) &&
         (!formula || (setting->formula = skm_keep_text(reader, "%s", formula->text)));
}

static bool read_set(Reader *reader, const Value *field, ExpectCase *expected) {
  if (field->kind != VALUE_MAP)
    return field->kind == VALUE_EMPTY ||
           skm_fail_expected(field, "`name: value` pairs, such as `{troll.hp: 90}`", reader->error);
  Setting *settings = KEEP_NEW(reader, Setting, field->count);
  NameTable seen = {0};
  expected->set = settings;
  expected->set_count = field->count;
  for (uint32_t i = 0; settings && i < field->count; i++)
    if (!skm_note_key(reader, field, i, &seen) ||
        !read_setting(reader, key_at(field, i), value_of(key_at(field, i)), &settings[i]))
      return false;
  return settings != NULL;
}

static bool read_players(Reader *reader, const Value *field, const Setting **players, uint32_t *count) {
  const Value *items = items_of(field, count);
  Setting *settings = KEEP_NEW(reader, Setting, *count);
  *players = settings;
  for (uint32_t i = 0; settings && i < *count; i++)
    if (!read_setting(reader, &items[i], NULL, &settings[i]))
      return false;
  return settings != NULL;
}

static bool read_range(Reader *reader, const Value *field, bool is_chance, Expectation *range) {
  const Value *key = key_of(field);
  skm_error *error = reader->error;
  range->place = place_of(key);
  if (field->kind != VALUE_LIST || field->count != 2) {
    skm_fail(error, SKM_BAD_INPUT, place_of(field), "`%s` needs a range of two numbers", key->text);
    return skm_hint(error, "Write `[low, high]`, as in `[60%%, 70%%]`.");
  }
  double *ends[] = {&range->low, &range->high};
  for (int i = 0; i < 2; i++) {
    const Value *end = &field->items[i];
    if (end->kind != VALUE_TEXT || !skm_number_parse(end->text, ends[i]))
      return skm_fail_expected(end, "a number", error);
    if (is_chance && *ends[i] > 2) {
      skm_fail(error, SKM_BAD_INPUT, place_of(end), "a chance cannot be %s", end->text);
      return skm_hint(error, "Did you mean %s%%?", end->text);
    }
  }
  if (range->low > range->high) {
    skm_fail(error, SKM_BAD_INPUT, place_of(field), "this range is empty");
    return skm_hint(error, "Write the low end first.");
  }
  size_t size = key->count;
  const char *text = skm_trim(key->text, &size);
  return skm_name_make(reader->arena, text, size, &range->figure) || skm_fail_memory(error);
}

/* SKM_NONE, with the error filled, for an unknown one. */
static int find_case_key(const Reader *reader, const Value *key, Name name) {
  const NameTable *measures = &reader->model->names[SKM_KIND_MEASURE];
  Nearest nearest = {.key = name.key};
  if (skm_names_find(measures, name.key) != SKM_NONE)
    return CASE_MEASURE;
  for (int i = 0; i < CASE_MEASURE; i++) {
    const char *known = skm_key_name(OWNER_CASE, i);
    if (strcmp(name.key, known) == 0)
      return i;
    skm_nearest_offer(&nearest, (Name){known, known});
  }
  skm_nearest_offer_all(&nearest, measures);
  skm_fail(reader->error, SKM_BAD_INPUT, place_of(key), "a case of `expect` has no key `%s`", name.text);
  if (nearest.best)
    skm_hint(reader->error, "Did you mean `%s`?", nearest.best);
  else
    skm_hint(reader->error, "Choose from: set, best, random, win, loss, draw, rounds, goal, or a measure.");
  return SKM_NONE;
}

static bool read_case(Reader *reader, const Value *map, ExpectCase *expected) {
  if (map->kind != VALUE_MAP)
    return skm_fail_expected(map, skm_owner_info[OWNER_CASE].example, reader->error);
  Expectation *ranges = KEEP_NEW(reader, Expectation, map->count);
  NameTable seen = {0};
  *expected = (ExpectCase){.place = place_of(map), .ranges = ranges};
  bool ok = ranges != NULL;
  for (uint32_t i = 0; ok && i < map->count; i++) {
    const Value *field = value_of(key_at(map, i));
    int key =
        skm_note_key(reader, map, i, &seen) ? find_case_key(reader, key_of(field), seen.names[i]) : SKM_NONE;
    switch (key) {
    case SKM_NONE: return false;
    case CASE_SET: ok = read_set(reader, field, expected); break;
    case CASE_BEST: ok = read_players(reader, field, &expected->best, &expected->best_count); break;
    case CASE_RANDOM: ok = read_players(reader, field, &expected->random, &expected->random_count); break;
    default:
      ok = read_range(reader, field,
                      key != CASE_MEASURE && skm_owner_info[OWNER_CASE].keys[key].quantity == QUANTITY_CHANCE,
                      &ranges[expected->range_count++]);
      break;
    }
  }
  return ok;
}

bool skm_read_expectations(Reader *reader, const Value *field) {
  Model *model = reader->model;
  if (!field)
    return true;
  const Value *items = items_of(field, &model->expect_count);
  ExpectCase *cases = KEEP_NEW(reader, ExpectCase, model->expect_count);
  model->expect = cases;
  for (uint32_t i = 0; cases && i < model->expect_count; i++)
    if (!read_case(reader, &items[i], &cases[i]))
      return false;
  return cases != NULL;
}
