#include "balancing.h"

static skm_status open_fight(void *context, const char *name, skm_definition **definition, skm_error *error) {
  Call *call = context;
  FightSource source;
  if (cli_find_fight(call, name, &source) &&
      skm_definition_load_file(source.path, &source.options, definition, &call->error) == SKM_OK &&
      cli_check_overwrites(call) && cli_apply_flags(call, *definition))
    return SKM_OK;
  skm_definition_free(*definition);
  *definition = NULL;
  *error = call->error;
  return error->status;
}

static bool run(Call *call) {
  Balancing balancing;
  bool passed = false;
  if (!cli_read_balancing(call, &balancing) ||
      skm_check(call->arguments, (size_t)call->argument_count, open_fight, call, &balancing.options,
                &call->out, &passed, &call->error) != SKM_OK)
    return false;
  if (!passed && call->exit_status == 0)
    call->exit_status = EXIT_UNMET;
  return true;
}

const Command check_command = {
    .name = "check",
    .arguments = "FIGHT...",
    .summary = "find mistakes, and test each file's `expect` ranges",
    .description =
        "Reports each file's errors and warnings, plays it to find actions, rules and fighters that never do "
        "anything, and tests its `expect` ranges. A sampled figure gets more fights before it fails on "
        "noise.\n"
        "The exit status is 1 if a range is missed, and 2 or more if a file has an error.",
    .examples = "skirmish check troll-bridge\n"
                "skirmish check fights/*.yaml --strict",
    .section = SECTION_BALANCE,
    .rank = 5,
    .fewest_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .takes = TAKES_ODDS | TAKES_JSON | TAKES_CSV | TAKES_OUTPUT,
    .flags = (const Flag[]){{"--strict", NULL, "fail on a warning too"}, {0}},
    .run = run,
};
