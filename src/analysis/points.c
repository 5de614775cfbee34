#include "analysis/points.h"

#include "analysis/matchups.h"
#include "analysis/pool.h"
#include "analysis/shard.h"
#include "base/threads.h"
#include <string.h>

typedef struct Run {
  const Job *job;
  const skm_definition *definition;
  PointSink sink;
  Point *ring[POOL_WINDOW]; /* finished, but not yet sent */
  uint64_t next, end;       /* of the points to send */
  const skm_writer *journal;
  LineWriter lines;
  atomic_bool journal_in_use;
  bool journal_is_ours; /* while resuming: its first line has been read, and names this job */
  skm_error *error;     /* while resuming */
} Run;

skm_odds *skm_varied_odds(const skm_definition *definition, const Axis *axes, const uint64_t *positions,
                          uint32_t count, const skm_odds_options *options, skm_error *error) {
  skm_definition *copy = NULL;
  bool ok = skm_definition_copy(definition, &copy, error) == SKM_OK;
  for (uint32_t axis = 0; ok && axis < count; axis++)
    ok = skm_axis_apply(&axes[axis], positions[axis], copy, error);
  skm_odds_options on_shared_dice = *options;
  on_shared_dice.shared_dice = true;
  skm_odds *odds = ok ? skm_odds_of(copy, &on_shared_dice, error) : NULL;
  skm_definition_free(copy);
  return odds;
}

static skm_odds *odds_at(const Run *run, uint64_t index, const skm_odds_options *options, skm_error *error) {
  const Job *job = run->job;
  if (job->kind == JOB_MATCHUPS)
    return skm_matchup_odds(job, run->definition, index, options, error);
  uint64_t positions[MOST_AXES];
  for (uint32_t axis = 0; axis < job->axis_count; axis++)
    positions[axis] = skm_job_position(job, index, axis);
  return skm_varied_odds(run->definition, job->axes, positions, job->axis_count, options, error);
}

static bool add_to_journal(Run *run, const Point *point, skm_error *error) {
  while (atomic_exchange(&run->journal_in_use, true))
    skm_nap();
  skm_shard_put_point(&run->lines, point);
  bool ok = skm_lines_send(&run->lines, run->journal, error);
  atomic_store(&run->journal_in_use, false);
  return ok;
}

static bool work_out(void *context, uint64_t index, const skm_odds_options *options, skm_error *error) {
  Run *run = context;
  Point **slot = &run->ring[index % POOL_WINDOW];
  if (*slot)
    return true;
  *slot = skm_point_from(&run->job->arena.allocator, index, run->job->labels.measures.count,
                         odds_at(run, index, options, error), error);
  return *slot && (!run->journal || add_to_journal(run, *slot, error));
}

static bool send(void *context, uint64_t index, skm_error *error) {
  Run *run = context;
  Point **slot = &run->ring[index % POOL_WINDOW];
  bool ok = run->sink.take(run->sink.context, *slot, error);
  skm_point_free(&run->job->arena.allocator, *slot);
  *slot = NULL;
  return ok;
}

static bool resume_job(Run *run, Fields *fields) {
  Job earlier = {0};
  run->journal_is_ours = strcmp(skm_field_text(fields), "journal") == 0 &&
                         skm_shard_read_job(fields, &earlier) == SHARD_FORMAT && !fields->faulty &&
                         earlier.identity == run->job->identity && earlier.shard == run->job->shard &&
                         earlier.shard_count == run->job->shard_count;
  if (run->journal_is_ours)
    return true;
  skm_fail(run->error, SKM_BAD_INPUT, NOWHERE, "cannot resume: the finished points are those of another job");
  return skm_hint(run->error,
                  "give the same files and flags as before, or leave out --resume to start again");
}

/* A journal lists points as they were finished, so none is more than a window ahead of one that is missing.
 * A line that was torn by a kill, or damaged since, only costs working some points out again. */
static bool resume_line(void *context, Fields *fields) {
  Run *run = context;
  const char *keyword = skm_field_text(fields);
  if (!fields->faulty && strcmp(keyword, "skirmish") == 0)
    return resume_job(run, fields);
  if (fields->faulty || !run->journal_is_ours)
    return true;
  Point *point = skm_shard_read_point(fields, strcmp(keyword, "failed") == 0, run->job, run->error);
  if (!point)
    return false;
  Point **slot = &run->ring[point->index % POOL_WINDOW];
  if (fields->faulty || point->index >= run->end || point->index - run->next >= POOL_WINDOW || *slot)
    skm_point_free(&run->job->arena.allocator, point);
  else
    *slot = point;
  while (run->ring[run->next % POOL_WINDOW])
    if (!send(run, run->next++, run->error))
      return false;
  return true;
}

static bool resume(Run *run, const skm_reader *reader, skm_error *error) {
  LineReader lines = {.allocator = run->job->arena.allocator, .take = resume_line, .context = run};
  run->error = error;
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

static bool start_journal(Run *run, bool resumed, skm_error *error) {
  if (resumed)
    skm_put(&run->lines.out, "\n"); /* ends a torn line */
  skm_shard_put_job(&run->lines, "journal", run->job);
  return skm_lines_send(&run->lines, run->journal, error);
}

bool skm_points_run(void *work, PointSink sink, skm_error *error) {
  const Work *given = work;
  const Job *job = given->job;
  const Request *request = given->request;
  const skm_reader *earlier = request->given.resume;
  Run run = {.job = job,
             .definition = given->definition,
             .sink = sink,
             .next = skm_job_shard_start(job, job->shard),
             .end = skm_job_shard_start(job, job->shard + 1),
             .journal = request->given.journal,
             .lines = {.out = {.allocator = job->arena.allocator}}};
  bool ok =
      (!earlier || resume(&run, earlier, error)) && (!run.journal || start_journal(&run, earlier, error));
  Pool pool = {run.next, run.end, job->kind == JOB_SWEEP ? "sweeping" : "matching", work_out, send, &run};
  ok = ok && skm_pool_run(&pool, &request->odds, error);
  for (size_t slot = 0; slot < POOL_WINDOW; slot++)
    skm_point_free(&job->arena.allocator, run.ring[slot]);
  skm_output_free(&run.lines.out);
  return ok;
}
