/* An audit behind its public face. Each piece of work is a point, so that shards and journals can hold it. */
#ifndef SKM_ANALYSIS_AUDIT_AUDIT_H
#define SKM_ANALYSIS_AUDIT_AUDIT_H

#include "analysis/plan.h"
#include "analysis/target.h"
#include "base/threads.h"
#include "sample/playout.h"
#include <skirmish/audit.h>
#include <string.h>

enum { MOST_JUDGED_ACTIONS = 2000, LONGEST_RUN = 30 };

/* The figures of a piece, after those of any point. Then comes one for each judged action: how often it was
 * used in a fight, or NaN if it was never legal. */
enum {
  AUDIT_POSITION = SKM_FIGURE_FIRST_MEASURE, /* on the axis */
  AUDIT_VERDICT,
  AUDIT_FIGURE, /* the target's; for a map, how long the party lasts */
  AUDIT_HP_SPENT,
  AUDIT_MP_SPENT,
  AUDIT_OUTLASTS,
  AUDIT_FIRST_USE
};

typedef enum AuditVerdict { AUDIT_UNMET, AUDIT_MET, AUDIT_ALWAYS_MET } AuditVerdict;

typedef struct AuditFight {
  skm_audit_fight row;
  /* One of these three is set, unless the audit was read from shards. */
  const char *text;
  skm_definition *definition;
  const skm_error *fault;
  atomic_uint found; /* for the maps, on any thread: 0 until it is finished, and then its found_code */
} AuditFight;

typedef struct MapTroop {
  size_t fight;
  double weight;
} MapTroop;

typedef struct AuditMap {
  skm_audit_map row;
  MapTroop *troops;
  size_t troop_count;
} AuditMap;

/* An action of a hero, of which it says something if it is never used. */
typedef struct JudgedAction {
  const char *hero, *action;
} JudgedAction;

typedef struct AuditStore {
  skm_audit result; /* first, so that each can be had from the other */
  WorkPlan plan;    /* its arena holds all else */
  Request request;
  skm_audit_options options;
  skm_axis axis;
  bool rises;         /* later values are known to be no further from the target */
  bool varies_level;  /* and they are the levels of `experience` */
  double first_level; /* that the party starts at; NaN if it is not known */
  AuditFight *fights;
  AuditMap *maps;
  JudgedAction *judged;
  size_t judged_count;
  const char **stocks; /* the shared stats that a party takes from one fight to the next */
  size_t stock_count;
  double *experience; /* that each level takes in all, from level 0 */
  size_t level_count;
  skm_point **points;
  bool out_of_memory; /* while it was being planned */
} AuditStore;

static inline AuditStore *audit_store(const skm_audit *audit) {
  return (AuditStore *)audit;
}

/* Twice one more than a fight's position, and 1 more if it is met there. */
static inline unsigned found_code(const skm_point *point) {
  return 2 * ((unsigned)point->figures[AUDIT_POSITION] + 1) +
         (point->figures[AUDIT_VERDICT] >= (double)AUDIT_MET);
}

/* store.c. An audit is started, filled in through the three calls after that, and then sealed. */

AuditStore *skm_audit_start(const skm_audit_options *options, skm_error *error);

/* These remember a refusal of memory for skm_audit_seal. The room is NULL then, and the text empty. */
void *skm_audit_room(AuditStore *store, size_t count, size_t item_size);
#define AUDIT_NEW(store, Type, count) ((Type *)skm_audit_room((store), (count), sizeof(Type)))
const char *skm_audit_copy(AuditStore *store, const char *text);
const char *skm_audit_line(AuditStore *store, const char *text); /* printable, on one line */

/* Checks the options against the fights, and makes it ready for work. */
bool skm_audit_seal(AuditStore *store, skm_error *error);

/* The part of that which an audit that was read from shards needs too. */
bool skm_audit_lay_out(AuditStore *store, skm_error *error);

/* A PointSink's function, for an AuditStore. */
bool skm_audit_keep(void *store, const skm_point *point, skm_error *error);

/* A fight with the settings applied, for the caller to free; NULL on failure. */
skm_definition *skm_audit_open_fight(const AuditStore *store, size_t fight, skm_error *error);

/* head.c: all that writing the results takes, as text for a shard. */

bool skm_audit_make_head(AuditStore *store, skm_error *error);
AuditStore *skm_audit_from_head(const WorkPlan *plan, const skm_balance_options *options, skm_error *error);

/* threshold.c and dungeon.c: each works out a piece, as skm_plan_point does. */

skm_point *skm_audit_fight_point(AuditStore *store, size_t fight, const skm_odds_options *options,
                                 skm_error *error);
skm_point *skm_audit_map_point(AuditStore *store, size_t map, const skm_odds_options *options,
                               skm_error *error);

/* remarks.c: fills in what takes every piece to know. */
bool skm_audit_conclude(AuditStore *store, skm_error *error);

#endif
