/* Names, tables of them, and "did you mean". */
#ifndef SKM_BASE_NAMES_H
#define SKM_BASE_NAMES_H

#include "base/memory.h"

typedef struct Name {
  const char *text; /* as typed */
  const char *key;  /* see skm_name_key */
} Name;

/* Copies `text` into the arena; false if memory is refused. */
bool skm_name_make(Arena *arena, const char *text, size_t size, Name *name);

/* Names numbered in the order of their adding. All zeroes is an empty table; it lives in an arena. */
typedef struct NameTable {
  Name *names;
  uint32_t *buckets; /* a name's number plus one */
  uint32_t count, capacity;
} NameTable;

/* The number of the name with that key, or SKM_NONE. */
int skm_names_find(const NameTable *table, const char *key);

/* The same from text as typed. It allocates nothing, but takes linear time. */
int skm_names_find_text(const NameTable *table, const char *text);

/* The number of the name, which is added if it is new; SKM_NONE if memory is refused. Its text is borrowed.
 */
int skm_names_add(NameTable *table, Arena *arena, Name name);

/* The edit distance (Damerau-Levenshtein) between two keys: a character added, dropped, changed, or swapped
 * with the next. Anything above `most` is given as `most + 1`. */
int skm_name_distance(const char *key, const char *other_key, int most);

/* Finds the closest to a mistyped name. Start as `(Nearest){.key = key}`, then offer the known names. */
typedef struct Nearest {
  const char *key;
  const char *best; /* as typed; NULL while nothing is close */
  int distance;
} Nearest;

void skm_nearest_offer(Nearest *nearest, Name candidate);
void skm_nearest_offer_all(Nearest *nearest, const NameTable *table);

#endif
