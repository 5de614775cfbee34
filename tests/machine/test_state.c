#include "support/playing.h"
#include "support/unit.h"

#include <math.h>
#include <skirmish/advice.h>

static const char armoury[] = "shared: {bombs: 0, luck: 1}\n"
                              "statuses:\n"
                              "  strong: {turns: 2, modify: {atk: value * 1.5}}\n"
                              "actions:\n"
                              "  hit: {damage: self.atk * shared.luck}\n"
                              "  smash: {cooldown: 2, damage: 5, after: 'inflict(self, strong)'}\n"
                              "  zap: {cost: {mana: 3}, damage: 1}\n"
                              "  bomb: {target: all_enemies, cost: {shared.bombs: 1}, damage: 9}\n"
                              "  finish: {if: target.hp < self.reach, damage: 9}\n"
                              "  raise: {target: fallen_ally, do: target.hp = 1}\n"
                              "  sweep: {target: all_enemies, damage: 1}\n"
                              "fighters:\n"
                              "  hero:\n"
                              "    stats: {hp: 30, atk: 3, mana: 2, reach: 1}\n"
                              "    actions: [hit, smash, zap, bomb, finish, raise, sweep]\n"
                              "  orc: {stats: {hp: 20}, actions: [wait], tactics: [wait]}\n"
                              "  imp: {like: orc, stats: {hp: 5}}\n"
                              "heroes: [hero]\n"
                              "monsters: [orc, imp]\n"
                              "measures: {health: hero.hp / 2}\n";

enum { HERO, ORC, IMP };

static int find(const skm_state *state, skm_kind kind, const char *name) {
  int index = skm_fight_find(skm_state_fight(state), kind, name);
  assert_int_not_equal(index, SKM_NONE);
  return index;
}

static skm_choice move(const skm_state *state, const char *action, int target) {
  return (skm_choice){find(state, SKM_KIND_ACTION, action), target};
}

static skm_refusal why_not(const skm_state *state, const char *action, int target) {
  return skm_state_why_not(state, move(state, action, target), NULL);
}

static double stat(const skm_state *state, int fighter, const char *name) {
  return skm_state_stat(state, fighter,
                        find(state, fighter == SKM_NONE ? SKM_KIND_SHARED : SKM_KIND_STAT, name));
}

static skm_status set(skm_state *state, int fighter, const char *name, double value) {
  skm_kind kind = fighter == SKM_NONE ? SKM_KIND_SHARED : SKM_KIND_STAT;
  return skm_state_set_stat(state, fighter, find(state, kind, name), value, NULL);
}

/* Makes the hero's move, and plays on to its next. */
static void play_round(skm_state *state, const char *action, int target) {
  assert_int_equal(skm_state_apply(state, move(state, action, target), NULL), SKM_OK);
  while (skm_state_outcome(state) == SKM_OPEN && skm_state_chooser(state) != HERO)
    assert_int_equal(playing_step(state, NULL), SKM_OK);
}

static void assert_same(const skm_state *state, const skm_state *other) {
  Output text = playing_save(state);
  Output other_text = playing_save(other);
  assert_string_equal(text.bytes.items, other_text.bytes.items);
  assert_int_equal(skm_state_choice_count(state), skm_state_choice_count(other));
  for (int i = 0; i < skm_state_choice_count(state); i++)
    assert_int_equal(skm_state_find_choice(other, skm_state_choice(state, i)), i);
  skm_output_free(&text);
  skm_output_free(&other_text);
}

static void choices_come_by_action_then_target(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(armoury, NULL);
  skm_state *state = playing_start(fight, 1);
  const skm_choice wanted[] = {move(state, "hit", ORC), move(state, "hit", IMP), move(state, "smash", ORC),
                               move(state, "smash", IMP), move(state, "sweep", SKM_NONE)};
  assert_int_equal(skm_state_chooser(state), HERO);
  assert_int_equal(skm_state_choice_count(state), COUNT_OF(wanted));
  for (int i = 0; i < (int)COUNT_OF(wanted); i++)
    assert_int_equal(skm_state_find_choice(state, wanted[i]), i);
  assert_int_equal(skm_state_choice(state, COUNT_OF(wanted)).action, SKM_NONE);
  assert_int_equal(skm_state_choice(state, -1).action, SKM_NONE);
  skm_state_free(state);
  skm_fight_free(fight);
}

