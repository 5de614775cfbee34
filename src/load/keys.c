#include "load/keys.h"

#include "base/unicode.h"
#include "script/vocabulary.h"
#include <string.h>

const char *skm_key_name(Owner owner, int key) {
  const OwnerInfo *info = &skm_owner_info[owner];
  if (key < info->count)
    return info->keys[key].name;
  int hook = key - info->count;
  return hook < HOOK_COUNT && (skm_hook_info[hook].places & info->hooks) ? skm_hook_name((Hook)hook) : NULL;
}

int skm_find_key(Owner owner, const char *text) {
  for (int key = 0; key < MOST_KEYS; key++) {
    const char *name = skm_key_name(owner, key);
    if (name && skm_name_has_key(text, name))
      return key;
  }
  return SKM_NONE;
}

const Value *skm_find_field(const Value *map, const char *key) {
  for (uint32_t i = 0; map->kind == VALUE_MAP && i < map->count; i++)
    if (skm_name_has_key(key_at(map, i)->text, key))
      return value_of(key_at(map, i));
  return NULL;
}

static bool lacks_space_after_colon(const Value *value) {
  const char *colon = value->kind == VALUE_TEXT ? strchr(value->text, ':') : NULL;
  return colon && colon[1] && colon[1] != ' ';
}

static bool hint_at_colon(const Value *value, skm_error *error) {
  int before = (int)strcspn(value->text, ":");
  const char *after = value->text + before + 1;
  return skm_hint(error, "Put a space after the colon: `%.*s: %.*s`.", before, value->text,
                  (int)strcspn(after, " "), after);
}

bool skm_fail_expected(const Value *value, const char *what, skm_error *error) {
  if (value->kind == VALUE_TEXT)
    skm_fail(error, SKM_BAD_INPUT, place_of(value), "expected %s, but found `%.80s`", what, value->text);
  else
    skm_fail(error, SKM_BAD_INPUT, place_of(value), "expected %s, but found %s", what,
             value->kind == VALUE_LIST  ? "a list"
             : value->kind == VALUE_MAP ? "`key: value` pairs"
                                        : "nothing");
  return lacks_space_after_colon(value) && hint_at_colon(value, error);
}

bool skm_fail_no_value(const Value *key, skm_error *error) {
  skm_fail(error, SKM_BAD_INPUT, place_of(key), "`%s` has no value", key->text);
  if (lacks_space_after_colon(key))
    return hint_at_colon(key, error);
  if (key->text[0] >= '0' && key->text[0] <= '9')
    return skm_hint(error, "A comma ends a value. Write numbers without one, as in `1200.5`.");
  return skm_hint(error, "Write one after a colon and a space, or delete the key.");
}

bool skm_fail_repeated(const Value *key, const Value *earlier, skm_error *error) {
  skm_fail(error, SKM_BAD_INPUT, place_of(key), "`%s` is repeated: `%s` is already on line %u", key->text,
           earlier->text, (unsigned)earlier->line);
  return skm_hint(error, "Rename or delete one of the two.%s",
                  strcmp(key->text, earlier->text) != 0
                      ? " Letter case, spaces, `-` and `_` do not tell names apart."
                      : "");
}

bool skm_check_not_both(const Value *field, const Value *other, skm_error *error) {
  if (!field || !other)
    return true;
  skm_fail(error, SKM_BAD_INPUT, place_of(key_of(field > other ? field : other)),
           "`%s` and `%s` cannot both be given", key_of(field)->text, key_of(other)->text);
  return skm_hint(error, "Keep one of them.");
}

static bool refuse_unknown(const Value *key, Owner owner, skm_error *error) {
  skm_fail(error, SKM_BAD_INPUT, place_of(key), "%s has no key `%s`", skm_owner_info[owner].name, key->text);
  if (lacks_space_after_colon(key))
    return hint_at_colon(key, error);
  if (owner == OWNER_WAVE && skm_find_key(OWNER_OPTION, key->text) != SKM_NONE)
    return skm_hint(
        error,
        "It belongs to one side of a `one_of`, as in `one_of: [{monsters: [rat], weight: 2}, [bat]]`.");
  Name names[MOST_KEYS];
  NameTable known = {.names = names};
  for (int i = 0; i < MOST_KEYS; i++) {
    const char *name = skm_key_name(owner, i);
    if (name && name[0] != '$')
      names[known.count++] = (Name){name, name};
  }
  char folded[64] = "";
  for (size_t i = 0; i + 1 < sizeof folded && key->text[i]; i++)
    folded[i] = (char)(key->text[i] >= 'A' && key->text[i] <= 'Z' ? key->text[i] - 'A' + 'a' : key->text[i]);
  Nearest nearest = {.key = folded};
  skm_nearest_offer_all(&nearest, &known);
  for (int other = 0; other < OWNER_COUNT && (!nearest.best || nearest.distance > 1); other++)
    if (skm_owner_info[other].is_common && skm_find_key((Owner)other, key->text) != SKM_NONE)
      return skm_hint(error, "It is a key of %s. Check its place and its indentation.",
                      skm_owner_info[other].name);
  if (!nearest.best && owner == OWNER_FIGHTER && value_of(key)->kind == VALUE_TEXT &&
      strncmp(folded, "on_", 3) != 0)
    return skm_hint(error, "If it is a stat, put it under `stats`.");
  return skm_hint_names(error, &known, folded);
}

bool skm_read_fields(const Value *map, Owner owner, Fields *fields, skm_error *error) {
  *fields = (Fields){0};
  if (map->kind != VALUE_MAP)
    return map->kind == VALUE_EMPTY || skm_fail_expected(map, skm_owner_info[owner].example, error);
  for (uint32_t i = 0; i < map->count; i++) {
    const Value *key = key_at(map, i);
    int number = skm_find_key(owner, key->text);
    if (number == SKM_NONE)
      return refuse_unknown(key, owner, error);
    if (fields->at[number])
      return skm_fail_repeated(key, key_of(fields->at[number]), error);
    fields->at[number] = value_of(key);
  }
  return true;
}
