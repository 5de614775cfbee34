/* Loading, editing and describing a fight. */
#include "session.h"

#include <string.h>

const char *const bridge_side_names[] = {[SKM_HEROES] = "heroes", [SKM_MONSTERS] = "monsters", NULL};
const char *const bridge_tactics_names[] = {
    [SKM_TACTICS_WRITTEN] = "written", [SKM_TACTICS_RANDOM] = "random", [SKM_TACTICS_BEST] = "best", NULL};

static const struct {
  skm_kind kind;
  const char *one, *many;
} kinds[] = {{SKM_KIND_FIGHTER, "fighter", "fighters"},  {SKM_KIND_ACTION, "action", "actions"},
             {SKM_KIND_STATUS, "status", "statuses"},    {SKM_KIND_STAT, "stat", "stats"},
             {SKM_KIND_SHARED, "shared stat", "shared"}, {SKM_KIND_ELEMENT, "element", "elements"},
             {SKM_KIND_PARAM, "param", "params"},        {SKM_KIND_MEASURE, "measure", "measures"}};

enum { KIND_COUNT = sizeof kinds / sizeof *kinds };

bool bridge_has_definition(Session *session) {
  return session->definition || bridge_refuse(session, "`%s` needs a fight file", session->operation);
}

/* A bestiary loads but does not compile, so that waits until a fight is needed. */
bool bridge_has_fight(Session *session) {
  if (session->fight)
    return true;
  if (!bridge_has_definition(session) ||
      skm_fight_compile(session->definition, &session->compiled, &session->error) != SKM_OK)
    return false;
  session->fight = session->compiled;
  return true;
}

bool bridge_find(Session *session, const char *name, skm_kind kind, int *index) {
  const char *typed = NULL;
  if (!bridge_text(session, name, &typed))
    return false;
  *index = typed ? skm_fight_find(session->fight, kind, typed) : SKM_NONE;
  for (int i = 0; i < KIND_COUNT && typed && *index == SKM_NONE; i++)
    if (kinds[i].kind == kind)
      return bridge_refuse(session, "the fight has no %s `%s`", kinds[i].one, typed);
  return true;
}

static bool set_value(Session *session, skm_definition *definition, const char *name, const json_t *value) {
  if (json_is_number(value))
    return skm_definition_set_number(definition, name, json_number_value(value), &session->error) == SKM_OK;
  if (json_is_string(value))
    return skm_definition_set(definition, name, json_string_value(value), &session->error) == SKM_OK;
  return bridge_refuse(session, "`%s` must be set to a number or a formula", name);
}

static bool set_tactics(Session *session, skm_definition *definition, const char *who, const json_t *value) {
  int tactics = SKM_TACTICS_WRITTEN;
  return bridge_as_word(session, value, "tactics", bridge_tactics_names, &tactics) &&
         skm_definition_set_tactics(definition, who, (skm_tactics)tactics, &session->error) == SKM_OK;
}

static bool set_rules(Session *session, skm_definition *definition, const char *who, const json_t *value) {
  if (!json_is_string(value))
    return bridge_refuse(session, "the rules for `%s` must be text", who);
  return skm_definition_set_rules(definition, who, json_string_value(value), &session->error) == SKM_OK;
}

typedef bool (*EditFn)(Session *session, skm_definition *definition, const char *name, const json_t *value);

static bool edit_each(Session *session, skm_definition *definition, const json_t *edits, const char *key,
                      EditFn edit) {
  json_t *table = json_object_get(edits, key);
  if (table && !json_is_null(table) && !json_is_object(table))
    return bridge_refuse(session, "`%s` must map names to values", key);
  const char *name = NULL;
  json_t *value = NULL;
  json_object_foreach(table, name, value) {
    if (!edit(session, definition, name, value))
      return false;
  }
  return true;
}

static bool apply_edits(Session *session, skm_definition *definition, const json_t *edits) {
  if (!json_is_object(edits))
    return bridge_refuse(session, "edits must map names to values");
  if (!bridge_check_names(session, edits, "heroes monsters declare set tactics rules "))
    return false;
  for (skm_side side = SKM_HEROES; side <= SKM_MONSTERS; side++) {
    const char *name = bridge_side_names[side];
    TextList roster = {0};
    if (!bridge_as_texts(session, json_object_get(edits, name), name, &roster) ||
        (roster.items &&
         skm_definition_set_roster(definition, side, roster.items, roster.count, &session->error) != SKM_OK))
      return false;
  }
  TextList declared = {0};
  if (!bridge_as_texts(session, json_object_get(edits, "declare"), "declare", &declared))
    return false;
  for (size_t i = 0; i < declared.count; i++)
    if (skm_definition_declare_stat(definition, declared.items[i], &session->error) != SKM_OK)
      return false;
  return edit_each(session, definition, edits, "set", set_value) &&
         edit_each(session, definition, edits, "tactics", set_tactics) &&
         edit_each(session, definition, edits, "rules", set_rules);
}

