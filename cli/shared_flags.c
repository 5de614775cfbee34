/* The flags that mean the same on every command. */
#include "dispatch.h"
#include "platform.h"
#include "player_flag.h"

#include <string.h>

enum { MOST_THREADS = 256, MOST_TURNS = 1000000000 };

static const struct {
  unsigned group; /* 0 for every command */
  Flag flag;
} shared_flags[] = {
    {TAKES_FIGHT, {"--set", "NAME=VALUE", "change a param, shared.STAT, FIGHTER.STAT or ACTION.ROW"}},
    {TAKES_FIGHT, {"--heroes", "LIST", "fight with these heroes, such as 'knight, archer x2'"}},
    {TAKES_FIGHT, {"--monsters", "LIST", "fight these monsters, as one wave"}},
    {TAKES_FIGHT, {"--goal", "FORMULA", "what perfect heroes make as high as they can (default: won)"}},
    {TAKES_FIGHT, {"--best", "WHO", "let a fighter, heroes or monsters play perfectly"}},
    {TAKES_FIGHT, {"--random", "WHO", "let a fighter, heroes or monsters play at random"}},
    {TAKES_METHOD, {"--exact", NULL, "solve, however long it takes"}},
    {TAKES_SAMPLE, {"--simulate", NULL, "sample fights, even if solving would fit"}},
    {TAKES_METHOD, {"--search", NULL, "let the search player stand in for perfect play"}},
    {TAKES_METHOD, {"--effort", "N", "the search player's strength, 1 to 5 (default 2)"}},
    {TAKES_METHOD, {"--player", "FILE", "play by what `skirmish train` wrote, in place of solving"}},
    {TAKES_SAMPLE, {"--fights", "N", "how many fights to sample"}},
    {TAKES_SAMPLE, {"--precision", "CHANCE", "sample until the error is this small, such as 0.1%"}},
    {TAKES_SAMPLE, {"--max-turns", "N", "call a sampled fight this long a draw (default 10000)"}},
    {TAKES_ONLY_WIN, {"--only-win", NULL, "skip every figure but the chance of a win"}},
    {TAKES_FIGHT, {"--seed", "N", "the seed of the dice (default 1)"}},
    {TAKES_FIGHT, {"--threads", "N", "how many threads to use (default: all cores)"}},
    {TAKES_FIGHT, {"--memory", "SIZE", "the most that the solver may take, such as 512M"}},
    {TAKES_JSON, {"--json", NULL, "write JSON"}},
    {TAKES_CSV, {"--csv", NULL, "write CSV"}},
    {TAKES_OUTPUT, {"--output", "FILE", "write to FILE, replacing it whole or not at all"}},
    {0, {"--help", NULL, "show this help"}},
};

static bool has_own(const Command *command, const char *name) {
  for (const Flag *flag = command->flags; flag && flag->name; flag++)
    if (strcmp(flag->name, name) == 0)
      return true;
  return false;
}

const Flag *cli_flag_at(const Command *command, int index) {
  for (const Flag *flag = command->flags; flag && flag->name; flag++)
    if (index-- == 0)
      return flag;
  for (size_t i = 0; i < sizeof shared_flags / sizeof *shared_flags; i++) {
    bool taken = !shared_flags[i].group || (command->takes & shared_flags[i].group);
    if (taken && !has_own(command, shared_flags[i].flag.name) && index-- == 0)
      return &shared_flags[i].flag;
  }
  return NULL;
}

/* Such as 512M, 1.5G, 2GiB or 64 kb. */
static bool parse_size(const char *text, double *bytes) {
  char digits[32];
  size_t length = strspn(text, "0123456789.");
  snprintf(digits, sizeof digits, "%.*s", (int)length, text);
  if (length >= sizeof digits || !skm_number_parse(digits, bytes))
    return false;
  const char *unit = text + length + strspn(text + length, " ");
  static const char prefixes[] = "KkMmGgTt";
  const char *prefix = *unit ? strchr(prefixes, *unit) : NULL;
  if (prefix) {
    *bytes *= (double)(UINT64_C(1) << ((prefix - prefixes) / 2 + 1) * 10);
    unit += unit[1] == 'i' ? 2 : 1;
  }
  return !*unit || strcmp(unit, "B") == 0 || strcmp(unit, "b") == 0;
}

static bool read_memory(Call *call) {
  const char *text = cli_text(call, "--memory");
  double bytes = 0;
  if (text && !(parse_size(text, &bytes) && bytes >= 1024 && bytes <= 0x1p60))
    return cli_fail(call, SKM_BAD_INPUT, "--memory takes a size such as 512M or 4G, not `%s`", text);
  call->options.memory = !text && cli_has(call, "--exact") ? platform_memory() / 2 : (uint64_t)bytes;
  return true;
}

static bool read_precision(Call *call) {
  const char *text = cli_text(call, "--precision");
  double *precision = &call->options.precision;
  if (text && !(skm_number_parse(text, precision) && *precision >= 1e-6 && *precision <= 0.5))
    return cli_fail(call, SKM_BAD_INPUT, "--precision takes a chance from 0.0001%% to 50%%, not `%s`", text);
  return true;
}

static skm_approach approach(const Call *call) {
  if (cli_has(call, "--exact"))
    return SKM_SOLVE;
  if (cli_has(call, "--search"))
    return SKM_SEARCH;
  return cli_has(call, "--simulate") ? SKM_SIMULATE : SKM_AUTOMATIC;
}

bool cli_read_shared_flags(Call *call) {
  call->json = cli_has(call, "--json");
  call->csv = cli_has(call, "--csv");
  skm_odds_options *options = &call->options;
  *options = (skm_odds_options){.size = sizeof *options,
                                .approach = approach(call),
                                .threads = platform_cores(),
                                .seed = 1,
                                .progress = cli_progress,
                                .only_win = cli_has(call, "--only-win")};
  if (options->threads > MOST_THREADS)
    options->threads = MOST_THREADS;
  return cli_not_both(call, "--json", "--csv") && cli_not_both(call, "--exact", "--simulate") &&
         cli_not_both(call, "--exact", "--search") && cli_not_both(call, "--fights", "--precision") &&
         cli_count(call, "--seed", 0, UINT64_MAX, &options->seed) &&
         cli_count(call, "--fights", 1, UINT64_C(1000000000000), &options->fights) &&
         cli_int(call, "--threads", 1, MOST_THREADS, &options->threads) &&
         cli_int(call, "--effort", 1, 5, &options->effort) &&
         cli_int(call, "--max-turns", 1, MOST_TURNS, &options->max_turns) && read_precision(call) &&
         read_memory(call) && cli_read_player_flag(call);
}
