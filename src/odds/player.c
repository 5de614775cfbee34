#include "odds/player.h"

#include "base/random.h"
#include "machine/state.h"
#include "solve/planning.h"
#include <string.h>

/* Rating a state's moves stops at whichever of these comes first, times the effort. */
enum { RATING_ROLLOUTS = 1000, RATING_WORK = 1000000 };

uint64_t skm_mix_stream(const Machine *at, uint64_t seed) {
  const Position *position = &at->position;
  uint64_t game = random_stream(seed, ~position->key);
  return random_stream(random_stream(game, (uint64_t)position->round << 32 | position->turns),
                       position->stop);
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
                                    sizeof *player + 3 * sizeof(double) * source->fight->most_moves);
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
  if (!player->unsettled && stop_kind(at->position.stop) != STOP_COMMIT &&
      skm_solution_find(solution, at, key))
    return true;
  bool done = false;
  if (!skm_solution_ask(solution, at) || !skm_solution_work(solution, 0, &done))
    return turn_to_search(player, error);
  player->unsettled = false;
  *key = skm_solution_root(solution);
  return true;
}

static bool roll_out(skm_player *player, const Machine *at, double *values, double *wins, skm_error *error) {
  const skm_odds_options *options = &player->source->options;
  Playout *playout = player->playout;
  Progress progress =
      source_progress(player->source, "thinking", (uint64_t)options->effort * RATING_ROLLOUTS);
  uint64_t work_limit = skm_playout_work(playout) + (uint64_t)options->effort * RATING_WORK;
  memset(values, 0, at->move_count * sizeof *values);
  memset(wins, 0, at->move_count * sizeof *wins);
  for (; progress.done < progress.total && skm_playout_work(playout) < work_limit; progress.done++) {
    for (uint32_t i = 0; i < at->move_count; i++) {
      double goal = 0;
      if (!skm_progress_report(&progress, error) ||
          !skm_playout_try(playout, at, at->moves[i], random_stream(~options->seed, progress.done)) ||
          !skm_playout_goal(playout, &goal))
        return false;
      values[i] += goal;
      wins[i] += playout->machine.position.stop == STOP_WIN;
    }
  }
  for (uint32_t i = 0; i < at->move_count; i++) {
    values[i] /= (double)progress.done;
    wins[i] /= (double)progress.done;
  }
  return true;
}

static void hide_enemy_plans(Machine *machine) {
  const skm_fight *fight = machine->fight;
  for (uint32_t fighter = 0;
       stop_kind(machine->position.stop) == STOP_COMMIT && fighter < fight->fighter_count; fighter++)
    if (fight->fighters[fighter].about.side != side_of(fight, machine->position.stop))
      machine->cells[fight->plans + fighter] = machine->cells[fight->plan_targets + fighter] = 0;
}

/* A policy that bluffs is asked many times over, and its mix is how often it gives each answer. */
static bool poll_policy(skm_player *player, const Machine *at, double *chances) {
  enum { POLLS = 256 };
  const PolicySource *source = player->source;
  Playout *playout = player->playout;
  int polls = source->policy->bluffs ? POLLS : 1;
  skm_playout_deal(playout, at, random_stream(source->options.seed, at->position.turns));
  playout->machine.position.turns = at->position.turns;
  hide_enemy_plans(&playout->machine);
  for (int poll = 0; poll < polls; poll++) {
    uint32_t choice = 0;
    if (!skm_playout_choose(playout, &choice))
      return false;
    chances[choice] += 1.0 / polls;
  }
  return true;
}

static uint32_t best_rated(const double *values, uint32_t count, skm_side side) {
  uint32_t best = 0;
  for (uint32_t i = 1; i < count; i++)
    if (side == SKM_HEROES ? values[i] > values[best] : values[i] < values[best])
      best = i;
  return best;
}

static bool advise_by_playing(skm_player *player, const Machine *at, const Advice *advice, skm_error *error) {
  bool is_perfect = player->source->perfect[stop_fighter(at->position.stop)];
  double *values = advice->values ? advice->values : player->figures;
  double *wins = advice->wins ? advice->wins : player->figures + at->fight->most_moves;
  player->playout->machine.error = error;
  if ((advice->values || advice->wins || !is_perfect) && !roll_out(player, at, values, wins, error))
    return false;
  if (!advice->chances)
    return true;
  memset(advice->chances, 0, at->move_count * sizeof *advice->chances);
  if (is_perfect)
    return poll_policy(player, at, advice->chances);
  advice->chances[best_rated(values, at->move_count, side_of(at->fight, at->position.stop))] = 1;
  return true;
}

bool skm_player_advise(skm_player *player, const Machine *at, const Advice *advice, skm_error *error) {
  StateKey key = 0;
  if (!skm_player_locate(player, at, &key, error))
    return false;
  if (player->source->solution) {
    if (skm_solution_advise(player->source->solution, at, advice))
      return true;
    if (!turn_to_search(player, error))
      return false;
  }
  return advise_by_playing(player, at, advice, error);
}

static bool check_question(const skm_player *player, const skm_state *state, skm_error *error) {
  return skm_check_same_fight(state, player->source->fight, error) &&
         (stop_is_choice(state->machine->position.stop) ||
          skm_fail(error, SKM_BAD_INPUT, NOWHERE, "nobody is choosing in this state"));
}

static double *room_for(skm_player *player, size_t part) {
  return player->figures + part * player->source->fight->most_moves;
}

skm_status skm_player_choose(skm_player *player, const skm_state *state, skm_choice *choice,
                             skm_error *error) {
  const Machine *at = state->machine;
  skm_error failure;
  double *chances = room_for(player, 2);
  chances[0] = 1;
  bool ok = check_question(player, state, &failure) &&
            (at->move_count == 1 || skm_player_advise(player, at, &(Advice){.chances = chances}, &failure));
  if (ok) {
    uint64_t stream = skm_mix_stream(at, player->source->options.seed);
    *choice = skm_move_choice(at->fight, at->position.stop,
                              at->moves[skm_draw_move(chances, at->move_count, &stream)]);
  }
  return skm_finish(ok, &failure, error);
}

/* The caller's array is left as it was if that fails. */
static skm_status answer(skm_player *player, const skm_state *state, const Advice *advice, const double *own,
                         double *figures, skm_error *error) {
  skm_error failure;
  bool ok =
      check_question(player, state, &failure) && skm_player_advise(player, state->machine, advice, &failure);
  if (ok)
    memcpy(figures, own, state->machine->move_count * sizeof *figures);
  return skm_finish(ok, &failure, error);
}

skm_status skm_player_rate_goal(skm_player *player, const skm_state *state, double *goals, skm_error *error) {
  Advice advice = {.values = room_for(player, 0),
                   .wins = player->source->fight->model->goal ? NULL : room_for(player, 1)};
  return answer(player, state, &advice, advice.values, goals, error);
}

skm_status skm_player_rate(skm_player *player, const skm_state *state, double *wins, skm_error *error) {
  Advice advice = {.wins = room_for(player, 1)};
  return answer(player, state, &advice, advice.wins, wins, error);
}

skm_status skm_player_mix(skm_player *player, const skm_state *state, double *chances, skm_error *error) {
  Advice advice = {.chances = room_for(player, 2)};
  return answer(player, state, &advice, advice.chances, chances, error);
}
