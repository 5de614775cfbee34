/* Chances that carry a bound on their rounding, and sets of things that each have one. */
#ifndef SKM_SOLVE_WEIGHT_H
#define SKM_SOLVE_WEIGHT_H

#include "base/key_table.h"
#include "solve/resources.h"

typedef struct Weight {
  double chance;
  uint32_t rounding; /* bounds its relative error */
} Weight;

static inline void weight_add(Weight *total, Weight more) {
  total->rounding = rounding_sum(rounding_max(total->rounding, more.rounding), total->chance > 0);
  total->chance += more.chance;
}

/* An empty table whose values are weights. */
static inline KeyTable weighted_set(Resources *resources, size_t key_size) {
  return (KeyTable){.allocator = &resources->allocator, .key_size = key_size, .value_size = sizeof(Weight)};
}

static inline bool weighted_set_add(Resources *resources, KeyTable *set, const void *key, Weight weight) {
  Weight *total = skm_key_table_reach(set, key);
  if (total)
    weight_add(total, weight);
  return total || skm_fail_memory(resources->error);
}

static inline Weight weight_at(const KeyTable *set, size_t number) {
  return *(const Weight *)key_table_value(set, number);
}

#endif
