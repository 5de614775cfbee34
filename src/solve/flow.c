/* Chance flows through the states in the opposite order to that of their solving. Where the moves that are
 * played may stall, a second walk through only those first finds their loops, and each state's chance of
 * ending at all. */
#include "solve/solver.h"

#include <math.h>

typedef struct FlowPass {
  Solution *solution;
  Flow *flow;
  Valuation ending; /* of the second walk */
  Store arrivals;
  Chain chain;
  VEC(StateKey) members; /* of the component in hand */
  VEC(double) visits, stays;

  /* The lanes of a group share their tables, so these are looked up once. */
  const TransitionTable *tables[MOST_CYCLE_STATES];
  uint32_t generation;
} FlowPass;

static inline const TableMove *member_move(FlowPass *pass, size_t member, StateKey key) {
  Solution *solution = pass->solution;
  const TransitionTable *table = member < MOST_CYCLE_STATES ? pass->tables[member] : NULL;
  if (table && pass->generation == solution->tables.generation &&
      (table->move_count == 1 || !policy_is_tied(&solution->policy, key)))
    return policy_follow(&solution->policy, table, key);
  return played_move(solution, key);
}

static bool add_ending(FlowPass *pass, StateKey key, double chance) {
  Store *ends = &pass->flow->ends;
  if (isnan(store_get(ends, key)))
    return store_add(ends, key, kept_possible(chance));
  *stored_at(ends, key) += chance;
  return true;
}

static double rounds_to_an_end(const FlowPass *pass, StateKey key, const TableMove *move) {
  if (!pass->ending.met_zero)
    return move->rounds;
  double rounds = 0;
  for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->count; outcome++) {
    bool is_open = outcome < move->outcomes + move->open;
    rounds += outcome->chance * outcome->rounds *
              (is_open ? store_get(&pass->ending.values, outcome_key(outcome, key)) : 1);
  }
  return rounds;
}

/* States of the loop in hand are marked with NaNs, which adding leaves as they are. */
static inline bool pass_on(FlowPass *pass, size_t member, StateKey key, double visits) {
  enum { WORK_PER_STATE = 10 };
  if (visits == 0)
    return true;
  const TableMove *move = member_move(pass, member, key);
  if (!move)
    return false;
  visits = kept_possible(visits);
  if (pass->solution->fight->wave_total > 1 &&
      stop_kind(skm_key_stop(&pass->solution->tables.keys, key)) == STOP_WAVE &&
      !add_ending(pass, key, visits))
    return false;
  const Outcome *outcome = move->outcomes;
  const Store *arrivals = &pass->arrivals;
  for (; outcome < move->outcomes + move->open; outcome++)
    *stored_at(arrivals, outcome_key(outcome, key)) += visits * outcome->chance;
  for (; outcome < move->outcomes + move->count; outcome++)
    if (!add_ending(pass, outcome_key(outcome, key), visits * outcome->chance))
      return false;
  pass->flow->cut += visits * move->endings[ENDING_CUT];
  pass->flow->rounds += visits * rounds_to_an_end(pass, key, move);
  return spend(&pass->solution->resources, WORK_PER_STATE + move->count);
}

static bool link_state(FlowPass *pass, StateKey key, bool *leaks) {
  const TableMove *move = played_move(pass->solution, key);
  Chain *chain = &pass->chain;
  if (!move || !skm_chain_add_state(chain, 0))
    return false;
  double exit = ended_chance(move);
  for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->open; outcome++) {
    double there = *stored_at(&pass->arrivals, outcome_key(outcome, key));
    if (!isnan(there))
      exit += outcome->chance;
    else if (!chain_add_link(chain, mark_of(there), outcome->chance))
      return false;
  }
  chain->states.items[chain->states.count - 1].exit = exit;
  *leaks |= exit > 0;
  return true;
}

static void note_lasting(FlowPass *pass, const StateKey *keys, size_t count, double chance) {
  const skm_fight *fight = pass->solution->fight;
  Tables *tables = &pass->solution->tables;
  Machine *machine = &tables->enumerator.machine;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    bool lasts = true;
    /* Without revival, all the states of a loop have the same fighters standing. */
    for (size_t i = 0; lasts && i < (fight->revives ? count : 1); i++) {
      skm_key_load(&tables->keys, keys[i], machine);
      lasts = machine->cells[fight->hp + fighter] > 0;
    }
    (lasts ? pass->flow->lasting : pass->flow->falling)[fighter] += chance;
  }
  pass->flow->last_waves[machine_waves_met(machine) - 1] += chance;
}

static void stay_for_ever(FlowPass *pass, const StateKey *keys, size_t count) {
  double chance = 0;
  for (size_t i = 0; i < count; i++) {
    chance += pass->visits.items[i];
    pass->visits.items[i] = 0; /* nothing is passed on */
  }
  pass->flow->endless += kept_possible(chance);
  note_lasting(pass, keys, count, chance);
}

