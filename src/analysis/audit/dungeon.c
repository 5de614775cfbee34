/* Runs a map's encounter table as a dungeon. Each troop is a fight of its own, with its own events, and the
 * heroes carry their hp, mp and items from one to the next. */
#include "analysis/audit/contest.h"

#include "base/random.h"
#include <math.h>

enum { RUNS = 16 };

/* A stat that goes from one fight to the next; NaN until some fight has changed it. */
typedef struct CarriedStat {
  int fighter;
  const char *name;
  double value;
} CarriedStat;

typedef struct Dungeon {
  const AuditStore *store;
  const AuditMap *map;
  Contest *contests; /* for each of its troops */
  VEC(CarriedStat) carried;
  skm_error *error;
} Dungeon;

/* Where the hardest troop meets the target. A fight that is not finished here is worked out again. */
static bool find_position(AuditStore *store, const AuditMap *map, const skm_odds_options *options,
                          skm_point *point, skm_error *error) {
  double *figures = figures_to_fill(point);
  figures[AUDIT_VERDICT] = AUDIT_MET;
  figures[AUDIT_POSITION] = 0;
  for (size_t i = 0; i < map->troop_count; i++) {
    size_t fight = map->troops[i].fight;
    if (!atomic_load(&store->fights[fight].found)) {
      skm_point *worked = skm_audit_fight_point(store, fight, options, error);
      bool ok = worked && !worked->failure;
      if (worked && !ok)
        *error = *worked->failure;
      skm_point_free(&store->plan.arena.allocator, worked);
      if (!ok)
        return false;
    }
    unsigned found = atomic_load(&store->fights[fight].found), position = found / 2 - 1;
    figures[AUDIT_POSITION] = fmax(figures[AUDIT_POSITION], position);
    figures[AUDIT_VERDICT] = found % 2 ? figures[AUDIT_VERDICT] : (double)AUDIT_UNMET;
  }
  return true;
}

/* A fight that has this param knows how its heroes heal up between battles. */
static bool ask_for_first_aid(skm_definition *definition, skm_error *error) {
  return skm_definition_find(definition, SKM_KIND_PARAM, "first_aid") == SKM_NONE ||
         skm_definition_set_number(definition, "first_aid", 1, error) == SKM_OK;
}

static bool open_dungeon(Dungeon *dungeon, uint64_t position, const skm_odds_options *options) {
  const AuditStore *store = dungeon->store;
  const skm_allocator *allocator = &store->plan.arena.allocator;
  for (size_t i = 0; i < dungeon->map->troop_count; i++) {
    skm_definition *definition = skm_audit_open_fight(store, dungeon->map->troops[i].fight, dungeon->error);
    bool ok =
        definition && ask_for_first_aid(definition, dungeon->error) &&
        skm_contest_open(&dungeon->contests[i], store, definition, position, false, options, dungeon->error);
    skm_definition_free(definition);
    if (!ok)
      return false;
  }
  bool ok = true;
  for (int hero = 0; hero < dungeon->contests[0].hero_count; hero++)
    ok = ok && VEC_PUSH(allocator, dungeon->carried, (CarriedStat){hero, "hp", NAN}) &&
         VEC_PUSH(allocator, dungeon->carried, (CarriedStat){hero, "mp", NAN});
  for (size_t i = 0; i < store->stock_count; i++)
    ok = ok && VEC_PUSH(allocator, dungeon->carried, (CarriedStat){SKM_NONE, store->stocks[i], NAN});
  return ok || skm_fail_memory(dungeon->error);
}

