#include "cli.h"

#include <errno.h>
#include <string.h>

static bool refuse_template(Call *call, const char *name) {
  static const char *const templates[] = {"duel", "jrpg", "d20", "deck", "battler", "timeline"};
  Suggestion suggestion = {.typed = name};
  for (size_t i = 0; i < sizeof templates / sizeof templates[0]; i++)
    cli_suggest(&suggestion, templates[i]);
  cli_fail(call, SKM_BAD_INPUT, "there is no template `%s`", name);
  if (suggestion.best)
    return cli_hint(call, "Did you mean `%s`?", suggestion.best);
  return cli_hint(call,
                  "Choose duel, jrpg, d20, deck, battler or timeline. To name the file, add `-o FILE`.");
}

static bool create_file(Call *call, const char *path, const BundledFile *template) {
  FILE *file = platform_create(path);
  if (!file && errno == EEXIST) {
    cli_fail(call, SKM_IO_ERROR, "%s already exists, and is left as it is", path);
    return cli_hint(call, "Choose another name with `-o FILE`.");
  }
  if (!file)
    return cli_fail(call, SKM_IO_ERROR, "cannot write %s: %s", path, strerror(errno));
  bool written = fwrite(template->text, 1, template->size, file) == template->size;
  if (fclose(file) == 0 && written)
    return true;
  cli_fail(call, SKM_IO_ERROR, "cannot write %s: %s", path, strerror(errno));
  remove(path);
  return false;
}

static bool run(Call *call) {
  const char *name = call->argument_count > 0 ? call->arguments[0] : "duel";
  char bundled_path[64];
  snprintf(bundled_path, sizeof bundled_path, "cli/templates/%s.yaml", name);
  const BundledFile *template = cli_bundled(bundled_path);
  if (!template)
    return refuse_template(call, name);
  const char *path =
      cli_has(call, "--output") ? cli_text(call, "--output") : strrchr(template->path, '/') + 1;
  if (strcmp(path, "-") == 0)
    return cli_print(call, "%s", template->text);
  char shown[1024];
  skm_text_printable(path, shown, sizeof shown);
  const char *quote = strchr(shown, ' ') ? "\"" : "";
  return create_file(call, path, template) &&
         cli_print(call, "Wrote %s. Next: skirmish odds %s%s%s\n", shown, quote, shown, quote);
}

const Command new_command = {
    .name = "new",
    .arguments = "[TEMPLATE]",
    .summary = "write a commented fight file to start from",
    .description =
        "Writes TEMPLATE.yaml, or the file that -o names, and never replaces one that exists.\n"
        "The templates are duel (the default: one against one), jrpg (a party against a boss, with "
        "elements and statuses), d20 (attack rolls, saving throws and initiative), deck (a deck-builder), "
        "battler (teams of creatures, with a bench) and timeline (turns that come by speed).",
    .examples = "skirmish new\n"
                "skirmish new jrpg -o boss.yaml",
    .words = "duel jrpg d20 deck battler timeline",
    .section = SECTION_FILES,
    .rank = 0,
    .most_arguments = 1,
    .takes = TAKES_OUTPUT,
    .opens_output = true,
    .run = run,
};
