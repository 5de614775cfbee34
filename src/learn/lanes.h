/* Eight floats that are worked on side by side. Lanes never mix but in lanes_total, so the bits are the same
 * at any vector width. They are passed by pointer, since a wide vector has no fixed way to be passed. */
#ifndef SKM_LEARN_LANES_H
#define SKM_LEARN_LANES_H

#include "base/hints.h"

enum { LANE_COUNT = 8 };

#if defined(__GNUC__) && defined(__x86_64__) && !defined(SKM_NO_VECTORS)
#define HAS_AVX2_PATH 1
#define FOR_AVX2 __attribute__((target("avx2")))
#else
#define HAS_AVX2_PATH 0
#define FOR_AVX2
#endif

#if defined(__GNUC__) && !defined(SKM_NO_VECTORS)
typedef float Lanes __attribute__((vector_size(4 * LANE_COUNT), aligned(4), may_alias));
#define LANE(lanes, i) ((lanes)[i])

static IN_LINE void lanes_add_scaled(Lanes *sum, const Lanes *terms, float scale) {
  *sum += *terms * scale;
}

static IN_LINE void lanes_add_product(Lanes *sum, const Lanes *left, const Lanes *right) {
  *sum += *left * *right;
}

/* Scales by `leak` the lanes in which `gate` is not above 0. */
static IN_LINE void lanes_gate(Lanes *lanes, const Lanes *gate, float leak) {
  typedef int Mask __attribute__((vector_size(4 * LANE_COUNT)));
  Mask open = *gate > 0;
  *lanes = (Lanes)(((Mask)*lanes & open) | ((Mask)(*lanes * leak) & ~open));
}
#else
#define LANE(lanes, i) ((lanes).lane[i])
typedef struct Lanes {
  float lane[LANE_COUNT];
} Lanes;

static IN_LINE void lanes_add_scaled(Lanes *sum, const Lanes *terms, float scale) {
  for (int i = 0; i < LANE_COUNT; i++)
    sum->lane[i] += terms->lane[i] * scale;
}

static IN_LINE void lanes_add_product(Lanes *sum, const Lanes *left, const Lanes *right) {
  for (int i = 0; i < LANE_COUNT; i++)
    sum->lane[i] += left->lane[i] * right->lane[i];
}

static IN_LINE void lanes_gate(Lanes *lanes, const Lanes *gate, float leak) {
  for (int i = 0; i < LANE_COUNT; i++)
    lanes->lane[i] = gate->lane[i] > 0 ? lanes->lane[i] : lanes->lane[i] * leak;
}
#endif

static IN_LINE float lanes_total(const Lanes *lanes) {
  return ((LANE(*lanes, 0) + LANE(*lanes, 4)) + (LANE(*lanes, 2) + LANE(*lanes, 6))) +
         ((LANE(*lanes, 1) + LANE(*lanes, 5)) + (LANE(*lanes, 3) + LANE(*lanes, 7)));
}

#endif
