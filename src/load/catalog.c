#include "load/catalog.h"

#include "base/format_limits.h"
#include "load/files.h"
#include "load/sheet.h"
#include <string.h>

static const char built_in_text[] = {
#include "embedded/src/load/built_in.yaml.inc"
};

static const Source built_in_source = {"<built-in>", built_in_text, sizeof built_in_text - 1};

typedef struct File {
  Source source;
  Fields fields;
  size_t bytes, nodes; /* what it counts for each time that it is included */
  bool open;           /* its includes are being read */
} File;

typedef struct Gathering {
  Catalog *catalog;
  Reader *reader;
  const skm_load_options *options;
  NameTable paths; /* of `files`, in their shortest form */
  VEC(File *) files;
  uint32_t passes;
  int depth;
} Gathering;

static bool lay_down(Gathering *gathering, File *file);

/* Sections */

static bool add_listing(Reader *reader, Section *section, Name name, Listing listing) {
  int index = VEC_RESERVE(&reader->scratch.allocator, section->listings, section->listings.count + 1)
                  ? skm_names_add(&section->names, reader->arena, name)
                  : SKM_NONE;
  if (index == SKM_NONE)
    return skm_fail_memory(reader->error);
  Listing *slot = &section->listings.items[index];
  if ((size_t)index == section->listings.count)
    section->listings.count++;
  else if (slot->pass == listing.pass)
    return skm_fail_repeated(listing.key, slot->key, reader->error);
  else if (!(listing.replaced = skm_arena_copy(&reader->scratch, slot, 1, sizeof *slot)))
    return skm_fail_memory(reader->error);
  *slot = listing;
  return true;
}

static bool add_section(Gathering *gathering, TopKey which, const Value *map) {
  Reader *reader = gathering->reader;
  Section *section = &gathering->catalog->sections[which];
  if (map->kind == VALUE_LIST) {
    skm_fail_expected(map, "`name: ...` entries", reader->error);
    return skm_hint(reader->error, "Start each with its own name and a colon, and no `-`.");
  }
  if (map->kind != VALUE_MAP)
    return map->kind == VALUE_EMPTY || skm_fail_expected(map, "`name: ...` entries", reader->error);
  for (uint32_t i = 0; i < map->count; i++) {
    const Value *key = key_at(map, i);
    /* A function is listed under the part of its key before `(`. */
    size_t size = which == TOP_FUNCTIONS ? strcspn(key->text, "(") : key->count;
    const char *text = skm_trim(key->text, &size);
    Name name;
    if (!skm_name_make(reader->arena, text, size, &name))
      return skm_fail_memory(reader->error);
    if (!name.key[0])
      return skm_fail(reader->error, SKM_BAD_INPUT, place_of(key), "a name cannot be empty");
    if (!add_listing(reader, section, name, (Listing){.key = key, .pass = gathering->passes}))
      return false;
    if (section->names.count > MOST_DEFINITIONS)
      return skm_fail(reader->error, SKM_OVER_LIMIT, place_of(key),
                      "`%s` has more definitions than the limit of 100,000",
                      skm_key_name(OWNER_FILE, (int)which));
  }
  return true;
}

/* Puts the built-ins that no file redefines before all else in the section. */
static bool add_built_ins(Reader *reader, Section *section, const Value *map) {
  Section own = *section;
  *section = (Section){0};
  bool ok = true;
  for (uint32_t i = 0; ok && i < map->count; i++) {
    Listing built_in = {.key = key_at(map, i), .built_in = true};
    Name name;
    ok = skm_name_make(reader->arena, built_in.key->text, built_in.key->count, &name) ||
         skm_fail_memory(reader->error);
    if (ok && skm_names_find(&own.names, name.key) == SKM_NONE)
      ok = add_listing(reader, section, name, built_in);
  }
  for (uint32_t i = 0; ok && i < own.names.count; i++)
    ok = add_listing(reader, section, own.names.names[i], own.listings.items[i]);
  VEC_FREE(&reader->scratch.allocator, own.listings);
  return ok;
}

