#include "jobs/audit.h"

#include "base/checksum.h"
#include "base/lists.h"
#include "jobs/journal.h"
#include "jobs/shard.h"

void skm_audit_job(SharedJob *job, const AuditStore *store) {
  const skm_odds_options *options = &store->request.odds;
  job->plan = store->plan;
  uint64_t sum = checksum_text(skm_plan_identity(&store->plan, NULL, options), store->plan.head);
  sum = checksum_number(sum, store->options.heroes);
  for (size_t i = 0; i < store->options.setting_count; i++)
    sum = checksum_text(sum, store->options.settings[i]);
  for (const AuditFight *fight = store->fights; fight < store->fights + store->result.fight_count; fight++) {
    sum = checksum_text(sum, fight->text ? fight->text : "");
    if (fight->definition)
      sum = checksum_text(
          sum, skm_count_text(skm_plan_identity(&store->plan, fight->definition, options) / 2).text);
  }
  for (const AuditMap *map = store->maps; map < END_OF(store->maps, store->result.map_count); map++)
    for (size_t i = 0; i < map->troop_count; i++)
      sum = checksum_number(checksum_number(sum, (double)map->troops[i].fight), map->troops[i].weight);
  job->identity = sum;
}

/* An audit is saved as the journal of an unsplit job. */
static SharedJob whole_job(const AuditStore *store) {
  SharedJob job = {.shard = 1, .shard_count = 1};
  skm_audit_job(&job, store);
  return job;
}

skm_status skm_audit_save(const skm_audit *audit, uint64_t first, uint64_t count, const skm_writer *writer,
                          skm_error *error) {
  const AuditStore *store = audit_store(audit);
  SharedJob job = whole_job(store);
  LineWriter lines = {.out = {.allocator = job.plan.arena.allocator}};
  skm_error failure;
  skm_shard_put_job(&lines, "journal", &job);
  for (uint64_t piece = first; piece < audit->count && piece - first < count; piece++)
    if (store->points[piece])
      skm_shard_put_point(&lines, store->points[piece]);
  bool ok = skm_lines_send(&lines, writer, &failure);
  skm_output_free(&lines.out);
  return skm_finish(ok, &failure, error);
}

static bool restore_piece(void *context, skm_point *point, skm_error *error) {
  AuditStore *store = context;
  bool ok = skm_audit_keep(store, point, error);
  skm_point_free(&store->plan.arena.allocator, point);
  return ok;
}

skm_status skm_audit_restore(skm_audit *audit, const skm_reader *reader, skm_error *error) {
  SharedJob job = whole_job(audit_store(audit));
  skm_error failure;
  return skm_finish(skm_journal_restore(&job, reader, restore_piece, audit, &failure), &failure, error);
}
