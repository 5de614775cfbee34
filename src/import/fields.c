#include "import/fields.h"

#include "load/files.h"
#include <jansson.h>
#include <math.h>

#define LARGEST_NUMBER 1e9

/* Failures go to `error`, but one of memory also fails the draft. */
static const Source *fetch(Draft *draft, const char *path, skm_error *error) {
  Source *file = DRAFT_NEW(draft, Source, 1);
  *error = (skm_error){.status = SKM_NO_MEMORY};
  if (draft->failed)
    return NULL;
  Documents documents = {.arena = &draft->arena, .error = error};
  skm_load_options options = {.include = draft->read, .include_context = draft->read_context};
  if (skm_fetch_source(&documents, &draft->arena, &options, (FileRequest){.path = path}, file))
    return file;
  if (error->status == SKM_NO_MEMORY)
    skm_draft_fail_as(draft, error);
  return NULL;
}

bool skm_file_exists(Draft *draft, const char *path) {
  skm_error error;
  return fetch(draft, path, &error) || error.status != SKM_IO_ERROR;
}

const char *skm_optional_file(Draft *draft, const char *path) {
  skm_error error;
  const Source *file = fetch(draft, path, &error);
  return file ? file->text : "";
}

Field skm_field_open(Draft *draft, const char *path) {
  skm_error error;
  Field root = {.draft = draft, .file = fetch(draft, path, &error), .parent = "", .index = SKM_NONE};
  if (!root.file) {
    skm_draft_fail_as(draft, &error);
    return root;
  }
  json_error_t fault;
  root.json = json_loadb(root.file->text, root.file->size, JSON_DECODE_INT_AS_REAL, &fault);
  if (root.json)
    return root;
  Place place = {.source = root.file,
                 .line = (uint32_t)(fault.line > 0 ? fault.line : 1),
                 .column = (uint32_t)(fault.column > 0 ? fault.column : 1)};
  if (skm_draft_fail(draft, SKM_BAD_INPUT, place, "this is not valid JSON: %s", fault.text))
    skm_hint(&draft->error, "the file may be damaged, cut short or encrypted");
  return root;
}

void skm_field_close(Field root) {
  json_decref(root.json);
}

static const char *path_of(Field field) {
  if (field.key)
    return skm_say(field.draft, "%s%s%s", field.parent, *field.parent ? "." : "", field.key);
  return field.index == SKM_NONE ? "" : skm_say(field.draft, "%s[%d]", field.parent, field.index);
}

static Place field_place(Field field) {
  const char *path = path_of(field);
  return (Place){.source = field.file, .path = *path ? path : NULL};
}

bool skm_field_fail(Field field, const char *message) {
  return skm_draft_fail(field.draft, SKM_BAD_INPUT, field_place(field), "%s", message);
}

static const char *describe(Field field) {
  switch (json_typeof(field.json)) {
  case JSON_OBJECT: return "an object";
  case JSON_ARRAY: return "a list";
  case JSON_STRING: return "text";
  case JSON_TRUE: return "true";
  case JSON_FALSE: return "false";
  case JSON_NULL: return "null";
  default: return skm_numeral(field.draft, json_number_value(field.json));
  }
}

static bool expect(Field field, bool met, const char *wanted) {
  if (!met && !field.draft->failed)
    skm_field_fail(field, field.json ? skm_say(field.draft, "expected %s, found %s", wanted, describe(field))
                                     : skm_say(field.draft, "this is missing; expected %s", wanted));
  return met;
}

bool skm_field_given(Field field) {
  return field.json && !json_is_null(field.json);
}

bool skm_field_is_list(Field field) {
  return json_is_array(field.json);
}

bool skm_field_is_text(Field field) {
  return json_is_string(field.json);
}

Field skm_member(Field object, const char *key) {
  expect(object, json_is_object(object.json), "an object");
  return (Field){object.draft, object.file, json_object_get(object.json, key), path_of(object), key, 0};
}

/* An optional list that is not given has no file. */
int skm_item_count(Field list) {
  expect(list, !list.file || json_is_array(list.json), "a list");
  return (int)json_array_size(list.json);
}

int skm_item_count_within(Field list, int most) {
  int count = skm_item_count(list);
  if (count <= most)
    return count;
  skm_draft_fail(list.draft, SKM_OVER_LIMIT, field_place(list), "this list is longer than the limit of %d",
                 most);
  return 0;
}

Field skm_item(Field list, int index) {
  json_t *item = index >= 0 && index < skm_item_count(list) ? json_array_get(list.json, (size_t)index) : NULL;
  return (Field){list.draft, list.file, item, path_of(list), NULL, index};
}

Field skm_optional_list(Field object, const char *key) {
  Field list = skm_member(object, key);
  if (!skm_field_given(list))
    list.file = NULL;
  return list;
}

double skm_number_of(Field field) {
  double value = json_number_value(field.json);
  bool sound = expect(field, json_is_number(field.json), "a number") &&
               expect(field, fabs(value) <= LARGEST_NUMBER, "a number within a billion of zero");
  return sound ? value : 0;
}

double skm_loose_number(Field field) {
  return json_is_true(field.json)
             ? 1
             : fmax(-LARGEST_NUMBER, fmin(json_number_value(field.json), LARGEST_NUMBER));
}

const char *skm_string_of(Field field) {
  return expect(field, json_is_string(field.json), "text") ? json_string_value(field.json) : "";
}

int skm_whole_of(Field field, int least, int most) {
  double value = skm_number_of(field);
  if (value == floor(value) && value >= least && value <= most)
    return (int)value;
  expect(field, false, skm_say(field.draft, "a whole number from %d to %d", least, most));
  return least;
}

double skm_number_at(Field object, const char *key) {
  return skm_number_of(skm_member(object, key));
}

int skm_whole_at(Field object, const char *key, int least, int most) {
  return skm_whole_of(skm_member(object, key), least, most);
}

bool skm_flag_at(Field object, const char *key) {
  Field field = skm_member(object, key);
  return expect(field, json_is_boolean(field.json), "true or false") && json_is_true(field.json);
}

const char *skm_string_at(Field object, const char *key) {
  return skm_string_of(skm_member(object, key));
}

const char *skm_optional_string(Field object, const char *key) {
  Field field = skm_member(object, key);
  return skm_field_given(field) ? skm_string_of(field) : "";
}
