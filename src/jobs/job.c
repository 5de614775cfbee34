#include "jobs/job.h"

#include "base/checksum.h"
#include "learn/trained.h"

bool skm_job_start(SharedJob *job, const Request *request, skm_error *error) {
  skm_style style;
  skm_options_read(&style, sizeof style, request->given.style);
  int shard = request->given.shard;
  int shard_count = request->given.shard_count;
  *job = (SharedJob){.shard = shard_count ? (uint32_t)shard : 1,
                     .shard_count = shard_count ? (uint32_t)shard_count : 1,
                     .layout = style.layout};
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
      hash = checksum_byte(hash, (unsigned char)bytes[i]);
  return checksum_byte(hash, 0);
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

uint64_t skm_plan_identity(const WorkPlan *plan, const skm_definition *definition,
                           const skm_odds_options *options) {
  /* Memory sways the automatic choice of method, but not what an exact solve gives. */
  const uint64_t settings[] = {plan->kind,
                               plan->count,
                               (uint64_t)plan->figure,
                               options->approach,
                               (uint64_t)options->effort,
                               (uint64_t)options->max_turns,
                               options->seed,
                               options->fights,
                               options->approach == SKM_SOLVE ? 0 : options->memory,
                               options->only_win && plan->kind != PLAN_MATCHUPS};
  uint64_t hash = hash_text(EMPTY_CHECKSUM, SKM_VERSION);
  hash = definition ? hash_model(hash, model_of(definition)) : hash;
  for (size_t i = 0; i < COUNT_OF(settings); i++)
    hash = hash_count(hash, settings[i]);
  hash = hash_text(hash, skm_exact_text(options->precision).text);
  if (options->trained)
    hash = hash_count(hash, skm_trained_checksum(options->trained));
  for (uint32_t axis = 0; axis < plan->axis_count; axis++)
    hash = hash_text(hash, plan->axes[axis].text);
  for (int fighter = 0; fighter < plan->labels.fighter_count; fighter++)
    hash = hash_text(hash, plan->labels.fighters[fighter].name);
  return hash;
}

uint64_t skm_job_shard_start(const SharedJob *job, uint32_t shard) {
  uint64_t unit = job->plan.kind == PLAN_ODDS ? SAMPLE_BATCH : 1;
  uint64_t units = job->plan.count / unit + (job->plan.count % unit > 0);
  uint64_t before = shard - 1;
  uint64_t start = units / job->shard_count * before + units % job->shard_count * before / job->shard_count;
  return start < units ? start * unit : job->plan.count;
}
