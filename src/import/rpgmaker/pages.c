/* Troops: who is in them, and when their event pages and the common events of skills run. */
#include "base/format_limits.h"
#include "base/lists.h"
#include "import/rpgmaker/game.h"
#include <stdlib.h>

enum { SPAN_BATTLE, SPAN_TURN, SPAN_MOMENT, DEEPEST_CALL = 12 };

static Field members_of(const RmGame *game, const Troop *troop) {
  return skm_member(skm_rm_entry(game, TROOPS, troop->heading.id), "members");
}

bool skm_rm_has_members(const RmGame *game, int troop) {
  Field entry = skm_rm_entry(game, TROOPS, troop);
  return skm_field_given(entry) && skm_item_count(skm_member(entry, "members")) > 0;
}

static bool is_hidden(Field member) {
  return skm_field_given(skm_member(member, "hidden")) && skm_flag_at(member, "hidden");
}

/* NULL for a deleted one, which the engine does not count. */
static Battler *enemy_of(RmGame *game, Field member) {
  int id = skm_whole_at(member, "enemyId", 0, LARGEST_ID);
  return skm_field_given(skm_rm_entry(game, ENEMIES, id)) ? skm_rm_use_enemy(game, id) : NULL;
}

static const char *claim_variant(RmGame *game, const Battler *enemy, const char *kind) {
  return skm_claim_label(game->draft, &game->fighter_names,
                         skm_say(game->draft, "%s (%s)", enemy->label, kind), "enemy", enemy->heading.id);
}

Troop *skm_rm_use_troop(RmGame *game, int id, bool is_asked_for) {
  Draft *draft = game->draft;
  Troop *troop = DRAFT_NEW(draft, Troop, 1);
  if (draft->failed)
    return NULL;
  troop->heading = skm_rm_heading(game, TROOPS, id);
  Field members = members_of(game, troop);
  skm_item_count_within(members, MOST_FIGHTERS);
  FOR_ITEMS (member, members) {
    Battler *enemy = enemy_of(game, member);
    int enemy_id = skm_whole_at(member, "enemyId", 0, LARGEST_ID);
    if (!enemy && is_asked_for)
      skm_field_fail(skm_member(member, "enemyId"),
                     skm_say(draft, "there is no enemy %d in Enemies.json", enemy_id));
    else if (!enemy)
      skm_rm_omit_missing(game, troop->heading.title, ENEMIES, enemy_id);
    else if (is_hidden(member) && !enemy->hidden_label)
      enemy->hidden_label = claim_variant(game, enemy, "hidden");
    game->hides |= enemy && is_hidden(member);
    troop->has_enemies |= enemy && !is_hidden(member);
  }
  if (is_asked_for && !troop->has_enemies)
    skm_field_fail(members,
                   skm_say(draft, "%s has no enemy that takes part from the start", troop->heading.title));
  *game->troops_end = troop;
  game->troops_end = &troop->next;
  return draft->failed ? NULL : troop;
}

/* Adds the forms that `transforms` give a member, but for those in `listed`. */
static void add_forms(RmGame *game, const Transform *transforms, int member, NameTable *listed,
                      Text *labels) {
  FOR_EACH (const Transform, transform, transforms)
    if ((transform->member == member || transform->member == SKM_NONE) &&
        skm_take_name(game->draft, listed, transform->enemy->label))
      skm_add_item(game->draft, labels, "\n", skm_scalar(game->draft, transform->enemy->form_label));
}

Text skm_rm_roster(RmGame *game, const Troop *troop) {
  Text labels = {0};
  int count = 0;
  FOR_ITEMS (member, members_of(game, troop)) {
    const Battler *enemy = enemy_of(game, member);
    if (!enemy)
      continue;
    NameTable listed = {0};
    skm_take_name(game->draft, &listed, enemy->label);
    skm_add_item(game->draft, &labels, "\n",
                 skm_scalar(game->draft, is_hidden(member) ? enemy->hidden_label : enemy->label));
    add_forms(game, troop->transforms, count, &listed, &labels);
    add_forms(game, game->transforms_anywhere, count++, &listed, &labels);
  }
  return labels;
}

/* Common events. */