static bool visit_component(FlowPass *pass, const StateKey *keys, size_t count) {
  for (size_t i = 0; i < count; i++)
    *stored_at(&pass->arrivals, keys[i]) = marked((uint32_t)i);
  bool leaks = false;
  skm_chain_begin(&pass->chain);
  for (size_t i = 0; i < count; i++)
    if (!link_state(pass, keys[i], &leaks))
      return false;
  if (!leaks) {
    stay_for_ever(pass, keys, count);
    return true;
  }
  pass->chain.method = ELIMINATE_IF_QUICK;
  skm_chain_close(&pass->chain);
  return skm_chain_visits(&pass->chain, pass->visits.items);
}

static bool visit_cycle(FlowPass *pass, const StateKey *keys, size_t count) {
  double *visits = pass->visits.items;
  double *stays = pass->stays.items;
  double leaving = 0;
  double staying = 1;
  double coming_round = 0;
  for (size_t i = 0; i < count; i++) {
    const TableMove *move = member_move(pass, i, keys[i]);
    if (!move)
      return false;
    StateKey next = keys[i + 1 < count ? i + 1 : 0];
    double exit = move->endings[ENDING_CUT];
    stays[i] = 0;
    for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->count; outcome++)
      if (outcome_key(outcome, keys[i]) == next)
        stays[i] += outcome->chance;
      else
        exit += outcome->chance;
    leaving += staying * exit;
    staying *= stays[i];
    coming_round = i == 0 ? 0 : (coming_round + visits[i]) * stays[i];
  }
  visits[0] = (visits[0] + coming_round) / leaving;
  for (size_t i = 1; i < count; i++)
    visits[i] += visits[i - 1] * stays[i - 1];
  return true;
}

static bool pass_through(FlowPass *pass, ComponentShape shape, const StateKey *keys, size_t count) {
  double arrived = 0;
  for (size_t i = 0; i < count; i++)
    arrived += pass->visits.items[i] = *stored_at(&pass->arrivals, keys[i]);
  if (arrived == 0)
    return true;
  if (shape != SHAPE_LONE && !(shape == SHAPE_CYCLE ? visit_cycle : visit_component)(pass, keys, count))
    return false;
  for (size_t i = 0; i < count; i++)
    if (!pass_on(pass, i, keys[i], pass->visits.items[i]))
      return false;
  return true;
}

static bool pass_through_all(FlowPass *pass, const Valuation *ordered) {
  Resources *resources = &pass->solution->resources;
  for (size_t end = ordered->order.count; end > 0;) {
    Solved solved = {SHAPE_LONE, 1, 1};
    if (ordered->order.items[end - 1] & GROUP_FLAG)
      solved = solved_from(ordered->order.items[--end]);
    end -= solved.count;
    if (!RESERVE(resources, pass->members, solved.count) || !RESERVE(resources, pass->visits, solved.count) ||
        !RESERVE(resources, pass->stays, solved.count))
      return false;
    pass->generation = pass->solution->tables.generation;
    for (uint32_t i = 0; i < solved.count && i < MOST_CYCLE_STATES; i++)
      pass->tables[i] =
          solved.lanes > 1 ? known_table(&pass->solution->tables, ordered->order.items[end + i]) : NULL;
    for (uint32_t lane = solved.lanes; lane-- > 0;) {
      for (uint32_t i = 0; i < solved.count; i++)
        pass->members.items[i] = ordered->order.items[end + i] + lane;
      if (!pass_through(pass, solved.shape, pass->members.items, solved.count))
        return false;
    }
  }
  return true;
}

static bool flow_from_root(FlowPass *pass) {
  Solution *solution = pass->solution;
  const Valuation *ordered = &solution->main;
  if (ordered->may_stall || !ordered->keeps_order) {
    ordered = &pass->ending;
    bool walked = walk_all(&solution->walk, &pass->ending, solution->root);
    skm_walk_abandon(&solution->walk);
    if (!walked)
      return false;
  }
  if (!skm_store_zero(&pass->arrivals, &ordered->values))
    return false;
  *stored_at(&pass->arrivals, solution->root) = 1;
  return pass_through_all(pass, ordered);
}

bool skm_flow(Solution *solution, Flow *flow) {
  flow->ends = skm_solution_store(solution, false);
  if (!is_open(solution, solution->root))
    return store_add(&flow->ends, solution->root, 1);
  FlowPass pass = {.solution = solution,
                   .flow = flow,
                   .ending = {.values = skm_solution_store(solution, false),
                              .worth = {1, 1, 1, 1},
                              .policy = &solution->policy,
                              .follows_policy = true,
                              .keeps_order = true},
                   .arrivals = skm_solution_store(solution, false),
                   .chain.resources = &solution->resources};
  bool ok = flow_from_root(&pass);
  skm_valuation_clear(&pass.ending);
  skm_store_clear(&pass.arrivals);
  skm_chain_free(&pass.chain);
  RELEASE(&solution->resources, pass.members);
  RELEASE(&solution->resources, pass.visits);
  RELEASE(&solution->resources, pass.stays);
  return ok;
}
