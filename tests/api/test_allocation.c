/* Refuses each allocation in turn. The call that meets the refusal must report it and leak nothing, and the
 * same call on the same objects must then succeed, with the result that it would have had. */
#include "base/checksum.h"
#include "support/harness.h"
#include "support/playing.h"
#include "support/unit.h"

#include <skirmish/advice.h>
#include <skirmish/save.h>
#include <skirmish/story.h>

static const char small_fight[] = "statuses: {stung: {turns: 2, on_turn: self.hp -= 1}}\n"
                                  "actions:\n"
                                  "  jab: {hit: 70%, damage: d3}\n"
                                  "  rest: {target: self, cooldown: 1, heal: 2}\n"
                                  "  sting: {hit: 60%, damage: d2, inflict: {stung: 30%}}\n"
                                  "fighters:\n"
                                  "  hero: {stats: {hp: 3}, actions: [jab, rest]}\n"
                                  "  wasp: {stats: {hp: 2}, actions: [sting, rest]}\n"
                                  "order: d2\n"
                                  "heroes: hero\n"
                                  "monsters: wasp\n"
                                  "measures: {left: hero.hp}\n";

typedef struct Trial {
  Stingy stingy;
  skm_load_options options;
  skm_error error;
  int failures;
  uint64_t result; /* a checksum of what the scenario saw */
} Trial;

static bool must_retry(Trial *trial, skm_status status) {
  if (status == SKM_OK)
    return false;
  if (status != SKM_NO_MEMORY || trial->error.status != SKM_NO_MEMORY || ++trial->failures > 1)
    fail_msg("after request %zu was refused: %s", trial->stingy.refuse, trial->error.message);
  return true;
}

/* Calls a function that ends in an error argument until it succeeds. */
#define INSIST(trial, function, ...)                                                                         \
  do {                                                                                                       \
  } while (must_retry((trial), function(__VA_ARGS__, &(trial)->error)))

static void refuse_each_in_turn(void (*scenario)(Trial *trial)) {
  uint64_t wanted = 0;
  size_t requests = 0;
  size_t failures = 0;
  for (size_t refuse = 0; refuse <= requests; refuse++) {
    Trial trial = {.stingy.refuse = refuse};
    skm_allocator allocator = harness_allocator(&trial.stingy);
    trial.options = (skm_load_options){.size = sizeof trial.options, .allocator = &allocator};
    scenario(&trial);
    if (refuse == 0) {
      wanted = trial.result;
      requests = trial.stingy.requests;
    }
    if (trial.stingy.held != 0 || trial.result != wanted)
      fail_msg("after request %zu was refused: %s", refuse, trial.stingy.held ? "a leak" : "another result");
    failures += (size_t)trial.failures;
  }
  assert_true(failures > requests / 2);
}

static skm_fight *compile(Trial *trial, skm_definition *definition) {
  skm_fight *fight = NULL;
  INSIST(trial, skm_fight_compile, definition, &fight);
  skm_definition_free(definition);
  return fight;
}

static skm_fight *compile_melee(Trial *trial) {
  skm_definition *definition = NULL;
  INSIST(trial, skm_definition_load_file, PLAYING_MELEE, &trial->options, &definition);
  return compile(trial, definition);
}

static skm_fight *compile_small(Trial *trial) {
  skm_definition *definition = NULL;
  INSIST(trial, skm_definition_load, "small.yaml", small_fight, sizeof small_fight - 1, &trial->options,
         &definition);
  return compile(trial, definition);
}

/* Each of these starts its text afresh, since a failed call may have written a part. */
static skm_status save(const skm_state *state, Output *text, skm_error *error) {
  skm_writer writer = skm_output_writer(text);
  text->bytes.count = 0;
  return skm_state_save(state, &writer, error);
}

static skm_status write_events(const skm_state *state, Output *text, skm_error *error) {
  skm_writer writer = skm_output_writer(text);
  text->bytes.count = 0;
  skm_put(text, "");
  return skm_story_write_json(state, &writer, error);
}

static skm_status write_record(const skm_record *record, Output *text, skm_error *error) {
  skm_writer writer = skm_output_writer(text);
  text->bytes.count = 0;
  return skm_record_write(record, &writer, error);
}

