#include "solve/game_graph.h"

#include <stdlib.h>

typedef struct RankedNode {
  uint64_t hp;
  uint32_t place, node;
} RankedNode;

static int by_hp(const void *one, const void *other) {
  const RankedNode *a = one;
  const RankedNode *b = other;
  if (a->hp != b->hp)
    return a->hp < b->hp ? -1 : 1;
  return (a->place > b->place) - (a->place < b->place);
}

/* Most outcomes lower hp, and only a little. So with the least hp first, sweeps settle soon, and elimination
 * fills in only a band. */
static bool sort_by_hp(Resources *resources, const Component *component, uint32_t hp_bits) {
  enum { WORK_PER_NODE = 40 };
  StateKey mask = (UINT64_C(1) << hp_bits) - 1;
  uint32_t *finished = component->finished;
  bool sorted = true;
  for (uint32_t place = 1; sorted && place < component->count; place++)
    sorted =
        (component->nodes[finished[place - 1]].key & mask) <= (component->nodes[finished[place]].key & mask);
  if (sorted)
    return true;
  RankedNode *ranked = skm_allocate(&resources->allocator, component->count, sizeof *ranked);
  if (!ranked)
    return skm_fail_memory(resources->error);
  for (uint32_t place = 0; place < component->count; place++)
    ranked[place] = (RankedNode){component->nodes[finished[place]].key & mask, place, finished[place]};
  qsort(ranked, component->count, sizeof *ranked, by_hp);
  for (uint32_t place = 0; place < component->count; place++)
    finished[place] = ranked[place].node;
  skm_release(&resources->allocator, ranked);
  return spend(resources, (uint64_t)component->count * WORK_PER_NODE);
}

static bool link_by_edges(GameGraph *graph, const Component *component, const ActionValue *action) {
  for (uint32_t at = action->edges; at != NO_EDGE; at = component->edges[at].next)
    if (!chain_add_link(&graph->chain, graph->places.items[component->edges[at].to - component->first],
                        component->edges[at].chance))
      return false;
  return true;
}

/* The component's states are the ones that are marked in the store. */
static bool link_by_table(GameGraph *graph, const Component *component, const Vertex *node, uint32_t number) {
  const LinkSource *source = component->source;
  const TableMove *moves = source->moves_of(source->context, node->key);
  if (!moves)
    return false;
  const TableMove *move = &moves[number];
  for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->open; outcome++) {
    double value = *stored_at(source->values, outcome_key(outcome, node->key));
    if (isnan(value) && !chain_add_link(&graph->chain, graph->places.items[mark_of(value) - component->first],
                                        outcome->chance))
      return false;
  }
  return spend(graph->chain.resources, 2 * (uint64_t)move->open);
}

static bool add_state(GameGraph *graph, const Component *component, uint32_t state) {
  const Vertex *node = &component->nodes[component->finished[state]];
  graph->states.items[state] =
      (GameState){(uint32_t)graph->gains.count, node->action_count, .aim = node->aim};
  graph->values.items[state] = 0;
  for (uint32_t move = 0; move < node->action_count; move++) {
    const ActionValue *action = action_of(component, node, move);
    if (!PUSH(graph->chain.resources, graph->gains, action->gain) ||
        !skm_chain_add_state(&graph->chain, action->exit) ||
        !(component->source ? link_by_table(graph, component, node, move)
                            : link_by_edges(graph, component, action)))
      return false;
  }
  return true;
}

bool skm_game_graph_build(GameGraph *graph, const Component *component, uint32_t hp_bits) {
  Resources *resources = graph->chain.resources;
  if (!RESIZE(resources, graph->states, component->count) ||
      !RESIZE(resources, graph->values, component->count) ||
      !RESIZE(resources, graph->places, component->count) || !sort_by_hp(resources, component, hp_bits))
    return false;
  for (uint32_t state = 0; state < component->count; state++)
    graph->places.items[component->finished[state] - component->first] = state;
  graph->gains.count = 0;
  skm_chain_begin(&graph->chain);
  for (uint32_t state = 0; state < component->count; state++)
    if (!add_state(graph, component, state))
      return false;
  if (!RESIZE(resources, graph->moves, graph->chain.states.count))
    return false;
  memcpy(graph->moves.items, graph->chain.states.items, graph->moves.count * sizeof(ChainState));
  return true;
}

void skm_game_graph_select(GameGraph *graph) {
  graph->chain.states.count = graph->states.count;
  for (size_t state = 0; state < graph->states.count; state++)
    graph->chain.states.items[state] =
        graph->moves.items[graph->states.items[state].first_move + graph->states.items[state].choice];
  skm_chain_reselect(&graph->chain);
}

void skm_game_graph_free(GameGraph *graph) {
  Resources *resources = graph->chain.resources;
  if (!resources)
    return;
  skm_chain_free(&graph->chain);
  RELEASE(resources, graph->states);
  RELEASE(resources, graph->values);
  RELEASE(resources, graph->moves);
  RELEASE(resources, graph->gains);
  RELEASE(resources, graph->places);
  RELEASE(resources, graph->stays);
  RELEASE(resources, graph->earlier);
}
