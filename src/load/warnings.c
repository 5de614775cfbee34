/* Likely mistakes that are not errors. */
#include "load/parts.h"

#include "base/number.h"
#include <stdio.h>
#include <string.h>

/* Comparing every pair of names would take quadratic time, so only so many are compared. */
enum { MOST_COMPARED = 1000, LONGEST_COMPARED = 128 };

static bool warn(Reader *reader, Place place, const char *hint, const char *format, ...) PRINTF_LIKE(4);

static bool warn(Reader *reader, Place place, const char *hint, const char *format, ...) {
  char message[sizeof reader->error->message];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  return skm_add_warning(reader, place, message, hint);
}

/* Names one slip apart */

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

/* `slot1` and `slot2`, or `bonus_a` and `bonus_b`, are meant. So are short names such as `hp` and `mp`. */
static bool one_slip_apart(const char *key, const char *other) {
  if (!is_short(key) || !is_short(other))
    return false;
  size_t at = common_start(key, other);
  bool is_series = is_digit(key[at]) || is_digit(other[at]) ||
                   (at > 0 && key[at - 1] == '_' && key[at] && other[at] && !key[at + 1]);
  return !is_series && (strlen(key) > 2 || strlen(other) > 2) && skm_name_distance(key, other, 1) == 1;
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
  if (!(used == meant_used ? is_rarer : meant_used) || !one_slip_apart(names[stat].key, names[meant].key))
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
        !warn(reader, homes[stat].place, "If it is a slip, mend it: a stat that a fighter leaves out is 0.",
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
      if (is_used(reader, USE_PARAM, meant) && one_slip_apart(names[i].key, names[meant].key) &&
          !warn(reader, place_of(section->listings.items[i].key), "Mend the name, or delete the param.",
                "nothing reads the param `%s`, which is one slip away from `%s`", names[i].text,
                names[meant].text))
        return false;
  return true;
}

/* As `poisoned` is of `poison`, or `guard` of `guarding`. */
static bool is_form_of(const char *key, const char *other) {
  static const char *const endings[] = {"d", "ed", "ing", "t", "s"};
  size_t at = common_start(key, other);
  for (size_t i = 0; i < COUNT_OF(endings); i++)
    if ((!key[at] && strcmp(other + at, endings[i]) == 0) ||
        (!other[at] && strcmp(key + at, endings[i]) == 0))
      return true;
  return one_slip_apart(key, other);
}

static bool warn_of_built_ins(Reader *reader, const Section *section, Use use) {
  const Name *names = section->names.names;
  const Listing *listings = section->listings.items;
  for (uint32_t i = 0; i < section->names.count && listings[i].built_in; i++) {
    const Place *place = skm_first_use(&reader->vocabulary, use, i);
    for (uint32_t own = i + 1; place && own < section->names.count; own++)
      if (!listings[own].built_in && is_form_of(names[i].key, names[own].key) &&
          !warn(reader, *place, "If you mean the file's own, use its name.",
                "this uses the built-in `%s`, but the file defines `%s`", names[i].text, names[own].text))
        return false;
  }
  return true;
}

/* Other mistakes */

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
    for (uint32_t known = 0; known < elements->count; known++)
      if (is_used(reader, USE_ELEMENT_KNOWN, known))
        skm_nearest_offer(&nearest, elements->names[known]);
    char hint[sizeof reader->error->hint] = "Give it a row under `elements`, or a fighter that `takes` it.";
    if (nearest.best)
      (void)snprintf(hint, sizeof hint, "Did you mean `%s`?", nearest.best);
    if (!warn(reader, *place, hint, "no chart, `takes` or hook knows the element `%s`, so it changes nothing",
              elements->names[i].text))
      return false;
  }
  return true;
}

static bool says_again(const Node *script) {
  return script && (script->traits & TRAIT_AGAIN);
}

