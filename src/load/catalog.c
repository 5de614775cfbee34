#include "load/catalog.h"

#include "base/format_limits.h"
#include "load/files.h"
#include "load/second_names.h"
#include "load/sheet.h"
#include "load/workbook.h"
#include <string.h>

static const char built_in_text[] = {
#include "embedded/src/load/built_in.yaml.inc"
};

static const Source built_in_source = {"<built-in>", built_in_text, sizeof built_in_text - 1};

typedef struct File {
  Source source;
  Value root;
  Fields fields;        /* of a fight file */
  bool is_sheet;        /* its rows are read at each `include`, which may say how */
  const Value *records; /* of a sheet in JSON or YAML */
  size_t bytes, nodes;  /* what it counts for each time that it is included */
  bool open;            /* its includes are being read */
} File;

typedef struct Gathering {
  Catalog *catalog;
  Reader *reader;
  const skm_load_options *options;
  NameTable paths; /* of `files`, in their shortest form */
  VEC(File *) files;
  VEC(SheetRows) sheets; /* of fighters */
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

/* `faults` is NULL, or has one for each entry. */
static bool add_section(Gathering *gathering, TopKey which, const Value *map, const char *const *faults) {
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
    if (!add_listing(reader, section, name,
                     (Listing){.key = key, .pass = gathering->passes, .fault = faults ? faults[i] : NULL}))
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

/* Whether the first line that is not a comment is one that a fight file could start with. */
static bool starts_like_a_fight(const Source *source) {
  const char *line = source->text + strspn(source->text, " \t\r\n");
  while (*line == '#') {
    line += strcspn(line, "\r\n");
    line += strspn(line, " \t\r\n");
  }
  char key[32] = "";
  size_t size = strcspn(line += *line == '"' || *line == '\'', " \"':\r\n");
  memcpy(key, line, size < sizeof key ? size : 0);
  return !*line || *line == '{' || *line == '%' || strcmp(key, "---") == 0 ||
         (line[size + strspn(line + size, " \"'")] == ':' && skm_find_key(OWNER_FILE, key) != SKM_NONE);
}

static bool parse_fight(Gathering *gathering, File *file) {
  skm_error *error = gathering->reader->error;
  if (file->root.kind == VALUE_EMPTY && gathering->depth == 0) {
    skm_fail(error, SKM_BAD_INPUT, place_of(&file->root), "the file is empty");
    return skm_hint(error, "A fight needs `fighters`, `heroes` and `monsters`. `skirmish new` writes one.");
  }
  const Value *const *at = file->fields.at;
  return check_version(skm_find_field(&file->root, "skirmish"), error) &&
         skm_read_fields(&file->root, OWNER_FILE, &file->fields, error) &&
         skm_check_not_both(at[TOP_MONSTERS], at[TOP_WAVES], error) &&
         skm_check_not_both(at[TOP_ORDER], at[TOP_INITIATIVE], error);
}

static bool parse_file(Gathering *gathering, File *file) {
  Reader *reader = gathering->reader;
  const char *name = file->source.name;
  bool is_included = gathering->depth > 0;
  bool is_foreign = is_included && !skm_path_ends_with(name, ".yaml") && !skm_path_ends_with(name, ".yml") &&
                    !skm_path_ends_with(name, ".json") && !starts_like_a_fight(&file->source);
  file->is_sheet = skm_path_is_sheet(name) || skm_is_workbook_text(&file->source) ||
                   (is_foreign && (skm_path_ends_with(name, ".txt") || skm_path_ends_with(name, ".tab")));
  if (file->is_sheet)
    return true;
  bool ok = read_document(reader, &file->source, &file->root);
  file->records = ok && is_included ? skm_find_records(&file->root) : NULL;
  file->is_sheet = file->records != NULL;
  if (ok && (file->is_sheet || parse_fight(gathering, file)))
    return true;
  return is_foreign && reader->error->status == SKM_BAD_INPUT &&
         skm_refuse_kind_of_file(&file->source, reader->error);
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

static bool lay_down_sheet(Gathering *gathering, const File *file, const SheetOptions *options) {
  Reader *reader = gathering->reader;
  SheetRows rows;
  gathering->passes++;
  if (!skm_read_sheet(reader, &file->source, file->records, options, &rows))
    return false;
  if (options->as_actions)
    return add_section(gathering, TOP_ACTIONS, &rows.definitions, rows.faults);
  return add_section(gathering, TOP_FIGHTERS, &rows.definitions, NULL) &&
         (VEC_PUSH(&reader->scratch.allocator, gathering->sheets, rows) || skm_fail_memory(reader->error));
}

static bool lay_down_any(Gathering *gathering, File *file, const SheetOptions *options) {
  if (file->is_sheet)
    return lay_down_sheet(gathering, file, options);
  if (!options->given)
    return lay_down(gathering, file);
  skm_fail(gathering->reader->error, SKM_BAD_INPUT, place_of(options->file),
           "%s is a fight file, not a stat sheet", file->source.name);
  return skm_hint(gathering->reader->error, "Include it by its name alone.");
}

static bool include(Gathering *gathering, const File *includer, const Value *entry) {
  skm_error *error = gathering->reader->error;
  SheetOptions options;
  if (!skm_read_sheet_options(gathering->reader, entry, &options))
    return false;
  entry = options.file;
  const char *path = skm_path_beside(&gathering->reader->scratch, includer->source.name, entry->text);
  if (!path)
    return skm_fail_memory(error);
  if (++gathering->depth > MOST_NESTING)
    return skm_fail(error, SKM_OVER_LIMIT, place_of(entry), "this chain of `include` is past the limit of %d",
                    MOST_NESTING);
  File *file =
      open_file(gathering, (FileRequest){.path = path, .asker = place_of(entry), .may_be_sheet = true});
  if (file && file->open) {
    skm_fail(error, SKM_BAD_INPUT, place_of(entry), "`%s` includes itself, by way of this line",
             file->source.name);
    return skm_hint(error, "Move what the files share into another, and include that.");
  }
  bool ok = file && lay_down_any(gathering, file, &options);
  gathering->depth--;
  return ok;
}

static bool add_items(Reader *reader, GatheredItems *list, const Value *field) {
  uint32_t count = 0;
  const Value *items = field ? items_of(field, &count) : NULL;
  for (uint32_t i = 0; i < count; i++)
    if (!VEC_PUSH(&reader->scratch.allocator, *list, items[i]))
      return skm_fail_memory(reader->error);
  return true;
}

static bool read_warnings_switch(Reader *reader, const Source *source, const Value *field) {
  int is_off = 0;
  if (!skm_read_word(reader, field, skm_owner_info[OWNER_FILE].keys[TOP_WARNINGS].words, &is_off))
    return false;
  if (!is_off || skm_place_is_quiet(reader->model, (Place){.source = source}))
    return true;
  QuietSource *quiet = KEEP_NEW(reader, QuietSource, 1);
  if (quiet) {
    *quiet = (QuietSource){source, reader->model->quiet_sources};
    reader->model->quiet_sources = quiet;
  }
  return quiet != NULL;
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
  if (!read_warnings_switch(gathering->reader, &file->source, own[TOP_WARNINGS]))
    return false;
  for (int key = 0; key < SECTION_COUNT; key++)
    if (own[key] && !add_section(gathering, (TopKey)key, own[key], NULL))
      return false;
  if (own[TOP_MONSTERS] || own[TOP_WAVES])
    top[TOP_MONSTERS] = top[TOP_WAVES] = NULL;
  if (own[TOP_ORDER] || own[TOP_INITIATIVE] || own[TOP_TIMELINE])
    top[TOP_ORDER] = top[TOP_INITIATIVE] = top[TOP_TIMELINE] = NULL;
  if (own[TOP_ORDER] || own[TOP_INITIATIVE])
    top[TOP_ROUND_TICKS] = NULL;
  for (int key = SECTION_COUNT; key < TOP_KEY_COUNT; key++)
    if (own[key] && key != TOP_CAVEATS && key != TOP_HIDDEN)
      top[key] = own[key];
  return add_items(gathering->reader, &gathering->catalog->caveats, own[TOP_CAVEATS]) &&
         add_items(gathering->reader, &gathering->catalog->hidden, own[TOP_HIDDEN]);
}

/* Where the name is taken, the row goes under what took it, for `like` its own name to find. */
static bool add_second_name(Gathering *gathering, Name name, const Value *key) {
  Reader *reader = gathering->reader;
  Section *section = &gathering->catalog->sections[TOP_FIGHTERS];
  Listing listing = {.key = key, .pass = ++gathering->passes};
  int taken = skm_names_find(&section->names, name.key);
  if (taken == SKM_NONE)
    return skm_name_make(reader->arena, name.text, strlen(name.text), &name)
               ? add_listing(reader, section, name, listing)
               : skm_fail_memory(reader->error);
  Listing *oldest = &section->listings.items[taken];
  while (oldest->replaced)
    oldest = (Listing *)oldest->replaced;
  oldest->replaced = skm_arena_copy(&reader->scratch, &listing, 1, sizeof listing);
  return oldest->replaced || skm_fail_memory(reader->error);
}

static bool add_second_names(Gathering *gathering) {
  Reader *reader = gathering->reader;
  NameTable mentions = {0};
  NameTable added = {0};
  bool ok = true;
  for (size_t i = 0; ok && gathering->sheets.count > 0 && i < gathering->files.count; i++)
    ok = gathering->files.items[i]->is_sheet ||
         skm_gather_fighter_mentions(reader, &gathering->files.items[i]->root, &mentions);
  for (size_t i = 0; ok && i < gathering->sheets.count; i++)
    ok = skm_gather_fighter_mentions(reader, &gathering->sheets.items[i].definitions, &mentions);
  for (size_t i = gathering->sheets.count; ok && i-- > 0;) { /* a later sheet's name comes first */
    const Value *rows = &gathering->sheets.items[i].second_names;
    for (uint32_t j = 0; ok && j < rows->count; j++) {
      Name name = {0};
      ok = skm_read_name(reader, key_at(rows, j), &name);
      if (ok && skm_names_find(&mentions, name.key) != SKM_NONE &&
          skm_names_find(&added, name.key) == SKM_NONE)
        ok = (skm_names_add(&added, &reader->scratch, name) != SKM_NONE || skm_fail_memory(reader->error)) &&
             add_second_name(gathering, name, key_at(rows, j));
    }
  }
  return ok;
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
  Value file_name = {.kind = VALUE_TEXT, .text = name};
  File *file =
      open_file(&gathering, (FileRequest){.path = name, .bytes = text, .size = size, .may_be_sheet = true});
  bool ok = file && lay_down_any(&gathering, file, &(SheetOptions){.file = &file_name}) &&
            add_second_names(&gathering) && list_sources(&gathering) &&
            finish_with_built_ins(catalog, reader);
  VEC_FREE(&reader->scratch.allocator, gathering.files);
  VEC_FREE(&reader->scratch.allocator, gathering.sheets);
  return ok;
}

void skm_catalog_free(Catalog *catalog, const skm_allocator *allocator) {
  for (int i = 0; i < SECTION_COUNT; i++)
    VEC_FREE(allocator, catalog->sections[i].listings);
  VEC_FREE(allocator, catalog->caveats);
  VEC_FREE(allocator, catalog->hidden);
}
