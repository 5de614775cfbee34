/* Plans the audit of a project. Each troop is imported on its own, so that its fight holds only the rules
 * that it needs and the work grows with the number of troops, not with its square. */
#include "analysis/audit/audit.h"

#include "base/portable_math.h"
#include "import/rpgmaker/maps.h"
#include <math.h>
#include <string.h>

enum { LONGEST_NAME = 60, MOST_BOSS_EVENTS = 2, MOST_JOINERS_NAMED = 8, MOST_NOTES = 6 };

typedef struct AuditPlanner {
  AuditStore *store;
  const RmGame *project;
  Draft *draft;
  Atlas atlas;
  size_t *rows; /* for each troop, one more than the number of its fight */
  const char **notes;
} AuditPlanner;

static void add_note(AuditPlanner *planner, const char *note) {
  if (planner->notes && note)
    planner->notes[planner->store->result.note_count++] = skm_audit_line(planner->store, note);
}

/* The party. */

static const char *name_of(const RmGame *game, DataTable table, int id) {
  const char *name =
      skm_one_line(game->draft, skm_string_at(skm_rm_entry(game, table, id), "name"), LONGEST_NAME);
  return *name ? name : skm_say(game->draft, "%s %d", skm_rm_kind(table), id);
}

static void describe_party(AuditPlanner *planner, const RmGame *game) {
  Draft *draft = planner->draft;
  Text party = {0}, joiners = {0};
  FOR_EACH (const Battler, hero, game->battlers)
    if (hero->class)
      skm_add_item(draft, &party, ", ",
                   skm_say(draft, "%s (%d)", name_of(game, ACTORS, hero->heading.id), hero->heading.id));
  add_note(planner, skm_say(draft, "The party is %s, %s, in %s.", text_of(party),
                            skm_rm_has_feature(game, "sensible") ? "playing sensibly" : "only attacking",
                            game->offers ? "the equipment that was asked for" : "its starting equipment"));
  int count = 0;
  for (int i = 0; i < planner->atlas.joiner_count; i++) {
    int actor = planner->atlas.joiners[i];
    if (!game->read[ACTORS][actor] && count++ < MOST_JOINERS_NAMED)
      skm_add_item(
          draft, &joiners, ", ",
          skm_say(draft, "%s (%d) in %s", name_of(game, ACTORS, actor), actor, planner->atlas.joins[actor]));
  }
  if (count > 0)
    add_note(planner,
             skm_say(draft, "These join later, and do not fight here: %s%s.", text_of(joiners),
                     count > MOST_JOINERS_NAMED ? skm_say(draft, " and %d more", count - MOST_JOINERS_NAMED)
                                                : ""));
  add_note(planner, planner->store->options.advice);
}

static double experience_for(Field class, double level) {
  Field curve = skm_optional_list(class, "expParams");
  double basis = skm_loose_number(skm_item(curve, 0)), extra = skm_loose_number(skm_item(curve, 1));
  double early = skm_loose_number(skm_item(curve, 2)), late = skm_loose_number(skm_item(curve, 3));
  return floor(basis * skm_power(level - 1, 0.9 + early / 250) * level * (level + 1) /
                   (6 + level * level / 50 / fmax(late, 1)) +
               (level - 1) * extra + 0.5);
}

/* The levels go up to the last that any hero reaches, and are earned at the pace of the slowest. */
static void read_levels(AuditPlanner *planner, const RmGame *game) {
  AuditStore *store = planner->store;
  int last = 1;
  FOR_EACH (const Battler, hero, game->battlers)
    last = hero->last_level > last ? hero->last_level : last;
  store->first_level = game->level;
  store->experience = AUDIT_NEW(store, double, (size_t)last + 1);
  store->level_count = store->experience ? (size_t)last + 1 : 0;
  FOR_EACH (const Battler, hero, game->battlers) {
    Field class = skm_rm_entry(
        game, CLASSES, skm_whole_at(skm_rm_entry(game, ACTORS, hero->heading.id), "classId", 0, LARGEST_ID));
    for (size_t level = 2; level < store->level_count; level++)
      store->experience[level] = fmax(store->experience[level], experience_for(class, (double)level));
  }
  if (!store->options.vary)
    store->options.vary = skm_audit_copy(store, skm_say(planner->draft, "level=1..%d", last));
}

/* Only sensible heroes choose, and only among what heals or harms. Their labels are the same in every fight,
 * since the party is always read first. */
