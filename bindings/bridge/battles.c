/* One fight in progress. Every operation gives the same result whenever it is repeated from the start, so a
 * host can bring a session on another thread to the same point, and ask that one for odds or hints. */
#include "session.h"

#include <string.h>

const skm_state *bridge_state(const Session *session) {
  if (session->loose || !session->match)
    return session->loose;
  return skm_record_state(skm_match_record(session->match));
}

static bool has_battle(Session *session) {
  return session->match || bridge_refuse(session, "no battle has been started");
}

static bool has_record(Session *session) {
  return has_battle(session) &&
         (!session->loose ||
          bridge_refuse(session,
                        "`%s` needs the battle's record, and it has none after a save is restored "
                        "or a stat is written",
                        session->operation));
}

static bool read_match_options(Session *session, skm_odds_options *odds, skm_match_options *options) {
  static const char *const opponents[] = {[SKM_OPPONENT_AS_DEFINED] = "as-defined",
                                          [SKM_OPPONENT_SCRIPTED] = "scripted",
                                          [SKM_OPPONENT_RANDOM] = "random",
                                          [SKM_OPPONENT_PERFECT] = "perfect",
                                          NULL};
  TextList people = {0};
  int opponent = SKM_OPPONENT_AS_DEFINED;
  if (session->match)
    return bridge_refuse(session, "a session holds one battle");
  if (!bridge_odds_options(session, odds) || !bridge_texts(session, "humans", &people) ||
      !bridge_word(session, "opponent", opponents, &opponent))
    return false;
  if (odds->trained) {
    skm_trained_free(session->match_trained);
    session->match_trained = session->trained;
    session->trained = NULL;
  }
  *options = (skm_match_options){.size = sizeof *options,
                                 .odds = odds,
                                 .people = people.items,
                                 .people_count = people.count,
                                 .opponent = (skm_opponent)opponent};
  return true;
}

static bool note_adjustment(void *session, const skm_error *warning) {
  bridge_notice(session, warning);
  return true;
}

/* With `save`, the battle goes on from there. */
static bool start(Session *session) {
  skm_odds_options odds;
  skm_match_options options;
  const char *save = NULL;
  if (!bridge_has_definition(session) || !read_match_options(session, &odds, &options) ||
      !bridge_text(session, "save", &save) ||
      skm_match_start(session->definition, &options, &session->match, &session->error) != SKM_OK)
    return false;
  session->fight = skm_state_fight(bridge_state(session));
  skm_restore_options restoring = {
      .size = sizeof restoring, .adjusted = note_adjustment, .adjusted_context = session};
  return !save || skm_state_restore(session->fight, save, strlen(save), &restoring, &session->loose,
                                    &session->error) == SKM_OK;
}

static bool read_record(Session *session) {
  skm_odds_options odds;
  skm_match_options options;
  const char *text = NULL;
  const char *name = "record";
  if (!read_match_options(session, &odds, &options) || !bridge_needed_text(session, "record", &text) ||
      !bridge_text(session, "name", &name) ||
      skm_match_read(name, text, strlen(text), NULL, &options, &session->match, &session->error) != SKM_OK)
    return false;
  session->fight = skm_state_fight(bridge_state(session));
  return true;
}

static bool waits(const Session *session) {
  if (!session->loose)
    return skm_match_waits(session->match);
  return skm_record_is_human(skm_match_record(session->match), skm_state_chooser(session->loose));
}

static bool view(Session *session) {
  if (!has_battle(session))
    return false;
  json_t *json = bridge_view(session, bridge_state(session));
  char question[512];
  skm_match_question(bridge_state(session), question, sizeof question);
  bridge_set(session, json, "question", bridge_json_text(question));
  bridge_set(session, json, "waits", json_boolean(waits(session)));
  bridge_set(session, json, "can_undo",
             json_boolean(!session->loose && skm_match_last_choice(session->match)));
  return bridge_put_json(session, json);
}

static bool stepped(Session *session, skm_status status) {
  return status == SKM_OK && bridge_put_step(session, bridge_state(session));
}

static bool advance(Session *session) {
  return has_battle(session) &&
         stepped(session, session->loose
                              ? skm_state_advance(session->loose, &session->error)
                              : skm_record_advance(skm_match_record(session->match), &session->error));
}

static bool apply_choice(Session *session, skm_choice choice) {
  return stepped(session, session->loose
                              ? skm_state_apply(session->loose, choice, &session->error)
                              : skm_record_apply(skm_match_record(session->match), choice, &session->error));
}

/* An action without a target means its only legal move, if it has just one. */
static skm_choice complete(const skm_state *state, skm_choice choice) {
  skm_choice found = choice;
  int count = 0;
  for (int i = 0; i < skm_state_choice_count(state) && choice.target == SKM_NONE; i++)
    if (skm_state_choice(state, i).action == choice.action) {
      found = skm_state_choice(state, i);
      count++;
    }
  return count == 1 ? found : choice;
}

static bool apply(Session *session) {
  if (!has_battle(session))
    return false;
  const skm_state *state = bridge_state(session);
  if (skm_state_chooser(state) == SKM_NONE)
    return bridge_refuse(session, "nobody is choosing now");
  int index = SKM_NONE;
  skm_choice choice;
  return bridge_int(session, "index", 0, skm_state_choice_count(state) - 1, &index) &&
         bridge_find(session, "action", SKM_KIND_ACTION, &choice.action) &&
         bridge_find(session, "target", SKM_KIND_FIGHTER, &choice.target) &&
         apply_choice(session, index == SKM_NONE ? complete(state, choice) : skm_state_choice(state, index));
}

