/* Importing and auditing an RPG Maker project. */
#include "session.h"

#include <limits.h>
#include <string.h>

static bool read_party(Session *session, skm_rpgmaker_options *options) {
  const json_t *party = json_object_get(session->arguments, "party");
  if (!party || json_is_null(party))
    return true;
  int *actors = bridge_scratch(session, json_array_size(party), sizeof *actors);
  if (!actors)
    return false;
  bool valid = json_is_array(party);
  for (size_t i = 0; i < json_array_size(party); i++) {
    double id = json_number_value(json_array_get(party, i));
    actors[i] = id >= 1 && id <= INT_MAX ? (int)id : 0;
    valid &= actors[i] > 0 && actors[i] == id;
  }
  options->party = actors;
  options->party_count = json_array_size(party);
  return valid || bridge_refuse(session, "`party` must be a list of actors' IDs");
}

static bool read_project(Session *session, const char **folder, skm_rpgmaker_options *options) {
  static const char *const styles[] = {
      [SKM_HEROES_USUAL] = "usual", [SKM_HEROES_ATTACK] = "attack", [SKM_HEROES_SENSIBLE] = "sensible", NULL};
  TextList equip = {0};
  int tactics = SKM_HEROES_USUAL;
  if (!bridge_texts(session, "equip", &equip) || !bridge_word(session, "tactics", styles, &tactics))
    return false;
  *options = (skm_rpgmaker_options){.size = sizeof *options,
                                    .read = bridge_include,
                                    .read_context = session,
                                    .equip = equip.items,
                                    .equip_count = equip.count,
                                    .tactics = (skm_hero_tactics)tactics};
  *folder = ".";
  return bridge_text(session, "folder", folder) &&
         bridge_int(session, "troop", 1, INT_MAX, &options->troop) &&
         bridge_int(session, "level", 1, INT_MAX, &options->level) && read_party(session, options);
}

static bool import_project(Session *session) {
  const char *folder = NULL;
  skm_rpgmaker_options options;
  skm_import *import = NULL;
  return read_project(session, &folder, &options) &&
         skm_import_rpgmaker(folder, &options, &import, &session->error) == SKM_OK &&
         bridge_put_import(session, import);
}

static bool plan_audit(Session *session) {
  const char *folder = NULL;
  skm_rpgmaker_options game;
  skm_odds_options odds;
  skm_balance_options balance = {
      .size = sizeof balance, .odds = &odds, .notice = bridge_notice, .notice_context = session};
  skm_audit_options options = {.size = sizeof options, .balance = &balance};
  TextList settings = {0};
  bridge_drop_work(session);
  if (!read_project(session, &folder, &game) || !bridge_odds_options(session, &odds) ||
      !bridge_text(session, "vary", &options.vary) || !bridge_text(session, "target", &options.target) ||
      !bridge_texts(session, "settings", &settings))
    return false;
  options.settings = settings.items;
  options.setting_count = settings.count;
  return skm_audit_create_rpgmaker(folder, &game, &options, &session->audit, &session->error) == SKM_OK;
}

static bool has_audit(Session *session) {
  return session->audit || bridge_refuse(session, "no audit has been planned");
}

static bool count_pieces(Session *session) {
  return has_audit(session) && bridge_put_json(session, bridge_json_number((double)session->audit->count));
}

/* It replies with the pieces as text, for `write_audit` in another session. */
static bool work_on_audit(Session *session) {
  uint64_t first = 0;
  uint64_t count = INT_MAX;
  return has_audit(session) && bridge_count(session, "first", 0, &first) &&
         bridge_count(session, "count", 1, &count) &&
         skm_audit_work(session->audit, first, count, &session->error) == SKM_OK &&
         skm_audit_save(session->audit, first, count, &session->out, &session->error) == SKM_OK;
}

static bool write_audit(Session *session) {
  skm_style style;
  bool page = false;
  const char *pieces = "";
  if (!has_audit(session) || !bridge_style(session, &style) || !bridge_flag(session, "page", &page) ||
      !bridge_text(session, "pieces", &pieces))
    return false;
  UnreadText unread = {pieces, strlen(pieces)};
  if (unread.size > 0 &&
      skm_audit_restore(session->audit, &(skm_reader){bridge_read_text, &unread}, &session->error) != SKM_OK)
    return false;
  return (page ? skm_audit_write_page(session->audit, &session->out, &session->error)
               : skm_audit_write(session->audit, &style, &session->out, &session->error)) == SKM_OK;
}

static bool audit_fight(Session *session) {
  int row = 0;
  if (!has_audit(session) || !bridge_int(session, "row", 0, (int)session->audit->fight_count - 1, &row))
    return false;
  const char *text = skm_audit_fight_text(session->audit, (size_t)row);
  return text ? bridge_put(session, text) : bridge_refuse(session, "that troop could not be imported");
}

#define PROJECT "folder party equip tactics "

const BridgeOperation bridge_rpgmaker_operations[] = {
    {"import_rpgmaker", import_project, PROJECT "troop level "},
    {"audit", plan_audit, PROJECT BRIDGE_ODDS_ARGUMENTS "vary target settings "},
    {"count_pieces", count_pieces, ""},
    {"work_on_audit", work_on_audit, "first count "},
    {"write_audit", write_audit, "layout page pieces "},
    {"audit_fight", audit_fight, "row "},
    {0},
};
