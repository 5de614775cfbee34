/* The importers as library functions. What their files mean is tested through the program. */
#include "support/harness.h"
#include "support/unit.h"

#include <skirmish/import.h>
#include <string.h>

#define PROJECT SOURCE_DIR "/tests/fixtures/lantern-keep"
#define MONSTERS SOURCE_DIR "/tests/fixtures/monsters.json"

static void without_options_it_makes_a_database_and_each_troop(void **state) {
  (void)state;
  skm_import *import = NULL;
  assert_int_equal(skm_import_rpgmaker(PROJECT, NULL, &import, NULL), SKM_OK);
  assert_int_equal(skm_import_file_count(import), 3);
  assert_string_equal(skm_import_file_name(import, 0), "database.yaml");
  assert_string_equal(skm_import_file_name(import, 2), "troop-002.yaml");
  assert_non_null(strstr(skm_import_file_text(import, 2), "monsters: [Bell Warden, Cellar Rat]"));
  assert_int_equal(skm_import_omission_count(import), 1);
  assert_string_equal(skm_import_omission(import, 0), "the note tag <Cooldown>, on skill 5 \"Fang\"");
  assert_null(skm_import_file_name(import, 3));
  assert_null(skm_import_file_text(import, -1));
  assert_null(skm_import_omission(import, 1));
  skm_import_free(import);
  skm_import_free(NULL);
}

static bool supply_nothing(void *context, const char *path, const skm_writer *sink) {
  (void)path;
  (void)sink;
  ++*(int *)context;
  return false;
}

static void files_come_only_from_the_callers_reader(void **state) {
  (void)state;
  int requests = 0;
  skm_srd_options options = {.size = sizeof options, .read = supply_nothing, .read_context = &requests};
  skm_import *import = NULL;
  skm_error error;
  assert_int_equal(skm_import_srd(MONSTERS, &options, &import, &error), SKM_IO_ERROR);
  assert_int_equal(requests, 1);
  assert_null(import);
  assert_non_null(strstr(error.message, "monsters.json"));
}

static skm_status import_project(const skm_allocator *allocator, skm_import **import) {
  skm_rpgmaker_options options = {.size = sizeof options, .allocator = allocator};
  return skm_import_rpgmaker(PROJECT, &options, import, NULL);
}

static skm_status import_monsters(const skm_allocator *allocator, skm_import **import) {
  skm_srd_options options = {.size = sizeof options, .allocator = allocator};
  return skm_import_srd(MONSTERS, &options, import, NULL);
}

static void refuse_each_allocation(skm_status (*run)(const skm_allocator *, skm_import **)) {
  for (size_t refuse = 1;; refuse++) {
    Stingy stingy = {.refuse = refuse};
    skm_allocator allocator = harness_allocator(&stingy);
    skm_import *import = NULL;
    skm_status status = run(&allocator, &import);
    bool was_refused = stingy.requests >= refuse;
    assert_int_equal(status, was_refused ? SKM_NO_MEMORY : SKM_OK);
    assert_int_equal(import == NULL, was_refused);
    skm_import_free(import);
    assert_int_equal(stingy.held, 0);
    if (!was_refused)
      return;
  }
}

static void any_refused_allocation_is_an_error_without_a_leak(void **state) {
  (void)state;
  refuse_each_allocation(import_project);
  refuse_each_allocation(import_monsters);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(without_options_it_makes_a_database_and_each_troop),
      cmocka_unit_test(files_come_only_from_the_callers_reader),
      cmocka_unit_test(any_refused_allocation_is_an_error_without_a_leak),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
