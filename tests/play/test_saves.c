#include "support/generator.h"
#include "support/harness.h"
#include "support/playing.h"
#include "support/unit.h"

#include <skirmish/save.h>
#include <stdlib.h>
#include <string.h>

enum { ENOUGH_STEPS = 200 };

static const char format_1[] = SOURCE_DIR "/tests/fixtures/format-1.save";

static const char duel[] = "shared: {omens: 0}\n"
                           "statuses:\n"
                           "  hexed: {turns: 4, stacks: 5, on_turn: self.hp -= stacks}\n"
                           "actions:\n"
                           "  hex: {cooldown: 3, cost: {mana: 2}, damage: 10, do: 'inflict(target, hexed);\n"
                           "    inflict(target, hexed); shared.omens += 1'}\n"
                           "fighters:\n"
                           "  witch: {stats: {hp: 20, mana: 9}, actions: [hex, wait], tactics: [hex, wait]}\n"
                           "  troll: {stats: {hp: 50}, actions: [wait], tactics: [wait]}\n"
                           "  rat: {like: troll, stats: {hp: 1}}\n"
                           "heroes: [witch]\n"
                           "waves: [[troll], [rat]]\n";

static bool note_warning(void *context, const skm_error *warning) {
  assert_int_equal(warning->status, SKM_OK);
  assert_true(warning->line > 0);
  skm_put_format(context, "%s\n", warning->message);
  return true;
}

static bool refuse_warning(void *context, const skm_error *warning) {
  (void)context;
  (void)warning;
  return false;
}

/* Any adjustment fails it. */
static skm_status restore_exactly(const skm_fight *fight, const char *text, size_t size, skm_state **state,
                                  skm_error *error) {
  skm_restore_options options = {.size = sizeof options, .adjusted = refuse_warning};
  return skm_state_restore(fight, text, size, &options, state, error);
}

static void check_round_trip(const skm_state *state) {
  skm_error error;
  skm_state *copy = NULL;
  skm_state *restored = NULL;
  Output text = playing_save(state);
  playing_require(
      restore_exactly(skm_state_fight(state), text.bytes.items, text.bytes.count, &restored, &error), &error);
  Output again = playing_save(restored);
  assert_string_equal(again.bytes.items, text.bytes.items);
  assert_int_equal(skm_state_copy(state, &copy, NULL), SKM_OK);
  assert_int_equal(playing_checksum(0, restored, ENOUGH_STEPS), playing_checksum(0, copy, ENOUGH_STEPS));
  skm_output_free(&again);
  skm_output_free(&text);
  skm_state_free(copy);
  skm_state_free(restored);
}

static void check_every_step(skm_fight *fight, uint64_t seeds) {
  for (uint64_t seed = 0; seed < seeds; seed++) {
    skm_state *state = NULL;
    assert_int_equal(skm_state_start(fight, seed, &state, NULL), SKM_OK);
    for (int step = 0; step < ENOUGH_STEPS && skm_state_outcome(state) == SKM_OPEN; step++) {
      check_round_trip(state);
      assert_int_equal(playing_step(state, NULL), SKM_OK);
    }
    check_round_trip(state);
    skm_state_free(state);
  }
  skm_fight_free(fight);
}

static void a_restored_fight_goes_on_the_same_from_any_step(void **unused) {
  (void)unused;
  glob_t examples = playing_examples();
  for (size_t i = 0; i < examples.gl_pathc; i++)
    check_every_step(playing_compile_file(examples.gl_pathv[i], NULL), 2);
  globfree(&examples);
  check_every_step(playing_compile_file(PLAYING_MELEE, NULL), 8);

  check_every_step(playing_compile_file(PLAYING_GAUNTLET, NULL), 6);
  for (uint64_t seed = 0; seed < 4 * MECHANIC_COUNT; seed++)
    check_every_step(generate_fight_from(generate_recipe(seed, NOBODY_CHOOSES)), 1);

  char *melee = harness_read_file(PLAYING_MELEE, NULL);
  const char *const variants[][2] = {{"order: priority * 100 +", "initiative:"},
                                     {"choose: at_round_start\norder: priority * 100 +", "initiative:"},
                                     {"choose: at_round_start\norder: priority * 100 +", "order:"},
                                     {"tactics: random", "tactics: best"}};
  for (size_t i = 0; i < COUNT_OF(variants); i++) {
    Output variant = playing_replace(melee, variants[i][0], variants[i][1]);
    check_every_step(playing_compile(variant.bytes.items, NULL), 4);
    skm_output_free(&variant);
  }
  free(melee);
}

