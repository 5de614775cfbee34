/* The action value of each move in a set of decisions: looked up where the fight is solved, else from
 * rollouts. */
#include "analysis/strategy/decisions.h"
#include "base/random.h"
#include "base/threads.h"
#include <math.h>

enum { MOST_DECISION_ROLLOUTS = 200, PASS_SAMPLES = 16 };

typedef struct DecisionRating {
  DecisionSet *set;
  uint32_t rollouts;              /* for each move */
  Playout *holders[MOST_THREADS]; /* each holds a decision */
  Playout *players[MOST_THREADS]; /* each plays on from it */
} DecisionRating;

static bool needs_rating(const DecisionSet *set, const SampledDecision *decision, uint32_t move) {
  return move < decision->move_count || set->plays.items[decision->first + move] > 0;
}

/* The solution knows no pass while something is legal, but it knows where one leads. A pass among the
 * commitments leads to no state with a key, so the round is played on until one has. */
static bool look_up_pass(const DecisionRating *rating, size_t number, double *mean) {
  const DecisionSet *set = rating->set;
  const SampledDecision *decision = decision_at(set, number);
  skm_player *player = set->study->player;
  Playout *playout = rating->holders[0];
  Machine *machine = &playout->machine;
  *mean = 0;
  for (uint32_t sample = 0; sample < PASS_SAMPLES; sample++) {
    skm_decisions_load(set, number, machine);
    skm_machine_rekey(machine, random_stream(skm_study_dice(set->study, number), sample));
    skm_machine_cue_move(machine, set->moves.items[decision->first + decision->move_count]);
    Halt halt = skm_machine_run(machine);
    while (halt == HALT_STOP && set->study->is_unseen && stop_kind(machine->position.stop) == STOP_COMMIT &&
           machine->position.round == decision->position.round)
      halt = skm_playout_step(playout);
    StateKey key = 0;
    double value = 0;
    bool is_over = stop_outcome(machine->position.stop) != SKM_OPEN;
    if (halt == HALT_FAILED || !(is_over ? skm_playout_goal(playout, &value)
                                         : skm_player_locate(player, machine, &key, machine->error)))
      return false;
    *mean += (is_over ? value : skm_solution_value(player->source->solution, key)) / (double)PASS_SAMPLES;
  }
  return true;
}

static bool look_up(const DecisionRating *rating, size_t number, double *values) {
  const DecisionSet *set = rating->set;
  const SampledDecision *decision = decision_at(set, number);
  Machine *machine = &rating->holders[0]->machine;
  Advice advice = {.values = values, .chances = set->wants_mixes ? set->mixes.items + decision->first : NULL};
  machine->pauses = true;
  skm_decisions_load(set, number, machine);
  return skm_machine_list_moves(machine) &&
         skm_player_advise(set->study->player, machine, &advice, machine->error) &&
         (!needs_rating(set, decision, decision->move_count) ||
          look_up_pass(rating, number, &values[decision->move_count]));
}

static bool roll_out(const DecisionRating *rating, int worker, size_t number, double *scores) {
  const DecisionSet *set = rating->set;
  const SampledDecision *decision = decision_at(set, number);
  Machine *at = &rating->holders[worker]->machine;
  Playout *playout = rating->players[worker];
  skm_decisions_load(set, number, at);
  bool is_forced = decision->move_count == 1 && !needs_rating(set, decision, 1);
  for (uint32_t move = 0; move <= decision->move_count && needs_rating(set, decision, move); move++) {
    scores[move] = 0;
    for (uint32_t rollout = 0; rollout < rating->rollouts && !is_forced; rollout++) {
      double goal = 0;
      if (!skm_playout_try(playout, at, set->moves.items[decision->first + move],
                           random_stream(~skm_study_dice(set->study, number), rollout)) ||
          !skm_playout_goal(playout, &goal))
        return false;
      scores[move] += goal / rating->rollouts;
    }
  }
  return true;
}

