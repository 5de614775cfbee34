#include "cli.h"

#include <skirmish/classic.h>
#include <string.h>

static bool run(Call *call) {
  skm_classic_options options = {.size = sizeof options, .json = call->json};
  const char *language = cli_text(call, "--lang");
  if (language)
    options.language = strcmp(language, "es") == 0 ? SKM_SPANISH : SKM_ENGLISH;
  return skm_rule_answer_words(call->arguments, call->argument_count, &options, &call->out, &call->error) ==
         SKM_OK;
}

const Command rule_command = {
    .name = "rule",
    .arguments = "[NAME ARGUMENT...]",
    .summary = "twenty small rules of combat, in English and Spanish",
    .description =
        "Applies one rule of the rule book, or lists them all. A rule answers to its English and its "
        "Spanish name, in that language. Words may be in either, with or without accents, and "
        "percentages run from 0 to 100.",
    .examples = "skirmish rule elemental-damage fire plant 15\n"
                "skirmish rule clasificarRarezaLoot 4.5%\n"
                "skirmish rule",
    .words =
        "life-status can-drink dodge cast elemental-damage critical-damage shield loot-rarity status-effect "
        "parry lifesteal dungeon-access weapon-price pvp-rank fall-damage can-equip boss-phase stealth "
        "armor-effect reward",
    .section = SECTION_CLASSIC,
    .rank = 3,
    .most_arguments = ANY_NUMBER,
    .takes = TAKES_JSON | TAKES_OUTPUT,
    .flags = (const Flag[]){{"--lang", "en|es", "the language of the sentence"}, {0}},
    .run = run,
};
