/* The choice of method, and Gauss-Seidel iteration. That tracks the chance of being still in the loop and
 * stops when that is negligible, since a small change from one sweep to the next proves nothing. */
#include "solve/chain.h"

#include "script/arithmetic.h"
#include <string.h>

#define NEGLIGIBLE_REST 2e-15

/* Elimination is tried first for as long as this many sweeps would take. */
enum { SWEEPS_FOR_FIRST_TRY = 60, SWEEPS_PER_REVIEW = 48, MOST_SWEEPS_AHEAD = 400 };

void skm_chain_begin(Chain *chain) {
  chain->states.count = chain->targets.count = chain->chances.count = 0;
  chain->run_count = 0;
}

static void share_chances(Chain *chain) {
  enum { FEWEST_WORTH_SHARING = 256 };
  if (chain->states.count < FEWEST_WORTH_SHARING)
    return;
  ChainState *last = &chain->states.items[chain->states.count - 1];
  for (uint32_t i = 0; i < SHARED_RUNS && i < chain->run_count; i++) {
    const ChainState *other = &chain->recent[i];
    if (other->link_count == last->link_count && last->link_count > 0 &&
        memcmp(chain->chances.items + other->first_chance, chain->chances.items + last->first_chance,
               last->link_count * sizeof(double)) == 0) {
      chain->chances.count = last->first_chance;
      last->first_chance = other->first_chance;
      return;
    }
  }
  chain->recent[chain->run_count++ % SHARED_RUNS] = *last;
}

bool skm_chain_add_state(Chain *chain, double exit) {
  share_chances(chain);
  if (chain->targets.count > INT32_MAX)
    return give_up(chain->resources);
  return PUSH(chain->resources, chain->states,
              (ChainState){exit, (uint32_t)chain->targets.count, (uint32_t)chain->chances.count, 0});
}

void skm_chain_close(Chain *chain) {
  chain->link_count = chain->targets.count;
  chain->eliminated = false;
}

void skm_chain_reselect(Chain *chain) {
  chain->link_count = 0;
  for (uint32_t state = 0; state < chain_size(chain); state++)
    chain->link_count += chain->states.items[state].link_count;
  chain->eliminated = false;
}

void skm_chain_free(Chain *chain) {
  Resources *resources = chain->resources;
  if (!resources)
    return;
  RELEASE(resources, chain->states);
  RELEASE(resources, chain->targets);
  RELEASE(resources, chain->chances);
  RELEASE(resources, chain->pivots);
  RELEASE(resources, chain->factors);
  RELEASE(resources, chain->row);
  RELEASE(resources, chain->marks);
}

/* A row fills in from its first link on, each step as wide as the links reach. */
double skm_chain_sweeps_to_eliminate(const Chain *chain) {
  double back = 0;
  uint32_t ahead = 0;
  for (uint32_t state = 0; state < chain_size(chain); state++) {
    const ChainState *from = &chain->states.items[state];
    uint32_t lowest = state;
    uint32_t highest = state;
    for (uint32_t i = 0; i < from->link_count; i++) {
      uint32_t to = chain->targets.items[from->first_target + i];
      lowest = fewer(lowest, to);
      highest = to > highest ? to : highest;
    }
    back += state - lowest;
    ahead = highest - state > ahead ? highest - state : ahead;
  }
  return back * ahead / (double)chain_sweep_work(chain);
}

bool skm_chain_find_ways_out(Chain *chain, double *numbers, size_t stride) {
  for (uint32_t state = 0; state < chain_size(chain); state++)
    numbers[state * stride] = chain->states.items[state].exit > 0;
  for (bool grew = true; grew;) {
    grew = false;
    for (uint32_t state = 0; state < chain_size(chain); state++) {
      const ChainState *from = &chain->states.items[state];
      for (uint32_t i = 0; numbers[state * stride] == 0 && i < from->link_count; i++)
        if (numbers[chain->targets.items[from->first_target + i] * stride] > 0) {
          numbers[state * stride] = 1;
          grew = true;
        }
    }
    if (!spend(chain->resources, chain->states.count))
      return false;
  }
  return true;
}

