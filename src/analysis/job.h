/* Work that can be split between machines: numbered points, or the fights of sampled odds. */
#ifndef SKM_ANALYSIS_JOB_H
#define SKM_ANALYSIS_JOB_H

#include "analysis/axis.h"
#include "analysis/point.h"
#include "analysis/request.h"
#include "sample/sampler.h"

enum { MOST_POINTS = 1000000, MOST_AXES = 20, MOST_SHARDS = 1000000 };

typedef enum JobKind { JOB_SWEEP, JOB_MATCHUPS, JOB_ODDS, JOB_KINDS } JobKind;

/* All that is needed to write its results. Its memory is in `arena`, or borrowed from the definition. */
typedef struct Job {
  Arena arena;
  JobKind kind;
  uint64_t identity; /* a hash of all that the results depend on */
  uint64_t count;    /* of points or fights */
  uint32_t shard, shard_count;
  skm_layout layout;
  ResultLabels labels; /* in matchups, its fighters are those who take part */
  /* A sweep's. */
  Axis axes[MOST_AXES];
  uint32_t axis_count;
  int figure;
  /* Of sampled odds. */
  SampleShape shape;
  const char *note;
} Job;

/* Starts a job of that kind, for the request's shard. Its arena must be freed even after a failure. */
bool skm_job_start(Job *job, JobKind kind, const skm_definition *definition, const Request *request,
                   skm_error *error);

/* Sets the identity, once all else is filled in. */
void skm_job_identify(Job *job, const skm_definition *definition, const skm_odds_options *options);

/* The first point or fight of a shard, from 1; the job's count for the one after the last. */
uint64_t skm_job_shard_start(const Job *job, uint32_t shard);

/* Adds an axis to a sweep, and multiplies its count. */
bool skm_job_add_axis(Job *job, const char *text, skm_error *error);

bool skm_sweep_plan(Job *job, const skm_definition *definition, const char *const *vary, size_t count,
                    const Request *request, skm_error *error);

/* How many points lie between neighbours on an axis, and where on it a point lies. */
uint64_t skm_job_stride(const Job *job, uint32_t axis);
uint64_t skm_job_position(const Job *job, uint64_t point, uint32_t axis);

/* Which of the cast fight at a point of matchups: the hero, then the monster. */
void skm_job_pair(const Job *job, uint64_t point, int pair[2]);

/* Names a point, as in "troll.hp=90, knight.atk=4" or "knight against troll". */
void skm_job_describe(const Job *job, uint64_t point, char *text, size_t capacity);

/* FNV-1a, which only has to tell accidents apart. */
#define HASH_START UINT64_C(0xCBF29CE484222325)

static inline uint64_t hash_byte(uint64_t hash, char byte) {
  return (hash ^ (unsigned char)byte) * UINT64_C(0x100000001B3);
}

#endif
