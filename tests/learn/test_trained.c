#include "base/random.h"
#include "learn/warm_start.h"
#include "support/harness.h"
#include "support/playing.h"
#include "support/unit.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SPARRING SOURCE_DIR "/tests/fixtures/sparring.yaml"
#define OPTIONS(...) (&(skm_odds_options){.size = sizeof(skm_odds_options), __VA_ARGS__})
#define SEARCHING(...) OPTIONS(.approach = SKM_SEARCH, .effort = 1, .fights = 5000, __VA_ARGS__)

static Output read_file(const char *path) {
  Output text = playing_text();
  FILE *file = fopen(path, "rb");
  assert_non_null(file);
  char bytes[4096];
  size_t size = sizeof bytes;
  while (file && size == sizeof bytes) {
    size = fread(bytes, 1, sizeof bytes, file);
    skm_put_bytes(&text, bytes, size);
  }
  assert_int_equal(file ? fclose(file) : EOF, 0);
  return text;
}

/* The fixture's fight, with the first `old` replaced. */
static skm_definition *load_patched(const char *old, const char *replacement,
                                    const skm_allocator *allocator) {
  Output file = read_file(SPARRING);
  Output text = playing_replace(file.bytes.items, old, replacement);
  skm_load_options options = {.size = sizeof options, .allocator = allocator};
  skm_definition *definition = NULL;
  assert_int_equal(
      skm_definition_load("test.yaml", text.bytes.items, text.bytes.count, &options, &definition, NULL),
      SKM_OK);
  skm_output_free(&text);
  skm_output_free(&file);
  return definition;
}

/* NaN if it is refused. */
static double win_in(const char *old, const char *replacement, const skm_odds_options *options) {
  skm_definition *definition = load_patched(old, replacement, NULL);
  skm_fight *fight = NULL;
  skm_odds *odds = NULL;
  assert_int_equal(skm_fight_compile(definition, &fight, NULL), SKM_OK);
  double win = skm_odds_compute(fight, options, &odds, NULL) == SKM_OK ? odds->win : NAN;
  skm_odds_free(odds);
  skm_fight_free(fight);
  skm_definition_free(definition);
  return win;
}

static skm_trained *read_player(const Output *text, skm_status expected) {
  skm_trained *trained = NULL;
  assert_int_equal(skm_trained_read("test", text->bytes.items, text->bytes.count, NULL, &trained, NULL),
                   expected);
  return trained;
}

static void a_stored_player_plays_just_as_a_fresh_one(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile_file(SPARRING, NULL);
  skm_trained *trained = NULL;
  assert_int_equal(skm_trained_create(fight, OPTIONS(.effort = 1), &trained, NULL), SKM_OK);
  skm_fight_free(fight);
  Output text = playing_text();
  skm_writer writer = skm_output_writer(&text);
  assert_int_equal(skm_trained_write(trained, &writer, NULL), SKM_OK);
  skm_trained_free(trained);
  trained = read_player(&text, SKM_OK);
  assert_true(win_in("jab", "jab", SEARCHING(.trained = trained)) ==
              win_in("jab", "jab", SEARCHING(.threads = 3)));
  skm_trained_free(trained);
  skm_output_free(&text);
}

static void format_1_still_plays_and_outlives_a_patch(void **unused) {
  (void)unused;
  static const char *const patches[][2] = {{"jab", "jab"},
                                           {"hp: 8", "hp: 7"},
                                           {"[jab, feint, lunge]", "[lunge, jab, feint]"},
                                           {"[jab, feint, lunge]", "[feint, lunge]"}};
  Output text = read_file(SOURCE_DIR "/tests/fixtures/sparring-1.player");
  skm_trained *trained = read_player(&text, SKM_OK);
  for (size_t i = 0; i < COUNT_OF(patches); i++)
    assert_true(fabs(win_in(patches[i][0], patches[i][1], SEARCHING(.trained = trained)) -
                     win_in(patches[i][0], patches[i][1], NULL)) < 0.03);
  assert_true(
      isnan(win_in("[jab, feint, lunge]", "[jab, feint, lunge, wait]", SEARCHING(.trained = trained))));
  skm_trained_free(trained);

  Output damaged = playing_replace(text.bytes.items, " 0.", " 1.");
  assert_null(read_player(&damaged, SKM_BAD_INPUT));
  text.bytes.count /= 2;
  assert_null(read_player(&text, SKM_BAD_INPUT));
  skm_output_free(&damaged);
  skm_output_free(&text);
}

