#include "analysis/strategy/policy_table.h"
#include "base/random.h"
#include "machine/state.h"
#include "support/generator.h"
#include "support/harness.h"
#include "support/playing.h"
#include "support/unit.h"

#include <math.h>
#include <skirmish/strategy.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIGHTS = 1000, MOST_STEPS = 2000 };

static skm_definition *load(const char *yaml, const skm_allocator *allocator) {
  skm_load_options options = {.size = sizeof options, .allocator = allocator};
  skm_definition *definition = NULL;
  skm_error error;
  playing_require(skm_definition_load("test.yaml", yaml, strlen(yaml), &options, &definition, &error),
                  &error);
  return definition;
}

static skm_definition *generate(uint64_t seed, Players players) {
  Output text = generate_text_from(generate_recipe(seed, players));
  skm_definition *definition = load(text.bytes.items, NULL);
  skm_output_free(&text);
  return definition;
}

static skm_fight *compile(const skm_definition *definition) {
  skm_fight *fight = NULL;
  skm_error error;
  playing_require(skm_fight_compile(definition, &fight, &error), &error);
  return fight;
}

static skm_strategy *study(const skm_definition *definition, const char *who, bool distill) {
  skm_odds_options odds = {.size = sizeof odds, .max_turns = 200};
  skm_strategy_options options = {.size = sizeof options, .odds = &odds, .who = who, .distill = distill};
  skm_strategy *strategy = NULL;
  skm_error error;
  playing_require(skm_strategy_compute(definition, &options, &strategy, &error), &error);
  return strategy;
}

/* A policy table's rows, sorted. */
typedef struct Rows {
  Output text;
  char **rows;
  size_t count;
  bool has_chances;
} Rows;

static int by_text(const void *left, const void *right) {
  return strcmp(*(char *const *)left, *(char *const *)right);
}

static int by_start(const void *start, const void *row) {
  return strncmp(start, *(char *const *)row, strlen(start));
}

static Rows read_policy(const skm_definition *definition, const char *who) {
  Rows table = {.text = playing_text()};
  skm_writer writer = skm_output_writer(&table.text);
  skm_strategy_options options = {.size = sizeof options, .who = who};
  skm_error error;
  playing_require(skm_strategy_write_policy(definition, &options, &writer, NULL, &error), &error);
  table.rows = calloc(table.text.bytes.count, sizeof *table.rows);
  for (char *end = strchr(table.text.bytes.items, '\n'); end[1]; end = strchr(end + 1, '\n')) {
    *end = '\0';
    table.has_chances |= table.count == 0 && strstr(table.text.bytes.items, ",chance");
    table.rows[table.count++] = end + 1;
  }
  qsort(table.rows, table.count, sizeof *table.rows, by_text);
  return table;
}

/* One of the rows with the same start as `row`, drawn by their last column. */
static char *const *draw_row(const Rows *table, char *const *row, const char *start, uint64_t *stream) {
  while (row > table->rows && by_start(start, row - 1) == 0)
    row--;
  double left = random_fraction(stream);
  while (table->has_chances && row + 1 < table->rows + table->count && by_start(start, row + 1) == 0 &&
         (left -= strtod(strrchr(*row, ',') + 1, NULL)) > 0)
    row++;
  return row;
}

static int find_named(const skm_state *state, skm_kind kind, const char *cell) {
  char name[64];
  (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(cell, ","), cell);
  return skm_fight_find(skm_state_fight(state), kind, name);
}

static skm_choice look_up(const Rows *table, const skm_state *state, uint64_t *stream) {
  Output start = playing_text();
  skm_put_policy_state(&start, state->machine);
  char *const *row = bsearch(start.bytes.items, table->rows, table->count, sizeof *table->rows, by_start);
  if (!row)
    fail_msg("no row starts with %s", start.bytes.items);
  const char *move = row ? *draw_row(table, row, start.bytes.items, stream) + start.bytes.count : ",";
  skm_choice choice = {find_named(state, SKM_KIND_ACTION, move),
                       find_named(state, SKM_KIND_FIGHTER, strchr(move, ',') + 1)};
  if (skm_state_find_choice(state, choice) == SKM_NONE)
    fail_msg("`%s` is not legal after %s", move, start.bytes.items);
  skm_output_free(&start);
  return choice;
}

