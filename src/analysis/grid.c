#include "analysis/grid.h"

#include "analysis/matchups.h"
#include "analysis/odds_loop.h"
#include "base/assert.h"

static bool name_sides(GridStore *store) {
  const ResultLabels *labels = &store->plan.labels;
  const char **names = ARENA_NEW(&store->plan.arena, const char *, (size_t)labels->fighter_count);
  for (int fighter = 0; names && fighter < labels->fighter_count; fighter++)
    names[fighter] = fighter_name(labels, fighter);
  for (int side = SKM_HEROES; side <= SKM_MONSTERS; side++)
    store->sides[side] = (skm_axis){.name = side == SKM_HEROES ? "hero" : "monster",
                                    .count = (uint64_t)labels->fighter_count,
                                    .list = names,
                                    .of_names = true};
  return names;
}

static bool lay_out(GridStore *store, skm_error *error) {
  WorkPlan *plan = &store->plan;
  bool is_sweep = plan->kind == PLAN_SWEEP;
  store->grid = (skm_grid){.subject = &plan->labels.subject,
                           .axes = store->axes,
                           .axis_count = is_sweep ? plan->axis_count : COUNT_OF(store->sides),
                           .figure = plan->figure,
                           .count = plan->count};
  for (size_t axis = 0; axis < store->grid.axis_count; axis++)
    store->axes[axis] = is_sweep ? &plan->axes[axis] : &store->sides[axis];
  store->points = ARENA_NEW(&plan->arena, skm_point *, (size_t)plan->count);
  if (!store->points || (!is_sweep && !name_sides(store)))
    return skm_fail_memory(error);
  return skm_summary_start(&store->summary, plan, false, error);
}

static skm_status create(Planner planner, const skm_definition *definition, const char *const *words,
                         size_t count, const skm_balance_options *options, skm_grid **grid,
                         skm_error *error) {
  skm_error failure;
  GridStore *store = skm_allocate(allocator_of(definition), 1, sizeof *store);
  bool ok = store ? true : skm_fail_memory(&failure);
  if (store) {
    store->plan.arena.allocator = *allocator_of(definition);
    store->request = skm_request_read(options);
    ok = skm_definition_copy(definition, &store->definition, &failure) == SKM_OK &&
         planner(&store->plan, store->definition, words, count, &store->request, &failure) &&
         lay_out(store, &failure);
  }
  *grid = ok ? (skm_grid *)store : NULL;
  if (!ok)
    skm_grid_free((skm_grid *)store);
  return skm_finish(ok, &failure, error);
}

skm_status skm_sweep_create(const skm_definition *definition, const char *const *vary, size_t count,
                            const skm_balance_options *options, skm_grid **grid, skm_error *error) {
  return create(skm_sweep_plan, definition, vary, count, options, grid, error);
}

skm_status skm_matchups_create(const skm_definition *definition, const char *const *fighters, size_t count,
                               const skm_balance_options *options, skm_grid **grid, skm_error *error) {
  return create(skm_matchups_plan, definition, fighters, count, options, grid, error);
}

void skm_grid_free(skm_grid *grid) {
  GridStore *store = (GridStore *)grid;
  if (!store)
    return;
  skm_allocator allocator = store->plan.arena.allocator;
  for (uint64_t index = 0; store->points && index < grid->count; index++)
    skm_point_free(&allocator, store->points[index]);
  skm_plan_free(&store->plan);
  skm_definition_free(store->definition);
  skm_release(&allocator, store);
}

void skm_grid_keep(GridStore *store, skm_point *point) {
  skm_grid *grid = &store->grid;
  GridSummary *summary = &store->summary;
  ASSERT(point->index < grid->count);
  if (store->points[point->index]) {
    skm_point_free(&store->plan.arena.allocator, point);
    return;
  }
  store->points[point->index] = point;
  skm_summary_add(summary, point, &store->request);
  if (++grid->finished < grid->count)
    return;
  skm_summary_finish(summary, &store->request);
  grid->breakpoints = summary->breakpoints.items;
  grid->breakpoint_count = summary->breakpoints.count;
  grid->standings = summary->league.standings;
  grid->standing_count = summary->league.count;
}

typedef struct GridSlice {
  GridStore *store;
  skm_point_fn take;
  void *context;
  skm_point *ring[PARALLEL_WINDOW]; /* worked out, but not yet kept */
} GridSlice;

static bool work_out(void *context, uint64_t index, const skm_odds_options *options, skm_error *error) {
  GridSlice *slice = context;
  const GridStore *store = slice->store;
  if (store->points[index])
    return true;
  skm_point **slot = &slice->ring[index % PARALLEL_WINDOW];
  *slot = skm_plan_point(&store->plan, store->definition, index, options, error);
  return *slot;
}

static void keep_slot(GridSlice *slice, size_t slot) {
  if (slice->ring[slot])
    skm_grid_keep(slice->store, slice->ring[slot]);
  slice->ring[slot] = NULL;
}

static bool pass_on(void *context, uint64_t index, skm_error *error) {
  GridSlice *slice = context;
  keep_slot(slice, index % PARALLEL_WINDOW);
  return !slice->take || slice->take(slice->context, slice->store->points[index]) ||
         skm_fail_cancelled(error);
}

skm_status skm_grid_work(skm_grid *grid, uint64_t first, uint64_t count, skm_point_fn take, void *context,
                         skm_error *error) {
  GridSlice slice = {.store = (GridStore *)grid, .take = take, .context = context};
  OddsLoop loop = {first, slice_end(grid, first, count), plan_stage(&slice.store->plan), work_out, pass_on,
                   &slice};
  skm_error failure;
  bool ok = skm_odds_loop_run(&loop, &slice.store->request.odds, &failure);
  for (size_t slot = 0; slot < PARALLEL_WINDOW; slot++)
    keep_slot(&slice, slot);
  return skm_finish(ok, &failure, error);
}

const skm_point *skm_grid_point(const skm_grid *grid, uint64_t point) {
  return point < grid->count ? store_of(grid)->points[point] : NULL;
}

uint64_t skm_grid_position(const skm_grid *grid, uint64_t point, size_t axis) {
  const WorkPlan *plan = &store_of(grid)->plan;
  if (point >= grid->count || axis >= grid->axis_count)
    return UINT64_MAX;
  if (plan->kind == PLAN_SWEEP)
    return skm_plan_position(plan, point, (uint32_t)axis);
  int pair[2];
  skm_plan_pair(plan, point, pair);
  return (uint64_t)pair[axis];
}

bool skm_grid_send(void *grid, PointSink sink, skm_error *error) {
  const GridStore *store = grid;
  ASSERT(store->grid.finished == store->grid.count);
  for (uint64_t index = 0; index < store->grid.count; index++)
    if (!sink.take(sink.context, store->points[index], error))
      return false;
  return true;
}