/* The same steps with and without AVX2, where the processor has it. */
static void vectors_change_no_bit(void **unused) {
  (void)unused;
  enum { INPUTS = 9, MOVES = 3 };
  Arena arena = {.allocator = skm_allocator_or_default(NULL)};
  Features features = {.input_count = INPUTS, .most_inputs = INPUTS, .action_rows = 2, .target_rows = 2};
  Network networks[2] = {0};
  for (int wide = 0; wide < 2; wide++) {
    Network *network = &networks[wide];
    assert_true(skm_network_make(network, &arena, &features));
    network->uses_avx2 &= wide;
    skm_network_randomize(network, &features, 1);
    float *part = skm_network_array(network, &arena);
    float *total = skm_network_array(network, &arena);
    AdamState adam = {.means = skm_network_array(network, &arena),
                      .squares = skm_network_array(network, &arena)};
    uint64_t stream = 1;
    for (int step = 0; step < 50; step++) {
      SparseInput inputs[INPUTS];
      for (uint32_t i = 0; i < INPUTS; i++)
        inputs[i] = (SparseInput){i, (float)random_fraction(&stream)};
      MoveFeatures moves[MOVES] = {{0, NO_ROW, 0, 0, {0}}, {1, 0, 0, 0, {1, 2}}, {1, 1, 0, 0, {2, 1}}};
      Activations activations = {
          .inputs = inputs, .moves = moves, .input_count = INPUTS, .move_count = MOVES};
      skm_network_forward(network, &activations);
      uint32_t chosen = skm_activations_draw(&activations, &stream);
      skm_network_backward(network, &activations,
                           (GradientTerms){chosen, (float)chosen - 1, 1 - activations.value, 0.1F}, part);
      skm_network_gather(network, total, part);
      skm_network_step(network, &adam, total, 0.03F);
    }
  }
  assert_true(networks[0].weights[networks[0].layout.actions] != 0);
  assert_memory_equal(networks[0].weights, networks[1].weights, networks[0].layout.size * sizeof(float));
  skm_arena_free(&arena);
}

static bool note_total(void *context, const char *stage, uint64_t done, uint64_t total) {
  (void)done;
  if (strcmp(stage, "training") == 0 && total > 0)
    *(uint64_t *)context = total;
  return true;
}

static void a_warm_start_trains_for_less_and_plays_as_well(void **unused) {
  (void)unused;
  skm_error error;
  skm_definition *anchor = load_patched("jab", "jab", NULL);
  skm_trained *warm = skm_warm_start_create(anchor, NULL, &error);
  uint64_t budget = 0;
  double win = win_in("hp: 4", "hp: 5",
                      SEARCHING(.trained = warm, .progress = note_total, .progress_context = &budget));
  assert_true(fabs(win - win_in("hp: 4", "hp: 5", NULL)) < 0.03);
  assert_in_range(budget, 1, 3000000);
  assert_true(win == win_in("hp: 4", "hp: 5", SEARCHING(.trained = warm, .threads = 3)));
  skm_trained_free(warm);
  skm_definition_free(anchor);

  /* A player that could never win has nothing to hand on. */
  anchor = load_patched("hp: 8", "hp: 800", NULL);
  warm = skm_warm_start_create(anchor, NULL, &error);
  assert_true(fabs(win_in("jab", "jab", SEARCHING(.trained = warm)) - win_in("jab", "jab", NULL)) < 0.03);
  skm_trained_free(warm);
  skm_definition_free(anchor);
}

static void any_allocation_may_fail(void **unused) {
  (void)unused;
  Stingy stingy = {0};
  skm_allocator allocator = harness_allocator(&stingy);
  skm_definition *definition = load_patched("jab", "jab", &allocator);
  skm_fight *fight = NULL;
  assert_int_equal(skm_fight_compile(definition, &fight, NULL), SKM_OK);
  Output text = read_file(SOURCE_DIR "/tests/fixtures/sparring-1.player");
  size_t held = stingy.held;
  skm_status status = SKM_NO_MEMORY;
  for (stingy.refuse = 1; status != SKM_OK; stingy.refuse++) {
    skm_trained *trained = NULL;
    skm_odds *odds = NULL;
    stingy.requests = 0;
    status = skm_trained_read("test", text.bytes.items, text.bytes.count, &allocator, &trained, NULL);
    if (status == SKM_OK)
      status = skm_odds_compute(fight, OPTIONS(.approach = SKM_SEARCH, .fights = 10, .trained = trained),
                                &odds, NULL);
    skm_odds_free(odds);
    skm_trained_free(trained);
    assert_int_equal(stingy.held, held);
    assert_true(status == SKM_OK || status == SKM_NO_MEMORY);
  }
  skm_output_free(&text);
  skm_fight_free(fight);
  skm_definition_free(definition);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_stored_player_plays_just_as_a_fresh_one),
      cmocka_unit_test(format_1_still_plays_and_outlives_a_patch),
      cmocka_unit_test(a_warm_start_trains_for_less_and_plays_as_well),
      cmocka_unit_test(vectors_change_no_bit),
      cmocka_unit_test(any_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
