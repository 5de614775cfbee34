#include "analysis/plan.h"

#include "analysis/matchups.h"
#include "base/assert.h"
#include "base/unicode.h"
#include "learn/warm_start.h"
#include <stdio.h>
#include <string.h>

WorkPlan skm_plan_start(PlanKind kind, const skm_definition *definition) {
  return (WorkPlan){.arena = {.allocator = *allocator_of(definition)},
                    .kind = kind,
                    .count = 1,
                    .labels = {.subject = {.title = skm_title_of(definition)}}};
}

void skm_plan_free(WorkPlan *plan) {
  skm_trained_free(plan->warm_start);
  plan->warm_start = NULL;
  skm_arena_free(&plan->arena);
}

bool skm_plan_add_axis(WorkPlan *plan, const char *text, skm_error *error) {
  if (plan->axis_count == MOST_AXES)
    return skm_fail(error, SKM_OVER_LIMIT, NOWHERE, "a sweep can vary at most %d names", MOST_AXES);
  skm_axis *axis = &plan->axes[plan->axis_count];
  if (!skm_axis_parse(&plan->arena, text, axis, error))
    return false;
  const char *key = skm_name_key(&plan->arena, axis->name, strlen(axis->name));
  if (!key)
    return skm_fail_memory(error);
  for (uint32_t earlier = 0; earlier < plan->axis_count; earlier++)
    if (skm_name_has_key(plan->axes[earlier].name, key))
      return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "`%s` is varied twice", axis->name);
  if (axis->count > MOST_POINTS / plan->count) {
    skm_fail(error, SKM_OVER_LIMIT, NOWHERE,
             "with `%.200s` the sweep has more than the limit of 1,000,000 points", text);
    return skm_hint(error, "take longer steps, as in NAME=A..B:STEP, or a shorter range");
  }
  plan->count *= axis->count;
  plan->axis_count++;
  return true;
}

/* The definition with each axis at its position; NULL on failure. */
static skm_definition *varied(const WorkPlan *plan, const skm_definition *definition, uint64_t point,
                              skm_error *error) {
  skm_definition *copy = NULL;
  bool ok = skm_definition_copy(definition, &copy, error) == SKM_OK;
  for (uint32_t axis = 0; ok && axis < plan->axis_count; axis++)
    ok = skm_axis_apply(&plan->axes[axis], skm_plan_position(plan, point, axis), copy, error);
  if (ok)
    return copy;
  skm_definition_free(copy);
  return NULL;
}

static skm_fight *varied_fight(const WorkPlan *plan, const skm_definition *definition, uint64_t point,
                               skm_error *error) {
  skm_definition *copy = varied(plan, definition, point, error);
  skm_fight *fight = NULL;
  if (copy)
    (void)skm_fight_compile(copy, &fight, error);
  skm_definition_free(copy);
  return fight;
}

/* Its anchor is the middle of the whole plan, so a point is the same in any shard or slice. */
static bool add_warm_start(WorkPlan *plan, const skm_definition *definition, const Request *request,
                           skm_error *error) {
  if (request->odds.trained || plan->count == 1)
    return true;
  uint64_t middle = 0;
  for (uint32_t axis = 0; axis < plan->axis_count; axis++)
    middle += plan->axes[axis].count / 2 * skm_plan_stride(plan, axis);
  skm_definition *anchor = varied(plan, definition, middle, error);
  if (!anchor)
    return is_local_failure(error);
  plan->warm_start = skm_warm_start_create(anchor, &request->odds, error);
  skm_definition_free(anchor);
  return plan->warm_start;
}

static skm_fight *fight_at(const WorkPlan *plan, const skm_definition *definition, uint64_t point,
                           skm_error *error) {
  ASSERT(plan->kind != PLAN_ODDS && point < plan->count);
  return plan->kind == PLAN_SWEEP ? varied_fight(plan, definition, point, error)
                                  : skm_matchup_fight(plan, definition, point, error);
}

bool skm_plan_add_caveats(WorkPlan *plan, const skm_definition *definition, uint64_t point,
                          skm_error *error) {
  skm_fight *fight = fight_at(plan, definition, point, error);
  bool ok =
      fight ? skm_labels_add_caveats(&plan->labels, &plan->arena, fight, error) : is_local_failure(error);
  skm_fight_free(fight);
  return ok;
}

/* A varied count of fighters changes who takes part, and so the caveats. They are gathered at the ends of
 * each axis, and at the values of a list that lie near either end. */
