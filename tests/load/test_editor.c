/* What editors are told: the places of settings, and the terms, with which the JSON Schema must agree. */
#include "support/harness.h"
#include "support/playing.h"
#include "support/unit.h"

#include <jansson.h>
#include <skirmish/editor.h>
#include <stdio.h>
#include <string.h>

static const char fight_text[] = "params: {level: 3}  # remark\r\n"
                                 "shared: {gold: -2}\r\n"
                                 "goal: 'won * Héroe.hp'\r\n"
                                 "statuses: {slow: {turns: &two 2}}\r\n"
                                 "actions:\r\n"
                                 "  jab:\r\n"
                                 "    hit: 85%\r\n"
                                 "    do: |\r\n"
                                 "      heal(self, 1)\r\n"
                                 "\r\n"
                                 "    cost: {mana: \"level\", shared.gold: 1}\r\n"
                                 "  hook: {like: jab, inflict: {slow: 50%}}\r\n"
                                 "fighters:\r\n"
                                 "  Héroe: {stats: {mana: 4, hp: level * 10}, actions: jab}\r\n"
                                 "  imp: {like: Héroe, stats: {hp: 7}}\r\n";

static skm_definition *load(const char *name, const char *text) {
  skm_definition *definition = NULL;
  skm_error error;
  playing_require(skm_definition_load(name, text, strlen(text), NULL, &definition, &error), &error);
  return definition;
}

static void summarize(void *context, const skm_setting *setting) {
  skm_put_format(context, "%s|%s|%s|%s|%s|%s:%d:%d|%.*s%s", setting->section, setting->owner, setting->key,
                 setting->formula, setting->is_number ? skm_number_text(setting->number, 9).text : "",
                 setting->file, setting->line, setting->column, (int)setting->size,
                 fight_text + setting->offset, setting->inherited ? "|inherited" : "");
}

static void expect_setting(const skm_definition *definition, const char *name, const char *expected) {
  Output summary = playing_text();
  assert_int_equal(skm_definition_settings(definition, name, summarize, &summary, NULL), SKM_OK);
  assert_string_equal(summary.bytes.items, expected);
  skm_output_free(&summary);
}

static void a_setting_has_its_place_and_extent(void **state) {
  (void)state;
  skm_definition *definition = load("f.yaml", fight_text);
  expect_setting(definition, "LEVEL", "params||level|3|3|f.yaml:1:17|3");
  expect_setting(definition, "shared.gold", "shared||gold|-2|-2|f.yaml:2:16|-2");
  expect_setting(definition, "goal", "goal||goal|won * Héroe.hp||f.yaml:3:7|'won * Héroe.hp'");
  expect_setting(definition, "slow.turns", "statuses|slow|turns|2|2|f.yaml:4:26|");
  expect_setting(definition, "jab.hit", "actions|jab|hit|85%|0.85|f.yaml:7:10|85%");
  expect_setting(definition, "jab.do", "actions|jab|do|heal(self, 1)\n||f.yaml:8:9||\r\n      heal(self, 1)");
  expect_setting(definition, "hook.cost.mana",
                 "actions|hook|cost.mana|level||f.yaml:11:18|\"level\"|inherited");
  expect_setting(definition, "jab.cost.shared.gold", "actions|jab|cost.shared.gold|1|1|f.yaml:11:40|1");
  expect_setting(definition, "héroe.hp", "fighters|Héroe|hp|level * 10||f.yaml:14:32|level * 10");
  expect_setting(definition, "imp.mana", "fighters|imp|mana|4|4|f.yaml:14:25|4|inherited");
  expect_setting(definition, "poison.turns", "statuses|poison|turns|3|3|:0:0|");
  assert_int_equal(skm_definition_set(definition, "imp.mana", "1 + 1", NULL), SKM_OK);
  expect_setting(definition, "imp.mana", "fighters|imp|mana|1 + 1||:0:0|");
  assert_int_equal(skm_definition_settings(definition, "jab.crit", summarize, NULL, NULL), SKM_BAD_INPUT);
  skm_definition_free(definition);
}

static void set_to_itself(void *context, const skm_setting *setting) {
  skm_error error;
  playing_require(skm_definition_set(context, setting->name, setting->formula, &error), &error);
}

static void every_setting_can_be_set(void **state) {
  (void)state;
  skm_definition *definition = load("f.yaml", fight_text);
  skm_definition *copy = load("f.yaml", fight_text);
  assert_int_equal(skm_definition_settings(definition, NULL, set_to_itself, copy, NULL), SKM_OK);
  expect_setting(copy, "hook.inflict.slow", "actions|hook|inflict.slow|50%|0.5|:0:0|");
  skm_definition_free(copy);
  skm_definition_free(definition);
}