static void carry(Dungeon *dungeon, const Contest *contest, bool is_entering) {
  for (size_t i = 0; i < dungeon->carried.count; i++) {
    CarriedStat *stat = &dungeon->carried.items[i];
    skm_kind kind = stat->fighter == SKM_NONE ? SKM_KIND_SHARED : SKM_KIND_STAT;
    double *cell = skm_contest_cell(contest, stat->fighter, skm_fight_find(contest->fight, kind, stat->name));
    if (cell && !is_entering)
      stat->value = *cell;
    else if (cell && !isnan(stat->value)) /* a buff may have lifted it past the maximum that it starts at */
      *cell = stat->fighter == SKM_NONE ? stat->value : fmin(stat->value, *cell);
  }
}

static const Contest *draw_troop(const Dungeon *dungeon, uint64_t *stream) {
  enum { TICKETS = 1 << 20 };
  double total = 0;
  for (size_t i = 0; i < dungeon->map->troop_count; i++)
    total += dungeon->map->troops[i].weight;
  double ticket = total * random_below(stream, TICKETS) / (double)TICKETS;
  size_t drawn = 0;
  while (drawn + 1 < dungeon->map->troop_count && (ticket -= dungeon->map->troops[drawn].weight) >= 0)
    drawn++;
  return &dungeon->contests[drawn];
}

/* Counts the fights that are won before the first that is not. */
static bool run_once(Dungeon *dungeon, uint64_t run, int *won) {
  const PolicySource *source = dungeon->contests[0].source;
  Progress progress = source_progress(source, "auditing", 0);
  uint64_t stream = random_stream(~source->options.seed, run);
  for (size_t i = 0; i < dungeon->carried.count; i++)
    dungeon->carried.items[i].value = NAN;
  for (*won = 0; *won < LONGEST_RUN; ++*won) {
    const Contest *contest = draw_troop(dungeon, &stream);
    skm_outcome outcome = SKM_OPEN;
    skm_playout_begin(contest->playout, run * LONGEST_RUN + (uint64_t)*won);
    carry(dungeon, contest, true);
    skm_machine_derive(&contest->playout->machine);
    if (!skm_progress_report(&progress, dungeon->error) || !skm_playout_finish(contest->playout, &outcome))
      return false;
    if (outcome != SKM_WIN)
      break;
    carry(dungeon, contest, false);
  }
  return true;
}

static bool run_dungeon(Dungeon *dungeon, skm_point *point) {
  int total = 0, whole_runs = 0;
  for (uint64_t run = 0; run < RUNS; run++) {
    int won = 0;
    if (!run_once(dungeon, run, &won))
      return false;
    total += won;
    whole_runs += won == LONGEST_RUN;
  }
  point->certainty = (skm_certainty){.method = SKM_METHOD_SIMULATED, .fights = RUNS};
  figures_to_fill(point)[AUDIT_FIGURE] = (double)total / (double)RUNS;
  figures_to_fill(point)[AUDIT_OUTLASTS] = 2 * whole_runs > RUNS;
  return true;
}

skm_point *skm_audit_map_point(AuditStore *store, size_t map, const skm_odds_options *options,
                               skm_error *error) {
  const skm_allocator *allocator = &store->plan.arena.allocator;
  uint64_t piece = store->result.fight_count + map;
  Dungeon dungeon = {.store = store, .map = &store->maps[map], .error = error};
  dungeon.contests = skm_allocate(allocator, dungeon.map->troop_count, sizeof *dungeon.contests);
  if (!dungeon.contests) {
    skm_fail_memory(error);
    return NULL;
  }
  skm_point *point = skm_point_create(allocator, piece, store->plan.labels.subject.figure_count, error);
  bool ok = point && find_position(store, dungeon.map, options, point, error) &&
            open_dungeon(&dungeon, (uint64_t)point->figures[AUDIT_POSITION], options) &&
            run_dungeon(&dungeon, point);
  for (size_t i = 0; i < dungeon.map->troop_count; i++)
    skm_contest_close(&dungeon.contests[i]);
  skm_release(allocator, dungeon.contests);
  VEC_FREE(allocator, dungeon.carried);
  if (ok)
    return point;
  skm_point_free(allocator, point);
  return skm_audit_failed_point(store, piece, error);
}
