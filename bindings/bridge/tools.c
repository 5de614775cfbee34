/* What needs no fight: 5e imports and the classic problems. */
#include "session.h"

#include <string.h>

static bool version(Session *session) {
  return bridge_put(session, skm_version());
}

bool bridge_put_import(Session *session, skm_import *import) {
  json_t *json = json_object();
  json_t *files = bridge_set(session, json, "files", json_object());
  for (int i = 0; i < skm_import_file_count(import); i++)
    bridge_set(session, files, skm_import_file_name(import, i), json_string(skm_import_file_text(import, i)));
  json_t *omissions = bridge_set(session, json, "omissions", json_array());
  for (int i = 0; i < skm_import_omission_count(import); i++)
    bridge_append(session, omissions, bridge_json_text(skm_import_omission(import, i)));
  skm_import_free(import);
  return bridge_put_json(session, json);
}

static bool import_srd(Session *session) {
  const char *path = NULL;
  TextList monsters = {0};
  if (!bridge_needed_text(session, "path", &path) || !bridge_texts(session, "monsters", &monsters))
    return false;
  skm_srd_options options = {.size = sizeof options,
                             .read = bridge_include,
                             .read_context = session,
                             .monsters = monsters.items,
                             .monster_count = monsters.count};
  skm_import *import = NULL;
  return skm_import_srd(path, &options, &import, &session->error) == SKM_OK && bridge_put_import(session, import);
}

static bool read_classic_options(Session *session, skm_classic_options *options) {
  static const char *const languages[] = {"en", "es", NULL};
  *options = (skm_classic_options){.size = sizeof *options, .warn = bridge_notice, .warn_context = session};
  int language = SKM_NONE;
  if (!bridge_word(session, "language", languages, &language))
    return false;
  if (language != SKM_NONE)
    options->language = language == 0 ? SKM_ENGLISH : SKM_SPANISH;
  return bridge_flag(session, "json", &options->json) && bridge_flag(session, "log", &options->log);
}

typedef skm_status (*StreamAnswerFn)(const skm_reader *reader, const skm_classic_options *options,
                                     const skm_writer *writer, skm_error *error);

static bool answer_stream(Session *session, StreamAnswerFn answer) {
  skm_classic_options options;
  const char *input = NULL;
  if (!read_classic_options(session, &options) || !bridge_needed_text(session, "input", &input))
    return false;
  UnreadText unread = {input, strlen(input)};
  return answer(&(skm_reader){bridge_read_text, &unread}, &options, &session->out, &session->error) == SKM_OK;
}

static bool battle(Session *session) {
  return answer_stream(session, skm_battle_answer_stream);
}

static bool duel(Session *session) {
  return answer_stream(session, skm_duel_answer_stream);
}

static bool rule(Session *session) {
  skm_classic_options options;
  TextList words = {0};
  return read_classic_options(session, &options) && bridge_texts(session, "words", &words) &&
         skm_rule_answer_words(words.items, (int)words.count, &options, &session->out, &session->error) ==
             SKM_OK;
}

const BridgeOperation bridge_tool_operations[] = {
    {"version", version, ""},
    {"import_srd", import_srd, "path monsters "},
    {"battle", battle, "input json log "},
    {"duel", duel, "input json log "},
    {"rule", rule, "words json language "},
    {0},
};