static void settings_are_written_as_json(void **state) {
  (void)state;
  skm_definition *definition = load("f.json", "{\"params\": {\"a \\\"b\": 1.50}}");
  Output text = playing_text();
  skm_writer writer = skm_output_writer(&text);
  assert_int_equal(skm_definition_write_settings(definition, &writer, NULL), SKM_OK);
  json_t *list = json_loads(text.bytes.items, 0, NULL);
  json_t *expected = json_loads(
      "{\"name\": \"a \\\"b\", \"section\": \"params\", \"owner\": \"\", \"key\": \"a \\\"b\", \"formula\": "
      "\"1.50\", \"number\": 1.5,"
      "\"inherited\": false, \"file\": \"f.json\", \"line\": 1, \"column\": 22, \"offset\": 21, \"size\": 4}",
      0, NULL);
  assert_true(json_equal(json_array_get(list, 0), expected));
  json_decref(expected);
  json_decref(list);
  skm_output_free(&text);
  skm_definition_free(definition);
}

static void refused_memory_is_reported(void **state) {
  (void)state;
  Stingy stingy = {0};
  skm_allocator allocator = harness_allocator(&stingy);
  skm_definition *definition = NULL;
  skm_load_options options = {.size = sizeof options, .allocator = &allocator};
  assert_int_equal(skm_definition_load("f.yaml", fight_text, strlen(fight_text), &options, &definition, NULL),
                   SKM_OK);
  size_t held = stingy.held;
  skm_status status = SKM_NO_MEMORY;
  for (size_t nth = 1; status == SKM_NO_MEMORY; nth++) {
    Output text = playing_text();
    skm_writer writer = skm_output_writer(&text);
    stingy.refuse = stingy.requests + nth;
    status = skm_definition_write_settings(definition, &writer, NULL);
    assert_int_equal(status, stingy.requests >= stingy.refuse ? SKM_NO_MEMORY : SKM_OK);
    assert_int_equal(stingy.held, held);
    skm_output_free(&text);
  }
  skm_definition_free(definition);
}

static json_t *properties_of(json_t *schema, const char *owner) {
  json_t *part =
      strcmp(owner, "file") == 0 ? schema : json_object_get(json_object_get(schema, "definitions"), owner);
  return json_object_get(part, "properties");
}

/* Takes the key out of the schema, so that what is left at the end is unknown to the loader. */
static void strike_key(void *context, const skm_term *term) {
  assert_true(term->about[0] != '\0');
  if (strcmp(term->kind, "key") != 0)
    return;
  json_t *properties = properties_of(context, term->owner);
  json_t *property = json_object_get(properties, term->name);
  if (!property)
    fail_msg("the schema lacks the %s key `%s`: %s", term->owner, term->name, term->about);
  assert_string_equal(json_string_value(json_object_get(property, "description")), term->about);
  json_t *words = json_object_get(property, "enum");
  size_t count = 0;
  for (; term->words[count]; count++)
    assert_string_equal(json_string_value(json_array_get(words, count)), term->words[count]);
  assert_true(count == 0 || !json_is_string(json_array_get(words, count)));
  if (count == 0 && strcmp(term->holds, "other") != 0) {
    char shape[64];
    (void)snprintf(shape, sizeof shape, "#/definitions/%s",
                   strcmp(term->holds, "texts") == 0 ? "names" : term->holds);
    assert_string_equal(json_string_value(json_object_get(property, "$ref")), shape);
  }
  json_object_del(properties, term->name);
}

static void expect_none_left(void *context, const skm_term *term) {
  void *left = json_object_iter(properties_of(context, term->owner));
  if (left)
    fail_msg("the loader lacks the schema's %s key `%s`", term->owner, json_object_iter_key(left));
}

static void the_schema_has_the_keys_of_the_loader(void **state) {
  (void)state;
  json_t *schema = json_load_file(SOURCE_DIR "/schema/fight.schema.json", JSON_REJECT_DUPLICATES, NULL);
  assert_non_null(schema);
  skm_format_terms(strike_key, schema);
  skm_format_terms(expect_none_left, schema);
  json_decref(schema);
}

static void terms_are_written_as_json(void **state) {
  (void)state;
  Output text = playing_text();
  skm_writer writer = skm_output_writer(&text);
  assert_int_equal(skm_format_write_terms(&writer, NULL), SKM_OK);
  json_t *list = json_loads(text.bytes.items, 0, NULL);
  assert_true(json_array_size(list) > 150);
  assert_non_null(strstr(text.bytes.items, "{\"name\": \"heal\", \"kind\": \"function\", \"owner\": \"\", "
                                           "\"holds\": \"\", \"usage\": \"heal(who, amount)\""));
  assert_non_null(strstr(text.bytes.items, "\"words\": [], \"reads\": [\"value\", \"stacks\"]}"));
  assert_non_null(strstr(text.bytes.items, "{\"name\": \"benched_enemies\", \"kind\": \"group\""));
  json_decref(list);
  skm_output_free(&text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_setting_has_its_place_and_extent),    cmocka_unit_test(every_setting_can_be_set),
      cmocka_unit_test(settings_are_written_as_json),          cmocka_unit_test(refused_memory_is_reported),
      cmocka_unit_test(the_schema_has_the_keys_of_the_loader), cmocka_unit_test(terms_are_written_as_json)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
