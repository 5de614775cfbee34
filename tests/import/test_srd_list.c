/* What a front end needs in order to build an encounter. */
#include "support/unit.h"

#include "base/output.h"
#include <jansson.h>
#include <skirmish/srd.h>
#include <string.h>

static void the_list_has_each_monsters_rating_and_caveats(void **state) {
  (void)state;
  Output output = {.allocator = skm_allocator_or_default(NULL)};
  skm_writer writer = skm_output_writer(&output);
  assert_int_equal(skm_srd_list(SOURCE_DIR "/tests/fixtures/none.json", NULL, &writer, NULL), SKM_IO_ERROR);
  assert_int_equal(output.bytes.count, 0);
  assert_int_equal(skm_srd_list(SOURCE_DIR "/tests/fixtures/monsters.json", NULL, &writer, NULL), SKM_OK);
  json_t *list = json_loads(output.bytes.items, 0, NULL);
  assert_int_equal(json_array_size(json_object_get(list, "classes")), 12);
  json_t *drake = json_array_get(json_object_get(list, "monsters"), 1);
  assert_string_equal(json_string_value(json_object_get(drake, "name")), "Kiln Drake");
  assert_int_equal(json_integer_value(json_object_get(drake, "xp")), 2900);
  assert_string_equal(json_string_value(json_array_get(json_object_get(drake, "caveats"), 0)),
                      "Shed Scales (reaction)");
  json_decref(list);
  skm_output_free(&output);
}

static void the_book_starts_with_the_file_that_includes_the_rest(void **state) {
  (void)state;
  assert_string_equal(skm_srd_book_name(0), "d20");
  int count = 1;
  for (; skm_srd_book_name(count); count++)
    assert_non_null(strstr(skm_srd_book_text(0), skm_srd_book_name(count)));
  assert_null(skm_srd_book_text(count));
  assert_null(skm_srd_book_name(-1));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_list_has_each_monsters_rating_and_caveats),
      cmocka_unit_test(the_book_starts_with_the_file_that_includes_the_rest),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
