#include "balancing.h"

#include "platform.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void print_notice(void *context, const skm_error *notice) {
  Call *call = context;
  cli_report(notice);
  if (cli_exit_status(notice->status) > call->exit_status)
    call->exit_status = cli_exit_status(notice->status);
}

/* Reads up to seven digits, and moves past them; 0 if there are none, or more. */
static int read_digits(const char **text) {
  size_t length = strspn(*text, "0123456789");
  long number = length > 0 && length <= 7 ? strtol(*text, NULL, 10) : 0;
  *text += length;
  return (int)number;
}

static bool read_shard(Call *call, skm_balance_options *options) {
  const char *text = cli_text(call, "--shard");
  const char *rest = text;
  if (!text)
    return true;
  options->shard = read_digits(&rest);
  if (*rest == '/') {
    rest++;
    options->shard_count = read_digits(&rest);
  }
  return (!*rest && options->shard >= 1 && options->shard <= options->shard_count) ||
         cli_fail(call, SKM_BAD_INPUT, "--shard takes I/N with I from 1 to N, such as 2/8, not `%s`", text);
}

bool cli_read_balancing(Call *call, Balancing *balancing) {
  skm_layout layout = call->json ? SKM_LAYOUT_JSON : (call->csv ? SKM_LAYOUT_CSV : SKM_LAYOUT_TEXT);
  balancing->style = (skm_style){sizeof(skm_style), layout, call->width, call->colour};
  balancing->options = (skm_balance_options){.size = sizeof(skm_balance_options),
                                             .odds = &call->options,
                                             .style = &balancing->style,
                                             .notice = print_notice,
                                             .notice_context = call,
                                             .figure = cli_text(call, "--chart"),
                                             .try_all = cli_has(call, "--all"),
                                             .strict = cli_has(call, "--strict")};
  return read_shard(call, &balancing->options);
}

const char **cli_all_texts(Call *call, const char *flag, size_t *count) {
  const char **texts = calloc((size_t)call->given_count + 1, sizeof *texts);
  if (!texts) {
    cli_fail_memory(call);
    return NULL;
  }
  *count = 0;
  while ((texts[*count] = cli_nth_text(call, flag, (int)*count)))
    ++*count;
  return texts;
}

/* It is opened at its first write, so that a mistyped command costs an earlier run nothing. */
typedef struct Journal {
  char *path;
  bool appends;
  FILE *stream;
  int failure;
} Journal;

static bool write_journal(void *context, const char *bytes, size_t size) {
  Journal *journal = context;
  if (!journal->stream)
    journal->stream = fopen(journal->path, journal->appends ? "ab" : "wb");
  if (journal->stream && fwrite(bytes, 1, size, journal->stream) == size && fflush(journal->stream) == 0)
    return true;
  journal->failure = errno ? errno : EIO;
  return false;
}

typedef struct PointsJob {
  JobFn run;
  void *context;
  Balancing balancing;
} PointsJob;

static bool run_into(Call *call, const PointsJob *job, const skm_writer *writer) {
  return job->run(job->context, &job->balancing.options, writer, &call->error) == SKM_OK;
}

static bool run_with_journal(Call *call, PointsJob *job, OutputFile *output, Journal *journal) {
  InputFile earlier = {0};
  skm_reader reader = cli_input_reader(&earlier);
  journal->appends = cli_has(call, "--resume") && platform_path_kind(journal->path) != PATH_MISSING;
  if (!cli_claim_output(call, journal->path))
    return false;
  cli_allow_rewriting(call, journal->path);
  if (journal->appends && !cli_input_open(call, journal->path, &earlier))
    return false;
  skm_writer journal_writer = {write_journal, journal};
  skm_writer writer = cli_output_writer(output);
  PointsJob journaled = *job;
  journaled.balancing.options.resume = journal->appends ? &reader : NULL;
  journaled.balancing.options.journal = &journal_writer;
  bool ok = run_into(call, &journaled, &writer);
  if (journal->appends && !cli_input_close(call, &earlier))
    ok = false;
  if (journal->stream)
    fclose(journal->stream);
  if (journal->failure)
    return cli_fail(call, SKM_IO_ERROR, "cannot write %s: %s", journal->path, strerror(journal->failure));
  /* Keeping an output that has failed replaces the library's vague message with the cause. */
  if (!(ok || output->failure) || !cli_output_keep(call, output))
    return false;
  remove(journal->path);
  return true;
}

static bool run_to_file(Call *call, PointsJob *job, OutputFile *output) {
  static const char suffix[] = ".partial";
  if (!output->path || !output->draft) {
    if (cli_has(call, "--resume"))
      return cli_fail(call, SKM_BAD_INPUT,
                      "--resume needs -o FILE, beside which the finished points are kept");
    skm_writer writer = output->path ? cli_output_writer(output) : call->out;
    bool ok = run_into(call, job, &writer);
    return (ok || output->failure) && cli_output_keep(call, output);
  }
  size_t size = strlen(output->path) + sizeof suffix;
  Journal journal = {.path = malloc(size)};
  if (!journal.path)
    return cli_fail_memory(call);
  snprintf(journal.path, size, "%s%s", output->path, suffix);
  bool ok = run_with_journal(call, job, output, &journal);
  cli_allow_rewriting(call, NULL);
  free(journal.path);
  return ok;
}

bool cli_run_job(Call *call, JobFn run, void *context) {
  const char *path = cli_text(call, "--output");
  PointsJob job = {.run = run, .context = context};
  OutputFile output;
  if (!cli_read_balancing(call, &job.balancing) || !cli_output_open(call, path ? path : "-", &output))
    return false;
  if (output.path)
    job.balancing.style = (skm_style){.size = sizeof(skm_style), .layout = job.balancing.style.layout};
  bool ok = run_to_file(call, &job, &output);
  cli_output_discard(&output);
  return ok;
}

typedef struct GridRequest {
  const Call *call;
  PointsFn run;
  const char *const *words;
  size_t count;
} GridRequest;

static skm_status run_grid(void *context, const skm_balance_options *options, const skm_writer *writer,
                           skm_error *error) {
  const GridRequest *grid = context;
  return grid->run(grid->call->definition, grid->words, grid->count, options, writer, error);
}

bool cli_run_points(Call *call, PointsFn run, const char *const *words, size_t count) {
  return cli_load(call, call->arguments[0], &call->definition) &&
         cli_run_job(call, run_grid, &(GridRequest){call, run, words, count});
}
