/* From a name on the command line to a loaded fight. */
#include "dispatch.h"
#include "platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool include_bundled(void *context, const char *path, const skm_writer *sink) {
  (void)context;
  const BundledFile *file = cli_bundled(path);
  return file && sink->write(sink->context, file->text, file->size);
}

static const BundledFile *find_example(const char *typed) {
  char name[LONGEST_EXAMPLE_NAME];
  for (const BundledFile *file = cli_bundled_files; file->path; file++)
    if (cli_example_name(file, name) && strcmp(name, typed) == 0)
      return file;
  return NULL;
}

static bool hint_at_examples(Call *call, const char *typed) {
  char stem[LONGEST_EXAMPLE_NAME];
  const char *base = strrchr(typed, '/') ? strrchr(typed, '/') + 1 : typed;
  snprintf(stem, sizeof stem, "%.*s", (int)strcspn(base, "."), base);
  char all[sizeof call->error.hint] = "";
  char name[LONGEST_EXAMPLE_NAME];
  for (const BundledFile *file = cli_bundled_files; file->path; file++) {
    if (!cli_example_name(file, name))
      continue;
    Suggestion suggestion = {.typed = stem};
    cli_suggest(&suggestion, name);
    if (suggestion.best)
      return cli_hint(call, "did you mean the bundled example `%s`?", name);
    size_t used = strlen(all);
    snprintf(all + used, sizeof all - used, "%s%s", used ? ", " : "", name);
  }
  return cli_hint(call, "name a fight file, or a bundled example: %s", all);
}

bool cli_find_fight(Call *call, const char *name, FightSource *source) {
  *source = (FightSource){
      name, {.size = sizeof source->options, .include = cli_include_file, .include_context = call}};
  if (strcmp(name, "-") == 0) {
    source->path = STANDARD_INPUT;
    return true;
  }
  PathKind kind = platform_path_kind(name);
  int cause = kind == PATH_FOLDER ? EISDIR : errno;
  if (kind == PATH_DEVICE)
    return true;
  if (kind == PATH_FILE) {
    /* Opened here for the system's reason, which the library cannot give. */
    InputFile file;
    return cli_input_open(call, name, &file) && cli_input_close(call, &file);
  }
  const BundledFile *example = find_example(name);
  if (!example) {
    cli_fail(call, SKM_IO_ERROR, "cannot read %s: %s", name, strerror(cause));
    return hint_at_examples(call, name);
  }
  source->path = example->path;
  source->options.include = include_bundled;
  return true;
}

/* Says which flag an error without a place came from. */
static bool blame(Call *call, const char *flag, const char *value) {
  skm_error cause = call->error;
  if (cause.file[0])
    return false;
  cli_fail(call, cause.status, "%s %s: %s", flag, value, cause.message);
  return cli_hint(call, "%s", cause.hint);
}

bool cli_apply_setting(Call *call, skm_definition *definition, const char *flag, const char *setting) {
  size_t length = strcspn(setting, "=");
  if (length == 0 || !setting[length] || !setting[length + 1])
    return cli_fail(call, SKM_BAD_INPUT, "%s takes NAME=VALUE, such as troll.hp=80, not `%s`", flag, setting);
  const char *formula = setting + length + 1;
  while (length > 1 && setting[length - 1] == ' ')
    length--;
  char *name = calloc(length + 1, 1);
  if (!name)
    return cli_fail_memory(call);
  memcpy(name, setting, length);
  skm_status status = skm_definition_set(definition, name, formula, &call->error);
  free(name);
  return status == SKM_OK || blame(call, flag, setting);
}

/* Cuts `list` at each comma outside brackets, and gives the number of entries. */
static size_t split_entries(char *list, const char **entries) {
  size_t count = 0;
  for (bool more = true; more;) {
    char *end = list += strspn(list, " ");
    for (int depth = 0; *end && (*end != ',' || depth > 0); end++)
      depth += (strchr("([{", *end) != NULL) - (strchr(")]}", *end) != NULL);
    more = *end == ',';
    entries[count++] = list;
    char *next = end + more;
    while (end > list && end[-1] == ' ')
      end--;
    *end = '\0';
    list = next;
  }
  return count;
}