static bool rate_decision(void *context, int worker, uint64_t task, skm_error *error) {
  const DecisionRating *rating = context;
  const DecisionSet *set = rating->set;
  size_t number = set->rated + (size_t)task;
  const SampledDecision *decision = decision_at(set, number);
  double *values = set->values.items + decision->first;
  rating->holders[worker]->machine.error = rating->players[worker]->machine.error = error;
  if (!(study_is_exact(set->study) ? look_up(rating, number, values)
                                   : roll_out(rating, worker, number, values)))
    return false;
  for (uint32_t move = 0; move <= decision->move_count; move++)
    values[move] = for_studied_side(set->study, values[move]) / set->study->value_unit;
  return true;
}

bool skm_decisions_rate(DecisionSet *set) {
  const StrategyStudy *study = set->study;
  const PolicySource *source = study->player->source;
  size_t count = set->decisions.count - set->rated;
  if (count == 0)
    return true;
  double moves = (double)(set->moves.count - decision_at(set, set->rated)->first - count);
  double affordable = fmin(set->rollouts / moves, MOST_DECISION_ROLLOUTS);
  DecisionRating rating = {.set = set, .rollouts = (uint32_t)fmax(affordable, 1)};
  ParallelFor loop = {.count = count,
                      .workers = study_is_exact(study) ? 1 : source->options.threads,
                      .work = rate_decision,
                      .context = &rating,
                      .progress = source_progress(source, "rating", count),
                      .weight = 1};
  bool ok = true;
  for (int worker = 0; ok && worker < loop.workers; worker++)
    ok = (rating.holders[worker] = skm_playout_create(source, FOR_SAMPLING, study->error)) &&
         (rating.players[worker] = skm_playout_create(source, FOR_SAMPLING, study->error));
  ok = ok && skm_parallel_for(&loop, study->error);
  for (int worker = 0; worker < loop.workers; worker++) {
    skm_playout_free(rating.holders[worker]);
    skm_playout_free(rating.players[worker]);
  }
  set->rated = set->decisions.count;
  return ok;
}

/* A score is the logarithm of a chance. This makes a unit of it about as much as it loses in a usual fight.
 */
static const double VALUE_OF_SCORE = 0.002;
static const double LOWEST_SCORE = -12;

static void ask_network(Playout *playout, double *values, double *mixes) {
  Activations *activations = &playout->activations;
  (void)skm_policy_evaluate(playout->source->policy, &playout->machine, activations);
  uint32_t best = skm_activations_best(activations);
  (void)skm_activations_draw(activations, &playout->policy_stream); /* for the chances */
  for (uint32_t move = 0; move < activations->move_count; move++) {
    const MoveFeatures *seen = &activations->moves[move];
    values[move] = VALUE_OF_SCORE * fmax(seen->score - activations->moves[best].score, LOWEST_SCORE);
    mixes[move] = playout->source->policy->bluffs ? seen->chance : (float)(move == best);
  }
}

static bool ask_priorities(Playout *playout, double *values, double *mixes) {
  const Move *moves = playout->machine.moves;
  uint32_t usual = 0;
  if (!skm_playout_choose(playout, &usual))
    return false;
  for (uint32_t move = 0; move < playout->machine.move_count; move++)
    values[move] = VALUE_OF_SCORE * LOWEST_SCORE * (moves[move].slot == moves[usual].slot ? 0.5 : 1);
  values[usual] = 0;
  mixes[usual] = 1;
  return true;
}

bool skm_decisions_ask_policy(DecisionSet *set) {
  const StrategyStudy *study = set->study;
  Playout *playout = skm_playout_create(study->player->source, FOR_SAMPLING, study->error);
  bool ok = playout != NULL;
  for (; ok && set->rated < set->decisions.count; set->rated++) {
    double *values = set->values.items + decision_at(set, set->rated)->first;
    double *mixes = set->mixes.items + decision_at(set, set->rated)->first;
    skm_decisions_load(set, set->rated, &playout->machine);
    if (playout->source->policy->by_priority[study->side])
      ok = ask_priorities(playout, values, mixes);
    else if ((ok = skm_machine_list_moves(&playout->machine)))
      ask_network(playout, values, mixes);
  }
  skm_playout_free(playout);
  return ok;
}
