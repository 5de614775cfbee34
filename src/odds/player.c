#include "odds/player.h"

#include "base/random.h"
#include "machine/state.h"
#include <string.h>

/* Rating a state's moves stops at whichever of these comes first, times the effort. */
enum { RATING_ROLLOUTS = 1000, RATING_WORK = 1000000 };

uint32_t skm_best_rated(const double *wins, uint32_t count, skm_side side) {
  const double tie = 1e-12;
  uint32_t best = 0;
  for (uint32_t i = 1; i < count; i++)
    if (side == SKM_HEROES ? wins[i] > wins[best] + tie : wins[i] < wins[best] - tie)
      best = i;
  return best;
}

bool skm_check_same_fight(const skm_state *state, const skm_fight *fight, skm_error *error) {
  return state->machine->fight == fight ||
         skm_fail(error, SKM_BAD_INPUT, NOWHERE, "the state belongs to another fight");
}

/* Does whatever is still missing, so that a player whose training was cancelled can try again. */
static bool get_ready(skm_player *player, skm_error *error) {
  PolicySource *source = player->source;
  if (!skm_policy_source_solve(source, error) || !skm_policy_source_prepare(source, error))
    return false;
  if (!player->playout)
    player->playout = skm_playout_create(source, FOR_SAMPLING, error);
  return player->playout != NULL;
}

/* A playout that was made for the solution has no room for a network. */
static bool start_afresh(skm_player *player, skm_error *error) {
  skm_playout_free(player->playout);
  player->playout = NULL;
  return get_ready(player, error);
}

/* After a failed call on the solution. */
static bool turn_to_search(skm_player *player, skm_error *error) {
  player->unsettled = true;
  return skm_policy_source_abandon_solution(player->source, error) && start_afresh(player, error);
}

/* Where both sides commit unseen, the solution has the heroes show their moves. If that matters, its play can
 * be read and its figures mislead, so the search player, which mixes its moves, takes over. */
static bool bluff_if_it_matters(skm_player *player, skm_error *error) {
  const double least_gap = 0.01;
  PolicySource *source = player->source;
  if (!source->solution || source->options.approach != SKM_AUTOMATIC ||
      !source->fight->model->commits_at_round_start || !source->chooses[SKM_HEROES] ||
      !source->chooses[SKM_MONSTERS])
    return true;
  skm_odds odds = {0};
  if (!skm_solution_odds(source->solution, true, &odds, NULL))
    return turn_to_search(player, error);
  if (odds.high - odds.low < least_gap)
    return true;
  skm_solution_free(source->solution);
  source->solution = NULL;
  source->options.approach = SKM_SEARCH;
  return start_afresh(player, error);
}

skm_player *skm_player_make(const skm_fight *fight, const bool *perfect, const skm_odds_options *options,
                            skm_error *error) {
  skm_odds_options given;
  skm_options_read(&given, sizeof given, options);
  given.from = NULL;
  PolicySource *source = skm_policy_source_create(fight, perfect, &given, error);
  return source ? skm_player_adopt(source, error) : NULL;
}

skm_player *skm_player_adopt(PolicySource *source, skm_error *error) {
  skm_player *player = skm_allocate(source_allocator(source), 1,
                                    sizeof *player + source->fight->most_moves * sizeof *player->wins);
  if (!player) {
    skm_policy_source_free(source);
    skm_fail_memory(error);
    return NULL;
  }
  player->source = source;
  if (get_ready(player, error))
    return player;
  skm_player_free(player);
  return NULL;
}

skm_status skm_player_create(const skm_fight *fight, const skm_odds_options *options, skm_player **player,
                             skm_error *error) {
  skm_error failure;
  *player = skm_player_make(fight, NULL, options, &failure);
  if (*player && !bluff_if_it_matters(*player, &failure)) {
    skm_player_free(*player);
    *player = NULL;
  }
  return skm_finish(*player != NULL, &failure, error);
}

void skm_player_free(skm_player *player) {
  if (!player)
    return;
  const skm_allocator *allocator = source_allocator(player->source);
  skm_playout_free(player->playout);
  skm_policy_source_free(player->source);
  skm_release(allocator, player);
}

skm_method skm_player_method(const skm_player *player) {
  return player->source->solution ? SKM_METHOD_EXACT : SKM_METHOD_SEARCHED;
}