/* A chance above 2 is an error, but a share has no such bound. */
static bool warn_of_lifesteal(Reader *reader, const Node *share) {
  return !share || share->kind != NODE_NUMBER || share->number <= 2 ||
         warn(reader, share->place, "Write a share with `%`, as in `50%`.",
              "this heals %s times the hp that it takes", skm_number_text(share->number, 10).text);
}

static bool warn_of_action(Reader *reader, uint32_t index) {
  const char *name = reader->model->names[SKM_KIND_ACTION].names[index].text;
  const Node *const *own = reader->model->actions[index]->rows;
  ActionDef action = skm_model_action(reader->model, index);
  const Node *const *rows = action.rows;
  const Node *own_amount = own[ROW_HEAL] ? own[ROW_HEAL] : own[ROW_DAMAGE];
  if (own_amount && rows[ROW_HEAL] && rows[ROW_DAMAGE] &&
      !warn(reader, own_amount->place, "To heal the user, write `lifesteal`, or `do: heal(self, 5)`.",
            "`%s` both damages and heals its target", name))
    return false;
  bool can_miss = rows[ROW_HIT] && !(rows[ROW_HIT]->kind == NODE_NUMBER && rows[ROW_HIT]->number >= 1);
  const Node *own_row = own[ROW_DO] ? own[ROW_DO] : own[ROW_HIT];
  if (own_row && can_miss && says_again(rows[ROW_DO]) && !says_again(rows[ROW_ON_MISS]) &&
      !warn(reader, own_row->place, "To act again either way, move `again` to `after`.",
            "`%s` can miss, and then the `again` in its `do` is not reached", name))
    return false;
  return !own[ROW_PRIORITY] || reader->model->commits_at_round_start || !reader->model->heroes.given ||
         warn(reader, own[ROW_PRIORITY]->place,
              "Add `choose: at_round_start`, and read `priority` in `order`.",
              "the `priority` of `%s` changes nothing, since fighters choose on their turn", name);
}

static bool warn_of_hidden_fighter(Reader *reader, uint32_t index) {
  const Model *model = reader->model;
  Name name = model->names[SKM_KIND_FIGHTER].names[index];
  bool by_param = skm_names_find(&model->names[SKM_KIND_PARAM], name.key) != SKM_NONE;
  return !(by_param || skm_context_hides(name.key)) ||
         warn(reader, model->fighters[index]->place, "It still fights. Rename it if a formula is to name it.",
              "the fighter `%s` is hidden in formulas by the %s of that name", name.text,
              by_param ? "param" : "built-in word");
}

bool skm_find_warnings(Reader *reader, const Catalog *catalog) {
  Model *model = reader->model;
  bool ok = warn_of_params(reader, &catalog->sections[TOP_PARAMS]) && warn_of_stats(reader) &&
            warn_of_built_ins(reader, &catalog->sections[TOP_STATUSES], USE_STATUS) &&
            warn_of_built_ins(reader, &catalog->sections[TOP_ACTIONS], USE_ACTION) &&
            warn_of_elements(reader);
  for (uint32_t i = 0; ok && i < model->names[SKM_KIND_ACTION].count; i++)
    ok = warn_of_action(reader, i) && warn_of_lifesteal(reader, model->actions[i]->rows[ROW_LIFESTEAL]);
  for (uint32_t i = 0; ok && i < model->names[SKM_KIND_FIGHTER].count; i++)
    ok = warn_of_hidden_fighter(reader, i);
  for (size_t i = 0; ok && i < reader->binder.idle_statements.count; i++)
    ok = skm_add_warning(reader, reader->binder.idle_statements.items[i], "this statement changes nothing",
                         "To assign, write `=`, `+=` or `-=`.");
  if (!ok)
    return false;
  model->warnings =
      skm_arena_copy(reader->arena, reader->warnings.items, reader->warnings.count, sizeof(Warning));
  model->warning_count = (uint32_t)reader->warnings.count;
  return model->warnings || skm_fail_memory(reader->error);
}
