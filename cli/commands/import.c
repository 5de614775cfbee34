#include "import/sources.h"

#include <string.h>

bool cli_import_refuse_flags(Call *call, const char *const *flags) {
  for (; *flags; flags++)
    if (cli_has(call, *flags))
      return cli_fail(call, SKM_BAD_INPUT, "%s does not apply to `import %s`", *flags, call->arguments[0]);
  return true;
}

bool cli_import_write_file(Call *call, const char *path, const char *text) {
  OutputFile file;
  if (!cli_output_open(call, path, &file))
    return false;
  skm_writer writer = cli_output_writer(&file);
  writer.write(writer.context, text, strlen(text));
  return cli_output_keep(call, &file);
}

void cli_import_list_omissions(const skm_import *import) {
  for (int i = 0; i < skm_import_omission_count(import); i++)
    cli_note("left out: %s", skm_import_omission(import, i));
}

bool cli_import_write_one(Call *call, const skm_import *import) {
  const char *path = cli_text(call, "--output");
  cli_import_list_omissions(import);
  return cli_import_write_file(call, path ? path : "-", skm_import_file_text(import, 0));
}

static bool run(Call *call) {
  if (strcmp(call->arguments[0], "book") == 0)
    return cli_import_book(call);
  bool is_srd = strcmp(call->arguments[0], "srd") == 0;
  if (!is_srd && strcmp(call->arguments[0], "rpgmaker") != 0) {
    cli_fail(call, SKM_BAD_INPUT, "cannot import from '%s'", call->arguments[0]);
    return cli_hint(call, "the sources are rpgmaker and srd; a stat sheet goes under `include:` as it is");
  }
  if (is_srd && !cli_import_refuse_flags(call, (const char *[]){"--equip", "--tactics", NULL}))
    return false;
  skm_import *import = NULL;
  bool done = is_srd ? cli_import_srd(call, &import) : cli_import_rpgmaker(call, &import);
  skm_import_free(import);
  return done;
}

const Command import_command = {
    .name = "import",
    .arguments = "rpgmaker DIR | srd FILE | book NAME",
    .summary = "turn a game's own data into fight files",
    .description =
        "rpgmaker reads an RPG Maker MV or MZ project, or its data folder. With --troop it writes one fight. "
        "Without, it writes the shared database and a fight for each troop into the folder that -o names.\n"
        "srd reads 5e monsters in the JSON of 5e-bits, Open5e or 5etools, and writes a bestiary to include. "
        "With "
        "--monster or --day it writes a fight against a party.\n"
        "book prints a file of the d20 rule book that those fights build on, such as d20 or d20-spells.\n"
        "What is left out is listed on standard error and in the file.",
    .examples =
        "skirmish import rpgmaker MyGame --troop 4 --level 10 -o boss.yaml\n"
        "skirmish import rpgmaker MyGame -o fights\n"
        "skirmish import srd monsters.json --monster lich --party 'fighter 11, wizard 11' -o lich.yaml\n"
        "skirmish import srd monsters.json --day 'goblin x4 + ogre; short rest; troll' -o day.yaml",
    .words = "rpgmaker srd book",
    .section = SECTION_FILES,
    .rank = 2,
    .fewest_arguments = 2,
    .most_arguments = 2,
    .takes = TAKES_OUTPUT,
    .flags =
        (const Flag[]){
            {"--troop", "ID", "rpgmaker: the troop to fight"},
            {"--level", "N", "rpgmaker: the party's level (default: as the game starts)"},
            {"--party", "LIST",
             "rpgmaker: the actors, such as 1,2,3; srd: such as 'fighter 5, wizard 5 ac=15'"},
            {"--equip", "[ACTOR=]GEAR",
             "rpgmaker: wear the best of a list, `all` or `price<=N`; may be repeated"},
            {"--tactics", "attack|sensible", "rpgmaker: how the heroes play (default: attack)"},
            {"--monster", "NAME", "srd: a monster to fight, such as 'goblin x4'; may be repeated"},
            {"--day", "LIST", "srd: encounters and rests, such as 'goblin x4 + ogre; short rest; troll'"},
            {0}},
    .opens_output = true,
    .run = run,
};
