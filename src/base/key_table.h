/* Keys of a fixed size, numbered in the order of their adding, each with a value of a fixed size. */
#ifndef SKM_BASE_KEY_TABLE_H
#define SKM_BASE_KEY_TABLE_H

#include "base/memory.h"

/* Start one as `(KeyTable){.allocator = allocator, .key_size = ..., .value_size = ...}`. Both sizes are
 * multiples of 8, and keys are compared byte by byte. */
typedef struct KeyTable {
  const skm_allocator *allocator;
  size_t key_size, value_size;
  size_t count;
  VEC(char) entries;
  uint32_t *buckets; /* an entry's number plus one */
  size_t bucket_count;
} KeyTable;

/* The key's value, zeroed if the key is new, until the next key is added. NULL if memory is refused. */
void *skm_key_table_reach(KeyTable *table, const void *key);

/* False if the key has not been added. */
bool skm_key_table_find(const KeyTable *table, const void *key, size_t *number);

/* Forgets the keys and keeps the memory. */
void skm_key_table_clear(KeyTable *table);
void skm_key_table_free(KeyTable *table);

static inline void *key_table_key(const KeyTable *table, size_t number) {
  return table->entries.items + number * (table->key_size + table->value_size);
}

static inline void *key_table_value(const KeyTable *table, size_t number) {
  return (char *)key_table_key(table, number) + table->key_size;
}

#endif
