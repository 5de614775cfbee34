#include "analysis/job.h"

#include "base/unicode.h"
#include <stdio.h>
#include <string.h>

bool skm_job_start(Job *job, JobKind kind, const skm_definition *definition, const Request *request,
                   skm_error *error) {
  skm_style style;
  skm_options_read(&style, sizeof style, request->given.style);
  int shard = request->given.shard;
  int shard_count = request->given.shard_count;
  *job = (Job){.arena = {.allocator = *allocator_of(definition)},
               .kind = kind,
               .count = 1,
               .shard = shard_count ? (uint32_t)shard : 1,
               .shard_count = shard_count ? (uint32_t)shard_count : 1,
               .layout = style.layout,
               .labels = {.title = skm_title_of(definition)}};
  if (shard_count > MOST_SHARDS)
    return skm_fail(error, SKM_OVER_LIMIT, NOWHERE, "a job can have at most 1,000,000 shards");
  if ((shard || shard_count) && (shard < 1 || shard > shard_count)) {
    skm_fail(error, SKM_BAD_INPUT, NOWHERE, "there is no shard %d/%d", shard, shard_count);
    return skm_hint(error, "shards are numbered from 1 up to their count");
  }
  return true;
}

/* Carriage returns are left out, since a checkout on another machine may add them. */
static uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (bytes[i] != '\r')
      hash = hash_byte(hash, bytes[i]);
  return hash_byte(hash, '\0');
}

static uint64_t hash_text(uint64_t hash, const char *text) {
  return hash_bytes(hash, text, text ? strlen(text) : 0);
}

static uint64_t hash_count(uint64_t hash, uint64_t count) {
  return hash_text(hash, skm_count_text(count).text);
}

static uint64_t hash_model(uint64_t hash, const Model *model) {
  for (uint32_t i = 0; i < model->source_count; i++)
    hash = hash_bytes(hash, model->sources[i]->text, model->sources[i]->text ? model->sources[i]->size : 0);
  for (const Edit *edit = model->latest_edit; edit; edit = edit->earlier) {
    hash = hash_count(hash_count(hash, edit->kind), (uint64_t)edit->number);
    for (size_t i = 0; i < edit->word_count; i++)
      hash = hash_text(hash, edit->words[i]);
  }
  return hash;
}

void skm_job_identify(Job *job, const skm_definition *definition, const skm_odds_options *options) {
  /* Memory sways the automatic choice of method, but not what an exact solve gives. */
  const uint64_t settings[] = {job->kind,
                               job->count,
                               (uint64_t)job->figure,
                               options->approach,
                               (uint64_t)options->effort,
                               (uint64_t)options->max_turns,
                               options->seed,
                               options->fights,
                               options->approach == SKM_SOLVE ? 0 : options->memory,
                               options->only_win};
  uint64_t hash = hash_model(hash_text(HASH_START, SKM_VERSION), model_of(definition));
  for (size_t i = 0; i < COUNT_OF(settings); i++)
    hash = hash_count(hash, settings[i]);
  hash = hash_text(hash, skm_exact_text(options->precision).text);
  for (uint32_t axis = 0; axis < job->axis_count; axis++)
    hash = hash_text(hash, job->axes[axis].text);
  for (int fighter = 0; fighter < job->labels.fighter_count; fighter++)
    hash = hash_text(hash, job->labels.fighters[fighter].name);
  job->identity = hash;
}

uint64_t skm_job_shard_start(const Job *job, uint32_t shard) {
  uint64_t unit = job->kind == JOB_ODDS ? SAMPLE_BATCH : 1;
  uint64_t units = job->count / unit + (job->count % unit > 0);
  uint64_t before = shard - 1;
  uint64_t start = units / job->shard_count * before + units % job->shard_count * before / job->shard_count;
  return start < units ? start * unit : job->count;
}

bool skm_job_add_axis(Job *job, const char *text, skm_error *error) {
  if (job->axis_count == MOST_AXES)
    return skm_fail(error, SKM_OVER_LIMIT, NOWHERE, "a sweep can vary at most %d names", MOST_AXES);
  Axis *axis = &job->axes[job->axis_count];
  if (!skm_axis_parse(&job->arena, text, axis, error))
    return false;
  const char *key = skm_name_key(&job->arena, axis->name, strlen(axis->name));
  if (!key)
    return skm_fail_memory(error);
  for (uint32_t earlier = 0; earlier < job->axis_count; earlier++)
    if (skm_name_has_key(job->axes[earlier].name, key))
      return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "`%s` is varied twice", axis->name);
  if (axis->count > MOST_POINTS / job->count) {
    skm_fail(error, SKM_OVER_LIMIT, NOWHERE,
             "with `%.200s` the sweep has more than the limit of 1,000,000 points", text);
    return skm_hint(error, "take longer steps, as in NAME=A..B:STEP, or a shorter range");
  }
  job->count *= axis->count;
  job->axis_count++;
  return true;
}

bool skm_sweep_plan(Job *job, const skm_definition *definition, const char *const *vary, size_t count,
                    const Request *request, skm_error *error) {
  if (!skm_job_start(job, JOB_SWEEP, definition, request, error))
    return false;
  if (count == 0)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "a sweep needs something to vary");
  for (size_t i = 0; i < count; i++)
    if (!skm_job_add_axis(job, vary[i], error) || !skm_axis_check(&job->axes[i], definition, error))
      return false;
  job->labels.measures = model_of(definition)->names[SKM_KIND_MEASURE];
  if (request->given.figure &&
      !skm_figure_find(&job->labels.measures, request->given.figure, &job->figure, error))
    return false;
  if (request->odds.only_win && job->figure != FIGURE_WIN)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "`%s` cannot be charted when only `win` is worked out",
                    request->given.figure);
  skm_job_identify(job, definition, &request->odds);
  return true;
}

uint64_t skm_job_stride(const Job *job, uint32_t axis) {
  uint64_t stride = 1;
  for (uint32_t later = axis + 1; later < job->axis_count; later++)
    stride *= job->axes[later].count;
  return stride;
}

uint64_t skm_job_position(const Job *job, uint64_t point, uint32_t axis) {
  return point / skm_job_stride(job, axis) % job->axes[axis].count;
}

void skm_job_pair(const Job *job, uint64_t point, int pair[2]) {
  uint64_t others = (uint64_t)job->labels.fighter_count - 1;
  pair[0] = (int)(point / others);
  pair[1] = (int)(point % others);
  pair[1] += pair[1] >= pair[0];
}

void skm_job_describe(const Job *job, uint64_t point, char *text, size_t capacity) {
  if (job->kind == JOB_MATCHUPS) {
    int pair[2];
    skm_job_pair(job, point, pair);
    (void)snprintf(text, capacity, "%s against %s", job->labels.fighters[pair[0]].name,
                   job->labels.fighters[pair[1]].name);
    return;
  }
  text[0] = '\0';
  for (uint32_t axis = 0; axis < job->axis_count; axis++) {
    size_t used = strlen(text);
    skm_digits room;
    (void)snprintf(text + used, capacity - used, "%s%s=%s", axis ? ", " : "", job->axes[axis].name,
                   skm_axis_label(&job->axes[axis], skm_job_position(job, point, axis), &room));
  }
}
