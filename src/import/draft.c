#include "import/draft.h"

#include "base/number.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct ImportedFile {
  const char *name, *text;
} ImportedFile;

struct skm_import {
  Arena arena;
  VEC(ImportedFile) files;
  VEC(const char *) omissions;
};

static void fail_memory(Draft *draft) {
  if (!draft->failed)
    skm_fail_memory(&draft->error);
  draft->failed = true;
}

void skm_draft_start(Draft *draft, const skm_allocator *allocator, skm_include_fn read, void *read_context) {
  *draft = (Draft){.arena = {.allocator = skm_allocator_or_default(allocator)},
                   .read = read,
                   .read_context = read_context};
  draft->import = skm_allocate(&draft->arena.allocator, 1, sizeof *draft->import);
  if (draft->import)
    draft->import->arena.allocator = draft->arena.allocator;
  else
    fail_memory(draft);
}

void skm_draft_start_beside(Draft *scratch, const Draft *draft) {
  *scratch = (Draft){.arena = {.allocator = draft->arena.allocator},
                     .read = draft->read,
                     .read_context = draft->read_context};
  if (draft->failed)
    skm_draft_fail_as(scratch, &draft->error);
}

void skm_draft_end_beside(Draft *scratch, Draft *draft) {
  if (scratch->failed)
    skm_draft_fail_as(draft, &scratch->error);
  skm_arena_free(&scratch->arena);
}

/* A copy that outlives the draft. */
static const char *keep(Draft *draft, const char *text) {
  const char *copy = skm_arena_text(&draft->import->arena, text, strlen(text));
  if (!copy)
    fail_memory(draft);
  return copy;
}

void skm_draft_add_file(Draft *draft, const char *name, const char *text) {
  if (draft->failed)
    return;
  ImportedFile file = {keep(draft, name), keep(draft, text)};
  if (!VEC_PUSH(&draft->arena.allocator, draft->import->files, file))
    fail_memory(draft);
}

skm_status skm_draft_finish(Draft *draft, skm_import **import, skm_error *error) {
  for (uint32_t i = 0; i < draft->omissions.count && !draft->failed; i++)
    if (!VEC_PUSH(&draft->arena.allocator, draft->import->omissions,
                  keep(draft, draft->omissions.names[i].text)))
      fail_memory(draft);
  skm_arena_free(&draft->arena);
  if (draft->failed)
    skm_import_free(draft->import);
  *import = draft->failed ? NULL : draft->import;
  return skm_finish(!draft->failed, &draft->error, error);
}

bool skm_draft_fail(Draft *draft, skm_status status, Place place, const char *format, ...) {
  if (draft->failed)
    return false;
  va_list arguments;
  va_start(arguments, format);
  skm_vfail(&draft->error, status, place, format, arguments);
  va_end(arguments);
  draft->failed = true;
  return true;
}

void skm_draft_fail_as(Draft *draft, const skm_error *error) {
  if (!draft->failed)
    draft->error = *error;
  draft->failed = true;
}

void *skm_draft_allocate(Draft *draft, size_t count, size_t item_size) {
  void *block = skm_arena_allocate(&draft->arena, count ? count : 1, item_size);
  if (!block)
    fail_memory(draft);
  return block;
}

/* Room for `size` more bytes and a zero; NULL after a failure. */
static char *extend(Draft *draft, Text *text, size_t size) {
  if (draft->failed)
    return NULL;
  if (text->size + size >= text->capacity) {
    size_t capacity = 2 * text->size + size + 1;
    char *bytes = DRAFT_NEW(draft, char, capacity);
    if (!bytes)
      return NULL;
    memcpy(bytes, text_of(*text), text->size);
    text->bytes = bytes;
    text->capacity = capacity;
  }
  text->size += size;
  return text->bytes + text->size - size;
}

void skm_add_bytes(Draft *draft, Text *text, const char *bytes, size_t size) {
  char *room = extend(draft, text, size);
  if (room)
    memcpy(room, bytes, size);
}

