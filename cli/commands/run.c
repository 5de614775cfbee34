/* `skirmish run`: one fight, told blow by blow. */
#include "play/screen.h"

#include <skirmish/story.h>
#include <string.h>

/* SKM_OPEN if `name` is NULL. */
static skm_outcome outcome_named(const char *name) {
  for (skm_outcome outcome = SKM_WIN; name && outcome <= SKM_DRAW; outcome++)
    if (strcmp(skm_outcome_name(outcome), name) == 0)
      return outcome;
  return SKM_OPEN;
}

/* The story up to a script error helps to find its cause. */
static bool tell_failure(Match *match) {
  Call *call = match->call;
  skm_error cause = call->error;
  if (cause.status == SKM_OVER_LIMIT && !cause.file[0] && !cause.hint[0] && cli_has(call, "--until"))
    return cli_hint(call, "`skirmish odds` says how likely one is, and --tries N looks further");
  if (cause.file[0])
    screen_record(match);
  call->error = cause;
  return false;
}

static bool run_match(Match *match) {
  Call *call = match->call;
  const char *outcome = cli_text(call, "--until");
  uint64_t tries = 0;
  int max_turns = USUAL_MAX_TURNS;
  if (!cli_count(call, "--tries", 1, UINT64_C(1000000000000), &tries) ||
      !cli_int(call, "--max-turns", 1, MOST_MATCH_TURNS, &max_turns) || !match_check_record_flag(call))
    return false;
  if (!outcome && cli_has(call, "--tries"))
    return cli_fail(call, SKM_BAD_INPUT, "--tries goes with --until");
  call->options.max_turns = max_turns;
  if (!match_start(match, call->arguments[0], (skm_match_options){0}))
    return false;
  if (skm_match_play_out(match->match, outcome_named(outcome), tries, &call->error) != SKM_OK)
    return tell_failure(match);
  if (!match_write(match, cli_text(call, "--record")) || !screen_record(match) || !screen_ending(match))
    return false;
  if (match_is_open(match))
    cli_warn("the fight was still open after %d turns; --max-turns N lets it go on", max_turns);
  return true;
}

static bool run(Call *call) {
  Match match = {.call = call};
  bool ok = run_match(&match);
  skm_match_free(match.match);
  return ok;
}

const Command run_command = {
    .name = "run",
    .arguments = "FIGHT",
    .summary = "one fight, told blow by blow",
    .description =
        "Plays one fight on the dice of --seed, and tells each move with the rolls and the tactic rule "
        "behind it. Fighters without tactics play perfectly, or by the search player if the fight is "
        "too large to solve.\n"
        "With --until it tries one seed after another, and tells the first fight that ends that way. "
        "With --json it writes one event a line.",
    .examples = "skirmish run troll-bridge\n"
                "skirmish run troll-bridge --until win --record win.rec\n"
                "skirmish run troll-bridge --seed 7 --json",
    .section = SECTION_FIGHTS,
    .rank = 20,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .takes = TAKES_FIGHT | TAKES_METHOD | TAKES_JSON | TAKES_OUTPUT,
    .flags = (const Flag[]){{"--until", "win|loss|draw", "find a fight that ends so for the heroes"},
                            {"--tries", "N", "how many seeds --until may try (default 100000)"},
                            {"--max-turns", "N", "stop a fight this long (default 10000)"},
                            {"--record", "FILE", "also write a record, for `skirmish replay`"},
                            {0}},
    .run = run,
};
