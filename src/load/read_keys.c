/* Reads a key as its row in key_tables.c says. */
#include "load/parts.h"

#include "base/assert.h"
#include <string.h>

Traits skm_widen_scope(Traits scope, Traits context) {
  const Traits only_in_scripts = TRAIT_SETS_AMOUNT | TRAIT_CANCELS;
  if (!(scope & TRAIT_READS_FIGHT))
    return scope;
  return scope | (scope & TRAIT_CHANGES ? context : context & ~only_in_scripts);
}

static bool read_texts(Reader *reader, const Value *field, Texts *texts) {
  uint32_t count = 0;
  const Value *items = items_of(field, &count);
  const char **kept = KEEP_NEW(reader, const char *, count);
  *texts = (Texts){kept, count, true};
  for (uint32_t i = 0; kept && i < count; i++) {
    if (items[i].kind != VALUE_TEXT) {
      skm_fail_expected(&items[i], "text", reader->error);
      return skm_hint(reader->error, "Put quotes around a text that holds `: ` or starts with a bracket.");
    }
    size_t size = items[i].count;
    const char *text = skm_trim(items[i].text, &size);
    if (!(kept[i] = skm_keep_text(reader, "%.*s", (int)size, text)))
      return false;
  }
  return kept != NULL;
}

bool skm_read_key(Reader *reader, const KeyInfo *key, const Value *field, Traits context, void *definition) {
  void *place = (char *)definition + key->offset;
  if (!field)
    return true;
  switch (key->form) {
  case KEY_FORMULA:
    return skm_read_formula(reader, field, skm_widen_scope(key->scope, context), (const Node **)place);
  case KEY_LIST: {
    ListForm form = *key->list;
    form.scope.allowed = skm_widen_scope(form.scope.allowed, context);
    return skm_read_entries(reader, field, &form, place);
  }
  case KEY_SWITCH: {
    int word = 0;
    bool ok = skm_read_word(reader, field, key->words, &word);
    *(bool *)place = word == 1;
    return ok;
  }
  case KEY_TEXTS: return read_texts(reader, field, place);
  default: return true;
  }
}

bool skm_read_keys(Reader *reader, Owner owner, const Fields *fields, Traits context, void *definition) {
  const OwnerInfo *info = &skm_owner_info[owner];
  for (int key = 0; key < info->count; key++)
    if (!skm_read_key(reader, &info->keys[key], fields->at[key], context, definition))
      return false;
  return true;
}

Traits skm_hook_scope(Owner owner, Hook hook) {
  Traits of_status = TRAIT_READS(CONTEXT_SOURCE) | TRAIT_READS(CONTEXT_STACKS);
  return OVER_SELF | AS_SCRIPT | skm_hook_info[hook].scope | (owner == OWNER_STATUS ? of_status : 0);
}

bool skm_read_hooks(Reader *reader, Owner owner, const Fields *fields, const Node **hooks) {
  const OwnerInfo *info = &skm_owner_info[owner];
  ASSERT(info->hooks);
  for (int hook = 0; hook < HOOK_COUNT; hook++)
    if (!skm_read_formula(reader, fields->at[info->count + hook], skm_hook_scope(owner, (Hook)hook),
                          &hooks[hook]))
      return false;
  return true;
}

/* The names in lists */

bool skm_resolve_action(Reader *reader, Name name, Entry *entry) {
  return skm_look_up(reader->vocabulary.actions, "action", name, entry->place, &entry->index,
                     reader->error) &&
         skm_note_use(&reader->vocabulary, USE_ACTION, entry->index, entry->place);
}

bool skm_resolve_status(Reader *reader, Name name, Entry *entry) {
  return skm_use_status(&reader->vocabulary, name, entry->place, &entry->index);
}

bool skm_resolve_known_element(Reader *reader, Name name, Entry *entry) {
  return skm_use_element(&reader->vocabulary, name, entry->place, USE_ELEMENT_KNOWN, &entry->index);
}

bool skm_resolve_dealt_element(Reader *reader, Name name, Entry *entry) {
  return skm_use_element(&reader->vocabulary, name, entry->place, USE_ELEMENT_DEALT, &entry->index);
}

bool skm_resolve_worn_element(Reader *reader, Name name, Entry *entry) {
  return skm_use_element(&reader->vocabulary, name, entry->place, USE_ELEMENT_WORN, &entry->index);
}

bool skm_resolve_armor_element(Reader *reader, Name name, Entry *entry) {
  return skm_use_element(&reader->vocabulary, name, entry->place, USE_ELEMENT_ARMOR, &entry->index);
}

bool skm_resolve_given_tag(Reader *reader, Name name, Entry *entry) {
  return skm_use_tag(&reader->vocabulary, name, entry->place, USE_TAG_GIVEN, &entry->index);
}

bool skm_resolve_asked_tag(Reader *reader, Name name, Entry *entry) {
  return skm_use_tag(&reader->vocabulary, name, entry->place, USE_TAG_ASKED, &entry->index);
}

bool skm_resolve_own_stat(Reader *reader, Name name, Entry *entry) {
  int stat = skm_names_find(reader->vocabulary.stats, name.key);
  ASSERT(stat != SKM_NONE);
  entry->index = (uint32_t)stat;
  return true;
}

/* `STAT`, `self.STAT` or `shared.STAT` */
static bool resolve_any_stat(Reader *reader, Name name, Entry *entry) {
  static const char prefix[] = "shared.";
  const char *dot = strchr(name.text, '.');
  entry->shared = dot && strncmp(name.key, prefix, sizeof prefix - 1) == 0;
  if (entry->shared)
    return skm_look_up(reader->vocabulary.shared, "shared stat",
                       (Name){dot + 1, name.key + sizeof prefix - 1}, entry->place, &entry->index,
                       reader->error);
  if (dot && strncmp(name.key, "self.", strlen("self.")) == 0)
    name = (Name){dot + 1, name.key + strlen("self.")};
  return skm_use_stat(&reader->vocabulary, name, entry->place, &entry->index);
}

bool skm_resolve_changed_stat(Reader *reader, Name name, Entry *entry) {
  return resolve_any_stat(reader, name, entry) &&
         (entry->shared || skm_check_changeable(&reader->vocabulary, entry->index, entry->place));
}

/* A shared stat may go by its bare name, unless a fighter has a stat of that name. */
bool skm_resolve_hidden_stat(Reader *reader, Name name, Entry *entry) {
  int shared = skm_names_find(reader->vocabulary.shared, name.key);
  if (shared == SKM_NONE || skm_names_find(reader->vocabulary.stats, name.key) != SKM_NONE)
    return resolve_any_stat(reader, name, entry);
  entry->shared = true;
  entry->index = (uint32_t)shared;
  return true;
}

bool skm_resolve_modified_stat(Reader *reader, Name name, Entry *entry) {
  if (!skm_use_stat(&reader->vocabulary, name, entry->place, &entry->index) ||
      !skm_check_changeable(&reader->vocabulary, entry->index, entry->place))
    return false;
  bool is_delay = (int)entry->index == reader->model->delay_stat;
  if (!is_delay && entry->index != STAT_HP && entry->index != STAT_MAX_HP && entry->index != STAT_SHIELD)
    return true;
  skm_fail(reader->error, SKM_BAD_INPUT, entry->place, "a status cannot modify `%s`", name.text);
  if (is_delay)
    return skm_hint(reader->error, "Modify a stat that `timeline` reads, or assign to `delay` in a script.");
  return skm_hint(reader->error, "Assign to it in a script, and undo that in the status's `on_end`.");
}
