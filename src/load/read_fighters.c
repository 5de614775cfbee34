#include "load/parts.h"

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
      return skm_fail_expected(&maps[i], skm_owner_info[OWNER_FIGHTER].keys[FIGHTER_STATS].list->example,
                               reader->error);
    for (uint32_t j = 0; j < maps[i].count; j++)
      if (!declare_stat(reader, key_at(&maps[i], j)))
        return false;
  }
  return true;
}

/* As with `position`, a file's own stat of that name wins. */
static bool declare_delay(Reader *reader) {
  NameTable *stats = &reader->model->names[SKM_KIND_STAT];
  const char *name = skm_names_find(stats, "delay") == SKM_NONE ? "delay" : "(delay)";
  reader->model->delay_stat = skm_names_add(stats, reader->arena, (Name){name, name});
  return reader->model->delay_stat != SKM_NONE || skm_fail_memory(reader->error);
}

bool skm_declare_stats(Reader *reader, const Catalog *catalog) {
  const Section *fighters = &catalog->sections[TOP_FIGHTERS];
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
  reader->model->delay_stat = SKM_NONE;
  return !catalog->top.at[TOP_TIMELINE] || declare_delay(reader);
}

/* One fighter */

static bool check_fallen_turn(const Reader *reader, const Value *field) {
  if (!field || reader->model->delay_stat == SKM_NONE)
    return true;
  skm_fail(reader->error, SKM_BAD_INPUT, place_of(key_of(field)),
           "`on_fallen_turn` cannot run on a `timeline`, where the fallen have no place");
  return skm_hint(
      reader->error,
      "Put the script in a standing fighter's `on_round_end`, as `for f in fallen_allies { ... }`.");
}

static bool read_fighter(Reader *reader, uint32_t index, const Listing *listing, int generation,
                         FighterDef *fighter) {
  Fields fields;
  const Value *const *at = fields.at;
  const Listing *base = NULL;
  *fighter = (FighterDef){.place = place_of(listing->key)};
  if (!skm_read_listing(reader, listing, OWNER_FIGHTER, &fields) ||
      !skm_read_like(reader, at[FIGHTER_LIKE], SKM_KIND_FIGHTER, index, listing, generation, &fighter->like,
                     &base) ||
      !skm_read_keys(reader, OWNER_FIGHTER, &fields, 0, fighter) ||
      !skm_read_deck(reader, at[FIGHTER_DECK], &fighter->deck) ||
      !skm_read_tactics(reader, at[FIGHTER_TACTICS], &fighter->tactics) ||
      !skm_read_hooks(reader, OWNER_FIGHTER, &fields, fighter->hooks) ||
      !check_fallen_turn(reader, at[FIGHTER_HOOKS + HOOK_ON_FALLEN_TURN]))
    return false;
  if (!at[FIGHTER_ACTIONS] && !at[FIGHTER_DECK] && !at[FIGHTER_LIKE])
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