static void judge_skills(AuditStore *store, RmGame *game) {
  store->judged = AUDIT_NEW(store, JudgedAction, MOST_JUDGED_ACTIONS);
  store->stocks = AUDIT_NEW(store, const char *, (size_t)skm_rm_size(game, ITEMS));
  if (store->out_of_memory)
    return;
  FOR_EACH (const Skill, item, game->skills)
    if (item->is_consumed && item->by_heroes)
      store->stocks[store->stock_count++] = skm_audit_copy(store, item->word);
  bool chooses = store->options.heroes == SKM_TACTICS_BEST ||
                 (store->options.heroes == SKM_TACTICS_WRITTEN && skm_rm_has_feature(game, "sensible"));
  FOR_EACH (const Battler, hero, game->battlers)
    for (const SkillUse *use = hero->uses; chooses && hero->class && use < hero->uses + hero->use_count;
         use++)
      if (store->judged_count < MOST_JUDGED_ACTIONS && use->level <= hero->last_level &&
          skm_rm_is_weighed(game, use->skill))
        store->judged[store->judged_count++] = (JudgedAction){skm_audit_copy(store, hero->label),
                                                              skm_audit_copy(store, use->skill->action_name)};
}

/* The fights. */

static void place_fight(AuditPlanner *planner, skm_audit_fight *fight) {
  size_t count = 0;
  FOR_EACH (const Location, location, planner->atlas.locations)
    FOR_EACH (const Sighting, sighting, location->sightings)
      count += sighting->troop == fight->id;
  skm_audit_place *places = AUDIT_NEW(planner->store, skm_audit_place, count);
  int events = 0;
  bool is_random = false, can_flee = false, must_win = false;
  FOR_EACH (const Location, location, planner->atlas.locations) {
    FOR_EACH (const Sighting, sighting, location->sightings) {
      if (sighting->troop != fight->id || !places)
        continue;
      places[fight->place_count++] = (skm_audit_place){
          skm_audit_copy(planner->store, location->name),
          sighting->weight > 0 ? sighting->weight / location->total_weight : 0, sighting->events};
      events += sighting->events;
      is_random |= sighting->weight > 0;
      can_flee |= sighting->can_flee;
      must_win |= !sighting->can_lose;
    }
  }
  fight->places = places;
  if (count == 0)
    fight->encounter = planner->atlas.has_maps ? SKM_ENCOUNTER_NEVER : SKM_ENCOUNTER_UNKNOWN;
  else if (is_random)
    fight->encounter = SKM_ENCOUNTER_RANDOM;
  else
    fight->encounter = events <= MOST_BOSS_EVENTS && !can_flee ? SKM_ENCOUNTER_BOSS : SKM_ENCOUNTER_EVENT;
  fight->may_be_lost = count > 0 && !is_random && !must_win;
}

static void keep_caveats(AuditStore *store, const RmGame *game, skm_audit_fight *fight) {
  Text lines = skm_rm_caveats(game, SEVERITY_DECISIVE, SEVERITY_SLIGHT);
  size_t count = 0;
  FOR_LINES (line, text_of(lines))
    count++;
  const char **caveats = AUDIT_NEW(store, const char *, count);
  FOR_LINES (line, caveats ? text_of(lines) : "")
    caveats[fight->caveat_count++] = skm_audit_line(store, skm_line_at(game->draft, line));
  fight->caveats = caveats;
}

/* A fault in the troop's own data is its row's, and the audit goes on. */
static void add_fight(AuditPlanner *planner, int troop) {
  AuditStore *store = planner->store;
  if (planner->rows[troop] || planner->draft->failed)
    return;
  AuditFight *fight = &store->fights[store->result.fight_count];
  planner->rows[troop] = ++store->result.fight_count;
  fight->row.id = troop;
  fight->row.name = skm_audit_line(store, name_of(planner->project, TROOPS, troop));
  place_fight(planner, &fight->row);

  Draft scratch;
  RmGame game;
  skm_draft_start_beside(&scratch, planner->draft);
  skm_rm_start(&game, planner->project, &scratch);
  game.is_audited = true;
  skm_rm_use_party(&game);
  const char *text = skm_rm_fight_file(&game, troop, true);
  if (!scratch.failed && !store->judged)
    judge_skills(store, &game);
  keep_caveats(store, &game, &fight->row);
  if (!scratch.failed) {
    fight->text = skm_audit_copy(store, text);
  } else if (is_local_failure(&scratch.error)) {
    fight->fault = skm_arena_copy(&store->plan.arena, &scratch.error, 1, sizeof scratch.error);
    store->out_of_memory |= !fight->fault;
    scratch.failed = false;
  }
  skm_draft_end_beside(&scratch, planner->draft);
}

/* Place by place, the random encounters and then the events. Those that are never met come last. */
static void add_fights(AuditPlanner *planner) {
  FOR_EACH (const Location, location, planner->atlas.locations)
    for (int is_random = 1; is_random >= 0; is_random--)
      FOR_EACH (const Sighting, sighting, location->sightings)
        if ((sighting->weight > 0) == is_random)
          add_fight(planner, sighting->troop);
  for (int troop = 1; troop < skm_rm_size(planner->project, TROOPS); troop++)
    if (skm_rm_has_members(planner->project, troop))
      add_fight(planner, troop);
}

static double troop_experience(const RmGame *project, int troop) {
  double total = 0;
  FOR_ITEMS (member, skm_member(skm_rm_entry(project, TROOPS, troop), "members")) {
    Field enemy = skm_rm_entry(project, ENEMIES, (int)skm_loose_number(skm_member(member, "enemyId")));
    if (skm_field_given(enemy) && skm_loose_number(skm_member(member, "hidden")) == 0)
      total += skm_loose_number(skm_member(enemy, "exp"));
  }
  return total;
}

