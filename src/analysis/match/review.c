/* Hints before a move, and the review after a fight. */
#include "analysis/match/match.h"
#include "base/assert.h"
#include "machine/state.h"
#include "odds/player.h"
#include <math.h>
#include <stdlib.h>

/* Estimates are slow, so only so many choices get them. */
enum { MOST_ESTIMATED = 30 };

/* Less than this is no mistake: it would not show in the figures, or may be an estimate's noise. */
static const double LEAST_EXACT_COST = 0.001, LEAST_ESTIMATED_COST = 0.03;

static const double ROUNDING = 1e-9;

static void fill_ratings(skm_match *match, const skm_state *state, const Advice *advice) {
  double sign = skm_fight_fighter(match->fight, skm_state_chooser(state))->side == SKM_HEROES ? 1 : -1;
  int count = skm_state_choice_count(state);
  double best = -INFINITY;
  for (int i = 0; i < count; i++)
    best = fmax(best, sign * advice->values[i]);
  for (int i = 0; i < count; i++) {
    double cost = best - sign * advice->values[i];
    match->ratings.items[i] =
        (skm_rating){.choice = skm_state_choice(state, i),
                     .chance = sign > 0 ? advice->wins[i] : 1 - advice->wins[i],
                     .goal = skm_fight_goal(match->fight) ? advice->values[i] : NAN,
                     .cost = cost > ROUNDING * fmax(fabs(best), 1) ? cost : 0,
                     .mix = advice->chances[i],
                     .estimated = skm_player_method(match->player) == SKM_METHOD_SEARCHED};
  }
  match->ratings.count = (size_t)count;
}

static bool rate(skm_match *match, const skm_state *state, skm_error *error) {
  size_t count = (size_t)skm_state_choice_count(state);
  size_t room = match->fight->most_moves;
  match->ratings.count = 0;
  if (!skm_check_same_fight(state, match->fight, error))
    return false;
  if (count == 0)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "nobody is choosing in this state");
  double *figures = skm_allocate(&match->allocator, 3 * room, sizeof *figures);
  if (!figures)
    return skm_fail_memory(error);
  Advice advice = {.values = figures, .wins = figures + room, .chances = figures + 2 * room};
  bool ok = (VEC_RESERVE(&match->allocator, match->ratings, count) || skm_fail_memory(error)) &&
            skm_match_need_player(match, 0, error) &&
            skm_player_advise(match->player, state->machine, &advice, error);
  if (ok)
    fill_ratings(match, state, &advice);
  skm_release(&match->allocator, figures);
  return ok;
}

skm_status skm_match_rate_state(skm_match *match, const skm_state *state, skm_error *error) {
  skm_error failure;
  return skm_finish(rate(match, state, &failure), &failure, error);
}

skm_status skm_match_rate(skm_match *match, skm_error *error) {
  return skm_match_rate_state(match, match_state(match), error);
}

const skm_rating *skm_match_rating(const skm_match *match, int index) {
  return (size_t)index < match->ratings.count ? &match->ratings.items[index] : NULL;
}

static bool judge(skm_match *match, const skm_move *move, skm_error *error) {
  /* Only large mistakes show through estimates, and the least effort finds those. */
  if (!skm_match_need_player(match, 1, error) || !rate(match, match_state(match), error))
    return false;
  const skm_state *state = match_state(match);
  int made = skm_state_find_choice(state, move->choice);
  const skm_rating *best = match->ratings.items;
  for (const skm_rating *other = best; other < match->ratings.items + match->ratings.count; other++)
    if (other->cost < best->cost || (other->cost == best->cost && other->mix > best->mix))
      best = other;
  skm_review_mistake mistake = {.move = skm_record_position(match->record),
                                .round = skm_state_round(state),
                                .fighter = move->fighter,
                                .hp = skm_state_stat(state, move->fighter, STAT_HP),
                                .made = match->ratings.items[made],
                                .best = *best};
  match->review.judged++;
  match->review.estimated |= best->estimated;
  double unit = isnan(best->goal) ? 1 : fmax(best->goal, mistake.made.goal);
  return mistake.made.cost == 0 ||
         mistake.made.cost < unit * (best->estimated ? LEAST_ESTIMATED_COST : LEAST_EXACT_COST) ||
         VEC_PUSH(&match->allocator, match->mistakes, mistake) || skm_fail_memory(error);
}

/* The record's next move, if a person chose it just now among several; else NULL. */
static const skm_move *next_choice(const skm_match *match) {
  const skm_move *move = skm_record_move(match->record, skm_record_position(match->record));
  return move && !move->by_tactics && skm_record_is_human(match->record, move->fighter) &&
                 skm_state_choice_count(match_state(match)) > 1
             ? move
             : NULL;
}

/* This also checks the whole record, so every move is known to be legal when it is judged. */
static bool count_choices(skm_match *match, skm_error *error) {
  bool ok = skm_record_rewind(match->record, error) == SKM_OK;
  for (bool done = false; ok && !done;) {
    match->review.choices += next_choice(match) != NULL;
    ok = skm_record_replay(match->record, &done, error) == SKM_OK;
  }
  return ok;
}

static bool judge_choices(skm_match *match, skm_error *error) {
  const skm_review *review = &match->review;
  bool ok = skm_record_rewind(match->record, error) == SKM_OK;
  int64_t seen = 0;
  for (bool done = false; ok && !done;) {
    const skm_move *move = next_choice(match);
    bool is_due = move && seen++ * MOST_ESTIMATED >= (int64_t)review->judged * review->choices;
    if (is_due || (move && !review->estimated))
      ok = judge(match, move, error);
    ok = ok && skm_record_replay(match->record, &done, error) == SKM_OK;
  }
  ASSERT(!ok || seen == review->choices);
  return ok;
}

static int costliest_first(const void *left, const void *right) {
  const skm_review_mistake *first = left;
  const skm_review_mistake *second = right;
  if (first->made.cost != second->made.cost)
    return first->made.cost > second->made.cost ? -1 : 1;
  return first->move - second->move;
}

skm_status skm_match_review(skm_match *match, const skm_review **review, skm_error *error) {
  skm_error failure;
  match->review = (skm_review){0};
  match->mistakes.count = 0;
  bool ok = count_choices(match, &failure) && judge_choices(match, &failure);
  match->ratings.count = 0;
  if (!ok)
    match->mistakes.count = 0;
  if (match->mistakes.count > 1)
    qsort(match->mistakes.items, match->mistakes.count, sizeof *match->mistakes.items, costliest_first);
  match->review.mistakes = (int)match->mistakes.count;
  *review = ok ? &match->review : NULL;
  return skm_finish(ok, &failure, error);
}

const skm_review_mistake *skm_match_mistake(const skm_match *match, int index) {
  return (size_t)index < match->mistakes.count ? &match->mistakes.items[index] : NULL;
}