/* The troll is about to choose, at 38 hp and twice hexed. */
static Output save_duel(void) {
  skm_fight *fight = playing_compile(duel, NULL);
  skm_state *state = playing_start(fight, 1);
  assert_int_equal(playing_step(state, NULL), SKM_OK);
  Output text = playing_save(state);
  skm_state_free(state);
  skm_fight_free(fight);
  return text;
}

typedef struct Patch {
  const char *old, *replacement;
  skm_status status;
  const char *messages;   /* the warnings, or the error */
  const char *then_saved; /* a piece of the restored state's own save */
} Patch;

static const Patch patches[] = {
    {"damage: 10", "damage: 3", SKM_OK, "", "\"hp\" 38\n"},
    {"hp: 50", "hp: 80", SKM_OK, "", "\"hp\" 38\n"},
    {"hp: 20", "hp: 10", SKM_OK, "", "hero \"witch\"\n  stat \"mana\" 7\n"},
    {"  witch:", "  Witch:", SKM_OK, "", "hero \"Witch\""},
    {"[hex, wait], t", "[wait, hex], t", SKM_OK, "", "cooldown \"hex\" 3\n"},
    {"[rat]]", "[rat], [troll]]", SKM_BAD_INPUT, "the save has `troll` on the field, and the fight does not",
     NULL},
    {"[rat]]", "[rat x2]]", SKM_OK, "`rat` is no longer in wave 2\n", "monster \"rat_2\" wave 2\n"},
    {"hp: 50", "hp: 30", SKM_OK, "`troll.hp` goes from 38 down to its max_hp, 30\n", "wave 1\n  status"},
    {"stacks: 5", "stacks: 1", SKM_OK, "`hexed` on `troll` goes from 2 stacks to 1, the most\n",
     "stacks 1\n"},
    {"turns: 4, ", "", SKM_OK, "`hexed` on `troll` now stays until cured\n", "count 0 "},
    {"self.hp -= stacks", "'heal(source, 1)'", SKM_OK,
     "`hexed` on `troll` has no known source, so its bearer stands in\n", "source \"troll\"\n"},
    {"{hp: 50},", "{hp: 50}, immune: hexed,", SKM_OK, "`troll` loses `hexed`, which it can no longer have\n",
     "38\nmonster"},
    {"cooldown: 3, ", "", SKM_OK, "`witch` no longer has a cooldown on `hex`\n", "7\nmonster"},
    {"cost: {mana: 2}, ", "", SKM_OK, "`witch.mana` goes from 7 to 9, since it no longer changes\n",
     "\"witch\"\n  cooldown"},
    {"; shared.omens += 1", "", SKM_OK, "`shared.omens` goes from 1 to 0, since it no longer changes\n",
     "\"troll\"\nhero"},
    {"[[troll], [rat]]", "[[troll, rat]]", SKM_BAD_INPUT,
     "the fight has `rat` on the field, and the save does not", NULL},
    {"heroes:", "order: d6\nheroes:", SKM_BAD_INPUT, "the fight has a new kind of order of turns", NULL},
};

static void a_save_outlives_a_patch_or_says_why_not(void **unused) {
  (void)unused;
  Output text = save_duel();
  for (const Patch *patch = patches; patch < patches + COUNT_OF(patches); patch++) {
    Output patched = playing_replace(duel, patch->old, patch->replacement);
    skm_fight *fight = playing_compile(patched.bytes.items, NULL);
    Output warnings = playing_text();
    skm_put(&warnings, "");
    skm_restore_options options = {sizeof options, "slot 1", note_warning, &warnings};
    skm_state *state = NULL;
    skm_error error;
    skm_status status =
        skm_state_restore(fight, text.bytes.items, text.bytes.count, &options, &state, &error);
    assert_string_equal(status == SKM_OK ? warnings.bytes.items : error.message, patch->messages);
    assert_int_equal(status, patch->status);
    if (state) {
      Output saved = playing_save(state);
      if (!strstr(saved.bytes.items, patch->then_saved))
        fail_msg("no `%s` in:\n%s", patch->then_saved, saved.bytes.items);
      check_round_trip(state);
      skm_output_free(&saved);
      skm_state_free(state);
    }
    bool is_untouched = patch->messages[0] == '\0';
    assert_int_equal(restore_exactly(fight, text.bytes.items, text.bytes.count, &state, NULL),
                     is_untouched ? SKM_OK : SKM_BAD_INPUT);
    skm_state_free(state);
    skm_output_free(&warnings);
    skm_fight_free(fight);
    skm_output_free(&patched);
  }
  skm_output_free(&text);
}

