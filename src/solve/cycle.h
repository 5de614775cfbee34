/* Nearly every strongly connected component is a lone state, or a simple cycle in which each fighter in turn
 * misses. These have closed forms: a cycle is worth what one lap gains, over the chance of leaving on it. */
#ifndef SKM_SOLVE_CYCLE_H
#define SKM_SOLVE_CYCLE_H

#include "solve/component.h"
#include <math.h>

/* A move that is taken for being as good as the best may be this much worse. */
#define TIE_ROUNDING ((uint32_t)(TIE / ROUNDING_UNIT) + 1)

/* For a node from which every move leaves for good. */
static inline void solve_alone(Vertex *node, const ActionValue *actions, uint32_t *rounding) {
  double best = actions[0].gain / actions[0].exit;
  node->choice = 0;
  node->tied = false;
  for (uint32_t move = 1; move < node->action_count; move++) {
    double value = actions[move].gain / actions[move].exit;
    bool is_better = (value - best) * node->aim > 0;
    node->tied = are_tied(best, value) || (node->tied && !is_better);
    node->choice = is_better ? move : node->choice;
    best = is_better ? value : best;
  }
  node->value = best;
  *rounding = rounding_sum(*rounding, node->rounding);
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

/* The first of the best moves if the next node is worth `next`. Sets `*doubted` if one may be a little
 * better.
 */
static inline uint32_t best_in_cycle(const ActionValue *actions, Vertex *node, double next, bool *doubted) {
  uint32_t choice = 0;
  double best = actions[0].gain - actions[0].exit * next;
  node->tied = false;
  for (uint32_t move = 1; move < node->action_count; move++) {
    double advantage = actions[move].gain - actions[move].exit * next;
    double lead = (advantage - best) * node->aim;
    double size = actions[move].gain > actions[choice].gain ? actions[move].gain : actions[choice].gain;
    if (fabs(lead) <= NEAR_TIE * size) {
      node->tied = true;
      *doubted |= lead != 0 && fabs(lead) <= TIE * size;
    }
    if (lead > TIE * size) {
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

/* The least chance of leaving on a lap, or near enough. */
static inline double least_exit(const Component *cycle) {
  double exit = 0;
  for (const Vertex *node = cycle->nodes + cycle->first; node < cycle->nodes + cycle->first + cycle->count;
       node++) {
    double own = 1;
    for (uint32_t move = 0; move < node->action_count; move++)
      own = action_of(cycle, node, move)->exit < own ? action_of(cycle, node, move)->exit : own;
    exit = own > exit ? own : exit;
  }
  return exit;
}

/* For a leaky cycle: takes the best moves for what the present ones are worth, until they are the same. False
 * if that does not soon happen, or if a tie could hide a gain that many laps would add up. */
static IN_LINE bool solve_cycle(const Component *cycle, uint32_t *rounding) {
  enum { MOST_TRIES = 6 };
  Vertex *nodes = cycle->nodes + cycle->first;
  for (int tries = 0; tries < MOST_TRIES; tries++) {
    double value = cycle_value(cycle);
    bool settled = true;
    bool has_tie = false;
    uint64_t own_rounding = 0;
    for (uint32_t i = cycle->count; i-- > 0;) {
      Vertex *node = &nodes[i];
      const ActionValue *actions = action_of(cycle, node, 0);
      bool doubted = false;
      uint32_t choice = best_in_cycle(actions, node, value, &doubted);
      double staying = chance_of_staying(cycle, &actions[choice]);
      has_tie |= node->tied;
      settled &= choice == node->choice;
      node->choice = choice;
      node->value = value = (actions[choice].gain + staying * value) / (actions[choice].exit + staying);
      own_rounding += (uint64_t)node->rounding + (doubted ? TIE_ROUNDING : 0);
    }
    if (has_tie && least_exit(cycle) < 1e-3)
      return false;
    if (settled) {
      *rounding = rounding_sum(*rounding, own_rounding);
      return true;
    }
  }
  return false;
}

#endif
