/* Finds a project's files, and reads their skills, items and states on first use. */
#include "base/format_limits.h"
#include "import/rpgmaker/game.h"
#include <string.h>

enum { LONGEST_TITLE = 40, MOST_REPEATS = 100, MOST_TURNS = 9999, MOST_POINTS = 1000000000 };

static const struct {
  const char *file, *kind;
} table_names[TABLES] = {[ACTORS] = {"Actors.json", "actor"},    [CLASSES] = {"Classes.json", "class"},
                         [SKILLS] = {"Skills.json", "skill"},    [ITEMS] = {"Items.json", "item"},
                         [WEAPONS] = {"Weapons.json", "weapon"}, [ARMORS] = {"Armors.json", "armor"},
                         [ENEMIES] = {"Enemies.json", "enemy"},  [TROOPS] = {"Troops.json", "troop"},
                         [STATES] = {"States.json", "state"}};

/* The data folder, ending in a slash. A deployed MV game keeps it under www. */
static const char *find_data(Draft *draft, const char *folder) {
  static const char *const places[] = {"", "data/", "www/data/"};
  static const char *const signs[] = {"System.json", "Actors.json"};
  size_t size = strlen(folder);
  const char *slash = size == 0 || strchr("/\\", folder[size - 1]) ? "" : "/";
  for (size_t sign = 0; sign < COUNT_OF(signs); sign++)
    for (size_t place = 0; place < COUNT_OF(places); place++)
      if (skm_file_exists(draft, skm_say(draft, "%s%s%s%s", folder, slash, places[place], signs[sign])))
        return skm_say(draft, "%s%s%s", folder, slash, places[place]);
  if (skm_draft_fail(draft, SKM_IO_ERROR, (Place){.source = &(Source){.name = folder}},
                     "cannot find System.json here, in data or in www/data"))
    skm_hint(&draft->error, "name the folder of an RPG Maker MV or MZ project, or its data folder");
  return "";
}

/* The editor writes plugins.js with one plugin a line. */
static void omit_plugins(Draft *draft, const char *data) {
  static const char opening[] = "{\"name\":\"", active[] = "\",\"status\":true";
  const char *list = skm_optional_file(draft, skm_say(draft, "%s../js/plugins.js", data));
  Text names = {0};
  for (const char *at = strstr(list, opening); at; at = strstr(at, opening)) {
    at += strlen(opening);
    size_t size = strcspn(at, "\"\n");
    if (strncmp(at + size, active, strlen(active)) == 0)
      skm_add_item(draft, &names, ", ",
                   skm_one_line(draft, skm_say(draft, "%.*s", (int)size, at), LONGEST_TITLE));
  }
  if (names.size)
    skm_omit(draft, "plugins: %s", names.bytes);
}

void skm_rm_open(Game *game, const char *folder) {
  Draft *draft = game->draft;
  const char *data = find_data(draft, folder);
  game->system = skm_field_open(draft, skm_say(draft, "%sSystem.json", data));
  for (int table = 0; table < TABLES; table++) {
    game->tables[table] = skm_field_open(draft, skm_say(draft, "%s%s", data, table_names[table].file));
    int size = skm_item_count_within(game->tables[table], LARGEST_ID + 1);
    game->read[table] = DRAFT_NEW(draft, void *, (size_t)size);
  }
  game->battlers_end = &game->battlers;
  game->skills_end = &game->skills;
  game->states_end = &game->states;

  Field mode = skm_member(game->system, "battleSystem");
  game->is_mz = skm_field_given(mode) || skm_field_given(skm_member(game->system, "advanced"));
  game->slip_kills = skm_flag_at(game->system, "optSlipDeath");
  if (skm_field_given(mode) && skm_number_of(mode) != 0)
    skm_omit(draft, "MZ's time-based battle mode (TPB): battles are played in rounds");
  omit_plugins(draft, data);
}

void skm_rm_close(Game *game) {
  skm_field_close(game->system);
  for (int table = 0; table < TABLES; table++)
    skm_field_close(game->tables[table]);
}

int skm_rm_size(const Game *game, Table table) {
  return game->draft->failed ? 0 : skm_item_count(game->tables[table]);
}

