/* Sides, decks and waves, all made of lists of `NAME`, `NAME x3` and `NAME x PARAM`. */
#include "load/parts.h"

#include "base/encoding.h"
#include "base/format_limits.h"
#include "base/number.h"
#include "base/unicode.h"
#include <string.h>

/* A name may hold an ` x ` of its own, so several are tried, from the right. */
enum { MOST_SPLITS = 8 };

/* What a list counts, and the words for it in messages. */
typedef struct CountedKind {
  skm_kind kind;
  const char *noun, *count_label, *expected, *several;
} CountedKind;

static const CountedKind fighters = {SKM_KIND_FIGHTER, "fighter", "the number of fighters",
                                     "a fighter, as `goblin` or `goblin x3`", "goblin x3"};
static const CountedKind cards = {SKM_KIND_ACTION, "action", "the number of cards",
                                  "an action, as `strike` or `strike x5`", "strike x5"};

/* The bytes of the `x` or `×` at `at`, if a count could follow it; else 0. */
static size_t times_sign_at(const char *text, size_t at) {
  static const char cross[] = "\xC3\x97";
  if (strncmp(text + at, cross, sizeof cross - 1) == 0)
    return sizeof cross - 1;
  bool is_letter = (text[at] == 'x' || text[at] == 'X') && text[at - 1] == ' ';
  return is_letter && text[at + 1] && strchr(" (0123456789", text[at + 1]) ? 1 : 0;
}

static bool read_count(Reader *reader, const CountedKind *kind, const Value *value, size_t from,
                       Entry *entry) {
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
  return skm_read_text(reader, text, (Scope){kind->count_label, OVER_PARAMS}, &entry->formula);
}

static bool refuse_unknown(const Reader *reader, const CountedKind *kind, Name name, Entry *entry) {
  skm_look_up(&reader->model->names[kind->kind], kind->noun, name, entry->place, &entry->index,
              reader->error);
  if (strchr(name.text, ','))
    return skm_hint(reader->error, "A list needs brackets: `[%s]`.", name.text);
  if (strchr(name.text, '*') || (is_digit(name.text[0]) && strchr(name.text, ' ')))
    return skm_hint(reader->error, "For several of a kind, write `%s`.", kind->several);
  return false;
}

static bool read_member(Reader *reader, const CountedKind *kind, const Value *value, Entry *entry) {
  const NameTable *names = &reader->model->names[kind->kind];
  Name name = {0};
  if (value->kind != VALUE_TEXT) {
    skm_fail_expected(value, kind->expected, reader->error);
    return value->kind == VALUE_MAP &&
           skm_hint(reader->error, "For several of a kind, write `[%s]`.", kind->several);
  }
  if (!skm_read_name(reader, value, &name))
    return false;
  entry->place = place_of(value);
  int found = skm_names_find(names, name.key);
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
    found = skm_names_find(names, name.key);
    count_at = at + sign;
    splits++;
  }
  if (found == SKM_NONE)
    return refuse_unknown(reader, kind, name, entry);
  entry->index = (uint32_t)found;
  return count_at == 0 || read_count(reader, kind, value, count_at, entry);
}

static bool read_counted(Reader *reader, const CountedKind *kind, const Value *value, Entries *list) {
  uint32_t count = 0;
  const Value *items = items_of(value, &count);
  Entry *entries = KEEP_NEW(reader, Entry, count);
  *list = (Entries){entries, count, true};
  for (uint32_t i = 0; entries && i < count; i++)
    if (!read_member(reader, kind, &items[i], &entries[i]))
      return false;
  return entries != NULL;
}

bool skm_read_roster(Reader *reader, const Value *value, Roster *roster) {
  return read_counted(reader, &fighters, value, roster);
}

bool skm_read_deck(Reader *reader, const Value *value, Entries *deck) {
  if (!value)
    return true;
  if (!read_counted(reader, &cards, value, deck))
    return false;
  if (deck->count > MOST_PER_FIGHTER)
    return skm_fail(reader->error, SKM_OVER_LIMIT, deck->items[MOST_PER_FIGHTER].place,
                    "`deck` has more entries than the limit of 1,000");
  for (uint32_t i = 0; i < deck->count; i++)
    if (!skm_note_use(&reader->vocabulary, USE_ACTION, deck->items[i].index, deck->items[i].place))
      return false;
  return true;
}

/* Waves */

static bool refuse_empty_wave(const Reader *reader, Place place) {
  skm_fail(reader->error, SKM_BAD_INPUT, place, "this wave names no monsters");
  return skm_hint(reader->error, "Add `monsters: [goblin x3]`. All the keys of a wave stand under one `-`.");
}

static bool read_option(Reader *reader, const Value *value, WaveOption *option) {
  Fields fields;
  option->place = place_of(value);
  if (value->kind != VALUE_MAP)
    return skm_read_roster(reader, value, &option->monsters);
  if (!skm_read_fields(value, OWNER_OPTION, &fields, reader->error) ||
      !skm_read_keys(reader, OWNER_OPTION, &fields, 0, option))
    return false;
  const Value *monsters = fields.at[OPTION_MONSTERS];
  return monsters ? skm_read_roster(reader, monsters, &option->monsters)
                  : refuse_empty_wave(reader, option->place);
}

bool skm_read_wave(Reader *reader, const Value *value, WaveDef *wave) {
  Fields fields = {.at[WAVE_MONSTERS] = value};
  *wave = (WaveDef){.place = place_of(value)};
  if (value->kind == VALUE_MAP &&
      !(skm_read_fields(value, OWNER_WAVE, &fields, reader->error) &&
        skm_check_not_both(fields.at[WAVE_MONSTERS], fields.at[WAVE_ONE_OF], reader->error) &&
        skm_read_keys(reader, OWNER_WAVE, &fields, 0, wave)))
    return false;
  const Value *monsters = fields.at[WAVE_MONSTERS];
  wave->option_count = monsters != NULL;
  const Value *drawn = fields.at[WAVE_ONE_OF] ? items_of(fields.at[WAVE_ONE_OF], &wave->option_count) : NULL;
  if (wave->option_count == 0)
    return refuse_empty_wave(reader, wave->place);
  WaveOption *options = KEEP_NEW(reader, WaveOption, wave->option_count);
  wave->options = options;
  if (!options)
    return false;
  if (monsters) {
    options->place = wave->place;
    return skm_read_roster(reader, monsters, &options->monsters);
  }
  for (uint32_t i = 0; drawn && i < wave->option_count; i++)
    if (!read_option(reader, &drawn[i], &options[i]))
      return false;
  return true;
}
