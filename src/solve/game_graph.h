/* A component laid out for many sweeps: its states in a good order, with their moves and links packed. */
#ifndef SKM_SOLVE_GAME_GRAPH_H
#define SKM_SOLVE_GAME_GRAPH_H

#include "solve/component.h"

typedef struct GameState {
  uint32_t first_move, move_count, choice;
  int16_t aim;
  bool tied, marked;
} GameState;

typedef struct EarlierChoice {
  double value;
  uint32_t choice;
} EarlierChoice;

/* Start one as `(GameGraph){.chain.resources = resources}`. State n is the component's node `finished[n]`. */
typedef struct GameGraph {
  VEC(GameState) states;
  VEC(double) values;
  VEC(ChainState) moves;
  VEC(double) gains;    /* of each move, from the outcomes that leave the component */
  VEC(uint32_t) places; /* the state of each node */
  VEC(double) stays;    /* the mean steps that each state has left in the loop */
  VEC(EarlierChoice) earlier;
  Chain chain; /* holds the links of all moves; its states are the chosen ones */
} GameGraph;

/* With every value 0, and every choice the first. It reorders the component's `finished`. */
bool skm_game_graph_build(GameGraph *graph, const Component *component, uint32_t hp_bits);

/* Makes the chain that of the present choices. */
void skm_game_graph_select(GameGraph *graph);

/* It can be used again. */
void skm_game_graph_free(GameGraph *graph);

/* How much better for its chooser a move is than the state's value. Small differences are summed, not large
 * numbers subtracted. */
static inline double advantage_of(const GameGraph *graph, uint32_t state, uint32_t move) {
  const GameState *own = &graph->states.items[state];
  const ChainState *links = &graph->moves.items[own->first_move + move];
  const uint32_t *targets = graph->chain.targets.items;
  const double *chances = graph->chain.chances.items;
  const double *values = graph->values.items;
  double value = values[state];
  double even = graph->gains.items[own->first_move + move] - links->exit * value;
  double odd = 0;
  size_t target = links->first_target;
  size_t chance = links->first_chance;
  for (uint32_t pairs = links->link_count / 2; pairs > 0; pairs--, target += 2, chance += 2) {
    even += chances[chance] * (values[targets[target]] - value);
    odd += chances[chance + 1] * (values[targets[target + 1]] - value);
  }
  if (links->link_count % 2)
    even += chances[chance] * (values[targets[target]] - value);
  return (even + odd) * own->aim;
}

/* progress.c. Among moves within `slack` plus a tie of the best, chooses those that get the fight over, and
 * marks the ties. */
bool skm_choose_progress(GameGraph *graph, double slack);

/* Start one with `graph`, `hp_bits` and `top` set. */
typedef struct ComponentSolver {
  GameGraph graph;
  uint32_t hp_bits;
  const double *top; /* points to the most that a state can be worth */
  bool was_unsure;   /* an error so far was a share of that, and not of the value that it is in */
  uint64_t work;     /* so far */
  uint32_t largest;  /* the most states of a component so far */
} ComponentSolver;

/* component.c. Fills each node's `value`, `choice` and `tied`, and adds the error that it makes to
 * `*rounding`. It leaves `finished` in an order that suits a Chain. */
bool skm_component_solve(ComponentSolver *solver, const Component *component, uint32_t *rounding);

#endif
