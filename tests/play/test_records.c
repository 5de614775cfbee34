/* What only a game can do with a record; test_run.py has the rest. */
#include "support/harness.h"
#include "support/playing.h"
#include "support/unit.h"

#include <stdlib.h>

static const char brawl[] = "fighters:\n"
                            "  monk: {stats: {hp: 30, atk: 2, def: 0}, actions: [attack, wait]}\n"
                            "  thug: {like: monk}\n"
                            "order: d6";

/* With an edit of every kind. */
static skm_fight *compile_edited(void) {
  static const char *const heroes[] = {"monk"};
  static const char *const monsters[] = {"thug x2", "monk"};
  skm_definition *definition = NULL;
  skm_fight *fight = NULL;
  assert_int_equal(skm_definition_load("brawl.yaml", brawl, sizeof brawl - 1, NULL, &definition, NULL),
                   SKM_OK);
  assert_int_equal(skm_definition_set_roster(definition, SKM_HEROES, heroes, 1, NULL), SKM_OK);
  assert_int_equal(skm_definition_set_roster(definition, SKM_MONSTERS, monsters, 2, NULL), SKM_OK);
  assert_int_equal(skm_definition_set_number(definition, "thug.atk", 10.0 / 3, NULL), SKM_OK);
  assert_int_equal(skm_definition_set(definition, "monk.hp", "20 + 20", NULL), SKM_OK);
  assert_int_equal(skm_definition_set_tactics(definition, "monsters", SKM_TACTICS_RANDOM, NULL), SKM_OK);
  assert_int_equal(
      skm_definition_set_rules(definition, "thug_2", "- use: wait\n  chance: 30%\n- attack", NULL), SKM_OK);
  assert_int_equal(skm_definition_set_goal(definition, "2 * won", NULL), SKM_OK);
  assert_int_equal(skm_definition_declare_stat(definition, "def", NULL), SKM_OK);
  assert_int_equal(skm_fight_compile(definition, &fight, NULL), SKM_OK);
  skm_definition_free(definition);
  return fight;
}

static skm_record *read_back(const skm_record *record) {
  skm_error error;
  skm_record *read = NULL;
  Output text = playing_record(record);
  playing_require(skm_record_read("copy", text.bytes.items, text.bytes.count, NULL, &read, &error), &error);
  Output again = playing_record(read);
  assert_string_equal(again.bytes.items, text.bytes.items);
  skm_output_free(&again);
  skm_output_free(&text);
  return read;
}

static void replay_to_end(skm_record *record) {
  skm_error error;
  for (bool done = false; !done;)
    playing_require(skm_record_replay(record, &done, &error), &error);
}

static void a_record_written_at_any_step_replays_to_that_step(void **unused) {
  (void)unused;
  skm_fight *fights[] = {compile_edited(), playing_compile_file(PLAYING_MELEE, NULL),
                         playing_compile_file(PLAYING_GAUNTLET, NULL)};
  for (size_t i = 0; i < COUNT_OF(fights); i++) {
    skm_record *record = NULL;
    assert_int_equal(skm_record_start(fights[i], UINT64_MAX, &record, NULL), SKM_OK);
    for (bool is_last = false; !is_last;) {
      skm_record *read = read_back(record);
      replay_to_end(read);
      assert_int_equal(skm_record_turn(read), skm_record_turn(record));
      assert_int_equal(skm_record_position(read), skm_record_move_count(record));
      assert_int_equal(skm_state_outcome(skm_record_state(read)),
                       skm_state_outcome(skm_record_state(record)));
      skm_record_free(read);
      is_last = skm_state_outcome(skm_record_state(record)) != SKM_OPEN;
      assert_int_equal(playing_step_record(record, NULL), SKM_OK);
    }
    assert_true(skm_record_move_count(record) > 8);
    skm_record_free(record);
    skm_fight_free(fights[i]);
  }
}