/* In the fixture, the ogre is about to carry out its plan. */
static void a_plan_that_no_longer_fits_is_dropped(void **unused) {
  (void)unused;
  size_t size = 0;
  char *text = harness_read_file(format_1, &size);
  char *melee = harness_read_file(PLAYING_MELEE, NULL);
  Output patched = playing_replace(melee, "cut: {hit", "cut: {target: ally, hit");
  skm_fight *fight = playing_compile(patched.bytes.items, NULL);
  Output warnings = playing_text();
  skm_restore_options options = {sizeof options, NULL, note_warning, &warnings};
  skm_state *state = NULL;
  assert_int_equal(skm_state_restore(fight, text, size, &options, &state, NULL), SKM_OK);
  assert_non_null(strstr(warnings.bytes.items, "`ogre` drops its plan, `cut`"));
  assert_int_equal(skm_state_advance(state, NULL), SKM_OK);
  for (int i = 0; i < skm_state_event_count(state); i++)
    assert_int_not_equal(skm_state_event(state, i)->kind, SKM_EVENT_ACTION);
  check_round_trip(state);
  skm_state_free(state);
  skm_output_free(&warnings);
  skm_fight_free(fight);
  skm_output_free(&patched);

  patched = playing_replace(melee, "choose: at_round_start\norder: priority * 100 +", "order:");
  fight = playing_compile(patched.bytes.items, NULL);
  skm_error error;
  assert_int_equal(skm_state_restore(fight, text, size, NULL, &state, &error), SKM_BAD_INPUT);
  assert_string_equal(error.message,
                      "the save was made as ogre was to carry out its plan, which no longer happens");
  skm_fight_free(fight);
  skm_output_free(&patched);
  free(melee);
  free(text);
}

static void any_damage_is_refused(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(duel, NULL);
  Output text = save_duel();
  char *bytes = text.bytes.items;
  skm_state *state = NULL;
  skm_error error;
  for (size_t at = 0; at + 1 < text.bytes.count; at++) {
    assert_int_equal(skm_state_restore(fight, bytes, at, NULL, &state, NULL), SKM_BAD_INPUT);
    bytes[at] ^= 1;
    assert_int_equal(skm_state_restore(fight, bytes, text.bytes.count, NULL, &state, &error), SKM_BAD_INPUT);
    bytes[at] ^= 1;
    assert_null(state);
    if (at > strlen("skirmish save 1"))
      assert_non_null(strstr(error.message, "the save is damaged"));
  }
  Output later = playing_replace(bytes, "save 2", "save 3");
  assert_int_equal(skm_state_restore(fight, later.bytes.items, later.bytes.count, NULL, &state, &error),
                   SKM_BAD_INPUT);
  assert_non_null(strstr(error.message, "format 3"));
  skm_output_free(&later);
  skm_output_free(&text);
  skm_fight_free(fight);
}

static void a_save_survives_a_text_editor(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(duel, NULL);
  Output text = save_duel();
  Output edited = playing_text();
  skm_put(&edited, "\xEF\xBB\xBF# before the troll\r\n");
  for (const char *at = text.bytes.items; *at; at++)
    skm_put_format(&edited, *at == '\n' ? " \r%c" : "%c", *at);
  skm_state *state = NULL;
  assert_int_equal(restore_exactly(fight, edited.bytes.items, edited.bytes.count, &state, NULL), SKM_OK);
  Output again = playing_save(state);
  assert_string_equal(again.bytes.items, text.bytes.items);
  skm_output_free(&again);
  skm_state_free(state);
  skm_output_free(&edited);
  skm_output_free(&text);
  skm_fight_free(fight);
}

