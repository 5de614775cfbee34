/* What the commands that call <skirmish/balance.h> share. */
#ifndef SKIRMISH_CLI_BALANCING_H
#define SKIRMISH_CLI_BALANCING_H

#include "cli.h"
#include <skirmish/analysis.h>

#define VARY_FLAG                                                                                            \
  { "--vary", "NAME=VALUES", "a name as for --set, then A..B, A..B:STEP or A,B,C" }
#define CHART_FLAG                                                                                           \
  { "--chart", "FIGURE", "chart win, loss, draw, rounds, goal or a measure" }
#define SHARD_FLAG                                                                                           \
  { "--shard", "I/N", "do only part I of N, and write it for `merge`" }
#define RESUME_FLAG                                                                                          \
  { "--resume", NULL, "keep the points that a stopped run with this -o finished" }

/* The library's options, from the flags. It points into itself, so it must stay where it was read. */
typedef struct Balancing {
  skm_balance_options options;
  skm_style style;
} Balancing;

/* Notices are printed, and an error among them sets the exit status. */
bool cli_read_balancing(Call *call, Balancing *balancing);

/* The values of a flag that may be repeated, for the caller to free; NULL if memory is refused. */
const char **cli_all_texts(Call *call, const char *flag, size_t *count);

/* skm_sweep or skm_matchups. */
typedef skm_status (*PointsFn)(const skm_definition *definition, const char *const *words, size_t count,
                               const skm_balance_options *options, const skm_writer *writer,
                               skm_error *error);

/* Any work that takes a journal and a shard from the options. */
typedef skm_status (*JobFn)(void *context, const skm_balance_options *options, const skm_writer *writer,
                            skm_error *error);

/* Runs it, for a command that opens its output. With -o FILE, finished points are kept in FILE.partial until
 * FILE is whole. */
bool cli_run_job(Call *call, JobFn run, void *context);

/* The same on the first argument. */
bool cli_run_points(Call *call, PointsFn run, const char *const *words, size_t count);

#endif
