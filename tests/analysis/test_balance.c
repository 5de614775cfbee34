/* The balancing calls, when memory or a write is refused, or the caller asks to stop. */
#include "base/output.h"
#include "support/harness.h"
#include "support/unit.h"

#include <skirmish/analysis.h>
#include <string.h>

static const char race[] =
    "params: {n: 2}\n"
    "caveats: [no wind, no rain]\n"
    "actions: {jab: {hit: 50%, damage: 1}}\n"
    "fighters:\n"
    "  hero: {stats: {hp: 1}, actions: [jab, wait], tactics: [{use: wait, chance: 9%}, jab]}\n"
    "  ogre: {stats: {hp: n}, actions: [jab]}\n"
    "heroes: [hero]\n"
    "monsters: [ogre]\n"
    "measures: {left: ogre.hp}\n"
    "expect: [{set: {n: 1}, win: [0, 1], left: [0, 1]}]\n";

static const char *const vary[] = {"n=1..2", "hero.hp=1,2"};

typedef enum Task { SWEEP, MATCHUPS, SHARD, MERGE, TUNE, COMPARE, EXPLAIN, CHECK, GRID, REPORT, TASKS } Task;

typedef struct Bench {
  Stingy stingy;
  skm_allocator allocator;
  skm_definition *definition;
  skm_odds_options odds;
  skm_balance_options options;
  Output shard;
} Bench;

static skm_status open_copy(void *context, const char *name, skm_definition **definition, skm_error *error) {
  (void)name;
  return skm_definition_copy(context, definition, error);
}

static bool read_shard(void *context, const char *path, const skm_writer *sink) {
  (void)path;
  const Output *shard = context;
  return sink->write(sink->context, shard->bytes.items, shard->bytes.count);
}

static skm_status pass_between_grids(Bench *bench, const skm_writer *writer) {
  skm_grid *grids[2] = {NULL, NULL};
  Output saved = {.allocator = skm_allocator_or_default(NULL)};
  skm_writer saver = skm_output_writer(&saved);
  skm_status status = SKM_OK;
  for (size_t i = 0; status == SKM_OK && i < COUNT_OF(grids); i++)
    status = skm_matchups_create(bench->definition, NULL, 0, &bench->options, &grids[i], NULL);
  status = status ? status : skm_grid_work(grids[0], 0, UINT64_MAX, NULL, NULL, NULL);
  status = status ? status : skm_grid_save(grids[0], 0, UINT64_MAX, &saver, NULL);
  Feed feed = {saved.bytes.items, saved.bytes.count, 0};
  skm_reader reader = harness_reader(&feed);
  status = status ? status : skm_grid_restore(grids[1], &reader, NULL);
  status = status ? status : skm_grid_write(grids[1], NULL, writer, NULL);
  skm_grid_free(grids[0]);
  skm_grid_free(grids[1]);
  skm_output_free(&saved);
  return status;
}

static skm_status perform(Bench *bench, Task task, const skm_writer *writer) {
  static const char *const names[] = {"first", "second"};
  skm_definition *fight = bench->definition;
  skm_balance_options *options = &bench->options;
  bool met = false;
  options->shard = options->shard_count = task == SHARD;
  switch (task) {
  case SWEEP: return skm_sweep(fight, vary, 2, options, writer, NULL);
  case MATCHUPS: return skm_matchups(fight, NULL, 0, options, writer, NULL);
  case SHARD:
    return bench->odds.approach == SKM_SIMULATE ? skm_odds_shard(fight, options, writer, NULL)
                                                : skm_sweep(fight, vary, 1, options, writer, NULL);
  case MERGE: return skm_merge(names, 1, read_shard, &bench->shard, options, writer, NULL);
  case TUNE: return skm_tune(fight, vary[0], "win=50%", options, writer, &met, NULL);
  case COMPARE: return skm_compare(fight, fight, names, options, writer, NULL);
  case EXPLAIN: return skm_explain(fight, options, writer, NULL);
  case CHECK: return skm_check(names, 1, open_copy, fight, options, writer, &met, NULL);
  case GRID: return pass_between_grids(bench, writer);
  default: return skm_report(fight, vary, 1, options, writer, NULL);
  }
}

