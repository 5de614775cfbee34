/* What holds at every kind of stop, and the tables that describe a state. */
#include "machine/disassemble.h"
#include "machine/state.h"
#include "support/generator.h"
#include "support/playing.h"
#include "support/unit.h"

#include <string.h>

enum { MOST_STEPS = 300 };

static void every_kind_has_its_row(void **unused) {
  (void)unused;
  for (CellKind kind = 0; kind < CELL_KINDS; kind++)
    assert_non_null(skm_cell_traits(kind)->description);
  for (StopKind kind = 0; kind < STOP_KINDS; kind++)
    assert_non_null(skm_stop_traits[kind].word);
}

/* Gives how many reactions it met. */
static int check_programs_agree(const skm_fight *fight, uint64_t seed) {
  skm_error error;
  Machine machines[PURPOSES];
  for (Purpose purpose = 0; purpose < PURPOSES; purpose++) {
    assert_true(skm_machine_init(&machines[purpose], fight, purpose, &fight->arena.allocator, &error));
    machines[purpose].pauses = true;
  }
  int reactions = 0;
  skm_machine_restart(machines, seed);
  for (int step = 0; step < MOST_STEPS && stop_outcome(machines->position.stop) == SKM_OPEN; step++) {
    for (Purpose purpose = 1; purpose < PURPOSES; purpose++)
      skm_machine_load(&machines[purpose], machines->cells, &machines->position);
    for (Machine *machine = machines; machine < machines + PURPOSES; machine++) {
      skm_machine_cue(machine);
      Halt halt = skm_machine_run(machine);
      for (; halt == HALT_DRAW; halt = skm_machine_run(machine))
        machine->pc++; /* past the OP_ORDER that hands an order of turns to the solver */
      assert_int_equal(halt, HALT_STOP);
      assert_int_equal(machine->position.stop, machines->position.stop);
      assert_memory_equal(machine->cells, machines->cells, fight->state_size * sizeof(double));
    }
    reactions += stop_kind(machines->position.stop) == STOP_REACTION;
  }
  for (Purpose purpose = 0; purpose < PURPOSES; purpose++)
    skm_machine_free(&machines[purpose]);
  return reactions;
}

/* The solver is asked about a game's state, and the sampler plays by the solver's keys. */
static void the_three_programs_share_their_states(void **unused) {
  (void)unused;
  skm_fight *gauntlet = playing_compile_file(PLAYING_GAUNTLET, NULL);
  int reactions = 0;
  for (uint64_t seed = 0; seed < 20; seed++)
    reactions += check_programs_agree(gauntlet, seed);
  assert_true(reactions > 100);
  skm_fight_free(gauntlet);
  for (uint64_t seed = 0; seed < 80; seed++) {
    FightRecipe recipe = generate_recipe(seed, NOBODY_CHOOSES);
    recipe.mechanics |= WITH(MECHANIC_REACTIONS);
    skm_fight *fight = generate_fight_from(recipe);
    check_programs_agree(fight, seed);
    skm_fight_free(fight);
  }
}

static const char parry[] = "actions:\n"
                            "  blow: {damage: 5}\n"
                            "  parry: {when: before_damage, target: self, cooldown: 0, do: amount -= 3}\n"
                            "fighters:\n"
                            "  ann: {stats: {hp: 9}, actions: [blow]}\n"
                            "  bob: {stats: {hp: 9}, actions: [blow, parry]}\n"
                            "heroes: ann\n"
                            "monsters: bob\n";

