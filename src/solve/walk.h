/* Tarjan's walk over the states. It finds the strongly connected components, successors first, and solves
 * each as it is found. It keeps outcomes only within the component in hand, uses no recursion, and can stop
 * and go on. */
#ifndef SKM_SOLVE_WALK_H
#define SKM_SOLVE_WALK_H

#include "solve/concurrent.h"
#include "solve/sweep.h"
#include "solve/ties.h"

typedef struct TarjanWalk {
  Resources *resources;
  Tables *tables;
  TieBreaker *ties;
  bool plain;
  Valuation *valuation; /* NULL unless it is under way */
  uint32_t current, generation;
  VEC(Vertex) nodes;
  VEC(ActionValue) actions;
  VEC(Edge) edges;
  VEC(uint32_t) finished;
  ComponentSolver solver;
  ConcurrentSolver concurrent;
  uint64_t shapes[SHAPE_GENERAL + 1]; /* how many components of each it has solved */
  Sweep *sweep;                       /* made when first needed */
} TarjanWalk;

/* Sets out to solve an open state, unless it is solved already. */
bool skm_walk_start(TarjanWalk *walk, Valuation *valuation, StateKey root);

/* Goes on until it is done, or the work has reached `until`. */
bool skm_walk_on(TarjanWalk *walk, uint64_t until);

static inline bool walk_all(TarjanWalk *walk, Valuation *valuation, StateKey root) {
  return skm_walk_start(walk, valuation, root) && skm_walk_on(walk, UINT64_MAX);
}

/* Leaves the states that it was in the middle of as unsolved. */
void skm_walk_abandon(TarjanWalk *walk);
void skm_walk_free(TarjanWalk *walk);

#endif
