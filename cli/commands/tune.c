#include "balancing.h"

static bool run(Call *call) {
  const char *vary = cli_text(call, "--vary");
  const char *target = cli_text(call, "--target");
  if (!vary || !target || cli_nth_text(call, "--vary", 1) || cli_nth_text(call, "--target", 1)) {
    cli_fail(call, SKM_BAD_INPUT, "`tune` needs one --vary and one --target");
    return cli_hint(call, "for example: --vary troll.hp=50..200 --target win=70%%");
  }
  Balancing balancing;
  skm_tuning *tuning = NULL;
  if (!cli_read_balancing(call, &balancing) || !cli_load(call, call->arguments[0], &call->definition) ||
      skm_tuning_compute(call->definition, vary, target, &balancing.options, &tuning, &call->error) != SKM_OK)
    return false;
  bool ok = skm_tuning_write(tuning, &balancing.style, &call->out, &call->error) == SKM_OK;
  bool is_text = !call->json && !call->csv;
  if (ok && is_text && tuning->tried_count < skm_axis_count(tuning->axis))
    ok = cli_print(call, "--all tries every one.\n");
  if (ok && !tuning->met && (!is_text || call->output.path))
    cli_note("skirmish: no value was found that reaches %s; the output has the nearest", target);
  call->exit_status = tuning->met ? 0 : EXIT_UNMET;
  skm_tuning_free(tuning);
  return ok;
}

const Command tune_command = {
    .name = "tune",
    .arguments = "FIGHT",
    .summary = "the value that meets a target, such as win=70%",
    .description =
        "With =, finds the value that comes closest. With >= or <=, finds the one at the edge of those that "
        "meet the target; quote such a target for the shell.\n"
        "The exit status is 1 if nothing in the range reaches it.",
    .examples = "skirmish tune troll-bridge --vary troll.hp=50..200 --target win=70%\n"
                "skirmish tune troll-bridge --vary knight.atk=5..30 --target 'rounds<=5'",
    .section = SECTION_BALANCE,
    .rank = 2,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .takes = TAKES_ODDS | TAKES_ONLY_WIN | TAKES_JSON | TAKES_CSV | TAKES_OUTPUT,
    .flags =
        (const Flag[]){VARY_FLAG,
                       {"--target", "TARGET", "win, loss, draw, rounds, goal or a measure, then =, >= or <="},
                       {"--all", NULL, "try every value, for a curve that may rise and fall"},
                       {0}},
    .run = run,
};
