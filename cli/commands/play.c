/* `skirmish play`: seats the players, in a new fight or a recorded one, and hands over to the game. */
#include "play/game.h"

#include <stdlib.h>
#include <string.h>

static const char usual_fight[] = "troll-bridge";

static skm_opponent opponent_of(const char *strength) {
  if (!strength)
    return SKM_OPPONENT_AS_DEFINED;
  if (strcmp(strength, "random") == 0)
    return SKM_OPPONENT_RANDOM;
  return strcmp(strength, "perfect") == 0 ? SKM_OPPONENT_PERFECT : SKM_OPPONENT_SCRIPTED;
}

static bool begin(Match *match, const char *name) {
  Call *call = match->call;
  const char **people = (const char **)calloc((size_t)call->given_count + 1, sizeof *people);
  if (!people)
    return cli_fail_memory(call);
  size_t count = 0;
  while ((people[count] = cli_nth_text(call, "--as", (int)count)))
    count++;
  if (count == 0)
    people[count++] = "heroes";
  skm_match_options options = {
      .people = people, .people_count = count, .opponent = opponent_of(cli_text(call, "--opponent"))};
  bool ok = match_start(match, name, options);
  free((void *)people);
  return ok;
}

static bool resume(Match *match, const char *path) {
  static const char *const settled[] = {"--as",   "--opponent", "--set",    "--heroes", "--monsters",
                                        "--goal", "--best",     "--random", "--seed"};
  Call *call = match->call;
  if (call->argument_count > 0)
    return cli_fail(call, SKM_BAD_INPUT, "--resume takes no fight, since the record holds its own");
  for (size_t i = 0; i < sizeof settled / sizeof *settled; i++)
    if (cli_has(call, settled[i]))
      return cli_fail(call, SKM_BAD_INPUT, "%s cannot change a fight that --resume goes on with", settled[i]);
  if (!match_read(match, path))
    return false;
  for (int fighter = 0; fighter < skm_fight_count(match->fight, SKM_KIND_FIGHTER); fighter++)
    if (skm_record_is_human(match_record(match), fighter))
      return true;
  cli_fail(call, SKM_BAD_INPUT, "nobody plays in %s, since `skirmish run` wrote it", path);
  return cli_hint(call, "`skirmish replay %s` tells that fight", path);
}

static bool run(Call *call) {
  const char *resumed = cli_text(call, "--resume");
  const char *name = call->argument_count > 0 ? call->arguments[0] : usual_fight;
  if (strcmp(resumed ? resumed : name, "-") == 0)
    return cli_fail(call, SKM_BAD_INPUT,
                    "play reads your moves from standard input, so it needs a file here");
  TerminalGame game = {.match = {.call = call},
                       .record_path = cli_has(call, "--record") ? cli_text(call, "--record") : resumed,
                       .hints = cli_has(call, "--hints"),
                       .reviews = !cli_has(call, "--no-review")};
  cli_allow_rewriting(call, resumed);
  bool ok = match_check_record_flag(call) &&
            (resumed ? resume(&game.match, resumed) : begin(&game.match, name)) && game_play(&game);
  skm_match_free(game.match.match);
  if (cli_interrupted())
    call->exit_status = EXIT_INTERRUPTED;
  return ok;
}

const Command play_command = {
    .name = "play",
    .arguments = "[FIGHT]",
    .summary = "fight it yourself in the terminal",
    .description =
        "You choose the heroes' moves from a menu, by number or by name. Type h for each move's odds, u "
        "to take a move back, and q to quit. A review of your costliest moves follows the fight.\n"
        "Without a FIGHT it plays the bundled troll-bridge. With --record the fight is written down "
        "before each of your moves, so that --resume can go on with it after q or Ctrl-C.",
    .examples = "skirmish play\n"
                "skirmish play troll-bridge --hints --opponent perfect --seed 7\n"
                "skirmish play dragon-raid --as dragon --record game.rec\n"
                "skirmish play --resume game.rec",
    .section = SECTION_FIGHTS,
    .rank = 40,
    .most_arguments = 1,
    .takes = TAKES_FIGHT | TAKES_METHOD,
    .flags =
        (const Flag[]){
            {"--as", "WHO", "play a fighter, heroes (the default) or monsters; may be repeated"},
            {"--opponent", "random|scripted|perfect", "how the other side plays (default scripted)"},
            {"--hints", NULL, "show each move's odds from the start"},
            {"--no-review", NULL, "leave out the review, and the solving that it takes"},
            {"--record", "FILE", "keep a record of the fight"},
            {"--resume", "FILE", "go on with a recorded fight"},
            {0}},
    .catches_interrupt = true,
    .run = run,
};
