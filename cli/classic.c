#include "classic.h"
#include "platform.h"

static void report_warning(void *context, const skm_error *warning) {
  (void)context;
  cli_report(warning);
}

skm_classic_options cli_classic_options(const Call *call) {
  return (skm_classic_options){.size = sizeof(skm_classic_options),
                               .warn = report_warning,
                               .json = call->json,
                               .log = cli_has(call, "--log")};
}

static bool answer_file(Call *call, StreamAnswerer answer, const char *path) {
  InputFile file;
  if (!cli_input_open(call, path, &file))
    return false;
  skm_classic_options options = cli_classic_options(call);
  options.input_name = file.name;
  skm_reader reader = cli_input_reader(&file);
  skm_status status = answer(&reader, &options, &call->out, &call->error);
  return cli_input_close(call, &file) && status == SKM_OK;
}

bool cli_answer_files(Call *call, StreamAnswerer answer) {
  if (call->argument_count == 0) {
    if (platform_is_terminal(stdin))
      cli_note("Reading from the keyboard until Ctrl-D. `skirmish %s --help` shows what to type.",
               call->command->name);
    return answer_file(call, answer, "-");
  }
  for (int i = 0; i < call->argument_count; i++)
    if (!answer_file(call, answer, call->arguments[i]))
      return false;
  return true;
}
