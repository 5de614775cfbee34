/* The head of an audit's shard: a line for each name and number that its report needs. One function goes
 * through them all, to write or to read, so that the two cannot fall out of step. */
#include "analysis/audit/audit.h"

#include "base/output.h"
#include <limits.h>
#include <math.h>

typedef struct HeadArchive {
  AuditStore *store;
  Output *output;   /* when writing */
  const char *rest; /* when reading */
  bool faulty;
} HeadArchive;

static void pass_text(HeadArchive *archive, const char **text) {
  if (archive->output) {
    skm_put_format(archive->output, "%s\n", *text ? *text : "");
    return;
  }
  size_t size = strcspn(archive->rest, "\n");
  const char *line = skm_arena_text(&archive->store->plan.arena, archive->rest, size);
  archive->store->out_of_memory |= !line;
  archive->faulty |= !archive->rest[size];
  archive->rest += size + (archive->rest[size] != '\0');
  *text = line ? line : "";
}

/* NaN is an empty line. */
static double pass_number(HeadArchive *archive, double number) {
  skm_digits digits = isfinite(number) ? skm_exact_text(number) : (skm_digits){""};
  const char *text = digits.text;
  pass_text(archive, &text);
  return archive->output ? number : (skm_number_parse(text, &number) ? number : NAN);
}

static int pass_whole(HeadArchive *archive, int whole, int most) {
  double number = pass_number(archive, whole);
  archive->faulty |= !(number >= 0 && number <= most);
  return archive->faulty ? 0 : (int)number;
}

/* Passes the size of a list, and gives its items, which are made when reading. Each takes a line at least. */
static void *pass_list(HeadArchive *archive, const void *items, size_t *count, size_t item_size) {
  *count = (size_t)pass_whole(archive, (int)*count, archive->output ? INT_MAX : (int)strlen(archive->rest));
  void *list = archive->output ? (void *)items : skm_audit_room(archive->store, *count, item_size);
  *count = list ? *count : 0;
  return list;
}

static const char *const *pass_texts(HeadArchive *archive, const char *const *texts, size_t *count) {
  const char **list = pass_list(archive, texts, count, sizeof *list);
  for (size_t i = 0; i < *count; i++)
    pass_text(archive, &list[i]);
  return list;
}

static void pass_fight(HeadArchive *archive, skm_audit_fight *fight) {
  pass_text(archive, &fight->name);
  fight->id = pass_whole(archive, fight->id, INT_MAX);
  fight->encounter = (skm_encounter)pass_whole(archive, (int)fight->encounter, SKM_ENCOUNTER_NEVER);
  fight->may_be_lost = pass_whole(archive, fight->may_be_lost, 1);
  fight->caveats = pass_texts(archive, fight->caveats, &fight->caveat_count);
  skm_audit_place *places = pass_list(archive, fight->places, &fight->place_count, sizeof *places);
  fight->places = places;
  for (size_t i = 0; i < fight->place_count; i++) {
    pass_text(archive, &places[i].name);
    places[i].share = pass_number(archive, places[i].share);
    places[i].events = pass_whole(archive, places[i].events, INT_MAX);
  }
}

static void pass_map(HeadArchive *archive, skm_audit_map *map) {
  pass_text(archive, &map->name);
  map->id = pass_whole(archive, map->id, INT_MAX);
  map->steps = pass_whole(archive, map->steps, INT_MAX);
  map->experience = pass_number(archive, map->experience);
}

static void pass_all(HeadArchive *archive) {
  AuditStore *store = archive->store;
  skm_audit *audit = &store->result;
  pass_text(archive, &audit->title);
  pass_text(archive, &audit->target);
  pass_text(archive, &store->options.vary);
  store->options.page = pass_whole(archive, store->options.page, 1);
  store->varies_level = pass_whole(archive, store->varies_level, 1);
  store->first_level = pass_number(archive, store->first_level);
  audit->notes = pass_texts(archive, audit->notes, &audit->note_count);
  store->fights = pass_list(archive, store->fights, &audit->fight_count, sizeof *store->fights);
  for (size_t i = 0; i < audit->fight_count && !archive->faulty; i++)
    pass_fight(archive, &store->fights[i].row);
  store->maps = pass_list(archive, store->maps, &audit->map_count, sizeof *store->maps);
  for (size_t i = 0; i < audit->map_count; i++)
    pass_map(archive, &store->maps[i].row);
  store->judged = pass_list(archive, store->judged, &store->judged_count, sizeof *store->judged);
  for (size_t i = 0; i < store->judged_count; i++) {
    pass_text(archive, &store->judged[i].hero);
    pass_text(archive, &store->judged[i].action);
  }
  store->experience = pass_list(archive, store->experience, &store->level_count, sizeof *store->experience);
  for (size_t i = 0; i < store->level_count; i++)
    store->experience[i] = pass_number(archive, store->experience[i]);
}

bool skm_audit_make_head(AuditStore *store, skm_error *error) {
  Output output = {.allocator = store->plan.arena.allocator};
  pass_all(&(HeadArchive){.store = store, .output = &output});
  if (output.status == SKM_OK)
    store->plan.head = skm_audit_copy(store, output.bytes.items);
  return skm_output_close(&output, error) && (!store->out_of_memory || skm_fail_memory(error));
}

AuditStore *skm_audit_from_head(const WorkPlan *plan, const skm_balance_options *options, skm_error *error) {
  AuditStore *store =
      skm_audit_start(&(skm_audit_options){.size = sizeof(skm_audit_options), .balance = options}, error);
  if (!store)
    return NULL;
  HeadArchive archive = {.store = store, .rest = plan->head};
  pass_all(&archive);
  bool ok = archive.faulty && !store->out_of_memory ? false : skm_audit_lay_out(store, error);
  bool agrees = ok && store->plan.count == plan->count &&
                store->plan.labels.subject.figure_count == plan->labels.subject.figure_count;
  if (agrees)
    return store;
  if (ok || (archive.faulty && !store->out_of_memory))
    skm_fail(error, SKM_BAD_INPUT, NOWHERE, "the shards of this audit are damaged");
  skm_audit_free(&store->result);
  return NULL;
}
