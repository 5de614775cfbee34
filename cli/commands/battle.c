#include "classic.h"
#include "platform.h"

#include <string.h>

static bool has_settings(const Call *call) {
  for (int i = 0; i < call->argument_count; i++)
    if (strchr(call->arguments[i], '=') && !strchr(call->arguments[i], '/') &&
        platform_path_kind(call->arguments[i]) == PATH_MISSING)
      return true;
  return false;
}

static bool run(Call *call) {
  if (!has_settings(call))
    return cli_answer_files(call, skm_battle_answer_stream);
  skm_classic_options options = cli_classic_options(call);
  return skm_battle_answer_words(call->arguments, call->argument_count, &options, &call->out, &call->error) ==
         SKM_OK;
}

const Command battle_command = {
    .name = "battle",
    .arguments = "[FILE... | KEY=VALUE...]",
    .summary = "hero against monster, with potions",
    .description =
        "Says who wins a fight of a hero against a monster, and in how many rounds. A record has pHP, pATT, "
        "pDEF and pPOT (potions; 0 if left out) for the hero, and mHP, mATT and mDEF for the monster.\n"
        "A blow deals twice the attacker's ATT less the defender's DEF. The hero goes first. From round 2 "
        "on, "
        "at 10 HP or less, he drinks a potion if he has one: he gains 10 HP and takes half of that round's "
        "blow.\n"
        "Records come as arguments, or as JSON, JSON Lines, CSV or TSV from files or standard input.",
    .examples = "skirmish battle pHP=12 pATT=7 pDEF=6 pPOT=2 mHP=30 mATT=8 mDEF=10 --log\n"
                "skirmish battle encounters.csv --json",
    .section = SECTION_CLASSIC,
    .rank = 1,
    .most_arguments = ANY_NUMBER,
    .takes = TAKES_JSON | TAKES_OUTPUT,
    .flags = (const Flag[]){{"--log", NULL, "tell each fight round by round"}, {0}},
    .run = run,
};
