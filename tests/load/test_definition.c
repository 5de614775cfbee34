/* Loading and editing through the public API. The format itself is tested by the cases in format/. */
#include "base/output.h"
#include "support/harness.h"
#include "support/unit.h"

#include <math.h>
#include <skirmish/state.h>
#include <string.h>

static const char main_file[] =
    "include: [rules/base.json, beasts.csv]\n"
    "title: All that a file can hold\n"
    "elements: {ice: {plant: 2}}\n"
    "functions: {'mark(who, how)': ['let x = d2', 'inflict(who, how, x)']}\n"
    "statuses: {poisoned: &lasting {turns: 2}, slow: {<<: *lasting, skip: 50%}}\n"
    "actions: {jab: {like: jab, do: 'mark(target, poison)', element: ice}}\n"
    "fighters:\n"
    "  Héroe: {stats: {hp: level * 10, deff: 1}, actions: [jab, wait], tactics: jab}\n"
    "  rat: {like: rat, on_turn: self.hp = self.hp - 1}\n"
    "heroes: héroe\n"
    "waves: [[rat x level], bat]\n"
    "expect: {set: {level: 1}, best: heroes, win: [0, 1]}\n";

static bool include_from_memory(void *context, const char *path, const skm_writer *sink) {
  (void)context;
  const char *text = NULL;
  if (strcmp(path, "game/rules/base.json") == 0)
    text = "{\"params\": {\"level\": 2}, \"shared\": {\"gold\": 3}, \"actions\": {\"jab\": {\"damage\": 1}}}";
  if (strcmp(path, "game/beasts.csv") == 0)
    text = "name,hp,def,notes,actions\nrat,5,level,small,\"jab, wait\"\nbat,3,,,[wait]\n";
  return text && sink->write(sink->context, text, strlen(text));
}

static skm_status load(const char *text, const skm_allocator *allocator, skm_definition **definition,
                       skm_error *error) {
  skm_load_options options = {.size = sizeof options, .allocator = allocator, .include = include_from_memory};
  return skm_definition_load("game/fight.yaml", text, strlen(text), &options, definition, error);
}

static skm_definition *loaded(void) {
  skm_definition *definition = NULL;
  assert_int_equal(load(main_file, NULL, &definition, NULL), SKM_OK);
  return definition;
}

static skm_fight *compiled(const skm_definition *definition) {
  skm_fight *fight = NULL;
  assert_int_equal(skm_fight_compile(definition, &fight, NULL), SKM_OK);
  return fight;
}

static int fighters_in(const skm_definition *definition) {
  skm_fight *fight = compiled(definition);
  int count = skm_fight_count(fight, SKM_KIND_FIGHTER);
  skm_fight_free(fight);
  return count;
}

static void names_and_warnings(void **unused) {
  (void)unused;
  skm_definition *definition = loaded();
  assert_int_equal(skm_definition_count(definition, SKM_KIND_FIGHTER), 3);
  assert_int_equal(skm_definition_find(definition, SKM_KIND_FIGHTER, "HÉROE"), 2);
  assert_string_equal(skm_definition_name(definition, SKM_KIND_FIGHTER, 2), "Héroe");
  assert_null(skm_definition_name(definition, SKM_KIND_FIGHTER, 3));
  assert_int_equal(skm_definition_find(definition, SKM_KIND_PARAM, "gold"), SKM_NONE);
  skm_error warning;
  assert_true(skm_definition_warning(definition, 0, &warning));
  assert_int_equal(warning.status, SKM_OK);
  assert_string_equal(warning.file, "game/fight.yaml");
  assert_int_equal(warning.line, 8);
  assert_true(skm_definition_warning(definition, 1, &warning));
  assert_non_null(strstr(warning.message, "poisoned"));
  assert_false(skm_definition_warning(definition, 2, &warning));
  skm_definition_free(definition);
}

static void a_missing_file_is_named(void **unused) {
  (void)unused;
  skm_definition *definition = NULL;
  skm_error error;
  assert_int_equal(load("include: lost.yaml", NULL, &definition, &error), SKM_IO_ERROR);
  assert_null(definition);
  assert_string_equal(error.message, "cannot read game/lost.yaml");
  assert_int_equal(error.column, 10);
  assert_int_equal(skm_definition_load_file(SOURCE_DIR "/examples", NULL, &definition, &error), SKM_IO_ERROR);
  assert_int_equal(
      skm_definition_load_file(SOURCE_DIR "/examples/dungeon-waves.yaml", NULL, &definition, &error), SKM_OK);
  skm_definition_free(definition);
}

static void a_copy_is_edited_on_its_own(void **unused) {
  (void)unused;
  skm_definition *definition = loaded();
  skm_definition *copy = NULL;
  assert_int_equal(skm_definition_copy(definition, &copy, NULL), SKM_OK);
  assert_int_equal(skm_definition_set_number(copy, "level", 5, NULL), SKM_OK);
  assert_int_equal(skm_definition_set(copy, "rat.max_def", "9", NULL), SKM_OK);
  assert_int_equal(fighters_in(definition), 4);
  assert_int_equal(skm_definition_find(definition, SKM_KIND_STAT, "max_def"), SKM_NONE);
  skm_definition_free(definition);
  assert_int_equal(fighters_in(copy), 7);
  skm_definition_free(copy);
}

