/* Other programs' JSON files, read field by field. A field that is missing or of the wrong kind fails the
 * draft, naming the file and the path, and reads as zero or empty. */
#ifndef SKM_IMPORT_FIELDS_H
#define SKM_IMPORT_FIELDS_H

#include "import/draft.h"

typedef struct Field {
  Draft *draft;
  const Source *file;
  struct json_t *json; /* NULL if it is missing */
  const char *parent;  /* the path of what holds it */
  const char *key;     /* NULL in a list */
  int index;           /* in a list; SKM_NONE for a whole file */
} Field;

bool skm_file_exists(Draft *draft, const char *path);

/* A file's text; empty, and no failure, if it cannot be read. */
const char *skm_optional_file(Draft *draft, const char *path);

/* A whole JSON file. The caller frees it with skm_field_close. */
Field skm_field_open(Draft *draft, const char *path);
void skm_field_close(Field root);

/* Fails the draft at this field. Returns whether that is its first failure. */
bool skm_field_fail(Field field, const char *message);

/* Neither missing nor null. */
bool skm_field_given(Field field);
bool skm_field_is_list(Field field);
bool skm_field_is_text(Field field);

Field skm_member(Field object, const char *key);
int skm_item_count(Field list);

/* The same, but a list of more than `most` items is over a limit, and counts as empty. */
int skm_item_count_within(Field list, int most);

Field skm_item(Field list, int index);

/* Runs the statement after it with `item` as each item of `list`. */
#define FOR_ITEMS(item, list)                                                                                \
  for (Field item##_list = (list), item = skm_item(item##_list, 0);                                          \
       (item).index < skm_item_count(item##_list) && !(item).draft->failed;                                  \
       (item) = skm_item(item##_list, (item).index + 1))

/* The list under `key`, which reads as empty if it is not given. */
Field skm_optional_list(Field object, const char *key);

/* Numbers lie within a billion of zero. */
double skm_number_of(Field field);
const char *skm_string_of(Field field);

/* For fields that the editor leaves in any state: a number or a flag, and 0 for anything else. */
double skm_loose_number(Field field);

double skm_number_at(Field object, const char *key);
int skm_whole_of(Field field, int least, int most);
int skm_whole_at(Field object, const char *key, int least, int most);
bool skm_flag_at(Field object, const char *key);
const char *skm_string_at(Field object, const char *key);

/* Empty if it is not given. */
const char *skm_optional_string(Field object, const char *key);

#endif
