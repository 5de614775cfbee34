/* Work that comes in numbered pieces: the points of a sweep or of matchups, or the fights of sampled odds. */
#ifndef SKM_ANALYSIS_PLAN_H
#define SKM_ANALYSIS_PLAN_H

#include "analysis/axis.h"
#include "analysis/point.h"
#include "analysis/request.h"

enum { MOST_POINTS = 1000000, MOST_AXES = 20 };

typedef enum PlanKind { PLAN_SWEEP, PLAN_MATCHUPS, PLAN_ODDS, PLAN_AUDIT, PLAN_KINDS } PlanKind;

/* All that is needed to write its results. Its memory is in `arena`, or borrowed from the definition. */
typedef struct WorkPlan {
  Arena arena;
  PlanKind kind;
  uint64_t count;      /* of points or fights */
  ResultLabels labels; /* in matchups, its fighters are those who take part */
  /* A sweep's. */
  skm_axis axes[MOST_AXES];
  uint32_t axis_count;
  int figure;
  struct skm_trained *warm_start; /* what each point's search player starts from; may be NULL */
  /* An audit's, which works out its own points and reads its own head. A shard has only the head. */
  const char *head;
  const char *const *point_names;
  skm_point *(*work_out)(void *context, uint64_t index, const skm_odds_options *options, skm_error *error);
  void *context;
} WorkPlan;

/* A plan of one piece. */
WorkPlan skm_plan_start(PlanKind kind, const skm_definition *definition);
void skm_plan_free(WorkPlan *plan);

/* Adds an axis to a sweep, and multiplies its count. */
bool skm_plan_add_axis(WorkPlan *plan, const char *text, skm_error *error);

/* Adds the caveats of the fight at a point, unless that version is faulty. */
bool skm_plan_add_caveats(WorkPlan *plan, const skm_definition *definition, uint64_t point, skm_error *error);

/* Fills in the figures, caveats and warm start of a sweep that has its axes. */
bool skm_plan_complete(WorkPlan *plan, const skm_definition *definition, const Request *request,
                       skm_error *error);

/* Starts a plan from the caller's words. It must be freed even after a failure. */
typedef bool (*Planner)(WorkPlan *plan, const skm_definition *definition, const char *const *words,
                        size_t count, const Request *request, skm_error *error);

/* A Planner, whose words are `vary` texts. */
bool skm_sweep_plan(WorkPlan *plan, const skm_definition *definition, const char *const *vary, size_t count,
                    const Request *request, skm_error *error);

/* How many points lie between neighbours on an axis, and where on it a point lies. */
uint64_t skm_plan_stride(const WorkPlan *plan, uint32_t axis);
uint64_t skm_plan_position(const WorkPlan *plan, uint64_t point, uint32_t axis);

/* Who fights at a point of matchups: the hero, then the monster. */
void skm_plan_pair(const WorkPlan *plan, uint64_t point, int pair[2]);

/* Names a point, as in "troll.hp=90, knight.atk=4" or "knight against troll". */
void skm_plan_describe(const WorkPlan *plan, uint64_t point, char *text, size_t capacity);

/* The verb for progress. */
static inline const char *plan_stage(const WorkPlan *plan) {
  if (plan->kind == PLAN_AUDIT)
    return "auditing";
  return plan->kind == PLAN_SWEEP ? "sweeping" : "matching";
}

/* Works out one point, for the caller to free. A fault of that version alone gives a failed point, and any
 * other gives NULL. */
skm_point *skm_plan_point(const WorkPlan *plan, const skm_definition *definition, uint64_t index,
                          const skm_odds_options *options, skm_error *error);

#endif
