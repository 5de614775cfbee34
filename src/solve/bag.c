#include "solve/bag.h"

#include "base/random.h"
#include <string.h>

enum { HEADER_WORDS = sizeof(BagItem) / sizeof(uint64_t), FEWEST_BUCKETS = 64 };

static BagItem *item_at(const Bag *bag, size_t start) {
  return (BagItem *)(bag->words.items + start);
}

uint64_t *skm_bag_draft(Resources *resources, Bag *bag, size_t size) {
  if (!RESERVE(resources, bag->words, bag->words.count + HEADER_WORDS + size))
    return NULL;
  BagItem *item = item_at(bag, bag->words.count);
  item->size = (uint32_t)size;
  return item->words;
}

static size_t *bucket_for(const Bag *bag, const BagItem *item) {
  size_t mask = bag->buckets.count - 1;
  for (size_t at = item->hash & mask;; at = (at + 1) & mask) {
    size_t *bucket = &bag->buckets.items[at];
    if (*bucket == 0)
      return bucket;
    const BagItem *other = item_at(bag, *bucket - 1);
    if (other->hash == item->hash && other->size == item->size &&
        memcmp(other->words, item->words, item->size * sizeof(uint64_t)) == 0)
      return bucket;
  }
}

static bool make_room(Resources *resources, Bag *bag) {
  if (bag->count * 2 < bag->buckets.count)
    return true;
  size_t size = bag->buckets.count ? bag->buckets.count * 4 : FEWEST_BUCKETS;
  if (!RESIZE(resources, bag->buckets, size))
    return false;
  memset(bag->buckets.items, 0, size * sizeof(size_t));
  for (const BagItem *item = NULL; (item = bag_next(bag, item));)
    *bucket_for(bag, item) = (size_t)((const uint64_t *)item - bag->words.items) + 1;
  return true;
}

bool skm_bag_add(Resources *resources, Bag *bag, Weight weight) {
  if (!make_room(resources, bag))
    return false;
  BagItem *item = item_at(bag, bag->words.count);
  item->hash = (uint32_t)hash_words(item->words, item->size);
  item->weight = weight;
  size_t *bucket = bucket_for(bag, item);
  if (*bucket == 0) {
    *bucket = bag->words.count + 1;
    bag->words.count += HEADER_WORDS + item->size;
    bag->count++;
    return true;
  }
  Weight *total = &item_at(bag, *bucket - 1)->weight;
  total->chance += weight.chance;
  total->rounding = rounding_sum(rounding_max(total->rounding, weight.rounding), 1);
  total->steps = weight.steps > total->steps ? weight.steps : total->steps;
  return true;
}

void skm_bag_clear(Bag *bag) {
  bag->words.count = bag->buckets.count = bag->count = 0;
}

void skm_bag_free(Resources *resources, Bag *bag) {
  RELEASE(resources, bag->words);
  RELEASE(resources, bag->buckets);
  bag->count = 0;
}