static void a_declared_fraction_comes_back_exactly(void **unused) {
  (void)unused;
  Output yaml = playing_replace(duel, "mana: 9", "mana: 9, luck: 0");
  skm_fight *fight = playing_compile(yaml.bytes.items, "luck");
  skm_state *state = playing_start(fight, 1);
  skm_state *restored = NULL;
  int luck = skm_fight_find(fight, SKM_KIND_STAT, "luck");
  assert_int_equal(skm_state_set_stat(state, 0, luck, -1e-7 / 3, NULL), SKM_OK);
  Output text = playing_save(state);
  assert_int_equal(restore_exactly(fight, text.bytes.items, text.bytes.count, &restored, NULL), SKM_OK);
  assert_true(skm_state_stat(restored, 0, luck) == -1e-7 / 3);
  skm_output_free(&text);
  skm_state_free(restored);
  skm_state_free(state);
  skm_fight_free(fight);
  skm_output_free(&yaml);
}

static void a_save_of_format_1_still_restores(void **unused) {
  (void)unused;
  size_t size = 0;
  char *text = harness_read_file(format_1, &size);
  skm_fight *fight = playing_compile_file(PLAYING_MELEE, NULL);
  skm_state *state = NULL;
  skm_error error;
  playing_require(restore_exactly(fight, text, size, &state, &error), &error);
  Output again = playing_save(state);
  assert_non_null(strstr(again.bytes.items, " format-1\nwave 2 round 5 turn 13\nat plan \"ogre\"\n"));
  check_round_trip(state);
  playing_checksum(0, state, ENOUGH_STEPS);
  assert_int_equal(skm_state_outcome(state), SKM_WIN);
  assert_int_equal(skm_state_round(state), 10);
  assert_true(skm_state_stat(state, 0, skm_fight_find(fight, SKM_KIND_STAT, "hp")) == 15);
  skm_output_free(&again);
  skm_state_free(state);
  skm_fight_free(fight);
  free(text);
}

static skm_state *restore_format_2(const skm_fight *fight, Output *warnings) {
  size_t size = 0;
  char *text = harness_read_file(SOURCE_DIR "/tests/fixtures/format-2.save", &size);
  skm_restore_options options = {sizeof options, NULL, note_warning, warnings};
  skm_state *state = NULL;
  skm_error error;
  skm_put(warnings, "");
  playing_require(skm_state_restore(fight, text, size, &options, &state, &error), &error);
  free(text);
  return state;
}

/* In the fixture, a riposte is offered after a cut that missed, and a lucky roll that was passed. */
static void a_save_of_format_2_restores_in_mid_action(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile_file(PLAYING_GAUNTLET, NULL);
  Output warnings = playing_text();
  skm_state *state = restore_format_2(fight, &warnings);
  assert_string_equal(warnings.bytes.items, "");
  assert_string_equal(skm_state_window(state)->name, "on_attacked");
  assert_int_equal(skm_state_event_count(state), 0);
  check_round_trip(state);
  playing_checksum(0, state, ENOUGH_STEPS);
  assert_int_equal(skm_state_outcome(state), SKM_LOSS);
  assert_int_equal(skm_state_round(state), 9);
  skm_output_free(&warnings);
  skm_state_free(state);
  skm_fight_free(fight);
}

static void a_reaction_that_a_patch_removes_goes_back_to_before_it(void **unused) {
  (void)unused;
  char *gauntlet = harness_read_file(PLAYING_GAUNTLET, NULL);
  Output patched = playing_replace(gauntlet, "if: not landed", "if: false");
  skm_fight *fight = playing_compile(patched.bytes.items, NULL);
  Output warnings = playing_text();
  skm_state *state = restore_format_2(fight, &warnings);
  assert_non_null(strstr(warnings.bytes.items, "is no longer asked to react here"));
  assert_int_equal(skm_state_prompt(state), SKM_PROMPT_TURN);
  check_round_trip(state);
  skm_output_free(&warnings);
  skm_state_free(state);
  skm_fight_free(fight);
  skm_output_free(&patched);
  free(gauntlet);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_restored_fight_goes_on_the_same_from_any_step),
      cmocka_unit_test(a_save_outlives_a_patch_or_says_why_not),
      cmocka_unit_test(a_plan_that_no_longer_fits_is_dropped),
      cmocka_unit_test(any_damage_is_refused),
      cmocka_unit_test(a_save_survives_a_text_editor),
      cmocka_unit_test(a_declared_fraction_comes_back_exactly),
      cmocka_unit_test(a_save_of_format_1_still_restores),
      cmocka_unit_test(a_save_of_format_2_restores_in_mid_action),
      cmocka_unit_test(a_reaction_that_a_patch_removes_goes_back_to_before_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
