/* Chooses the party and the troops, and puts their files together. */
#include "base/format_limits.h"
#include "import/rpgmaker/game.h"
#include <string.h>

enum { BATTLE_MEMBERS = 4, LONGEST_TITLE = 80, MOST_TROOPS_NAMED = 8 };

typedef struct Party {
  Text labels;
  int size, level;
} Party;

/* Keeps the game's names from hiding those of the scripts that are written here. */
static void reserve_names(Game *game) {
  static const char *const names[] = {"battler", "items",   "interrupted", "dazed",   "knockout", "points",
                                      "power",   "drained", "drinker",     "victim",  "result",   "other",
                                      "found",   "kind",    "opposite",    "slowest", "change"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    skm_take_name(game->draft, &game->state_words, names[i]);
  skm_take_name(game->draft, &game->fighter_names, "battler");
  skm_take_name(game->draft, &game->fighter_names, "items");
  for (int param = 0; param < PARAMS; param++) {
    skm_take_name(game->draft, &game->state_words, skm_rm_buff_status(game, param, true));
    skm_take_name(game->draft, &game->state_words, skm_rm_buff_status(game, param, false));
  }
}

static bool is_named(const Game *game, Table table, int id) {
  Field entry = skm_rm_entry(game, table, id);
  return skm_field_given(entry) && *skm_string_at(entry, "name");
}

/* Fails for an ID in the options that the table lacks, and says which it has. */
static void fail_unknown(Game *game, Table table, const char *kind, int id) {
  Draft *draft = game->draft;
  Text known = {0};
  for (int other = 1, count = 0; other < skm_rm_size(game, table) && count <= MOST_TROOPS_NAMED; other++)
    if (is_named(game, table, other))
      skm_add_item(draft, &known, ", ",
                   count++ < MOST_TROOPS_NAMED ? skm_rm_heading(game, table, other).title : "...");
  if (skm_draft_fail(draft, SKM_BAD_INPUT, (Place){.source = game->tables[table].file}, "there is no %s %d",
                     kind, id) &&
      known.size)
    skm_hint(&draft->error, "it has %s", known.bytes);
}

static void join_party(Game *game, Party *party, int id) {
  if (game->read[ACTORS][id])
    skm_draft_fail(game->draft, SKM_BAD_INPUT, NOWHERE, "actor %d is in the party twice", id);
  const Battler *hero = skm_rm_use_actor(game, id);
  if (!hero)
    return;
  skm_add_item(game->draft, &party->labels, "\n", skm_scalar(game->draft, hero->label));
  party->level = hero->first_level > party->level ? hero->first_level : party->level;
  party->size++;
}

static Party read_party(Game *game, const skm_rpgmaker_options *options) {
  Party party = {0};
  for (size_t i = 0; i < options->party_count && !game->draft->failed; i++) {
    if (skm_field_given(skm_rm_entry(game, ACTORS, options->party[i])))
      join_party(game, &party, options->party[i]);
    else
      fail_unknown(game, ACTORS, "actor", options->party[i]);
  }
  if (options->party_count == 0) {
    Field members = skm_member(game->system, "partyMembers");
    FOR_ITEMS(member, members) {
      int id = skm_whole_of(member, 0, LARGEST_ID);
      if (!skm_field_given(skm_rm_entry(game, ACTORS, id)))
        skm_rm_omit_missing(game, "the starting party", ACTORS, id);
      else if (party.size < BATTLE_MEMBERS && !game->read[ACTORS][id])
        join_party(game, &party, id);
    }
    if (party.size == 0 && skm_field_fail(members, "the starting party has no actor that is in Actors.json"))
      skm_hint(&game->draft->error, "say which actors fight, as with --party 1,2");
  }
  party.level = options->level ? options->level : party.level;
  return party;
}

/* The labels of the enemies that take part, a line each. A missing one fails only if the troop was asked for.
 */
static Text read_members(Game *game, int troop, const char *title, bool is_asked_for) {
  Draft *draft = game->draft;
  Field members = skm_member(skm_rm_entry(game, TROOPS, troop), "members");
  Text labels = {0};
  skm_item_count_within(members, MOST_FIGHTERS);
  FOR_ITEMS(member, members) {
    int id = skm_whole_at(member, "enemyId", 0, LARGEST_ID);
    Field hidden = skm_member(member, "hidden");
    if (skm_field_given(hidden) && skm_flag_at(member, "hidden")) {
      skm_omit(draft, "%s: member %d, which is hidden until an event shows it", title, member.index + 1);
    } else if (skm_field_given(skm_rm_entry(game, ENEMIES, id))) {
      const Battler *enemy = skm_rm_use_enemy(game, id);
      skm_add_item(draft, &labels, "\n", enemy ? skm_scalar(draft, enemy->label) : NULL);
    } else if (is_asked_for) {
      skm_field_fail(skm_member(member, "enemyId"),
                     skm_say(draft, "there is no enemy %d in Enemies.json", id));
    } else {
      skm_rm_omit_missing(game, title, ENEMIES, id);
    }
  }
  if (is_asked_for && !labels.size)
    skm_field_fail(members, skm_say(draft, "%s has no enemy that takes part from the start", title));
  return labels;
}

/* A troop's own keys: its title and enemies. Empty if it has none. */
static const char *read_troop(Game *game, int id, bool is_asked_for) {
  Draft *draft = game->draft;
  Heading heading = skm_rm_heading(game, TROOPS, id);
  Text members = read_members(game, id, heading.title, is_asked_for), keys = {0};
  int pages = 0;
  FOR_ITEMS(page, skm_optional_list(skm_rm_entry(game, TROOPS, id), "pages"))
  pages += skm_item_count(skm_optional_list(page, "list")) > 1; /* an empty page has one command, its end */
  if (pages)
    skm_omit(draft, "%s: %d event page%s", heading.title, pages, pages == 1 ? "" : "s");
  if (!members.size)
    return "";
  const char *name = skm_one_line(draft, heading.name, LONGEST_TITLE);
  skm_add(draft, &keys, "title: %s\n", skm_scalar(draft, *name ? name : skm_say(draft, "Troop %d", id)));
  skm_add_flow(draft, &keys, 0, "monsters", "[]", members);
  return text_of(keys);
}

static void write_settings(Game *game, const Party *party, Text *text) {
  Draft *draft = game->draft;
  Text params = {0}, stock = {0};
  FOR_EACH(const Skill, item, game->skills)
  if (item->is_item && item->by_heroes)
    skm_add(draft, &stock, "%s: items\n", item->word);
  skm_add_flow(draft, text, 0, "heroes", "[]", party->labels);
  skm_add(draft, &params, "  level: %d\n%s", party->level,
          stock.size ? "  items: 0  # how many of each item the party carries\n" : "");
  for (uint32_t i = 0; i < game->settings.count; i++)
    skm_add(draft, &params, "  %s: 0\n", game->settings.names[i].text);
  skm_add_section(draft, text, "params", params);
  skm_add_flow(draft, text, 0, "shared", "{}", stock);
}

/* Everything but a troop's own keys. */
static const char *write_database(Game *game, const Party *party) {
  Draft *draft = game->draft;
  Text fighters = {0}, actions = {0}, statuses = {0}, functions = {0}, rest = {0}, text = {0};
  skm_rm_survey(game);
  skm_rm_write_skills(game, &actions, &functions);
  skm_rm_write_states(game, &statuses, &functions);
  skm_rm_write_fighters(game, &fighters);
  skm_add(draft, &rest, "\nchoose: at_round_start\norder: %s\n", skm_rm_order(game));
  skm_add(draft, &rest, "lose_if: count(heroes) == 0  # even if the enemies fall at the same time\n");
  skm_add_section(draft, &rest, "fighters", fighters);
  skm_add_section(draft, &rest, "actions", actions);
  skm_add_section(draft, &rest, "statuses", statuses);
  skm_rm_write_rules(game, text_of(rest), &functions);
  skm_rm_write_curves(game, &functions);
  skm_add_section(draft, &rest, "functions", functions);
  write_settings(game, party, &text);
  return skm_say(draft, "%s%s", text_of(text), text_of(rest));
}

/* Adds a file under a comment that says where it is from, and lists the omissions from number `first` on. */
static void add_file(Game *game, const char *name, uint32_t first, const char *body) {
  Draft *draft = game->draft;
  Text text = {0};
  skm_add(draft, &text, "# Imported from the RPG Maker %s project \"%s\".\n", game->is_mz ? "MZ" : "MV",
          skm_one_line(draft, skm_optional_string(game->system, "gameTitle"), LONGEST_TITLE));
  skm_add_omissions(draft, &text, first);
  skm_draft_add_file(draft, name, skm_say(draft, "%s\n%s", text_of(text), body));
}

static const char *troop_file_name(const Game *game, int id) {
  return skm_say(game->draft, "troop-%03d.yaml", id);
}

static void import_troop(Game *game, const Party *party, int id) {
  if (!skm_field_given(skm_rm_entry(game, TROOPS, id)))
    fail_unknown(game, TROOPS, "troop", id);
  const char *keys = read_troop(game, id, true);
  if (!game->draft->failed)
    add_file(game, troop_file_name(game, id), 0,
             skm_join(game->draft, keys, "", write_database(game, party)));
}

static bool has_members(const Game *game, int troop) {
  Field entry = skm_rm_entry(game, TROOPS, troop);
  return skm_field_given(entry) && skm_item_count(skm_member(entry, "members")) > 0;
}

static void use_troop_enemies(Game *game, int troop) {
  FOR_ITEMS(member, skm_member(skm_rm_entry(game, TROOPS, troop), "members")) {
    int id = skm_whole_at(member, "enemyId", 0, LARGEST_ID);
    if (skm_field_given(skm_rm_entry(game, ENEMIES, id)))
      skm_rm_use_enemy(game, id);
  }
}

/* The editor fills its lists with nameless entries, which count only if a troop has them. */
static void import_all(Game *game, const Party *party, const char *database) {
  Draft *draft = game->draft;
  for (int id = 1; id < skm_rm_size(game, ACTORS); id++)
    if (is_named(game, ACTORS, id))
      skm_rm_use_actor(game, id);
  for (int id = 1; id < skm_rm_size(game, ENEMIES); id++)
    if (is_named(game, ENEMIES, id))
      skm_rm_use_enemy(game, id);
  for (int id = 1; id < skm_rm_size(game, TROOPS); id++)
    if (has_members(game, id))
      use_troop_enemies(game, id);
  if (draft->failed)
    return;
  add_file(game, database, 0, write_database(game, party));

  for (int id = 1; id < skm_rm_size(game, TROOPS); id++) {
    uint32_t first = draft->omissions.count;
    const char *keys = has_members(game, id) ? read_troop(game, id, false) : "";
    if (*keys && strcmp(database, troop_file_name(game, id)) == 0)
      skm_draft_fail(draft, SKM_BAD_INPUT, NOWHERE, "the database cannot be called %s, as a troop's file is",
                     database);
    if (*keys)
      add_file(game, troop_file_name(game, id), first,
               skm_say(draft, "include: [%s]\n%s", skm_scalar(draft, database), keys));
  }
}

skm_status skm_import_rpgmaker(const char *folder, const skm_rpgmaker_options *options, skm_import **import,
                               skm_error *error) {
  skm_rpgmaker_options given;
  skm_options_read(&given, sizeof given, options);
  Draft draft;
  skm_draft_start(&draft, given.allocator, given.read, given.read_context);
  if (given.level < 0 || given.level > LARGEST_ID)
    skm_draft_fail(&draft, SKM_BAD_INPUT, NOWHERE, "the level must be from 1 to %d, not %d", LARGEST_ID,
                   given.level);
  Game game = {.draft = &draft};
  skm_rm_open(&game, folder);
  reserve_names(&game);
  Party party = read_party(&game, &given);
  if (given.troop)
    import_troop(&game, &party, given.troop);
  else
    import_all(&game, &party, given.database ? given.database : "database.yaml");
  skm_rm_close(&game);
  return skm_draft_finish(&draft, import, error);
}
