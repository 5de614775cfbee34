/* Loading a definition, and asking about it. */
#include "load/parts.h"

static void take_names(Model *model, const Catalog *catalog) {
  const Section *sections = catalog->sections;
  model->names[SKM_KIND_FIGHTER] = sections[TOP_FIGHTERS].names;
  model->names[SKM_KIND_ACTION] = sections[TOP_ACTIONS].names;
  model->names[SKM_KIND_STATUS] = sections[TOP_STATUSES].names;
  model->names[SKM_KIND_SHARED] = sections[TOP_SHARED].names;
  model->names[SKM_KIND_PARAM] = sections[TOP_PARAMS].names;
  model->names[SKM_KIND_MEASURE] = sections[TOP_MEASURES].names;
  model->function_names = sections[TOP_FUNCTIONS].names;
}

static bool read_model(Reader *reader, const Catalog *catalog) {
  const Section *sections = catalog->sections;
  take_names(reader->model, catalog);
  return skm_declare_stats(reader, catalog) && skm_read_functions(reader, &sections[TOP_FUNCTIONS]) &&
         skm_read_statuses(reader, &sections[TOP_STATUSES]) &&
         skm_read_actions(reader, &sections[TOP_ACTIONS]) &&
         skm_read_fighters(reader, &sections[TOP_FIGHTERS]) && skm_read_top_level(reader, catalog) &&
         skm_read_expectations(reader, catalog->top.at[TOP_EXPECT]) && skm_finish_model(reader) &&
         skm_find_warnings(reader, catalog);
}

/* Takes over the caller's hold on the layer. */
static bool make_definition(ModelLayer *layer, skm_definition **definition, skm_error *error) {
  *definition = skm_allocate(&layer->arena.allocator, 1, sizeof **definition);
  if (!*definition) {
    skm_layer_release(layer);
    return skm_fail_memory(error);
  }
  (*definition)->layer = layer;
  return true;
}

static bool load(const char *name, const char *text, size_t size, const skm_load_options *given,
                 skm_definition **definition, skm_error *error) {
  skm_load_options options;
  skm_options_read(&options, sizeof options, given);
  skm_allocator allocator = skm_allocator_or_default(options.allocator);
  *definition = NULL;
  ModelLayer *layer = skm_layer_create(&allocator, NULL);
  if (!layer)
    return skm_fail_memory(error);
  Reader reader;
  Catalog catalog = {0};
  skm_reader_start(&reader, layer, error);
  bool ok =
      skm_catalog_gather(&catalog, &reader, name, text, size, &options) && read_model(&reader, &catalog);
  skm_catalog_free(&catalog, &allocator);
  skm_reader_free(&reader);
  if (ok)
    return make_definition(layer, definition, error);
  skm_layer_release(layer);
  return false;
}

skm_status skm_definition_load_file(const char *path, const skm_load_options *options,
                                    skm_definition **definition, skm_error *error) {
  skm_error failure;
  return skm_finish(load(path ? path : "", NULL, 0, options, definition, &failure), &failure, error);
}

skm_status skm_definition_load(const char *name, const char *text, size_t size,
                               const skm_load_options *options, skm_definition **definition,
                               skm_error *error) {
  skm_error failure;
  bool ok = load(name ? name : "<text>", text ? text : "", text ? size : 0, options, definition, &failure);
  return skm_finish(ok, &failure, error);
}

skm_status skm_definition_copy(const skm_definition *definition, skm_definition **copy, skm_error *error) {
  skm_error failure;
  return skm_finish(make_definition(skm_layer_hold(definition->layer), copy, &failure), &failure, error);
}

void skm_definition_free(skm_definition *definition) {
  if (!definition)
    return;
  ModelLayer *layer = definition->layer;
  skm_release(&layer->arena.allocator, definition);
  skm_layer_release(layer);
}

int skm_definition_count(const skm_definition *definition, skm_kind kind) {
  return (unsigned)kind < KIND_COUNT ? (int)definition->layer->model.names[kind].count : 0;
}

const char *skm_definition_name(const skm_definition *definition, skm_kind kind, int index) {
  if (index < 0 || index >= skm_definition_count(definition, kind))
    return NULL;
  return definition->layer->model.names[kind].names[index].text;
}

int skm_definition_find(const skm_definition *definition, skm_kind kind, const char *name) {
  if (!name || (unsigned)kind >= KIND_COUNT)
    return SKM_NONE;
  return skm_names_find_text(&definition->layer->model.names[kind], name);
}

bool skm_definition_warning(const skm_definition *definition, int index, skm_error *warning) {
  const Model *model = &definition->layer->model;
  if (index < 0 || (uint32_t)index >= model->warning_count)
    return false;
  if (warning) {
    skm_fail(warning, SKM_OK, model->warnings[index].place, "%s", model->warnings[index].message);
    skm_hint(warning, "%s", model->warnings[index].hint);
  }
  return true;
}
