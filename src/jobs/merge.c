#include "jobs/merge.h"

#include "base/random.h"
#include "jobs/shard.h"
#include "sample/result.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 8 };

typedef enum Part { PART_FIRST_LINE, PART_HEAD, PART_BODY, PART_ENDED } Part;

/* One pass over one file. */
typedef struct ShardReader {
  LineReader lines;
  Source source;
  Part part;
  SharedJob job;
  uint64_t stated_count, lines_before;
  uint64_t next, end; /* of its points or fights */
  int64_t *tally;     /* in the job's arena */
  PointSink sink;     /* `take` may be NULL */
  bool failed;
  skm_error *error;
} ShardReader;

static bool refuse(ShardReader *reader, uint32_t line, const char *why) {
  skm_fail(reader->error, SKM_BAD_INPUT, (Place){.source = &reader->source, .line = line}, "%s", why);
  if (reader->part == PART_FIRST_LINE)
    return skm_hint(reader->error, "give the files that were written by runs of one shard each");
  return skm_hint(reader->error, "run shard %u/%u again", reader->job.shard, reader->job.shard_count);
}

static bool refuse_damage(ShardReader *reader) {
  return refuse(reader, reader->lines.line, "this shard is damaged");
}

static bool read_first_line(ShardReader *reader, const char *keyword, LineFields *fields) {
  const char *what = skm_field_text(fields);
  if (strcmp(keyword, "skirmish") != 0 || strcmp(what, "shard") != 0)
    return refuse(reader, 0, "this is not a shard");
  uint64_t format = skm_shard_read_job(fields, &reader->job);
  if (fields->faulty)
    return refuse_damage(reader);
  if (format != SHARD_FORMAT)
    return skm_fail(reader->error, SKM_BAD_INPUT, (Place){.source = &reader->source},
                    "this shard has format %llu, and this version of Skirmish reads format %d",
                    (unsigned long long)format, SHARD_FORMAT);
  reader->part = PART_HEAD;
  reader->stated_count = reader->job.plan.count;
  reader->next = skm_job_shard_start(&reader->job, reader->job.shard);
  reader->end = skm_job_shard_start(&reader->job, reader->job.shard + 1);
  if (reader->job.plan.kind == PLAN_SWEEP)
    reader->job.plan.count = 1; /* its axes multiply it up again */
  return true;
}

static bool read_point(ShardReader *reader, bool failed, LineFields *fields) {
  skm_point *point = skm_shard_read_point(fields, failed, &reader->job.plan, reader->error);
  if (!point)
    return false;
  bool sound = !fields->faulty && !fields->rest && point->index == reader->next && reader->next < reader->end;
  reader->next++;
  bool ok = sound ? !reader->sink.take || reader->sink.take(reader->sink.context, point, reader->error)
                  : refuse_damage(reader);
  skm_point_free(&reader->job.plan.arena.allocator, point);
  return ok;
}

static bool read_tally(ShardReader *reader, LineFields *fields) {
  if (reader->tally)
    return refuse_damage(reader);
  reader->tally = ARENA_NEW(&reader->job.plan.arena, int64_t, skm_job_tally_size(&reader->job));
  if (!reader->tally)
    return skm_fail_memory(reader->error);
  skm_shard_read_tally(fields, &reader->job, reader->end - reader->next, reader->tally);
  reader->next = reader->end;
  return (!fields->faulty && !fields->rest) || refuse_damage(reader);
}

static bool read_line(ShardReader *reader, LineFields *fields) {
  const char *keyword = skm_field_text(fields);
  if (reader->part == PART_FIRST_LINE)
    return read_first_line(reader, keyword, fields);
  if (fields->faulty)
    return refuse_damage(reader);
  if (reader->part == PART_ENDED)
    return refuse(reader, reader->lines.line, "there is more here after the end of the shard");
  bool is_failure = strcmp(keyword, "failed") == 0;
  bool is_point = is_failure || strcmp(keyword, "point") == 0;
  bool is_tally = strcmp(keyword, "tally") == 0;
  if (!is_point && !is_tally && strcmp(keyword, "end") != 0) {
    if (reader->part == PART_HEAD && !skm_shard_read_head(fields, keyword, &reader->job, reader->error))
      return false;
    return (reader->part == PART_HEAD && !fields->faulty) || refuse_damage(reader);
  }
  if (reader->part == PART_HEAD && !skm_shard_head_is_whole(&reader->job, reader->stated_count))
    return refuse_damage(reader);
  if (reader->part == PART_HEAD &&
      !skm_labels_name_figures(&reader->job.plan.labels, &reader->job.plan.arena, reader->error))
    return false;
  reader->part = PART_BODY;
  bool is_odds = reader->job.plan.kind == PLAN_ODDS;
  if (is_point || is_tally) {
    if (is_tally != is_odds)
      return refuse_damage(reader);
    return is_tally ? read_tally(reader, fields) : read_point(reader, is_failure, fields);
  }
  reader->part = PART_ENDED;
  bool has_every_line = skm_field_count(fields, UINT64_MAX) == reader->lines_before;
  return (has_every_line && reader->next == reader->end && (reader->tally || !is_odds)) ||
         refuse_damage(reader);
}