static void add_map(AuditPlanner *planner, const Location *location) {
  AuditStore *store = planner->store;
  AuditMap *map = &store->maps[store->result.map_count++];
  size_t count = 0;
  FOR_EACH (const Sighting, sighting, location->sightings)
    count++;
  map->row = (skm_audit_map){
      .name = skm_audit_copy(store, location->name), .id = location->id, .steps = location->steps};
  map->troops = AUDIT_NEW(store, MapTroop, count);
  FOR_EACH (const Sighting, sighting, location->sightings) {
    if (sighting->weight <= 0 || !map->troops)
      continue;
    map->troops[map->troop_count++] = (MapTroop){planner->rows[sighting->troop] - 1, sighting->weight};
    map->row.experience +=
        troop_experience(planner->project, sighting->troop) * sighting->weight / location->total_weight;
  }
}

static void add_maps(AuditPlanner *planner) {
  size_t count = 0;
  FOR_EACH (const Location, location, planner->atlas.locations)
    count += location->total_weight > 0;
  planner->store->maps = AUDIT_NEW(planner->store, AuditMap, count);
  FOR_EACH (const Location, location, planner->atlas.locations)
    if (location->total_weight > 0 && planner->store->maps && !planner->draft->failed)
      add_map(planner, location);
  if (!planner->atlas.has_maps)
    add_note(planner, "There are no maps, so the fights stand in the order of their troops.");
  else if (planner->atlas.unread_maps)
    add_note(planner,
             skm_say(planner->draft, "%d of the maps could not be read.", planner->atlas.unread_maps));
  if (planner->atlas.has_computed_troops)
    add_note(planner,
             "Some events take their troop from a variable, so a troop that seems never to be met may be.");
}

/* A game that starts with nobody gets its party from events. */
static void find_party(const AuditPlanner *planner, skm_rpgmaker_options *options) {
  FOR_ITEMS (member, skm_member(planner->project->system, "partyMembers"))
    if (skm_field_given(skm_rm_entry(planner->project, ACTORS, (int)skm_loose_number(member))))
      return;
  if (options->party_count == 0) {
    options->party = planner->atlas.joiners;
    options->party_count = planner->atlas.joiner_count > 0;
  }
}

static void plan_audit(AuditStore *store, const RmGame *project, skm_rpgmaker_options *options) {
  Draft *draft = project->draft;
  size_t troops = (size_t)skm_rm_size(project, TROOPS);
  AuditPlanner planner = {store,
                          project,
                          draft,
                          skm_rm_read_atlas(project),
                          DRAFT_NEW(draft, size_t, troops),
                          AUDIT_NEW(store, const char *, MOST_NOTES)};
  const char *title = skm_one_line(draft, skm_optional_string(project->system, "gameTitle"), LONGEST_NAME);
  store->result.title = skm_audit_line(store, *title ? title : "Audit");
  store->result.notes = planner.notes;
  store->fights = AUDIT_NEW(store, AuditFight, troops);
  find_party(&planner, options);
  RmGame game;
  skm_rm_start(&game, project, draft);
  skm_rm_use_party(&game);
  if (draft->failed || store->out_of_memory)
    return;
  describe_party(&planner, &game);
  read_levels(&planner, &game);
  add_fights(&planner);
  add_maps(&planner);
  if (store->result.fight_count == 0)
    skm_field_fail(project->tables[TROOPS], "no troop has an enemy");
}

skm_status skm_audit_create_rpgmaker(const char *folder, const skm_rpgmaker_options *game,
                                     const skm_audit_options *options, skm_audit **audit, skm_error *error) {
  skm_error failure;
  *audit = NULL;
  AuditStore *store = skm_audit_start(options, &failure);
  if (!store)
    return skm_finish(false, &failure, error);
  skm_rpgmaker_options given;
  skm_options_read(&given, sizeof given, game);
  given.level = 0;
  given.tactics = given.tactics == SKM_HEROES_USUAL ? SKM_HEROES_SENSIBLE : given.tactics;
  given.allocator = given.allocator ? given.allocator : &store->plan.arena.allocator;
  if (store->request.odds.approach == SKM_AUTOMATIC)
    store->request.odds.approach = store->options.heroes == SKM_TACTICS_BEST ? SKM_SEARCH : SKM_SIMULATE;
  Draft draft;
  RmGame project;
  skm_import *nothing = NULL;
  skm_rm_open_with(&project, &draft, folder, &given);
  plan_audit(store, &project, &given);
  skm_rm_close(&project);
  bool ok = skm_draft_finish(&draft, &nothing, &failure) == SKM_OK && skm_audit_seal(store, &failure);
  skm_import_free(nothing);
  if (ok)
    *audit = &store->result;
  else
    skm_audit_free(&store->result);
  return skm_finish(ok, &failure, error);
}
