#include "jobs/journal.h"

#include "analysis/grid.h"
#include "analysis/odds_loop.h"
#include "base/threads.h"
#include "jobs/shard.h"
#include <string.h>

typedef struct JournalReader {
  const SharedJob *job;
  KeepPointFn keep;
  void *context;
  bool is_ours; /* a first line has been read, and names this job */
  skm_error *error;
} JournalReader;

static bool read_first_line(JournalReader *reader, LineFields *fields) {
  const SharedJob *job = reader->job;
  SharedJob earlier = {0};
  reader->is_ours = strcmp(skm_field_text(fields), "journal") == 0 &&
                    skm_shard_read_job(fields, &earlier) == SHARD_FORMAT && !fields->faulty &&
                    earlier.identity == job->identity && earlier.shard == job->shard &&
                    earlier.shard_count == job->shard_count;
  if (reader->is_ours)
    return true;
  skm_fail(reader->error, SKM_BAD_INPUT, NOWHERE,
           "cannot resume: the finished points are those of another job");
  return skm_hint(reader->error,
                  "give the same files and options as before, or start again without resuming");
}

/* A line that was torn by a kill, or damaged since, only costs working some points out again. */
static bool read_line(void *context, LineFields *fields) {
  JournalReader *reader = context;
  const WorkPlan *plan = &reader->job->plan;
  const char *keyword = skm_field_text(fields);
  if (!fields->faulty && strcmp(keyword, "skirmish") == 0)
    return read_first_line(reader, fields);
  if (fields->faulty || !reader->is_ours)
    return true;
  skm_point *point = skm_shard_read_point(fields, strcmp(keyword, "failed") == 0, plan, reader->error);
  if (point && !fields->faulty)
    return reader->keep(reader->context, point, reader->error);
  bool has_memory = point;
  skm_point_free(&plan->arena.allocator, point);
  return has_memory;
}

static bool read_journal(JournalReader *journal, const skm_reader *reader, skm_error *error) {
  LineReader lines = {.allocator = journal->job->plan.arena.allocator, .take = read_line, .context = journal};
  journal->error = error;
  char bytes[4096];
  bool ok = true;
  ptrdiff_t size = 1;
  while (ok && size > 0) {
    size = reader->read(reader->context, bytes, sizeof bytes);
    if (size < 0)
      ok = skm_fail(error, SKM_IO_ERROR, NOWHERE, "cannot resume: the finished points could not be read");
    else
      ok = skm_lines_feed(&lines, bytes, (size_t)size);
  }
  VEC_FREE(&lines.allocator, lines.pending);
  return lines.out_of_memory ? skm_fail_memory(error) : ok;
}

bool skm_journal_restore(const SharedJob *job, const skm_reader *reader, KeepPointFn keep, void *context,
                         skm_error *error) {
  JournalReader journal = {.job = job, .keep = keep, .context = context};
  return read_journal(&journal, reader, error) &&
         (journal.is_ours || skm_fail(error, SKM_BAD_INPUT, NOWHERE, "these are not the saved points of %s",
                                      job->plan.kind == PLAN_AUDIT ? "an audit" : "a grid"));
}

typedef struct JobRun {
  const WorkPlan *plan;
  const skm_definition *definition;
  PointSink sink;
  skm_point *ring[PARALLEL_WINDOW]; /* finished, but not yet sent */
  uint64_t next, end;               /* of the points to send */
  const skm_writer *journal;
  LineWriter lines;
  atomic_bool journal_in_use;
} JobRun;

static bool add_to_journal(JobRun *run, const skm_point *point, skm_error *error) {
  while (atomic_exchange(&run->journal_in_use, true))
    skm_nap();
  skm_shard_put_point(&run->lines, point);
  bool ok = skm_lines_send(&run->lines, run->journal, error);
  atomic_store(&run->journal_in_use, false);
  return ok;
}

static bool work_out(void *context, uint64_t index, const skm_odds_options *options, skm_error *error) {
  JobRun *run = context;
  skm_point **slot = &run->ring[index % PARALLEL_WINDOW];
  if (*slot)
    return true;
  *slot = skm_plan_point(run->plan, run->definition, index, options, error);
  return *slot && (!run->journal || add_to_journal(run, *slot, error));
}

