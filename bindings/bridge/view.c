/* A state, and its latest step, as a front end shows them. */
#include "session.h"

#include <string.h>

static json_t *name_of(const Session *session, skm_kind kind, int index) {
  return bridge_json_text(skm_fight_name(session->fight, kind, index));
}

void bridge_set_stats(Session *session, json_t *object, const char *key, const skm_state *state,
                      int fighter) {
  const skm_fight *fight = session->fight;
  bool shared = fighter == SKM_NONE;
  skm_kind kind = shared ? SKM_KIND_SHARED : SKM_KIND_STAT;
  json_t *shown = bridge_set(session, object, key, json_object());
  json_t *hidden = bridge_set(session, object, "hidden", json_object());
  for (int stat = 0; stat < skm_fight_count(fight, kind); stat++) {
    double value =
        shared ? skm_state_stat(state, fighter, stat) : skm_state_modified_stat(state, fighter, stat);
    if (shared || value != 0 || skm_fight_stat_changes(fight, fighter, stat))
      bridge_set(session, skm_fight_stat_is_hidden(fight, fighter, stat) ? hidden : shown,
                 skm_fight_name(fight, kind, stat), bridge_json_number(value));
  }
}

static json_t *stat_named(const Session *session, const skm_state *state, int fighter, const char *name) {
  return bridge_json_number(
      skm_state_modified_stat(state, fighter, skm_fight_find(session->fight, SKM_KIND_STAT, name)));
}

/* How many of each card are in each pile; null for a fighter without a deck. */
static json_t *view_cards(Session *session, const skm_state *state, int index) {
  static const char *const piles[] = {
      [SKM_DRAW_PILE] = "draw", [SKM_HAND] = "hand", [SKM_DISCARD_PILE] = "discard"};
  const skm_fighter *fighter = skm_fight_fighter(session->fight, index);
  bool has_deck = false;
  for (int i = 0; i < fighter->action_count; i++)
    has_deck |= skm_fight_is_card(session->fight, index, fighter->actions[i]);
  json_t *cards = has_deck ? json_object() : json_null();
  for (skm_pile pile = SKM_DRAW_PILE; has_deck && pile <= SKM_DISCARD_PILE; pile++) {
    json_t *counts = bridge_set(session, cards, piles[pile], json_object());
    for (int i = 0; i < fighter->action_count; i++) {
      int count = skm_state_cards(state, index, pile, fighter->actions[i]);
      if (count > 0)
        bridge_set(session, counts, skm_fight_name(session->fight, SKM_KIND_ACTION, fighter->actions[i]),
                   json_integer(count));
    }
  }
  return cards;
}

static json_t *view_fighter(Session *session, const skm_state *state, int index) {
  static const char *const presences[] = {
      [SKM_AWAY] = "away", [SKM_STANDING] = "standing", [SKM_BENCHED] = "benched", [SKM_FALLEN] = "fallen"};
  const skm_fight *fight = session->fight;
  const skm_fighter *fighter = skm_fight_fighter(fight, index);
  json_t *json =
      json_pack("{ss ss si sb ss}", "name", fighter->name, "side", bridge_side_names[fighter->side], "wave",
                fighter->wave, "stands", skm_state_stands(state, index), "presence",
                presences[skm_state_presence(state, index)]);
  bridge_set(session, json, "hp", stat_named(session, state, index, "hp"));
  bridge_set(session, json, "max_hp", stat_named(session, state, index, "max_hp"));
  bridge_set(session, json, "position", stat_named(session, state, index, "position"));
  bridge_set(session, json, "delay",
             skm_fight_round_ticks(fight) ? stat_named(session, state, index, "delay") : json_null());
  bridge_set(session, json, "cards", view_cards(session, state, index));
  bridge_set_stats(session, json, "stats", state, index);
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
  json_t *label = NULL;
  if (!action)
    label = target ? json_sprintf("send in %s", target) : json_string("pass");
  else if (target && choice.target != skm_state_chooser(state))
    label = json_sprintf("%s on %s", action, target);
  else
    label = json_string(action);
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

static json_t *view_window(const Session *session, const skm_window *window) {
  if (!window)
    return json_null();
  return json_pack("{ss so so so}", "name", window->name, "action",
                   name_of(session, SKM_KIND_ACTION, window->action), "other",
                   name_of(session, SKM_KIND_FIGHTER, window->other), "amount",
                   bridge_json_number(window->amount));
}

json_t *bridge_view(Session *session, const skm_state *state) {
  static const char *const prompts[] = {[SKM_PROMPT_TURN] = "turn",
                                        [SKM_PROMPT_PLAN] = "plan",
                                        [SKM_PROMPT_REACTION] = "reaction",
                                        [SKM_PROMPT_REPLACEMENT] = "replacement"};
  const skm_fight *fight = session->fight;
  json_t *json = json_pack("{ss si si si si ss?}", "outcome", skm_outcome_name(skm_state_outcome(state)),
                           "round", skm_state_round(state), "wave", skm_state_wave(state), "wave_number",
                           skm_fight_wave_number(fight, skm_state_wave(state)), "wave_total",
                           skm_fight_wave_total(fight), "prompt", prompts[skm_state_prompt(state)]);
  bridge_set(session, json, "chooser", name_of(session, SKM_KIND_FIGHTER, skm_state_chooser(state)));
  bridge_set(session, json, "window", view_window(session, skm_state_window(state)));
  bridge_set(session, json, "ticks_left",
             skm_fight_round_ticks(fight) ? json_integer(skm_state_ticks_left(state)) : json_null());
  bridge_set(session, json, "refused", view_refusals(session, state));
  bridge_set_stats(session, json, "shared", state, SKM_NONE);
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
                       json_pack("{ss si so so so}", "kind", skm_event_kind_name(line->kind), "depth",
                                 line->depth, "fighter",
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