static void edit_and_step(Trial *trial) {
  static const char *const roster[] = {"ogre", "rat x2"};
  skm_definition *original = NULL;
  skm_definition *definition = NULL;
  INSIST(trial, skm_definition_load_file, PLAYING_MELEE, &trial->options, &original);
  INSIST(trial, skm_definition_copy, original, &definition);
  skm_definition_free(original);
  INSIST(trial, skm_definition_set, definition, "storm.hits",
         "30"); /* so that the events outgrow their room */
  INSIST(trial, skm_definition_set_number, definition, "ogre.hp", 400);
  INSIST(trial, skm_definition_set_tactics, definition, "rat", SKM_TACTICS_RANDOM);
  INSIST(trial, skm_definition_set_rules, definition, "witch", "[storm, leech, cut]");
  INSIST(trial, skm_definition_set_roster, definition, SKM_MONSTERS, roster, COUNT_OF(roster));
  INSIST(trial, skm_definition_declare_stat, definition, "agi");
  skm_fight *fight = compile(trial, definition);

  skm_state *state = NULL;
  Output text = playing_text();
  INSIST(trial, skm_state_start, fight, 1, &state);
  for (int step = 0; step < 25; step++) {
    INSIST(trial, playing_step, state);
    INSIST(trial, write_events, state, &text);
    trial->result = checksum_text(trial->result, text.bytes.items);
  }
  skm_state *copy = NULL;
  skm_state *restored = NULL;
  INSIST(trial, skm_state_copy, state, &copy);
  INSIST(trial, save, copy, &text);
  INSIST(trial, skm_state_restore, fight, text.bytes.items, text.bytes.count, NULL, &restored);
  INSIST(trial, save, restored, &text);
  trial->result = checksum_text(trial->result, text.bytes.items);
  skm_output_free(&text);
  skm_state_free(restored);
  skm_state_free(copy);
  skm_state_free(state);
  skm_fight_free(fight);
}

static void record_and_replay(Trial *trial) {
  skm_fight *fight = compile_melee(trial);
  skm_record *record = NULL;
  skm_record *read = NULL;
  Output text = playing_text();
  INSIST(trial, skm_record_start, fight, 1, &record);
  while (skm_state_outcome(skm_record_state(record)) == SKM_OPEN)
    INSIST(trial, playing_step_record, record);
  INSIST(trial, write_record, record, &text);
  INSIST(trial, skm_record_read, "record", text.bytes.items, text.bytes.count, trial->options.allocator,
         &read);
  INSIST(trial, skm_record_rewind, read);
  for (bool done = false; !done;)
    INSIST(trial, skm_record_replay, read, &done);
  INSIST(trial, write_record, read, &text);
  trial->result = checksum_text(trial->result, text.bytes.items);
  skm_output_free(&text);
  skm_record_free(read);
  skm_record_free(record);
  skm_fight_free(fight);
}

/* At a reaction, saving and restoring each make a second state. */
static void react_and_save(Trial *trial) {
  enum { REACTIONS = 4 };
  skm_definition *definition = NULL;
  INSIST(trial, skm_definition_load_file, PLAYING_GAUNTLET, &trial->options, &definition);
  skm_fight *fight = compile(trial, definition);
  skm_state *state = NULL;
  Output text = playing_text();
  INSIST(trial, skm_state_start, fight, 1, &state);
  for (int met = 0; met < REACTIONS; met += skm_state_prompt(state) == SKM_PROMPT_REACTION)
    INSIST(trial, playing_step, state);
  INSIST(trial, save, state, &text);
  skm_state_free(state);
  INSIST(trial, skm_state_restore, fight, text.bytes.items, text.bytes.count, NULL, &state);
  INSIST(trial, save, state, &text);
  trial->result = checksum_text(trial->result, text.bytes.items);
  skm_output_free(&text);
  skm_state_free(state);
  skm_fight_free(fight);
}