static bool send_point(void *context, uint64_t index, skm_error *error) {
  JobRun *run = context;
  skm_point **slot = &run->ring[index % PARALLEL_WINDOW];
  bool ok = run->sink.take(run->sink.context, *slot, error);
  skm_point_free(&run->plan->arena.allocator, *slot);
  *slot = NULL;
  return ok;
}

/* A journal lists points as they were finished, so none is more than a window ahead of one that is missing.
 */
static bool resume_point(void *context, skm_point *point, skm_error *error) {
  JobRun *run = context;
  skm_point **slot = &run->ring[point->index % PARALLEL_WINDOW];
  if (point->index >= run->end || point->index - run->next >= PARALLEL_WINDOW || *slot)
    skm_point_free(&run->plan->arena.allocator, point);
  else
    *slot = point;
  while (run->ring[run->next % PARALLEL_WINDOW])
    if (!send_point(run, run->next++, error))
      return false;
  return true;
}

static bool start_journal(JobRun *run, const SharedJob *job, bool resumed, skm_error *error) {
  if (resumed)
    skm_put(&run->lines.out, "\n"); /* ends a torn line */
  skm_shard_put_job(&run->lines, "journal", job);
  return skm_lines_send(&run->lines, run->journal, error);
}

bool skm_job_send(void *work, PointSink sink, skm_error *error) {
  const JobWork *given = work;
  const SharedJob *job = given->job;
  const skm_allocator *allocator = &job->plan.arena.allocator;
  const skm_reader *earlier = given->request->given.resume;
  JobRun run = {.plan = &job->plan,
                .definition = given->definition,
                .sink = sink,
                .next = skm_job_shard_start(job, job->shard),
                .end = skm_job_shard_start(job, job->shard + 1),
                .journal = given->request->given.journal,
                .lines = {.out = {.allocator = *allocator}}};
  JournalReader reader = {.job = job, .keep = resume_point, .context = &run};
  bool ok = (!earlier || read_journal(&reader, earlier, error)) &&
            (!run.journal || start_journal(&run, job, earlier, error));
  OddsLoop loop = {run.next, run.end, plan_stage(run.plan), work_out, send_point, &run};
  ok = ok && skm_odds_loop_run(&loop, &given->request->odds, error);
  for (size_t slot = 0; slot < PARALLEL_WINDOW; slot++)
    skm_point_free(allocator, run.ring[slot]);
  skm_output_free(&run.lines.out);
  return ok;
}

/* A grid is saved as the journal of an unsplit job. This one borrows the grid's plan. */
static SharedJob job_of(const GridStore *store) {
  return (SharedJob){.plan = store->plan,
                     .identity = skm_plan_identity(&store->plan, store->definition, &store->request.odds),
                     .shard = 1,
                     .shard_count = 1};
}

skm_status skm_grid_save(const skm_grid *grid, uint64_t first, uint64_t count, const skm_writer *writer,
                         skm_error *error) {
  SharedJob job = job_of(store_of(grid));
  LineWriter lines = {.out = {.allocator = job.plan.arena.allocator}};
  skm_error failure;
  skm_shard_put_job(&lines, "journal", &job);
  bool ok = skm_lines_send(&lines, writer, &failure);
  for (uint64_t index = first; ok && index < slice_end(grid, first, count); index++) {
    if (skm_grid_point(grid, index))
      skm_shard_put_point(&lines, skm_grid_point(grid, index));
    ok = skm_lines_send(&lines, writer, &failure);
  }
  skm_output_free(&lines.out);
  return skm_finish(ok, &failure, error);
}

static bool restore_point(void *store, skm_point *point, skm_error *error) {
  (void)error;
  skm_grid_keep(store, point);
  return true;
}

skm_status skm_grid_restore(skm_grid *grid, const skm_reader *reader, skm_error *error) {
  SharedJob job = job_of(store_of(grid));
  skm_error failure;
  return skm_finish(skm_journal_restore(&job, reader, restore_point, grid, &failure), &failure, error);
}