static CommonEvent *use_common_event(RmGame *game, int id, const char *user) {
  Draft *draft = game->draft;
  Field entry = skm_rm_entry(game, COMMON_EVENTS, id);
  if (!skm_field_given(entry)) {
    skm_rm_omit_missing(game, user, COMMON_EVENTS, id);
    return NULL;
  }
  CommonEvent *event = game->read[COMMON_EVENTS][id];
  if (!event && (event = DRAFT_NEW(draft, CommonEvent, 1))) {
    *event = (CommonEvent){.id = id, .script = "", .next = game->common_events};
    game->read[COMMON_EVENTS][id] = game->common_events = event;
  }
  if (!event || event->is_running || game->call_depth == DEEPEST_CALL) {
    skm_rm_caveat(game, SEVERITY_LIKELY, user, "a call of common event %d from within itself, or too deep",
                  id);
    return NULL;
  }
  if (event->pass != game->pass) {
    event->pass = game->pass;
    event->is_running = true;
    game->call_depth++;
    event->script =
        skm_rm_event_script(game, skm_optional_list(entry, "list"),
                            skm_rm_heading(game, COMMON_EVENTS, id).title, &game->transforms_anywhere);
    game->call_depth--;
    event->is_running = false;
  }
  return *event->script ? event : NULL;
}

const char *skm_rm_common_event(RmGame *game, int id, const char *user) {
  return use_common_event(game, id, user) ? skm_say(game->draft, "common_event_%d()", id) : "";
}

const char *skm_rm_reservations(RmGame *game, const Skill *skill) {
  const char *script = NULL;
  for (const Effect *effect = skill->effects; effect < END_OF(skill->effects, skill->effect_count);
       effect++) {
    CommonEvent *event =
        effect->code == EFFECT_COMMON_EVENT ? use_common_event(game, effect->id, skill->heading.title) : NULL;
    if (!event)
      continue;
    event->is_reserved = game->has_events = true;
    /* MV keeps only the last. */
    script = skm_join(game->draft, game->is_mz ? script : NULL, "\n",
                      skm_say(game->draft, "shared.event_%d_due = 1", event->id));
  }
  return script;
}

/* A function that runs the first of `cases` that is due, and says whether there was one. */
static void add_dispatch(Draft *draft, Text *functions, const char *signature, Text cases) {
  skm_add_entry(draft, functions, 1, signature,
                cases.size ? skm_say(draft, "let found = false\n%s\nfound", cases.bytes) : "false");
}

static void add_case(Draft *draft, Text *cases, const char *test, const char *script) {
  skm_add_item(draft, cases, "\n",
               skm_when(draft, cases->size ? skm_say(draft, "not found and %s", test) : test,
                        skm_say(draft, "found = true\n%s", script)));
}

void skm_rm_write_common_events(RmGame *game, Text *functions, Text *shared) {
  Draft *draft = game->draft;
  Text cases = {0};
  FOR_EACH (const CommonEvent, event, game->common_events) {
    if (!*event->script)
      continue;
    skm_add(draft, functions, "  # %s\n", skm_rm_heading(game, COMMON_EVENTS, event->id).title);
    skm_add_entry(draft, functions, 1, skm_say(draft, "common_event_%d()", event->id), event->script);
    if (!event->is_reserved)
      continue;
    const char *due = skm_say(draft, "shared.event_%d_due", event->id);
    skm_add(draft, shared, "event_%d_due: 0\n", event->id);
    add_case(draft, &cases, due, skm_say(draft, "%s = 0\ncommon_event_%d()", due, event->id));
  }
  add_dispatch(draft, functions, "run_common_event()", cases);
}

/* Pages. */

static int setting_at(Field conditions, const char *key) {
  return (int)skm_loose_number(skm_member(conditions, key));
}

static const char *turn_condition(const RmGame *game, int first, int period) {
  const char *turn = skm_rm_turn(game);
  if (period <= 0)
    return skm_say(game->draft, "%s == %d", turn, first);
  const char *started = skm_say(game->draft, "%s >= %d", turn, first > 1 ? first : 1);
  return period == 1 ? started
                     : skm_say(game->draft, "%s and %s %% %d == %d", started, turn, period, first % period);
}

static bool has_conditions(Field conditions) {
  return skm_field_given(conditions) &&
         (setting_at(conditions, "turnEnding") || setting_at(conditions, "turnValid") ||
          setting_at(conditions, "enemyValid") || setting_at(conditions, "actorValid") ||
          setting_at(conditions, "switchValid"));
}

