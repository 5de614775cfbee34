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
  Name names[] = {
      {"file", "file"}, {"worksheet", "worksheet"}, {"name", "name"}, {"hp", "hp"}, {"like", "like"},
      {"as", "as"},     {"ignore", "ignore"},       {"keys", "keys"}};
  const Value **slots[COUNT_OF(names)] = {&options->file,   &options->worksheet, &options->name,
                                          &options->hp,     &options->like,      &options->as,
                                          &options->ignore, &options->keys};
  const NameTable known = {.names = names, .count = COUNT_OF(names)};
  bool is_map = entry->kind == VALUE_MAP;
  *options = (SheetOptions){.file = is_map ? NULL : entry, .given = is_map && entry->count > 1};
  for (uint32_t i = 0; is_map && i < entry->count; i++) {
    const Value *key = key_at(entry, i);
    Name name = {0};
    if (!skm_read_name(reader, key, &name))
      return false;
    int found = skm_names_find_text(&known, name.text);
    if (found == SKM_NONE) {
      skm_fail(reader->error, SKM_BAD_INPUT, place_of(key), "an `include` has no key `%s`", key->text);
      return skm_hint_names(reader->error, &known, name.key);
    }
    if (*slots[found])
      return skm_fail_repeated(key, key_of(*slots[found]), reader->error);
    *slots[found] = value_of(key);
  }
  return check_options(reader, entry, options) &&
         ((options->file->kind == VALUE_TEXT && options->file->count > 0) ||
          skm_fail_expected(options->file, "the name of a file", reader->error));
}
