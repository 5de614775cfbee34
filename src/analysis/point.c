#include "analysis/point.h"

#include "analysis/request.h"
#include <math.h>

skm_point *skm_point_create(const skm_allocator *allocator, uint64_t index, size_t figure_count,
                            skm_error *error) {
  skm_point *point = skm_allocate(allocator, 1, sizeof(skm_point) + 2 * figure_count * sizeof(double));
  if (!point) {
    skm_fail_memory(error);
    return NULL;
  }
  point->index = index;
  point->error = point->low = point->high = NAN;
  point->figure_count = figure_count;
  point->figures = figures_to_fill(point);
  point->errors = errors_to_fill(point);
  for (size_t figure = 0; figure < figure_count; figure++)
    figures_to_fill(point)[figure] = NAN;
  return point;
}

skm_point *skm_point_failed(const skm_allocator *allocator, uint64_t index, size_t figure_count,
                            const skm_error *failure, skm_error *error) {
  skm_point *point = skm_point_create(allocator, index, figure_count, error);
  if (!point)
    return NULL;
  skm_error *copy = skm_allocate(allocator, 1, sizeof *copy);
  if (!copy) {
    skm_point_free(allocator, point);
    skm_fail_memory(error);
    return NULL;
  }
  *copy = *failure;
  point->failure = copy;
  return point;
}

skm_point *skm_point_from(const skm_allocator *allocator, uint64_t index, size_t figure_count, skm_odds *odds,
                          skm_error *error) {
  if (!odds)
    return is_local_failure(error) ? skm_point_failed(allocator, index, figure_count, error, error) : NULL;
  skm_point *point = skm_point_create(allocator, index, figure_count, error);
  if (point) {
    point->certainty = skm_certainty_of(odds);
    point->error = odds->error;
    point->low = odds->low;
    point->high = odds->high;
    point->states = odds->states;
    point->heroes_choose = odds->heroes_choose;
    point->monsters_choose = odds->monsters_choose;
    for (size_t figure = 0; figure < point->figure_count; figure++) {
      figures_to_fill(point)[figure] = skm_figure_of(odds, (int)figure);
      errors_to_fill(point)[figure] = skm_figure_error(odds, (int)figure);
    }
  }
  skm_odds_free(odds);
  return point;
}

void skm_point_free(const skm_allocator *allocator, skm_point *point) {
  if (point)
    skm_release(allocator, (void *)point->failure);
  skm_release(allocator, point);
}

double skm_point_noise(const skm_point *point, int figure) {
  if (figure == SKM_FIGURE_WIN || (figure < SKM_FIGURE_ROUNDS && point->certainty.fights == 0))
    return point->error;
  if (figure >= SKM_FIGURE_ROUNDS)
    return point->errors[figure];
  double chance = point->figures[figure];
  return Z_95 * sqrt(chance * (1 - chance) / (double)point->certainty.fights);
}

FigureRange skm_point_range(const skm_point *point, int figure) {
  return skm_figure_range(figure, point->figures[figure], point->errors[figure], point->certainty,
                          (FigureRange){point->low, point->high});
}

bool skm_point_is_certain(const skm_point *point, int figure) {
  if (figure >= SKM_FIGURE_ROUNDS || !point->certainty.settled)
    return false;
  const double *chances = point->figures;
  return chances[figure] == 0 || (isnan(chances[SKM_FIGURE_LOSS]) && chances[figure] == 1) ||
         chances[(figure + 1) % SKM_FIGURE_ROUNDS] + chances[(figure + 2) % SKM_FIGURE_ROUNDS] == 0;
}
