/* The calls of balance.h, each of which has a result worked out and then writes it. */
#include "analysis/checkup.h"
#include "analysis/grid.h"
#include "analysis/matchups.h"
#include "jobs/journal.h"
#include "jobs/merge.h"
#include "jobs/shard_write.h"
#include "report/audit.h"
#include "report/check.h"
#include "report/grid.h"
#include "report/odds.h"
#include "report/page.h"

/* Points are written as they come, so that a million of them need little memory. */
static bool put_streamed(Document *document, WorkPlan *plan, PointSource source, const Request *request,
                         skm_error *error) {
  GridSummary summary;
  SummarisedSource summarised = {.source = source, .summary = &summary, .request = request};
  return skm_summary_start(&summary, plan, document->style.layout == SKM_LAYOUT_CSV, error) &&
         skm_put_grid(document, (PointSource){skm_summarised_send, &summarised}, &summary, error);
}

static bool run_job(SharedJob *job, const skm_definition *definition, const Request *request,
                    const skm_writer *writer, skm_error *error) {
  job->identity = skm_plan_identity(&job->plan, definition, &request->odds);
  PointSource source = {skm_job_send, &(JobWork){job, definition, request}};
  if (request->given.shard_count > 0)
    return skm_shard_write_points(job, source, request, writer, error);
  Document document = skm_document_open(allocator_of(definition), request->given.style, writer);
  return skm_document_close(&document, put_streamed(&document, &job->plan, source, request, error), error);
}

static skm_status plan_and_run(Planner planner, const skm_definition *definition, const char *const *words,
                               size_t count, const skm_balance_options *options, const skm_writer *writer,
                               skm_error *error) {
  Request request = skm_request_read(options);
  skm_error failure;
  SharedJob job;
  bool ok = skm_job_start(&job, &request, &failure) &&
            planner(&job.plan, definition, words, count, &request, &failure) &&
            run_job(&job, definition, &request, writer, &failure);
  skm_plan_free(&job.plan);
  return skm_finish(ok, &failure, error);
}

skm_status skm_sweep(const skm_definition *definition, const char *const *vary, size_t count,
                     const skm_balance_options *options, const skm_writer *writer, skm_error *error) {
  return plan_and_run(skm_sweep_plan, definition, vary, count, options, writer, error);
}

skm_status skm_matchups(const skm_definition *definition, const char *const *fighters, size_t count,
                        const skm_balance_options *options, const skm_writer *writer, skm_error *error) {
  return plan_and_run(skm_matchups_plan, definition, fighters, count, options, writer, error);
}

static bool put_merged_odds(Document *document, const ShardSet *shards, const Request *request,
                            skm_error *error) {
  skm_odds *odds = skm_merge_odds(shards, error);
  if (!odds)
    return false;
  skm_request_warn_unfinished(request, odds->unfinished);
  skm_put_odds(document, &shards->job.plan.labels, odds);
  skm_odds_free(odds);
  return true;
}

skm_status skm_merge(const char *const *paths, size_t count, skm_include_fn read, void *read_context,
                     const skm_balance_options *options, const skm_writer *writer, skm_error *error) {
  Request request = skm_request_read(options);
  skm_allocator allocator = skm_allocator_or_default(request.given.allocator);
  Document document = skm_document_open(&allocator, request.given.style, writer);
  ShardSet shards = {.arena = {.allocator = allocator}, .read = read, .read_context = read_context};
  skm_error failure;
  bool ok = skm_merge_open(&shards, paths, count, &failure);
  if (ok && document.style.layout == SKM_LAYOUT_TEXT)
    document.style.layout = shards.job.layout;
  if (ok && shards.job.plan.kind == PLAN_ODDS)
    ok = put_merged_odds(&document, &shards, &request, &failure);
  else if (ok && shards.job.plan.kind == PLAN_AUDIT)
    ok = skm_put_merged_audit(&document, &shards.job.plan, (PointSource){skm_merge_send, &shards}, options,
                              &failure);
  else if (ok)
    ok =
        put_streamed(&document, &shards.job.plan, (PointSource){skm_merge_send, &shards}, &request, &failure);
  skm_merge_free(&shards);
  return skm_finish(skm_document_close(&document, ok, &failure), &failure, error);
}

static const skm_style *style_in(const skm_balance_options *options) {
  return skm_request_read(options).given.style;
}

