/* Stepping a match, forwards and back. */
#include "analysis/match/match.h"

#include "base/assert.h"
#include "base/parallel.h"
#include "machine/state.h"
#include <inttypes.h>
#include <skirmish/story.h>

enum { USUAL_MAX_TURNS = 10000, USUAL_TRIES = 100000, USUAL_SEARCH_TURNS = 20000000 };

skm_record *skm_match_record(skm_match *match) {
  return match->record;
}

/* The only move is a pass or a replacement. */
static bool is_forced(const skm_state *state) {
  return skm_state_choice_count(state) == 1 && skm_state_choice(state, 0).action == SKM_NONE;
}

/* Whether a move without an action can be a real choice. There a forced one is recorded as made by tactics,
 * so that undo can tell the two apart. */
static bool offers_passes(const skm_fight *fight) {
  return fight->has_reactions || fight->has_bench;
}

bool skm_match_waits(const skm_match *match) {
  const skm_state *state = match_state(match);
  return skm_record_is_human(match->record, skm_state_chooser(state)) && !is_forced(state);
}

bool skm_match_need_player(skm_match *match, int usual_effort, skm_error *error) {
  skm_odds_options options = match->options;
  options.seed = 1; /* not that of the dice, so that a seed found by trying many gives that fight again */
  options.max_turns = 0;
  options.effort = options.effort ? options.effort : usual_effort;
  return match->player || skm_player_create(match->fight, &options, &match->player, error) == SKM_OK;
}

static bool choose(skm_match *match, const skm_state *state, skm_choice *choice, skm_error *error) {
  *choice = skm_state_choice(state, 0);
  if (skm_state_fight(state) == match->fight && skm_state_choice_count(state) == 1)
    return true;
  return skm_match_need_player(match, 0, error) &&
         skm_player_choose(match->player, state, choice, error) == SKM_OK;
}

skm_status skm_match_choose(skm_match *match, const skm_state *state, int *index, skm_error *error) {
  skm_error failure;
  skm_choice choice;
  bool ok = choose(match, state, &choice, &failure);
  if (ok)
    *index = skm_state_find_choice(state, choice);
  return skm_finish(ok, &failure, error);
}

static bool step(skm_match *match, skm_error *error) {
  const skm_state *state = match_state(match);
  const skm_fighter *chooser = skm_fight_fighter(match->fight, skm_state_chooser(state));
  if (!chooser)
    return skm_record_advance(match->record, error) == SKM_OK;
  if (chooser->tactics != SKM_TACTICS_BEST || (is_forced(state) && offers_passes(match->fight)))
    return skm_record_apply_tactics(match->record, error) == SKM_OK;
  skm_choice choice;
  return choose(match, state, &choice, error) && skm_record_apply(match->record, choice, error) == SKM_OK;
}

skm_status skm_match_step(skm_match *match, skm_error *error) {
  skm_error failure;
  return skm_finish(step(match, &failure), &failure, error);
}

/* Replaces the record with an empty one that has the same seats. */
static bool restart(skm_match *match, uint64_t seed, skm_error *error) {
  if (seed == skm_record_seed(match->record)) {
    if (skm_record_rewind(match->record, error) != SKM_OK)
      return false;
    skm_record_cut(match->record);
    return true;
  }
  skm_record *fresh = NULL;
  if (skm_record_start(match->fight, seed, &fresh, error) != SKM_OK)
    return false;
  for (int fighter = 0; fighter < (int)match->fight->fighter_count; fighter++)
    skm_record_set_human(fresh, fighter, skm_record_is_human(match->record, fighter));
  if (match->own_fight || match->first_record)
    skm_record_free(match->record);
  else
    match->first_record = match->record;
  match->record = fresh;
  return true;
}

static bool play_seed(skm_match *match, uint64_t seed, skm_error *error) {
  int max_turns = match->options.max_turns > 0 ? match->options.max_turns : USUAL_MAX_TURNS;
  bool ok = restart(match, seed, error);
  while (ok && skm_state_outcome(match_state(match)) == SKM_OPEN &&
         skm_record_turn(match->record) <= max_turns)
    ok = step(match, error);
  return ok;
}

static bool play_until(skm_match *match, skm_outcome wanted, uint64_t tries, skm_error *error) {
  if (!skm_outcome_name(wanted))
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "there is no outcome number %d", (int)wanted);
  uint64_t first_seed = skm_record_seed(match->record);
  uint64_t most_turns = tries > 0 ? UINT64_MAX : USUAL_SEARCH_TURNS;
  Progress progress = {match->options.progress, match->options.progress_context, "searching", 0,
                       tries > 0 ? tries : USUAL_TRIES};
  for (uint64_t turns = 0; progress.done < progress.total && turns < most_turns; progress.done++) {
    if (!play_seed(match, first_seed + progress.done, error))
      return false;
    skm_outcome outcome = skm_state_outcome(match_state(match));
    if (wanted == SKM_OPEN || wanted == (outcome == SKM_OPEN ? SKM_DRAW : outcome))
      return true;
    turns += (uint64_t)skm_record_turn(match->record);
    if (!skm_progress_report(&progress, error))
      return false;
  }
  return skm_fail(error, SKM_OVER_LIMIT, NOWHERE, "no %s in %" PRIu64 " fight%s", skm_outcome_name(wanted),
                  progress.done, progress.done == 1 ? "" : "s");
}

skm_status skm_match_play_out(skm_match *match, skm_outcome wanted, uint64_t tries, skm_error *error) {
  skm_error failure;
  return skm_finish(play_until(match, wanted, tries, &failure), &failure, error);
}

/* Its number in the record, or SKM_NONE. */
static int last_choice(const skm_match *match) {
  for (int index = skm_record_position(match->record) - 1; index >= 0; index--) {
    const skm_move *move = skm_record_move(match->record, index);
    if (skm_record_is_human(match->record, move->fighter) && !move->by_tactics &&
        (move->choice.action != SKM_NONE || offers_passes(match->fight)))
      return index;
  }
  return SKM_NONE;
}

const skm_move *skm_match_last_choice(const skm_match *match) {
  return skm_record_move(match->record, last_choice(match));
}

static bool undo(skm_match *match, skm_error *error) {
  skm_record *record = match->record;
  int index = last_choice(match);
  if (index == SKM_NONE)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "there is no move to take back");
  if (skm_record_rewind(record, error) != SKM_OK)
    return false;
  while (skm_record_position(record) < index || skm_state_chooser(match_state(match)) == SKM_NONE) {
    bool done = false;
    if (skm_record_replay(record, &done, error) != SKM_OK)
      return false;
    ASSERT(!done);
  }
  skm_record_cut(record);
  return true;
}

skm_status skm_match_undo(skm_match *match, skm_error *error) {
  skm_error failure;
  return skm_finish(undo(match, &failure), &failure, error);
}
