/* Nearly every component is a lone state, or a ring in which each fighter in turn misses. These need no
 * elimination. */
#ifndef SKM_ODDS_EXACT_RING_H
#define SKM_ODDS_EXACT_RING_H

#include "odds/exact/component.h"

/* A move that is taken for being as good as the best may be this much worse. */
#define TIE_ROUNDING ((uint32_t)(TIE / ROUNDING_UNIT) + 1)

/* For a node from which every move leaves for good. Among equals, the first that can do harm, else the first.
 */
static inline void solve_alone(Vertex *node, const Prospect *prospects) {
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
  node->rounding += chosen != best ? TIE_ROUNDING : 0;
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

/* The best move if the next node is worth `next`. Ties are as in solve_alone. */
static inline uint32_t best_in_ring(const Prospect *prospects, const Vertex *node, double next) {
  uint32_t choice = 0;
  double best = prospects[0].gain - prospects[0].exit * next;
  for (uint32_t move = 1; move < node->prospect_count; move++) {
    double advantage = prospects[move].gain - prospects[move].exit * next;
    double lead = (advantage - best) * node->aim;
    double tie =
        TIE * (prospects[move].gain > prospects[choice].gain ? prospects[move].gain : prospects[choice].gain);
    if (lead > tie || (lead >= -tie && prospects[move].harms && !prospects[choice].harms)) {
      choice = move;
      best = advantage;
    }
  }
  return choice;
}

/* Guesses the first node's value, picks each node's best move for it, and takes what those moves are worth as
 * the next guess. False if that does not soon settle, or it is no such ring. */
static inline bool solve_ring(const Component *ring, uint32_t *rounding) {
  enum { MOST_GUESSES = 6 };
  if (!is_leaky_ring(ring))
    return false;
  Vertex *nodes = ring->nodes + ring->first;
  const Prospect *first = prospect_of(ring, nodes, 0);
  double guess = first->exit > 0 ? first->gain / first->exit : 0;
  for (int guesses = 0; guesses < MOST_GUESSES; guesses++) {
    bool settled = guesses > 0;
    double value = guess;
    double gain = 0;
    double exit = 0;
    uint64_t own_rounding = 0;
    for (Vertex *node = nodes + ring->count; node-- > nodes;) {
      const Prospect *prospects = prospect_of(ring, node, 0);
      uint32_t choice = best_in_ring(prospects, node, value);
      double staying = chance_of_staying(ring, &prospects[choice]);
      settled &= choice == node->choice;
      node->choice = choice;
      node->value = value = (prospects[choice].gain + staying * value) / (prospects[choice].exit + staying);
      gain = prospects[choice].gain + staying * gain;
      exit = prospects[choice].exit + staying * exit;
      own_rounding += 2 * (uint64_t)node->rounding + (node->prospect_count > 1 ? TIE_ROUNDING : 0);
    }
    if (settled) {
      *rounding = rounding_sum(*rounding, own_rounding);
      return true;
    }
    guess = gain / exit;
  }
  return false;
}

#endif