/* As a game would, knowing nothing but the table. */
static double play_by_table(const skm_fight *fight, const Rows *table) {
  int wins = 0;
  uint64_t stream = 1;
  for (uint64_t seed = 0; seed < FIGHTS; seed++) {
    skm_state *state = NULL;
    assert_int_equal(skm_state_start(fight, seed, &state, NULL), SKM_OK);
    for (int step = 0; step < MOST_STEPS && skm_state_outcome(state) == SKM_OPEN; step++) {
      const skm_fighter *chooser = skm_fight_fighter(fight, skm_state_chooser(state));
      bool consults = chooser && chooser->tactics == SKM_TACTICS_BEST && skm_state_choice_count(state) > 1;
      assert_int_equal(consults ? skm_state_apply(state, look_up(table, state, &stream), NULL)
                                : playing_step(state, NULL),
                       SKM_OK);
    }
    wins += skm_state_outcome(state) == SKM_WIN;
    skm_state_free(state);
  }
  return (double)wins / (double)FIGHTS;
}

static void the_printed_policy_reaches_the_reported_value(void **unused) {
  (void)unused;
  int played = 0;
  for (uint64_t seed = 1; seed <= 30; seed++) {
    Players players = (Players)(HEROES_CHOOSE + seed % 3);
    const char *who = players == MONSTERS_CHOOSE ? "monsters" : "heroes";
    skm_definition *definition = generate(seed, players);
    assert_int_equal(skm_definition_set_tactics(definition, who, SKM_TACTICS_BEST, NULL), SKM_OK);
    skm_strategy *strategy = study(definition, who, false);
    const skm_odds *best = skm_strategy_odds(strategy, SKM_TACTICS_BEST);
    if (best->method == SKM_METHOD_EXACT && fabs(best->win - 0.5) < 0.49) {
      skm_fight *fight = compile(definition);
      Rows table = read_policy(definition, who);
      double win = play_by_table(fight, &table);
      if (fabs(win - best->win) > 4 * sqrt(best->win * (1 - best->win) / (double)FIGHTS))
        fail_msg("fight %d: the table wins %g, but %g was reported", (int)seed, win, best->win);
      played += table.count > 0;
      free(table.rows);
      skm_output_free(&table.text);
      skm_fight_free(fight);
    }
    skm_strategy_free(strategy);
    skm_definition_free(definition);
  }
  assert_true(played >= 10);
}

static double win_with_rules(skm_definition *definition, const skm_strategy *strategy) {
  const char *who = NULL;
  const char *rules = NULL;
  for (int index = 0; (rules = skm_strategy_rules(strategy, index, &who)); index++)
    assert_int_equal(skm_definition_set_rules(definition, who, rules, NULL), SKM_OK);
  skm_fight *fight = compile(definition);
  skm_odds *odds = NULL;
  assert_int_equal(skm_odds_compute(fight, NULL, &odds, NULL), SKM_OK);
  double win = odds->win;
  skm_odds_free(odds);
  skm_fight_free(fight);
  return win;
}

static void distilled_rules_do_as_reported_and_come_close_to_perfect(void **unused) {
  (void)unused;
  double written_gap = 0;
  double distilled_gap = 0;
  for (uint64_t seed = 1; seed <= 26; seed++) {
    double sign = seed % 2 ? 1 : -1;
    skm_definition *definition = generate(seed, NOBODY_CHOOSES);
    skm_strategy *strategy = study(definition, sign > 0 ? "heroes" : "monsters", true);
    const skm_odds *best = skm_strategy_odds(strategy, SKM_TACTICS_BEST);
    const skm_odds *written = skm_strategy_odds(strategy, SKM_TACTICS_WRITTEN);
    const skm_odds *distilled = skm_strategy_distilled_odds(strategy);
    if (written && distilled && best->method == SKM_METHOD_EXACT) {
      assert_true(fabs(win_with_rules(definition, strategy) - distilled->win) < 1e-9);
      double unit = isnan(best->goal) ? 1 : fmax(fmax(best->goal, written->goal), 1);
      written_gap +=
          sign * (isnan(best->goal) ? best->win - written->win : best->goal - written->goal) / unit;
      distilled_gap +=
          sign * (isnan(best->goal) ? best->win - distilled->win : best->goal - distilled->goal) / unit;
    }
    skm_strategy_free(strategy);
    skm_definition_free(definition);
  }
  assert_true(written_gap > 1 && distilled_gap < written_gap / 10);
}