/* What a state has come to so far, and the chance that is still unaccounted for. */
typedef struct Iterate {
  double sum, rest;
} Iterate;

typedef struct Iteration {
  Chain *chain;
  const double *gains;
  Iterate *states;
  uint32_t settled; /* the states before this one need no more sweeps */
  uint32_t opened;  /* how many take part so far, counted from where a sweep starts */
} Iteration;

/* Two sums for each, so that one addition need not wait for the last. */
static inline Iterate follow_links(const Chain *chain, const ChainState *from, const Iterate *states) {
  const uint32_t *targets = chain->targets.items + from->first_target;
  const double *chances = chain->chances.items + from->first_chance;
  Iterate even = {0, 0};
  Iterate odd = {0, 0};
  uint32_t i = 0;
  for (; i + 1 < from->link_count; i += 2) {
    even.sum += chances[i] * states[targets[i]].sum;
    even.rest += chances[i] * states[targets[i]].rest;
    odd.sum += chances[i + 1] * states[targets[i + 1]].sum;
    odd.rest += chances[i + 1] * states[targets[i + 1]].rest;
  }
  if (i < from->link_count) {
    even.sum += chances[i] * states[targets[i]].sum;
    even.rest += chances[i] * states[targets[i]].rest;
  }
  return (Iterate){even.sum + odd.sum, even.rest + odd.rest};
}

/* Early states settle first and are then left alone. Later ones inherit their rest, so the rest that is
 * allowed rises along the chain. */
static double sweep_values(Iteration *iteration, uint64_t *work) {
  const Chain *chain = iteration->chain;
  uint32_t size = chain_size(chain);
  double allowed = NEGLIGIBLE_REST / size;
  double most_rest = iteration->opened < size;
  *work = chain_sweep_work(chain) / size * (iteration->opened - iteration->settled);
  for (uint32_t state = iteration->settled; state < iteration->opened; state++) {
    Iterate next = follow_links(chain, &chain->states.items[state], iteration->states);
    iteration->states[state] = (Iterate){iteration->gains[state] + next.sum, kept_possible(next.rest)};
    most_rest = larger(most_rest, next.rest);
  }
  while (iteration->settled < iteration->opened &&
         iteration->states[iteration->settled].rest <= allowed / 2 * iteration->settled &&
         (iteration->states[iteration->settled].sum != 0 || iteration->states[iteration->settled].rest == 0))
    iteration->settled++;
  return most_rest;
}

/* A crumb of chance waits where it is for more, unless it is the first to come there. */
static double sweep_visits(Iteration *iteration, uint64_t *work) {
  const Chain *chain = iteration->chain;
  Iterate *states = iteration->states;
  double crumb = NEGLIGIBLE_REST / 2 / chain_size(chain);
  double rest = iteration->opened < chain_size(chain);
  *work = iteration->opened;
  for (uint32_t state = chain_size(chain); state-- > chain_size(chain) - iteration->opened;) {
    double arrived = kept_possible(states[state].rest);
    rest += arrived;
    if (arrived == 0 || (arrived < crumb && states[state].sum > 0))
      continue;
    const ChainState *from = &chain->states.items[state];
    const uint32_t *targets = chain->targets.items + from->first_target;
    const double *chances = chain->chances.items + from->first_chance;
    states[state] = (Iterate){states[state].sum + arrived, 0};
    for (uint32_t i = 0; i < from->link_count; i++)
      states[targets[i]].rest += chances[i] * arrived;
    *work += from->link_count / 2;
  }
  return rest;
}