bool skm_player_locate(skm_player *player, const Machine *at, StateKey *key, skm_error *error) {
  Solution *solution = player->source->solution;
  if (!solution)
    return get_ready(player, error);
  if (!player->unsettled && skm_solution_find(solution, at, key))
    return true;
  bool done = false;
  if (!skm_solution_ask(solution, at) || !skm_solution_work(solution, 0, &done))
    return turn_to_search(player, error);
  player->unsettled = false;
  *key = skm_solution_root(solution);
  return true;
}

static bool rate_by_rollouts(skm_player *player, const Machine *at, double *wins, skm_error *error) {
  const skm_odds_options *options = &player->source->options;
  Playout *playout = player->playout;
  playout->machine.error = error;
  Progress progress =
      source_progress(player->source, "thinking", (uint64_t)options->effort * RATING_ROLLOUTS);
  uint64_t work_limit = skm_playout_work(playout) + (uint64_t)options->effort * RATING_WORK;
  memset(wins, 0, at->move_count * sizeof *wins);
  for (; progress.done < progress.total && skm_playout_work(playout) < work_limit; progress.done++) {
    for (uint32_t i = 0; i < at->move_count; i++) {
      if (!skm_progress_report(&progress, error) ||
          !skm_playout_try(playout, at, at->moves[i], random_stream(~options->seed, progress.done)))
        return false;
      wins[i] += playout->machine.position.stop == STOP_WIN;
    }
  }
  for (uint32_t i = 0; i < at->move_count; i++)
    wins[i] /= (double)progress.done;
  return true;
}

bool skm_player_rate_moves(skm_player *player, const Machine *at, double *wins, skm_error *error) {
  StateKey key = 0;
  if (!skm_player_locate(player, at, &key, error))
    return false;
  uint32_t count = 0;
  if (player->source->solution) {
    if (skm_solution_rate(player->source->solution, key, wins, &count))
      return true;
    if (!turn_to_search(player, error))
      return false;
  }
  return rate_by_rollouts(player, at, wins, error);
}

static bool check_question(const skm_player *player, const skm_state *state, skm_error *error) {
  return skm_check_same_fight(state, player->source->fight, error) &&
         (stop_is_choice(state->machine->position.stop) ||
          skm_fail(error, SKM_BAD_INPUT, NOWHERE, "nobody is choosing in this state"));
}

static bool choose_for_perfect(skm_player *player, const Machine *at, uint32_t *choice, skm_error *error) {
  StateKey key = 0;
  if (!skm_player_locate(player, at, &key, error))
    return false;
  const PolicySource *source = player->source;
  if (source->solution) {
    *choice = skm_solution_best(source->solution, key);
    return true;
  }
  /* The game's key only makes bluffs differ from game to game; the dice that it stands for stay unseen. */
  uint64_t seed = source->options.seed + (source->policy->bluffs ? at->position.key : 0);
  skm_playout_deal(player->playout, at, random_stream(seed, at->position.turns));
  player->playout->machine.position.turns = at->position.turns;
  player->playout->machine.error = error;
  return skm_playout_choose(player->playout, choice);
}

static bool choose(skm_player *player, const Machine *at, uint32_t *choice, skm_error *error) {
  uint32_t chooser = stop_fighter(at->position.stop);
  if (at->move_count == 1)
    return true;
  if (player->source->perfect[chooser])
    return choose_for_perfect(player, at, choice, error);
  if (!skm_player_rate_moves(player, at, player->wins, error))
    return false;
  *choice = skm_best_rated(player->wins, at->move_count, at->fight->fighters[chooser].about.side);
  return true;
}

skm_status skm_player_choose(skm_player *player, const skm_state *state, skm_choice *choice,
                             skm_error *error) {
  const Machine *at = state->machine;
  skm_error failure;
  uint32_t index = 0;
  bool ok = check_question(player, state, &failure) && choose(player, at, &index, &failure);
  if (ok)
    *choice = skm_move_choice(at->fight, at->position.stop, at->moves[index]);
  return skm_finish(ok, &failure, error);
}

skm_status skm_player_rate(skm_player *player, const skm_state *state, double *wins, skm_error *error) {
  const Machine *at = state->machine;
  skm_error failure;
  bool ok =
      check_question(player, state, &failure) && skm_player_rate_moves(player, at, player->wins, &failure);
  if (ok)
    memcpy(wins, player->wins, at->move_count * sizeof *wins);
  return skm_finish(ok, &failure, error);
}
