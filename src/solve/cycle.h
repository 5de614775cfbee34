/* Nearly every strongly connected component is a lone state, or a simple cycle in which each fighter in turn
 * misses. These have closed forms: a cycle is worth what one lap gains, over the chance of leaving on it. */
#ifndef SKM_SOLVE_CYCLE_H
#define SKM_SOLVE_CYCLE_H

#include "solve/component.h"
#include <math.h>

/* A move that is taken for being as good as the best may be this much worse. */
#define TIE_ROUNDING ((uint32_t)(TIE / ROUNDING_UNIT) + 1)

/* For a node from which every move leaves for good. Among equals, the first that can do harm, else the first.
 */
static inline void solve_alone(Vertex *node, const ActionValue *actions, uint32_t *rounding) {
  double best = actions[0].gain / actions[0].exit;
  double chosen = best;
  node->choice = 0;
  for (uint32_t move = 1; move < node->action_count; move++) {
    double value = actions[move].gain / actions[move].exit;
    double lead = (value - best) * node->aim;
    best = lead > 0 ? value : best;
    bool is_outdone = (best - chosen) * node->aim > TIE * best;
    if (is_outdone || (lead >= -TIE * best && actions[move].harms && !actions[node->choice].harms)) {
      node->choice = move;
      chosen = value;
    }
  }
  node->value = best;
  *rounding = rounding_sum(*rounding, (uint64_t)node->rounding + (chosen != best ? TIE_ROUNDING : 0));
}

/* Whether each node leads only to the next, and someone cannot stall, so that there is just one solution. */
static inline bool is_leaky_cycle(const Component *cycle) {
  bool leaks = false;
  for (uint32_t i = 0; i < cycle->count; i++) {
    const Vertex *node = &cycle->nodes[cycle->first + i];
    uint32_t next = cycle->first + (i + 1 < cycle->count ? i + 1 : 0);
    bool must_risk_leaving = true;
    for (uint32_t move = 0; move < node->action_count; move++) {
      const ActionValue *action = action_of(cycle, node, move);
      must_risk_leaving &= action->exit > 0;
      if (action->edges != NO_EDGE &&
          (cycle->edges[action->edges].to != next || cycle->edges[action->edges].next != NO_EDGE))
        return false;
    }
    leaks |= must_risk_leaving;
  }
  return leaks;
}

static inline double chance_of_staying(const Component *cycle, const ActionValue *action) {
  return action->edges == NO_EDGE ? 0 : cycle->edges[action->edges].chance;
}

/* The best move if the next node is worth `next`. Ties are as in solve_alone, and set `*tied`. */
static inline uint32_t best_in_cycle(const ActionValue *actions, const Vertex *node, double next,
                                     bool *tied) {
  uint32_t choice = 0;
  double best = actions[0].gain - actions[0].exit * next;
  for (uint32_t move = 1; move < node->action_count; move++) {
    double advantage = actions[move].gain - actions[move].exit * next;
    double lead = (advantage - best) * node->aim;
    double tie =
        TIE * (actions[move].gain > actions[choice].gain ? actions[move].gain : actions[choice].gain);
    *tied |= lead != 0 && fabs(lead) <= tie;
    if (lead > tie || (lead >= -tie && actions[move].harms && !actions[choice].harms)) {
      choice = move;
      best = advantage;
    }
  }
  return choice;
}

/* What the first node is worth with the nodes' present choices. */
static inline double cycle_value(const Component *cycle) {
  double gain = 0;
  double exit = 0;
  for (uint32_t i = cycle->count; i-- > 0;) {
    const Vertex *node = &cycle->nodes[cycle->first + i];
    const ActionValue *action = action_of(cycle, node, node->choice);
    gain = action->gain + chance_of_staying(cycle, action) * gain;
    exit = action->exit + chance_of_staying(cycle, action) * exit;
  }
  return gain / exit;
}

/* For a leaky cycle: takes the best moves for what the present ones are worth, until they are the same. False
 * if that does not soon happen. */
static IN_LINE bool solve_cycle(const Component *cycle, uint32_t *rounding) {
  enum { MOST_TRIES = 6 };
  Vertex *nodes = cycle->nodes + cycle->first;
  for (int tries = 0; tries < MOST_TRIES; tries++) {
    double value = cycle_value(cycle);
    bool settled = true;
    uint64_t own_rounding = 0;
    for (uint32_t i = cycle->count; i-- > 0;) {
      Vertex *node = &nodes[i];
      const ActionValue *actions = action_of(cycle, node, 0);
      bool tied = false;
      uint32_t choice = best_in_cycle(actions, node, value, &tied);
      double staying = chance_of_staying(cycle, &actions[choice]);
      settled &= choice == node->choice;
      node->choice = choice;
      node->value = value = (actions[choice].gain + staying * value) / (actions[choice].exit + staying);
      own_rounding += (uint64_t)node->rounding + (tied ? TIE_ROUNDING : 0);
    }
    if (settled) {
      *rounding = rounding_sum(*rounding, own_rounding);
      return true;
    }
  }
  return false;
}

#endif