static void each_refusal_has_its_reason(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(armoury, NULL);
  skm_state *state = playing_start(fight, 1);
  int short_of = SKM_NONE;
  assert_int_equal(skm_state_why_not(state, move(state, "zap", ORC), &short_of), SKM_REFUSED_COST);
  assert_int_equal(short_of, find(state, SKM_KIND_STAT, "mana"));
  assert_int_equal(skm_state_why_not(state, move(state, "bomb", SKM_NONE), &short_of),
                   SKM_REFUSED_SHARED_COST);
  assert_int_equal(short_of, find(state, SKM_KIND_SHARED, "bombs"));
  assert_int_equal(skm_state_why_not(state, (skm_choice){SKM_NONE, SKM_NONE}, &short_of),
                   SKM_REFUSED_MUST_ACT);
  assert_int_equal(short_of, SKM_NONE);
  assert_int_equal(why_not(state, "hit", ORC), SKM_LEGAL);
  assert_int_equal(why_not(state, "hit", SKM_NONE), SKM_LEGAL);
  assert_int_equal(why_not(state, "hit", HERO), SKM_REFUSED_TARGET);
  assert_int_equal(why_not(state, "smash", HERO), SKM_REFUSED_TARGET);
  assert_int_equal(why_not(state, "hit", 99), SKM_REFUSED_TARGET);
  assert_int_equal(why_not(state, "sweep", ORC), SKM_REFUSED_TARGET);
  assert_int_equal(why_not(state, "raise", SKM_NONE), SKM_REFUSED_TARGET);
  assert_int_equal(why_not(state, "finish", ORC), SKM_REFUSED_CONDITION);
  assert_int_equal(why_not(state, "wait", HERO), SKM_REFUSED_NOT_KNOWN);

  play_round(state, "smash", IMP);
  assert_int_equal(why_not(state, "smash", ORC), SKM_REFUSED_COOLDOWN);
  assert_int_equal(why_not(state, "smash", SKM_NONE), SKM_REFUSED_COOLDOWN);
  assert_int_equal(why_not(state, "hit", IMP), SKM_REFUSED_TARGET);
  assert_int_equal(why_not(state, "finish", SKM_NONE), SKM_REFUSED_CONDITION);
  while (skm_state_outcome(state) == SKM_OPEN)
    play_round(state, "hit", ORC);
  assert_int_equal(why_not(state, "hit", ORC), SKM_REFUSED_NOT_CHOOSING);
  assert_int_equal(skm_state_apply_tactics(state, NULL, NULL), SKM_BAD_INPUT);
  skm_state_free(state);
  skm_fight_free(fight);
}

static void values_can_be_read(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(armoury, NULL);
  skm_state *state = playing_start(fight, 1);
  int atk = find(state, SKM_KIND_STAT, "atk");
  int strong = find(state, SKM_KIND_STATUS, "strong");
  play_round(state, "smash", IMP);
  assert_int_equal(skm_state_round(state), 2);
  assert_true(skm_state_stands(state, ORC) && !skm_state_stands(state, IMP) && !skm_state_stands(state, 3));
  assert_true(skm_state_stat(state, HERO, atk) == 3 && skm_state_modified_stat(state, HERO, atk) == 4.5);
  assert_true(skm_state_modified_stat(state, ORC, atk) == 0 && stat(state, IMP, "position") == 2);
  assert_true(stat(state, IMP, "max_hp") == 5 && stat(state, SKM_NONE, "luck") == 1);
  assert_true(isnan(skm_state_stat(state, 3, atk)) && isnan(skm_state_modified_stat(state, HERO, -1)));
  assert_int_equal(skm_state_stacks(state, HERO, strong), 1);
  assert_int_equal(skm_state_stacks(state, ORC, strong), 0);
  assert_int_equal(skm_state_turns_left(state, HERO, strong), 1);
  assert_int_equal(skm_state_cooldown(state, HERO, find(state, SKM_KIND_ACTION, "smash")), 2);
  double health = 0;
  assert_int_equal(skm_state_measure(state, 0, &health, NULL), SKM_OK);
  assert_true(health == 15);
  assert_int_equal(skm_state_measure(state, 1, &health, NULL), SKM_BAD_INPUT);
  skm_state_free(state);
  skm_fight_free(fight);
}

