/* A hash table that numbers its keys in the order of their adding. Each has a value of a fixed size. */
#ifndef SKM_BASE_KEY_TABLE_H
#define SKM_BASE_KEY_TABLE_H

#include "base/memory.h"

typedef struct KeyBucket {
  uint32_t number; /* of an entry, plus one; 0 if the bucket is empty */
  uint32_t hash;
} KeyBucket;

/* Start one as `(KeyTable){.allocator = allocator, .key_size = ..., .value_size = ...}`. All sizes are
 * multiples of 8, and keys are compared byte by byte. With a `key_size` of 0, each key has its own size, and
 * there are no values. */
typedef struct KeyTable {
  const skm_allocator *allocator;
  size_t key_size, value_size;
  size_t count;
  VEC(char) entries;
  VEC(size_t) ends;       /* of each entry, if their sizes differ */
  VEC(KeyBucket) buckets; /* only its room is used */
  size_t bucket_count;
} KeyTable;

/* Gives the number of a key of `size` bytes, adding it with a zeroed value if it is new. False if memory is
 * refused. */
bool skm_key_table_intern(KeyTable *table, const void *key, size_t size, size_t *number);

/* The key's value, zeroed if the key is new, until the next key is added. NULL if memory is refused. */
void *skm_key_table_reach(KeyTable *table, const void *key);

/* False if the key has not been added. */
bool skm_key_table_find(const KeyTable *table, const void *key, size_t *number);

/* Forgets the keys and keeps the memory. */
void skm_key_table_clear(KeyTable *table);
void skm_key_table_free(KeyTable *table);

static inline void *key_table_key(const KeyTable *table, size_t number) {
  if (table->key_size == 0)
    return table->entries.items + (number > 0 ? table->ends.items[number - 1] : 0);
  return table->entries.items + number * (table->key_size + table->value_size);
}

static inline void *key_table_value(const KeyTable *table, size_t number) {
  return (char *)key_table_key(table, number) + table->key_size;
}

#endif
