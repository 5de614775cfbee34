/* What every part of the solver draws on. A function that gives false or NULL has filled `error`. */
#ifndef SKM_SOLVE_RESOURCES_H
#define SKM_SOLVE_RESOURCES_H

#include "base/assert.h"
#include "base/error.h"
#include "base/hints.h"
#include "base/memory.h"

/* Work is counted, not timed, so that a fight fits its budget on every machine or on none. A unit is about
 * what one outcome costs in a dense store: a couple of nanoseconds. */
typedef struct Resources {
  skm_allocator allocator;
  skm_error *error;
  uint64_t work, next_review;
  bool (*review)(void *context); /* called once `work` reaches `next_review`; false ends the work */
  void *context;
  bool gave_up;
} Resources;

/* Fails because the fight is too large. Whoever owns the resources says what makes it so. */
static inline bool give_up(Resources *resources) {
  resources->gave_up = true;
  return skm_fail(resources->error, SKM_OVER_LIMIT, NOWHERE, "this fight is too large to solve");
}

static inline bool spend(Resources *resources, uint64_t work) {
  return (resources->work += work) < resources->next_review || resources->review(resources->context);
}

#define RESERVE(resources, vec, wanted)                                                                      \
  (VEC_RESERVE(&(resources)->allocator, vec, wanted) || skm_fail_memory((resources)->error))
#define RESIZE(resources, vec, wanted) (RESERVE(resources, vec, wanted) && ((vec).count = (wanted), true))
#define PUSH(resources, vec, ...)                                                                            \
  (VEC_PUSH(&(resources)->allocator, vec, __VA_ARGS__) || skm_fail_memory((resources)->error))
#define RELEASE(resources, vec) VEC_FREE(&(resources)->allocator, vec)

/* Bounds on rounding errors are counted in units of this, and stop growing at UINT32_MAX. */
#define ROUNDING_UNIT 0x1p-53

static inline uint32_t rounding_sum(uint64_t one, uint64_t other) {
  return one + other < UINT32_MAX ? (uint32_t)(one + other) : UINT32_MAX;
}

static inline uint32_t rounding_max(uint32_t one, uint32_t other) {
  return one > other ? one : other;
}

static inline uint32_t fewer(uint32_t one, uint32_t other) {
  return one < other ? one : other;
}

/* What is possible must not underflow to what is not. */
static inline double kept_possible(double chance) {
  const double least = 1e-200;
  return chance < least && chance > 0 ? least : chance;
}

#endif