/* A solver that fails forgets its question, so both are tried again. */
static skm_status solve(skm_solver *solver, const skm_state *state, skm_error *error) {
  skm_status status = skm_solver_ask(solver, state, error);
  for (bool done = false; status == SKM_OK && !done;)
    status = skm_solver_work(solver, 1000, &done, error);
  return status;
}

static void note_chance(Trial *trial, double chance) {
  trial->result = checksum_text(trial->result, skm_number_text(chance, 8).text);
}

static void advise(Trial *trial) {
  skm_fight *fight = compile_small(trial);
  skm_state *state = NULL;
  skm_solver *solver = NULL;
  skm_player *player = NULL;
  INSIST(trial, skm_state_start, fight, 1, &state);
  while (skm_state_chooser(state) == SKM_NONE)
    INSIST(trial, skm_state_advance, state);
  INSIST(trial, skm_solver_create, fight, NULL, &solver);
  INSIST(trial, solve, solver, state);
  note_chance(trial, skm_solver_win(solver, NULL));
  double wins[2];
  INSIST(trial, skm_player_create, fight,
         &(skm_odds_options){.size = sizeof(skm_odds_options), .approach = SKM_SOLVE}, &player);
  INSIST(trial, skm_player_rate, player, state, wins);
  note_chance(trial, wins[1]);
  skm_player_free(player);
  skm_solver_free(solver);
  skm_state_free(state);
  skm_fight_free(fight);
}

static void note_odds(Trial *trial, skm_fight *fight, skm_approach approach) {
  skm_odds_options options = {.size = sizeof options, .approach = approach, .fights = 50};
  skm_odds *odds = NULL;
  INSIST(trial, skm_odds_compute, fight, &options, &odds);
  note_chance(trial, odds->win);
  note_chance(trial, skm_odds_measure(odds, 0));
  skm_odds_free(odds);
  skm_fight_free(fight);
}

static void solve_and_sample(Trial *trial) {
  note_odds(trial, compile_small(trial), SKM_SOLVE);
  note_odds(trial, compile_melee(trial), SKM_SIMULATE);
}

static void loading_editing_stepping_and_saving(void **unused) {
  (void)unused;
  refuse_each_in_turn(edit_and_step);
}

static void recording_and_replaying(void **unused) {
  (void)unused;
  refuse_each_in_turn(record_and_replay);
}

static void saving_in_mid_action(void **unused) {
  (void)unused;
  refuse_each_in_turn(react_and_save);
}

static void giving_advice(void **unused) {
  (void)unused;
  refuse_each_in_turn(advise);
}

static void working_out_odds(void **unused) {
  (void)unused;
  refuse_each_in_turn(solve_and_sample);
}

static bool count_line(void *context, const skm_line *line) {
  (void)line;
  ++*(int *)context;
  return true;
}

/* Two steps warm a state, unless a later one has more events than any before it. */
static void a_warm_turn_allocates_nothing(void **unused) {
  (void)unused;
  Trial trial = {0};
  skm_allocator allocator = harness_allocator(&trial.stingy);
  trial.options = (skm_load_options){.size = sizeof trial.options, .allocator = &allocator};
  skm_fight *fight = compile_melee(&trial);
  for (uint64_t seed = 0; seed < 20; seed++) {
    skm_state *state = NULL;
    assert_int_equal(skm_state_start(fight, seed, &state, NULL), SKM_OK);
    playing_checksum(0, state, 2);
    size_t requests = trial.stingy.requests;
    int lines = 0;
    while (skm_state_outcome(state) == SKM_OPEN) {
      skm_state_why_not(state, (skm_choice){0, SKM_NONE}, NULL);
      assert_int_equal(playing_step(state, NULL), SKM_OK);
      assert_int_equal(skm_story_tell(state, NULL, count_line, &lines, NULL), SKM_OK);
    }
    assert_true(lines > 20);
    assert_int_equal(trial.stingy.requests, requests);
    skm_state_free(state);
  }
  skm_fight_free(fight);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(loading_editing_stepping_and_saving),
      cmocka_unit_test(recording_and_replaying),
      cmocka_unit_test(saving_in_mid_action),
      cmocka_unit_test(giving_advice),
      cmocka_unit_test(working_out_odds),
      cmocka_unit_test(a_warm_turn_allocates_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
