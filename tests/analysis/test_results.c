/* The results of balancing as data. */
#include "base/output.h"
#include "support/harness.h"
#include "support/unit.h"

#include <math.h>
#include <skirmish/skirmish.h>
#include <string.h>

/* The hero wins if its one throw lands, which it does x times in 100, or in 200 if `far`. */
static const char one_throw[] =
    "params: {x: 30, far: 0}\n"
    "actions: {throw: {hit: x / (100 + 100 * far), damage: 1}, crush: {damage: 1}}\n"
    "fighters:\n"
    "  hero: {stats: {hp: 1}, actions: [throw]}\n"
    "  ogre: {stats: {hp: 1}, actions: [crush]}\n"
    "heroes: [hero]\n"
    "monsters: [ogre]\n"
    "measures: {left: ogre.hp}\n"
    "expect: [{win: [25%, 35%]}, {set: {x: 10}, win: [25%, 35%]}]\n";

static const char *const vary[] = {"far=0,1", "x=10..50:10"};

static skm_definition *load(void) {
  skm_definition *definition = NULL;
  assert_int_equal(skm_definition_load("throw", one_throw, strlen(one_throw), NULL, &definition, NULL),
                   SKM_OK);
  return definition;
}

static void assert_near(double value, double wanted) {
  assert_true(fabs(value - wanted) < 1e-12);
}

static Output new_output(void) {
  return (Output){.allocator = skm_allocator_or_default(NULL)};
}

static skm_grid *new_sweep(const char *const *axes, size_t count) {
  skm_definition *definition = load();
  skm_grid *grid = NULL;
  assert_int_equal(skm_sweep_create(definition, axes, count, NULL, &grid, NULL), SKM_OK);
  skm_definition_free(definition);
  return grid;
}

static bool stop_at_the_third(void *context, const skm_point *point) {
  uint64_t *next = context;
  assert_int_equal(point->index, (*next)++);
  return point->index != 2;
}

static void a_sweep_is_worked_out_in_slices(void **state) {
  (void)state;
  skm_grid *grid = new_sweep(vary, 2);
  assert_true(grid->count == 10 && grid->finished == 0 && !skm_grid_point(grid, 7));
  assert_string_equal(grid->subject->figures[SKM_FIGURE_FIRST_MEASURE], "left");
  assert_int_equal(skm_grid_work(grid, 7, UINT64_MAX, NULL, NULL, NULL), SKM_OK);
  assert_int_equal(grid->finished, 3);
  assert_near(skm_axis_number(grid->axes[1], skm_grid_position(grid, 7, 1)), 30);
  assert_near(skm_grid_point(grid, 7)->figures[SKM_FIGURE_WIN], 0.15);
  uint64_t next = 0;
  assert_int_equal(skm_grid_work(grid, 0, 10, stop_at_the_third, &next, NULL), SKM_CANCELLED);
  assert_true(next == 3 && grid->finished == 6);
  Output output = new_output();
  skm_writer writer = skm_output_writer(&output);
  assert_int_equal(skm_grid_write(grid, NULL, &writer, NULL), SKM_BAD_INPUT);
  assert_int_equal(skm_grid_write_point(grid, 3, &writer, NULL), SKM_BAD_INPUT);
  assert_int_equal(skm_grid_write_point(grid, 2, &writer, NULL), SKM_OK);
  assert_non_null(strstr(output.bytes.items,
                         "{\"values\": {\"far\": 0, \"x\": 30}, \"method\": \"exact\", \"win\": 0.3,"));
  skm_output_free(&output);
  skm_grid_free(grid);
}

static skm_status restore(skm_grid *grid, const Output *saved) {
  Feed feed = {saved->bytes.items, saved->bytes.count, 7};
  skm_reader reader = harness_reader(&feed);
  return skm_grid_restore(grid, &reader, NULL);
}

static void slices_from_other_grids_make_the_same_bytes(void **state) {
  (void)state;
  Output saved = new_output();
  skm_writer saver = skm_output_writer(&saved);
  for (uint64_t first = 9; first > 0; first -= 3) { /* the slices overlap */
    skm_grid *worker = new_sweep(vary, 2);
    assert_int_equal(skm_grid_work(worker, first - 3, 4, NULL, NULL, NULL), SKM_OK);
    assert_int_equal(skm_grid_save(worker, 0, worker->count, &saver, NULL), SKM_OK);
    skm_grid_free(worker);
  }
  skm_grid *grid = new_sweep(vary, 2);
  skm_grid *stranger = new_sweep(vary, 1);
  assert_int_equal(restore(stranger, &saved), SKM_BAD_INPUT);
  assert_int_equal(restore(grid, &saved), SKM_OK);
  assert_int_equal(grid->finished, 10);
  skm_definition *definition = load();
  for (int layout = SKM_LAYOUT_TEXT; layout <= SKM_LAYOUT_CSV; layout++) {
    skm_style style = {.size = sizeof style, .layout = (skm_layout)layout};
    skm_balance_options options = {.size = sizeof options, .style = &style};
    Output outputs[2] = {new_output(), new_output()};
    skm_writer writers[2] = {skm_output_writer(&outputs[0]), skm_output_writer(&outputs[1])};
    assert_int_equal(skm_grid_write(grid, &style, &writers[0], NULL), SKM_OK);
    assert_int_equal(skm_sweep(definition, vary, 2, &options, &writers[1], NULL), SKM_OK);
    assert_string_equal(outputs[0].bytes.items, outputs[1].bytes.items);
    skm_output_free(&outputs[0]);
    skm_output_free(&outputs[1]);
  }
  skm_definition_free(definition);
  skm_grid_free(stranger);
  skm_grid_free(grid);
  skm_output_free(&saved);
}