static void only_declared_stats_and_hp_can_be_written(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(armoury, "reach");
  skm_state *state = NULL;
  assert_int_equal(skm_state_start(fight, 1, &state, NULL), SKM_OK);
  assert_int_equal(set(state, ORC, "hp", 0), SKM_OK);
  assert_int_equal(skm_state_advance(state, NULL), SKM_OK);
  assert_int_equal(skm_state_chooser(state), HERO);
  assert_int_equal(why_not(state, "hit", ORC), SKM_REFUSED_TARGET);
  assert_int_equal(set(state, HERO, "reach", 5.5), SKM_OK);
  assert_int_equal(why_not(state, "finish", IMP), SKM_LEGAL);
  assert_int_equal(set(state, HERO, "hp", 7), SKM_OK);

  const struct {
    int fighter;
    const char *stat;
    double value;
  } refused[] = {{HERO, "atk", 4}, {HERO, "mana", 4},   {SKM_NONE, "luck", 2}, {HERO, "reach", NAN},
                 {HERO, "hp", 31}, {HERO, "hp", 0},     {HERO, "hp", 2.5},     {ORC, "hp", 1},
                 {3, "hp", 1},     {HERO, "reach", 3e9}};
  for (size_t i = 0; i < COUNT_OF(refused); i++)
    assert_int_equal(set(state, refused[i].fighter, refused[i].stat, refused[i].value), SKM_BAD_INPUT);
  play_round(state, "finish", IMP);
  assert_int_equal(skm_state_outcome(state), SKM_WIN);
  assert_true(stat(state, HERO, "hp") == 7);
  skm_state_free(state);
  skm_fight_free(fight);

  fight = playing_compile(armoury, "shared.luck");
  state = playing_start(fight, 1);
  assert_int_equal(set(state, SKM_NONE, "luck", 3), SKM_OK);
  play_round(state, "hit", ORC);
  assert_true(stat(state, ORC, "hp") == 11);
  skm_state_free(state);
  skm_fight_free(fight);
}

/* The hero has two swings at most, since the orc's second blow fells it. */
static void advice_follows_what_the_game_writes(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile("actions: {swing: {hit: self.aim, damage: 1}}\n"
                                     "fighters:\n"
                                     "  hero: {stats: {hp: 2, aim: 0}, actions: [swing, wait]}\n"
                                     "  orc: {stats: {hp: 1, aim: 1}, actions: swing}\n"
                                     "heroes: hero\n"
                                     "monsters: orc\n",
                                     "aim");
  skm_state *state = playing_start(fight, 1);
  skm_solver *solver = NULL;
  assert_int_equal(skm_solver_create(fight, NULL, &solver, NULL), SKM_OK);
  const struct {
    const char *stat;
    double value, win;
  } writes[] = {
      {"aim", 0.25, 0.4375}, {"aim", 0.5, 0.75}, {"hp", 1, 0.5}, {"aim", 0.25, 0.25}, {"aim", 1, 1}};
  for (size_t i = 0; i < COUNT_OF(writes); i++) {
    bool done = false;
    assert_int_equal(set(state, HERO, writes[i].stat, writes[i].value), SKM_OK);
    assert_int_equal(skm_solver_ask(solver, state, NULL), SKM_OK);
    assert_int_equal(skm_solver_work(solver, 0, &done, NULL), SKM_OK);
    assert_true(fabs(skm_solver_win(solver, NULL) - writes[i].win) < 1e-9);
  }
  skm_solver_free(solver);
  skm_state_free(state);
  skm_fight_free(fight);
}

static void max_hp_can_be_declared(void **unused) {
  (void)unused;
  skm_fight *fight = playing_compile(armoury, "max_hp");
  skm_state *state = playing_start(fight, 1);
  assert_int_equal(set(state, HERO, "max_hp", 29), SKM_BAD_INPUT);
  assert_int_equal(set(state, HERO, "max_hp", 40.5), SKM_BAD_INPUT);
  assert_int_equal(set(state, HERO, "max_hp", 40), SKM_OK);
  assert_int_equal(set(state, HERO, "hp", 40), SKM_OK);
  skm_state_free(state);
  skm_fight_free(fight);
}

static void a_failed_step_changes_nothing(void **unused) {
  (void)unused;
  skm_fight *fight =
      playing_compile("actions:\n"
                      "  blunder: {damage: d6, do: self.hp -= 1 / self.focus}\n"
                      "  tire: {target: self, do: self.wind -= 1}\n"
                      "  jab: {if: 1 / self.wind, damage: d20}\n"
                      "fighters:\n"
                      "  hero: {stats: {hp: 9, focus: 0, wind: 1}, actions: [blunder, tire, jab]}\n"
                      "  post: {stats: {hp: 90}, actions: wait, on_turn: hero.focus += 0}\n"
                      "initiative: self.hp\n"
                      "heroes: hero\n"
                      "monsters: post\n",
                      "wind");
  skm_state *state = playing_start(fight, 1);
  assert_int_equal(playing_step(state, NULL), SKM_OK);
  skm_state *before = NULL;
  assert_int_equal(skm_state_copy(state, &before, NULL), SKM_OK);
  const skm_event *first = skm_state_event(state, 0);

  skm_error error;
  assert_int_equal(skm_state_apply(state, move(state, "blunder", 1), &error), SKM_BAD_INPUT);
  assert_int_equal(error.line, 2);
  assert_int_equal(skm_state_apply(state, move(state, "jab", SKM_NONE), &error), SKM_BAD_INPUT);
  assert_string_equal(error.message, "that move is not legal: the action needs a target");
  assert_int_equal(set(state, HERO, "wind", 0), SKM_BAD_INPUT);
  assert_same(state, before);
  assert_ptr_equal(skm_state_event(state, 0), first);
  assert_int_equal(skm_state_event_count(state), skm_state_event_count(before));

  /* The step itself works, and listing the choices that it leads to does not. */
  assert_int_equal(skm_state_apply(state, move(state, "tire", HERO), NULL), SKM_OK);
  assert_int_equal(playing_step(state, &error), SKM_BAD_INPUT);
  assert_int_equal(error.line, 4);
  assert_int_equal(skm_state_chooser(state), 1);
  assert_int_equal(skm_state_choice_count(state), 1);
  skm_state_free(before);
  skm_state_free(state);
  skm_fight_free(fight);
}

