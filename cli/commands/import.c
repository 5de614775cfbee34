#include "cli.h"
#include "platform.h"

#include <errno.h>
#include <skirmish/import.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_ID = 9999, MOST_LISTED = 100, LONGEST_PATH = 4096 };

/* Where the files of an import go: the first under `first_name` if there is one, the rest by their own names.
 */
typedef struct Destination {
  char folder[LONGEST_PATH]; /* empty, or ending with a slash */
  const char *first_name;
} Destination;

static bool refuse_flags(Call *call, const char *const *flags) {
  for (; *flags; flags++)
    if (cli_has(call, *flags))
      return cli_fail(call, SKM_BAD_INPUT, "%s does not apply to `import %s`", *flags, call->arguments[0]);
  return true;
}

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

static bool write_file(Call *call, const char *path, const char *text) {
  OutputFile file;
  if (!cli_output_open(call, path, &file))
    return false;
  skm_writer writer = cli_output_writer(&file);
  writer.write(writer.context, text, strlen(text));
  return cli_output_keep(call, &file);
}

/* Also whole or not at all, but without waiting for the disk, which takes seconds over a thousand files. */
static bool write_file_quickly(Call *call, const char *path, const char *text) {
  char *draft = NULL;
  FILE *stream = platform_draft_open(path, &draft);
  bool written = stream && fputs(text, stream) >= 0;
  if (stream) {
    written &= fclose(stream) == 0;
    written = platform_draft_end(draft, written ? path : NULL);
  }
  return written || cli_fail(call, SKM_IO_ERROR, "cannot write %s: %s", path, strerror(errno));
}

static void list_omissions(const skm_import *import) {
  for (int i = 0; i < skm_import_omission_count(import); i++)
    cli_note("left out: %s", skm_import_omission(import, i));
}

static bool write_one(Call *call, const skm_import *import) {
  const char *path = cli_text(call, "--output");
  list_omissions(import);
  return write_file(call, path ? path : "-", skm_import_file_text(import, 0));
}

static bool write_all(Call *call, const skm_import *import, const Destination *destination) {
  const char *folder = destination->folder;
  if (*folder && !platform_make_folder(folder))
    return cli_fail(call, SKM_IO_ERROR, "cannot make the folder %s: %s", folder, strerror(errno));
  list_omissions(import);
  int count = skm_import_file_count(import);
  for (int i = 0; i < count; i++) {
    char path[2 * LONGEST_PATH];
    snprintf(path, sizeof path, "%s%s", folder, skm_import_file_name(import, i));
    if (!(i == 0 ? write_file : write_file_quickly)(call, path, skm_import_file_text(import, i)))
      return false;
  }
  cli_note("wrote %s%s and %d fight%s beside it", folder, skm_import_file_name(import, 0), count - 1,
           count == 2 ? "" : "s");
  return true;
}

static bool import_rpgmaker(Call *call, skm_import **import) {
  int party[MOST_LISTED];
  skm_rpgmaker_options options = {.size = sizeof options, .party = party};
  Destination destination = {0};
  if (!refuse_flags(call, (const char *[]){"--monster", NULL}) ||
      !cli_int(call, "--troop", 1, LARGEST_ID, &options.troop) ||
      !cli_int(call, "--level", 1, LARGEST_ID, &options.level) ||
      !read_party(call, party, &options.party_count) ||
      (!options.troop && !find_destination(call, &destination)))
    return false;
  options.database = destination.first_name;
  if (skm_import_rpgmaker(call->arguments[1], &options, import, &call->error) != SKM_OK)
    return false;
  return options.troop ? write_one(call, *import) : write_all(call, *import, &destination);
}

/* An skm_include_fn that hands over what the command has read. */
static bool supply_text(void *context, const char *path, const skm_writer *sink) {
  (void)path;
  const BundledFile *file = context;
  return sink->write(sink->context, file->text, file->size);
}

static bool import_srd(Call *call, skm_import **import) {
  enum { LARGEST_FILE = 64 << 20 };
  const char *monsters[MOST_LISTED];
  BundledFile file = {.path = strcmp(call->arguments[1], "-") == 0 ? "<stdin>" : call->arguments[1]};
  skm_srd_options options = {
      .size = sizeof options, .read = supply_text, .read_context = &file, .monsters = monsters};
  if (cli_nth_text(call, "--monster", MOST_LISTED))
    return cli_fail(call, SKM_OVER_LIMIT, "--monster can be given at most %d times", MOST_LISTED);
  for (int i = 0; cli_nth_text(call, "--monster", i); i++)
    monsters[options.monster_count++] = cli_nth_text(call, "--monster", i);
  char *text = NULL;
  if (!refuse_flags(call, (const char *[]){"--troop", "--level", "--party", NULL}) ||
      !cli_read_file(call, call->arguments[1], LARGEST_FILE, &text, &file.size))
    return false;
  file.text = text;
  skm_status status = skm_import_srd(file.path, &options, import, &call->error);
  free(text);
  return status == SKM_OK && write_one(call, *import);
}

static bool run(Call *call) {
  bool is_srd = strcmp(call->arguments[0], "srd") == 0;
  if (!is_srd && strcmp(call->arguments[0], "rpgmaker") != 0) {
    cli_fail(call, SKM_BAD_INPUT, "cannot import from '%s'", call->arguments[0]);
    return cli_hint(call,
                    "the sources are rpgmaker and srd; a CSV stat sheet goes under `include:` as it is");
  }
  skm_import *import = NULL;
  bool done = is_srd ? import_srd(call, &import) : import_rpgmaker(call, &import);
  skm_import_free(import);
  return done;
}

const Command import_command = {
    .name = "import",
    .arguments = "rpgmaker DIR | srd FILE",
    .summary = "turn a game's own data into fight files",
    .description =
        "rpgmaker reads an RPG Maker MV or MZ project, or its data folder. With --troop it writes one fight. "
        "Without, it writes the shared database and a fight for each troop into the folder that -o names.\n"
        "srd reads 5e monsters in the JSON of the SRD database, and writes a bestiary to include, with d20 "
        "rules and an example party. With --monster it writes a fight against that party.\n"
        "What is left out is listed on standard error and in the file.",
    .examples =
        "skirmish import rpgmaker MyGame --troop 4 --level 10 -o boss.yaml\n"
        "skirmish import rpgmaker MyGame -o fights\n"
        "skirmish import srd 5e-SRD-Monsters.json --monster 'goblin x4' --monster ogre -o ambush.yaml",
    .words = "rpgmaker srd",
    .section = SECTION_FILES,
    .rank = 2,
    .fewest_arguments = 2,
    .most_arguments = 2,
    .takes = TAKES_OUTPUT,
    .flags =
        (const Flag[]){
            {"--troop", "ID", "rpgmaker: the troop to fight"},
            {"--level", "N", "rpgmaker: the party's level (default: as the game starts)"},
            {"--party", "IDS", "rpgmaker: the actors, such as 1,2,3 (default: the starting party)"},
            {"--monster", "NAME", "srd: a monster to fight, such as 'goblin x4'; may be repeated"},
            {0}},
    .opens_output = true,
    .run = run,
};
