#include "load/reader.h"

#include "base/assert.h"
#include "base/number.h"
#include "base/unicode.h"
#include "load/keys.h"
#include "load/sheet.h"
#include <stdio.h>
#include <string.h>

enum { MOST_WORDS = TARGET_COUNT };

void skm_reader_start(Reader *reader, ModelLayer *layer, skm_error *error) {
  Model *model = &layer->model;
  Arena *arena = &layer->arena;
  *reader =
      (Reader){.model = model, .arena = arena, .scratch = {.allocator = arena->allocator}, .error = error};
  reader->documents = (Documents){.arena = &reader->scratch, .error = error};
  reader->parser = (Parser){.arena = arena, .error = error};
  reader->binder = (Binder){.vocabulary = &reader->vocabulary, .scratch = &reader->scratch};
  reader->vocabulary = (Vocabulary){.arena = arena,
                                    .error = error,
                                    .params = &model->names[SKM_KIND_PARAM],
                                    .shared = &model->names[SKM_KIND_SHARED],
                                    .fighters = &model->names[SKM_KIND_FIGHTER],
                                    .statuses = &model->names[SKM_KIND_STATUS],
                                    .actions = &model->names[SKM_KIND_ACTION],
                                    .functions = &model->function_names,
                                    .tags = &model->tags,
                                    .windows = &model->windows,
                                    .stats = &model->names[SKM_KIND_STAT],
                                    .elements = &model->names[SKM_KIND_ELEMENT],
                                    .borrows_stats = layer->below != NULL,
                                    .borrows_elements = layer->below != NULL,
                                    .borrows_tags = layer->below != NULL,
                                    .borrows_windows = layer->below != NULL,
                                    .signatures = model->signatures,
                                    .first_fixed_stat = STAT_POSITION,
                                    .last_fixed_stat = STAT_IS_HERO};
}

void skm_reader_free(Reader *reader) {
  const skm_allocator *allocator = &reader->arena->allocator;
  VEC_FREE(allocator, reader->mentions);
  VEC_FREE(allocator, reader->entries);
  VEC_FREE(allocator, reader->warnings);
  skm_binder_free(&reader->binder);
  skm_vocabulary_free(&reader->vocabulary);
  skm_parser_free(&reader->parser);
  skm_arena_free(&reader->scratch);
}

void *skm_keep_room(Reader *reader, size_t count, size_t item_size) {
  void *room = skm_arena_allocate(reader->arena, count, item_size);
  if (!room)
    skm_fail_memory(reader->error);
  return room;
}

