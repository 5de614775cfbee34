#include "import/sources.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 100 };

/* An skm_include_fn that hands over what the command has read. */
static bool supply_text(void *context, const char *path, const skm_writer *sink) {
  (void)path;
  const BundledFile *file = context;
  return sink->write(sink->context, file->text, file->size);
}

bool cli_import_srd(Call *call, skm_import **import) {
  enum { LARGEST_FILE = 64 << 20 };
  const char *monsters[MOST_LISTED];
  BundledFile file = {.path = strcmp(call->arguments[1], "-") == 0 ? "<stdin>" : call->arguments[1]};
  skm_srd_options options = {.size = sizeof options,
                             .read = supply_text,
                             .read_context = &file,
                             .monsters = monsters,
                             .party = cli_text(call, "--party"),
                             .day = cli_text(call, "--day")};
  if (cli_nth_text(call, "--monster", MOST_LISTED))
    return cli_fail(call, SKM_OVER_LIMIT, "--monster can be given at most %d times", MOST_LISTED);
  for (int i = 0; cli_nth_text(call, "--monster", i); i++)
    monsters[options.monster_count++] = cli_nth_text(call, "--monster", i);
  char *text = NULL;
  if (!cli_import_refuse_flags(call, (const char *[]){"--troop", "--level", NULL}) ||
      !cli_read_file(call, call->arguments[1], LARGEST_FILE, &text, &file.size))
    return false;
  file.text = text;
  bool done = skm_import_srd(file.path, &options, import, &call->error) == SKM_OK &&
              cli_import_write_one(call, *import);
  free(text);
  return done;
}

bool cli_import_book(Call *call) {
  const char *path = cli_text(call, "--output");
  if (!cli_import_refuse_flags(call, (const char *[]){"--troop", "--level", "--party", "--monster", "--day",
                                                      "--equip", "--tactics", NULL}))
    return false;
  for (int i = 0; skm_srd_book_name(i); i++)
    if (strcmp(call->arguments[1], skm_srd_book_name(i)) == 0)
      return cli_import_write_file(call, path ? path : "-", skm_srd_book_text(i));
  cli_fail(call, SKM_BAD_INPUT, "the rule book has no file '%s'", call->arguments[1]);
  return cli_hint(call, "`skirmish import book d20` prints the first, which includes the others");
}
