#include "balancing.h"

static bool run(Call *call) {
  if (cli_has(call, "--heroes") || cli_has(call, "--monsters")) {
    cli_fail(call, SKM_BAD_INPUT, "matchups have no sides to swap: everyone fights on both");
    return cli_hint(call, "name those that take part after the file, as in `matchups %s knight troll`",
                    call->arguments[0]);
  }
  return cli_run_points(call, skm_matchups, call->arguments + 1, (size_t)call->argument_count - 1);
}

const Command matchups_command = {
    .name = "matchups",
    .arguments = "FIGHT [FIGHTER...]",
    .summary = "every fighter against every other, with Elo ratings",
    .description =
        "Each pair fights twice, one against one, so that each is the hero once. All the fighters that the "
        "file defines take part, unless some are named.\n"
        "The file's sides, measures, goal, win_if and lose_if play no part.",
    .examples = "skirmish matchups dragon-raid\n"
                "skirmish matchups dragon-raid warrior mage whelp --csv",
    .section = SECTION_BALANCE,
    .rank = 4,
    .fewest_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .takes = TAKES_ODDS | TAKES_JSON | TAKES_CSV | TAKES_OUTPUT,
    .flags = (const Flag[]){SHARD_FLAG, RESUME_FLAG, {0}},
    .opens_output = true,
    .run = run,
};
