/* Choosing among equal moves in a loop. Waiting is often worth as much as the best move, but a player who
 * always waits never collects. A node is settled once it has a move that may leave the loop or reach a
 * settled node. */
#include "solve/component.h"

typedef struct Choosing {
  const Component *component;
  bool *settled;
  double slack;
  bool any_equal;     /* else a node waits for its favourite move to make progress */
  bool monsters_help; /* else theirs settle only when they could not stall without losing by it */
} Choosing;

static bool makes_progress(const Choosing *choosing, const ActionValue *action) {
  const Component *component = choosing->component;
  bool progress = action->exit > 0;
  for (uint32_t at = action->edges; !progress && at != NO_EDGE; at = component->edges[at].next)
    progress = choosing->settled[component->edges[at].to - component->first];
  return progress;
}

/* The first that can do harm, else the first. */
static void consider(const Component *component, const Vertex *node, uint32_t move, int *favourite) {
  if (*favourite == SKM_NONE ||
      (action_of(component, node, move)->harms && !action_of(component, node, (uint32_t)*favourite)->harms))
    *favourite = (int)move;
}

static bool settle(const Choosing *choosing, Vertex *node) {
  const Component *component = choosing->component;
  if (node->action_count == 1)
    return makes_progress(choosing, action_of(component, node, 0));
  double least = advantage_of(component, node, node->choice) - TIE * node->value - choosing->slack;
  int favourite = SKM_NONE;
  int progressing = SKM_NONE;
  bool can_stall = false;
  for (uint32_t move = 0; move < node->action_count; move++) {
    if (advantage_of(component, node, move) < least)
      continue;
    consider(component, node, move, &favourite);
    if (makes_progress(choosing, action_of(component, node, move)))
      consider(component, node, move, &progressing);
    else
      can_stall = true;
  }
  if (progressing == SKM_NONE || (progressing != favourite && !choosing->any_equal) ||
      (node->aim < 0 && can_stall && !choosing->monsters_help))
    return false;
  node->choice = (uint32_t)progressing;
  return true;
}

bool skm_choose_progress(Resources *resources, const Component *component, double slack, bool *settled) {
  enum { STAGES = 4, WORK_PER_NODE = 30 };
  uint32_t unsettled = component->count;
  for (uint32_t i = 0; i < component->count; i++)
    settled[i] = false;
  for (int stage = 0; stage < STAGES && unsettled > 0;) {
    Choosing choosing = {component, settled, slack, stage % 2, stage / 2};
    uint32_t before = unsettled;
    for (uint32_t place = 0; place < component->count; place++) {
      uint32_t node = component->finished[place];
      if (!settled[node - component->first] && settle(&choosing, &component->nodes[node])) {
        settled[node - component->first] = true;
        unsettled--;
      }
    }
    if (!spend(resources, component->count + (uint64_t)before * WORK_PER_NODE))
      return false;
    stage += unsettled == before;
  }
  return true;
}
