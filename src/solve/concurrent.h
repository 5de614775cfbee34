/* A component in which both sides commit unseen: a concurrent stochastic game. */
#ifndef SKM_SOLVE_CONCURRENT_H
#define SKM_SOLVE_CONCURRENT_H

#include "solve/game_graph.h"
#include "solve/matrix_game.h"
#include "solve/valuation.h"

/* What one side's mixes are proved to hold, and the other moves that go with them. */
typedef struct Guarantee {
  VEC(double) mixes; /* laid out as `ConcurrentSolver.mixes` is */
  VEC(Vertex) nodes;
  double total; /* of their values */
  uint32_t rounding;
} Guarantee;

/* Start one with `game.resources` and `solver` set. */
typedef struct ConcurrentSolver {
  MatrixGame game;
  ComponentSolver *solver;
  VEC(double) mixes; /* for each matrix game in turn, the chance of each row and then of each column */
  VEC(double) guess; /* of each node's value */
  Guarantee guarantees[2];

  /* The component with some mixes fixed. */
  VEC(Vertex) nodes;
  VEC(ActionValue) actions;
  VEC(Edge) edges;
  VEC(uint32_t) finished;
} ConcurrentSolver;

/* As skm_component_solve, and sets the mixes in the valuation's policy. */
bool skm_concurrent_solve(ConcurrentSolver *solver, Valuation *valuation, const Component *component,
                          uint32_t *rounding);
void skm_concurrent_solver_free(ConcurrentSolver *solver);

#endif
