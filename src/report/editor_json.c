/* The settings of a definition and the terms of the format, as JSON. */
#include <skirmish/editor.h>

#include "base/output.h"
#include "model/model.h"

typedef struct JsonList {
  Output output;
  bool has_items;
} JsonList;

static void start_item(JsonList *list, const char *name) {
  skm_put(&list->output, list->has_items ? ",\n{\"name\": " : "[\n{\"name\": ");
  skm_put_json_string(&list->output, name);
  list->has_items = true;
}

static bool finish_list(JsonList *list, skm_error *error) {
  skm_put(&list->output, list->has_items ? "\n]\n" : "[]\n");
  return skm_output_close(&list->output, error);
}

static void put_text(Output *output, const char *key, const char *text) {
  skm_put_format(output, ", \"%s\": ", key);
  skm_put_json_string(output, text);
}

static void put_texts(Output *output, const char *key, const char *const *texts) {
  skm_put_format(output, ", \"%s\": [", key);
  for (size_t i = 0; texts[i]; i++) {
    skm_put(output, i ? ", " : "");
    skm_put_json_string(output, texts[i]);
  }
  skm_put(output, "]");
}

static void put_setting(void *context, const skm_setting *setting) {
  JsonList *list = context;
  Output *output = &list->output;
  start_item(list, setting->name);
  put_text(output, "section", setting->section);
  put_text(output, "owner", setting->owner);
  put_text(output, "key", setting->key);
  put_text(output, "formula", setting->formula);
  skm_put(output, ", \"number\": ");
  if (setting->is_number)
    skm_put_json_number(output, setting->number);
  else
    skm_put(output, "null");
  skm_put_format(output, ", \"inherited\": %s", setting->inherited ? "true" : "false");
  put_text(output, "file", setting->file);
  skm_put_format(output, ", \"line\": %d, \"column\": %d, \"offset\": %lu, \"size\": %lu}", setting->line,
                 setting->column, (unsigned long)setting->offset, (unsigned long)setting->size);
}

skm_status skm_definition_write_settings(const skm_definition *definition, const skm_writer *writer,
                                         skm_error *error) {
  skm_error failure;
  JsonList list = {.output = {.allocator = definition->layer->arena.allocator, .writer = writer}};
  bool ok = skm_definition_settings(definition, NULL, put_setting, &list, &failure) == SKM_OK &&
            finish_list(&list, &failure);
  skm_output_free(&list.output);
  return skm_finish(ok, &failure, error);
}

static void put_term(void *context, const skm_term *term) {
  JsonList *list = context;
  Output *output = &list->output;
  start_item(list, term->name);
  put_text(output, "kind", term->kind);
  put_text(output, "owner", term->owner);
  put_text(output, "holds", term->holds);
  put_text(output, "usage", term->usage);
  put_text(output, "about", term->about);
  put_texts(output, "words", term->words);
  put_texts(output, "reads", term->reads);
  skm_put(output, "}");
}

skm_status skm_format_write_terms(const skm_writer *writer, skm_error *error) {
  skm_error failure;
  JsonList list = {.output = {.allocator = skm_allocator_or_default(NULL), .writer = writer}};
  skm_format_terms(put_term, &list);
  return skm_finish(finish_list(&list, &failure), &failure, error);
}