static void a_reaction_is_a_choice_in_mid_action(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(parry, NULL);
  skm_choice blow = {skm_fight_find(fight, SKM_KIND_ACTION, "blow"), 1};
  skm_choice block = {skm_fight_find(fight, SKM_KIND_ACTION, "parry"), 1};
  assert_string_equal(skm_fight_window(fight, 1, block.action), "before_damage");
  assert_null(skm_fight_window(fight, 1, blow.action));
  skm_state *state = playing_start(fight, 1);
  assert_int_equal(skm_state_prompt(state), SKM_PROMPT_TURN);
  assert_null(skm_state_window(state));
  assert_int_equal(skm_state_apply(state, blow, NULL), SKM_OK);

  assert_int_equal(skm_state_prompt(state), SKM_PROMPT_REACTION);
  assert_int_equal(skm_state_chooser(state), 1);
  const skm_window *window = skm_state_window(state);
  assert_string_equal(window->name, "before_damage");
  assert_true(window->action == blow.action && window->other == 0 && window->amount == 5);
  assert_int_equal(skm_state_choice_count(state), 2);
  assert_int_equal(skm_state_find_choice(state, (skm_choice){SKM_NONE, SKM_NONE}), 1);
  assert_int_equal(skm_state_why_not(state, (skm_choice){blow.action, 0}, NULL), SKM_REFUSED_NOT_NOW);
  assert_int_equal(skm_state_set_stat(state, 1, STAT_HP, 8, NULL), SKM_BAD_INPUT);

  skm_state *passed = NULL;
  assert_int_equal(skm_state_copy(state, &passed, NULL), SKM_OK);
  assert_int_equal(skm_state_apply(passed, skm_state_choice(passed, 1), NULL), SKM_OK);
  assert_int_equal(skm_state_apply(state, block, NULL), SKM_OK);
  assert_true(skm_state_stat(passed, 1, STAT_HP) == 4 && skm_state_stat(state, 1, STAT_HP) == 7);
  assert_int_equal(skm_state_why_not(state, block, NULL), SKM_REFUSED_NOT_NOW);
  skm_state_free(passed);
  skm_state_free(state);
  skm_fight_free(fight);
}

static void the_fallen_choose_who_comes_from_the_bench(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile("active: 1\n"
                                     "actions: {blow: {damage: 5}}\n"
                                     "fighters:\n"
                                     "  ann: {stats: {hp: 9}, deck: [blow x2], on_start: 'draw(self, 1)'}\n"
                                     "  rat: {stats: {hp: 1}, actions: [blow], tactics: [blow]}\n"
                                     "heroes: ann\n"
                                     "monsters: rat x3\n",
                                     NULL);
  int blow = skm_fight_find(fight, SKM_KIND_ACTION, "blow");
  assert_int_equal(skm_fight_active_places(fight, SKM_HEROES), 0);
  assert_int_equal(skm_fight_active_places(fight, SKM_MONSTERS), 1);
  skm_state *state = playing_start(fight, 1);
  assert_int_equal(skm_state_cards(state, 0, SKM_HAND, blow), 1);
  assert_int_equal(skm_state_why_not(state, (skm_choice){blow, 2}, NULL), SKM_REFUSED_TARGET);
  assert_int_equal(skm_state_apply(state, (skm_choice){blow, 1}, NULL), SKM_OK);
  assert_int_equal(skm_state_cards(state, 0, SKM_DISCARD_PILE, blow), 1);

  assert_int_equal(skm_state_prompt(state), SKM_PROMPT_REPLACEMENT);
  assert_int_equal(skm_state_chooser(state), 1);
  assert_int_equal(skm_state_presence(state, 1), SKM_FALLEN);
  assert_int_equal(skm_state_presence(state, 3), SKM_BENCHED);
  assert_int_equal(skm_state_choice_count(state), 2);
  assert_int_equal(skm_state_apply(state, (skm_choice){SKM_NONE, 3}, NULL), SKM_OK);
  assert_int_equal(skm_state_presence(state, 3), SKM_STANDING);
  assert_true(skm_state_stat(state, 1, STAT_POSITION) == 3);
  assert_int_equal(skm_state_why_not(state, (skm_choice){blow, 3}, NULL), SKM_REFUSED_NOT_IN_HAND);
  skm_state_free(state);
  skm_fight_free(fight);
}

