#include "base/key_table.h"

#include "base/random.h"
#include <string.h>

/* The bucket that holds the key, or the empty one where it belongs. */
static uint32_t *bucket_of(const KeyTable *table, const void *key) {
  uint64_t hash = 0;
  for (size_t at = 0; at < table->key_size; at += sizeof hash) {
    uint64_t word = 0;
    memcpy(&word, (const char *)key + at, sizeof word);
    hash = scramble(hash + word);
  }
  for (;; hash++) {
    uint32_t *bucket = &table->buckets[hash & (table->bucket_count - 1)];
    if (*bucket == 0 || memcmp(key_table_key(table, *bucket - 1), key, table->key_size) == 0)
      return bucket;
  }
}

static bool add_buckets(KeyTable *table) {
  size_t bucket_count = table->bucket_count > 0 ? 2 * table->bucket_count : 64;
  uint32_t *buckets =
      table->count < INT32_MAX ? skm_allocate(table->allocator, bucket_count, sizeof *buckets) : NULL;
  if (!buckets)
    return false;
  skm_release(table->allocator, table->buckets);
  table->buckets = buckets;
  table->bucket_count = bucket_count;
  for (uint32_t number = 0; number < table->count; number++)
    *bucket_of(table, key_table_key(table, number)) = number + 1;
  return true;
}

void *skm_key_table_reach(KeyTable *table, const void *key) {
  if (2 * table->count >= table->bucket_count && !add_buckets(table))
    return NULL;
  uint32_t *bucket = bucket_of(table, key);
  if (*bucket == 0) {
    if (!VEC_RESERVE(table->allocator, table->entries,
                     (table->count + 1) * (table->key_size + table->value_size)))
      return NULL;
    memcpy(key_table_key(table, table->count), key, table->key_size);
    memset(key_table_value(table, table->count), 0, table->value_size);
    *bucket = (uint32_t)++table->count;
  }
  return key_table_value(table, *bucket - 1);
}

bool skm_key_table_find(const KeyTable *table, const void *key, size_t *number) {
  uint32_t found = table->buckets ? *bucket_of(table, key) : 0;
  *number = (size_t)found - 1;
  return found != 0;
}

void skm_key_table_clear(KeyTable *table) {
  if (table->buckets)
    memset(table->buckets, 0, table->bucket_count * sizeof *table->buckets);
  table->count = 0;
}

void skm_key_table_free(KeyTable *table) {
  VEC_FREE(table->allocator, table->entries);
  skm_release(table->allocator, table->buckets);
  table->buckets = NULL;
  table->count = table->bucket_count = 0;
}
