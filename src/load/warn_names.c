/* Warnings about names that look misspelt, or that nothing else in the file knows. */
#include "load/parts.h"

#include "base/number.h"
#include <stdio.h>
#include <string.h>

/* Comparing every pair of names would take quadratic time, so only so many are compared. */
enum { MOST_COMPARED = 1000, LONGEST_COMPARED = 128 };

static bool is_short(const char *key) {
  size_t size = 0;
  while (key[size] && size < LONGEST_COMPARED)
    size++;
  return !key[size];
}

static size_t common_start(const char *key, const char *other) {
  size_t size = 0;
  while (key[size] && key[size] == other[size])
    size++;
  return size;
}

static size_t characters_in_word(const char *word) {
  size_t count = 0;
  for (; *word && *word != '_'; word++)
    count += ((unsigned char)*word & 0xC0) != 0x80;
  return count;
}

static bool is_roman_numeral(const char *word) {
  size_t size = strspn(word, "ivx");
  return !word[size] || word[size] == '_';
}

static bool ends_in_capital_numeral(const char *text) {
  size_t size = strlen(text);
  return size > 2 && strchr("IVX", text[size - 1]) && strpbrk(text, "abcdefghijklmnopqrstuvwxyz");
}

/* The word in which two names differ tells whether that is meant. It is in a series, as `slot1` and `slot2`
 * or `Fire_II` and `Fire_III` are, and between short words, as in `max_hp` and `max_mp`. */
static bool one_slip_apart(Name name, Name other) {
  if (!is_short(name.key) || !is_short(other.key))
    return false;
  size_t at = common_start(name.key, other.key);
  size_t start = at;
  while (start > 0 && name.key[start - 1] != '_')
    start--;
  const char *word = name.key + start;
  const char *other_word = other.key + start;
  bool is_series = is_digit(name.key[at]) || is_digit(other.key[at]) ||
                   (is_roman_numeral(word) && is_roman_numeral(other_word)) ||
                   (ends_in_capital_numeral(name.text) && ends_in_capital_numeral(other.text));
  return !is_series && (characters_in_word(word) > 2 || characters_in_word(other_word) > 2) &&
         skm_name_distance(name.key, other.key, 1) == 1;
}

/* Of two names one slip apart: whether it is a letter doubled or two swapped, which is hardly ever meant. */
static bool is_typing_slip(const char *key, const char *other) {
  size_t at = common_start(key, other);
  if (strlen(key) == strlen(other))
    return key[at + 1] != other[at + 1] && (unsigned char)key[at] < 0x80;
  const char *longer = strlen(key) > strlen(other) ? key : other;
  return at > 0 && longer[at] == longer[at - 1];
}

static bool is_used(const Reader *reader, Use use, uint32_t index) {
  return skm_first_use(&reader->vocabulary, use, index) != NULL;
}

typedef struct StatHome {
  const Entries *stats; /* of the first fighter that has it */
  Place place;
  uint32_t fighters;
} StatHome;

static bool has_entry(const Entries *entries, uint32_t index) {
  for (uint32_t i = 0; i < entries->count; i++)
    if (entries->items[i].index == index)
      return true;
  return false;
}

/* Whether `stat` looks like a slip for `meant`: the less used of the two, and the later if they are even. */
static bool is_stat_slip(const Reader *reader, const StatHome *homes, uint32_t stat, uint32_t meant) {
  const Name *names = reader->model->names[SKM_KIND_STAT].names;
  bool used = is_used(reader, USE_STAT, stat);
  bool meant_used = meant < BUILT_IN_STATS || is_used(reader, USE_STAT, meant);
  bool is_rarer = meant < BUILT_IN_STATS || homes[stat].fighters < homes[meant].fighters ||
                  (homes[stat].fighters == homes[meant].fighters && stat > meant);
  if (!(used == meant_used ? is_rarer : meant_used) || !one_slip_apart(names[stat], names[meant]))
    return false;
  return is_typing_slip(names[stat].key, names[meant].key) ||
         (!used && meant_used && !has_entry(homes[stat].stats, meant));
}