Field skm_rm_entry(const Game *game, Table table, int id) {
  return skm_item(game->tables[table], id > 0 && id < skm_rm_size(game, table) ? id : SKM_NONE);
}

/* Plugins read tags such as <Steal: 5> from an entry's note. */
static void omit_note_tags(Draft *draft, const char *title, const char *note) {
  Text tags = {0};
  for (const char *at = strchr(note, '<'); at; at = strchr(at + 1, '<')) {
    size_t size = strcspn(at + 1, "<>:\n");
    if (size > 0 && !strchr("/ =", at[1]) && (at[1 + size] == '>' || at[1 + size] == ':'))
      skm_add(draft, &tags, " %.*s>", (int)size + 1, at);
  }
  if (tags.size)
    skm_omit(draft, "%s: note tags %s", title, skm_one_line(draft, tags.bytes, 2 * LONGEST_TITLE));
}

Heading skm_rm_heading(Game *game, Table table, int id) {
  Draft *draft = game->draft;
  Field entry = skm_rm_entry(game, table, id);
  Heading heading = {.id = id, .name = skm_string_at(entry, "name")};
  heading.title = skm_say(draft, "%s %d \"%s\"", table_names[table].kind, id,
                          skm_one_line(draft, heading.name, LONGEST_TITLE));
  omit_note_tags(draft, heading.title, skm_optional_string(entry, "note"));
  return heading;
}

void skm_rm_omit_missing(Game *game, const char *user, Table table, int id) {
  skm_omit(game->draft, "%s: %s %d, which is not in %s", user, table_names[table].kind, id,
           table_names[table].file);
}

Traits skm_rm_read_traits(Game *game, Field entry) {
  Field list = skm_member(entry, "traits");
  Traits traits = {DRAFT_NEW(game->draft, Trait, (size_t)skm_item_count_within(list, MOST_PER_FIGHTER)), 0};
  FOR_ITEMS(item, list) {
    Trait trait = {skm_whole_at(item, "code", 0, LARGEST_ID), skm_whole_at(item, "dataId", 0, LARGEST_ID),
                   skm_number_at(item, "value")};
    if (trait.code == TRAIT_ATTACK_SPEED || trait.code == TRAIT_ATTACK_TIMES)
      trait.id = 0; /* the engine adds these up whatever their ID */
    traits.items[traits.count++] = trait;
  }
  return traits;
}

static void read_damage(Skill *skill, Field damage) {
  skill->damage_type = (DamageType)skm_whole_at(damage, "type", NO_DAMAGE, MP_DRAIN);
  if (skill->damage_type == NO_DAMAGE)
    return;
  skill->formula = skm_string_at(damage, "formula");
  skill->element = skm_whole_at(damage, "elementId", -1, LARGEST_ID);
  skill->variance = skm_whole_at(damage, "variance", 0, 1000) / 100.0;
  skill->can_crit = skm_flag_at(damage, "critical");
}

static void read_effects(Draft *draft, Skill *skill, Field list) {
  skill->effects = DRAFT_NEW(draft, Effect, (size_t)skm_item_count_within(list, MOST_PER_FIGHTER));
  FOR_ITEMS(item, list) {
    int code = skm_whole_at(item, "code", 0, LARGEST_ID);
    bool names_param = code >= EFFECT_ADD_BUFF && code <= EFFECT_REMOVE_DEBUFF;
    skill->effects[skill->effect_count++] =
        (Effect){code, skm_whole_at(item, "dataId", 0, names_param ? PARAMS - 1 : LARGEST_ID),
                 skm_number_at(item, "value1"), skm_number_at(item, "value2")};
  }
}