static bool take_line(void *context, LineFields *fields) {
  ShardReader *reader = context;
  reader->failed = !read_line(reader, fields);
  reader->lines_before++;
  return !reader->failed;
}

/* The reader's job must be freed either way. */
static bool read_shard(const ShardSet *merge, const char *path, PointSink sink, ShardReader *reader,
                       skm_error *error) {
  const skm_allocator *allocator = &merge->arena.allocator;
  *reader = (ShardReader){.lines = {.allocator = *allocator, .take = take_line, .context = reader},
                          .source = {.name = path},
                          .job = {.plan = {.arena = {.allocator = *allocator}}},
                          .sink = sink,
                          .error = error};
  bool read = merge->read(merge->read_context, path, &(skm_writer){skm_lines_feed, &reader->lines});
  size_t unended = reader->lines.pending.count;
  VEC_FREE(allocator, reader->lines.pending);
  if (reader->failed)
    return false;
  if (reader->lines.out_of_memory)
    return skm_fail_memory(error);
  if (!read)
    return skm_fail(error, SKM_IO_ERROR, NOWHERE, "cannot read %s", path);
  if (reader->part == PART_FIRST_LINE)
    return refuse(reader, 0, unended ? "this is not a shard, or it is cut short" : "this shard is empty");
  if (reader->part != PART_ENDED)
    return refuse(reader, 0, "this shard is cut short");
  return unended == 0 || refuse(reader, 0, "there is more here after the end of the shard");
}

static ShardFile describe(const ShardReader *reader, size_t given) {
  const SharedJob *job = &reader->job;
  /* A sound shard's identity covers its shape. It is mixed in again, so that no file can claim otherwise. */
  uint64_t identity = job->identity;
  const uint64_t shape[] = {job->plan.kind, job->plan.labels.measures.count,
                            (uint64_t)job->plan.labels.fighter_count, job->shape.has_goal,
                            (uint64_t)job->shape.wave_count};
  for (size_t i = 0; i < COUNT_OF(shape); i++)
    identity = scramble(identity) + shape[i];
  return (ShardFile){reader->source.name, given, identity, job->plan.count, job->shard, job->shard_count};
}

static bool same_job(const ShardFile *one, const ShardFile *other) {
  return one->identity == other->identity && one->count == other->count &&
         one->shard_count == other->shard_count;
}

static int by_shard(const void *first, const void *second) {
  const ShardFile *one = first;
  const ShardFile *other = second;
  if (one->shard != other->shard)
    return one->shard < other->shard ? -1 : 1;
  return one->given < other->given ? -1 : one->given > other->given;
}

/* A few names with commas between, and how many there were in all. */
typedef struct NameList {
  char text[480];
  size_t count;
} NameList;

static void add_name(NameList *list, const char *name) {
  size_t used = strlen(list->text);
  if (++list->count <= MOST_NAMED)
    (void)snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? ", " : "", name);
  else if (list->count == MOST_NAMED + 1)
    (void)snprintf(list->text + used, sizeof list->text - used, " and more");
}

/* One of the job that most files belong to, if any has more than half. */
static const ShardFile *usual_file(const ShardSet *merge) {
  const ShardFile *leader = merge->files;
  size_t lead = 0;
  for (size_t i = 0; i < merge->file_count; i++) {
    leader = lead == 0 ? &merge->files[i] : leader;
    lead = same_job(leader, &merge->files[i]) ? lead + 1 : lead - 1;
  }
  return leader;
}

static bool check_one_job(const ShardSet *merge, skm_error *error) {
  const ShardFile *usual = usual_file(merge);
  NameList strangers = {0};
  for (size_t i = 0; i < merge->file_count; i++)
    if (!same_job(usual, &merge->files[i]))
      add_name(&strangers, merge->files[i].path);
  if (strangers.count == 0)
    return true;
  skm_fail(error, SKM_BAD_INPUT, NOWHERE, "%s %s from another job than %s", strangers.text,
           strangers.count == 1 ? "is" : "are", usual->path);
  return skm_hint(error,
                  "every shard needs the same fight files, options, shard count and version of Skirmish");
}

