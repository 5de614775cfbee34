/* A lone roll is compiled as the script of an action in the smallest of fights, so that it is read and rolled
 * just as it would be in any other. */
#include "base/output.h"
#include "compile/compile.h"
#include <string.h>

/* Its names cannot be written in a formula, so they hide none of the user's. */
static const char host[] = "actions: {'(roll)': {target: self, do: 0}}\n"
                           "fighters:\n"
                           "  '(hero)': {stats: {hp: 1}, actions: [wait]}\n"
                           "  '(monster)': {stats: {hp: 1}, actions: [wait]}\n"
                           "heroes: ['(hero)']\n"
                           "monsters: ['(monster)']\n";

static skm_definition *load_host(const char *const *names, int count, const skm_allocator *allocator,
                                 skm_error *error) {
  Output text = {.allocator = skm_allocator_or_default(allocator)};
  skm_put(&text, host);
  skm_put(&text, "params: {");
  for (int i = 0; i < count; i++) {
    skm_put(&text, i ? ", " : "");
    skm_put_json_string(&text, names[i]);
    skm_put(&text, ": 0");
  }
  skm_put(&text, "}\n");
  skm_definition *definition = NULL;
  skm_load_options options = {.size = sizeof options, .allocator = allocator};
  if (skm_output_flush(&text, error) && skm_definition_load("roll", text.bytes.items, text.bytes.count,
                                                            &options, &definition, error) != SKM_OK) {
    /* The place would be in a text that the user never saw. */
    error->file[0] = error->excerpt[0] = '\0';
    error->line = error->column = 0;
  }
  skm_output_free(&text);
  return definition;
}

/* The user wrote a formula and no file. */
static void leave_host_out(skm_error *error) {
  static const char place[] = "at (roll).do: ";
  if (strncmp(error->message, place, strlen(place)) == 0)
    memmove(error->message, error->message + strlen(place), strlen(error->message) - strlen(place) + 1);
  if (strstr(error->hint, "`params`") || strstr(error->hint, "`self.hp`"))
    skm_hint(error, "Give the name a value, or declare it with `let`.");
}

skm_fight *skm_compile_roll(const char *text, const char *const *names, const double *values, int count,
                            const skm_allocator *allocator, skm_error *error) {
  skm_definition *definition = load_host(names, count, allocator, error);
  bool ok = definition != NULL;
  for (int i = 0; ok && i < count; i++)
    ok = skm_definition_set_number(definition, names[i], values[i], error) == SKM_OK;
  skm_fight *fight = NULL;
  if (ok && skm_definition_set(definition, "(roll).do", text, error) == SKM_OK) {
    int action = skm_definition_find(definition, SKM_KIND_ACTION, "(roll)");
    skm_compile(definition, definition->layer->model.actions[action]->rows[ROW_DO], &fight, error);
  }
  skm_definition_free(definition);
  if (!fight)
    leave_host_out(error);
  return fight;
}
