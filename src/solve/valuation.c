#include "solve/valuation.h"

void skm_valuation_clear(Valuation *valuation) {
  Resources *resources = valuation->values.resources;
  if (!resources)
    return;
  skm_store_clear(&valuation->values);
  RELEASE(resources, valuation->order);
  skm_release(&resources->allocator, valuation->roundings);
  valuation->roundings = NULL;
  valuation->met_cut = valuation->is_irregular = valuation->is_loose = valuation->met_zero =
      valuation->may_stall = false;
}

double skm_action_value(const Valuation *valuation, const TableMove *move, StateKey key) {
  double gain = ended_gain(valuation, move);
  double total = ended_chance(move);
  for (const Outcome *outcome = move->outcomes; outcome < move->outcomes + move->open; outcome++) {
    gain += outcome->chance * store_get(&valuation->values, outcome_key(outcome, key));
    total += outcome->chance;
  }
  ASSERT(!isnan(gain));
  return gain / total;
}

static bool may_stall(const Component *component) {
  bool leaks = false;
  for (const Vertex *node = component->nodes + component->first;
       node < component->nodes + component->first + component->count; node++) {
    if (node->action_count > 1)
      return true;
    leaks |= action_of(component, node, 0)->exit > 0;
  }
  return !leaks;
}

bool skm_valuation_note(Valuation *valuation, const Component *component, ComponentShape shape,
                        uint32_t lanes) {
  if (!valuation->keeps_order || lanes == 0)
    return true;
  if (!RESERVE(valuation->values.resources, valuation->order, valuation->order.count + component->count + 1))
    return false;
  for (uint32_t i = 0; i < component->count; i++)
    valuation->order.items[valuation->order.count++] =
        component->nodes[shape == SHAPE_GENERAL ? component->finished[i] : component->first + i].key;
  if (shape != SHAPE_LONE || lanes > 1)
    valuation->order.items[valuation->order.count++] = solved_word((Solved){shape, component->count, lanes});
  valuation->is_irregular |= shape == SHAPE_GENERAL;
  valuation->may_stall |= shape == SHAPE_GENERAL && may_stall(component);
  return true;
}
