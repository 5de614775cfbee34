/* Balancing: odds over many versions of a fight, written out for people or programs. Each call solves where
 * that fits and samples on shared dice where it does not, and writes the same bytes with any number of
 * threads. analysis.h gives the same results as data.
 *
 * Any number of threads may call these at once. Callbacks run on the calling thread, but for `journal`. Each
 * fails as skm_odds_compute does, on a faulty argument, or if the writer does, and may by then have written
 * part of its output. `options` may be NULL.
 *
 * A `vary` text is NAME=A..B, NAME=A..B:STEP or NAME=A,B,C, with a NAME that skm_definition_set takes. */
#ifndef SKIRMISH_BALANCE_H
#define SKIRMISH_BALANCE_H

#include <skirmish/report.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skm_balance_options {
  size_t size;                  /* sizeof(skm_balance_options) */
  const skm_odds_options *odds; /* for each version; `threads` are shared out, and `from` is not read */
  const skm_style *style;
  skm_notice_fn notice;
  void *notice_context;
  const char *figure; /* that a sweep's chart and breakpoints follow: win, loss, draw, rounds, a measure or
 goal; default: goal if there is one, else win */
  /* A sweep or matchups adds each point here as it is finished, from any thread but one at a time. */
  const skm_writer *journal;
  /* The journal of earlier runs of the same job, whose points are not worked out again. It is read to its end
   * before `journal` is first written, so the two may be one file. */
  const skm_reader *resume;
  int shard, shard_count;         /* work on part `shard` (from 1) only, and write that for skm_merge */
  bool try_all;                   /* skm_tune tries every value */
  bool strict;                    /* in skm_check, a warning fails its file */
  const skm_allocator *allocator; /* for skm_merge and skm_check; the rest use their definition's */
  bool skip_worth; /* details leave out the worth of each stat, which takes most of their time */
} skm_balance_options;

/* Odds at every point of a grid, the last of the `count` axes changing fastest. A point that fails goes to
 * `notice`, and the rest are kept. SKM_OVER_LIMIT past 1,000,000 points. */
SKM_API skm_status skm_sweep(const skm_definition *definition, const char *const *vary, size_t count,
                             const skm_balance_options *options, const skm_writer *writer, skm_error *error);

/* Each of `count` fighters (all that are defined, if 0) against each other, from both sides, with ratings.
 * Failures and the limit are as in a sweep. */
SKM_API skm_status skm_matchups(const skm_definition *definition, const char *const *fighters, size_t count,
                                const skm_balance_options *options, const skm_writer *writer,
                                skm_error *error);

/* One shard of sampled odds. SKM_BAD_INPUT if they would be solved, or are asked for to a `precision`. */
SKM_API skm_status skm_odds_shard(const skm_definition *definition, const skm_balance_options *options,
                                  const skm_writer *writer, skm_error *error);

/* Joins all the shards of one job into what it writes unsharded, in the layout that it was given unless the
 * style asks for JSON or CSV. `read` is asked for each path twice. SKM_BAD_INPUT, before any output, names
 * shards that are missing, doubled, damaged or from another job. */
SKM_API skm_status skm_merge(const char *const *paths, size_t count, skm_include_fn read, void *read_context,
                             const skm_balance_options *options, const skm_writer *writer, skm_error *error);

/* Looks for the value that meets a `target` such as "win=70%" or "rounds<=8", and says in `*met` whether
 * there is one. The nearest is written either way. */
SKM_API skm_status skm_tune(const skm_definition *definition, const char *vary, const char *target,
                            const skm_balance_options *options, const skm_writer *writer, bool *met,
                            skm_error *error);

/* How the figures of `second` differ from those of `first`. The two `labels` name them. */
SKM_API skm_status skm_compare(const skm_definition *first, const skm_definition *second,
                               const char *const labels[2], const skm_balance_options *options,
                               const skm_writer *writer, skm_error *error);

/* Odds, and then the spread of rounds and measures, the use of each action and the worth of each stat. */
SKM_API skm_status skm_explain(const skm_definition *definition, const skm_balance_options *options,
                               const skm_writer *writer, skm_error *error);

/* Loads the fight called `name`. The definition passes to the caller of this function. */
typedef skm_status (*skm_open_fn)(void *context, const char *name, skm_definition **definition,
                                  skm_error *error);

/* Plays each of `count` fights to find what is never used, and tests its `expect` ranges. Warnings and errors
 * go to `notice`, and the work goes on. `*passed` says whether there was no error and every range held. */
SKM_API skm_status skm_check(const char *const *names, size_t count, skm_open_fn open, void *open_context,
                             const skm_balance_options *options, const skm_writer *writer, bool *passed,
                             skm_error *error);

/* One HTML page that needs no other file, with a curve or a heat map if there are one or two `vary` texts. */
SKM_API skm_status skm_report(const skm_definition *definition, const char *const *vary, size_t count,
                              const skm_balance_options *options, const skm_writer *writer, skm_error *error);

#ifdef __cplusplus
}
#endif
#endif
