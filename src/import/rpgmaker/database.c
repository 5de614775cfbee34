/* Finds a project's files, and reads their skills, items and states on first use. */
#include "base/assert.h"
#include "base/format_limits.h"
#include "import/rpgmaker/game.h"
#include <string.h>

enum { LONGEST_TITLE = 40, MOST_REPEATS = 100, MOST_TURNS = 9999, MOST_POINTS = 1000000000 };

static const struct {
  const char *file, *kind;
} table_names[TABLES] = {
    [ACTORS] = {"Actors.json", "actor"},    [CLASSES] = {"Classes.json", "class"},
    [SKILLS] = {"Skills.json", "skill"},    [ITEMS] = {"Items.json", "item"},
    [WEAPONS] = {"Weapons.json", "weapon"}, [ARMORS] = {"Armors.json", "armor"},
    [ENEMIES] = {"Enemies.json", "enemy"},  [TROOPS] = {"Troops.json", "troop"},
    [STATES] = {"States.json", "state"},    [COMMON_EVENTS] = {"CommonEvents.json", "common event"}};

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

/* `data` ends in a slash. A caller's reader need not know `..`. */
static const char *plugins_path(Draft *draft, const char *data) {
  size_t size = strlen(data), name = strlen("data/");
  bool is_named = size >= name && strcmp(data + size - name, "data/") == 0 &&
                  (size == name || strchr("/\\", data[size - name - 1]));
  return is_named ? skm_say(draft, "%.*sjs/plugins.js", (int)(size - name), data)
                  : skm_say(draft, "%s../js/plugins.js", data);
}

void skm_rm_open(RmGame *game, const char *folder) {
  enum { ACTIVE_TIME = 1 };
  Draft *draft = game->draft;
  const char *data = game->data_folder = find_data(draft, folder);
  game->system = skm_field_open(draft, skm_say(draft, "%sSystem.json", data));
  for (int table = 0; table < TABLES; table++) {
    const char *path = skm_say(draft, "%s%s", data, table_names[table].file);
    bool is_absent = table == COMMON_EVENTS && !skm_file_exists(draft, path);
    game->tables[table] = is_absent ? (Field){.draft = draft, .parent = ""} : skm_field_open(draft, path);
    skm_item_count_within(game->tables[table], LARGEST_ID + 1);
  }
  Field mode = skm_member(game->system, "battleSystem");
  game->is_mz = skm_field_given(mode) || skm_field_given(skm_member(game->system, "advanced"));
  game->is_timed = skm_field_given(mode) && skm_number_of(mode) >= (double)ACTIVE_TIME;
  game->charge_frames = skm_loose_number(mode) == (double)ACTIVE_TIME ? ACTIVE_FRAMES : WAITING_FRAMES;
  game->slip_kills = skm_flag_at(game->system, "optSlipDeath");
  game->plugins = skm_rm_read_plugins(draft, skm_optional_file(draft, plugins_path(draft, data)));
}

