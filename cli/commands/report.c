#include "balancing.h"

#include "platform.h"
#include <stdlib.h>

static bool run(Call *call) {
  if (!call->output.path && platform_is_terminal(stdout))
    return cli_fail(call, SKM_BAD_INPUT, "`report` writes a web page: say where, as in -o report.html");
  Balancing balancing;
  size_t count = 0;
  const char **vary = cli_all_texts(call, "--vary", &count);
  bool ok = vary && cli_read_balancing(call, &balancing) &&
            cli_load(call, call->arguments[0], &call->definition) &&
            skm_report(call->definition, vary, count, &balancing.options, &call->out, &call->error) == SKM_OK;
  free((void *)vary);
  return ok;
}

const Command report_command = {
    .name = "report",
    .arguments = "FIGHT",
    .summary = "one web page with the charts, to send to your team",
    .description =
        "Writes a page that needs no other file and no network: the verdict, outcomes, rounds, hp over time, "
        "the skill gap, action use, the worth of each stat and a sample fight. One --vary adds a curve, and "
        "two "
        "a heat map.",
    .examples = "skirmish report troll-bridge -o troll.html\n"
                "skirmish report troll-bridge --vary troll.hp=80..160:5 -o troll.html",
    .section = SECTION_BALANCE,
    .rank = 6,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .takes = TAKES_ODDS | TAKES_OUTPUT,
    .flags = (const Flag[]){VARY_FLAG, CHART_FLAG, {0}},
    .run = run,
};
