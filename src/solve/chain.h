/* A Markov chain on the states of one loop, for what a state is worth and how often it is visited. Each
 * method either never subtracts or proves its answer afterwards, so a loop that is left once in 10^11 rounds
 * is solved as precisely as any other. */
#ifndef SKM_SOLVE_CHAIN_H
#define SKM_SOLVE_CHAIN_H

#include "solve/resources.h"

/* Its links are a run of `targets` and one of `chances`. States with one table share the second. */
typedef struct ChainState {
  double exit; /* the chance of leaving the loop */
  uint32_t first_target, first_chance, link_count;
} ChainState;

typedef struct Link {
  double chance;
  uint32_t to;
} Link;

/* A state once those before it are eliminated. Its links back to them end at `middle`, and the rest at `end`.
 */
typedef struct Pivot {
  double divisor; /* its chance of going anywhere but to itself; 0 if it never does */
  double exit;    /* as a share of that, like the links after `middle` */
  size_t middle, end;
} Pivot;

/* Each is tried once those before it have proved too slow. */
typedef enum ChainMethod { ELIMINATE_IF_QUICK, ITERATE, KRYLOV, ELIMINATE } ChainMethod;

enum { SHARED_RUNS = 8 };

/* Start one as `(Chain){.resources = resources}`. */
typedef struct Chain {
  Resources *resources;
  VEC(ChainState) states;
  VEC(uint32_t) targets;
  VEC(double) chances;
  ChainState recent[SHARED_RUNS]; /* states whose chances the next may share */
  uint32_t run_count;
  uint64_t link_count;
  ChainMethod method; /* the caller resets it for each new loop */
  bool eliminated;
  uint32_t
      passes; /* how many times over a state's own rounding can reach a result; 0 for once by each state */
  double shortfall; /* the most by which a value can be off besides, as a share of the highest that there can
                       be */

  VEC(Pivot) pivots;
  VEC(Link) factors;
  VEC(double) row;
  VEC(uint64_t) marks;
} Chain;

/* Add each state, best soon after those that it leads to, and then its links. Then close the chain. */
void skm_chain_begin(Chain *chain);
bool skm_chain_add_state(Chain *chain, double exit);
void skm_chain_close(Chain *chain);

static inline bool chain_add_link(Chain *chain, uint32_t to, double chance) {
  chain->states.items[chain->states.count - 1].link_count++;
  return PUSH(chain->resources, chain->targets, to) && PUSH(chain->resources, chain->chances, chance);
}

/* After `states` is filled anew with some of those that were added. */
void skm_chain_reselect(Chain *chain);

static inline uint32_t chain_size(const Chain *chain) {
  return (uint32_t)chain->states.count;
}

/* Turns what one visit to each state gains into all that it leads to. Staying for ever gains nothing. */
bool skm_chain_values(Chain *chain, double *numbers);

/* Turns the chance of entering at each state into its mean number of visits. There must be a way out from
 * each. */
bool skm_chain_visits(Chain *chain, double *numbers);

/* How many sweeps over the links would take as long as eliminating, at the worst. */
double skm_chain_sweeps_to_eliminate(const Chain *chain);

static inline uint64_t chain_sweep_work(const Chain *chain) {
  return chain->link_count / 2 + 2 * chain->states.count;
}

/* How many states a sweep takes in. A large chain is opened a part at a time, since work on late states is
 * wasted while the early ones are far from settled. */
static inline uint32_t chain_opened(uint32_t size, uint32_t sweeps) {
  enum { PARTS = 48, LEAST_PART = 512 };
  uint64_t opened = ((uint64_t)size / PARTS + LEAST_PART) * sweeps;
  return opened < size ? (uint32_t)opened : size;
}

/* Sets each state's number to 1 if it has a way out, else 0. They lie `stride` apart. */
bool skm_chain_find_ways_out(Chain *chain, double *numbers, size_t stride);

void skm_chain_free(Chain *chain);

/* eliminate.c. Stops, leaving `eliminated` false, once that has taken `most_work`. */
bool skm_chain_eliminate(Chain *chain, uint64_t most_work);
void skm_eliminated_values(const Chain *chain, double *values);
void skm_eliminated_visits(const Chain *chain, double *visits);

/* krylov.c. Leaves `numbers` alone, and moves the method on, if it does not converge. */
bool skm_chain_krylov(Chain *chain, double *numbers, bool visits);

#endif