static bool warn_of_stats(Reader *reader) {
  const Model *model = reader->model;
  const NameTable *stats = &model->names[SKM_KIND_STAT];
  StatHome *homes = ARENA_NEW(&reader->scratch, StatHome, stats->count);
  if (!homes)
    return skm_fail_memory(reader->error);
  for (uint32_t i = 0; i < model->names[SKM_KIND_FIGHTER].count; i++) {
    const Entries *own = &model->fighters[i]->stats;
    for (const Entry *entry = own->items; own->count && entry < own->items + own->count; entry++)
      if (entry->formula && homes[entry->index].fighters++ == 0)
        homes[entry->index] = (StatHome){own, entry->place, 1};
  }
  uint32_t count = stats->count < MOST_COMPARED ? stats->count : MOST_COMPARED;
  for (uint32_t stat = BUILT_IN_STATS; stat < count; stat++) {
    uint32_t meant = 0;
    while (homes[stat].stats && meant < count && !is_stat_slip(reader, homes, stat, meant))
      meant++;
    if (homes[stat].stats && meant < count &&
        !skm_warn(
            reader, homes[stat].place, "If it is a slip, mend it: a stat that a fighter leaves out is 0.",
            "the stat `%s` is one slip away from `%s`", stats->names[stat].text, stats->names[meant].text))
      return false;
  }
  return true;
}

/* A misspelt param leaves the one that it was meant to replace as it was. */
static bool warn_of_params(Reader *reader, const Section *section) {
  const Name *names = section->names.names;
  uint32_t count = section->names.count < MOST_COMPARED ? section->names.count : MOST_COMPARED;
  for (uint32_t i = 0; i < count; i++)
    for (uint32_t meant = 0; meant < count && !is_used(reader, USE_PARAM, i); meant++)
      if (is_used(reader, USE_PARAM, meant) && one_slip_apart(names[i], names[meant]) &&
          !skm_warn(reader, place_of(section->listings.items[i].key), "Mend the name, or delete the param.",
                    "nothing reads the param `%s`, which is one slip away from `%s`", names[i].text,
                    names[meant].text))
        return false;
  return true;
}

/* As `poisoned` is of `poison`, or `guard` of `guarding`. */
static bool is_form_of(Name name, Name other_name) {
  const char *key = name.key;
  const char *other = other_name.key;
  static const char *const endings[] = {"d", "ed", "ing", "t", "s"};
  size_t at = common_start(key, other);
  for (size_t i = 0; i < COUNT_OF(endings); i++)
    if ((!key[at] && strcmp(other + at, endings[i]) == 0) ||
        (!other[at] && strcmp(key + at, endings[i]) == 0))
      return true;
  return one_slip_apart(name, other_name);
}

static bool warn_of_built_ins(Reader *reader, const Section *section, Use use) {
  const Name *names = section->names.names;
  const Listing *listings = section->listings.items;
  for (uint32_t i = 0; i < section->names.count && listings[i].built_in; i++) {
    const Place *place = skm_first_use(&reader->vocabulary, use, i);
    for (uint32_t own = i + 1; place && own < section->names.count; own++)
      if (!listings[own].built_in && is_form_of(names[i], names[own]) &&
          !skm_warn(reader, *place, "If you mean the file's own, use its name.",
                    "this uses the built-in `%s`, but the file defines `%s`", names[i].text, names[own].text))
        return false;
  }
  return true;
}

static void offer_used(const Reader *reader, Nearest *nearest, const NameTable *names, Use use) {
  for (uint32_t i = 0; i < names->count && i < MOST_COMPARED; i++)
    if (is_used(reader, use, i))
      skm_nearest_offer(nearest, names->names[i]);
}

typedef struct HintText {
  char text[sizeof((skm_error *)NULL)->hint];
} HintText;

static HintText hint_for(const Nearest *nearest, const char *otherwise) {
  HintText hint;
  if (nearest->best)
    (void)snprintf(hint.text, sizeof hint.text, "Did you mean `%s`?", nearest->best);
  else
    (void)snprintf(hint.text, sizeof hint.text, "%s", otherwise);
  return hint;
}

