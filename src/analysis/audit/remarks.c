/* What only the whole of an audit shows: spikes in its curve, actions that are never or always chosen, and
 * the way from each map's level to the next. */
#include "analysis/audit/audit.h"

#include <math.h>

enum { FEWEST_FIGHTS_TO_JUDGE = 3, FEWEST_RIVALS = 3 };

#define SMALLEST_SPIKE 4.0
#define SPIKE_RATIO 1.3
#define NOTABLY_ENDLESS 0.1
#define DOMINANT_SHARE 0.8

typedef struct RemarkList {
  skm_remark *items;
  size_t count;
} RemarkList;

static void remark_on_fight(RemarkList *list, skm_remark_kind kind, size_t fight, double amount) {
  list->items[list->count++] = (skm_remark){.kind = kind, .fight = (int)fight, .amount = amount};
}

/* A fight that the game never starts is no part of its curve, and one that it lets the party lose may be
 * meant to be lost. */
static bool is_on_curve(const skm_audit_fight *fight) {
  return !fight->failure && fight->encounter != SKM_ENCOUNTER_NEVER && !fight->may_be_lost;
}

static void remark_on_fights(const AuditStore *store, RemarkList *list) {
  const skm_audit *audit = &store->result;
  for (size_t i = 0; i < audit->fight_count; i++) {
    const skm_audit_fight *fight = audit->fights[i];
    double unfinished =
        fight->certainty.fights ? (double)fight->certainty.unfinished / (double)fight->certainty.fights : 0;
    if (fight->failure || fight->encounter == SKM_ENCOUNTER_NEVER)
      continue;
    if (unfinished >= NOTABLY_ENDLESS)
      remark_on_fight(list, SKM_REMARK_ENDLESS, i, unfinished);
    else if (!fight->met && is_on_curve(fight))
      remark_on_fight(list, SKM_REMARK_UNMET, i, NAN);
  }
  double highest = store->first_level;
  for (size_t i = 0; i < audit->fight_count && store->varies_level; i++) {
    const skm_audit_fight *fight = audit->fights[i];
    if (!fight->met || !is_on_curve(fight))
      continue;
    if (fight->value >= highest + SMALLEST_SPIKE && fight->value >= highest * SPIKE_RATIO)
      remark_on_fight(list, SKM_REMARK_SPIKE, i, highest);
    highest = fmax(highest, fight->value);
  }
  for (size_t i = 0; i < audit->fight_count; i++) {
    const skm_audit_fight *fight = audit->fights[i];
    bool is_meant_to_threaten =
        fight->encounter == SKM_ENCOUNTER_BOSS || fight->encounter == SKM_ENCOUNTER_UNKNOWN;
    if (fight->met && fight->win >= 1 && (fight->always_met || !audit->axis) && is_meant_to_threaten)
      remark_on_fight(list, SKM_REMARK_PUSHOVER, i, NAN);
  }
}

/* How often a judged action was used in a fight; NaN if the hero did not have it. */
static double uses_in(const AuditStore *store, size_t fight, size_t judged) {
  return store->points[fight]->figures[AUDIT_FIRST_USE + judged];
}

/* Its share of the hero's judged moves, over the fights in which it had rivals; NaN if there are too few. */
static double share_of(const AuditStore *store, size_t judged) {
  double total = 0;
  int fights = 0;
  for (size_t fight = 0; fight < store->result.fight_count; fight++) {
    double all = 0;
    int rivals = 0;
    for (size_t other = 0; other < store->judged_count && !isnan(uses_in(store, fight, judged)); other++) {
      if (isnan(uses_in(store, fight, other)) ||
          strcmp(store->judged[other].hero, store->judged[judged].hero) != 0)
        continue;
      all += uses_in(store, fight, other);
      rivals += other != judged;
    }
    if (rivals >= FEWEST_RIVALS && all > 0) {
      total += uses_in(store, fight, judged) / all;
      fights++;
    }
  }
  return fights >= FEWEST_FIGHTS_TO_JUDGE ? total / fights : NAN;
}

/* The fights in which some hero had the action; 0 if one used it, or if this is not its first entry. */
static int fights_without_use(const AuditStore *store, size_t judged) {
  int most = 0;
  for (size_t other = 0; other < store->judged_count; other++) {
    if (strcmp(store->judged[other].action, store->judged[judged].action) != 0)
      continue;
    int fights = 0;
    for (size_t fight = 0; fight < store->result.fight_count; fight++) {
      if (other < judged || uses_in(store, fight, other) > 0)
        return 0;
      fights += !isnan(uses_in(store, fight, other));
    }
    most = fights > most ? fights : most;
  }
  return most;
}

static void remark_on_actions(const AuditStore *store, RemarkList *list) {
  for (size_t i = 0; i < store->judged_count; i++) {
    double share = share_of(store, i);
    if (share >= DOMINANT_SHARE)
      list->items[list->count++] = (skm_remark){SKM_REMARK_ALWAYS_BEST, SKM_NONE, store->judged[i].hero,
                                                store->judged[i].action, share};
  }
  for (size_t i = 0; i < store->judged_count; i++) {
    int fights = fights_without_use(store, i);
    if (fights >= FEWEST_FIGHTS_TO_JUDGE)
      list->items[list->count++] =
          (skm_remark){SKM_REMARK_NEVER_USED, SKM_NONE, NULL, store->judged[i].action, fights};
  }
}

static double experience_at(const AuditStore *store, double level) {
  return level >= 0 && level < (double)store->level_count ? store->experience[(size_t)level] : NAN;
}

/* The next map is the first later one that needs a higher level. */
static void link_maps(AuditStore *store) {
  for (size_t i = 0; i < store->result.map_count && store->varies_level; i++) {
    skm_audit_map *map = &store->maps[i].row;
    for (size_t next = i + 1; next < store->result.map_count && map->met && isnan(map->next_value); next++)
      if (store->maps[next].row.met && store->maps[next].row.value > map->value)
        map->next_value = store->maps[next].row.value;
    if (map->experience > 0)
      map->fights_to_next =
          ceil((experience_at(store, map->next_value) - experience_at(store, map->value)) / map->experience);
  }
}

bool skm_audit_conclude(AuditStore *store, skm_error *error) {
  RemarkList list = {AUDIT_NEW(store, skm_remark, 3 * store->result.fight_count + 2 * store->judged_count),
                     0};
  if (!list.items)
    return skm_fail_memory(error);
  remark_on_fights(store, &list);
  remark_on_actions(store, &list);
  link_maps(store);
  store->result.remarks = list.items;
  store->result.remark_count = list.count;
  return true;
}
