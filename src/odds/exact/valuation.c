#include "odds/exact/valuation.h"

void skm_valuation_clear(Valuation *valuation) {
  Resources *resources = valuation->values.resources;
  if (!resources)
    return;
  skm_store_clear(&valuation->values);
  RELEASE(resources, valuation->order);
  skm_release(&resources->allocator, valuation->roundings);
  valuation->roundings = NULL;
  memset(valuation->met, 0, sizeof valuation->met);
  valuation->met_zero = false;
}
