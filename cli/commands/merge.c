#include "balancing.h"

#include "platform.h"
#include <string.h>

/* The library cannot give the system's reason for a failed read, so it is kept here. */
typedef struct ShardFiles {
  Call *call;
  bool failed;
} ShardFiles;

static bool read_shard(void *context, const char *path, const skm_writer *sink) {
  ShardFiles *files = context;
  InputFile file;
  if (strcmp(path, "-") == 0 || platform_path_kind(path) == PATH_DEVICE)
    files->failed =
        !cli_fail(files->call, SKM_BAD_INPUT, "shards are read twice, so `%s` must be a plain file", path);
  else
    files->failed = !cli_input_open(files->call, path, &file);
  if (files->failed)
    return false;
  skm_reader reader = cli_input_reader(&file);
  char bytes[1 << 14];
  ptrdiff_t size = 0;
  do
    size = reader.read(reader.context, bytes, sizeof bytes);
  while (size > 0 && sink->write(sink->context, bytes, (size_t)size));
  files->failed = !cli_input_close(files->call, &file);
  return size == 0;
}

static bool run(Call *call) {
  Balancing balancing;
  ShardFiles files = {.call = call};
  skm_error error;
  if (!cli_read_balancing(call, &balancing))
    return false;
  if (skm_merge(call->arguments, (size_t)call->argument_count, read_shard, &files, &balancing.options,
                &call->out, &error) == SKM_OK)
    return true;
  if (!files.failed)
    call->error = error;
  return false;
}

const Command merge_command = {
    .name = "merge",
    .arguments = "SHARD...",
    .summary = "join the outputs of --shard runs",
    .description = "Writes the very bytes that the run would have written without --shard, in the layout "
                   "that the shards "
                   "were given unless --json or --csv asks for another. It needs no fight file.\n"
                   "Shards that are missing, doubled, cut short or from another job are refused by name.",
    .examples = "skirmish merge part-*.shard -o sweep.csv",
    .section = SECTION_BALANCE,
    .rank = 7,
    .fewest_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .takes = TAKES_JSON | TAKES_CSV | TAKES_OUTPUT,
    .run = run,
};
