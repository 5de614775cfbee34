#include "analysis/point.h"

#include "analysis/request.h"
#include <math.h>

Point *skm_point_create(const skm_allocator *allocator, uint64_t index, uint32_t measure_count,
                        skm_error *error) {
  uint32_t figure_count = FIRST_MEASURE + measure_count;
  Point *point = skm_allocate(allocator, 1, sizeof(Point) + figure_count * sizeof(double));
  if (!point) {
    skm_fail_memory(error);
    return NULL;
  }
  point->index = index;
  point->error = point->low = point->high = NAN;
  point->figure_count = figure_count;
  for (uint32_t figure = 0; figure < figure_count; figure++)
    point->figures[figure] = NAN;
  return point;
}

Point *skm_point_failed(const skm_allocator *allocator, uint64_t index, uint32_t measure_count,
                        const skm_error *failure, skm_error *error) {
  Point *point = skm_point_create(allocator, index, measure_count, error);
  if (!point)
    return NULL;
  point->failure = skm_allocate(allocator, 1, sizeof *failure);
  if (!point->failure) {
    skm_point_free(allocator, point);
    skm_fail_memory(error);
    return NULL;
  }
  *point->failure = *failure;
  return point;
}

Point *skm_point_from(const skm_allocator *allocator, uint64_t index, uint32_t measure_count, skm_odds *odds,
                      skm_error *error) {
  if (!odds)
    return is_local_failure(error) ? skm_point_failed(allocator, index, measure_count, error, error) : NULL;
  Point *point = skm_point_create(allocator, index, measure_count, error);
  if (point) {
    point->certainty = skm_certainty_of(odds);
    point->error = odds->error;
    point->low = odds->low;
    point->high = odds->high;
    point->states = odds->states;
    point->unfinished = odds->unfinished;
    point->heroes_choose = odds->heroes_choose;
    point->monsters_choose = odds->monsters_choose;
    for (uint32_t figure = 0; figure < point->figure_count; figure++)
      point->figures[figure] = skm_figure_of(odds, (int)figure);
  }
  skm_odds_free(odds);
  return point;
}

void skm_point_free(const skm_allocator *allocator, Point *point) {
  if (point)
    skm_release(allocator, point->failure);
  skm_release(allocator, point);
}

double skm_point_noise(const Point *point, int figure) {
  if (figure == FIGURE_WIN || (figure < FIGURE_ROUNDS && point->certainty.fights == 0))
    return point->error;
  if (figure >= FIGURE_ROUNDS)
    return 0;
  double chance = point->figures[figure];
  return Z_95 * sqrt(chance * (1 - chance) / (double)point->certainty.fights);
}