static void ask_everything(const skm_state *state) {
  const skm_fight *fight = skm_state_fight(state);
  double value = 0;
  for (int fighter = SKM_NONE; fighter < skm_fight_count(fight, SKM_KIND_FIGHTER); fighter++) {
    for (int action = 0; action < skm_fight_count(fight, SKM_KIND_ACTION); action++) {
      skm_choice choice = {action, fighter};
      if (fighter != SKM_NONE)
        assert_int_equal(skm_state_why_not(state, choice, NULL) == SKM_LEGAL,
                         skm_state_find_choice(state, choice) != SKM_NONE);
    }
    for (int index = 0; index < skm_fight_count(fight, SKM_KIND_STAT); index++)
      skm_state_modified_stat(state, fighter, index);
  }
  for (int measure = 0; measure < skm_fight_count(fight, SKM_KIND_MEASURE); measure++)
    skm_state_measure(state, measure, &value, NULL);
}

/* A twin is asked about everything, and is given the tactics' moves directly. */
static void follow_with_twin(const char *path) {
  skm_fight *fight = playing_compile_file(path, NULL);
  for (uint64_t seed = 0; seed < 3; seed++) {
    skm_state *state = playing_start(fight, seed);
    skm_state *twin = NULL;
    assert_int_equal(skm_state_copy(state, &twin, NULL), SKM_OK);
    for (int step = 0; step < 100 && skm_state_outcome(state) == SKM_OPEN; step++) {
      ask_everything(twin);
      skm_choice choice = {SKM_NONE, SKM_NONE};
      bool chooses = skm_state_chooser(state) != SKM_NONE;
      assert_int_equal(
          chooses ? skm_state_apply_tactics(state, &choice, NULL) : skm_state_advance(state, NULL), SKM_OK);
      /* Only tactics may pass while something is legal. */
      bool is_direct = choice.action != SKM_NONE;
      assert_int_equal(is_direct ? skm_state_apply(twin, choice, NULL) : playing_step(twin, NULL), SKM_OK);
      assert_same(state, twin);
    }
    skm_state_free(twin);
    skm_state_free(state);
  }
  skm_fight_free(fight);
}

static void neither_asking_nor_tactics_touch_the_dice(void **unused) {
  (void)unused;
  glob_t examples = playing_examples();
  for (size_t i = 0; i < examples.gl_pathc; i++)
    follow_with_twin(examples.gl_pathv[i]);
  globfree(&examples);
  follow_with_twin(PLAYING_MELEE);
}

static void advancing_returns_though_nobody_ever_chooses(void **unused) {
  (void)unused;
  skm_fight *fight =
      playing_compile("statuses: {stone: {skip: true}}\n"
                      "fighters:\n"
                      "  statue: {stats: {hp: 1}, actions: wait, on_start: 'inflict(self, stone)'}\n"
                      "heroes: statue\n"
                      "monsters: statue\n",
                      NULL);
  skm_state *state = NULL;
  assert_int_equal(skm_state_start(fight, 1, &state, NULL), SKM_OK);
  for (int turn = 0; turn < 20; turn++) {
    assert_int_equal(skm_state_advance(state, NULL), SKM_OK);
    assert_int_equal(skm_state_chooser(state), SKM_NONE);
  }
  assert_int_equal(skm_state_round(state), 10);
  skm_state_free(state);
  skm_fight_free(fight);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(choices_come_by_action_then_target),
      cmocka_unit_test(each_refusal_has_its_reason),
      cmocka_unit_test(values_can_be_read),
      cmocka_unit_test(only_declared_stats_and_hp_can_be_written),
      cmocka_unit_test(advice_follows_what_the_game_writes),
      cmocka_unit_test(max_hp_can_be_declared),
      cmocka_unit_test(a_failed_step_changes_nothing),
      cmocka_unit_test(neither_asking_nor_tactics_touch_the_dice),
      cmocka_unit_test(advancing_returns_though_nobody_ever_chooses),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
