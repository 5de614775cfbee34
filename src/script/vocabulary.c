#include "script/vocabulary.h"

#include "base/format_limits.h"
#include <stdio.h>
#include <string.h>

enum { MOST_LISTED = 24 };

/* A key of several words that starts with `word`; else NULL. */
static const char *first_word_of(const NameTable *table, const char *word) {
  size_t size = strlen(word);
  for (uint32_t i = 0; i < table->count; i++)
    if (strncmp(table->names[i].key, word, size) == 0 && table->names[i].key[size] == '_')
      return table->names[i].key;
  return NULL;
}

bool skm_hint_names(skm_error *error, const NameTable *table, const char *key) {
  Nearest nearest = {.key = key};
  skm_nearest_offer_all(&nearest, table);
  if (nearest.best && !first_word_of(table, key))
    return skm_hint(error, "Did you mean `%s`?", nearest.best);
  if (table->count == 0)
    return skm_hint(error, "The file defines none.");
  char list[sizeof error->hint - 40] = "";
  size_t used = 0;
  uint32_t listed = 0;
  for (; listed < table->count && listed < MOST_LISTED; listed++) {
    const char *text = table->names[listed].text;
    if (used + strlen(text) + 3 > sizeof list)
      break;
    used += (size_t)snprintf(list + used, sizeof list - used, "%s%s", listed ? ", " : "", text);
  }
  return skm_hint(error, "Choose from: %s%s.", list, listed < table->count ? " and more" : "");
}

bool skm_look_up(const NameTable *table, const char *kind, Name name, Place place, uint32_t *index,
                 skm_error *error) {
  int found = skm_names_find(table, name.key);
  if (found == SKM_NONE) {
    skm_fail(error, SKM_BAD_INPUT, place, "unknown %s `%s`", kind, name.text);
    return skm_hint_names(error, table, name.key);
  }
  *index = (uint32_t)found;
  return true;
}

bool skm_note_use(Vocabulary *vocabulary, Use use, uint32_t index, Place place) {
  while (vocabulary->first_use[use].count <= index)
    if (!VEC_PUSH(&vocabulary->arena->allocator, vocabulary->first_use[use], NOWHERE))
      return skm_fail_memory(vocabulary->error);
  if (!vocabulary->first_use[use].items[index].source)
    vocabulary->first_use[use].items[index] = place;
  return true;
}

const Place *skm_first_use(const Vocabulary *vocabulary, Use use, uint32_t index) {
  if (index >= vocabulary->first_use[use].count || !vocabulary->first_use[use].items[index].source)
    return NULL;
  return &vocabulary->first_use[use].items[index];
}

static bool add_name(Vocabulary *vocabulary, NameTable *table, bool *borrows, Name name, uint32_t *index) {
  int found = skm_names_find(table, name.key);
  if (found == SKM_NONE) {
    if (*borrows) {
      NameTable own = {0};
      for (uint32_t i = 0; i < table->count; i++)
        if (skm_names_add(&own, vocabulary->arena, table->names[i]) == SKM_NONE)
          return skm_fail_memory(vocabulary->error);
      *table = own;
      *borrows = false;
    }
    if (skm_name_make(vocabulary->arena, name.text, strlen(name.text), &name))
      found = skm_names_add(table, vocabulary->arena, name);
  }
  *index = (uint32_t)found;
  return found != SKM_NONE || skm_fail_memory(vocabulary->error);
}

int skm_stat_under_maximum(const NameTable *stats, const char *key) {
  return strncmp(key, "max_", 4) == 0 ? skm_names_find(stats, key + 4) : SKM_NONE;
}

