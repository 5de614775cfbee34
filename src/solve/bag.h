/* A set of runs of words, each with a chance. Adding one that is there already adds to its chance. */
#ifndef SKM_SOLVE_BAG_H
#define SKM_SOLVE_BAG_H

#include "solve/resources.h"

typedef struct Weight {
  double chance;
  uint32_t rounding; /* bounds its relative error */
  uint32_t steps;    /* of scripts, on the longest path that came here */
} Weight;

typedef struct BagItem {
  Weight weight;
  uint32_t size, hash;
  uint64_t words[];
} BagItem;

/* All zeroes is an empty bag. Items stay in the order of their first adding. */
typedef struct Bag {
  VEC(uint64_t) words;
  VEC(size_t) buckets; /* where an item starts, plus one */
  size_t count;
} Bag;

/* Room to write the next item's `size` words in; then add it. */
uint64_t *skm_bag_draft(Resources *resources, Bag *bag, size_t size);
bool skm_bag_add(Resources *resources, Bag *bag, Weight weight);

void skm_bag_clear(Bag *bag);
void skm_bag_free(Resources *resources, Bag *bag);

/* The item after `item`, or the first if that is NULL; NULL at the end. */
static inline const BagItem *bag_next(const Bag *bag, const BagItem *item) {
  const uint64_t *next = item ? item->words + item->size : bag->words.items;
  return bag->count > 0 && next < bag->words.items + bag->words.count ? (const BagItem *)next : NULL;
}

#endif
