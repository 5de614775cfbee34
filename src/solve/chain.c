/* The choice between elimination and iteration, and the iteration. That tracks the chance of being still in
 * the loop and stops when that is negligible, since a small change from one sweep to the next proves nothing.
 */
#include "solve/chain.h"

#include "script/arithmetic.h"
#include <string.h>

#define NEGLIGIBLE_REST 1e-15

/* Elimination is tried first for as long as this many sweeps would take. */
enum { SWEEPS_FOR_FIRST_TRY = 30, SWEEPS_PER_REVIEW = 64 };

void skm_chain_begin(Chain *chain) {
  chain->states.count = chain->links.count = 0;
  chain->eliminated = false;
}

void skm_chain_free(Chain *chain) {
  Resources *resources = chain->resources;
  if (!resources)
    return;
  RELEASE(resources, chain->states);
  RELEASE(resources, chain->links);
  RELEASE(resources, chain->pivots);
  RELEASE(resources, chain->factors);
  RELEASE(resources, chain->row);
  RELEASE(resources, chain->spare);
  RELEASE(resources, chain->marks);
}

static uint64_t sweep_work(const Chain *chain) {
  return chain->links.count + 2 * chain->states.count;
}

/* A row fills in from its first link on, each step as wide as the links reach. */
double skm_chain_sweeps_to_eliminate(const Chain *chain) {
  double back = 0;
  double ahead = 0;
  for (uint32_t state = 0; state < chain_size(chain); state++) {
    double lowest = 0;
    for (size_t i = chain->states.items[state].first_link; i < chain->states.items[state + 1].first_link;
         i++) {
      double distance = (double)chain->links.items[i].to - state;
      lowest = smaller(lowest, distance);
      ahead = larger(ahead, distance);
    }
    back -= lowest;
  }
  return back * ahead / (double)sweep_work(chain);
}

/* Sets `rest` to 1 for each state that has a way out, and to 0 for the others. */
static bool find_ways_out(Chain *chain, double *rest) {
  for (uint32_t state = 0; state < chain_size(chain); state++)
    rest[state] = chain->states.items[state].exit > 0;
  for (bool grew = true; grew;) {
    grew = false;
    for (uint32_t state = 0; state < chain_size(chain); state++)
      for (size_t i = chain->states.items[state].first_link;
           rest[state] == 0 && i < chain->states.items[state + 1].first_link; i++)
        if (rest[chain->links.items[i].to] > 0) {
          rest[state] = 1;
          grew = true;
        }
    if (!spend(chain->resources, chain->states.count))
      return false;
  }
  return true;
}

/* Each sweep gives the chance that is still unaccounted for. */
static double sweep_values(const Chain *chain, const double *gains, double *values, double *rest) {
  double most_rest = 0;
  for (uint32_t state = 0; state < chain_size(chain); state++) {
    const ChainState *from = &chain->states.items[state];
    double value = gains[state];
    double staying = 0;
    for (const Link *link = chain->links.items + from->first_link;
         link < chain->links.items + from[1].first_link; link++) {
      value += link->chance * values[link->to];
      staying += link->chance * rest[link->to];
    }
    values[state] = value;
    rest[state] = kept_possible(staying);
    most_rest = larger(most_rest, staying);
  }
  return most_rest;
}

static double sweep_visits(const Chain *chain, double *visits, double *rest) {
  double moved = 0;
  for (uint32_t state = chain_size(chain); state-- > 0;) {
    const ChainState *from = &chain->states.items[state];
    double arrived = kept_possible(rest[state]);
    rest[state] = 0;
    visits[state] += arrived;
    moved += arrived;
    for (const Link *link = chain->links.items + from->first_link;
         link < chain->links.items + from[1].first_link; link++)
      rest[link->to] += link->chance * arrived;
  }
  return moved;
}

/* Whether, shrinking as it did over the latest sweeps, the rest would become negligible within `sweeps` more.
 */
static bool will_settle(double rest, double earlier_rest, double sweeps) {
  double shrinking = rest / earlier_rest;
  for (uint64_t reviews = (uint64_t)smaller(sweeps / SWEEPS_PER_REVIEW, 1e15); reviews > 0; reviews /= 2) {
    if (reviews % 2)
      rest *= shrinking;
    shrinking = kept_possible(shrinking * shrinking);
  }
  return rest <= NEGLIGIBLE_REST;
}

static bool start_iterating(Chain *chain, const double *numbers, bool visits, double *scale) {
  uint32_t size = chain_size(chain);
  if (!RESIZE(chain->resources, chain->row, size) || !RESIZE(chain->resources, chain->spare, size))
    return false;
  memset(chain->row.items, 0, size * sizeof(double));
  *scale = visits ? 0 : 1;
  for (uint32_t state = 0; visits && state < size; state++)
    *scale += numbers[state];
  for (uint32_t state = 0; visits && state < size; state++)
    chain->spare.items[state] = *scale > 0 ? numbers[state] / *scale : 0;
  return visits || find_ways_out(chain, chain->spare.items);
}

/* Gives up, and moves the method on, once elimination looks the quicker. */
static bool iterate(Chain *chain, double *numbers, bool visits) {
  double scale = 0;
  if (!start_iterating(chain, numbers, visits, &scale))
    return false;
  double affordable = skm_chain_sweeps_to_eliminate(chain);
  double earlier_rest = 1;
  for (uint32_t sweeps = 1; sweeps < affordable; sweeps++) {
    if (!spend(chain->resources, sweep_work(chain)))
      return false;
    double rest = visits ? sweep_visits(chain, chain->row.items, chain->spare.items)
                         : sweep_values(chain, numbers, chain->row.items, chain->spare.items);
    if (rest <= NEGLIGIBLE_REST) {
      for (uint32_t state = 0; state < chain_size(chain); state++)
        numbers[state] = chain->row.items[state] * scale;
      chain->passes = sweeps;
      chain->shortfall = rest;
      return true;
    }
    if (sweeps % SWEEPS_PER_REVIEW != 0)
      continue;
    if (sweeps > affordable / 8 && !will_settle(rest, earlier_rest, affordable - sweeps))
      break;
    earlier_rest = rest;
  }
  chain->method = ELIMINATE;
  return true;
}

static bool solve(Chain *chain, double *numbers, bool visits) {
  enum { WORK_FOR_SMALL_LOOPS = 100000 };
  chain->passes = 0;
  chain->shortfall = 0;
  if (chain->method == ELIMINATE_IF_QUICK && !chain->eliminated) {
    if (!skm_chain_eliminate(chain, WORK_FOR_SMALL_LOOPS + SWEEPS_FOR_FIRST_TRY * sweep_work(chain)))
      return false;
    chain->method = chain->eliminated ? ELIMINATE_IF_QUICK : ITERATE;
  }
  if (chain->method == ITERATE && !iterate(chain, numbers, visits))
    return false;
  if (chain->method == ITERATE)
    return true;
  if (!chain->eliminated && !skm_chain_eliminate(chain, UINT64_MAX))
    return false;
  (visits ? skm_eliminated_visits : skm_eliminated_values)(chain, numbers);
  return spend(chain->resources, chain->factors.count + 10 * chain->states.count);
}

bool skm_chain_values(Chain *chain, double *numbers) {
  return solve(chain, numbers, false);
}

bool skm_chain_visits(Chain *chain, double *numbers) {
  return solve(chain, numbers, true);
}