static bool finish_with_built_ins(Catalog *catalog, Reader *reader) {
  Documents documents = {.arena = &reader->scratch, .error = reader->error};
  Value root;
  Fields fields;
  if (!skm_read_yaml(&documents, &built_in_source, &root) ||
      !skm_read_fields(&root, OWNER_FILE, &fields, reader->error))
    return false;
  reader->vocabulary.built_ins = &built_in_source;
  if (!catalog->top.at[TOP_ELEMENTS])
    catalog->top.at[TOP_ELEMENTS] = fields.at[TOP_ELEMENTS];
  return add_built_ins(reader, &catalog->sections[TOP_STATUSES], fields.at[TOP_STATUSES]) &&
         add_built_ins(reader, &catalog->sections[TOP_ACTIONS], fields.at[TOP_ACTIONS]);
}

/* Files */

static bool read_document(Reader *reader, const Source *source, Value *root) {
  Documents *documents = &reader->documents;
  if (skm_path_is_sheet(source->name))
    return skm_read_sheet(reader, source, root);
  char first = source->text[strspn(source->text, " \t\r\n")];
  if (first && skm_path_ends_with(source->name, ".json"))
    return skm_read_json(documents, source, root);
  /* libyaml refuses some valid JSON. */
  size_t nodes = documents->nodes;
  if (first == '{' && skm_read_json(documents, source, root))
    return true;
  if (first == '{' && (reader->error->status == SKM_NO_MEMORY || documents->nodes > MOST_NODES))
    return false;
  documents->nodes = nodes;
  return skm_read_yaml(documents, source, root);
}

/* Before the other keys, since a later format may have more. */
static bool check_version(const Value *version, skm_error *error) {
  double number = 0;
  if (!version || (version->kind == VALUE_TEXT && skm_number_parse(version->text, &number) && number == 1))
    return true;
  skm_fail_expected(version, "the format's version, 1", error);
  return number > 1 && skm_hint(error, "This file needs a newer Skirmish than %s.", SKM_VERSION);
}

static bool parse_file(Gathering *gathering, File *file) {
  Reader *reader = gathering->reader;
  Value root;
  if (!read_document(reader, &file->source, &root))
    return false;
  if (root.kind == VALUE_EMPTY && gathering->depth == 0) {
    skm_fail(reader->error, SKM_BAD_INPUT, place_of(&root), "the file is empty");
    return skm_hint(reader->error,
                    "A fight needs `fighters`, `heroes` and `monsters`. `skirmish new` writes one.");
  }
  const Value *const *at = file->fields.at;
  return check_version(skm_find_field(&root, "skirmish"), reader->error) &&
         skm_read_fields(&root, OWNER_FILE, &file->fields, reader->error) &&
         skm_check_not_both(at[TOP_MONSTERS], at[TOP_WAVES], reader->error) &&
         skm_check_not_both(at[TOP_ORDER], at[TOP_INITIATIVE], reader->error);
}

/* Reads a file once, and counts it each time. `asker` is where it is included. */
static File *open_file(Gathering *gathering, FileRequest request) {
  Reader *reader = gathering->reader;
  Documents *documents = &reader->documents;
  const char *shortest = skm_path_shortest(&reader->scratch, request.path);
  int index =
      shortest ? skm_names_add(&gathering->paths, &reader->scratch, (Name){shortest, shortest}) : SKM_NONE;
  if (index != SKM_NONE && (size_t)index < gathering->files.count) {
    File *known = gathering->files.items[index];
    size_t bytes = known->bytes + strlen(request.path);
    return skm_count_size(documents, bytes, known->nodes, request.asker) ? known : NULL;
  }
  File *file = ARENA_NEW(reader->arena, File, 1);
  if (index == SKM_NONE || !file || !VEC_PUSH(&reader->scratch.allocator, gathering->files, file)) {
    skm_fail_memory(reader->error);
    return NULL;
  }
  Documents before = *documents;
  if (!skm_fetch_source(documents, reader->arena, gathering->options, request, &file->source) ||
      !parse_file(gathering, file))
    return NULL;
  file->bytes = documents->bytes - before.bytes;
  file->nodes = documents->nodes - before.nodes;
  return file;
}

