/* `skirmish train`: trains the search player once, and writes it down. */
#include "cli.h"
#include <skirmish/trained.h>

static bool run(Call *call) {
  skm_trained *trained = NULL;
  bool ok = cli_int(call, "--effort", 1, 5, &call->options.effort) &&
            cli_open_fight(call, call->arguments[0]) &&
            skm_trained_create(call->fight, &call->options, &trained, &call->error) == SKM_OK &&
            skm_trained_write(trained, &call->out, &call->error) == SKM_OK;
  skm_trained_free(trained);
  return ok;
}

const Command train_command = {
    .name = "train",
    .arguments = "FIGHT",
    .summary = "train the search player once, and keep it",
    .description =
        "Trains the search player for the fighters that play perfectly, and writes it as text. Other "
        "commands "
        "take the file with --player, and then start at once. A game can ship it as its boss's AI.\n"
        "The player knows fighters, actions and stats by name, so it still plays after their numbers change.",
    .examples = "skirmish train troll-bridge --best troll --effort 1 -o troll.player",
    .section = SECTION_FIGHTS,
    .rank = 60,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .takes = TAKES_FIGHT | TAKES_OUTPUT,
    .flags = (const Flag[]){{"--effort", "N", "how long to train, 1 to 5 (default 2)"}, {0}},
    .run = run,
};
