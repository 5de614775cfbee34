/* The insides of an skm_grid. */
#ifndef SKM_ANALYSIS_GRID_H
#define SKM_ANALYSIS_GRID_H

#include "analysis/summary.h"

typedef struct GridStore {
  skm_grid grid; /* first, so that a pointer to it is a pointer to the store */
  skm_definition *definition;
  Request request;
  WorkPlan plan;
  GridSummary summary; /* of the finished points */
  skm_point **points;  /* NULL where not finished */
  skm_axis sides[2];   /* the axes of matchups */
  const skm_axis *axes[MOST_AXES];
} GridStore;

static inline const GridStore *store_of(const skm_grid *grid) {
  return (const GridStore *)grid;
}

/* Where `count` points from `first` on end, or the grid does. */
static inline uint64_t slice_end(const skm_grid *grid, uint64_t first, uint64_t count) {
  return first < grid->count && count < grid->count - first ? first + count : grid->count;
}

/* Takes over a point, and frees it if the grid has that one already. */
void skm_grid_keep(GridStore *store, skm_point *point);

/* A PointSource's function, for a finished grid. */
bool skm_grid_send(void *grid, PointSink sink, skm_error *error);

#endif
