/* `skirmish play`: seats the players, in a new fight or a recorded one, and hands over to the game. */
#include "play/game.h"

#include <string.h>

static const char usual_fight[] = "troll-bridge";
static const char *const side_names[] = {[SKM_HEROES] = "heroes", [SKM_MONSTERS] = "monsters"};

static bool set_tactics(Call *call, skm_definition *definition, const char *who, skm_tactics tactics) {
  return skm_definition_set_tactics(definition, who, tactics, &call->error) == SKM_OK;
}

/* The person's fighters count as perfect players, so that a hint assumes good play from then on. */
static bool free_the_chosen(Call *call, skm_definition *definition) {
  if (!cli_has(call, "--as"))
    return set_tactics(call, definition, "heroes", SKM_TACTICS_BEST);
  const char *who = NULL;
  for (int i = 0; (who = cli_nth_text(call, "--as", i)); i++)
    if (!set_tactics(call, definition, who, SKM_TACTICS_BEST))
      return false;
  return true;
}

/* A fight in which only the person's fighters are `best`: the library knows whom a name stands for. */
static bool compile_seating(Call *call, skm_fight **seating) {
  skm_definition *definition = NULL;
  bool ok = skm_definition_copy(call->definition, &definition, &call->error) == SKM_OK &&
            set_tactics(call, definition, "heroes", SKM_TACTICS_RANDOM) &&
            set_tactics(call, definition, "monsters", SKM_TACTICS_RANDOM) &&
            free_the_chosen(call, definition) &&
            skm_fight_compile(definition, seating, &call->error) == SKM_OK;
  skm_definition_free(definition);
  return ok;
}

static bool is_seated(const skm_fight *seating, int fighter) {
  return skm_fight_fighter(seating, fighter)->tactics == SKM_TACTICS_BEST;
}

static bool set_opponent(Call *call, const skm_fight *seating) {
  bool played[2] = {false, false};
  for (int fighter = 0; fighter < skm_fight_count(seating, SKM_KIND_FIGHTER); fighter++)
    played[skm_fight_fighter(seating, fighter)->side] |= is_seated(seating, fighter);
  const char *strength = cli_text(call, "--opponent");
  if (!played[SKM_HEROES] && !played[SKM_MONSTERS])
    return cli_fail(call, SKM_BAD_INPUT, "--as names nobody who takes part in the fight");
  if (!strength)
    return true;
  if (played[SKM_HEROES] && played[SKM_MONSTERS])
    return cli_fail(call, SKM_BAD_INPUT, "--opponent has no side to play, since --as takes both");
  skm_tactics tactics = strcmp(strength, "random") == 0    ? SKM_TACTICS_RANDOM
                        : strcmp(strength, "perfect") == 0 ? SKM_TACTICS_BEST
                                                           : SKM_TACTICS_WRITTEN;
  return set_tactics(call, call->definition, side_names[played[SKM_HEROES] ? SKM_MONSTERS : SKM_HEROES],
                     tactics);
}

static bool begin(Match *match, const char *name) {
  Call *call = match->call;
  skm_fight *seating = NULL;
  bool ok = cli_load(call, name, &call->definition) && compile_seating(call, &seating) &&
            set_opponent(call, seating) && free_the_chosen(call, call->definition) &&
            skm_fight_compile(call->definition, &call->fight, &call->error) == SKM_OK &&
            match_start(match, call->options.seed);
  for (int fighter = 0; ok && fighter < skm_fight_count(seating, SKM_KIND_FIGHTER); fighter++)
    skm_record_set_human(match->record, fighter, is_seated(seating, fighter));
  skm_fight_free(seating);
  return ok;
}

static bool resume(Match *match, const char *path) {
  static const char *const settled[] = {"--as", "--opponent", "--set", "--best", "--random", "--seed"};
  Call *call = match->call;
  if (call->argument_count > 0)
    return cli_fail(call, SKM_BAD_INPUT, "--resume takes no fight, since the record holds its own");
  for (size_t i = 0; i < sizeof settled / sizeof *settled; i++)
    if (cli_has(call, settled[i]))
      return cli_fail(call, SKM_BAD_INPUT, "%s cannot change a fight that --resume goes on with", settled[i]);
  if (!match_read(match, path))
    return false;
  for (int fighter = 0; fighter < skm_fight_count(match->fight, SKM_KIND_FIGHTER); fighter++)
    if (skm_record_is_human(match->record, fighter))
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
  Game game = {.match = {.call = call},
               .record_path = cli_has(call, "--record") ? cli_text(call, "--record") : resumed,
               .hints = cli_has(call, "--hints"),
               .reviews = !cli_has(call, "--no-review")};
  bool ok = match_check_record_flag(call) &&
            (resumed ? resume(&game.match, resumed) : begin(&game.match, name)) && game_play(&game);
  match_free(&game.match);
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
