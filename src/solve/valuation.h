/* The values that solving gives to states. */
#ifndef SKM_SOLVE_VALUATION_H
#define SKM_SOLVE_VALUATION_H

#include "solve/component.h"
#include "solve/policy.h"

enum { ROUNDING_BUCKETS = 1 << 14 };

/* In `Valuation.order`, a word with this bit is no key: it says what the keys just before it are. */
#define GROUP_FLAG (UINT64_C(1) << 63)

typedef enum ComponentShape { SHAPE_LONE, SHAPE_CYCLE, SHAPE_GENERAL } ComponentShape;

/* A component of `count` states, and as many more like it as make `lanes`, each with 1 more in every key. The
 * keys of a cycle are in its order. */
typedef struct Solved {
  ComponentShape shape;
  uint32_t count, lanes;
} Solved;

static inline uint64_t solved_word(Solved solved) {
  return GROUP_FLAG | (uint64_t)solved.shape << 48 | (uint64_t)solved.lanes << 32 | solved.count;
}

static inline Solved solved_from(uint64_t word) {
  return (Solved){(ComponentShape)(word >> 48 & 3), (uint32_t)word, (uint16_t)(word >> 32)};
}

/* One number for every state: the mean of what its endings are worth. */
typedef struct Valuation {
  Store values;
  bool counts_goal;      /* each ending is worth the goal, */
  double worth[ENDINGS]; /* and this besides */
  bool is_upper;         /* a matrix game is worth what the monsters' mix holds, and not the heroes' */
  bool is_loose;         /* those two have differed */
  SolvedPolicy *policy;
  bool follows_policy; /* perfect players make its moves, in place of their best */
  bool keeps_order;
  VEC(uint64_t) order; /* in which states were solved */
  bool may_stall; /* with the moves chosen, some component may not be one component, or have no way out */

  /* Bounds the error of each value, by the low bits of its key. States that share a bucket share the larger
   * bound, which costs far less memory than a bound for each and is still true. */
  uint32_t *roundings;
  bool met_cut;
  bool is_irregular; /* it has met a cut, a draw, or a component that is no simple cycle */
  bool met_zero;     /* a state that is worth nothing */
} Valuation;

/* Forgets every value, and keeps the settings. */
void skm_valuation_clear(Valuation *valuation);

/* Notes that a component, or a batch of them, is solved. */
bool skm_valuation_note(Valuation *valuation, const Component *component, ComponentShape shape,
                        uint32_t lanes);

static inline double ended_gain(const Valuation *valuation, const TableMove *move) {
  double gain = valuation->counts_goal ? move->goal : 0;
  for (int ending = 0; ending < ENDINGS; ending++)
    gain += move->endings[ending] * valuation->worth[ending];
  return gain;
}

/* What a move of a solved state is worth. */
double skm_action_value(const Valuation *valuation, const TableMove *move, StateKey key);

/* Starts a move off with what its chances of ending the fight are worth. */
static inline void start_action(Valuation *valuation, ActionValue *action, const TableMove *move) {
  *action = (ActionValue){.edges = NO_EDGE};
  if (move->open == move->count && move->endings[ENDING_CUT] == 0)
    return;
  action->exit = ended_chance(move);
  action->gain = ended_gain(valuation, move);
  valuation->met_cut |= move->endings[ENDING_CUT] > 0;
  valuation->is_irregular |= move->endings[ENDING_CUT] + move->endings[ENDING_DRAW] > 0;
}

/* Stores a node that is solved, in a place that the store has for it. */
static IN_LINE void record_value(Valuation *valuation, const Vertex *node, StateKey key, uint32_t rounding) {
  *stored_at(&valuation->values, key) = kept_possible(node->value);
  uint32_t move = node->choice | (node->tied ? MOVE_IS_TIED : 0U);
  if (move != 0)
    *stored_move(&valuation->values, key) = (uint16_t)move;
  uint32_t *bucket = &valuation->roundings[key % ROUNDING_BUCKETS];
  *bucket = rounding_max(*bucket, rounding);
  valuation->met_zero |= node->value == 0;
}

#endif