static void a_step_drops_the_moves_ahead_unless_it_fails(void **unused) {
  (void)unused;
  skm_fight *fight = compile_edited();
  skm_record *record = NULL;
  assert_int_equal(skm_record_start(fight, 1, &record, NULL), SKM_OK);
  while (skm_record_move_count(record) < 6)
    assert_int_equal(playing_step_record(record, NULL), SKM_OK);
  assert_int_equal(skm_record_rewind(record, NULL), SKM_OK);
  for (bool done = false; skm_record_position(record) < 2;)
    assert_int_equal(skm_record_replay(record, &done, NULL), SKM_OK);

  assert_int_equal(skm_record_apply(record, (skm_choice){SKM_NONE, SKM_NONE}, NULL), SKM_BAD_INPUT);
  assert_int_equal(skm_record_move_count(record), 6);
  skm_choice choice = skm_state_choice(skm_record_state(record), 0);
  assert_int_equal(skm_record_apply(record, choice, NULL), SKM_OK);
  assert_int_equal(skm_record_move_count(record), 3);
  assert_true(skm_record_move(record, 1)->by_tactics && !skm_record_move(record, 2)->by_tactics);
  assert_int_equal(skm_record_move(record, 2)->turn, 3);
  assert_null(skm_record_move(record, 3));
  skm_record *read = read_back(record);
  replay_to_end(read);
  skm_record_free(read);
  skm_record_free(record);
  skm_fight_free(fight);
}

static void a_record_holds_a_million_turns_and_no_more(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile("fighters: {sloth: {stats: {hp: 1}, actions: wait}}\n"
                                     "heroes: sloth\nmonsters: sloth\n",
                                     NULL);
  skm_record *record = NULL;
  skm_error error;
  assert_int_equal(skm_record_start(fight, 1, &record, NULL), SKM_OK);
  while (playing_step_record(record, &error) == SKM_OK)
    ;
  assert_int_equal(error.status, SKM_OVER_LIMIT);
  assert_int_equal(skm_record_move_count(record), 1000000);
  skm_record_free(record);
  skm_fight_free(fight);
}

static skm_status read_repeating(const char *line, int times) {
  Output text = playing_text();
  skm_put(&text, "skirmish record 1\nfile \"a\"\n| fighters: {a: {stats: {hp: 1}, actions: wait}}\n"
                 "| heroes: a\n| monsters: a\n");
  skm_put_repeated(&text, line, times);
  skm_put(&text, "seed 1\nend turn 0 moves 0 open check 00000000\n");
  skm_record *record = NULL;
  skm_status status = skm_record_read("long", text.bytes.items, text.bytes.count, NULL, &record, NULL);
  skm_record_free(record);
  skm_output_free(&text);
  return status;
}

static void files_and_edits_have_limits(void **unused) {
  (void)unused;
  assert_int_equal(read_repeating("file \"b\"\n", 9999), SKM_OK);
  assert_int_equal(read_repeating("file \"b\"\n", 10000), SKM_OVER_LIMIT);
  assert_int_equal(read_repeating("set \"a.hp\" \"2\"\n", 10000), SKM_OK);
  assert_int_equal(read_repeating("set \"a.hp\" \"2\"\n", 10001), SKM_OVER_LIMIT);
}

static void a_record_of_format_2_still_replays(void **unused) {
  (void)unused;
  size_t size = 0;
  char *text = harness_read_file(SOURCE_DIR "/tests/fixtures/format-2.rec", &size);
  skm_error error;
  skm_record *record = NULL;
  playing_require(skm_record_read("fixture", text, size, NULL, &record, &error), &error);
  replay_to_end(record);
  assert_int_not_equal(skm_state_outcome(skm_record_state(record)), SKM_OPEN);
  Output again = playing_record(record);
  assert_string_equal(again.bytes.items, text);
  skm_output_free(&again);
  skm_record_free(record);
  free(text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_record_written_at_any_step_replays_to_that_step),
      cmocka_unit_test(a_step_drops_the_moves_ahead_unless_it_fails),
      cmocka_unit_test(a_record_holds_a_million_turns_and_no_more),
      cmocka_unit_test(files_and_edits_have_limits),
      cmocka_unit_test(a_record_of_format_2_still_replays),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
