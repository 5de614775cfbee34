/* Who fights: lists of `NAME`, `NAME x3` and `NAME x PARAM`. */
#include "load/parts.h"

#include "base/encoding.h"
#include "base/number.h"
#include "base/unicode.h"
#include <string.h>

/* A name may hold an ` x ` of its own, so several are tried, from the right. */
enum { MOST_SPLITS = 8 };

/* The bytes of the `x` or `×` at `at`, if a count could follow it; else 0. */
static size_t times_sign_at(const char *text, size_t at) {
  static const char cross[] = "\xC3\x97";
  if (strncmp(text + at, cross, sizeof cross - 1) == 0)
    return sizeof cross - 1;
  bool is_letter = (text[at] == 'x' || text[at] == 'X') && text[at - 1] == ' ';
  return is_letter && text[at + 1] && strchr(" (0123456789", text[at + 1]) ? 1 : 0;
}

static bool read_count(Reader *reader, const Value *value, size_t from, Entry *entry) {
  ScriptText text = script_of(value);
  text.text += from;
  text.size -= from;
  text.offset += from;
  if (text.spelling == SPELLING_PLAIN &&
      memcmp(value->source->text + value->offset, value->text, from) == 0) {
    TextCursor skipped = {0};
    skm_cursor_advance(&skipped, value->text, from);
    text.place.column += (uint32_t)skipped.characters;
  } else {
    text.spelling = SPELLING_UNTRACED;
  }
  return skm_read_text(reader, text, (Scope){"the number of fighters", OVER_PARAMS}, &entry->formula);
}

static bool refuse_unknown(const Reader *reader, Name name, Entry *entry) {
  skm_look_up(reader->vocabulary.fighters, "fighter", name, entry->place, &entry->index, reader->error);
  if (strchr(name.text, ','))
    return skm_hint(reader->error, "A list needs brackets: `[%s]`.", name.text);
  if (strchr(name.text, '*') || (is_digit(name.text[0]) && strchr(name.text, ' ')))
    return skm_hint(reader->error, "For several of a kind, write `goblin x3`.");
  return false;
}

static bool read_member(Reader *reader, const Value *value, Entry *entry) {
  const NameTable *fighters = reader->vocabulary.fighters;
  Name name = {0};
  if (value->kind != VALUE_TEXT)
    return skm_fail_expected(value, "a fighter, as `goblin` or `goblin x3`", reader->error);
  if (!skm_read_name(reader, value, &name))
    return false;
  entry->place = place_of(value);
  int found = skm_names_find(fighters, name.key);
  size_t count_at = 0;
  int splits = 0;
  for (size_t at = value->count - 1; found == SKM_NONE && at > 0 && splits < MOST_SPLITS; at--) {
    size_t sign = times_sign_at(value->text, at);
    if (!sign)
      continue;
    size_t size = at;
    const char *text = skm_trim(value->text, &size);
    if (!skm_name_make(&reader->scratch, text, size, &name))
      return skm_fail_memory(reader->error);
    found = skm_names_find(fighters, name.key);
    count_at = at + sign;
    splits++;
  }
  if (found == SKM_NONE)
    return refuse_unknown(reader, name, entry);
  entry->index = (uint32_t)found;
  return count_at == 0 || read_count(reader, value, count_at, entry);
}

bool skm_read_roster(Reader *reader, const Value *value, Roster *roster) {
  uint32_t count = 0;
  const Value *items = items_of(value, &count);
  Entry *entries = KEEP_NEW(reader, Entry, count);
  *roster = (Roster){entries, count, true};
  for (uint32_t i = 0; entries && i < count; i++)
    if (!read_member(reader, &items[i], &entries[i]))
      return false;
  return entries != NULL;
}