static const char *page_test(RmGame *game, Field conditions) {
  Draft *draft = game->draft;
  Text tests = {0};
  if (setting_at(conditions, "turnEnding"))
    skm_add_item(draft, &tests, " and ", "ending");
  if (setting_at(conditions, "turnValid"))
    skm_add_item(draft, &tests, " and ",
                 turn_condition(game, setting_at(conditions, "turnA"), setting_at(conditions, "turnB")));
  if (setting_at(conditions, "switchValid"))
    skm_add_item(
        draft, &tests, " and ",
        skm_say(draft, "%s != 0", skm_rm_setting(game, "switch", abs(setting_at(conditions, "switchId")))));
  if (setting_at(conditions, "enemyValid"))
    skm_add_item(draft, &tests, " and ",
                 skm_say(draft, "hp_at_most(member(%d), %d%%)", setting_at(conditions, "enemyIndex") + 1,
                         setting_at(conditions, "enemyHp")));
  if (setting_at(conditions, "actorValid"))
    skm_add_item(draft, &tests, " and ",
                 skm_say(draft, "hp_at_most(party_member(%d), %d%%)", setting_at(conditions, "actorId"),
                         setting_at(conditions, "actorHp")));
  return text_of(tests);
}

/* A page without conditions never runs. */
static void read_page(RmGame *game, Troop *troop, Field page) {
  Draft *draft = game->draft;
  Field conditions = skm_member(page, "conditions");
  if (!has_conditions(conditions))
    return;
  const char *script = skm_rm_event_script(
      game, skm_optional_list(page, "list"),
      skm_say(draft, "%s, page %d", troop->heading.title, page.index + 1), &troop->transforms);
  if (!*script)
    return;
  const char *test = page_test(game, conditions), *flag = skm_say(draft, "page_%d_ran", page.index + 1);
  int span = (int)skm_loose_number(skm_member(page, "span"));
  if (span < SPAN_MOMENT) {
    skm_add(draft, &troop->page_flags, "%s: 0\n", flag);
    test = skm_say(draft, "not shared.%s and %s", flag, test);
    script = skm_say(draft, "shared.%s = 1\n%s", flag, script);
  }
  if (span == SPAN_TURN)
    skm_add_item(draft, &troop->page_resets, "\n", skm_say(draft, "shared.%s = 0", flag));
  add_case(draft, &troop->pages, test, script);
  game->has_events = true;
}

/* In rounds, a new form acts by script, since it had no chance to choose. */
static void prepare_forms(RmGame *game, const Transform *transforms) {
  FOR_EACH (const Transform, transform, transforms) {
    Battler *enemy = transform->enemy;
    if (!enemy->form_label)
      enemy->form_label = claim_variant(game, enemy, "form");
    for (int i = 0; i < enemy->use_count && !game->is_timed; i++)
      skm_rm_script_skill(game, enemy->uses[i].skill);
  }
}

void skm_rm_survey_events(RmGame *game) {
  FOR_EACH (Troop, troop, game->troops) {
    troop->pages = troop->page_flags = troop->page_resets = (Text){0};
    FOR_ITEMS (page, skm_optional_list(skm_rm_entry(game, TROOPS, troop->heading.id), "pages"))
      read_page(game, troop, page);
    prepare_forms(game, troop->transforms);
  }
  prepare_forms(game, game->transforms_anywhere);
}

static void add_stand_ins(RmGame *game, const Transform *transforms, NameTable *listed, Text *script) {
  Draft *draft = game->draft;
  FOR_EACH (const Transform, transform, transforms)
    if (skm_take_name(draft, listed, transform->enemy->label))
      skm_add_item(draft, script, "\n",
                   skm_when(draft, skm_say(draft, "a.id == %d and can_move(a)", transform->enemy->heading.id),
                            skm_rm_act_by_patterns(game, transform->enemy)));
}

void skm_rm_write_pages(RmGame *game, const Troop *troop, Text *functions) {
  Draft *draft = game->draft;
  add_dispatch(draft, functions, "run_page(ending)", troop ? troop->pages : (Text){0});
  skm_add_entry(draft, functions, 1, "reset_pages()",
                troop && troop->page_resets.size ? troop->page_resets.bytes : "0");
  if (!game->transforms || game->is_timed)
    return;
  NameTable listed = {0};
  Text acts = {0};
  add_stand_ins(game, troop ? troop->transforms : NULL, &listed, &acts);
  add_stand_ins(game, game->transforms_anywhere, &listed, &acts);
  skm_add(draft, functions, "  # The new form of one that has been transformed takes its turn.\n");
  skm_add_entry(
      draft, functions, 1, "stand_in(who)",
      acts.size ? skm_when(draft, "not who.is_hero and who.turn_owed and battle_goes_on()",
                           skm_say(draft, "let a = member(who.turn_owed)\nwho.turn_owed = 0\n%s", acts.bytes))
                : "0");
}
