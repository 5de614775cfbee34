/* A second walk, through only the moves that are played, puts the states in order and finds each one's chance
 * of ending at all. Chance then flows through them the other way. */
#include "odds/exact/solver.h"

#include <math.h>

#define KEY_BITS (IN_LOOP - 1)

typedef struct Current {
  Solution *solution;
  Flow *flow;
  Valuation ending; /* its values are dropped if every fight ends */
  Store arrivals;
  Chain chain;
  VEC(double) visits;
} Current;

static bool add_ending(Current *current, StateKey key, double chance) {
  Store *ends = &current->flow->ends;
  if (isnan(store_get(ends, key)))
    return store_add(ends, key, kept_possible(chance));
  *stored_at(ends, key) += chance;
  return true;
}

static double rounds_to_an_end(const Current *current, StateKey key, const TableMove *move) {
  if (!current->ending.met_zero)
    return move->rounds;
  double rounds = 0;
  for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->count; outcome++) {
    bool is_open = outcome < move->outcomes + move->open;
    rounds += outcome->chance * outcome->rounds *
              (is_open ? store_get(&current->ending.values, outcome_key(outcome, key)) : 1);
  }
  return rounds;
}

static bool tell(Current *current, StateKey key, double visits) {
  const Flow *flow = current->flow;
  return !flow->visit ||
         flow->visit(flow->context, key, skm_key_stop(&current->solution->tables.keys, key), visits);
}

/* States of the loop in hand are marked with NaNs, which adding leaves as they are. */
static bool pass_on(Current *current, StateKey key, double visits) {
  enum { WORK_PER_STATE = 10 };
  const TableMove *move = played_move(current->solution, key);
  if (!move)
    return false;
  visits = kept_possible(visits);
  const Outcome *outcome = move->outcomes;
  const Store *arrivals = &current->arrivals;
  for (; outcome < move->outcomes + move->open; outcome++)
    *stored_at(arrivals, outcome_key(outcome, key)) += visits * outcome->chance;
  for (; outcome < move->outcomes + move->count; outcome++)
    if (!add_ending(current, outcome_key(outcome, key), visits * outcome->chance))
      return false;
  current->flow->cut += visits * move->endings[ENDING_CUT];
  current->flow->rounds += visits * rounds_to_an_end(current, key, move);
  return spend(&current->solution->resources, WORK_PER_STATE + move->count) && tell(current, key, visits);
}

static bool link_state(Current *current, StateKey key, bool *leaks) {
  const TableMove *move = played_move(current->solution, key);
  Chain *chain = &current->chain;
  if (!move || !chain_add_state(chain, 0, rank_of(key, current->solution->tables.keys.hp_bits)))
    return false;
  double exit = 0;
  for (int ending = 0; ending < ENDINGS; ending++)
    exit += move->endings[ending];
  for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->open; outcome++) {
    double there = *stored_at(&current->arrivals, outcome_key(outcome, key));
    if (!isnan(there))
      exit += outcome->chance;
    else if (!chain_add_link(chain, mark_of(there), outcome->chance))
      return false;
  }
  chain->states.items[chain->states.count - 1].exit = exit;
  *leaks |= exit > 0;
  return true;
}

static void note_lasting(Current *current, const StateKey *keys, size_t count, double chance) {
  const skm_fight *fight = current->solution->fight;
  Tables *tables = &current->solution->tables;
  Machine *machine = &tables->enumerator.machine;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    bool lasts = true;
    /* Without revival, all the states of a loop have the same fighters standing. */
    for (size_t i = 0; lasts && i < (fight->revives ? count : 1); i++) {
      skm_key_load(&tables->keys, keys[i] & KEY_BITS, machine);
      lasts = machine->cells[fight->hp + fighter] > 0;
    }
    current->flow->lasting[fighter] += lasts ? chance : 0;
  }
}

static bool stay_for_ever(Current *current, const StateKey *keys, size_t count) {
  double chance = 0;
  for (size_t i = 0; i < count; i++)
    chance += current->visits.items[i];
  current->flow->endless += kept_possible(chance);
  if (current->flow->lasting)
    note_lasting(current, keys, count, chance);
  for (size_t i = 0; i < count; i++)
    if (!tell(current, keys[i] & KEY_BITS, chance))
      return false;
  return true;
}

static bool pass_through_loop(Current *current, const StateKey *keys, size_t count) {
  if (!RESERVE(&current->solution->resources, current->visits, count))
    return false;
  for (size_t i = 0; i < count; i++) {
    double *arrived = stored_at(&current->arrivals, keys[i] & KEY_BITS);
    current->visits.items[i] = *arrived;
    *arrived = marked((uint32_t)i);
  }
  bool leaks = false;
  skm_chain_begin(&current->chain);
  for (size_t i = 0; i < count; i++)
    if (!link_state(current, keys[i] & KEY_BITS, &leaks))
      return false;
  if (!leaks)
    return stay_for_ever(current, keys, count);
  current->chain.method = ELIMINATE_AS_ADDED;
  if (!chain_close(&current->chain) || !skm_chain_visits(&current->chain, current->visits.items))
    return false;
  for (size_t i = 0; i < count; i++)
    if (!pass_on(current, keys[i] & KEY_BITS, current->visits.items[i]))
      return false;
  return true;
}

static bool make_arrivals(Current *current) {
  Valuation *ending = &current->ending;
  if (!ending->met_zero) {
    current->arrivals = ending->values;
    ending->values = skm_solution_store(current->solution, false);
  }
  for (size_t i = 0; i < ending->order.count; i++) {
    StateKey key = ending->order.items[i] & KEY_BITS;
    if (!ending->met_zero)
      *stored_at(&current->arrivals, key) = 0;
    else if (!store_add(&current->arrivals, key, 0))
      return false;
  }
  *stored_at(&current->arrivals, current->solution->root) = 1;
  return true;
}

static bool pass_through_all(Current *current) {
  const StateKey *order = current->ending.order.items;
  for (size_t end = current->ending.order.count; end > 0;) {
    size_t start = end - 1;
    while ((order[start] & IN_LOOP) && !(order[start] & STARTS_LOOP))
      start--;
    if (!(order[start] & IN_LOOP
              ? pass_through_loop(current, order + start, end - start)
              : pass_on(current, order[start], *stored_at(&current->arrivals, order[start]))))
      return false;
    end = start;
  }
  return true;
}

bool skm_flow(Solution *solution, Flow *flow) {
  flow->ends = skm_solution_store(solution, false);
  if (!is_open(solution, solution->root))
    return store_add(&flow->ends, solution->root, 1);
  Current current = {.solution = solution,
                     .flow = flow,
                     .ending = {.values = skm_solution_store(solution, false),
                                .worth = {1, 1, 1, 1},
                                .strategy = &solution->main.values,
                                .keeps_order = true},
                     .arrivals = skm_solution_store(solution, false),
                     .chain.resources = &solution->resources};
  bool ok = walk_all(&solution->walk, &current.ending, solution->root);
  skm_walk_abandon(&solution->walk);
  ok = ok && make_arrivals(&current) && pass_through_all(&current);
  skm_valuation_clear(&current.ending);
  skm_store_clear(&current.arrivals);
  skm_chain_free(&current.chain);
  RELEASE(&solution->resources, current.visits);
  return ok;
}
