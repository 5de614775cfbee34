#include "report/grid.h"

#include "analysis/grid.h"

bool skm_put_grid(Document *document, PointSource source, const GridSummary *summary, skm_error *error) {
  return (summary->plan->kind == PLAN_SWEEP ? skm_put_sweep : skm_put_matchups)(document, source, summary,
                                                                                error);
}

skm_status skm_grid_write(const skm_grid *grid, const skm_style *style, const skm_writer *writer,
                          skm_error *error) {
  const GridStore *store = store_of(grid);
  Document document = skm_document_open(&store->plan.arena.allocator, style, writer);
  skm_error failure;
  bool ok =
      grid->finished == grid->count
          ? skm_put_grid(&document, (PointSource){skm_grid_send, (void *)store}, &store->summary, &failure)
          : skm_fail(&failure, SKM_BAD_INPUT, NOWHERE, "only %s of the grid's %s points are finished",
                     skm_count_text(grid->finished).text, skm_count_text(grid->count).text);
  return skm_finish(skm_document_close(&document, ok, &failure), &failure, error);
}

skm_status skm_grid_write_point(const skm_grid *grid, uint64_t point, const skm_writer *writer,
                                skm_error *error) {
  const WorkPlan *plan = &store_of(grid)->plan;
  if (!skm_grid_point(grid, point)) {
    skm_error failure;
    skm_fail(&failure, SKM_BAD_INPUT, NOWHERE, "point %s is not finished", skm_count_text(point).text);
    return skm_finish(false, &failure, error);
  }
  Document document = skm_document_open(&plan->arena.allocator, NULL, writer);
  (plan->kind == PLAN_SWEEP ? skm_put_sweep_point : skm_put_matchup)(&document, plan,
                                                                     skm_grid_point(grid, point));
  skm_put(&document.out, "\n");
  return skm_document_finish(&document, error);
}
