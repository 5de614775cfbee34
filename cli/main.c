/* Finds the command, runs it, and turns what happened into a message and an exit status. */
#include "dispatch.h"
#include "platform.h"
#include "player_flag.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_WIDTH = 80 };

static bool is(const char *word, const char *name) {
  return strcmp(word, name) == 0;
}

static bool find_command(Call *call, const char *name) {
  Suggestion suggestion = {.typed = name};
  for (const Command *const *command = cli_commands; *command; command++) {
    if (is(name, (*command)->name)) {
      call->command = *command;
      return true;
    }
    cli_suggest(&suggestion, (*command)->name);
  }
  cli_fail(call, SKM_BAD_INPUT, "there is no command `%s`", name);
  if (name[0] == '-')
    cli_hint(call, "the command comes first, then its flags; `skirmish --help` lists the commands");
  else if (suggestion.best)
    cli_hint(call, "did you mean `%s`?", suggestion.best);
  else if (platform_path_kind(name) == PATH_FILE)
    cli_hint(call, "did you mean `skirmish odds %s`?", name);
  else
    cli_hint(call, "`skirmish --help` lists the commands");
  return false;
}

static bool open_output(Call *call, const char *path) {
  if (!cli_output_open(call, path, &call->output))
    return false;
  bool is_shown = !call->output.path;
  int width = is_shown ? platform_terminal_width(stdout) : 0;
  call->out = cli_output_writer(&call->output);
  call->colour = is_shown && !call->json && !call->csv && cli_wants_colour(stdout);
  call->width = width > 0 ? width : USUAL_WIDTH;
  return true;
}

/* Only a flag chooses the layout, so a name that promises another one would mislead. */
static void warn_of_layout(const Call *call, const char *path) {
  const char *ending = path ? strrchr(path, '.') : NULL;
  if (!ending || call->json || call->csv || cli_has(call, "--shard") || is(call->command->name, "merge"))
    return;
  unsigned takes = call->command->takes;
  if ((is(ending, ".csv") && (takes & TAKES_CSV)) || (is(ending, ".json") && (takes & TAKES_JSON)))
    cli_warn("%s will hold text for people; add --%s for what its name says", path, ending + 1);
}

static bool run_command(Call *call, int count, char **words) {
  if (!find_command(call, words[0]) || !cli_parse(call, count - 1, words + 1))
    return false;
  if (cli_has(call, "--help")) {
    cli_print_help(call, call->command);
    return true;
  }
  const char *path = call->command->opens_output ? NULL : cli_text(call, "--output");
  if (!cli_read_shared_flags(call) || !open_output(call, path ? path : "-"))
    return false;
  warn_of_layout(call, cli_text(call, "--output"));
  if (call->command->catches_interrupt)
    platform_catch_interrupt();
  return call->command->run(call);
}

static bool dispatch(Call *call, int count, char **words) {
  bool wants_help = count > 0 && (is(words[0], "help") || is(words[0], "--help") || is(words[0], "-h"));
  if (count == 0 || (wants_help && count == 1)) {
    cli_print_overview(call);
    return true;
  }
  if (wants_help) {
    if (!find_command(call, words[1]))
      return false;
    cli_print_help(call, call->command);
    return true;
  }
  if (is(words[0], "--version") || is(words[0], "-V"))
    return cli_print(call, "skirmish %s\n", skm_version());
  return run_command(call, count, words);
}

static int finish(Call *call, bool succeeded) {
  cli_progress_clear();
  /* Keeping an output that has failed replaces the library's vague message with the cause. */
  if ((succeeded || call->output.failure) && call->output.stream)
    succeeded = cli_output_keep(call, &call->output);
  cli_output_discard(&call->output);
  if (succeeded)
    return call->exit_status;
  bool reader_left = !call->output.path && call->output.failure == EPIPE;
  if (!reader_left && call->error.status != SKM_CANCELLED)
    cli_report(&call->error);
  return call->error.status == SKM_OK ? SKM_BAD_INPUT : cli_exit_status(call->error.status);
}

int main(int count, char **words) {
  platform_start();
  Call call = {0};
  int status = finish(&call, open_output(&call, "-") && dispatch(&call, count - 1, words + 1));
  if (call.release_fight)
    call.release_fight(&call);
  cli_free_player_flag(&call);
  free((void *)call.arguments);
  free(call.given);
  free(call.used);
  if (status == EXIT_INTERRUPTED) {
    fflush(stdout);
    platform_end_interrupted();
  }
  return status;
}
