/* The calls whose work can be split into shards, and the one that joins those. */
#include "analysis/matchups.h"
#include "analysis/merge.h"
#include "analysis/shard.h"
#include "analysis/trial.h"
#include "report/odds.h"
#include "report/points.h"
#include "report/results.h"
#include "sample/result.h"

typedef struct ShardWriter {
  LineWriter lines;
  const skm_writer *writer;
} ShardWriter;

static ShardWriter start_shard(const Job *job, const skm_writer *writer) {
  ShardWriter shard = {.lines = {.out = {.allocator = job->arena.allocator}}, .writer = writer};
  skm_shard_put_job(&shard.lines, "shard", job);
  skm_shard_put_head(&shard.lines, job);
  return shard;
}

static bool add_to_shard(void *context, const Point *point, skm_error *error) {
  ShardWriter *shard = context;
  skm_shard_put_point(&shard->lines, point);
  return skm_lines_send(&shard->lines, shard->writer, error);
}

static bool end_shard(ShardWriter *shard, bool ok, skm_error *error) {
  skm_shard_put_end(&shard->lines);
  ok = ok && skm_lines_send(&shard->lines, shard->writer, error);
  skm_output_free(&shard->lines.out);
  return ok;
}

static bool put_points(Document *document, const Job *job, const Request *request, PointSource source,
                       skm_error *error) {
  return (job->kind == JOB_SWEEP ? skm_put_sweep : skm_put_matchups)(document, job, request, source, error);
}

static bool run_job(Work work, const skm_writer *writer, skm_error *error) {
  PointSource source = {skm_points_run, &work};
  if (work.request->given.shard_count > 0) {
    ShardWriter shard = start_shard(work.job, writer);
    Census census = {0};
    PointSink sink = {add_to_shard, &shard};
    return end_shard(&shard, skm_points_relay(work.job, work.request, source, sink, &census, error), error);
  }
  Document document = skm_document_open(&work.job->arena.allocator, work.request->given.style, writer);
  return skm_document_close(&document, put_points(&document, work.job, work.request, source, error), error);
}

skm_status skm_sweep(const skm_definition *definition, const char *const *vary, size_t count,
                     const skm_balance_options *options, const skm_writer *writer, skm_error *error) {
  Request request = skm_request_read(options);
  skm_error failure;
  Job job;
  bool ok = skm_sweep_plan(&job, definition, vary, count, &request, &failure) &&
            run_job((Work){&job, definition, &request}, writer, &failure);
  skm_arena_free(&job.arena);
  return skm_finish(ok, &failure, error);
}

skm_status skm_matchups(const skm_definition *definition, const char *const *fighters, size_t count,
                        const skm_balance_options *options, const skm_writer *writer, skm_error *error) {
  Request request = skm_request_read(options);
  request.odds.only_win = false; /* ratings count draws */
  skm_error failure;
  Job job;
  bool ok = skm_matchups_plan(&job, definition, fighters, count, &request, &failure) &&
            run_job((Work){&job, definition, &request}, writer, &failure);
  skm_arena_free(&job.arena);
  return skm_finish(ok, &failure, error);
}

static bool plan_sampling(Job *job, Version *version, const skm_definition *definition,
                          const Request *request, skm_error *error) {
  if (!skm_job_start(job, JOB_ODDS, definition, request, error))
    return false;
  if (request->odds.precision > 0) {
    skm_fail(error, SKM_BAD_INPUT, NOWHERE,
             "a shard cannot sample to a precision, since it sees only its own fights");
    return skm_hint(error, "say how many with --fights");
  }
  bool must_solve = request->odds.approach == SKM_SOLVE;
  if (!must_solve &&
      (skm_fight_compile(definition, &version->fight, error) != SKM_OK ||
       !skm_odds_or_sampler(version->fight, &request->odds, &version->odds, &version->sampler, error)))
    return false;
  if (!version->sampler) {
    skm_fail(error, SKM_BAD_INPUT, NOWHERE,
             "these odds are solved, and only sampled odds can be split into shards");
    return skm_hint(error, "leave out --shard, or sample with --simulate");
  }
  job->count = skm_sampler_planned_fights(version->sampler);
  job->shape = skm_sampler_shape(version->sampler);
  job->note = skm_policy_source_note(skm_sampler_source(version->sampler));
  if (!skm_labels_of(version->fight, &job->arena, &job->labels, error))
    return false;
  skm_job_identify(job, definition, &request->odds);
  return true;
}

static bool sample_shard(Job *job, Sampler *sampler, const skm_writer *writer, skm_error *error) {
  int64_t *tally = ARENA_NEW(&job->arena, int64_t, skm_job_tally_size(job));
  if (!tally)
    return skm_fail_memory(error);
  uint64_t first = skm_job_shard_start(job, job->shard);
  uint64_t end = skm_job_shard_start(job, job->shard + 1);
  if (first < end && !skm_sampler_run(sampler, first, end - first, tally, error))
    return false;
  ShardWriter shard = start_shard(job, writer);
  skm_shard_put_tally(&shard.lines, tally, skm_job_tally_size(job));
  return end_shard(&shard, true, error);
}

skm_status skm_odds_shard(const skm_definition *definition, const skm_balance_options *options,
                          const skm_writer *writer, skm_error *error) {
  Request request = skm_request_read(options);
  skm_error failure;
  Job job;
  Version version = {0};
  bool ok = plan_sampling(&job, &version, definition, &request, &failure) &&
            sample_shard(&job, version.sampler, writer, &failure);
  skm_version_free(&version);
  skm_arena_free(&job.arena);
  return skm_finish(ok, &failure, error);
}

static bool put_merged_odds(Document *document, const Merge *merge, const Request *request,
                            skm_error *error) {
  skm_odds *odds = skm_odds_from_tally(&merge->arena.allocator, &merge->job.shape, merge->tally);
  if (!odds)
    return skm_fail_memory(error);
  skm_odds_set_note(odds, merge->job.note);
  skm_request_warn_unfinished(request, odds->unfinished);
  skm_put_odds(document, &merge->job.labels, odds);
  skm_odds_free(odds);
  return true;
}

skm_status skm_merge(const char *const *paths, size_t count, skm_include_fn read, void *read_context,
                     const skm_balance_options *options, const skm_writer *writer, skm_error *error) {
  Request request = skm_request_read(options);
  skm_allocator allocator = skm_allocator_or_default(request.given.allocator);
  Document document = skm_document_open(&allocator, request.given.style, writer);
  Merge merge = {.arena = {.allocator = allocator}, .read = read, .read_context = read_context};
  skm_error failure;
  bool ok = skm_merge_open(&merge, paths, count, &failure);
  if (ok && document.style.layout == SKM_LAYOUT_TEXT)
    document.style.layout = merge.job.layout;
  if (ok && merge.job.kind == JOB_ODDS)
    ok = put_merged_odds(&document, &merge, &request, &failure);
  else if (ok)
    ok = put_points(&document, &merge.job, &request, (PointSource){skm_merge_send, &merge}, &failure);
  skm_merge_free(&merge);
  return skm_finish(skm_document_close(&document, ok, &failure), &failure, error);
}
