/* Fills a table from records in JSON or YAML: each key that a record has is a column. */
#include "load/sheet_table.h"

#include "base/unicode.h"
#include "load/keys.h"
#include <stdio.h>
#include <string.h>

enum { LONGEST_PATH = 256 };

/* Engines number their records from 1 by putting a null first. */
static bool lists_records(const Value *list) {
  bool has_record = false;
  for (uint32_t i = 0; list->kind == VALUE_LIST && i < list->count; i++) {
    if (list->items[i].kind != VALUE_MAP && list->items[i].kind != VALUE_EMPTY)
      return false;
    has_record |= list->items[i].kind == VALUE_MAP;
  }
  return has_record;
}

/* `{"ox": {"hp": 45}}`. The hp tells it from a fight file with a mistyped key. */
static bool names_records(const Value *map) {
  for (uint32_t i = 0; i < map->count; i++)
    if (value_of(key_at(map, i))->kind != VALUE_MAP ||
        skm_find_key(OWNER_FILE, key_at(map, i)->text) != SKM_NONE)
      return false;
  const Value *first = map->count > 0 ? value_of(key_at(map, 0)) : NULL;
  return first &&
         (skm_find_field(first, "hp") || skm_find_field(first, "max_hp") || skm_find_field(first, "health"));
}

const Value *skm_find_records(const Value *root) {
  if (root->kind != VALUE_MAP)
    return lists_records(root) ? root : NULL;
  if (names_records(root))
    return root;
  /* `{"version": 2, "monsters": [...]}`. A fight file's own lists of mappings are no records. */
  const Value *found = NULL;
  for (uint32_t i = 0; i < root->count; i++) {
    const Value *key = key_at(root, i);
    int own = skm_find_key(OWNER_FILE, key->text);
    if (value_of(key)->kind != VALUE_LIST && value_of(key)->kind != VALUE_MAP)
      continue;
    if (found || (own != SKM_NONE && own != TOP_MONSTERS && own != TOP_HEROES) ||
        !lists_records(value_of(key)))
      return NULL;
    found = value_of(key);
  }
  return found;
}

typedef struct RecordReading {
  SheetTable *table;
  NameTable paths; /* numbered as the columns are */
} RecordReading;

static bool add_field(RecordReading *reading, const char *path, const Value *key, Value value) {
  SheetTable *table = reading->table;
  Reader *reader = table->reader;
  int column = skm_names_find(&reading->paths, path);
  if (column == SKM_NONE) {
    const char *kept = skm_arena_text(&reader->scratch, path, strlen(path));
    column = kept ? skm_names_add(&reading->paths, &reader->scratch, (Name){kept, kept}) : SKM_NONE;
    if (column == SKM_NONE)
      return skm_fail_memory(reader->error);
    Value heading = skm_text_value(kept, place_of(key));
    if (!skm_table_add_column(table, &heading))
      return false;
  }
  if (value.kind == VALUE_EMPTY)
    value = skm_text_value("", place_of(&value));
  return skm_table_add_cell(table, (uint32_t)column, value);
}

static bool only_groups_stats(const char *key) {
  static const char *const keys[] = {"stats", "base", "base_stats", "basestats", "attributes"};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (skm_name_has_key(key, keys[i]))
      return true;
  return false;
}

/* A field of an inner mapping is headed by its path, as `speed_fly`. */
static bool add_fields(RecordReading *reading, const char *prefix, const Value *map) {
  for (uint32_t i = 0; i < map->count; i++) {
    const Value *key = key_at(map, i);
    const Value *value = value_of(key);
    char path[LONGEST_PATH];
    bool is_inner = value->kind == VALUE_MAP;
    if (snprintf(path, sizeof path, "%s%s%s", prefix, key->text, is_inner ? "_" : "") >= (int)sizeof path)
      continue; /* no formula would name it */
    if (!(is_inner ? add_fields(reading, only_groups_stats(key->text) ? prefix : path, value)
                   : add_field(reading, path, key, *value)))
      return false;
  }
  return true;
}

bool skm_table_read_records(SheetTable *table, const Value *records) {
  RecordReading reading = {.table = table};
  table->place = place_of(records);
  table->is_sparse = true;
  table->separator = ',';
  for (uint32_t i = 0; i < records->count; i++) {
    const Value *key = records->kind == VALUE_MAP ? key_at(records, i) : NULL;
    const Value *record = records->kind == VALUE_MAP ? value_of(key) : &records->items[i];
    if (record->kind == VALUE_MAP &&
        !(skm_table_add_row(table, place_of(record)) && add_fields(&reading, "", record) &&
          (!key || add_field(&reading, "id", key, *key))))
      return false;
  }
  return true;
}