static void open_bench(Bench *bench, skm_approach approach) {
  *bench = (Bench){.odds = {.size = sizeof bench->odds, .approach = approach, .fights = 20},
                   .shard = {.allocator = skm_allocator_or_default(NULL)}};
  bench->allocator = harness_allocator(&bench->stingy);
  bench->options = (skm_balance_options){
      .size = sizeof bench->options, .odds = &bench->odds, .allocator = &bench->allocator};
  skm_load_options load = {.size = sizeof load, .allocator = &bench->allocator};
  assert_int_equal(skm_definition_load("race", race, strlen(race), &load, &bench->definition, NULL), SKM_OK);
  skm_writer writer = skm_output_writer(&bench->shard);
  assert_int_equal(perform(bench, SHARD, &writer), SKM_OK);
}

static void close_bench(Bench *bench) {
  skm_output_free(&bench->shard);
  skm_definition_free(bench->definition);
  assert_int_equal(bench->stingy.held, 0);
}

/* A call that survives a refusal must write what it writes without one. */
static void refuse_in_turn(Bench *bench, Task task) {
  enum { MOST_TRIES = 300 };
  Output whole = {.allocator = skm_allocator_or_default(NULL)};
  skm_writer writer = skm_output_writer(&whole);
  size_t held = bench->stingy.held;
  bench->stingy = (Stingy){.held = held};
  assert_int_equal(perform(bench, task, &writer), SKM_OK);
  size_t requests = bench->stingy.requests;
  for (size_t refuse = 1; refuse <= requests; refuse += 1 + requests / MOST_TRIES) {
    Output output = {.allocator = whole.allocator};
    writer = skm_output_writer(&output);
    bench->stingy = (Stingy){.refuse = refuse, .held = held};
    skm_status status = perform(bench, task, &writer);
    if (status == SKM_OK)
      assert_string_equal(output.bytes.items, whole.bytes.items);
    else
      assert_int_equal(status, SKM_NO_MEMORY);
    assert_int_equal(bench->stingy.held, held);
    skm_output_free(&output);
  }
  skm_output_free(&whole);
}

static void refused_memory_is_an_error_and_leaks_nothing(void **state) {
  (void)state;
  const skm_approach approaches[] = {SKM_AUTOMATIC, SKM_SIMULATE};
  for (size_t i = 0; i < COUNT_OF(approaches); i++) {
    Bench bench;
    open_bench(&bench, approaches[i]);
    for (int task = 0; task < TASKS; task++)
      refuse_in_turn(&bench, (Task)task);
    close_bench(&bench);
  }
}

static bool refuse_bytes(void *context, const char *bytes, size_t size) {
  (void)context, (void)bytes, (void)size;
  return false;
}

static void a_refused_write_is_no_success(void **state) {
  (void)state;
  Bench bench;
  open_bench(&bench, SKM_AUTOMATIC);
  for (int task = 0; task < TASKS; task++)
    assert_int_equal(perform(&bench, (Task)task, &(skm_writer){refuse_bytes, NULL}), SKM_IO_ERROR);
  close_bench(&bench);
}

static bool ask_to_stop(void *context, const char *stage, uint64_t done, uint64_t total) {
  (void)context, (void)stage, (void)done, (void)total;
  return false;
}

static void long_work_can_be_cancelled(void **state) {
  (void)state;
  Bench bench;
  open_bench(&bench, SKM_SIMULATE);
  bench.odds.progress = ask_to_stop;
  for (int task = 0; task < TASKS; task++)
    if (task != MERGE)
      assert_int_equal(perform(&bench, (Task)task, &(skm_writer){refuse_bytes, NULL}), SKM_CANCELLED);
  close_bench(&bench);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(refused_memory_is_an_error_and_leaks_nothing),
                                     cmocka_unit_test(a_refused_write_is_no_success),
                                     cmocka_unit_test(long_work_can_be_cancelled)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
