#include "classic.h"

static bool run(Call *call) {
  return cli_answer_files(call, skm_duel_answer_stream);
}

const Command duel_command = {
    .name = "duel",
    .arguments = "[FILE...]",
    .summary = "the mana duel, with both playing perfectly",
    .description =
        "Names the winner of each duel in the files, or on standard input. Two players take turns. An "
        "ability "
        "costs mana and takes hp; the plain attack takes 1 hp and restores 5 mana, up to the starting mana.\n"
        "A case is `name hp mana` of the one who starts, the same for the other, and then for each in turn a "
        "count n, n damages and n costs, with any white space between them.",
    .examples = "echo 'Ann 12 10  Bo 9 4  1 5 6  1 7 4' | skirmish duel --log\n"
                "skirmish duel cases.txt --json",
    .section = SECTION_CLASSIC,
    .rank = 2,
    .most_arguments = ANY_NUMBER,
    .takes = TAKES_JSON | TAKES_OUTPUT,
    .flags = (const Flag[]){{"--log", NULL, "show the winner's moves"}, {0}},
    .run = run,
};
