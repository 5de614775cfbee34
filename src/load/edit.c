#include "load/edit.h"

#include "base/encoding.h"
#include <string.h>

static const Edit *keep_edit(Reader *reader, Edit given) {
  Edit *edit = KEEP_NEW(reader, Edit, 1);
  const char **words = KEEP_NEW(reader, const char *, given.word_count);
  if (!edit || !words)
    return NULL;
  for (size_t i = 0; i < given.word_count; i++) {
    const char *word = given.words[i] ? given.words[i] : "";
    if (!skm_count_size(&reader->documents, strlen(word), 0, NOWHERE) ||
        !(words[i] = skm_keep_text(reader, "%s", word)))
      return NULL;
  }
  *edit = (Edit){reader->model->latest_edit, given.kind, given.number, words, given.word_count};
  return reader->model->latest_edit = edit;
}

skm_status skm_apply_edit(skm_definition *definition, Editor editor, Edit given, skm_error *error) {
  skm_error failure;
  ModelLayer *layer = skm_layer_create(&definition->layer->arena.allocator, definition->layer);
  if (!layer)
    return skm_finish(skm_fail_memory(&failure), &failure, error);
  Reader reader;
  skm_reader_start(&reader, layer, &failure);
  const Edit *edit = keep_edit(&reader, given);
  bool ok = edit && editor(&reader, edit) && skm_finish_model(&reader);
  skm_reader_free(&reader);
  skm_layer_release(ok ? definition->layer : layer);
  if (ok)
    definition->layer = layer;
  return skm_finish(ok, &failure, error);
}

void *skm_copy_items(Reader *reader, const void *items, size_t count, size_t extra, size_t item_size) {
  void *copy = skm_keep_room(reader, count + extra, item_size);
  return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

bool skm_put_entry(Reader *reader, Entries *entries, Entry entry) {
  Entry *items = skm_copy_items(reader, entries->items, entries->count, 1, sizeof(Entry));
  if (!items)
    return false;
  uint32_t at = 0;
  while (at < entries->count && (items[at].index != entry.index || items[at].shared != entry.shared))
    at++;
  items[at] = entry;
  *entries = (Entries){items, entries->count + (at == entries->count), true};
  return true;
}

bool skm_keep_name(Reader *reader, const char *text, size_t size, Name *name) {
  return skm_name_make(reader->arena, text, size, name) || skm_fail_memory(reader->error);
}

/* Tactics */

static bool check_player(const Reader *reader, Name who) {
  const NameTable *fighters = reader->vocabulary.fighters;
  int definition = SKM_NONE;
  if (!skm_find_fighter(&reader->vocabulary, who.key, &definition))
    return false;
  if (definition != SKM_NONE || strcmp(who.key, "heroes") == 0 || strcmp(who.key, "monsters") == 0)
    return true;
  Nearest nearest = {.key = who.key};
  skm_nearest_offer(&nearest, (Name){"heroes", "heroes"});
  skm_nearest_offer(&nearest, (Name){"monsters", "monsters"});
  skm_nearest_offer_all(&nearest, fighters);
  skm_fail(reader->error, SKM_BAD_INPUT, NOWHERE, "unknown fighter or side `%s`", who.text);
  return nearest.best ? skm_hint(reader->error, "Did you mean `%s`?", nearest.best)
                      : skm_hint_names(reader->error, fighters, who.key);
}

static bool read_rules(Reader *reader, const char *text, Tactics *tactics) {
  Source *source = KEEP_NEW(reader, Source, 1);
  Value root;
  return source && skm_text_decode(reader->arena, "<tactics>", text, strlen(text), source, reader->error) &&
         skm_read_yaml(&reader->documents, source, &root) && skm_read_tactics(reader, &root, tactics);
}

static bool override_tactics(Reader *reader, const Edit *edit) {
  Model *model = reader->model;
  TacticsOverride *overrides =
      skm_copy_items(reader, model->overrides, model->override_count, 1, sizeof *overrides);
  if (!overrides)
    return false;
  model->overrides = overrides;
  TacticsOverride *added = &overrides[model->override_count++];
  if (!skm_keep_name(reader, edit->words[0], strlen(edit->words[0]), &added->who) ||
      !check_player(reader, added->who))
    return false;
  if (edit->kind == EDIT_RULES)
    return read_rules(reader, edit->words[1], &added->tactics);
  if (edit->number < SKM_TACTICS_WRITTEN || edit->number > SKM_TACTICS_BEST)
    return skm_fail(reader->error, SKM_BAD_INPUT, NOWHERE, "%d is not an skm_tactics", edit->number);
  added->tactics = (Tactics){.given = edit->number != SKM_TACTICS_WRITTEN, .kind = (skm_tactics)edit->number};
  return true;
}

skm_status skm_definition_set_tactics(skm_definition *definition, const char *who, skm_tactics tactics,
                                      skm_error *error) {
  Edit edit = {.kind = EDIT_TACTICS, .number = (int)tactics, .words = &who, .word_count = 1};
  return skm_apply_edit(definition, override_tactics, edit, error);
}

skm_status skm_definition_set_rules(skm_definition *definition, const char *who, const char *rules,
                                    skm_error *error) {
  Edit edit = {.kind = EDIT_RULES, .words = (const char *[]){who, rules}, .word_count = 2};
  return skm_apply_edit(definition, override_tactics, edit, error);
}

/* The roster, and stats that the game writes */

static bool replace_side(Reader *reader, const Edit *edit) {
  Model *model = reader->model;
  if (edit->number != SKM_HEROES && edit->number != SKM_MONSTERS)
    return skm_fail(reader->error, SKM_BAD_INPUT, NOWHERE, "%d is not an skm_side", edit->number);
  Value *items = ARENA_NEW(&reader->scratch, Value, edit->word_count);
  if (!items)
    return skm_fail_memory(reader->error);
  for (size_t i = 0; i < edit->word_count; i++) {
    items[i] = skm_value_at(VALUE_TEXT, NOWHERE);
    if (!skm_set_text(&reader->documents, &items[i], edit->words[i], strlen(edit->words[i])))
      return false;
  }
  Value list = {.kind = VALUE_LIST, .count = (uint32_t)edit->word_count, .items = items};
  if (edit->number == SKM_HEROES)
    return skm_read_roster(reader, &list, &model->heroes);
  WaveDef *wave = KEEP_NEW(reader, WaveDef, 1);
  model->waves = wave;
  model->wave_count = 1;
  return wave && skm_read_wave(reader, &list, wave);
}

skm_status skm_definition_set_roster(skm_definition *definition, skm_side side, const char *const *entries,
                                     size_t count, skm_error *error) {
  Edit edit = {.kind = EDIT_ROSTER, .number = (int)side, .words = entries, .word_count = entries ? count : 0};
  return skm_apply_edit(definition, replace_side, edit, error);
}

static bool declare_stat(Reader *reader, const Edit *edit) {
  Name name = {0};
  Entry entry = {0};
  return skm_keep_name(reader, edit->words[0], strlen(edit->words[0]), &name) &&
         skm_resolve_changed_stat(reader, name, &entry) &&
         skm_put_entry(reader, &reader->model->declared, entry);
}

skm_status skm_definition_declare_stat(skm_definition *definition, const char *stat, skm_error *error) {
  return skm_apply_edit(definition, declare_stat,
                        (Edit){.kind = EDIT_DECLARE, .words = &stat, .word_count = 1}, error);
}