static bool apply_tactics(Session *session) {
  return has_battle(session) &&
         stepped(session, session->loose
                              ? skm_state_apply_tactics(session->loose, NULL, &session->error)
                              : skm_record_apply_tactics(skm_match_record(session->match), &session->error));
}

static bool choose_best(Session *session, int *index) {
  return skm_match_choose(session->match, bridge_state(session), index, &session->error) == SKM_OK;
}

static bool best_choice(Session *session) {
  int index = SKM_NONE;
  return has_battle(session) && choose_best(session, &index) && bridge_put_json(session, json_integer(index));
}

static bool plays_perfectly(const Session *session) {
  int chooser = skm_state_chooser(bridge_state(session));
  return chooser != SKM_NONE && (skm_fight_fighter(session->fight, chooser)->tactics == SKM_TACTICS_BEST ||
                                 skm_record_is_human(skm_match_record(session->match), chooser));
}

/* With `quick`, it replies null in place of a step that may have to solve the fight. */
static bool step(Session *session) {
  bool quick = false;
  int index = SKM_NONE;
  if (!has_battle(session) || !bridge_flag(session, "quick", &quick))
    return false;
  if (quick && plays_perfectly(session))
    return bridge_put(session, "null");
  if (!session->loose)
    return stepped(session, skm_match_step(session->match, &session->error));
  if (plays_perfectly(session))
    return choose_best(session, &index) && apply_choice(session, skm_state_choice(session->loose, index));
  return skm_state_chooser(session->loose) == SKM_NONE ? advance(session) : apply_tactics(session);
}

/* Replies null past the end of the record. */
static bool replay(Session *session) {
  bool done = false;
  if (!has_record(session) ||
      skm_record_replay(skm_match_record(session->match), &done, &session->error) != SKM_OK)
    return false;
  return done ? bridge_put(session, "null") : stepped(session, SKM_OK);
}

static bool undo(Session *session) {
  if (!has_record(session))
    return false;
  if (!skm_match_last_choice(session->match))
    return bridge_put(session, "false");
  return skm_match_undo(session->match, &session->error) == SKM_OK && bridge_put(session, "true");
}

static bool set_stat(Session *session) {
  int fighter = SKM_NONE;
  int stat = SKM_NONE;
  skm_state *copy = NULL;
  const json_t *value = json_object_get(session->arguments, "value");
  if (!has_battle(session) || !bridge_find(session, "fighter", SKM_KIND_FIGHTER, &fighter) ||
      !bridge_find(session, "stat", fighter == SKM_NONE ? SKM_KIND_SHARED : SKM_KIND_STAT, &stat))
    return false;
  if (!json_is_number(value))
    return bridge_refuse(session, "a stat's value must be a number");
  if (skm_state_copy(bridge_state(session), &copy, &session->error) != SKM_OK ||
      skm_state_set_stat(copy, fighter, stat, json_number_value(value), &session->error) != SKM_OK) {
    skm_state_free(copy);
    return false;
  }
  skm_state_free(session->loose);
  session->loose = copy;
  return bridge_put(session, "null");
}

static bool measures(Session *session) {
  if (!has_battle(session))
    return false;
  json_t *json = json_object();
  bool ok = true;
  for (int i = 0; ok && i < skm_fight_count(session->fight, SKM_KIND_MEASURE); i++) {
    double value = 0;
    ok = skm_state_measure(bridge_state(session), i, &value, &session->error) == SKM_OK;
    bridge_set(session, json, skm_fight_name(session->fight, SKM_KIND_MEASURE, i), bridge_json_number(value));
  }
  return bridge_put_json(session, json) && ok;
}

static bool hints(Session *session) {
  return has_battle(session) &&
         skm_match_rate_state(session->match, bridge_state(session), &session->error) == SKM_OK &&
         skm_match_write_ratings(session->match, &session->out, &session->error) == SKM_OK;
}

/* It leaves the battle at the end of its record, so a host asks a session that it can spare. */
static bool review(Session *session) {
  const skm_review *found = NULL;
  return has_record(session) && skm_match_review(session->match, &found, &session->error) == SKM_OK &&
         skm_match_write_review(session->match, &session->out, &session->error) == SKM_OK;
}

static bool save(Session *session) {
  return has_battle(session) &&
         skm_state_save(bridge_state(session), &session->out, &session->error) == SKM_OK;
}

static bool record(Session *session) {
  return has_record(session) &&
         skm_record_write(skm_match_record(session->match), &session->out, &session->error) == SKM_OK;
}

const BridgeOperation bridge_battle_operations[] = {
    {"view", view, ""},
    {"step", step, "quick "},
    {"advance", advance, ""},
    {"apply", apply, "index action target "},
    {"apply_tactics", apply_tactics, ""},
    {"replay", replay, ""},
    {"undo", undo, ""},
    {"set_stat", set_stat, "fighter stat value "},
    {"start", start, BRIDGE_ODDS_ARGUMENTS "humans opponent save "},
    {"read_record", read_record, BRIDGE_ODDS_ARGUMENTS "record name "},
    {"measures", measures, ""},
    {"best_choice", best_choice, ""},
    {"hints", hints, ""},
    {"review", review, ""},
    {"save", save, ""},
    {"record", record, ""},
    {0},
};
