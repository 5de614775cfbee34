/* What an entry of `include` may say about a stat sheet. */
#include "load/sheet.h"

#include "load/keys.h"

static bool check_options(Reader *reader, const Value *entry, SheetOptions *options) {
  static const char *const kinds[] = {"fighters", "actions", NULL};
  skm_error *error = reader->error;
  int kind = 0;
  if (!options->file)
    return skm_fail(error, SKM_BAD_INPUT, place_of(entry), "this `include` names no `file`");
  const Value *names[] = {options->worksheet, options->name, options->hp, options->like};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (names[i] && !skm_read_name(reader, names[i], &(Name){0}))
      return false;
  if (!skm_read_word(reader, options->as, kinds, &kind))
    return false;
  options->as_actions = kind == 1;
  const Value *misplaced = options->as_actions ? options->hp : options->keys;
  if (misplaced)
    return skm_fail(error, SKM_BAD_INPUT, place_of(key_of(misplaced)), "`%s` is only for `as: %s`",
                    key_of(misplaced)->text, kinds[1 - kind]);
  Fields fields;
  return !options->keys || skm_read_fields(options->keys, OWNER_ACTION, &fields, error);
}

bool skm_read_sheet_options(Reader *reader, const Value *entry, SheetOptions *options) {
  Fields fields = {.at = {[INCLUDE_FILE] = entry}};
  if (entry->kind == VALUE_MAP && !skm_read_fields(entry, OWNER_INCLUDE, &fields, reader->error))
    return false;
  const Value *const *at = fields.at;
  *options = (SheetOptions){.file = at[INCLUDE_FILE],
                            .worksheet = at[INCLUDE_WORKSHEET],
                            .name = at[INCLUDE_NAME],
                            .hp = at[INCLUDE_HP],
                            .like = at[INCLUDE_LIKE],
                            .as = at[INCLUDE_AS],
                            .ignore = at[INCLUDE_IGNORE],
                            .keys = at[INCLUDE_KEYS],
                            .given = entry->kind == VALUE_MAP && entry->count > 1};
  return check_options(reader, entry, options) &&
         ((options->file->kind == VALUE_TEXT && options->file->count > 0) ||
          skm_fail_expected(options->file, "the name of a file", reader->error));
}