static bool include(Gathering *gathering, const File *includer, const Value *entry) {
  skm_error *error = gathering->reader->error;
  if (entry->kind != VALUE_TEXT || entry->count == 0)
    return skm_fail_expected(entry, "the name of a file", error);
  const char *path = skm_path_beside(&gathering->reader->scratch, includer->source.name, entry->text);
  if (!path)
    return skm_fail_memory(error);
  if (++gathering->depth > MOST_NESTING)
    return skm_fail(error, SKM_OVER_LIMIT, place_of(entry), "this chain of `include` is past the limit of %d",
                    MOST_NESTING);
  File *file = open_file(gathering, (FileRequest){.path = path, .asker = place_of(entry)});
  if (file && file->open) {
    skm_fail(error, SKM_BAD_INPUT, place_of(entry), "`%s` includes itself, by way of this line",
             file->source.name);
    return skm_hint(error, "Move what the files share into another, and include that.");
  }
  bool ok = file && lay_down(gathering, file);
  gathering->depth--;
  return ok;
}

static bool lay_down(Gathering *gathering, File *file) {
  const Value *const *own = file->fields.at;
  const Value **top = gathering->catalog->top.at;
  uint32_t count = 0;
  const Value *includes = own[TOP_INCLUDE] ? items_of(own[TOP_INCLUDE], &count) : NULL;
  file->open = true;
  for (uint32_t i = 0; i < count; i++)
    if (!include(gathering, file, &includes[i]))
      return false;
  file->open = false;

  gathering->passes++;
  for (int key = 0; key < SECTION_COUNT; key++)
    if (own[key] && !add_section(gathering, (TopKey)key, own[key]))
      return false;
  if (own[TOP_MONSTERS] || own[TOP_WAVES])
    top[TOP_MONSTERS] = top[TOP_WAVES] = NULL;
  if (own[TOP_ORDER] || own[TOP_INITIATIVE])
    top[TOP_ORDER] = top[TOP_INITIATIVE] = NULL;
  for (int key = SECTION_COUNT; key < TOP_KEY_COUNT; key++)
    if (own[key])
      top[key] = own[key];
  return true;
}

static bool list_sources(const Gathering *gathering) {
  Reader *reader = gathering->reader;
  const Source **sources = ARENA_NEW(reader->arena, const Source *, gathering->files.count);
  if (!sources)
    return skm_fail_memory(reader->error);
  for (size_t i = 0; i < gathering->files.count; i++)
    sources[i] = &gathering->files.items[i]->source;
  reader->model->sources = sources;
  reader->model->source_count = (uint32_t)gathering->files.count;
  return true;
}

bool skm_catalog_gather(Catalog *catalog, Reader *reader, const char *name, const char *text, size_t size,
                        const skm_load_options *options) {
  Gathering gathering = {.catalog = catalog, .reader = reader, .options = options};
  File *file = open_file(&gathering, (FileRequest){.path = name, .bytes = text, .size = size});
  bool ok = file && lay_down(&gathering, file) && list_sources(&gathering) &&
            finish_with_built_ins(catalog, reader);
  VEC_FREE(&reader->scratch.allocator, gathering.files);
  return ok;
}

void skm_catalog_free(Catalog *catalog, const skm_allocator *allocator) {
  for (int i = 0; i < SECTION_COUNT; i++)
    VEC_FREE(allocator, catalog->sections[i].listings);
}
