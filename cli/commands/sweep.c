#include "balancing.h"

#include <stdlib.h>

static bool run(Call *call) {
  if (!cli_has(call, "--vary"))
    return cli_fail(call, SKM_BAD_INPUT,
                    "`sweep` needs --vary NAME=A..B, such as --vary troll.hp=100..200:10");
  size_t count = 0;
  const char **vary = cli_all_texts(call, "--vary", &count);
  bool ok = vary && cli_run_points(call, skm_sweep, vary, count);
  free((void *)vary);
  return ok;
}

const Command sweep_command = {
    .name = "sweep",
    .arguments = "FIGHT",
    .summary = "the odds over a range or a grid of values",
    .description =
        "Works out the odds at every point, on all cores. One --vary gives a chart, and more give heat maps. "
        "A * marks the breakpoints, where one more point moves the odds most.\n"
        "A point that fails is reported with its values, and the rest are kept.",
    .examples = "skirmish sweep troll-bridge --vary troll.hp=80..160:10\n"
                "skirmish sweep troll-bridge --vary knight.atk=7..12 --vary troll.def=3..9 --csv",
    .section = SECTION_BALANCE,
    .rank = 1,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .takes = TAKES_ODDS | TAKES_ONLY_WIN | TAKES_JSON | TAKES_CSV | TAKES_OUTPUT,
    .flags = (const Flag[]){VARY_FLAG, CHART_FLAG, SHARD_FLAG, RESUME_FLAG, {0}},
    .opens_output = true,
    .run = run,
};