static void a_failed_edit_changes_nothing(void **unused) {
  (void)unused;
  skm_definition *definition = loaded();
  assert_int_equal(skm_definition_set(definition, "level", "3 +", NULL), SKM_BAD_INPUT);
  assert_int_equal(skm_definition_set(definition, NULL, NULL, NULL), SKM_BAD_INPUT);
  assert_int_equal(skm_definition_set_number(definition, "level", NAN, NULL), SKM_BAD_INPUT);
  assert_int_equal(
      skm_definition_set_roster(definition, SKM_MONSTERS, (const char *[]){"bat", "orc"}, 2, NULL),
      SKM_BAD_INPUT);
  assert_int_equal(skm_definition_set_rules(definition, "rat", "[{use: jab, iff: 1}]", NULL), SKM_BAD_INPUT);
  assert_int_equal(skm_definition_set_tactics(definition, "rat", (skm_tactics)9, NULL), SKM_BAD_INPUT);
  assert_int_equal(skm_definition_declare_stat(definition, "luck", NULL), SKM_BAD_INPUT);
  assert_int_equal(fighters_in(definition), 4);
  skm_definition_free(definition);
}

static skm_status edit_in_every_way(skm_definition *definition) {
  static const char *const settings[] = {"level",   "shared.gold",  "bat.def",
                                         "jab.hit", "jab.cost.def", "slow.turns"};
  skm_status status = SKM_OK;
  for (size_t i = 0; !status && i < COUNT_OF(settings); i++)
    status = skm_definition_set(definition, settings[i], "1", NULL);
  if (!status)
    status = skm_definition_set_roster(definition, SKM_MONSTERS, (const char *[]){"rat x2", "bat"}, 2, NULL);
  if (!status)
    status = skm_definition_set_tactics(definition, "monsters", SKM_TACTICS_RANDOM, NULL);
  if (!status)
    status = skm_definition_set_rules(definition, "rat_2", "- {use: jab, if: round > 1}\n- wait", NULL);
  return status ? status : skm_definition_declare_stat(definition, "shared.gold", NULL);
}

static void edits_reach_the_fight(void **unused) {
  (void)unused;
  skm_definition *definition = loaded();
  assert_int_equal(edit_in_every_way(definition), SKM_OK);
  skm_fight *fight = compiled(definition);
  skm_definition_free(definition);
  assert_int_equal(skm_fight_count(fight, SKM_KIND_FIGHTER), 4);
  assert_int_equal(skm_fight_fighter(fight, 1)->tactics, SKM_TACTICS_RANDOM);
  assert_int_equal(skm_fight_fighter(fight, 2)->tactics, SKM_TACTICS_WRITTEN);
  assert_int_equal(skm_fight_fighter(fight, 3)->wave, 0);
  assert_true(skm_fight_stat_changes(fight, SKM_NONE, skm_fight_find(fight, SKM_KIND_SHARED, "gold")));
  skm_fight_free(fight);
}

static void survives_refused_memory(void **unused) {
  (void)unused;
  for (size_t refuse = 1;; refuse++) {
    Stingy stingy = {.refuse = refuse};
    skm_allocator allocator = harness_allocator(&stingy);
    skm_definition *definition = NULL;
    skm_status status = load(main_file, &allocator, &definition, NULL);
    if (status == SKM_OK)
      status = edit_in_every_way(definition);
    skm_definition_free(definition);
    assert_int_equal(stingy.held, 0);
    assert_int_equal(status, stingy.requests < refuse ? SKM_OK : SKM_NO_MEMORY);
    if (status == SKM_OK)
      return;
  }
}

typedef struct Cost {
  uint64_t loading, compiling;
} Cost;

/* The bytes that are held for a file with that many definitions of each kind, of which few are used. */
static Cost cost_of(int definitions) {
  Output text = {.allocator = skm_allocator_or_default(NULL)};
  skm_put(&text, "heroes: f0\nmonsters: f1\nactions:\n");
  for (int i = 0; i < definitions; i++)
    skm_put_format(&text, "  a%d: {hit: 80%%, damage: d6 + self.atk * %d}\n", i, i);
  skm_put(&text, "fighters:\n");
  for (int i = 0; i < definitions; i++)
    skm_put_format(&text, "  f%d: {stats: {hp: 9, atk: %d}, actions: a%d}\n", i, i, i);
  MemoryBudget budget = {.parent = text.allocator, .limit = UINT64_MAX};
  skm_allocator allocator = skm_budget_allocator(&budget);
  skm_definition *definition = NULL;
  assert_int_equal(load(text.bytes.items, &allocator, &definition, NULL), SKM_OK);
  Cost cost = {.loading = budget.used};
  skm_fight *fight = compiled(definition);
  cost.compiling = budget.used - cost.loading;
  skm_fight_free(fight);
  skm_definition_free(definition);
  skm_output_free(&text);
  return cost;
}

static void memory_follows_the_file_and_a_fight_pays_for_what_it_uses(void **unused) {
  (void)unused;
  Cost small = cost_of(2000);
  Cost large = cost_of(20000);
  assert_in_range(large.loading, small.loading, small.loading * 12);
  assert_in_range(large.compiling, 1, small.compiling * 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(names_and_warnings),
      cmocka_unit_test(a_missing_file_is_named),
      cmocka_unit_test(a_copy_is_edited_on_its_own),
      cmocka_unit_test(a_failed_edit_changes_nothing),
      cmocka_unit_test(edits_reach_the_fight),
      cmocka_unit_test(survives_refused_memory),
      cmocka_unit_test(memory_follows_the_file_and_a_fight_pays_for_what_it_uses),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