skm_status skm_tune(const skm_definition *definition, const char *vary, const char *target,
                    const skm_balance_options *options, const skm_writer *writer, bool *met,
                    skm_error *error) {
  skm_tuning *tuning = NULL;
  skm_status status = skm_tuning_compute(definition, vary, target, options, &tuning, error);
  *met = tuning && tuning->met;
  if (tuning)
    status = skm_tuning_write(tuning, style_in(options), writer, error);
  skm_tuning_free(tuning);
  return status;
}

skm_status skm_compare(const skm_definition *first, const skm_definition *second, const char *const labels[2],
                       const skm_balance_options *options, const skm_writer *writer, skm_error *error) {
  skm_comparison *comparison = NULL;
  skm_status status = skm_comparison_compute(first, second, labels, options, &comparison, error);
  if (comparison)
    status = skm_comparison_write(comparison, style_in(options), writer, error);
  skm_comparison_free(comparison);
  return status;
}

skm_status skm_explain(const skm_definition *definition, const skm_balance_options *options,
                       const skm_writer *writer, skm_error *error) {
  skm_details *details = NULL;
  skm_status status = skm_details_compute(definition, options, &details, error);
  if (details)
    status = skm_details_write(details, style_in(options), writer, error);
  skm_details_free(details);
  return status;
}

skm_status skm_check(const char *const *names, size_t count, skm_open_fn open, void *open_context,
                     const skm_balance_options *options, const skm_writer *writer, bool *passed,
                     skm_error *error) {
  Request request = skm_request_read(options);
  skm_allocator allocator = skm_allocator_or_default(request.given.allocator);
  Document document = skm_document_open(&allocator, request.given.style, writer);
  skm_put_checkups_start(&document);
  skm_error failure;
  size_t failed = 0;
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++) {
    skm_checkup *checkup = skm_checkup_open(names[i], open, open_context, &request, &failure);
    if (checkup) {
      failed += !checkup->passed;
      skm_put_checkup(&document, checkup);
    }
    /* Text is sent file by file, so that it stands next to the file's messages. */
    ok = checkup && (document.style.layout != SKM_LAYOUT_TEXT || skm_output_flush(&document.out, &failure));
    skm_checkup_free(checkup);
  }
  *passed = ok && failed == 0;
  skm_put_checkups_end(&document, count, failed);
  return skm_finish(skm_document_close(&document, ok, &failure), &failure, error);
}

static bool plan_chart(const skm_definition *definition, const char *const *vary, size_t count,
                       const skm_balance_options *options, skm_grid **grid, skm_error *error) {
  if (count > 2)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE,
                    "a report can vary one name, for a curve, or two, for a heat map");
  if (skm_sweep_create(definition, vary, count, options, grid, error) != SKM_OK)
    return false;
  if ((*grid)->count <= MOST_CHARTED)
    return true;
  skm_fail(error, SKM_OVER_LIMIT, NOWHERE, "a report can draw at most 10,000 points, not %s",
           skm_count_text((*grid)->count).text);
  return skm_hint(error, "take longer steps, as in NAME=A..B:STEP, or use a sweep");
}

static bool plot_chart(Plot *plot, Document *document, skm_grid *grid, skm_error *error) {
  return skm_grid_work(grid, 0, grid->count, NULL, NULL, error) == SKM_OK &&
         skm_plot_collect(plot, document, (PointSource){skm_grid_send, grid}, &store_of(grid)->summary,
                          error);
}

skm_status skm_report(const skm_definition *definition, const char *const *vary, size_t count,
                      const skm_balance_options *options, const skm_writer *writer, skm_error *error) {
  Request request = skm_request_read(options);
  Document document = skm_document_open(allocator_of(definition), NULL, writer);
  skm_error failure;
  skm_grid *grid = NULL;
  FightStudy *study = NULL;
  if (count == 0 || plan_chart(definition, vary, count, options, &grid, &failure))
    study = skm_study_create(definition, &request, &failure);
  PageContents page = {.study = study, .seed = request.odds.seed};
  bool ok = study && skm_skill_gap_find(&page.gap, study, definition, &request, &failure) &&
            (!grid || plot_chart(&page.plot, &document, grid, &failure)) &&
            skm_sample_story_tell(&page.story, study, &request, &failure);
  if (ok)
    skm_put_page(&document, &page);
  skm_details_free((skm_details *)study);
  skm_grid_free(grid);
  return skm_finish(skm_document_close(&document, ok, &failure), &failure, error);
}
