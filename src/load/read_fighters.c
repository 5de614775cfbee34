#include "load/parts.h"

#include "base/format_limits.h"

static const char stats_example[] = "`stat: number` pairs, such as `{hp: 20, atk: 5}`";

/* The stats of all fighters */

static bool declare_stat(Reader *reader, const Value *key) {
  NameTable *stats = &reader->model->names[SKM_KIND_STAT];
  Name name = {0};
  if (value_of(key)->kind == VALUE_EMPTY)
    return skm_fail_no_value(key, reader->error);
  if (!skm_read_name(reader, key, &name))
    return false;
  int index = skm_names_find(stats, name.key);
  if (index == STAT_POSITION || index == STAT_IS_HERO) {
    /* The file's own name wins, so the built-in takes one that no formula can spell. */
    const char *hidden = index == STAT_POSITION ? "(position)" : "(is_hero)";
    stats->names[index] = (Name){hidden, hidden};
    index = SKM_NONE;
  }
  if (index != SKM_NONE)
    return true;
  name = (Name){skm_keep_text(reader, "%s", name.text), skm_keep_text(reader, "%s", name.key)};
  return (name.text && name.key && skm_names_add(stats, reader->arena, name) != SKM_NONE) ||
         skm_fail_memory(reader->error);
}

static bool declare_stats_in(Reader *reader, const Value *field) {
  uint32_t count = 0;
  const Value *maps = field ? items_of(field, &count) : NULL;
  for (uint32_t i = 0; i < count; i++) {
    if (maps[i].kind != VALUE_MAP)
      return skm_fail_expected(&maps[i], stats_example, reader->error);
    for (uint32_t j = 0; j < maps[i].count; j++)
      if (!declare_stat(reader, key_at(&maps[i], j)))
        return false;
  }
  return true;
}

bool skm_declare_stats(Reader *reader, const Section *fighters) {
  static const char *const built_in[BUILT_IN_STATS] = {"hp", "max_hp", "shield", "position", "is_hero"};
  for (int i = 0; i < BUILT_IN_STATS; i++)
    if (skm_names_add(&reader->model->names[SKM_KIND_STAT], reader->arena,
                      (Name){built_in[i], built_in[i]}) == SKM_NONE)
      return skm_fail_memory(reader->error);
  for (uint32_t i = 0; i < fighters->names.count; i++) {
    const Listing *listing = &fighters->listings.items[i];
    for (int generation = 0; listing; generation++) {
      Fields fields;
      int like = SKM_NONE;
      if (!skm_read_listing(reader, listing, OWNER_FIGHTER, &fields) ||
          !declare_stats_in(reader, fields.at[FIGHTER_STATS]) ||
          !skm_read_like(reader, fields.at[FIGHTER_LIKE], SKM_KIND_FIGHTER, i, listing, generation, &like,
                         &listing))
        return false;
    }
  }
  return true;
}

/* One fighter */

static bool resolve_stat(Reader *reader, Name name, Entry *entry) {
  entry->index = (uint32_t)skm_names_find(&reader->model->names[SKM_KIND_STAT], name.key);
  return true;
}

static bool resolve_worn(Reader *reader, Name name, Entry *entry) {
  return skm_use_element(&reader->vocabulary, name, entry->place, USE_ELEMENT_WORN, &entry->index);
}

static bool resolve_armor(Reader *reader, Name name, Entry *entry) {
  return skm_use_element(&reader->vocabulary, name, entry->place, USE_ELEMENT_ARMOR, &entry->index);
}

static const ListForm stats_form = {
    PAIRS, resolve_stat, {"a stat", OVER_OWN_STATS}, stats_example, MOST_PER_FIGHTER};
static const ListForm actions_form = {
    NAMES, skm_resolve_action, {0}, "a list of actions' names", MOST_PER_FIGHTER};
static const ListForm elements_form = {NAMES, resolve_worn, {0}, "a list of elements", MOST_PER_FIGHTER};
static const ListForm armor_form = {NAMES, resolve_armor, {0}, "an element", 1};
static const ListForm immune_form = {NAMES, skm_resolve_status, {0}, "a list of statuses", MOST_PER_FIGHTER};
static const ListForm takes_form = {PAIRS,
                                    skm_resolve_known_element,
                                    {"`takes`", OVER_PARAMS},
                                    "`element: multiplier` pairs, such as `{fire: 50%}`",
                                    MOST_PER_FIGHTER};

static bool read_fighter(Reader *reader, uint32_t index, const Listing *listing, int generation,
                         FighterDef *fighter) {
  Fields fields;
  const Value *const *at = fields.at;
  const Listing *base = NULL;
  *fighter = (FighterDef){.place = place_of(listing->key)};
  if (!skm_read_listing(reader, listing, OWNER_FIGHTER, &fields) ||
      !skm_read_like(reader, at[FIGHTER_LIKE], SKM_KIND_FIGHTER, index, listing, generation, &fighter->like,
                     &base) ||
      !skm_read_entries(reader, at[FIGHTER_STATS], &stats_form, &fighter->stats) ||
      !skm_read_entries(reader, at[FIGHTER_ACTIONS], &actions_form, &fighter->actions) ||
      !skm_read_tactics(reader, at[FIGHTER_TACTICS], &fighter->tactics) ||
      !skm_read_entries(reader, at[FIGHTER_ELEMENT], &elements_form, &fighter->elements) ||
      !skm_read_entries(reader, at[FIGHTER_ARMOR_ELEMENT], &armor_form, &fighter->armor_element) ||
      !skm_read_entries(reader, at[FIGHTER_TAKES], &takes_form, &fighter->takes) ||
      !skm_read_entries(reader, at[FIGHTER_IMMUNE], &immune_form, &fighter->immune) ||
      !skm_read_hooks(reader, &at[FIGHTER_HOOKS], OWNER_FIGHTER, fighter->hooks))
    return false;
  if (!at[FIGHTER_ACTIONS] && !at[FIGHTER_LIKE])
    return skm_note_use(&reader->vocabulary, USE_ACTION, reader->model->default_action, fighter->place);
  FighterDef replaced;
  return !base ||
         (read_fighter(reader, index, base, generation + 1, &replaced) &&
          (skm_fighter_inherit(fighter, &replaced, reader->arena) || skm_fail_memory(reader->error)));
}

bool skm_read_fighters(Reader *reader, const Section *section) {
  const FighterDef **fighters = KEEP_NEW(reader, const FighterDef *, section->names.count);
  if (!fighters)
    return false;
  reader->model->fighters = fighters;
  for (uint32_t i = 0; i < section->names.count; i++) {
    FighterDef *fighter = KEEP_NEW(reader, FighterDef, 1);
    fighters[i] = fighter;
    if (!fighter || !read_fighter(reader, i, &section->listings.items[i], 0, fighter))
      return false;
  }
  return skm_check_likes(reader, SKM_KIND_FIGHTER, section);
}
