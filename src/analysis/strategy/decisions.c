#include "analysis/strategy/decisions.h"

#include "base/assert.h"
#include "base/lists.h"
#include "base/random.h"
#include <math.h>
#include <string.h>

/* Work is counted in plain turns. */
enum { PILOT_FIGHTS = 50, PILOT_WORK = 200000, MOST_FIGHTS = 20000, SAMPLING_WORK = 4000000 };
enum { WORK_A_DECISION = 60, STATES_FOR_FULL_WORK = 500, LEAST_WORK_SHARE = 12 };
enum { RATING_WORK = 16000000, FEWEST_DECISION_ROLLOUTS = 2 };
enum { MOST_KEY_BYTES = 64 << 20 };

typedef struct DecisionSampler {
  DecisionSet *set;
  Behaviour behaviour;
  Playout *playout;
  Playout *probe; /* asks the written tactics, which only a game's program tells of */
  double *key;
  double keep, weight; /* the chance that a choice is noted, and what it then counts for */
  uint64_t thinning;   /* a stream */
  double choices, moves, goals, stalls;
} DecisionSampler;

DecisionSet skm_decisions_open(StrategyStudy *study) {
  return (DecisionSet){.study = study,
                       .decisions = {.allocator = &study->arena.allocator,
                                     .key_size = (study->fight->state_size + 1) * sizeof(double),
                                     .value_size = sizeof(SampledDecision)}};
}

void skm_decisions_close(DecisionSet *set) {
  VEC_FREE(set->decisions.allocator, set->moves);
  VEC_FREE(set->decisions.allocator, set->plays);
  VEC_FREE(set->decisions.allocator, set->values);
  VEC_FREE(set->decisions.allocator, set->mixes);
  skm_key_table_free(&set->decisions);
}

ChoiceView skm_decisions_view(const DecisionSet *set, size_t number) {
  const SampledDecision *decision = decision_at(set, number);
  return (ChoiceView){set->study->fight, key_table_key(&set->decisions, number),
                      stop_fighter(decision->position.stop), set->moves.items + decision->first,
                      decision->move_count};
}

void skm_decisions_load(const DecisionSet *set, size_t number, Machine *machine) {
  skm_machine_load(machine, key_table_key(&set->decisions, number), &decision_at(set, number)->position);
}

static Move pass_move(const Machine *machine) {
  const skm_fight *fight = machine->fight;
  return (Move){(uint32_t)fight->fighters[stop_fighter(machine->position.stop)].about.action_count,
                fight->fighter_count};
}

static bool add_moves(DecisionSet *set, SampledDecision *decision, const Machine *machine) {
  const skm_allocator *allocator = set->decisions.allocator;
  *decision = (SampledDecision){
      .position = machine->position, .first = set->moves.count, .move_count = machine->move_count};
  for (uint32_t i = 0; i <= machine->move_count; i++)
    if (!VEC_PUSH(allocator, set->moves, i < machine->move_count ? machine->moves[i] : pass_move(machine)) ||
        !VEC_PUSH(allocator, set->plays, 0) || !VEC_PUSH(allocator, set->values, NAN) ||
        !VEC_PUSH(allocator, set->mixes, 0))
      return false;
  return true;
}

static bool note_choice(DecisionSampler *sampler, uint32_t choice) {
  DecisionSet *set = sampler->set;
  const Machine *machine = &sampler->playout->machine;
  if (machine->moves[0].slot == pass_move(machine).slot &&
      !(set->keeps_replacements && machine->move_count > 1))
    return true;
  sampler->choices++;
  sampler->moves += machine->move_count;
  if (random_fraction(&sampler->thinning) >= sampler->keep)
    return true;
  memcpy(sampler->key, machine->cells, machine->fight->state_size * sizeof(double));
  /* With rollouts each meeting is a decision of its own, so that a common state gets its share of them. */
  sampler->key[machine->fight->state_size] =
      set->for_rollouts ? (double)set->decisions.count : machine->position.stop;
  SampledDecision *decision = skm_key_table_reach(&set->decisions, sampler->key);
  if (!decision || (decision->move_count == 0 && !add_moves(set, decision, machine)))
    return skm_fail_memory(set->study->error);
  ASSERT(decision->move_count == machine->move_count && choice <= decision->move_count);
  decision->weight += sampler->weight;
  set->plays.items[decision->first + choice] += sampler->weight;
  return true;
}

