/* Choosing among equal moves in a loop. Waiting is often worth as much as the best move, but a player who
 * always waits never collects. A state is marked once it has a move that may leave the loop or reach a marked
 * state. */
#include "solve/game_graph.h"

static bool makes_progress(const GameGraph *graph, uint32_t move) {
  const ChainState *links = &graph->moves.items[move];
  bool progress = links->exit > 0;
  for (uint32_t i = 0; !progress && i < links->link_count; i++)
    progress = graph->states.items[graph->chain.targets.items[links->first_target + i]].marked;
  return progress;
}

/* Unless the monsters help, theirs is marked only when they could not stall without losing by it. */
static bool settle(const GameGraph *graph, uint32_t state, double slack, bool monsters_help) {
  GameState *own = &graph->states.items[state];
  if (own->move_count == 1)
    return makes_progress(graph, own->first_move);
  double value = graph->values.items[state];
  double least = advantage_of(graph, state, own->choice) - TIE * value - slack;
  uint32_t progressing = UINT32_MAX;
  uint32_t tied = 0;
  bool can_stall = false;
  for (uint32_t move = 0; move < own->move_count; move++) {
    double advantage = advantage_of(graph, state, move);
    tied += advantage >= least - NEAR_TIE * value;
    if (advantage < least)
      continue;
    if (!makes_progress(graph, own->first_move + move))
      can_stall = true;
    else if (progressing == UINT32_MAX || move == own->choice)
      progressing = move;
  }
  own->tied = tied > 1;
  if (progressing == UINT32_MAX || (own->aim < 0 && can_stall && !monsters_help))
    return false;
  own->choice = progressing;
  return true;
}

bool skm_choose_progress(GameGraph *graph, double slack) {
  enum { STAGES = 2, WORK_PER_STATE = 30 };
  uint32_t count = (uint32_t)graph->states.count;
  uint32_t unsettled = count;
  for (uint32_t state = 0; state < count; state++)
    graph->states.items[state].marked = false;
  for (int stage = 0; stage < STAGES && unsettled > 0;) {
    uint32_t before = unsettled;
    for (uint32_t state = 0; state < count; state++)
      if (!graph->states.items[state].marked && settle(graph, state, slack, stage)) {
        graph->states.items[state].marked = true;
        unsettled--;
      }
    if (!spend(graph->chain.resources, count + (uint64_t)before * WORK_PER_STATE))
      return false;
    stage += unsettled == before;
  }
  return true;
}