const char *skm_keep_text(Reader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = KEEP_NEW(reader, char, size);
  if (!text)
    return NULL;
  va_start(arguments, format);
  (void)vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

bool skm_add_warning(Reader *reader, Place place, const char *message, const char *hint) {
  Warning warning = {NOWHERE, "there are more warnings, which are not shown", ""};
  if (reader->warnings.count > MOST_WARNINGS || skm_place_is_quiet(reader->model, place))
    return true;
  if (reader->warnings.count < MOST_WARNINGS)
    warning = (Warning){place, skm_keep_text(reader, "%s", message), skm_keep_text(reader, "%s", hint)};
  return (warning.message && warning.hint &&
          VEC_PUSH(&reader->arena->allocator, reader->warnings, warning)) ||
         skm_fail_memory(reader->error);
}

bool skm_warn(Reader *reader, Place place, const char *hint, const char *format, ...) {
  char message[sizeof reader->error->message];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  return skm_add_warning(reader, place, message, hint);
}

/* Names, words and formulas */

bool skm_read_name(Reader *reader, const Value *value, Name *name) {
  if (value->kind != VALUE_TEXT)
    return skm_fail_expected(value, "a name", reader->error);
  size_t size = value->count;
  const char *start = skm_trim(value->text, &size);
  if (size == 0)
    return skm_fail(reader->error, SKM_BAD_INPUT, place_of(value), "a name cannot be empty");
  if (size < value->count)
    return skm_name_make(&reader->scratch, start, size, name) || skm_fail_memory(reader->error);
  *name = (Name){value->text, skm_name_key(&reader->scratch, start, size)};
  return name->key || skm_fail_memory(reader->error);
}

bool skm_note_key(Reader *reader, const Value *map, uint32_t pair, NameTable *seen) {
  Name name = {0};
  if (!skm_read_name(reader, key_at(map, pair), &name))
    return false;
  int first = skm_names_add(seen, &reader->scratch, name);
  if (first == SKM_NONE)
    return skm_fail_memory(reader->error);
  return (uint32_t)first == pair ||
         skm_fail_repeated(key_at(map, pair), key_at(map, (uint32_t)first), reader->error);
}

bool skm_read_word(Reader *reader, const Value *field, const char *const *words, int *position) {
  Name names[MOST_WORDS];
  Name name = {"", ""};
  if (!field)
    return true;
  if (!skm_read_name(reader, field, &name))
    return false;
  uint32_t count = 0;
  for (; words[count]; count++) {
    ASSERT(count < MOST_WORDS);
    names[count] = (Name){words[count], words[count]};
    if (strcmp(name.key, words[count]) == 0) {
      *position = (int)count;
      return true;
    }
  }
  skm_fail(reader->error, SKM_BAD_INPUT, place_of(field), "`%s` cannot be `%s`", key_of(field)->text,
           name.text);
  return skm_hint_names(reader->error, &(NameTable){.names = names, .count = count}, name.key);
}

static Node *parse(Reader *reader, ScriptText text, bool is_script) {
  text.knows_d = reader->parameter_is_d || skm_names_find(reader->vocabulary.params, "d") != SKM_NONE;
  Node *tree = is_script ? skm_parse_script(&reader->parser, text) : skm_parse_formula(&reader->parser, text);
  Place swallowed = reader->parser.lexer.swallowed;
  if (tree && swallowed.source &&
      !skm_add_warning(reader, swallowed, "YAML has joined this line to the comment before it",
                       "To keep lines apart, write `|` after the key, with no `>` and no quotes."))
    return NULL;
  return tree;
}

/* Keeps the text of a tree, and its extent if `value` is not NULL. */
static bool note_written(Reader *reader, Node *root, const char *text, const Value *value) {
  Written *written = KEEP_NEW(reader, Written, 1);
  root->written = written;
  if (!written || (text && !(written->text = skm_arena_text(reader->arena, text, strlen(text)))))
    return skm_fail_memory(reader->error);
  if (value) {
    written->place = place_of(value);
    written->offset = value->offset;
    written->size = value->end > value->offset && value->kind != VALUE_LIST ? value->end - value->offset : 0;
  }
  return true;
}

static bool read_tree(Reader *reader, ScriptText text, const Value *value, Scope scope, const Node **node) {
  Node *tree = parse(reader, text, (scope.allowed & TRAIT_CHANGES) != 0);
  *node = tree;
  return tree && note_written(reader, tree, text.text, value) && skm_bind(&reader->binder, tree, scope);
}

bool skm_read_text(Reader *reader, ScriptText text, Scope scope, const Node **node) {
  return read_tree(reader, text, NULL, scope, node);
}

static bool check_is_text(Reader *reader, const Value *field, const char *what) {
  if (field->kind == VALUE_TEXT)
    return true;
  if (field->kind == VALUE_EMPTY)
    return skm_fail_no_value(key_of(field), reader->error);
  skm_fail_expected(field, what, reader->error);
  if (field->kind == VALUE_LIST)
    return skm_hint(reader->error, "For a number from a range, write `between(low, high)`.");
  return skm_hint(reader->error,
                  "Check the indentation. Quote a formula that starts with `{` or holds `: `.");
}

static Node *parse_listed_scripts(Reader *reader, const Value *list) {
  Node *block = KEEP_NEW(reader, Node, 1);
  VEC(Node *) statements = {0};
  bool ok = block != NULL;
  for (uint32_t i = 0; ok && i < list->count; i++) {
    const Value *item = &list->items[i];
    const Node *part = item->kind == VALUE_TEXT ? parse(reader, script_of(item), true) : NULL;
    ok = part || (item->kind != VALUE_TEXT && skm_fail_expected(item, "a statement", reader->error));
    for (uint32_t j = 0; ok && part && j < part->kid_count; j++)
      ok = VEC_PUSH(&reader->arena->allocator, statements, part->kids[j]) || skm_fail_memory(reader->error);
  }
  if (ok) {
    *block = (Node){.kind = NODE_BLOCK, .kid_count = (uint32_t)statements.count, .place = place_of(list)};
    block->kids = skm_arena_copy(reader->arena, statements.items, statements.count, sizeof(Node *));
    ok = block->kids || skm_fail_memory(reader->error);
  }
  VEC_FREE(&reader->arena->allocator, statements);
  return ok ? block : NULL;
}

Node *skm_read_unbound_script(Reader *reader, const Value *field) {
  if (field->kind == VALUE_LIST)
    return parse_listed_scripts(reader, field);
  return check_is_text(reader, field, "a script") ? parse(reader, script_of(field), true) : NULL;
}

/* Two formulas that are valid, but hardly ever mean what they say: `10-15`, and `+2` under `modify`. */
static bool warn_if_misread(Reader *reader, const Value *field, Scope scope, const Node *node) {
  const Traits value = TRAIT_READS(CONTEXT_VALUE);
  if ((scope.allowed & value) && !(node->traits & value) && (field->text[0] == '+' || field->text[0] == '-'))
    return skm_add_warning(reader, place_of(field), "this replaces the stat, and does not add to it",
                           "To add, write `value` before it.");
  bool is_range = node->kind == NODE_CHAIN && node->kid_count == 2 && !strchr(field->text, ' ') &&
                  node->kids[1]->join == OPERATOR_SUBTRACT && node->kids[0]->kind == NODE_NUMBER &&
                  node->kids[1]->kind == NODE_NUMBER && node->kids[0]->number < node->kids[1]->number;
  return !is_range || skm_add_warning(reader, place_of(field), "this is a subtraction, not a range",
                                      "For a range, write `between(low, high)`.");
}

static bool read_in_scope(Reader *reader, const Value *field, Scope scope, const Node **node) {
  if (!(scope.allowed & TRAIT_CHANGES))
    return check_is_text(reader, field, "a number or a formula") &&
           read_tree(reader, script_of(field), field, scope, node) &&
           warn_if_misread(reader, field, scope, *node);
  Node *script = skm_read_unbound_script(reader, field);
  *node = script;
  return script && note_written(reader, script, field->kind == VALUE_TEXT ? field->text : NULL, field) &&
         skm_bind(&reader->binder, script, scope);
}

bool skm_read_formula(Reader *reader, const Value *field, Traits allowed, const Node **node) {
  char label[128];
  if (!field)
    return true;
  (void)snprintf(label, sizeof label, "`%.100s`", key_of(field)->text);
  return read_in_scope(reader, field, (Scope){label, allowed}, node);
}

/* Lists of names and of `name: formula` pairs */

static bool read_entry_value(Reader *reader, const Value *value, Scope scope, Entry *entry) {
  if (value->kind == VALUE_TEXT_CELL || value->kind == VALUE_AMBIGUOUS_CELL)
    return skm_read_odd_cell(reader, value, scope, entry);
  if (value->kind != VALUE_NUMBER)
    return read_in_scope(reader, value, scope, &entry->formula);
  Node *node = KEEP_NEW(reader, Node, 1);
  if (node)
    *node = (Node){.kind = NODE_NUMBER, .place = place_of(value), .number = value->number};
  entry->formula = node;
  return node && note_written(reader, node, NULL, value);
}

static size_t mention_of(const Entry *entry) {
  return 2 * (size_t)entry->index + entry->shared;
}

/* `value` is NULL for a bare name. */
static bool add_entry(Reader *reader, const ListForm *form, const Value *key, const Value *value) {
  const skm_allocator *allocator = &reader->arena->allocator;
  Entry entry = {.place = place_of(key)};
  Name name = {0};
  if (value && value->kind == VALUE_EMPTY)
    return skm_fail_no_value(key, reader->error);
  if (!skm_read_name(reader, key, &name) || !form->resolve(reader, name, &entry))
    return false;
  while (reader->mentions.count <= mention_of(&entry))
    if (!VEC_PUSH(allocator, reader->mentions, NULL))
      return skm_fail_memory(reader->error);
  const Value *earlier = reader->mentions.items[mention_of(&entry)];
  if (earlier && value)
    return skm_fail_repeated(key, earlier, reader->error);
  if (earlier && form->shape == NAMES)
    return true;
  if (value && !read_entry_value(reader, value, form->scope, &entry))
    return false;
  if (!VEC_PUSH(allocator, reader->entries, entry))
    return skm_fail_memory(reader->error);
  reader->mentions.items[mention_of(&entry)] = key;
  return true;
}

static bool check_count(const Reader *reader, const Value *field, const ListForm *form) {
  if (!form->most || reader->entries.count <= form->most)
    return true;
  Place place = reader->entries.items[form->most].place;
  if (form->most == 1)
    return skm_fail(reader->error, SKM_BAD_INPUT, place, "`%s` takes only one name", key_of(field)->text);
  return skm_fail(reader->error, SKM_OVER_LIMIT, place, "`%s` has more entries than the limit of %s",
                  key_of(field)->text, skm_count_text(form->most).text);
}

static bool refuse_shape(const Reader *reader, const Value *item, const ListForm *form) {
  skm_fail_expected(item, form->example, reader->error);
  return item->kind == VALUE_MAP &&
         skm_hint(reader->error, "Give only names here. Definitions stand at the top level of the file.");
}

static bool add_entries(Reader *reader, const Value *field, const ListForm *form) {
  uint32_t count = 0;
  const Value *item = items_of(field, &count);
  for (; count > 0; count--, item++) {
    bool has_pairs = item->kind == VALUE_MAP;
    if (has_pairs ? form->shape == NAMES : (form->shape == PAIRS || item->kind != VALUE_TEXT))
      return refuse_shape(reader, item, form);
    for (uint32_t i = 0; i < (has_pairs ? item->count : 1); i++) {
      const Value *key = has_pairs ? key_at(item, i) : item;
      if (!add_entry(reader, form, key, has_pairs ? value_of(key) : NULL) ||
          !check_count(reader, field, form))
        return false;
    }
  }
  return true;
}

bool skm_read_entries(Reader *reader, const Value *field, const ListForm *form, Entries *entries) {
  if (!field)
    return true;
  for (; reader->entries.count > 0; reader->entries.count--)
    reader->mentions.items[mention_of(&reader->entries.items[reader->entries.count - 1])] = NULL;
  if (!add_entries(reader, field, form))
    return false;
  size_t count = reader->entries.count;
  *entries = (Entries){skm_arena_copy(reader->arena, reader->entries.items, count, sizeof(Entry)),
                       (uint32_t)count, true};
  return entries->items || skm_fail_memory(reader->error);
}
