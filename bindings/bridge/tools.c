/* What needs no fight: 5e imports, dice and the classic problems. */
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

static bool read_bestiary(Session *session, const char **path, skm_srd_options *options) {
  TextList monsters = {0};
  if (!bridge_needed_text(session, "path", path) || !bridge_texts(session, "monsters", &monsters))
    return false;
  *options = (skm_srd_options){.size = sizeof *options,
                               .read = bridge_include,
                               .read_context = session,
                               .monsters = monsters.items,
                               .monster_count = monsters.count};
  return bridge_text(session, "party", &options->party) && bridge_text(session, "day", &options->day);
}

static bool import_srd(Session *session) {
  const char *path = NULL;
  skm_srd_options options;
  skm_import *import = NULL;
  return read_bestiary(session, &path, &options) &&
         skm_import_srd(path, &options, &import, &session->error) == SKM_OK &&
         bridge_put_import(session, import);
}

static bool list_srd(Session *session) {
  const char *path = NULL;
  skm_srd_options options;
  return read_bestiary(session, &path, &options) &&
         skm_srd_list(path, &options, &session->out, &session->error) == SKM_OK;
}

static bool read_roll_options(Session *session, skm_roll_options *options) {
  json_t *set = json_object_get(session->arguments, "set");
  if (set && !json_is_null(set) && !json_is_object(set))
    return bridge_refuse(session, "`set` must map names to numbers");
  const char **names = bridge_scratch(session, json_object_size(set), sizeof(const char *));
  double *values = bridge_scratch(session, json_object_size(set), sizeof *values);
  *options = (skm_roll_options){.size = sizeof *options,
                                .names = names,
                                .values = values,
                                .progress = bridge_progress,
                                .progress_context = session};
  if (!names || !values)
    return false;
  const char *name = NULL;
  json_t *value = NULL;
  json_object_foreach(set, name, value) {
    if (!json_is_number(value))
      return bridge_refuse(session, "`%s` must be set to a number", name);
    names[options->count] = name;
    values[options->count++] = json_number_value(value);
  }
  return bridge_count(session, "memory", 1, &options->memory);
}

static bool roll(Session *session) {
  const char *formula = NULL;
  skm_roll_options options;
  skm_style style;
  skm_roll *roll = NULL;
  bool ok = bridge_needed_text(session, "formula", &formula) && read_roll_options(session, &options) &&
            bridge_style(session, &style) &&
            skm_roll_compute(formula, &options, &roll, &session->error) == SKM_OK &&
            skm_roll_write(formula, &options, roll, &style, &session->out, &session->error) == SKM_OK;
  skm_roll_free(roll);
  return ok;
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
    {"import_srd", import_srd, "path monsters party day "},
    {"list_srd", list_srd, "path "},
    {"roll", roll, "formula set memory layout "},
    {"battle", battle, "input json log "},
    {"duel", duel, "input json log "},
    {"rule", rule, "words json language "},
    {0},
};
