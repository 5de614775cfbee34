#include "load/second_names.h"

#include "base/unicode.h"
#include <string.h>

static bool add_mention(Reader *reader, const char *text, size_t size, NameTable *mentions) {
  Name name;
  text = skm_trim(text, &size);
  return (skm_name_make(&reader->scratch, text, size, &name) &&
          skm_names_add(mentions, &reader->scratch, name) != SKM_NONE) ||
         skm_fail_memory(reader->error);
}

/* The whole text, and what stands before its last ` x` or `×`, as in `ox_01 x3`. */
static bool add_mentions(Reader *reader, const Value *value, NameTable *mentions) {
  size_t count_at = 0;
  for (size_t at = 1; at < value->count; at++) {
    const char *text = value->text + at;
    if (strncmp(text, "×", strlen("×")) == 0 || (text[-1] == ' ' && (*text == 'x' || *text == 'X')))
      count_at = at;
  }
  return add_mention(reader, value->text, value->count, mentions) &&
         (count_at == 0 || add_mention(reader, value->text, count_at, mentions));
}

static bool names_fighters(const Value *key) {
  static const char *const keys[] = {"like", "heroes", "monsters", "waves"};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (skm_name_has_key(key->text, keys[i]))
      return true;
  return false;
}

static bool gather(Reader *reader, const Value *value, bool counts, NameTable *mentions) {
  if (value->kind == VALUE_TEXT)
    return !counts || add_mentions(reader, value, mentions);
  for (uint32_t i = 0; value->kind == VALUE_LIST && i < value->count; i++)
    if (!gather(reader, &value->items[i], counts, mentions))
      return false;
  for (uint32_t i = 0; value->kind == VALUE_MAP && i < value->count; i++) {
    const Value *key = key_at(value, i);
    if (strcmp(key->text, "stats") != 0 &&
        !gather(reader, value_of(key), counts || names_fighters(key), mentions))
      return false;
  }
  return true;
}

bool skm_gather_fighter_mentions(Reader *reader, const Value *tree, NameTable *mentions) {
  return gather(reader, tree, false, mentions);
}
