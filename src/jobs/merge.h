/* Reads the shards of one job: once to find any fault, and again for their points. */
#ifndef SKM_JOBS_MERGE_H
#define SKM_JOBS_MERGE_H

#include "jobs/job.h"

typedef struct ShardFile {
  const char *path;
  size_t given; /* its place among the paths */
  uint64_t identity, count;
  uint32_t shard, shard_count;
} ShardFile;

/* Start one with its first three members. */
typedef struct ShardSet {
  Arena arena;
  skm_include_fn read;
  void *read_context;
  SharedJob job;    /* as its first shard has it */
  int64_t *tally;   /* of sampled odds: the sum of all shards */
  ShardFile *files; /* in the order of their shards */
  size_t file_count;
} ShardSet;

/* Fails unless the paths are whole shards of one job, each of them once. */
bool skm_merge_open(ShardSet *merge, const char *const *paths, size_t count, skm_error *error);
void skm_merge_free(ShardSet *merge);

/* The odds of an open set of shards of sampled odds; NULL if memory is refused. */
skm_odds *skm_merge_odds(const ShardSet *merge, skm_error *error);

/* A PointSource's function, for an open ShardSet. */
bool skm_merge_send(void *merge, PointSink sink, skm_error *error);

#endif
