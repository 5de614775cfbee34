/* A strongly connected component: states that can all lead to each other, by misses, heals or stalling. All
 * that they lead to outside it is solved. A fight that stays in it for ever is worth 0. */
#ifndef SKM_SOLVE_COMPONENT_H
#define SKM_SOLVE_COMPONENT_H

#include "solve/chain.h"
#include "solve/store.h"
#include "solve/tables.h"
#include <math.h>

#define NO_EDGE UINT32_MAX

/* A move takes the place of another only if it is better by more than this share of its worth. */
#define TIE 1e-14

/* Moves whose worth differs by no more than this share of it are tied, and ties.h chooses between them. */
#define NEAR_TIE 1e-13

static inline bool are_tied(double one, double other) {
  return fabs(one - other) <= NEAR_TIE * one;
}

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
} ActionValue;

/* A state that is not solved yet. */
typedef struct Vertex {
  StateKey key;
  double value;
  const TransitionTable *table;
  uint32_t first_action, action_count;
  uint32_t choice; /* the move that it makes; until it is solved, the one in hand */
  int16_t aim;
  bool tied;          /* another move is as good */
  uint32_t rows;      /* as in its table */
  uint32_t rounding;  /* of one mean over its outcomes */
  uint32_t inherited; /* the most of any solved state that it leads to */
  uint32_t outcome;   /* the one in hand */
  uint32_t parent, low, first_edge;
} Vertex;

/* A component larger than this keeps no edges, which would be most of its memory. */
enum { MOST_NODES_WITH_EDGES = 256 };

/* Where such a component's edges are found again. */
typedef struct LinkSource {
  const Store *values;
  const TableMove *(*moves_of)(void *context, StateKey key); /* NULL on failure */
  void *context;
} LinkSource;

/* The nodes from `first` to the top of the walk's stack. */
typedef struct Component {
  Vertex *nodes;
  const ActionValue *actions;
  const Edge *edges;
  uint32_t first, count;
  uint32_t *finished;       /* its nodes, each after those that the walk reached through it */
  const LinkSource *source; /* NULL if it has its edges */
} Component;

static inline const ActionValue *action_of(const Component *component, const Vertex *node, uint32_t move) {
  return &component->actions[node->first_action + move];
}

#endif
