#include "base/names.h"

#include "base/checksum.h"
#include "base/unicode.h"
#include <string.h>

enum { LONGEST_COMPARED = 64 };

bool skm_name_make(Arena *arena, const char *text, size_t size, Name *name) {
  name->text = skm_arena_text(arena, text, size);
  name->key = name->text ? skm_name_key(arena, text, size) : NULL;
  return name->key != NULL;
}

/* The bucket that holds `key`, or the empty one where it belongs. There are two for each name that fits. */
static uint32_t *bucket_for(const NameTable *table, const char *key) {
  uint64_t hash = checksum_text(EMPTY_CHECKSUM, key);
  uint32_t mask = table->capacity * 2 - 1;
  uint32_t at = (uint32_t)(hash ^ (hash >> 32)) & mask;
  while (table->buckets[at] && strcmp(table->names[table->buckets[at] - 1].key, key) != 0)
    at = (at + 1) & mask;
  return &table->buckets[at];
}

int skm_names_find(const NameTable *table, const char *key) {
  return table->count ? (int)*bucket_for(table, key) - 1 : SKM_NONE;
}

int skm_names_find_text(const NameTable *table, const char *text) {
  for (uint32_t i = 0; i < table->count; i++)
    if (strcmp(text, table->names[i].text) == 0 || skm_name_has_key(text, table->names[i].key))
      return (int)i;
  return SKM_NONE;
}

static bool grow(NameTable *table, Arena *arena) {
  NameTable grown = {.count = table->count, .capacity = table->capacity ? table->capacity * 2 : 8};
  grown.names = ARENA_NEW(arena, Name, grown.capacity);
  grown.buckets = ARENA_NEW(arena, uint32_t, (size_t)grown.capacity * 2);
  if (!grown.names || !grown.buckets)
    return false;
  for (uint32_t i = 0; i < table->count; i++) {
    grown.names[i] = table->names[i];
    *bucket_for(&grown, grown.names[i].key) = i + 1;
  }
  *table = grown;
  return true;
}

int skm_names_add(NameTable *table, Arena *arena, Name name) {
  int found = skm_names_find(table, name.key);
  if (found != SKM_NONE)
    return found;
  if (table->count == table->capacity && !grow(table, arena))
    return SKM_NONE;
  table->names[table->count] = name;
  *bucket_for(table, name.key) = ++table->count;
  return (int)table->count - 1;
}

/* The number of characters, or -1 if there are too many to compare. */
static int decode_key(const char *key, int32_t *characters) {
  int count = 0;
  for (size_t left = strlen(key); left > 0; count++) {
    if (count == LONGEST_COMPARED)
      return -1;
    size_t length = skm_utf8_decode(key, left, &characters[count]);
    key += length ? length : 1;
    left -= length ? length : 1;
  }
  return count;
}

static int least(int a, int b) {
  return a < b ? a : b;
}

int skm_name_distance(const char *key, const char *other_key, int most) {
  int32_t a[LONGEST_COMPARED];
  int32_t b[LONGEST_COMPARED];
  int a_count = decode_key(key, a);
  int b_count = decode_key(other_key, b);
  if (a_count < 0 || b_count < 0 || a_count - b_count > most || b_count - a_count > most)
    return strcmp(key, other_key) == 0 ? 0 : most + 1;
  int rows[3][LONGEST_COMPARED + 1] = {{0}};
  for (int j = 0; j <= b_count; j++)
    rows[0][j] = j;
  for (int i = 1; i <= a_count; i++) {
    int *row = rows[i % 3];
    const int *above = rows[(i - 1) % 3];
    row[0] = i;
    for (int j = 1; j <= b_count; j++) {
      row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = least(row[j], rows[(i - 2) % 3][j - 2] + 1);
    }
  }
  return least(rows[a_count % 3][b_count], most + 1);
}

void skm_nearest_offer(Nearest *nearest, Name candidate) {
  size_t size = strlen(nearest->key);
  int most = size <= 4 ? 1 : 2 + (size > 9);
  if (nearest->best)
    most = nearest->distance - 1;
  int distance = skm_name_distance(nearest->key, candidate.key, most);
  if (distance <= most) {
    nearest->best = candidate.text;
    nearest->distance = distance;
  }
}

void skm_nearest_offer_all(Nearest *nearest, const NameTable *table) {
  for (uint32_t i = 0; i < table->count; i++)
    skm_nearest_offer(nearest, table->names[i]);
}