static bool load_into(Session *session, skm_definition **slot) {
  const char *main = NULL;
  skm_definition *definition = NULL;
  skm_load_options options = {.size = sizeof options, .include = bridge_include, .include_context = session};
  if (!bridge_needed_text(session, "main", &main) ||
      skm_definition_load_file(main, &options, &definition, &session->error) != SKM_OK)
    return false;
  const json_t *edits = json_object_get(session->arguments, "edits");
  for (size_t i = 0; i < json_array_size(edits); i++)
    if (!apply_edits(session, definition, json_array_get(edits, i))) {
      skm_definition_free(definition);
      return false;
    }
  skm_definition_free(*slot);
  *slot = definition;
  return true;
}

static bool load(Session *session) {
  if (session->definition || session->fight)
    return bridge_refuse(session, "a session holds one fight");
  return load_into(session, &session->definition);
}

static bool load_rival(Session *session) {
  return load_into(session, &session->rival);
}

static json_t *describe_fighter(Session *session, const skm_fighter *fighter) {
  json_t *json = json_pack("{ss ss ss si ss sb}", "name", fighter->name, "definition", fighter->definition,
                           "side", bridge_side_names[fighter->side], "wave", fighter->wave, "tactics",
                           bridge_tactics_names[fighter->tactics], "has_choices", fighter->has_choices);
  json_t *actions = bridge_set(session, json, "actions", json_array());
  for (int i = 0; i < fighter->action_count; i++)
    bridge_append(session, actions,
                  bridge_json_text(skm_fight_name(session->fight, SKM_KIND_ACTION, fighter->actions[i])));
  return json;
}

static void describe_fighters(Session *session, json_t *json) {
  json_t *fighters = bridge_set(session, json, "fighters", json_array());
  skm_state *start = NULL;
  if (!session->fight)
    return;
  if (skm_state_start(session->fight, 1, &start, NULL) != SKM_OK) {
    session->starved = true;
    return;
  }
  for (int i = 0; i < skm_fight_count(session->fight, SKM_KIND_FIGHTER); i++) {
    json_t *fighter =
        bridge_append(session, fighters, describe_fighter(session, skm_fight_fighter(session->fight, i)));
    bridge_set_stats(session, fighter, "stats", start, i);
  }
  skm_state_free(start);
}

static void describe_names(Session *session, json_t *json) {
  const skm_definition *definition = session->definition;
  json_t *all = bridge_set(session, json, "names", json_object());
  for (int k = 0; k < KIND_COUNT; k++) {
    skm_kind kind = kinds[k].kind;
    json_t *names = bridge_set(session, all, kinds[k].many, json_array());
    int count = definition ? skm_definition_count(definition, kind) : skm_fight_count(session->fight, kind);
    for (int i = 0; i < count; i++)
      bridge_append(session, names,
                    bridge_json_text(definition ? skm_definition_name(definition, kind, i)
                                                : skm_fight_name(session->fight, kind, i)));
  }
}

static void describe_caveats(Session *session, json_t *json) {
  json_t *caveats = bridge_set(session, json, "caveats", json_array());
  for (int i = 0; session->fight && i < skm_fight_caveat_count(session->fight); i++) {
    const char *about = NULL;
    const char *text = skm_fight_caveat(session->fight, i, &about);
    bridge_append(session, caveats,
                  json_pack("{so so}", "text", bridge_json_text(text), "about", bridge_json_text(about)));
  }
}

/* With `library`, the file need not hold a fight. */
static bool describe(Session *session) {
  bool library = false;
  if (!bridge_flag(session, "library", &library) ||
      !(library ? bridge_has_definition(session) : bridge_has_fight(session)))
    return false;
  json_t *json = json_object();
  bridge_set(session, json, "title", bridge_json_text(session->fight ? skm_fight_title(session->fight) : ""));
  describe_fighters(session, json);
  describe_names(session, json);
  describe_caveats(session, json);
  bridge_set(session, json, "goal", bridge_json_text(session->fight ? skm_fight_goal(session->fight) : NULL));
  json_t *warnings = bridge_set(session, json, "warnings", json_array());
  skm_error warning;
  for (int i = 0; session->definition && skm_definition_warning(session->definition, i, &warning); i++)
    bridge_append(session, warnings, bridge_json_notice(&warning));
  return bridge_put_json(session, json);
}

static bool settings(Session *session) {
  return bridge_has_definition(session) &&
         skm_definition_write_settings(session->definition, &session->out, &session->error) == SKM_OK;
}

static bool source(Session *session) {
  if (!bridge_has_fight(session))
    return false;
  json_t *json =
      json_pack("{so sb}", "main",
                bridge_json_text(skm_fight_file(session->fight, 0, &(const char *){0}, &(size_t){0})),
                "edited", skm_fight_is_edited(session->fight));
  json_t *files = bridge_set(session, json, "files", json_object());
  const char *name = NULL;
  const char *text = NULL;
  size_t size = 0;
  for (int i = 0; (name = skm_fight_file(session->fight, i, &text, &size)); i++)
    bridge_set(session, files, name, json_stringn(text, size)); /* the loader has made it UTF-8 */
  return bridge_put_json(session, json);
}

static bool terms(Session *session) {
  return skm_format_write_terms(&session->out, &session->error) == SKM_OK;
}

const BridgeOperation bridge_fight_operations[] = {
    {"load", load, "main edits "},
    {"load_rival", load_rival, "main edits "},
    {"describe", describe, "library "},
    {"settings", settings, ""},
    {"source", source, ""},
    {"terms", terms, ""},
    {0},
};