/* One turn decides it. Its tactics pass a quarter of the time, and else gamble badly. */
static const char one_turn[] = "max_rounds: 1\n"
                               "actions:\n"
                               "  lunge: {hit: 80%, damage: 1}\n"
                               "  flail: {hit: 20%, damage: 1}\n"
                               "  smite: {cost: {mana: 1}, damage: 1}\n"
                               "fighters:\n"
                               "  squire: {stats: {hp: 1, mana: 0}, actions: [flail, lunge, smite], tactics: "
                               "[{use: flail, chance: 75%}]}\n"
                               "  dummy: {stats: {hp: 1}, actions: wait}\n"
                               "heroes: squire\nmonsters: dummy\n";

static void mistakes_are_weighed_by_how_often_they_arise(void **unused) {
  (void)unused;
  skm_definition *definition = load(one_turn, NULL);
  skm_strategy *strategy = study(definition, NULL, false);
  skm_definition_free(definition);
  const skm_strategy_mistake *flail = skm_strategy_mistakes(strategy, 0);
  const skm_strategy_mistake *pass = skm_strategy_mistakes(strategy, 1);
  assert_true(pass && !skm_strategy_mistakes(strategy, 2) && !skm_strategy_mistakes(strategy, -1));
  assert_string_equal(flail->advice, "lunge");
  assert_true(fabs(flail->cost - 0.6) < 1e-9 && fabs(flail->times - 0.75) < 0.02);
  assert_int_equal(pass->played, SKM_NONE);
  assert_true(fabs(pass->cost - 0.8) < 1e-9 && fabs(pass->times - 0.25) < 0.02);
  assert_int_equal(skm_strategy_actions(strategy, 0)->dominance, SKM_NEVER_BEST);
  assert_int_equal(skm_strategy_actions(strategy, 1)->dominance, SKM_ALWAYS_BEST);
  assert_int_equal(skm_strategy_actions(strategy, 2)->dominance, SKM_NEVER_MATTERS);
  const skm_strategy_move *opening = skm_strategy_opening(strategy, 0);
  assert_string_equal(skm_fight_name(skm_strategy_fight(strategy), SKM_KIND_ACTION, opening->choice.action),
                      "lunge");
  assert_true(fabs(opening->win - 0.8) < 1e-9 && !skm_strategy_opening(strategy, 2));
  assert_int_equal(skm_strategy_line(strategy, 0)->choice.action, opening->choice.action);
  assert_int_equal(skm_strategy_summarize(strategy)->line_outcome, SKM_WIN);
  skm_strategy_free(strategy);
}

static void any_allocation_may_fail(void **unused) {
  (void)unused;
  Stingy stingy = {0};
  skm_allocator allocator = harness_allocator(&stingy);
  skm_definition *definition = load(one_turn, &allocator);
  skm_strategy_options options = {.size = sizeof options, .distill = true};
  size_t held = stingy.held;
  for (stingy.refuse = 1;; stingy.refuse++) {
    skm_strategy *strategy = NULL;
    stingy.requests = 0;
    skm_status status = skm_strategy_compute(definition, &options, &strategy, NULL);
    skm_strategy_free(strategy);
    assert_int_equal(stingy.held, held);
    assert_int_equal(status, stingy.requests < stingy.refuse ? SKM_OK : SKM_NO_MEMORY);
    if (status == SKM_OK)
      break;
  }
  skm_definition_free(definition);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_printed_policy_reaches_the_reported_value),
      cmocka_unit_test(distilled_rules_do_as_reported_and_come_close_to_perfect),
      cmocka_unit_test(mistakes_are_weighed_by_how_often_they_arise),
      cmocka_unit_test(any_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
