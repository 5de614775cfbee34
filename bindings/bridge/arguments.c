/* From JSON to checked arguments. */
#include "session.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_absent(const json_t *json) {
  return !json || json_is_null(json);
}

static const json_t *argument(const Session *session, const char *name) {
  return json_object_get(session->arguments, name);
}

static bool is_listed(const char *name, const char *list) {
  for (const char *end; (end = strchr(list, ' ')); list = end + 1)
    if (strlen(name) == (size_t)(end - list) && strncmp(list, name, strlen(name)) == 0)
      return true;
  return false;
}

bool bridge_check_names(Session *session, const json_t *object, const char *takes) {
  const char *name = NULL;
  json_t *value = NULL;
  json_object_foreach((json_t *)object, name, value) {
    if (!is_listed(name, takes))
      return bridge_refuse(session, "`%s` has no option `%s`", session->operation, name);
  }
  return true;
}

bool bridge_text(Session *session, const char *name, const char **value) {
  const json_t *json = argument(session, name);
  if (json_is_string(json))
    *value = json_string_value(json);
  return is_absent(json) || json_is_string(json) || bridge_refuse(session, "`%s` must be text", name);
}

bool bridge_needed_text(Session *session, const char *name, const char **value) {
  *value = json_string_value(argument(session, name));
  return *value || bridge_refuse(session, "`%s` must be text", name);
}

bool bridge_flag(Session *session, const char *name, bool *value) {
  const json_t *json = argument(session, name);
  if (json_is_boolean(json))
    *value = json_is_true(json);
  return is_absent(json) || json_is_boolean(json) ||
         bridge_refuse(session, "`%s` must be true or false", name);
}

bool bridge_number(Session *session, const char *name, double *value) {
  const json_t *json = argument(session, name);
  if (json_is_number(json))
    *value = json_number_value(json);
  return is_absent(json) || json_is_number(json) || bridge_refuse(session, "`%s` must be a number", name);
}

static bool is_whole(const json_t *json, double least, double most) {
  double number = json_number_value(json);
  return json_is_number(json) && number == floor(number) && number >= least && number <= most;
}

bool bridge_int(Session *session, const char *name, int least, int most, int *value) {
  const json_t *json = argument(session, name);
  if (is_absent(json))
    return true;
  if (!is_whole(json, least, most))
    return bridge_refuse(session, "`%s` must be a whole number from %d to %d", name, least, most);
  *value = (int)json_number_value(json);
  return true;
}

bool bridge_count(Session *session, const char *name, uint64_t least, uint64_t *value) {
  const json_t *json = argument(session, name);
  const char *digits = json_string_value(json);
  if (is_absent(json))
    return true;
  if (is_whole(json, (double)least, 0x1p53 - 1)) {
    *value = (uint64_t)json_number_value(json);
    return true;
  }
  if (digits && digits[0] && digits[strspn(digits, "0123456789")] == '\0') {
    errno = 0;
    *value = strtoull(digits, NULL, 10);
    if (errno == 0 && *value >= least)
      return true;
  }
  return bridge_refuse(session, "`%s` must be a whole number, at least %d, that is exact in 64 bits", name,
                       (int)least);
}

bool bridge_as_word(Session *session, const json_t *json, const char *name, const char *const *words,
                    int *value) {
  if (is_absent(json))
    return true;
  char all[200] = "";
  for (int i = 0; words[i]; i++) {
    if (json_is_string(json) && strcmp(json_string_value(json), words[i]) == 0) {
      *value = i;
      return true;
    }
    size_t used = strlen(all);
    snprintf(all + used, sizeof all - used, "%s`%s`", i == 0 ? "" : (words[i + 1] ? ", " : " or "), words[i]);
  }
  return bridge_refuse(session, "`%s` must be %s", name, all);
}

bool bridge_word(Session *session, const char *name, const char *const *words, int *value) {
  return bridge_as_word(session, argument(session, name), name, words, value);
}

bool bridge_as_texts(Session *session, const json_t *json, const char *name, TextList *value) {
  if (is_absent(json))
    return true;
  size_t count = json_is_array(json) ? json_array_size(json) : 1;
  *value = (TextList){bridge_scratch(session, count, sizeof(const char *)), count};
  if (!value->items)
    return false;
  for (size_t i = 0; i < count; i++) {
    value->items[i] = json_string_value(json_is_array(json) ? json_array_get(json, i) : json);
    if (!value->items[i])
      return bridge_refuse(session, "`%s` must be text, or a list of texts", name);
  }
  return true;
}

bool bridge_texts(Session *session, const char *name, TextList *value) {
  return bridge_as_texts(session, argument(session, name), name, value);
}

ptrdiff_t bridge_read_text(void *context, char *bytes, size_t capacity) {
  UnreadText *unread = context;
  size_t size = unread->size < capacity ? unread->size : capacity;
  memcpy(bytes, unread->bytes, size);
  unread->bytes += size;
  unread->size -= size;
  return (ptrdiff_t)size;
}

static bool read_trained(Session *session, skm_odds_options *options) {
  const char *text = NULL;
  if (!bridge_text(session, "trained", &text) || !text)
    return session->error.status == SKM_OK;
  bridge_drop_work(session); /* which may point to the last one */
  skm_trained_free(session->trained);
  bool ok =
      skm_trained_read("trained", text, strlen(text), NULL, &session->trained, &session->error) == SKM_OK;
  options->trained = session->trained;
  return ok;
}

/* The default seed is the command line's, so that the figures are too. */
bool bridge_odds_options(Session *session, skm_odds_options *options) {
  static const char *const approaches[] = {[SKM_AUTOMATIC] = "automatic",
                                           [SKM_SOLVE] = "solve",
                                           [SKM_SIMULATE] = "simulate",
                                           [SKM_SEARCH] = "search",
                                           NULL};
  *options = (skm_odds_options){
      .size = sizeof *options, .seed = 1, .progress = bridge_progress, .progress_context = session};
  int approach = SKM_AUTOMATIC;
  bool ok = bridge_word(session, "approach", approaches, &approach) &&
            bridge_count(session, "seed", 0, &options->seed) &&
            bridge_count(session, "fights", 1, &options->fights) &&
            bridge_number(session, "precision", &options->precision) &&
            bridge_int(session, "effort", 1, 5, &options->effort) &&
            bridge_int(session, "max_turns", 1, INT_MAX, &options->max_turns) &&
            bridge_count(session, "memory", 1, &options->memory) &&
            bridge_int(session, "threads", 1, 256, &options->threads) &&
            bridge_flag(session, "only_win", &options->only_win) && read_trained(session, options);
  options->approach = (skm_approach)approach;
  return ok;
}

bool bridge_style(Session *session, skm_style *style) {
  static const char *const layouts[] = {
      [SKM_LAYOUT_TEXT] = "text", [SKM_LAYOUT_JSON] = "json", [SKM_LAYOUT_CSV] = "csv", NULL};
  int layout = SKM_LAYOUT_JSON;
  bool ok = bridge_word(session, "layout", layouts, &layout);
  *style = (skm_style){.size = sizeof *style, .layout = (skm_layout)layout};
  return ok;
}
