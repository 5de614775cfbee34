/* A state, and its latest step, as a front end shows them. */
#include "session.h"

#include <string.h>

static json_t *name_of(const Session *session, skm_kind kind, int index) {
  return bridge_json_text(skm_fight_name(session->fight, kind, index));
}

json_t *bridge_view_stats(Session *session, const skm_state *state, int fighter,
                          double (*read)(const skm_state *state, int fighter, int stat)) {
  const skm_fight *fight = session->fight;
  skm_kind kind = fighter == SKM_NONE ? SKM_KIND_SHARED : SKM_KIND_STAT;
  json_t *stats = json_object();
  for (int stat = 0; stat < skm_fight_count(fight, kind); stat++) {
    double value = read(state, fighter, stat);
    if (fighter == SKM_NONE || value != 0 || skm_fight_stat_changes(fight, fighter, stat))
      bridge_set(session, stats, skm_fight_name(fight, kind, stat), bridge_json_number(value));
  }
  return stats;
}

static json_t *view_fighter(Session *session, const skm_state *state, int index) {
  const skm_fight *fight = session->fight;
  const skm_fighter *fighter = skm_fight_fighter(fight, index);
  double hp = skm_state_stat(state, index, skm_fight_find(fight, SKM_KIND_STAT, "hp"));
  double max_hp = skm_state_modified_stat(state, index, skm_fight_find(fight, SKM_KIND_STAT, "max_hp"));
  json_t *json = json_pack(
      "{ss ss si sb so so so}", "name", fighter->name, "side", bridge_side_names[fighter->side], "wave",
      fighter->wave, "stands", skm_state_stands(state, index), "hp", bridge_json_number(hp), "max_hp",
      bridge_json_number(max_hp), "stats", bridge_view_stats(session, state, index, skm_state_modified_stat));
  json_t *statuses = bridge_set(session, json, "statuses", json_array());
  for (int status = 0; status < skm_fight_count(fight, SKM_KIND_STATUS); status++)
    if (skm_state_stacks(state, index, status) > 0)
      bridge_append(session, statuses,
                    json_pack("{so si si}", "name", name_of(session, SKM_KIND_STATUS, status), "stacks",
                              skm_state_stacks(state, index, status), "turns",
                              skm_state_turns_left(state, index, status)));
  json_t *cooldowns = bridge_set(session, json, "cooldowns", json_object());
  for (int i = 0; i < fighter->action_count; i++) {
    int turns = skm_state_cooldown(state, index, fighter->actions[i]);
    if (turns > 0)
      bridge_set(session, cooldowns, skm_fight_name(fight, SKM_KIND_ACTION, fighter->actions[i]),
                 json_integer(turns));
  }
  return json;
}

static json_t *view_choice(Session *session, const skm_state *state, int index) {
  skm_choice choice = skm_state_choice(state, index);
  const char *action = skm_fight_name(session->fight, SKM_KIND_ACTION, choice.action);
  const char *target = skm_fight_name(session->fight, SKM_KIND_FIGHTER, choice.target);
  bool names_target = target && choice.target != skm_state_chooser(state);
  json_t *label =
      names_target ? json_sprintf("%s on %s", action, target) : json_string(action ? action : "pass");
  return json_pack("{si ss? ss? so}", "index", index, "action", action, "target", target, "label", label);
}

static json_t *view_refusals(Session *session, const skm_state *state) {
  const skm_fighter *chooser = skm_fight_fighter(session->fight, skm_state_chooser(state));
  json_t *refused = json_array();
  for (int i = 0; chooser && i < chooser->action_count; i++) {
    char why[256];
    if (skm_story_why_not(state, (skm_choice){chooser->actions[i], SKM_NONE}, why, sizeof why)[0])
      bridge_append(session, refused,
                    json_pack("{so so}", "action", name_of(session, SKM_KIND_ACTION, chooser->actions[i]),
                              "why", bridge_json_text(why)));
  }
  return refused;
}

json_t *bridge_view(Session *session, const skm_state *state) {
  json_t *json = json_pack("{ss si si so so so}", "outcome", skm_outcome_name(skm_state_outcome(state)),
                           "round", skm_state_round(state), "wave", skm_state_wave(state), "chooser",
                           name_of(session, SKM_KIND_FIGHTER, skm_state_chooser(state)), "refused",
                           view_refusals(session, state), "shared",
                           bridge_view_stats(session, state, SKM_NONE, skm_state_stat));
  json_t *choices = bridge_set(session, json, "choices", json_array());
  for (int i = 0; i < skm_state_choice_count(state); i++)
    bridge_append(session, choices, view_choice(session, state, i));
  json_t *fighters = bridge_set(session, json, "fighters", json_array());
  for (int i = 0; i < skm_fight_count(session->fight, SKM_KIND_FIGHTER); i++)
    bridge_append(session, fighters, view_fighter(session, state, i));
  return json;
}

typedef struct StoryLines {
  Session *session;
  json_t *array;
} StoryLines;

static bool take_line(void *context, const skm_line *line) {
  const StoryLines *lines = context;
  return bridge_append(lines->session, lines->array,
                       json_pack("{ss si so so so}", "kind", "", "depth", line->depth, "fighter",
                                 name_of(lines->session, SKM_KIND_FIGHTER, line->fighter), "text",
                                 bridge_json_text(line->text), "why", bridge_json_text(line->why)));
}

/* The library writes an event on each line. Commas between the lines make them an array. */
static bool put_events(Session *session, const skm_state *state) {
  size_t start = session->reply.size;
  if (skm_story_write_json(state, &session->out, &session->error) != SKM_OK)
    return false;
  for (size_t i = start; i + 1 < session->reply.size; i++)
    if (session->reply.bytes[i] == '\n')
      session->reply.bytes[i] = ',';
  return true;
}

bool bridge_put_step(Session *session, const skm_state *state) {
  if (!bridge_put(session, "{\"events\": [") || !put_events(session, state) ||
      !bridge_put(session, "], \"story\": "))
    return false;
  StoryLines lines = {session, json_array()};
  bool told = skm_story_tell(state, NULL, take_line, &lines, &session->error) == SKM_OK;
  return bridge_put_json(session, lines.array) && told && bridge_put(session, "}");
}