static bool warn_of_elements(Reader *reader) {
  const NameTable *elements = &reader->model->names[SKM_KIND_ELEMENT];
  const Vocabulary *vocabulary = &reader->vocabulary;
  for (uint32_t i = 0; i < elements->count && reader->warnings.count <= MOST_WARNINGS; i++) {
    const Place *dealt = skm_first_use(vocabulary, USE_ELEMENT_DEALT, i);
    const Place *armor = skm_first_use(vocabulary, USE_ELEMENT_ARMOR, i);
    const Place *place = dealt ? dealt : armor ? armor : skm_first_use(vocabulary, USE_ELEMENT_WORN, i);
    if (!place || (dealt && armor) || is_used(reader, USE_ELEMENT_KNOWN, i))
      continue;
    Nearest nearest = {.key = elements->names[i].key};
    offer_used(reader, &nearest, elements, USE_ELEMENT_KNOWN);
    if (!skm_warn(reader, *place,
                  hint_for(&nearest, "Give it a row under `elements`, or a fighter that `takes` it.").text,
                  "no chart, `takes` or hook knows the element `%s`, so it changes nothing",
                  elements->names[i].text))
      return false;
  }
  return true;
}

static bool warn_of_tags(Reader *reader) {
  const NameTable *tags = &reader->model->tags;
  const NameTable *actions = &reader->model->names[SKM_KIND_ACTION];
  for (uint32_t i = 0; i < tags->count && i < MOST_COMPARED; i++) {
    const Place *asked = skm_first_use(&reader->vocabulary, USE_TAG_ASKED, i);
    if (!asked || is_used(reader, USE_TAG_GIVEN, i) ||
        skm_names_find(actions, tags->names[i].key) != SKM_NONE)
      continue;
    Nearest nearest = {.key = tags->names[i].key};
    offer_used(reader, &nearest, tags, USE_TAG_GIVEN);
    if (actions->count <= MOST_COMPARED)
      skm_nearest_offer_all(&nearest, actions);
    if (!skm_warn(reader, *asked,
                  hint_for(&nearest, "List it under the `tags` of the actions that you mean.").text,
                  "no action has the name or the tag `%s`", tags->names[i].text))
      return false;
  }
  return true;
}

static bool warn_of_windows(Reader *reader) {
  const NameTable *windows = &reader->model->windows;
  for (uint32_t i = 0; i < windows->count && i < MOST_COMPARED; i++) {
    const Place *awaited = skm_first_use(&reader->vocabulary, USE_WINDOW_AWAITED, i);
    if (!awaited || is_used(reader, USE_WINDOW_OPENED, i))
      continue;
    Nearest nearest = {.key = windows->names[i].key};
    offer_used(reader, &nearest, windows, USE_WINDOW_OPENED);
    for (int hook = 0; hook < HOOK_COUNT; hook++)
      if (skm_hook_info[hook].places & AS_WINDOW)
        skm_nearest_offer(&nearest, (Name){skm_hook_info[hook].name, skm_hook_info[hook].name});
    if (!skm_warn(
            reader, *awaited,
            hint_for(&nearest,
                     "Open it with `offer(who, WINDOW, amount)`, or name a hook such as `before_damage`.")
                .text,
            "nothing opens the window `%s`, so its reactions are never used", windows->names[i].text))
      return false;
  }
  return true;
}

bool skm_warn_of_names(Reader *reader, const Catalog *catalog) {
  return warn_of_params(reader, &catalog->sections[TOP_PARAMS]) && warn_of_stats(reader) &&
         warn_of_built_ins(reader, &catalog->sections[TOP_STATUSES], USE_STATUS) &&
         warn_of_built_ins(reader, &catalog->sections[TOP_ACTIONS], USE_ACTION) && warn_of_elements(reader) &&
         warn_of_tags(reader) && warn_of_windows(reader);
}