/* With dice keyed by the round alone, both of its turns would roll the same. */
static void two_turns_in_a_round_roll_their_own_dice(void **unused) {
  (void)unused;
  skm_fight *fight =
      playing_compile("timeline: 50 * self.position\n"
                      "actions: {tap: {damage: d1000}}\n"
                      "fighters:\n"
                      "  ann: {stats: {hp: 9000}, actions: [tap]}\n"
                      "  bob: {stats: {hp: 9000}, actions: [wait], on_start: self.delay = 999}\n"
                      "heroes: ann\n"
                      "monsters: bob\n",
                      NULL);
  skm_state *state = playing_start(fight, 1);
  assert_int_equal(skm_state_ticks_left(state), 50);
  assert_int_equal(playing_step(state, NULL), SKM_OK);
  double first = 9000 - skm_state_stat(state, 1, STAT_HP);
  assert_int_equal(skm_state_round(state), 1);
  assert_int_equal(playing_step(state, NULL), SKM_OK);
  assert_true(9000 - skm_state_stat(state, 1, STAT_HP) != 2 * first);
  skm_state_free(state);
  skm_fight_free(fight);
}

static void a_fight_tells_its_caveats_and_waves(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile_file(PLAYING_GAUNTLET, NULL);
  const char *about = "";
  assert_int_equal(skm_fight_caveat_count(fight), 2);
  assert_string_equal(skm_fight_caveat(fight, 0, &about), "Nobody can flee.");
  assert_null(about);
  assert_string_equal(skm_fight_caveat(fight, 1, &about), "It ignores scrolls.");
  assert_string_equal(about, "hushed");
  assert_null(skm_fight_caveat(fight, 2, NULL));
  assert_true(skm_fight_stat_is_hidden(fight, SKM_NONE, 0) && !skm_fight_stat_is_hidden(fight, 0, 0));
  assert_int_equal(skm_fight_wave_total(fight), 2);
  const int numbers[] = {1, 1, 2, 2, 0};
  for (int wave = 0; wave < (int)COUNT_OF(numbers); wave++)
    assert_int_equal(skm_fight_wave_number(fight, wave), numbers[wave]);
  const char *text = NULL;
  size_t size = 0;
  assert_string_equal(skm_fight_file(fight, 0, &text, &size), PLAYING_GAUNTLET);
  assert_true(size > 100 && strstr(text, "title: A gauntlet"));
  assert_null(skm_fight_file(fight, 1, &text, &size));
  skm_fight_free(fight);
}

static void the_disassembler_names_cells_and_stops(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(parry, NULL);
  Output text = playing_text();
  skm_disassemble(fight, FOR_SAMPLING, &text);
  const char *const lines[] = {"[bob.hp] = 9\n", "STOP reaction of bob at before_damage\n",
                               "list the moves at choice of ann:\n", "MOVE [bob's cooldown of parry] 1\n"};
  for (size_t i = 0; i < COUNT_OF(lines); i++)
    if (!strstr(text.bytes.items, lines[i]))
      fail_msg("no `%s` in:\n%s", lines[i], text.bytes.items);
  skm_output_free(&text);
  skm_fight_free(fight);
}

static int count_marks(const char *formula) {
  Output yaml = playing_replace(parry, "damage: 5", formula);
  skm_fight *fight = playing_compile(yaml.bytes.items, NULL);
  const Program *program = &fight->programs[FOR_SOLVING];
  int marks = 0;
  for (uint32_t pc = 0; pc < program->length; pc++)
    marks += program->code[pc].op == OP_COMPOUND_ROLL;
  skm_fight_free(fight);
  skm_output_free(&yaml);
  return marks / 2; /* each fighter has its own copy */
}

static void only_several_dice_that_leave_hp_alone_are_a_compound_roll(void **unused) {
  (void)unused;
  assert_int_equal(count_marks("damage: 'max(d6, d8) + d4'"), 1);
  assert_int_equal(count_marks("damage: 'max(d6, d8) + self.hp + max(d2, d4)'"), 2);
  assert_int_equal(count_marks("damage: 3d6 + 1"), 0);
  assert_int_equal(count_marks("damage: d6 + self.hp + d6"), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_kind_has_its_row),
      cmocka_unit_test(the_three_programs_share_their_states),
      cmocka_unit_test(a_reaction_is_a_choice_in_mid_action),
      cmocka_unit_test(the_fallen_choose_who_comes_from_the_bench),
      cmocka_unit_test(two_turns_in_a_round_roll_their_own_dice),
      cmocka_unit_test(a_fight_tells_its_caveats_and_waves),
      cmocka_unit_test(the_disassembler_names_cells_and_stops),
      cmocka_unit_test(only_several_dice_that_leave_hp_alone_are_a_compound_roll),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
