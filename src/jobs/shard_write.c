#include "jobs/shard_write.h"

#include "analysis/summary.h"
#include "analysis/version.h"
#include "jobs/shard.h"

typedef struct ShardWriter {
  LineWriter lines;
  const skm_writer *writer;
} ShardWriter;

static ShardWriter start_shard(const SharedJob *job, const skm_writer *writer) {
  ShardWriter shard = {.lines = {.out = {.allocator = job->plan.arena.allocator}}, .writer = writer};
  skm_shard_put_job(&shard.lines, "shard", job);
  skm_shard_put_head(&shard.lines, job);
  return shard;
}

static bool add_to_shard(void *context, const skm_point *point, skm_error *error) {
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

bool skm_shard_write_points(SharedJob *job, PointSource source, const Request *request,
                            const skm_writer *writer, skm_error *error) {
  ShardWriter shard = start_shard(job, writer);
  GridSummary summary;
  SummarisedSource summarised = {.source = source, .summary = &summary, .request = request};
  bool ok = skm_summary_start(&summary, &job->plan, true, error) &&
            skm_summarised_send(&summarised, (PointSink){add_to_shard, &shard}, error);
  return end_shard(&shard, ok, error);
}

static bool plan_sampling(SharedJob *job, Version *version, const skm_definition *definition,
                          const Request *request, skm_error *error) {
  WorkPlan *plan = &job->plan;
  *plan = skm_plan_start(PLAN_ODDS, definition);
  if (request->odds.precision > 0) {
    skm_fail(error, SKM_BAD_INPUT, NOWHERE,
             "a shard cannot sample to a precision, since it sees only its own fights");
    return skm_hint(error, "give the number of fights");
  }
  bool must_solve = request->odds.approach == SKM_SOLVE;
  if (!must_solve &&
      (skm_fight_compile(definition, &version->fight, error) != SKM_OK ||
       !skm_odds_or_sampler(version->fight, &request->odds, &version->odds, &version->sampler, error)))
    return false;
  if (!version->sampler) {
    skm_fail(error, SKM_BAD_INPUT, NOWHERE,
             "these odds are solved, and only sampled odds can be split into shards");
    return skm_hint(error, "work them out whole, or ask for sampling");
  }
  plan->count = skm_sampler_planned_fights(version->sampler);
  job->shape = skm_sampler_shape(version->sampler);
  job->note = skm_policy_source_note(skm_sampler_source(version->sampler));
  if (!skm_labels_of(version->fight, &plan->arena, &plan->labels, error))
    return false;
  job->identity = skm_plan_identity(plan, definition, &request->odds);
  return true;
}

static bool sample_shard(SharedJob *job, Sampler *sampler, const skm_writer *writer, skm_error *error) {
  int64_t *tally = ARENA_NEW(&job->plan.arena, int64_t, skm_job_tally_size(job));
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
  SharedJob job;
  Version version = {0};
  bool ok = skm_job_start(&job, &request, &failure) &&
            plan_sampling(&job, &version, definition, &request, &failure) &&
            sample_shard(&job, version.sampler, writer, &failure);
  skm_version_free(&version);
  skm_arena_free(&job.plan.arena);
  return skm_finish(ok, &failure, error);
}