bool skm_use_stat(Vocabulary *vocabulary, Name name, Place place, uint32_t *index) {
  NameTable *stats = vocabulary->stats;
  if (skm_names_find(stats, name.key) == SKM_NONE && skm_stat_under_maximum(stats, name.key) == SKM_NONE) {
    vocabulary->missing_stat = name.text;
    skm_fail(vocabulary->error, SKM_BAD_INPUT, place, "no fighter has a stat `%s`", name.text);
    Nearest nearest = {.key = name.key};
    skm_nearest_offer_all(&nearest, stats);
    if (skm_names_find(vocabulary->shared, name.key) != SKM_NONE)
      return skm_hint(vocabulary->error, "Did you mean `shared.%s`?", name.text);
    if (strcmp(name.key, "delay") == 0)
      return skm_hint(vocabulary->error, "Fighters have it in a fight with a `timeline`.");
    const char *longer = first_word_of(stats, name.key);
    if (longer && !nearest.best)
      return skm_hint(vocabulary->error, "Did you mean `%s`? A formula writes `_` for a space or `-`.",
                      longer);
    if (nearest.best)
      return skm_hint(vocabulary->error, "Did you mean `%s`? If not, add it to a fighter's `stats`.",
                      nearest.best);
    return skm_hint(vocabulary->error, "Add it to a fighter's `stats`, as 0 if it starts empty.");
  }
  return add_name(vocabulary, stats, &vocabulary->borrows_stats, name, index) &&
         skm_note_use(vocabulary, USE_STAT, *index, place);
}

bool skm_use_status(Vocabulary *vocabulary, Name name, Place place, uint32_t *index) {
  return skm_look_up(vocabulary->statuses, "status", name, place, index, vocabulary->error) &&
         (place.source == vocabulary->built_ins || skm_note_use(vocabulary, USE_STATUS, *index, place));
}

static bool check_name_count(const Vocabulary *vocabulary, uint32_t index, const char *kind, Place place) {
  return index < MOST_DEFINITIONS ||
         skm_fail(vocabulary->error, SKM_OVER_LIMIT, place, "more %s than the limit of 100,000", kind);
}

bool skm_use_element(Vocabulary *vocabulary, Name name, Place place, Use use, uint32_t *index) {
  return add_name(vocabulary, vocabulary->elements, &vocabulary->borrows_elements, name, index) &&
         check_name_count(vocabulary, *index, "elements", place) &&
         skm_note_use(vocabulary, use, *index, place);
}

bool skm_use_tag(Vocabulary *vocabulary, Name name, Place place, Use use, uint32_t *index) {
  return add_name(vocabulary, vocabulary->tags, &vocabulary->borrows_tags, name, index) &&
         check_name_count(vocabulary, *index, "tags", place) && skm_note_use(vocabulary, use, *index, place);
}

bool skm_use_window(Vocabulary *vocabulary, Name name, Place place, Use use, uint32_t *index) {
  return add_name(vocabulary, vocabulary->windows, &vocabulary->borrows_windows, name, index) &&
         check_name_count(vocabulary, *index, "windows", place) &&
         skm_note_use(vocabulary, use, *index, place);
}

bool skm_check_changeable(const Vocabulary *vocabulary, uint32_t stat, Place place) {
  if (stat < vocabulary->first_fixed_stat || stat > vocabulary->last_fixed_stat)
    return true;
  Name name = vocabulary->stats->names[stat];
  skm_fail(vocabulary->error, SKM_BAD_INPUT, place, "`%s` is built in, and cannot be changed", name.text);
  return strcmp(name.key, "position") == 0 &&
         skm_hint(vocabulary->error,
                  "To change places, write `move(who, steps)` or `swap(who, whom)` in a script.");
}

bool skm_find_fighter(const Vocabulary *vocabulary, const char *key, int *definition) {
  *definition = skm_names_find(vocabulary->fighters, key);
  const char *last = strrchr(key, '_');
  if (*definition != SKM_NONE || !last || !last[1] || last[1 + strspn(last + 1, "0123456789")])
    return true;
  const char *stem = skm_arena_text(vocabulary->arena, key, (size_t)(last - key));
  if (!stem)
    return skm_fail_memory(vocabulary->error);
  *definition = skm_names_find(vocabulary->fighters, stem);
  return true;
}

void skm_vocabulary_free(Vocabulary *vocabulary) {
  for (int use = 0; use < USE_COUNT; use++)
    VEC_FREE(&vocabulary->arena->allocator, vocabulary->first_use[use]);
}