static void a_finished_grid_has_breakpoints_or_standings(void **state) {
  (void)state;
  skm_grid *grid = new_sweep((const char *const[]){"x=80..120:10"}, 1);
  assert_int_equal(skm_grid_work(grid, 0, 3, NULL, NULL, NULL), SKM_OK);
  assert_int_equal(grid->breakpoint_count, 0);
  skm_grid_free(grid);
  skm_definition *definition = load();
  assert_int_equal(skm_matchups_create(definition, NULL, 0, NULL, &grid, NULL), SKM_OK);
  assert_int_equal(skm_grid_work(grid, 0, grid->count, NULL, NULL, NULL), SKM_OK);
  assert_int_equal(grid->standing_count, 2);
  assert_string_equal(skm_axis_label(grid->axes[0], grid->standings[0].fighter, NULL), "ogre");
  assert_near(grid->standings[0].score, 0.85);
  assert_true(skm_grid_position(grid, 1, 0) == 1 && skm_grid_position(grid, 1, 1) == 0);
  skm_grid_free(grid);
  assert_int_equal(skm_definition_set(definition, "throw.hit", "(x > 2) / 2", NULL), SKM_OK);
  assert_int_equal(skm_sweep_create(definition, (const char *const[]){"x=1..4"}, 1, NULL, &grid, NULL),
                   SKM_OK);
  assert_int_equal(skm_grid_work(grid, 0, grid->count, NULL, NULL, NULL), SKM_OK);
  assert_true(grid->breakpoint_count == 1 && grid->breakpoints[0].point == 2);
  skm_grid_free(grid);
  skm_definition_free(definition);
}

static void each_result_outlives_its_definition(void **state) {
  (void)state;
  skm_definition *definition = load();
  skm_definition *easier = load();
  skm_tuning *tuning = NULL;
  skm_comparison *comparison = NULL;
  skm_details *details = NULL;
  skm_checkup *checkup = NULL;
  assert_int_equal(skm_tuning_compute(definition, "x=1..100", "win>=61.5%", NULL, &tuning, NULL), SKM_OK);
  assert_int_equal(skm_definition_set(easier, "x", tuning->label, NULL), SKM_OK);
  assert_int_equal(
      skm_comparison_compute(definition, easier, (const char *const[]){"a", "b"}, NULL, &comparison, NULL),
      SKM_OK);
  skm_odds_options odds = {.size = sizeof odds, .fights = 100};
  skm_balance_options options = {.size = sizeof options, .odds = &odds};
  assert_int_equal(skm_details_compute(definition, &options, &details, NULL), SKM_OK);
  assert_int_equal(skm_checkup_compute(definition, NULL, &checkup, NULL), SKM_OK);
  skm_definition_free(definition);
  skm_definition_free(easier);

  assert_true(tuning->met && tuning->value == 62);
  assert_near(tuning->chosen->figures[SKM_FIGURE_WIN], 0.62);
  assert_near(comparison->differences[SKM_FIGURE_WIN].change, 0.32);
  assert_string_equal(comparison->differences[SKM_FIGURE_FIRST_MEASURE].name, "left");
  assert_near(details->measures[0].shares[0].chance, 0.3);
  assert_string_equal(details->worths[0].name, "ogre.hp");
  assert_near(details->worths[0].change, -0.3);
  assert_true(details->fighters[0].hp[0] == 1 && details->fighters[0].max_hp == 1);
  assert_true(!checkup->passed && checkup->finding_count == 2 && checkup->findings[0]->passed);
  assert_true(checkup->findings[1]->judgement == SKM_TOO_LOW && checkup->findings[1]->line == 9);
  assert_string_equal(checkup->findings[1]->settings, "x=10");
  Output output = new_output();
  skm_writer writer = skm_output_writer(&output);
  assert_int_equal(skm_checkup_write(checkup, NULL, &writer, NULL), SKM_OK);
  assert_non_null(strstr(output.bytes.items, "FAIL throw: 1 range missed"));
  skm_output_free(&output);
  skm_tuning_free(tuning);
  skm_comparison_free(comparison);
  skm_details_free(details);
  skm_checkup_free(checkup);
}

static void text_is_wrapped_by_columns(void **state) {
  (void)state;
  assert_int_equal(skm_text_fit("one two three", 7, false), 7);
  assert_int_equal(skm_text_fit("one two three", 6, false), 3);
  assert_int_equal(skm_text_fit("one \ntwo", 80, false), 3);
  assert_int_equal(skm_text_fit("three", 4, false), 0);
  assert_int_equal(skm_text_fit("three", 4, true), 4);
  assert_int_equal(skm_text_fit("名前名前", 5, true), 6);
  assert_int_equal(skm_text_fit("名前", 1, true), 3);
  assert_int_equal(skm_text_distance("sweep", "swepe", 2), 1);
  assert_int_equal(skm_text_distance("sweep", "tune", 2), 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_sweep_is_worked_out_in_slices),
                                     cmocka_unit_test(slices_from_other_grids_make_the_same_bytes),
                                     cmocka_unit_test(a_finished_grid_has_breakpoints_or_standings),
                                     cmocka_unit_test(each_result_outlives_its_definition),
                                     cmocka_unit_test(text_is_wrapped_by_columns)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
