/* Nearly every component is a lone state, or a ring in which each fighter in turn misses. These need no
 * elimination. */
#ifndef SKM_SOLVE_RING_H
#define SKM_SOLVE_RING_H

#include "solve/component.h"
#include <math.h>

/* A move that is taken for being as good as the best may be this much worse. */
#define TIE_ROUNDING ((uint32_t)(TIE / ROUNDING_UNIT) + 1)

/* For a node from which every move leaves for good. Among equals, the first that can do harm, else the first.
 */
static inline void solve_alone(Vertex *node, const Prospect *prospects, uint32_t *rounding) {
  double best = prospects[0].gain / prospects[0].exit;
  double chosen = best;
  node->choice = 0;
  for (uint32_t move = 1; move < node->prospect_count; move++) {
    double value = prospects[move].gain / prospects[move].exit;
    double lead = (value - best) * node->aim;
    best = lead > 0 ? value : best;
    bool is_outdone = (best - chosen) * node->aim > TIE * best;
    if (is_outdone || (lead >= -TIE * best && prospects[move].harms && !prospects[node->choice].harms)) {
      node->choice = move;
      chosen = value;
    }
  }
  node->value = best;
  *rounding = rounding_sum(*rounding, (uint64_t)node->rounding + (chosen != best ? TIE_ROUNDING : 0));
}

/* Whether each node leads only to the next, and someone cannot stall, so that there is just one solution. */
static inline bool is_leaky_ring(const Component *ring) {
  bool leaks = false;
  for (uint32_t i = 0; i < ring->count; i++) {
    const Vertex *node = &ring->nodes[ring->first + i];
    uint32_t next = ring->first + (i + 1 < ring->count ? i + 1 : 0);
    bool must_risk_leaving = true;
    for (uint32_t move = 0; move < node->prospect_count; move++) {
      const Prospect *prospect = prospect_of(ring, node, move);
      must_risk_leaving &= prospect->exit > 0;
      if (prospect->edges != NO_EDGE &&
          (ring->edges[prospect->edges].to != next || ring->edges[prospect->edges].next != NO_EDGE))
        return false;
    }
    leaks |= must_risk_leaving;
  }
  return leaks;
}

static inline double chance_of_staying(const Component *ring, const Prospect *prospect) {
  return prospect->edges == NO_EDGE ? 0 : ring->edges[prospect->edges].chance;
}

/* The best move if the next node is worth `next`. Ties are as in solve_alone, and set `*tied`. */
static inline uint32_t best_in_ring(const Prospect *prospects, const Vertex *node, double next, bool *tied) {
  uint32_t choice = 0;
  double best = prospects[0].gain - prospects[0].exit * next;
  for (uint32_t move = 1; move < node->prospect_count; move++) {
    double advantage = prospects[move].gain - prospects[move].exit * next;
    double lead = (advantage - best) * node->aim;
    double tie =
        TIE * (prospects[move].gain > prospects[choice].gain ? prospects[move].gain : prospects[choice].gain);
    *tied |= lead != 0 && fabs(lead) <= tie;
    if (lead > tie || (lead >= -tie && prospects[move].harms && !prospects[choice].harms)) {
      choice = move;
      best = advantage;
    }
  }
  return choice;
}

/* What the first node is worth with the nodes' present choices. */
static inline double ring_worth(const Component *ring) {
  double gain = 0;
  double exit = 0;
  for (uint32_t i = ring->count; i-- > 0;) {
    const Vertex *node = &ring->nodes[ring->first + i];
    const Prospect *prospect = prospect_of(ring, node, node->choice);
    gain = prospect->gain + chance_of_staying(ring, prospect) * gain;
    exit = prospect->exit + chance_of_staying(ring, prospect) * exit;
  }
  return gain / exit;
}

/* For a leaky ring: takes the best moves for what the present ones are worth, until they are the same. False
 * if that does not soon happen. */
static IN_LINE bool solve_ring(const Component *ring, uint32_t *rounding) {
  enum { MOST_TRIES = 6 };
  Vertex *nodes = ring->nodes + ring->first;
  for (int tries = 0; tries < MOST_TRIES; tries++) {
    double value = ring_worth(ring);
    bool settled = true;
    uint64_t own_rounding = 0;
    for (uint32_t i = ring->count; i-- > 0;) {
      Vertex *node = &nodes[i];
      const Prospect *prospects = prospect_of(ring, node, 0);
      bool tied = false;
      uint32_t choice = best_in_ring(prospects, node, value, &tied);
      double staying = chance_of_staying(ring, &prospects[choice]);
      settled &= choice == node->choice;
      node->choice = choice;
      node->value = value = (prospects[choice].gain + staying * value) / (prospects[choice].exit + staying);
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
