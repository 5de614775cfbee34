/* Transient analysis of a Markov chain: the chance of being in each state is moved forward step by step,
 * until a negligible part of it is left in fights that go on. */
#include "analysis/counts.h"

enum { MOST_STEPS = 4000000 }; /* successors followed: about a second */

static const double NEGLIGIBLE = 1e-13;

typedef struct TimedState {
  StateKey key;
  uint32_t round;
  Stop stop;
} TimedState;

typedef struct Propagation {
  FightCounts *counts;
  PolicySource *source;
  Playout *playout;
  KeyTable now, next; /* a chance for each TimedState */
  double *chances;    /* of each move */
  uint64_t steps;
} Propagation;

static bool fail_as_solution(const Propagation *flow) {
  *flow->playout->machine.error = flow->source->failure;
  return false;
}

static bool count_ending(Propagation *flow, TimedState at, double chance) {
  Machine *machine = &flow->playout->machine;
  skm_solution_load(flow->source->solution, at.key, machine);
  machine->position.round = at.round;
  skm_machine_derive(machine);
  return skm_counts_count_ending(flow->counts, flow->playout, chance);
}

static bool count_moves(Propagation *flow, TimedState at, double chance) {
  Solution *solution = flow->source->solution;
  Machine *machine = &flow->playout->machine;
  uint32_t chooser = stop_fighter(at.stop);
  double *uses = flow->counts->uses[chooser];
  skm_solution_load(solution, at.key, machine);
  if (!skm_machine_list_moves(machine))
    return false;
  uint32_t pass = (uint32_t)machine->fight->fighters[chooser].about.action_count;
  double passes = uses[pass];
  uint32_t count = 0;
  if (flow->source->perfect[chooser]) {
    uses[machine->moves[skm_solution_best(solution, at.key)].slot] += chance;
  } else if (skm_solution_tactics(solution, at.key, flow->chances, &count)) {
    for (uint32_t i = 0; i < machine->move_count; i++)
      uses[machine->moves[i].slot] += chance * flow->chances[i];
    uses[pass] += chance * flow->chances[machine->move_count];
  } else {
    return fail_as_solution(flow);
  }
  if (stop_kind(at.stop) == STOP_REACTION) /* declining to react loses no turn */
    uses[pass] = passes;
  return true;
}

static bool arrive(Propagation *flow, TimedState at, double chance) {
  double *held = skm_key_table_reach(&flow->next, &at);
  if (!held)
    return skm_fail_memory(flow->playout->machine.error);
  *held += chance;
  return true;
}

static bool move_on(Propagation *flow, TimedState at, double chance) {
  if (stop_outcome(at.stop) != SKM_OPEN)
    return count_ending(flow, at, chance);
  bool picks_action = stop_kind(at.stop) == STOP_CHOICE || stop_kind(at.stop) == STOP_REACTION;
  if (picks_action && !count_moves(flow, at, chance))
    return false;
  const Successor *successors = NULL;
  size_t count = 0;
  if (!skm_solution_successors(flow->source->solution, at.key, &successors, &count))
    return fail_as_solution(flow);
  flow->steps += count + 4;
  for (const Successor *to = successors; to < successors + count; to++)
    if (!arrive(flow, (TimedState){to->key, at.round + to->rounds, to->stop}, chance * to->chance))
      return false;
  return true;
}

static bool propagate(Propagation *flow, bool *complete) {
  const Machine *origin = flow->source->origin;
  Position start = origin ? origin->position : (Position){.stop = STOP_START};
  if (!arrive(flow, (TimedState){skm_solution_root(flow->source->solution), start.round, start.stop}, 1))
    return false;
  Progress progress = source_progress(flow->source, "following", 0);
  for (double left = 1; left > NEGLIGIBLE;) {
    KeyTable emptied = flow->now;
    flow->now = flow->next;
    flow->next = emptied;
    skm_key_table_clear(&flow->next);
    flow->steps += flow->next.bucket_count / 256;
    progress.done = flow->steps;
    if (!skm_progress_report(&progress, flow->playout->machine.error))
      return false;
    left = 0;
    for (size_t i = 0; i < flow->now.count; i++) {
      double chance = *(const double *)key_table_value(&flow->now, i);
      left += chance;
      if (flow->steps > MOST_STEPS)
        return true;
      if (!move_on(flow, *(const TimedState *)key_table_key(&flow->now, i), chance))
        return false;
    }
  }
  *complete = true;
  return true;
}

bool skm_counts_solve(FightCounts *counts, PolicySource *source, bool *complete, skm_error *error) {
  KeyTable empty = {
      .allocator = source_allocator(source), .key_size = sizeof(TimedState), .value_size = sizeof(double)};
  Propagation flow = {.counts = counts, .source = source, .now = empty, .next = empty};
  *complete = false;
  counts->weight = 1;
  flow.chances = ARENA_NEW(&counts->arena, double, source->fight->most_moves + 1);
  if (!flow.chances)
    return skm_fail_memory(error);
  flow.playout = skm_playout_create(source, FOR_SAMPLING, error);
  bool ok = flow.playout && propagate(&flow, complete);
  skm_key_table_free(&flow.now);
  skm_key_table_free(&flow.next);
  skm_playout_free(flow.playout);
  return ok;
}