static bool check_each_once(const ShardSet *merge, skm_error *error) {
  const ShardFile *files = merge->files;
  uint32_t count = files[0].shard_count;
  for (size_t i = 1; i < merge->file_count; i++)
    if (files[i].shard == files[i - 1].shard)
      return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "shard %u/%u is given twice: in %s and in %s",
                      files[i].shard, count, files[i - 1].path, files[i].path);
  NameList missing = {0};
  size_t at = 0;
  for (uint32_t shard = 1; shard <= count; shard++) {
    char name[24];
    (void)snprintf(name, sizeof name, "%u/%u", shard, count);
    if (at < merge->file_count && files[at].shard == shard)
      at++;
    else
      add_name(&missing, name);
  }
  if (missing.count == 0)
    return true;
  if (missing.count == 1)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "shard %s is missing", missing.text);
  return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "%s shards are missing: %s",
                  skm_count_text(missing.count).text, missing.text);
}

/* Adds a file's tally to the sum, which the first file starts. */
static bool add_tally(ShardSet *merge, const ShardReader *reader, const ShardFile *file) {
  size_t size = skm_job_tally_size(&reader->job);
  if (!reader->tally || !same_job(merge->files, file))
    return true;
  if (!merge->tally)
    merge->tally = ARENA_NEW(&merge->arena, int64_t, size);
  for (size_t i = 0; merge->tally && i < size; i++)
    merge->tally[i] = (int64_t)((uint64_t)merge->tally[i] + (uint64_t)reader->tally[i]);
  return merge->tally;
}

bool skm_merge_open(ShardSet *merge, const char *const *paths, size_t count, skm_error *error) {
  if (count == 0)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "there are no shards to merge");
  merge->files = ARENA_NEW(&merge->arena, ShardFile, count);
  merge->file_count = count;
  if (!merge->files)
    return skm_fail_memory(error);
  for (size_t i = 0; i < count; i++) {
    ShardReader reader;
    bool ok = read_shard(merge, paths[i], (PointSink){0}, &reader, error);
    merge->files[i] = describe(&reader, i);
    ok = ok && (add_tally(merge, &reader, &merge->files[i]) || skm_fail_memory(error));
    if (ok && reader.job.shard == 1 && merge->job.shard == 0)
      merge->job = reader.job;
    else
      skm_arena_free(&reader.job.plan.arena);
    if (!ok)
      return false;
  }
  if (!check_one_job(merge, error))
    return false;
  qsort(merge->files, count, sizeof *merge->files, by_shard);
  return check_each_once(merge, error);
}

void skm_merge_free(ShardSet *merge) {
  skm_arena_free(&merge->job.plan.arena);
  skm_arena_free(&merge->arena);
}

skm_odds *skm_merge_odds(const ShardSet *merge, skm_error *error) {
  skm_odds *odds = skm_odds_from_tally(&merge->arena.allocator, &merge->job.shape, merge->tally);
  if (odds)
    skm_odds_set_note(odds, merge->job.note);
  else
    skm_fail_memory(error);
  return odds;
}

/* Passes on the points of a file that is still what the first pass found. */
typedef struct MergeGuard {
  const ShardFile *file;
  const ShardReader *reader;
  PointSink sink;
} MergeGuard;

static bool is_unchanged(const MergeGuard *guard, skm_error *error) {
  ShardFile now = describe(guard->reader, 0);
  return (same_job(guard->file, &now) && now.shard == guard->file->shard) ||
         skm_fail(error, SKM_BAD_INPUT, NOWHERE, "%s changed while it was being merged", now.path);
}

static bool pass_on(void *context, const skm_point *point, skm_error *error) {
  const MergeGuard *guard = context;
  return is_unchanged(guard, error) && guard->sink.take(guard->sink.context, point, error);
}

bool skm_merge_send(void *merge, PointSink sink, skm_error *error) {
  const ShardSet *shards = merge;
  bool ok = true;
  for (size_t i = 0; ok && i < shards->file_count; i++) {
    ShardReader reader;
    MergeGuard guard = {&shards->files[i], &reader, sink};
    ok = read_shard(shards, guard.file->path, (PointSink){pass_on, &guard}, &reader, error) &&
         is_unchanged(&guard, error);
    skm_arena_free(&reader.job.plan.arena);
  }
  return ok;
}
