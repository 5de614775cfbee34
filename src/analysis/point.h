/* What is kept of one version of a fight, and streams of such points. */
#ifndef SKM_ANALYSIS_POINT_H
#define SKM_ANALYSIS_POINT_H

#include "analysis/figures.h"

/* Each gives NULL, and fills `error`, if memory is refused. The first has every figure NaN. */
skm_point *skm_point_create(const skm_allocator *allocator, uint64_t index, size_t figure_count,
                            skm_error *error);
skm_point *skm_point_failed(const skm_allocator *allocator, uint64_t index, size_t figure_count,
                            const skm_error *failure, skm_error *error);

/* A point from `odds`, which it frees. If they are NULL, `error` says why: a fault of that version alone
 * gives a failed point, and any other gives NULL. */
skm_point *skm_point_from(const skm_allocator *allocator, uint64_t index, size_t figure_count, skm_odds *odds,
                          skm_error *error);

void skm_point_free(const skm_allocator *allocator, skm_point *point);

/* The figures of a point that is still being made. They follow it in memory. */
static inline double *figures_to_fill(skm_point *point) {
  return (double *)(point + 1);
}

static inline double *errors_to_fill(skm_point *point) {
  return figures_to_fill(point) + point->figure_count;
}

/* How far a figure may be off through sampling or a wide bound; 0 where that is not known. */
double skm_point_noise(const skm_point *point, int figure);

/* Whether the figure is a chance, and surely 0 or 1. */
bool skm_point_is_certain(const skm_point *point, int figure);

/* As skm_figure_range. */
FigureRange skm_point_range(const skm_point *point, int figure);

/* Receives each point in order, on the calling thread. The point lasts for the call. */
typedef struct PointSink {
  bool (*take)(void *context, const skm_point *point, skm_error *error);
  void *context;
} PointSink;

/* Sends points to a sink in order: by working them out, from shards, or from a grid. */
typedef struct PointSource {
  bool (*send)(void *context, PointSink sink, skm_error *error);
  void *context;
} PointSource;

#endif
