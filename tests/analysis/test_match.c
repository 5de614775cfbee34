#include "support/harness.h"
#include "support/playing.h"
#include "support/unit.h"

#include <math.h>
#include <skirmish/match.h>
#include <string.h>

/* One turn decides it. */
static const char one_turn[] = "max_rounds: 1\n"
                               "actions:\n"
                               "  lunge: {hit: 80%, damage: 1}\n"
                               "  flail: {hit: 20%, damage: 1}\n"
                               "fighters:\n"
                               "  squire: {stats: {hp: 1}, actions: [flail, lunge]}\n"
                               "  dummy: {stats: {hp: 1}, actions: wait}\n"
                               "heroes: squire\nmonsters: dummy\n";
enum { FLAIL, LUNGE };

static const skm_match_options as_heroes = {
    .size = sizeof as_heroes, .people = (const char *const[]){"heroes"}, .people_count = 1};

static skm_definition *load(const skm_allocator *allocator) {
  skm_load_options options = {.size = sizeof options, .allocator = allocator};
  skm_definition *definition = NULL;
  assert_int_equal(skm_definition_load("test.yaml", one_turn, strlen(one_turn), &options, &definition, NULL),
                   SKM_OK);
  return definition;
}

static skm_match *start(const skm_match_options *options) {
  skm_definition *definition = load(NULL);
  skm_match *match = NULL;
  assert_int_equal(skm_match_start(definition, options, &match, NULL), SKM_OK);
  skm_definition_free(definition);
  return match;
}

static const skm_state *state_of(skm_match *match) {
  return skm_record_state(skm_match_record(match));
}

/* Plays to the end, with the people always making their move number `index`. */
static skm_status play(skm_match *match, int index) {
  skm_status status = SKM_OK;
  while (status == SKM_OK && skm_state_outcome(state_of(match)) == SKM_OPEN)
    status = skm_match_waits(match)
                 ? skm_record_apply(skm_match_record(match), skm_state_choice(state_of(match), index), NULL)
                 : skm_match_step(match, NULL);
  return status;
}

static void a_bad_move_is_reviewed_and_taken_back(void **unused) {
  (void)unused;
  skm_match *match = start(&as_heroes);
  assert_int_equal(skm_match_undo(match, NULL), SKM_BAD_INPUT);
  assert_int_equal(skm_match_rate(match, NULL), SKM_BAD_INPUT);
  assert_int_equal(play(match, FLAIL), SKM_OK);
  const skm_review *review = NULL;
  assert_int_equal(skm_match_review(match, &review, NULL), SKM_OK);
  assert_true(review->choices == 1 && review->judged == 1 && review->mistakes == 1 && !review->estimated);
  const skm_review_mistake *mistake = skm_match_mistake(match, 0);
  assert_true(fabs(mistake->made.cost - 0.6) < 1e-9 && fabs(mistake->best.chance - 0.8) < 1e-9);
  assert_null(skm_match_mistake(match, 1));
  Output json = playing_text();
  skm_writer writer = skm_output_writer(&json);
  assert_int_equal(skm_match_write_review(match, &writer, NULL), SKM_OK);
  assert_non_null(strstr(json.bytes.items, "\"best\": {\"action\": \"lunge\", \"target\": \"dummy\""));

  assert_int_equal(skm_match_undo(match, NULL), SKM_OK);
  assert_true(skm_match_waits(match) && !skm_match_last_choice(match));
  assert_int_equal(skm_match_rate(match, NULL), SKM_OK);
  assert_true(skm_match_rating(match, LUNGE)->cost == 0 && !skm_match_rating(match, 2));
  assert_int_equal(skm_match_write_ratings(match, &writer, NULL), SKM_OK);
  assert_non_null(
      strstr(json.bytes.items, "[{\"action\": \"flail\", \"target\": \"dummy\", \"chance\": 0.2"));
  skm_state *other = playing_start(skm_state_fight(state_of(match)), 7);
  int index = SKM_NONE;
  assert_int_equal(skm_match_choose(match, other, &index, NULL), SKM_OK);
  assert_int_equal(skm_match_rate_state(match, other, NULL), SKM_OK);
  assert_true(index == LUNGE && skm_match_rating(match, FLAIL)->cost > 0);
  skm_state_free(other);
  assert_int_equal(play(match, LUNGE), SKM_OK);
  assert_int_equal(skm_match_review(match, &review, NULL), SKM_OK);
  assert_int_equal(review->mistakes, 0);
  skm_output_free(&json);
  skm_match_free(match);
}

static void a_read_match_keeps_its_seats_and_finds_each_outcome(void **unused) {
  (void)unused;
  skm_match *match = start(&as_heroes);
  Output text = playing_record(skm_match_record(match));
  skm_match_free(match);
  assert_int_equal(skm_match_read("game", text.bytes.items, text.bytes.count, NULL, NULL, &match, NULL),
                   SKM_OK);
  skm_output_free(&text);
  assert_int_equal(skm_match_play_out(match, SKM_DRAW, 0, NULL), SKM_OK);
  assert_int_equal(skm_state_outcome(state_of(match)), SKM_DRAW);
  assert_int_equal(skm_match_play_out(match, SKM_WIN, 0, NULL), SKM_OK);
  assert_int_equal(skm_state_outcome(state_of(match)), SKM_WIN);
  assert_int_equal(skm_match_play_out(match, SKM_LOSS, 20, NULL), SKM_OVER_LIMIT);
  assert_true(skm_record_is_human(skm_match_record(match), 0));
  skm_match_free(match);
}

static void any_allocation_may_fail(void **unused) {
  (void)unused;
  Stingy stingy = {0};
  skm_allocator allocator = harness_allocator(&stingy);
  skm_definition *definition = load(&allocator);
  size_t held = stingy.held;
  skm_status status = SKM_NO_MEMORY;
  for (stingy.refuse = 1; status != SKM_OK; stingy.refuse++) {
    skm_match *match = NULL;
    const skm_review *review = NULL;
    stingy.requests = 0;
    status = skm_match_start(definition, &as_heroes, &match, NULL);
    status = status == SKM_OK ? play(match, FLAIL) : status;
    status = status == SKM_OK ? skm_match_review(match, &review, NULL) : status;
    status = status == SKM_OK ? skm_match_undo(match, NULL) : status;
    status = status == SKM_OK ? skm_match_play_out(match, SKM_DRAW, 0, NULL) : status;
    skm_match_free(match);
    assert_int_equal(stingy.held, held);
    assert_true(status == SKM_OK || status == SKM_NO_MEMORY);
  }
  skm_definition_free(definition);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_bad_move_is_reviewed_and_taken_back),
      cmocka_unit_test(a_read_match_keeps_its_seats_and_finds_each_outcome),
      cmocka_unit_test(any_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
