/* Runs one step of a fight down every outcome of every draw. Paths that reach a draw in the same state merge
 * there, so twelve hits of a d20 are a few hundred totals and not 20^12 paths. */
#ifndef SKM_SOLVE_ENUMERATOR_H
#define SKM_SOLVE_ENUMERATOR_H

#include "solve/dice.h"
#include "solve/ranking.h"

/* A machine that is halted at a draw, or at the end of the step. */
typedef struct PathNode {
  Weight weight;
  uint32_t steps;    /* of scripts, on the longest path that came here */
  uint32_t waiting;  /* edges into it whose chance has not arrived yet */
  uint32_t edge_end; /* its own edges start where those of the node before it end */
  bool ends;
} PathNode;

typedef struct PathEdge {
  double chance;
  uint32_t rounding, to;
} PathEdge;

typedef struct PathGraph {
  KeyTable states; /* the state's cells, which many paths share */
  KeyTable paths;  /* the rest of the machine; numbered as `nodes` is */
  VEC(PathNode) nodes;
  VEC(PathEdge) edges;
} PathGraph;

typedef struct RollOutcome {
  double value;
  Weight weight;
} RollOutcome;

/* The distributions of compound rolls, each for one value of its inputs. */
typedef struct CompoundRolls {
  KeyTable known; /* where each is in `outcomes` */
  VEC(RollOutcome) outcomes;
  KeyTable values; /* of the one being worked out */
  PathGraph graphs[2];
} CompoundRolls;

/* It points into itself, and so must not be moved once it is started. */
typedef struct Enumerator {
  Resources *resources;
  Machine machine;
  Trace trace;
  PathGraph graphs[2], score_graphs[2]; /* the second of each is for when the first is full */
  size_t graph_bytes;                   /* at which one is */
  KeyTable scores;
  VEC(uint64_t) draft;
  VEC(uint32_t) ready;
  CompoundRolls rolls;
  DiceCache dice_cache;
  Ranking ranking;
  uint64_t draws;   /* outcomes of draws followed so far */
  uint32_t busiest; /* where the draw is that has most of those, by Boyer and Moore's majority vote */
  uint64_t lead;
} Enumerator;

/* One that failed to start, or is all zeroes, may still be freed. */
bool skm_enumerator_init(Enumerator *enumerator, const skm_fight *fight, Purpose purpose,
                         Resources *resources);
void skm_enumerator_free(Enumerator *enumerator);

/* Called with the machine as it halted at the end of a path; it may run the machine aside. Several paths may
 * end alike. */
typedef bool (*ArrivalFn)(void *context, Machine *machine, Weight weight);

/* Runs the machine from where it is cued. */
bool skm_enumerate(Enumerator *enumerator, ArrivalFn arrive, void *context);

#endif
