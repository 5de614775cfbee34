#include "import/rpgmaker.h"

#include "import/sources.h"
#include "platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_ID = 9999, MOST_SHOWN = 25, LONGEST_PATH = 4096 };

/* Where the files of an import go: the first under `first_name` if there is one, the rest by their own names.
 */
typedef struct Destination {
  char folder[LONGEST_PATH]; /* empty, or ending with a slash */
  const char *first_name;
} Destination;

static bool read_party(Call *call, int *party, size_t *count) {
  const char *text = cli_text(call, "--party");
  for (const char *at = text; at; at = *at ? at + 1 : NULL) {
    char *end = NULL;
    long id = strtol(at, &end, 10);
    at = end + strspn(end, " ");
    if (id < 1 || id > LARGEST_ID || (*at && *at != ',') || *count == MOST_LISTED)
      return cli_fail(call, SKM_BAD_INPUT, "--party takes actors' IDs, such as 1,2,3, not '%s'", text);
    party[(*count)++] = (int)id;
  }
  return true;
}

static bool ends_with(const char *text, const char *end) {
  return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* For many files, -o is a folder, or else the YAML file that the others are put beside. */
static bool find_destination(Call *call, Destination *destination) {
  const char *path = cli_text(call, "--output");
  if (!path || !*path || strcmp(path, "-") == 0) {
    cli_fail(call, SKM_BAD_INPUT, "without --troop there is a file for each troop, so they need a folder");
    return cli_hint(call, "add -o FOLDER, or --troop ID for a single fight");
  }
  if (strlen(path) + 2 > sizeof destination->folder)
    return cli_fail(call, SKM_BAD_INPUT, "the path of -o is too long");
  if (platform_path_kind(path) != PATH_FOLDER && (ends_with(path, ".yaml") || ends_with(path, ".yml"))) {
    const char *slash = strrchr(path, '/');
    destination->first_name = slash ? slash + 1 : path;
    memcpy(destination->folder, path, (size_t)(destination->first_name - path));
  } else {
    snprintf(destination->folder, sizeof destination->folder, "%s%s", path, ends_with(path, "/") ? "" : "/");
  }
  return true;
}

/* Also whole or not at all, but without waiting for the disk, which takes seconds over a thousand files. */
static bool write_file_quickly(Call *call, const char *path, const char *text) {
  if (!cli_claim_output(call, path))
    return false;
  char *draft = NULL;
  FILE *stream = platform_draft_open(path, &draft);
  bool written = stream && fputs(text, stream) >= 0;
  if (stream) {
    written &= fclose(stream) == 0;
    written = platform_draft_end(draft, written ? path : NULL);
  }
  return written || cli_fail(call, SKM_IO_ERROR, "cannot write %s: %s", path, strerror(errno));
}

static bool write_all(Call *call, const skm_import *import, const Destination *destination) {
  const char *folder = destination->folder;
  if (*folder && !platform_make_folder(folder))
    return cli_fail(call, SKM_IO_ERROR, "cannot make the folder %s: %s", folder, strerror(errno));
  int omissions = skm_import_omission_count(import);
  for (int i = 0; i < omissions && i < MOST_SHOWN; i++)
    cli_note("left out: %s", skm_import_omission(import, i));
  if (omissions > MOST_SHOWN)
    cli_note("and %d more, listed at the top of %s", omissions - MOST_SHOWN, skm_import_file_name(import, 0));
  int count = skm_import_file_count(import);
  for (int i = 0; i < count; i++) {
    char path[2 * LONGEST_PATH];
    snprintf(path, sizeof path, "%s%s", folder, skm_import_file_name(import, i));
    if (!(i == 0 ? cli_import_write_file : write_file_quickly)(call, path, skm_import_file_text(import, i)))
      return false;
  }
  cli_note("wrote %s%s and %d fight%s beside it", folder, skm_import_file_name(import, 0), count - 1,
           count == 2 ? "" : "s");
  return true;
}

bool cli_read_rpgmaker_flags(Call *call, RpgMakerFlags *flags) {
  const char *tactics = cli_text(call, "--tactics");
  skm_rpgmaker_options *options = &flags->options;
  *options = (skm_rpgmaker_options){.size = sizeof *options,
                                    .read = cli_include_file,
                                    .read_context = call,
                                    .party = flags->party,
                                    .equip = flags->equip};
  if (tactics)
    options->tactics = strcmp(tactics, "sensible") == 0 ? SKM_HEROES_SENSIBLE : SKM_HEROES_ATTACK;
  if (cli_nth_text(call, "--equip", MOST_LISTED))
    return cli_fail(call, SKM_OVER_LIMIT, "--equip can be given at most %d times", MOST_LISTED);
  for (int i = 0; cli_nth_text(call, "--equip", i); i++)
    flags->equip[options->equip_count++] = cli_nth_text(call, "--equip", i);
  return read_party(call, flags->party, &options->party_count);
}

bool cli_import_rpgmaker(Call *call, skm_import **import) {
  RpgMakerFlags flags;
  Destination destination = {0};
  if (!cli_import_refuse_flags(call, (const char *[]){"--monster", "--day", NULL}) ||
      !cli_read_rpgmaker_flags(call, &flags))
    return false;
  skm_rpgmaker_options options = flags.options;
  if (!cli_int(call, "--troop", 1, LARGEST_ID, &options.troop) ||
      !cli_int(call, "--level", 1, LARGEST_ID, &options.level) ||
      (!options.troop && !find_destination(call, &destination)))
    return false;
  options.database = destination.first_name;
  if (skm_import_rpgmaker(call->arguments[1], &options, import, &call->error) != SKM_OK)
    return false;
  return options.troop ? cli_import_write_one(call, *import) : write_all(call, *import, &destination);
}
