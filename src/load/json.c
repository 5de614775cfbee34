/* JSON into a document. Jansson checks the syntax and decodes the strings, but keeps no places, so the text
 * is walked again in step with its tree. That also keeps each number as it was written. */
#include "load/document.h"

#include "base/encoding.h"
#include <jansson.h>
#include <string.h>

typedef struct JsonWalk {
  Documents *documents;
  const Source *source;
  size_t start, end; /* of the latest key or value; for a list or map, of its opening bracket */
  TextCursor cursor; /* at `start` */
  int depth;
} JsonWalk;

/* Moves to the next key or value, in text that need not be valid. False if there is none. */
static bool step(JsonWalk *walk) {
  const char *text = walk->source->text;
  size_t at = walk->end;
  for (; text[at] && strchr(" \t\r\n,:]}", text[at]); at++)
    walk->depth -= walk->depth > 0 && (text[at] == ']' || text[at] == '}');
  skm_cursor_advance(&walk->cursor, text + walk->start, at - walk->start);
  walk->start = at;
  if (text[at] == '[' || text[at] == '{') {
    walk->depth++;
    at++;
  } else if (text[at] == '"') {
    for (at++; text[at] && text[at] != '"'; at++)
      at += text[at] == '\\' && text[at + 1];
    at += text[at] == '"';
  } else {
    at += strcspn(text + at, " \t\r\n,:]}");
  }
  walk->end = at;
  return text[walk->start] != '\0';
}

/* Before Jansson spends memory on a file that is past them. */
static bool check_limits(Documents *documents, const Source *source) {
  JsonWalk walk = {.source = source};
  while (step(&walk)) {
    Place place = skm_cursor_place(&walk.cursor, source);
    if (!skm_count_size(documents, 0, 1, place) || !skm_check_depth(documents, walk.depth, place))
      return false;
  }
  return true;
}

static Value next_value(JsonWalk *walk) {
  step(walk);
  Value value = skm_value_at(VALUE_EMPTY, skm_cursor_place(&walk->cursor, walk->source));
  value.offset = (uint32_t)walk->start;
  value.end = (uint32_t)walk->end;
  value.spelling = walk->source->text[walk->start] == '"' ? SPELLING_DOUBLE_QUOTED : SPELLING_PLAIN;
  return value;
}

static bool convert(JsonWalk *walk, json_t *json, Value *value) {
  Documents *documents = walk->documents;
  *value = next_value(walk);
  if (json_is_null(json))
    return true;
  if (json_is_string(json))
    return skm_set_text(documents, value, json_string_value(json), json_string_length(json));
  if (!json_is_array(json) && !json_is_object(json))
    return skm_set_text(documents, value, walk->source->text + walk->start, walk->end - walk->start);

  bool is_map = json_is_object(json);
  size_t count = is_map ? json_object_size(json) : json_array_size(json);
  Value *item = ARENA_NEW(documents->arena, Value, is_map ? 2 * count : count);
  if (!item)
    return skm_fail_memory(documents->error);
  value->kind = is_map ? VALUE_MAP : VALUE_LIST;
  value->count = (uint32_t)count;
  value->items = item;
  for (size_t i = 0; i < json_array_size(json); i++)
    if (!convert(walk, json_array_get(json, i), item++))
      return false;
  for (void *pair = json_object_iter(json); pair; pair = json_object_iter_next(json, pair), item += 2) {
    const char *key = json_object_iter_key(pair);
    item[0] = next_value(walk);
    if (!skm_set_text(documents, &item[0], key, strlen(key)) ||
        !convert(walk, json_object_iter_value(pair), &item[1]))
      return false;
  }
  return true;
}

static bool explain_problem(const json_error_t *problem, const Source *source, skm_error *error) {
  if (json_error_code(problem) == json_error_out_of_memory)
    return skm_fail_memory(error);
  /* Jansson gives the end of the token at fault. */
  JsonWalk walk = {.source = source};
  size_t end =
      problem->position > 0 && (size_t)problem->position <= source->size ? (size_t)problem->position : 0;
  while (step(&walk) && walk.end < end) {
  }
  if (walk.start >= end) {
    walk.cursor = (TextCursor){0};
    skm_cursor_advance(&walk.cursor, source->text, end ? end - 1 : 0);
  }
  Place place = skm_cursor_place(&walk.cursor, source);
  if (json_error_code(problem) == json_error_duplicate_key) {
    skm_fail(error, SKM_BAD_INPUT, place, "the key %.*s is repeated", (int)(walk.end - walk.start),
             source->text + walk.start);
    return skm_hint(error, "Rename or delete one of the two.");
  }
  skm_fail(error, SKM_BAD_INPUT, place, "this is not valid JSON: %s", problem->text);
  return skm_hint(error,
                  "Look for a missing or extra comma, quote or bracket just before. JSON has no comments.");
}

bool skm_read_json(Documents *documents, const Source *source, Value *root) {
  if (!check_limits(documents, source))
    return false;
  json_error_t problem;
  json_t *json = json_loadb(source->text, source->size,
                            JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &problem);
  if (!json)
    return explain_problem(&problem, source, documents->error);
  JsonWalk walk = {.documents = documents, .source = source};
  bool ok = convert(&walk, json, root);
  json_decref(json);
  return ok;
}
