#include "balancing.h"

static bool write_odds(Call *call, const skm_style *style) {
  skm_odds *odds = NULL;
  if (skm_fight_compile(call->definition, &call->fight, &call->error) != SKM_OK ||
      skm_odds_compute(call->fight, &call->options, &odds, &call->error) != SKM_OK)
    return false;
  if (odds->unfinished > 0)
    cli_warn("%llu of the sampled fights reached the limit on turns unfinished, and count as draws; raise "
             "--max-turns if they would end",
             (unsigned long long)odds->unfinished);
  skm_status status = skm_odds_write(call->fight, odds, style, &call->out, &call->error);
  skm_odds_free(odds);
  return status == SKM_OK;
}

static bool run(Call *call) {
  Balancing balancing;
  if (!cli_not_both(call, "--details", "--only-win") || !cli_not_both(call, "--details", "--shard") ||
      !cli_read_balancing(call, &balancing) || !cli_load(call, call->arguments[0], &call->definition))
    return false;
  if (cli_has(call, "--details"))
    return skm_explain(call->definition, &balancing.options, &call->out, &call->error) == SKM_OK;
  if (cli_has(call, "--shard"))
    return skm_odds_shard(call->definition, &balancing.options, &call->out, &call->error) == SKM_OK;
  return write_odds(call, &balancing.style);
}

const Command odds_command = {
    .name = "odds",
    .arguments = "FIGHT",
    .summary = "the chance of a win, exact where that fits",
    .description =
        "Gives the chances of a win, a loss and a draw, the rounds, who survives and the file's measures. "
        "It solves the fight exactly if that takes a few seconds at most, else it simulates, and it says "
        "which.\n"
        "FIGHT is a fight file, or the name of a bundled example.",
    .examples = "skirmish odds troll-bridge\n"
                "skirmish odds troll-bridge --best heroes --set troll.hp=150\n"
                "skirmish odds troll-bridge --details",
    .section = SECTION_FIGHTS,
    .rank = 1,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .takes = TAKES_ODDS | TAKES_ONLY_WIN | TAKES_JSON | TAKES_CSV | TAKES_OUTPUT,
    .flags = (const Flag[]){{"--details", NULL, "add distributions, action use and the worth of each stat"},
                            SHARD_FLAG,
                            {0}},
    .run = run,
};