static bool ask_written_tactics(const DecisionSampler *sampler, uint32_t *choice) {
  const Machine *machine = &sampler->playout->machine;
  Machine *probe = &sampler->probe->machine;
  skm_machine_load(probe, machine->cells, &machine->position);
  skm_machine_cue(probe);
  Halt halt = skm_machine_run(probe);
  for (uint32_t i = 0; halt == HALT_DECIDED && i < machine->move_count; i++)
    if (machine->moves[i].slot == probe->decision.slot && machine->moves[i].target == probe->decision.target)
      *choice = i;
  return halt != HALT_FAILED;
}

/* What tactics do where no rule fires: they pass, or bring in the frontmost from the bench. */
static uint32_t default_choice(const Machine *machine) {
  const skm_fight *fight = machine->fight;
  const Move *moves = machine->moves;
  if (stop_kind(machine->position.stop) != STOP_REPLACEMENT)
    return machine->move_count -
           ends_in_pass(fight, stop_fighter(machine->position.stop), moves, machine->move_count);
  const double *places = machine->cells + fight->positions;
  uint32_t front = 0;
  for (uint32_t i = 1; i < machine->move_count; i++)
    front = places[moves[i].target] < places[moves[front].target] ? i : front;
  return front;
}

/* Lists the moves, and gives their count for a pass that is not among them. */
static bool decide(const DecisionSampler *sampler, int role, uint32_t *choice) {
  Machine *machine = &sampler->playout->machine;
  uint32_t chooser = stop_fighter(machine->position.stop);
  const TacticList *lists = sampler->behaviour.lists;
  if (!lists &&
      (sampler->behaviour.tactics == SKM_TACTICS_BEST || fighter_plays_perfectly(machine->fight, chooser)))
    return skm_playout_choose(sampler->playout, choice);
  if (!skm_machine_list_moves(machine))
    return false;
  *choice = default_choice(machine);
  if (!lists)
    return ask_written_tactics(sampler, choice);
  ChoiceView view = {machine->fight, machine->cells, chooser, machine->moves, machine->move_count};
  for (const Tactic *rule = lists[role].rules; rule < END_OF(lists[role].rules, lists[role].count); rule++) {
    uint32_t move = skm_tactic_move(rule, &view);
    if (move < machine->move_count) {
      *choice = skm_aimed_draw(rule->aimed, &view, move, &sampler->playout->policy_stream);
      break;
    }
  }
  return true;
}

static bool play_fight(DecisionSampler *sampler, uint64_t number) {
  const StrategyStudy *study = sampler->set->study;
  Machine *machine = &sampler->playout->machine;
  skm_playout_deal(sampler->playout, NULL, skm_study_dice(study, number));
  Halt halt = HALT_STOP;
  while (halt == HALT_STOP && stop_outcome(machine->position.stop) == SKM_OPEN) {
    int role = choosing_role(study, machine->position.stop);
    uint32_t choice = 0;
    if (role == SKM_NONE) {
      halt = skm_playout_step(sampler->playout);
      continue;
    }
    if (!decide(sampler, role, &choice) || !note_choice(sampler, choice))
      return false;
    skm_machine_cue_move(machine, choice < machine->move_count ? machine->moves[choice] : pass_move(machine));
    halt = skm_machine_run(machine);
  }
  sampler->stalls += halt == HALT_TOO_LONG;
  double goal = 0;
  bool ok = halt != HALT_FAILED && skm_playout_goal(sampler->playout, &goal);
  sampler->goals += goal;
  return ok;
}

static double work_so_far(const DecisionSampler *sampler) {
  return (double)skm_playout_work(sampler->playout);
}

/* Rollouts are played by the search player, whatever the behaviour of the fights that the decisions come
 * from. */