static void read_skill(Game *game, Skill *skill, Field entry) {
  if (skill->is_item) {
    skill->is_consumed = skm_flag_at(entry, "consumable");
  } else {
    skill->type = skm_whole_at(entry, "stypeId", 0, LARGEST_ID);
    skill->weapon_types[0] = skm_whole_at(entry, "requiredWtypeId1", 0, LARGEST_ID);
    skill->weapon_types[1] = skm_whole_at(entry, "requiredWtypeId2", 0, LARGEST_ID);
    skill->mp_cost = skm_whole_at(entry, "mpCost", 0, MOST_POINTS);
    skill->tp_cost = skm_whole_at(entry, "tpCost", 0, MOST_POINTS);
  }
  skill->tp_gain = skm_whole_at(entry, "tpGain", -MOST_POINTS, MOST_POINTS);
  skill->speed = skm_whole_at(entry, "speed", -MOST_COUNT, MOST_COUNT);
  skill->repeats = skm_whole_at(entry, "repeats", 0, MOST_REPEATS);
  skill->success = skm_number_at(entry, "successRate") / 100;
  skill->scope = (Scope)skm_whole_at(entry, "scope", SCOPE_NONE, SCOPE_EVERYONE);
  skill->hit_type = (HitType)skm_whole_at(entry, "hitType", HIT_CERTAIN, HIT_MAGICAL);
  read_damage(skill, skm_member(entry, "damage"));
  read_effects(game->draft, skill, skm_member(entry, "effects"));
}

Skill *skm_rm_use_skill(Game *game, Table table, int id, const char *user) {
  enum { IN_BATTLE = 1, NEVER = 3 };
  Field entry = skm_rm_entry(game, table, id);
  if (!skm_field_given(entry)) {
    skm_rm_omit_missing(game, user, table, id);
    return NULL;
  }
  if (game->read[table][id] || skm_whole_at(entry, "occasion", 0, NEVER) > IN_BATTLE)
    return game->read[table][id];
  Skill *skill = DRAFT_NEW(game->draft, Skill, 1);
  if (!skill)
    return NULL;
  skill->heading = skm_rm_heading(game, table, id);
  skill->word =
      skm_claim_word(game->draft, &game->skill_words, skill->heading.name, table_names[table].kind, id);
  skill->is_item = table == ITEMS;
  read_skill(game, skill, entry);
  game->read[table][id] = *game->skills_end = skill;
  game->skills_end = &skill->next;
  return skill;
}

State *skm_rm_use_state(Game *game, int id, const char *user) {
  Field entry = skm_rm_entry(game, STATES, id);
  if (!skm_field_given(entry)) {
    skm_rm_omit_missing(game, user, STATES, id);
    return NULL;
  }
  if (game->read[STATES][id] || id == KNOCKOUT) /* which is falling, and no status */
    return game->read[STATES][id];
  State *state = DRAFT_NEW(game->draft, State, 1);
  if (!state)
    return NULL;
  state->heading = skm_rm_heading(game, STATES, id);
  state->word = skm_claim_word(game->draft, &game->state_words, state->heading.name, "state", id);
  state->traits = skm_rm_read_traits(game, entry);
  state->restriction = (Restriction)skm_whole_at(entry, "restriction", UNRESTRICTED, CANNOT_MOVE);
  state->removal = (Removal)skm_whole_at(entry, "autoRemovalTiming", NEVER_ENDS, ENDS_WITH_ROUND);
  state->fewest_turns = skm_whole_at(entry, "minTurns", 0, MOST_TURNS);
  state->most_turns = skm_whole_at(entry, "maxTurns", 0, MOST_TURNS);
  state->wake_chance =
      skm_flag_at(entry, "removeByDamage") ? skm_number_at(entry, "chanceByDamage") / 100 : 0;
  state->ends_on_restriction = skm_flag_at(entry, "removeByRestriction");
  game->read[STATES][id] = *game->states_end = state;
  game->states_end = &state->next;
  return state;
}

State *skm_rm_state(const Game *game, int id) {
  return id > 0 && id < skm_rm_size(game, STATES) ? game->read[STATES][id] : NULL;
}

Skill *skm_rm_skill(const Game *game, int id) {
  return id > 0 && id < skm_rm_size(game, SKILLS) ? game->read[SKILLS][id] : NULL;
}

const char *skm_rm_setting(Game *game, const char *kind, int id) {
  const char *name = skm_say(game->draft, "%s_%d", kind, id);
  if (skm_take_name(game->draft, &game->settings, name))
    skm_omit(game->draft,
             "%s %d, which events set: it is unset, as in a new game, until you set the param %s", kind, id,
             name);
  return name;
}
