/* `skirmish replay`: plays a record back, checking it. */
#include "play/review.h"
#include "play/screen.h"

static bool run(Call *call) {
  Match match = {.call = call};
  bool ok = cli_not_both(call, "--json", "--review") && match_read(&match, call->arguments[0]) &&
            screen_record(&match) && screen_ending(&match) &&
            (!cli_has(call, "--review") || review_moves(&match));
  skm_match_free(match.match);
  return ok;
}

const Command replay_command = {
    .name = "replay",
    .arguments = "FILE",
    .summary = "play a record back, checking it",
    .description =
        "Tells the fight in a record that `run` or `play` wrote with --record. The record holds its own "
        "copy of the fight, so no other file is needed.\n"
        "Each move is played again and checked. If the record is damaged, or the fight goes another "
        "way, the error names the turn.",
    .examples = "skirmish replay game.rec\n"
                "skirmish replay game.rec --review",
    .section = SECTION_FIGHTS,
    .rank = 50,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .takes = TAKES_METHOD | TAKES_JSON | TAKES_OUTPUT,
    .flags = (const Flag[]){{"--review", NULL, "also list the player's moves that cost most"}, {0}},
    .run = run,
};
