/* Open addressing with linear probing, never more than half full. */
#include "base/key_table.h"

#include "base/assert.h"
#include "base/random.h"
#include <string.h>

enum { FEWEST_BUCKETS = 32 };

static inline uint32_t hash_of(const void *key, size_t size) {
  uint64_t hash = 0;
  uint64_t multiplier = RANDOM_STRIDE;
  for (size_t at = 0; at < size; at += sizeof hash) {
    uint64_t word = 0;
    memcpy(&word, (const char *)key + at, sizeof word);
    /* A double that holds a small number has only high bits, so those are folded down first. */
    hash += (word ^ (word >> 32)) * multiplier;
    multiplier = (multiplier << 23 | multiplier >> 41) + RANDOM_STRIDE;
  }
  return (uint32_t)scramble(hash);
}

static inline bool holds(const KeyTable *table, size_t number, const void *key, size_t size) {
  const char *kept = key_table_key(table, number);
  return (table->key_size > 0 || kept + size == table->entries.items + table->ends.items[number]) &&
         memcmp(kept, key, size) == 0;
}

/* The bucket that holds the key, or the empty one where it belongs. */
static inline KeyBucket *bucket_of(const KeyTable *table, const void *key, size_t size, uint32_t hash) {
  for (size_t at = hash;; at++) {
    KeyBucket *bucket = &table->buckets.items[at & (table->bucket_count - 1)];
    if (bucket->number == 0 || (bucket->hash == hash && holds(table, bucket->number - 1, key, size)))
      return bucket;
  }
}

/* The old buckets wait past the end of the new ones, so that a table that is used again allocates nothing. */
static bool add_buckets(KeyTable *table) {
  size_t old_count = table->bucket_count;
  size_t count = old_count > 0 ? 2 * old_count : FEWEST_BUCKETS;
  if (table->count >= INT32_MAX || !VEC_RESERVE(table->allocator, table->buckets, count + old_count))
    return false;
  KeyBucket *buckets = table->buckets.items;
  const KeyBucket *old = memcpy(buckets + count, buckets, old_count * sizeof *buckets);
  memset(buckets, 0, count * sizeof *buckets);
  table->bucket_count = count;
  for (size_t i = 0; i < old_count; i++) {
    size_t at = old[i].hash & (count - 1);
    while (old[i].number != 0 && buckets[at].number != 0)
      at = (at + 1) & (count - 1);
    if (old[i].number != 0)
      buckets[at] = old[i];
  }
  return true;
}

static bool append(KeyTable *table, const void *key, size_t size) {
  size_t start = table->entries.count;
  size_t end = start + size + table->value_size;
  if (!VEC_RESERVE(table->allocator, table->entries, end) ||
      (table->key_size == 0 && !VEC_PUSH(table->allocator, table->ends, end)))
    return false;
  memcpy(table->entries.items + start, key, size);
  if (table->value_size > 0)
    memset(table->entries.items + start + size, 0, table->value_size);
  table->entries.count = end;
  table->count++;
  return true;
}

bool skm_key_table_intern(KeyTable *table, const void *key, size_t size, size_t *number) {
  ASSERT(size % 8 == 0 && (table->key_size > 0 ? size == table->key_size : table->value_size == 0));
  if (2 * table->count >= table->bucket_count && !add_buckets(table))
    return false;
  uint32_t hash = hash_of(key, size);
  KeyBucket *bucket = bucket_of(table, key, size, hash);
  if (bucket->number == 0) {
    if (!append(table, key, size))
      return false;
    *bucket = (KeyBucket){(uint32_t)table->count, hash};
  }
  *number = bucket->number - 1;
  return true;
}

void *skm_key_table_reach(KeyTable *table, const void *key) {
  size_t number = 0;
  return skm_key_table_intern(table, key, table->key_size, &number) ? key_table_value(table, number) : NULL;
}

bool skm_key_table_find(const KeyTable *table, const void *key, size_t *number) {
  size_t size = table->key_size;
  uint32_t found = table->count > 0 ? bucket_of(table, key, size, hash_of(key, size))->number : 0;
  *number = (size_t)found - 1;
  return found != 0;
}

void skm_key_table_clear(KeyTable *table) {
  table->count = table->entries.count = table->ends.count = table->bucket_count = 0;
}

void skm_key_table_free(KeyTable *table) {
  VEC_FREE(table->allocator, table->entries);
  VEC_FREE(table->allocator, table->ends);
  VEC_FREE(table->allocator, table->buckets);
  table->count = table->bucket_count = 0;
}
