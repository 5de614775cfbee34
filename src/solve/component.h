/* A strongly connected component: states that can all lead to each other, by misses, heals or stalling. All
 * that they lead to outside it is solved. A fight that stays in it for ever is not a win. */
#ifndef SKM_SOLVE_COMPONENT_H
#define SKM_SOLVE_COMPONENT_H

#include "solve/chain.h"
#include "solve/tables.h"

#define NO_EDGE UINT32_MAX

/* Moves whose worth differs by no more than this share of it are equal. */
#define TIE 1e-14

/* An outcome that stays within the component. */
typedef struct Edge {
  double chance;
  uint32_t to;   /* a node */
  uint32_t next; /* of the same move */
} Edge;

/* The action value (Q) of one move of one state, as far as it is known. */
typedef struct ActionValue {
  double exit; /* the chance of the outcomes that leave the component */
  double gain; /* those, each times its worth */
  uint32_t edges;
  bool harms;
} ActionValue;

/* A state that is not solved yet. */
typedef struct Vertex {
  StateKey key;
  double value;
  const TransitionTable *table;
  uint32_t first_action, action_count;
  uint32_t choice; /* the move that it makes; until it is solved, the one in hand */
  int aim;
  uint32_t rounding;  /* of one mean over its outcomes */
  uint32_t inherited; /* the most of any solved state that it leads to */
  uint32_t outcome;   /* the one in hand */
  uint32_t parent, low, first_edge;
} Vertex;

/* The nodes from `first` to the top of the walk's stack. */
typedef struct Component {
  Vertex *nodes;
  const ActionValue *actions;
  const Edge *edges;
  uint32_t first, count;
  uint32_t *finished; /* its nodes, each after those that the walk reached through it */
} Component;

typedef struct RankedNode {
  uint64_t hp;
  uint32_t place, node;
} RankedNode;

/* Memory for solving components. Start it as `(ComponentSolver){.chain.resources = resources}`. */
typedef struct ComponentSolver {
  Chain chain;
  VEC(double) numbers;
  VEC(uint32_t) places; /* of each node in `finished` */
  VEC(bool) flags;
  VEC(RankedNode) ranked;
  uint32_t hp_bits;
} ComponentSolver;

/* Fills each node's `value` and `choice`, and adds the error that it makes to `*rounding`. It leaves
 * `finished` in an order that suits a Chain. */
bool skm_component_solve(ComponentSolver *solver, const Component *component, uint32_t *rounding);
void skm_component_solver_free(ComponentSolver *solver);

static inline const ActionValue *action_of(const Component *component, const Vertex *node, uint32_t move) {
  return &component->actions[node->first_action + move];
}

/* How much better for its chooser a move is than the node's value. Small differences are summed, not large
 * numbers subtracted. */
static inline double advantage_of(const Component *component, const Vertex *node, uint32_t move) {
  const ActionValue *action = action_of(component, node, move);
  double advantage = action->gain - action->exit * node->value;
  for (uint32_t at = action->edges; at != NO_EDGE; at = component->edges[at].next)
    advantage +=
        component->edges[at].chance * (component->nodes[component->edges[at].to].value - node->value);
  return advantage * node->aim;
}

/* progress.c. Among moves within `slack` plus a tie of the best, chooses those that get the fight over.
 * `settled` has room for each node. */
bool skm_choose_progress(Resources *resources, const Component *component, double slack, bool *settled);

#endif