/* Whether, shrinking as it did over the latest sweeps, the rest would soon become negligible. */
static bool will_settle(double rest, double earlier_rest) {
  double shrinking = rest / earlier_rest;
  for (int reviews = MOST_SWEEPS_AHEAD / SWEEPS_PER_REVIEW; reviews > 0; reviews--)
    rest *= shrinking;
  return rest <= NEGLIGIBLE_REST;
}

static bool start_iterating(Iteration *iteration, bool visits, double *scale) {
  Chain *chain = iteration->chain;
  uint32_t size = chain_size(chain);
  if (!RESIZE(chain->resources, chain->row, 2 * (size_t)size))
    return false;
  iteration->states = memset(chain->row.items, 0, size * sizeof(Iterate));
  *scale = visits ? 0 : 1;
  for (uint32_t state = 0; visits && state < size; state++)
    *scale += iteration->gains[state];
  for (uint32_t state = 0; visits && state < size; state++)
    iteration->states[state].rest = *scale > 0 ? iteration->gains[state] / *scale : 0;
  return visits || skm_chain_find_ways_out(chain, chain->row.items + 1, 2);
}

/* Gives up, and moves the method on, once it looks slow. A long loop's rest is flat at first and then falls
 * ever faster, so that is given time. */
static bool iterate(Chain *chain, double *numbers, bool visits) {
  Iteration iteration = {.chain = chain, .gains = numbers};
  double scale = 0;
  if (!start_iterating(&iteration, visits, &scale))
    return false;
  double earlier_rest = 1;
  for (uint32_t sweeps = 1;; sweeps++) {
    uint64_t work = 0;
    iteration.opened = chain_opened(chain_size(chain), sweeps);
    double rest = (visits ? sweep_visits : sweep_values)(&iteration, &work);
    if (!spend(chain->resources, work))
      return false;
    if (rest <= NEGLIGIBLE_REST) {
      for (uint32_t state = 0; state < chain_size(chain); state++)
        numbers[state] = iteration.states[state].sum * scale;
      chain->passes = sweeps;
      chain->shortfall = NEGLIGIBLE_REST;
      return true;
    }
    if (sweeps % SWEEPS_PER_REVIEW != 0 || sweeps < 3 * SWEEPS_PER_REVIEW)
      continue;
    bool is_advancing =
        (uint64_t)iteration.settled * MOST_SWEEPS_AHEAD * 4 > (uint64_t)chain_size(chain) * sweeps;
    if (!is_advancing && !(sweeps < MOST_SWEEPS_AHEAD && rest < 0.9 * earlier_rest) &&
        !will_settle(rest, earlier_rest))
      break;
    earlier_rest = rest;
  }
  chain->method = KRYLOV;
  return true;
}

static bool eliminate_if_quick(Chain *chain) {
  enum { WORK_FOR_SMALL_LOOPS = 100000, SMALL = 64, HOPELESS = 100 };
  /* The estimate can be far too high where links are few, but not by this much. */
  bool is_hopeless =
      chain_size(chain) > SMALL && skm_chain_sweeps_to_eliminate(chain) > HOPELESS * SWEEPS_FOR_FIRST_TRY;
  if (!is_hopeless &&
      !skm_chain_eliminate(chain, WORK_FOR_SMALL_LOOPS + SWEEPS_FOR_FIRST_TRY * chain_sweep_work(chain)))
    return false;
  if (!chain->eliminated) {
    chain->method = ITERATE;
    RELEASE(chain->resources, chain->factors);
  }
  return true;
}

static bool solve(Chain *chain, double *numbers, bool visits) {
  chain->passes = 0;
  chain->shortfall = 0;
  if ((chain->method == ELIMINATE_IF_QUICK && !chain->eliminated && !eliminate_if_quick(chain)) ||
      (chain->method == ITERATE && !iterate(chain, numbers, visits)) ||
      (chain->method == KRYLOV && !skm_chain_krylov(chain, numbers, visits)))
    return false;
  if (chain->method == ITERATE || chain->method == KRYLOV)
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