bool skm_plan_complete(WorkPlan *plan, const skm_definition *definition, const Request *request,
                       skm_error *error) {
  enum { FIRST_FEW = 8 };
  bool ok = skm_labels_read_figures(&plan->labels, &plan->arena, definition, error);
  plan->figure = plan->labels.subject.main_figure;
  for (uint32_t index = 0; ok && index < plan->axis_count; index++) {
    const skm_axis *axis = &plan->axes[index];
    uint64_t stride = skm_plan_stride(plan, index);
    for (uint64_t step = 0; ok && step < axis->count && step < (axis->list ? FIRST_FEW : 1); step++)
      ok = skm_plan_add_caveats(plan, definition, step * stride, error) &&
           skm_plan_add_caveats(plan, definition, plan->count - 1 - step * stride, error);
    if (ok && plan->axis_count > 1)
      ok = skm_plan_add_caveats(plan, definition, (axis->count - 1) * stride, error);
  }
  return ok && add_warm_start(plan, definition, request, error);
}

bool skm_sweep_plan(WorkPlan *plan, const skm_definition *definition, const char *const *vary, size_t count,
                    const Request *request, skm_error *error) {
  *plan = skm_plan_start(PLAN_SWEEP, definition);
  if (count == 0)
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "a sweep needs something to vary");
  for (size_t i = 0; i < count; i++)
    if (!skm_plan_add_axis(plan, vary[i], error) || !skm_axis_check(&plan->axes[i], definition, error))
      return false;
  if (!skm_plan_complete(plan, definition, request, error))
    return false;
  if (request->given.figure &&
      !skm_figure_find(&plan->labels.means, request->given.figure, &plan->figure, error))
    return false;
  if (request->odds.only_win && !is_headline(&plan->labels.subject, plan->figure))
    return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "`%s` cannot be charted when only `win` is worked out",
                    request->given.figure);

  return true;
}

uint64_t skm_plan_stride(const WorkPlan *plan, uint32_t axis) {
  uint64_t stride = 1;
  for (uint32_t later = axis + 1; later < plan->axis_count; later++)
    stride *= plan->axes[later].count;
  return stride;
}

uint64_t skm_plan_position(const WorkPlan *plan, uint64_t point, uint32_t axis) {
  return point / skm_plan_stride(plan, axis) % plan->axes[axis].count;
}

void skm_plan_pair(const WorkPlan *plan, uint64_t point, int pair[2]) {
  uint64_t others = (uint64_t)plan->labels.fighter_count - 1;
  pair[0] = (int)(point / others);
  pair[1] = (int)(point % others);
  pair[1] += pair[1] >= pair[0];
}

void skm_plan_describe(const WorkPlan *plan, uint64_t point, char *text, size_t capacity) {
  if (plan->kind == PLAN_MATCHUPS) {
    int pair[2];
    skm_plan_pair(plan, point, pair);
    (void)snprintf(text, capacity, "%s against %s", plan->labels.fighters[pair[0]].name,
                   plan->labels.fighters[pair[1]].name);
    return;
  }
  (void)snprintf(text, capacity, "%s", plan->point_names ? plan->point_names[point] : "");
  for (uint32_t axis = 0; axis < plan->axis_count; axis++) {
    size_t used = strlen(text);
    skm_digits room;
    (void)snprintf(text + used, capacity - used, "%s%s=%s", axis ? ", " : "", plan->axes[axis].name,
                   skm_axis_label(&plan->axes[axis], skm_plan_position(plan, point, axis), &room));
  }
}

skm_point *skm_plan_point(const WorkPlan *plan, const skm_definition *definition, uint64_t index,
                          const skm_odds_options *options, skm_error *error) {
  if (plan->kind == PLAN_AUDIT)
    return plan->work_out(plan->context, index, options, error);
  skm_odds_options settings = *options;
  settings.shared_dice |= plan->kind == PLAN_SWEEP;
  settings.only_win &= plan->kind == PLAN_SWEEP; /* ratings count draws */
  settings.trained = options->trained ? options->trained : plan->warm_start;
  skm_fight *fight = fight_at(plan, definition, index, error);
  skm_odds *odds = NULL;
  if (fight)
    (void)skm_odds_compute(fight, &settings, &odds, error);
  skm_fight_free(fight);
  return skm_point_from(&plan->arena.allocator, index, plan->labels.subject.figure_count, odds, error);
}