static bool price_rollouts(DecisionSet *set) {
  const StrategyStudy *study = set->study;
  Playout *playout = skm_playout_create(study->player->source, FOR_SAMPLING, study->error);
  bool ok = playout != NULL;
  uint64_t played = 0;
  for (; ok && played < PILOT_FIGHTS && skm_playout_work(playout) < PILOT_WORK; played++) {
    skm_outcome outcome = SKM_OPEN;
    skm_playout_deal(playout, NULL, skm_study_dice(study, played));
    ok = skm_playout_finish(playout, &outcome);
  }
  if (ok) /* A rollout starts halfway through a fight, on average. */
    set->rollouts = 2.0 * (double)RATING_WORK * study->player->source->options.effort * (double)played /
                    (double)skm_playout_work(playout);
  skm_playout_free(playout);
  return ok;
}

static double sampling_work(const DecisionSet *set, size_t most) {
  const Solution *solution = set->study->player->source->solution;
  double work = set->for_rollouts ? (double)SAMPLING_WORK
                                  : fmin(fmax((double)most, 10000) * (double)WORK_A_DECISION, SAMPLING_WORK);
  double share = solution ? (double)skm_solution_size(solution) / (double)STATES_FOR_FULL_WORK : 1;
  return work * fmin(fmax(share, 1.0 / (double)LEAST_WORK_SHARE), 1);
}

/* A few fights, with nothing noted, tell how many to play and what share of their choices to keep. */
static bool plan(DecisionSampler *sampler, size_t most, uint64_t *fights) {
  DecisionSet *set = sampler->set;
  uint64_t played = 0;
  double work = sampling_work(set, most);
  while (played < PILOT_FIGHTS && work_so_far(sampler) < work / 20)
    if (!play_fight(sampler, played++))
      return false;
  *fights = (uint64_t)fmin(1 + work * (double)played / work_so_far(sampler), MOST_FIGHTS);
  double wanted = fmin((double)most, (double)MOST_KEY_BYTES / (double)set->decisions.key_size);
  double choices = fmax(sampler->choices, 1);
  if (set->for_rollouts)
    wanted =
        fmin(wanted, set->rollouts / (double)FEWEST_DECISION_ROLLOUTS / fmax(sampler->moves / choices, 1));
  sampler->keep = fmin(wanted * (double)played / choices / (double)*fights, 1);
  sampler->weight = 1 / (sampler->keep * (double)*fights);
  sampler->goals = sampler->stalls = 0;
  set->is_thinned |= sampler->keep < 1;
  return true;
}

static bool play_fights(DecisionSampler *sampler, size_t most) {
  const StrategyStudy *study = sampler->set->study;
  Progress progress = source_progress(study->player->source, "watching", 0);
  if (!plan(sampler, most, &progress.total))
    return false;
  for (; progress.done < progress.total; progress.done++)
    if (!skm_progress_report(&progress, study->error) || !play_fight(sampler, progress.done))
      return false;
  sampler->set->stalls = sampler->stalls / (double)progress.total;
  sampler->set->success = for_studied_side(study, sampler->goals / (double)progress.total);
  return true;
}

bool skm_decisions_sample(DecisionSet *set, Behaviour behaviour, size_t most) {
  StrategyStudy *study = set->study;
  DecisionSampler sampler = {
      .set = set, .behaviour = behaviour, .thinning = ~skm_study_dice(study, set->decisions.count)};
  sampler.key = skm_arena_allocate(&study->arena, 1, set->decisions.key_size);
  if (!sampler.key)
    return skm_fail_memory(study->error);
  bool ok = (!set->for_rollouts || price_rollouts(set)) &&
            (sampler.playout = skm_playout_create(study->player->source, FOR_SAMPLING, study->error)) &&
            (sampler.probe = skm_playout_create(study->player->source, FOR_PLAYING, study->error));
  if (ok) {
    sampler.probe->machine.pauses = sampler.probe->machine.halts_on_decision = true;
    ok = play_fights(&sampler, most);
  }
  skm_playout_free(sampler.playout);
  skm_playout_free(sampler.probe);
  return ok;
}