void skm_vadd(Draft *draft, Text *text, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  int size = vsnprintf(NULL, 0, format, arguments);
  char *room = size > 0 ? extend(draft, text, (size_t)size) : NULL;
  if (room)
    (void)vsnprintf(room, (size_t)size + 1, format, again);
  va_end(again);
}

void skm_add(Draft *draft, Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  skm_vadd(draft, text, format, arguments);
  va_end(arguments);
}

const char *skm_say(Draft *draft, const char *format, ...) {
  Text text = {0};
  va_list arguments;
  va_start(arguments, format);
  skm_vadd(draft, &text, format, arguments);
  va_end(arguments);
  return text_of(text);
}

bool skm_add_name(Draft *draft, NameTable *table, Name name) {
  uint32_t before = table->count;
  if (skm_names_add(table, &draft->arena, name) == SKM_NONE)
    fail_memory(draft);
  return table->count > before;
}

void skm_omit(Draft *draft, const char *format, ...) {
  Text text = {0};
  va_list arguments;
  va_start(arguments, format);
  skm_vadd(draft, &text, format, arguments);
  va_end(arguments);
  skm_add_name(draft, &draft->omissions, (Name){text_of(text), text_of(text)});
}

void skm_add_item(Draft *draft, Text *text, const char *separator, const char *item) {
  if (!item || !*item)
    return;
  if (text->size)
    skm_add_bytes(draft, text, separator, strlen(separator));
  skm_add_bytes(draft, text, item, strlen(item));
}

const char *skm_next_line(const char *line) {
  const char *end = strchr(line, '\n');
  return end ? end + 1 : line + strlen(line);
}

const char *skm_line_at(Draft *draft, const char *line) {
  Text text = {0};
  skm_add_bytes(draft, &text, line, strcspn(line, "\n"));
  return text_of(text);
}

const char *skm_chomp(Draft *draft, Text lines) {
  return lines.size ? skm_say(draft, "%.*s", (int)lines.size - 1, lines.bytes) : "";
}

const char *skm_join(Draft *draft, const char *left, const char *separator, const char *right) {
  if (left && right)
    return skm_say(draft, "%s%s%s", left, separator, right);
  return left ? left : right;
}

/* Twelve digits drop the noise of adding and multiplying rates, as in 0.95 + 0.05 - 0.1. */
const char *skm_numeral(Draft *draft, double value) {
  return skm_say(draft, "%s", skm_number_text(fabs(value) < 1e-12 ? 0 : value, 12).text);
}

const char *skm_percentage(Draft *draft, double value) {
  return skm_say(draft, "%s%%", skm_numeral(draft, value * 100));
}

const char *skm_addend(Draft *draft, double value) {
  return value == 0 ? "" : skm_say(draft, " %c %s", value < 0 ? '-' : '+', skm_numeral(draft, fabs(value)));
}

int skm_import_file_count(const skm_import *import) {
  return (int)import->files.count;
}

const char *skm_import_file_name(const skm_import *import, int index) {
  return index >= 0 && index < skm_import_file_count(import) ? import->files.items[index].name : NULL;
}

const char *skm_import_file_text(const skm_import *import, int index) {
  return index >= 0 && index < skm_import_file_count(import) ? import->files.items[index].text : NULL;
}

int skm_import_omission_count(const skm_import *import) {
  return (int)import->omissions.count;
}

const char *skm_import_omission(const skm_import *import, int index) {
  return index >= 0 && index < skm_import_omission_count(import) ? import->omissions.items[index] : NULL;
}

void skm_import_free(skm_import *import) {
  if (!import)
    return;
  skm_allocator allocator = import->arena.allocator;
  VEC_FREE(&allocator, import->files);
  VEC_FREE(&allocator, import->omissions);
  skm_arena_free(&import->arena);
  skm_release(&allocator, import);
}
