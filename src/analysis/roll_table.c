#include "analysis/roll_table.h"

#include "base/parallel.h"
#include "base/unicode.h"
#include <math.h>
#include <string.h>

enum { MOST_ROLLS = 10000 };

static bool add_axis(WorkPlan *plan, const char *text, skm_error *error) {
  if (!skm_plan_add_axis(plan, text, error))
    return false;
  if (plan->count > MOST_ROLLS)
    return skm_fail(error, SKM_OVER_LIMIT, NOWHERE,
                    "with `%.200s` the table has more than the limit of 10,000 rows", text);
  const skm_axis *axis = &plan->axes[plan->axis_count - 1];
  for (uint64_t position = 0; axis->list && position < axis->count; position++)
    if (isnan(skm_axis_number(axis, position)))
      return skm_fail(error, SKM_BAD_INPUT, NOWHERE, "cannot vary `%.200s`: `%s` is not a number", text,
                      axis->list[position]);
  return true;
}

static bool is_varied(WorkPlan *plan, const char *name, bool *varied) {
  const char *key = skm_name_key(&plan->arena, name, strlen(name));
  *varied = false;
  for (uint32_t axis = 0; key && axis < plan->axis_count; axis++)
    *varied |= skm_name_has_key(plan->axes[axis].name, key);
  return key;
}

/* Gives the options the varied names first, and then those of their own that are not varied. Returns their
 * values, or NULL if memory is refused. */
static double *add_varied_names(WorkPlan *plan, skm_roll_options *options) {
  size_t most = plan->axis_count + (size_t)(options->count > 0 ? options->count : 0);
  const char **names = ARENA_NEW(&plan->arena, const char *, most);
  double *values = ARENA_NEW(&plan->arena, double, most);
  if (!names || !values)
    return NULL;
  int count = 0;
  for (; count < (int)plan->axis_count; count++)
    names[count] = plan->axes[count].name;
  for (int given = 0; given < options->count; given++) {
    bool varied = false;
    if (!is_varied(plan, options->names[given], &varied))
      return NULL;
    if (varied)
      continue;
    names[count] = options->names[given];
    values[count++] = options->values[given];
  }
  options->names = names;
  options->values = values;
  options->count = count;
  return values;
}

static bool roll_all(RollTable *table, const char *formula, skm_roll_options options, skm_error *error) {
  WorkPlan *plan = &table->plan;
  double *means = ARENA_NEW(&plan->arena, double, (size_t)plan->count);
  double *deviations = ARENA_NEW(&plan->arena, double, (size_t)plan->count);
  double *values = add_varied_names(plan, &options);
  table->result = (skm_roll_table){skm_arena_text(&plan->arena, formula, strlen(formula)),
                                   table->axes,
                                   plan->axis_count,
                                   (size_t)plan->count,
                                   means,
                                   deviations};
  if (!means || !deviations || !values || !table->result.formula)
    return skm_fail_memory(error);
  Progress progress = {options.progress, options.progress_context, "rolling", 0, plan->count};
  for (; progress.done < plan->count; progress.done++) {
    for (uint32_t axis = 0; axis < plan->axis_count; axis++)
      values[axis] = skm_axis_number(&plan->axes[axis], skm_plan_position(plan, progress.done, axis));
    skm_roll *roll = NULL;
    if (!skm_progress_report(&progress, error))
      return false;
    if (skm_roll_compute(formula, &options, &roll, error) != SKM_OK) {
      char point[256];
      skm_plan_describe(plan, progress.done, point, sizeof point);
      return is_local_failure(error) && skm_error_prefix(error, point);
    }
    means[progress.done] = roll->mean;
    deviations[progress.done] = roll->deviation;
    skm_roll_free(roll);
  }
  return true;
}

skm_status skm_roll_table_compute(const char *formula, const char *const *vary, size_t count,
                                  const skm_roll_options *options, skm_roll_table **table, skm_error *error) {
  skm_roll_options given;
  skm_options_read(&given, sizeof given, options);
  given.size = sizeof given;
  skm_allocator allocator = skm_allocator_or_default(given.allocator);
  skm_error failure;
  RollTable *made = skm_allocate(&allocator, 1, sizeof *made);
  bool ok = made ? true : skm_fail_memory(&failure);
  if (made) {
    made->plan = (WorkPlan){.arena = {.allocator = allocator}, .kind = PLAN_SWEEP, .count = 1};
    ok = count > 0 || skm_fail(&failure, SKM_BAD_INPUT, NOWHERE, "a table of means needs something to vary");
    for (size_t axis = 0; ok && axis < count; axis++)
      if ((ok = add_axis(&made->plan, vary[axis], &failure)))
        made->axes[axis] = &made->plan.axes[axis];
    ok = ok && roll_all(made, formula, given, &failure);
  }
  *table = ok ? (skm_roll_table *)made : NULL;
  if (!ok)
    skm_roll_table_free((skm_roll_table *)made);
  return skm_finish(ok, &failure, error);
}

void skm_roll_table_free(skm_roll_table *table) {
  RollTable *whole = (RollTable *)table;
  if (!whole)
    return;
  skm_allocator allocator = whole->plan.arena.allocator;
  skm_arena_free(&whole->plan.arena);
  skm_release(&allocator, whole);
}
