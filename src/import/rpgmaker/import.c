/* Chooses the party and the troops, and puts their files together. */
#include "import/rpgmaker/game.h"
#include <string.h>

enum { LONGEST_TITLE = 80, MOST_TROOPS_NAMED = 8 };

static bool is_named(const RmGame *game, DataTable table, int id) {
  Field entry = skm_rm_entry(game, table, id);
  return skm_field_given(entry) && *skm_string_at(entry, "name");
}

/* Fails for an ID in the options that the table lacks, and says which it has. */
static void fail_unknown(RmGame *game, DataTable table, const char *kind, int id) {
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

static void join_party(RmGame *game, int id) {
  if (game->read[ACTORS][id])
    skm_draft_fail(game->draft, SKM_BAD_INPUT, NOWHERE, "actor %d is in the party twice", id);
  const Battler *hero = skm_rm_use_actor(game, id);
  if (!hero)
    return;
  skm_add_item(game->draft, &game->party, "\n", skm_scalar(game->draft, hero->label));
  game->level = hero->first_level > game->level ? hero->first_level : game->level;
}

static void use_starting_party(RmGame *game) {
  Field members = skm_member(game->system, "partyMembers");
  int size = 0;
  FOR_ITEMS (member, members) {
    int id = skm_whole_of(member, 0, LARGEST_ID);
    if (!skm_field_given(skm_rm_entry(game, ACTORS, id)))
      skm_rm_omit_missing(game, "the starting party", ACTORS, id);
    else if (!game->read[ACTORS][id] && size++ < BATTLE_MEMBERS)
      join_party(game, id);
  }
  if (size == 0 && skm_field_fail(members, "the starting party has no actor that is in Actors.json"))
    skm_hint(&game->draft->error, "say which actors fight");
}

void skm_rm_use_party(RmGame *game) {
  const skm_rpgmaker_options *options = game->options;
  for (size_t i = 0; i < options->party_count && !game->draft->failed; i++) {
    if (skm_field_given(skm_rm_entry(game, ACTORS, options->party[i])))
      join_party(game, options->party[i]);
    else
      fail_unknown(game, ACTORS, "actor", options->party[i]);
  }
  if (options->party_count == 0)
    use_starting_party(game);
  game->level = options->level ? options->level : game->level;
  if (game->is_timed && game->charge_frames > WAITING_FRAMES)
    skm_rm_caveat(game, SEVERITY_SLIGHT, NULL,
                  "the time that the player takes to choose, while enemies go on acting");
}

/* Adds the names in `stats`, whose lines are `name: value`, as shared stats to hide. */
static void hide_shared(Draft *draft, Text stats, Text *hidden) {
  FOR_LINES (line, text_of(stats))
    skm_add(draft, hidden, "shared.%.*s\n", (int)strcspn(line, ":"), line);
}

static const char *troop_keys(RmGame *game, const Troop *troop) {
  Draft *draft = game->draft;
  Text keys = {0};
  const char *name = skm_one_line(draft, troop->heading.name, LONGEST_TITLE);
  skm_add(draft, &keys, "title: %s\n",
          skm_scalar(draft, *name ? name : skm_say(draft, "Troop %d", troop->heading.id)));
  skm_add_flow(draft, &keys, 0, "monsters", "[]", skm_rm_roster(game, troop));
  return text_of(keys);
}

/* `shared` holds the stats that only keep the books. */
static void write_settings(RmGame *game, Text shared, Text hidden, Text *text) {
  Draft *draft = game->draft;
  Text params = {0}, stock = {0};
  FOR_EACH (const Skill, item, game->skills)
    if (item->is_item && item->by_heroes)
      skm_add(draft, &stock, "%s: items\n", item->word);
  skm_add(
      draft, &params, "  level: %d\n%s%s", game->level,
      stock.size ? "  items: 0  # how many of each item the party carries\n" : "",
      game->aborts
          ? skm_say(draft,
                    "  abort_wins: %d  # whether a battle that an event calls off is a win, and not a draw\n",
                    game->is_audited)
          : "");
  if (skm_rm_has_feature(game, "first_aid"))
    skm_add(draft, &params,
            "  first_aid: 0  # whether heroes who come in wounded heal up first, as in a dungeon\n");
  if (game->aborts)
    skm_rm_caveat(game, SEVERITY_POSSIBLE, NULL,
                  "what follows when an event calls the battle off; it counts as a %s",
                  game->is_audited ? "win" : "draw");
  skm_rm_write_settings(game, &params, &stock);
  skm_add(draft, &shared, "%s%s%s%s", game->has_events ? "stage: 0\nspare_round: 0\n" : "",
          game->is_timed ? "turn: 0\n" : "", game->aborts ? "aborted: 0\n" : "",
          game->ends_game ? "game_over: 0\n" : "");
  hide_shared(draft, shared, &hidden);
  skm_add(draft, &stock, "%s", text_of(shared));
  skm_add_flow(draft, text, 0, "heroes", "[]", game->party);
  skm_add_section(draft, text, "params", params);
  skm_add_flow(draft, text, 0, "shared", "{}", stock);
  skm_add_flow(draft, text, 0, "hidden", "[]", hidden);
}

static void write_flow_of_battle(const RmGame *game, Text *text) {
  Draft *draft = game->draft;
  /* A fighter with no action has the highest speed of all, which is when its states run out. */
  if (game->is_timed)
    skm_add(draft, text, "\ntimeline: wait_time()\nround_ticks: %d  # about a turn of the fastest hero\n",
            game->charge_frames + 1);
  else
    skm_add(draft, text, "\nchoose: at_round_start\norder: %s\n",
            game->paralyses ? "if can_move(self) then speed() + priority else 1e12" : "speed() + priority");
  skm_add(draft, text, "lose_if: count(heroes) == 0%s%s  # even if the enemies fall at the same time\n",
          game->ends_game ? " or shared.game_over" : "",
          game->aborts ? " or shared.aborted and not abort_wins" : "");
  skm_add_entry(draft, text, 0, "win_if", game->aborts ? "shared.aborted" : NULL);
}

/* Everything but the troops' own keys. It holds the pages of `troop`, unless that is NULL, and the rules that
 * the `other_scripts` call. */
static const char *write_database(RmGame *game, const Troop *troop, const char *other_scripts) {
  Draft *draft = game->draft;
  Text fighters = {0}, actions = {0}, statuses = {0}, functions = {0}, shared = {0}, hidden = {0};
  Text rest = {0}, text = {0};
  if (game->has_events) {
    skm_rm_write_pages(game, troop, &functions);
    skm_rm_write_common_events(game, &functions, &shared);
    skm_add(draft, &shared, "%s", troop ? text_of(troop->page_flags) : "");
  }
  skm_rm_write_setters(game, &functions);
  skm_rm_write_skills(game, &actions, &functions);
  skm_rm_write_states(game, &statuses, &functions);
  if (skm_rm_has_feature(game, "sensible"))
    skm_rm_write_worths(game, &functions);
  if (skm_rm_has_feature(game, "first_aid"))
    skm_rm_write_first_aid(game, &functions);
  skm_rm_write_fighters(game, &fighters, &hidden);
  write_flow_of_battle(game, &rest);
  skm_add_section(draft, &rest, "fighters", fighters);
  skm_add_section(draft, &rest, "actions", actions);
  skm_add_section(draft, &rest, "statuses", statuses);
  if (!game->is_for_caveats) {
    skm_rm_write_rules(game, skm_join(draft, text_of(rest), "", other_scripts), &functions);
    skm_rm_write_curves(game, &functions);
  }
  skm_add_section(draft, &rest, "functions", functions);
  write_settings(game, shared, hidden, &text);
  return skm_say(draft, "%s%s", text_of(text), text_of(rest));
}

/* A file under a comment that says where it is from, and lists the lines of `remarks`. */
static const char *with_heading(const RmGame *game, Text remarks, const char *body) {
  Draft *draft = game->draft;
  Text text = {0};
  skm_add(draft, &text, "# Imported from the RPG Maker %s project \"%s\".\n%s", game->is_mz ? "MZ" : "MV",
          skm_one_line(draft, skm_optional_string(game->system, "gameTitle"), LONGEST_TITLE),
          remarks.size ? "#\n# Left out:\n" : "");
  FOR_LINES (line, text_of(remarks))
    skm_add(draft, &text, "# - %s\n", skm_line_at(draft, line));
  return skm_say(draft, "%s\n%s", text_of(text), body);
}

const char *skm_rm_fight_file(RmGame *game, int troop_id, bool is_asked_for) {
  Draft *draft = game->draft;
  const Troop *troop = skm_rm_use_troop(game, troop_id, is_asked_for);
  if (!troop)
    return "";
  skm_rm_survey(game);
  const char *database = write_database(game, troop, "");
  Text caveats = {0};
  skm_rm_add_caveats(game, &caveats, 0, skm_rm_caveats(game, SEVERITY_DECISIVE, SEVERITY_SLIGHT));
  return with_heading(
      game, skm_rm_caveats(game, SEVERITY_NONE, SEVERITY_NONE),
      skm_say(draft, "%s%swarnings: false\n%s", troop_keys(game, troop), text_of(caveats), database));
}

static const char *troop_file_name(const RmGame *game, int id) {
  return skm_say(game->draft, "troop-%03d.yaml", id);
}

static void import_troop(RmGame *game, int id) {
  if (!skm_field_given(skm_rm_entry(game, TROOPS, id)))
    fail_unknown(game, TROOPS, "troop", id);
  skm_draft_add_file(game->draft, troop_file_name(game, id), skm_rm_fight_file(game, id, true));
}

/* Importing a troop on its own shows which of all the caveats touch it. */
static void add_troop_caveats(RmGame *game, const RmGame *project, int troop, Text *text) {
  Draft scratch;
  RmGame alone;
  skm_draft_start_beside(&scratch, game->draft);
  skm_rm_start(&alone, project, &scratch);
  alone.is_for_caveats = true;
  skm_rm_use_party(&alone);
  skm_rm_fight_file(&alone, troop, false);
  skm_rm_add_caveats(game, text, 0, skm_rm_caveats(&alone, SEVERITY_DECISIVE, SEVERITY_SLIGHT));
  skm_draft_end_beside(&scratch, game->draft);
}

/* What a troop's file has for its events. */
static const char *troop_events(RmGame *game, const Troop *troop) {
  Draft *draft = game->draft;
  Text text = {0}, functions = {0}, hidden = {0};
  if (!troop->pages.size)
    return "";
  hide_shared(draft, troop->page_flags, &hidden);
  skm_add_flow(draft, &text, 0, "shared", "{}", troop->page_flags);
  skm_add_flow(draft, &text, 0, "hidden", "[]", hidden);
  skm_rm_write_pages(game, troop, &functions);
  skm_add_section(draft, &text, "functions", functions);
  return skm_say(draft, "warnings: false\n%s", text_of(text));
}

/* The editor fills its lists with nameless entries, which count only if a troop has them. */
static void import_all(RmGame *game, const RmGame *project, const char *database) {
  Draft *draft = game->draft;
  game->is_database = true;
  for (int id = 1; id < skm_rm_size(game, ACTORS); id++)
    if (is_named(game, ACTORS, id))
      skm_rm_use_actor(game, id);
  for (int id = 1; id < skm_rm_size(game, ENEMIES); id++)
    if (is_named(game, ENEMIES, id))
      skm_rm_use_enemy(game, id);
  for (int id = 1; id < skm_rm_size(game, TROOPS); id++)
    if (skm_rm_has_members(game, id))
      skm_rm_use_troop(game, id, false);
  skm_rm_survey(game);
  Text events = {0};
  FOR_EACH (const Troop, troop, game->troops)
    skm_add(draft, &events, "%s", troop_events(game, troop));
  if (draft->failed)
    return;
  const char *body = write_database(game, NULL, text_of(events));
  skm_draft_add_file(draft, database,
                     with_heading(game, skm_rm_caveats(game, SEVERITY_DECISIVE, SEVERITY_NONE),
                                  skm_say(draft, "warnings: false\n%s", body)));
  FOR_EACH (const Troop, troop, game->troops) {
    const char *name = troop_file_name(game, troop->heading.id);
    if (!troop->has_enemies)
      continue;
    if (strcmp(database, name) == 0)
      skm_draft_fail(draft, SKM_BAD_INPUT, NOWHERE, "the database cannot be called %s, as a troop's file is",
                     database);
    Text text = {0};
    skm_add(draft, &text, "include: [%s]\n%s", skm_scalar(draft, database), troop_keys(game, troop));
    add_troop_caveats(game, project, troop->heading.id, &text);
    skm_draft_add_file(
        draft, name,
        with_heading(game, (Text){0}, skm_join(draft, text_of(text), "", troop_events(game, troop))));
  }
}

void skm_rm_open_with(RmGame *project, Draft *draft, const char *folder,
                      const skm_rpgmaker_options *options) {
  skm_draft_start(draft, options->allocator, options->read, options->read_context);
  if (options->level < 0 || options->level > LARGEST_ID)
    skm_draft_fail(draft, SKM_BAD_INPUT, NOWHERE, "the level must be from 1 to %d, not %d", LARGEST_ID,
                   options->level);
  if ((unsigned)options->tactics > SKM_HEROES_SENSIBLE)
    skm_draft_fail(draft, SKM_BAD_INPUT, NOWHERE, "there are no tactics numbered %d", (int)options->tactics);
  *project = (RmGame){.draft = draft, .options = options};
  skm_rm_open(project, folder);
  skm_rm_read_offers(project);
}

skm_status skm_import_rpgmaker(const char *folder, const skm_rpgmaker_options *options, skm_import **import,
                               skm_error *error) {
  skm_rpgmaker_options given;
  skm_options_read(&given, sizeof given, options);
  Draft draft;
  RmGame project, game;
  skm_rm_open_with(&project, &draft, folder, &given);
  skm_rm_start(&game, &project, &draft);
  skm_rm_use_party(&game);
  if (given.troop)
    import_troop(&game, given.troop);
  else
    import_all(&game, &project, given.database ? given.database : "database.yaml");
  FOR_LINES (line, text_of(skm_rm_caveats(&game, SEVERITY_DECISIVE, SEVERITY_NONE)))
    skm_omit(&draft, "%s", skm_line_at(&draft, line));
  skm_rm_close(&project);
  return skm_draft_finish(&draft, import, error);
}
