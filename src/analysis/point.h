/* What is kept of one version of a fight. */
#ifndef SKM_ANALYSIS_POINT_H
#define SKM_ANALYSIS_POINT_H

#include "analysis/figures.h"

typedef struct Point {
  uint64_t index;
  skm_error *failure; /* NULL unless the point failed; then its figures are NaN */
  Certainty certainty;
  double error, low, high; /* of `win` */
  uint64_t states, unfinished;
  bool heroes_choose, monsters_choose;
  uint32_t figure_count;
  double figures[];
} Point;

/* Each gives NULL, and fills `error`, if memory is refused. The first has every figure NaN. */
Point *skm_point_create(const skm_allocator *allocator, uint64_t index, uint32_t measure_count,
                        skm_error *error);
Point *skm_point_failed(const skm_allocator *allocator, uint64_t index, uint32_t measure_count,
                        const skm_error *failure, skm_error *error);

/* A point from `odds`, which it frees. If they are NULL, `error` says why: a fault of that version alone
 * gives a failed point, and any other gives NULL. */
Point *skm_point_from(const skm_allocator *allocator, uint64_t index, uint32_t measure_count, skm_odds *odds,
                      skm_error *error);

void skm_point_free(const skm_allocator *allocator, Point *point);

/* How far a figure may be off through sampling or a wide bound; 0 where that is not known. */
double skm_point_noise(const Point *point, int figure);

#endif