/* Keeps the game's names from hiding those of the scripts that are written here. */
static void reserve_names(RmGame *game) {
  static const char *const names[] = {
      "battler", "items",      "interrupted", "dazed",   "knockout", "points", "power",    "drained",
      "drinker", "victim",     "result",      "other",   "found",    "kind",   "opposite", "slowest",
      "change",  "multiplier", "old",         "stopped", "number",   "id",     "counted",  "ticket",
      "cutoff",  "skill",      "place",       "ending",  "it"};
  static const char *const shared_stats[] = {"stage", "turn", "aborted", "game_over", "spare_round"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    skm_take_name(game->draft, &game->state_words, names[i]);
  skm_take_name(game->draft, &game->fighter_names, "battler");
  skm_take_name(game->draft, &game->fighter_names, "items");
  for (size_t i = 0; i < COUNT_OF(shared_stats); i++)
    skm_take_name(game->draft, &game->skill_words, shared_stats[i]);
  for (int param = 0; param < PARAMS; param++) {
    skm_take_name(game->draft, &game->state_words, skm_rm_buff_status(game, param, true));
    skm_take_name(game->draft, &game->state_words, skm_rm_buff_status(game, param, false));
  }
}

void skm_rm_start(RmGame *game, const RmGame *project, Draft *draft) {
  ASSERT(!project->battlers_end); /* nothing was ever in play there */
  *game = *project;
  game->draft = game->system.draft = draft;
  for (int table = 0; table < TABLES; table++) {
    game->tables[table].draft = draft;
    game->read[table] = DRAFT_NEW(draft, void *, (size_t)skm_rm_size(game, (DataTable)table));
  }
  game->battlers_end = &game->battlers;
  game->skills_end = &game->skills;
  game->states_end = &game->states;
  game->troops_end = &game->troops;
  game->caveats_end = &game->caveats;
  reserve_names(game);
}

void skm_rm_close(RmGame *game) {
  skm_field_close(game->system);
  for (int table = 0; table < TABLES; table++)
    skm_field_close(game->tables[table]);
}

const char *skm_rm_kind(DataTable table) {
  return table_names[table].kind;
}

int skm_rm_size(const RmGame *game, DataTable table) {
  return game->draft->failed ? 0 : skm_item_count(game->tables[table]);
}

Field skm_rm_entry(const RmGame *game, DataTable table, int id) {
  return skm_item(game->tables[table], id > 0 && id < skm_rm_size(game, table) ? id : SKM_NONE);
}

Heading skm_rm_heading(RmGame *game, DataTable table, int id) {
  Draft *draft = game->draft;
  Field entry = skm_rm_entry(game, table, id);
  Heading heading = {.id = id, .name = skm_string_at(entry, "name")};
  heading.title = skm_say(draft, "%s %d \"%s\"", table_names[table].kind, id,
                          skm_one_line(draft, heading.name, LONGEST_TITLE));
  skm_rm_note_tags(game, heading.title, skm_optional_string(entry, "note"), table == ITEMS);
  return heading;
}

void skm_rm_omit_missing(RmGame *game, const char *user, DataTable table, int id) {
  /* The engine skips a deleted entry too, but it would have had the file of common events. */
  Severity severity = game->tables[table].file ? SEVERITY_NONE : SEVERITY_LIKELY;
  skm_rm_caveat(game, severity, user, "%s %d, which is not in %s", table_names[table].kind, id,
                table_names[table].file);
}

RmTraits skm_rm_read_traits(RmGame *game, Field entry) {
  Field list = skm_member(entry, "traits");
  RmTraits traits = {DRAFT_NEW(game->draft, RmTrait, (size_t)skm_item_count_within(list, MOST_PER_FIGHTER)),
                     0};
  FOR_ITEMS (item, list) {
    RmTrait trait = {skm_whole_at(item, "code", 0, LARGEST_ID), skm_whole_at(item, "dataId", 0, LARGEST_ID),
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
  FOR_ITEMS (item, list) {
    int code = skm_whole_at(item, "code", 0, LARGEST_ID);
    bool names_param = code >= EFFECT_ADD_BUFF && code <= EFFECT_REMOVE_DEBUFF;
    skill->effects[skill->effect_count++] =
        (Effect){code, skm_whole_at(item, "dataId", 0, names_param ? PARAMS - 1 : LARGEST_ID),
                 skm_number_at(item, "value1"), skm_number_at(item, "value2")};
  }
}

static void read_skill(RmGame *game, Skill *skill, Field entry) {
  if (skill->is_item) {
    skill->is_consumed = skm_flag_at(entry, "consumable");
  } else {
    skill->type = skm_whole_at(entry, "stypeId", 0, LARGEST_ID);
    skill->weapon_types[0] = skm_whole_at(entry, "requiredWtypeId1", 0, LARGEST_ID);
    skill->weapon_types[1] = skm_whole_at(entry, "requiredWtypeId2", 0, LARGEST_ID);
    skill->mp_cost = skm_whole_at(entry, "mpCost", -MOST_POINTS, MOST_POINTS);
    skill->tp_cost = skm_whole_at(entry, "tpCost", -MOST_POINTS, MOST_POINTS);
  }
  skill->tp_gain = skm_whole_at(entry, "tpGain", -MOST_POINTS, MOST_POINTS);
  skill->speed = skm_whole_at(entry, "speed", -MOST_COUNT, MOST_COUNT);
  skill->repeats = skm_whole_at(entry, "repeats", 0, MOST_REPEATS);
  skill->success = skm_number_at(entry, "successRate") / 100;
  skill->scope = (SkillScope)skm_whole_at(entry, "scope", SCOPE_NONE, SCOPE_EVERYONE);
  skill->hit_type = (HitType)skm_whole_at(entry, "hitType", HIT_CERTAIN, HIT_MAGICAL);
  read_damage(skill, skm_member(entry, "damage"));
  read_effects(game->draft, skill, skm_member(entry, "effects"));
}

static Skill *use_skill(RmGame *game, DataTable table, int id, const char *user, bool is_forced) {
  enum { IN_BATTLE = 1, NEVER = 3 };
  Field entry = skm_rm_entry(game, table, id);
  if (!skm_field_given(entry)) {
    skm_rm_omit_missing(game, user, table, id);
    return NULL;
  }
  bool is_for_battle = skm_whole_at(entry, "occasion", 0, NEVER) <= IN_BATTLE;
  if (!is_for_battle && !is_forced)
    return NULL;
  if (game->read[table][id])
    return game->read[table][id];
  Skill *skill = DRAFT_NEW(game->draft, Skill, 1);
  if (!skill)
    return NULL;
  skill->heading = skm_rm_heading(game, table, id);
  skill->word =
      skm_claim_word(game->draft, &game->skill_words, skill->heading.name, table_names[table].kind, id);
  skill->is_item = table == ITEMS;
  skill->is_in_menu = skm_whole_at(entry, "occasion", 0, NEVER) < IN_BATTLE;
  read_skill(game, skill, entry);
  game->discoveries++;
  game->read[table][id] = *game->skills_end = skill;
  game->skills_end = &skill->next;
  return skill;
}

Skill *skm_rm_use_skill(RmGame *game, DataTable table, int id, const char *user) {
  return use_skill(game, table, id, user, false);
}

Skill *skm_rm_force_skill(RmGame *game, int id, const char *user) {
  Skill *skill = use_skill(game, SKILLS, id, user, true);
  if (skill)
    skm_rm_script_skill(game, skill);
  return skill;
}

void skm_rm_script_skill(RmGame *game, Skill *skill) {
  game->discoveries += !skill->is_scripted;
  skill->is_scripted = true;
}

State *skm_rm_use_state(RmGame *game, int id, const char *user) {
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
  game->discoveries++;
  return state;
}

State *skm_rm_state(const RmGame *game, int id) {
  return id > 0 && id < skm_rm_size(game, STATES) ? game->read[STATES][id] : NULL;
}

Skill *skm_rm_skill(const RmGame *game, int id) {
  return id > 0 && id < skm_rm_size(game, SKILLS) ? game->read[SKILLS][id] : NULL;
}