/* A name may hold a comma, as `Werewolf, Hybrid Form` does. So two pieces that are an entry together are one.
 * `pieces` is the copy of `list` that was cut. */
static size_t join_entries(const skm_definition *definition, const char *list, char *pieces,
                           const char **entries, size_t count) {
  size_t kept = 1;
  for (size_t i = 1; i < count; i++) {
    size_t end = (size_t)(entries[kept - 1] - pieces) + strlen(entries[kept - 1]);
    memcpy(pieces + end, list + end, (size_t)(entries[i] - pieces) - end);
    skm_definition *copy = NULL;
    if (!*entries[i] || skm_definition_copy(definition, &copy, NULL) != SKM_OK ||
        skm_definition_set_roster(copy, SKM_HEROES, &entries[kept - 1], 1, NULL) != SKM_OK) {
      pieces[end] = '\0';
      entries[kept++] = entries[i];
    }
    skm_definition_free(copy);
  }
  return kept;
}

/* A flag that is repeated adds to its list. */
static bool apply_roster(Call *call, skm_definition *definition, const char *flag, skm_side side) {
  size_t size = 0;
  for (int i = 0; cli_nth_text(call, flag, i); i++)
    size += strlen(cli_nth_text(call, flag, i)) + 2;
  if (size == 0)
    return true;
  char *list = calloc(2, size);
  const char **entries = calloc(size, sizeof *entries);
  bool ok = (list && entries) || cli_fail_memory(call);
  if (list && entries) {
    for (int i = 0; cli_nth_text(call, flag, i); i++)
      snprintf(list + strlen(list), size - strlen(list), "%s%s", i > 0 ? ", " : "",
               cli_nth_text(call, flag, i));
    size_t count = split_entries(memcpy(list + size, list, size), entries);
    count = join_entries(definition, list, list + size, entries, count);
    for (size_t i = 0; ok && i < count; i++)
      ok = *entries[i] ||
           cli_fail(call, SKM_BAD_INPUT,
                    "%s takes fighters with commas between, such as 'knight, goblin x2', not `%s`", flag,
                    list);
    ok = ok && (skm_definition_set_roster(definition, side, entries, count, &call->error) == SKM_OK ||
                blame(call, flag, list));
  }
  free((void *)entries);
  free(list);
  return ok;
}

bool cli_apply_flags(Call *call, skm_definition *definition) {
  if (!apply_roster(call, definition, "--heroes", SKM_HEROES) ||
      !apply_roster(call, definition, "--monsters", SKM_MONSTERS))
    return false;
  for (int i = 0; i < call->given_count; i++) {
    const char *flag = call->given[i].flag->name;
    const char *value = call->given[i].value;
    bool is_best = strcmp(flag, "--best") == 0;
    if (strcmp(flag, "--set") == 0 && !cli_apply_setting(call, definition, flag, value))
      return false;
    if (strcmp(flag, "--goal") == 0 && skm_definition_set_goal(definition, value, &call->error) != SKM_OK)
      return blame(call, flag, value);
    if ((is_best || strcmp(flag, "--random") == 0) &&
        skm_definition_set_tactics(definition, value, is_best ? SKM_TACTICS_BEST : SKM_TACTICS_RANDOM,
                                   &call->error) != SKM_OK)
      return blame(call, flag, value);
  }
  return true;
}

static void release_fight(Call *call) {
  skm_fight_free(call->fight);
  skm_definition_free(call->definition);
}

bool cli_load(Call *call, const char *name, skm_definition **definition) {
  call->release_fight = release_fight;
  *definition = NULL;
  FightSource source;
  if (!cli_find_fight(call, name, &source) ||
      skm_definition_load_file(source.path, &source.options, definition, &call->error) != SKM_OK)
    return false;
  skm_error warning;
  for (int i = 0; skm_definition_warning(*definition, i, &warning); i++)
    cli_report(&warning);
  if (cli_check_overwrites(call) && cli_apply_flags(call, *definition))
    return true;
  skm_definition_free(*definition);
  *definition = NULL;
  return false;
}

bool cli_open_fight(Call *call, const char *name) {
  return cli_load(call, name, &call->definition) &&
         skm_fight_compile(call->definition, &call->fight, &call->error) == SKM_OK;
}
