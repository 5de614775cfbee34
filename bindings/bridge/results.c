/* From results to JSON, where the library has no writer of its own. */
#include "session.h"

#include <math.h>
#include <string.h>

json_t *bridge_json_text(const char *text) {
  if (!text)
    return json_null();
  json_t *json = json_string(text);
  char escaped[1024];
  return json ? json : json_string(skm_text_printable(text, escaped, sizeof escaped)); /* it was not UTF-8 */
}

json_t *bridge_json_number(double number) {
  if (!isfinite(number))
    return json_null();
  return number == floor(number) && fabs(number) < 0x1p53 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

static const char *code_of(skm_status status) {
  switch (status) {
  case SKM_OK: return "warning";
  case SKM_OVER_LIMIT: return "over-limit";
  case SKM_IO_ERROR: return "missing-file";
  case SKM_NO_MEMORY: return "no-memory";
  case SKM_CANCELLED: return "cancelled";
  default: return "bad-input";
  }
}

json_t *bridge_json_notice(const skm_error *notice) {
  return json_pack("{ss so so so si si so}", "code", code_of(notice->status), "message",
                   bridge_json_text(notice->message), "hint", bridge_json_text(notice->hint), "file",
                   bridge_json_text(notice->file), "line", notice->line, "column", notice->column, "excerpt",
                   bridge_json_text(notice->excerpt));
}

json_t *bridge_set(Session *session, json_t *object, const char *key, json_t *value) {
  if (json_object_set_new(object, key, value) == 0)
    return value;
  session->starved = true;
  return NULL;
}

json_t *bridge_append(Session *session, json_t *array, json_t *value) {
  if (json_array_append_new(array, value) == 0)
    return value;
  session->starved = true;
  return NULL;
}

bool bridge_put(Session *session, const char *text) {
  return session->out.write(session, text, strlen(text));
}

static int put_bytes(const char *bytes, size_t size, void *context) {
  Session *session = context;
  return session->out.write(session, bytes, size) ? 0 : -1;
}

bool bridge_put_json(Session *session, json_t *value) {
  session->starved |= !value || json_dump_callback(value, put_bytes, session, JSON_ENCODE_ANY) != 0;
  json_decref(value);
  return !session->starved;
}
