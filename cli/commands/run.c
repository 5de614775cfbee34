/* `skirmish run`: one fight, told blow by blow. */
#include "play/screen.h"

#include <inttypes.h>
#include <skirmish/story.h>
#include <string.h>

enum { USUAL_TRIES = 100000 };

/* Unless --tries is given, the search also ends after this many turns in all, since fights may be endless. */
#define USUAL_SEARCH_TURNS UINT64_C(20000000)

static bool play_out(Match *match, uint64_t seed, int max_turns) {
  bool ok = match_start(match, seed);
  while (ok && match_is_open(match) && skm_record_turn(match->record) <= max_turns)
    ok = match_step(match);
  return ok;
}

/* As in `odds`, a fight that is cut off counts as a draw. */
static bool ended_in(const Match *match, const char *outcome) {
  return strcmp(skm_outcome_name(match_is_open(match) ? SKM_DRAW : skm_state_outcome(match_state(match))),
                outcome) == 0;
}

static bool give_up(Call *call, const char *outcome, uint64_t tried) {
  cli_fail(call, SKM_OVER_LIMIT, "no %s in %" PRIu64 " fight%s", outcome, tried, tried == 1 ? "" : "s");
  return cli_hint(call, "`skirmish odds` says how likely one is, and --tries N looks further");
}

/* Leaves the match at the first fight that ends in `outcome`, or in a script error. */
static bool search(Match *match, const char *outcome, uint64_t tries, int max_turns) {
  Call *call = match->call;
  uint64_t most_turns = cli_has(call, "--tries") ? UINT64_MAX : USUAL_SEARCH_TURNS;
  uint64_t tried = 0;
  for (uint64_t turns = 0; tried < tries && turns < most_turns; tried++) {
    if (!play_out(match, call->options.seed + tried, max_turns))
      return false;
    if (ended_in(match, outcome))
      return true;
    turns += (uint64_t)skm_record_turn(match->record);
    cli_progress(NULL, "searching", tried, tries);
  }
  return give_up(call, outcome, tried);
}

/* The story up to a script error helps to find its cause. */
static bool tell_failure(Match *match) {
  Call *call = match->call;
  skm_error cause = call->error;
  if (match->record && cause.file[0])
    screen_record(match);
  call->error = cause;
  return false;
}

static bool run_match(Match *match) {
  Call *call = match->call;
  const char *outcome = cli_text(call, "--until");
  uint64_t tries = USUAL_TRIES;
  int max_turns = USUAL_MAX_TURNS;
  if (!cli_count(call, "--tries", 1, UINT64_C(1000000000000), &tries) ||
      !cli_int(call, "--max-turns", 1, MOST_MATCH_TURNS, &max_turns) || !match_check_record_flag(call))
    return false;
  if (!outcome && cli_has(call, "--tries"))
    return cli_fail(call, SKM_BAD_INPUT, "--tries goes with --until");
  if (!cli_open_fight(call, call->arguments[0]))
    return false;
  if (!(outcome ? search(match, outcome, tries, max_turns) : play_out(match, call->options.seed, max_turns)))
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
  match_free(&match);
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
