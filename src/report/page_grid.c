/* A report's section on the names that were varied. */
#include "report/page.h"
#include "report/wording.h"
#include <math.h>

static Scale figure_scale(const Grid *grid, bool padded) {
  const Job *job = grid->job;
  const char *name = skm_figure_name(&job->labels.measures, job->figure);
  bool is_chance = job->figure < FIGURE_ROUNDS;
  return skm_scale_of(skm_phrase(grid->document, is_chance ? "chance of a %s" : "mean %s", name), grid->low,
                      grid->high, is_chance, padded);
}

static void put_curve(const Grid *grid) {
  Document *document = grid->document;
  const Axis *axis = grid->job->axes;
  size_t count = (size_t)axis->count;
  double *x = skm_page_room(document, count, sizeof *x);
  double *y = skm_page_room(document, count, sizeof *y);
  bool *marked = skm_page_room(document, count, sizeof *marked);
  if (!x || !y || !marked)
    return;
  for (size_t i = 0; i < count; i++) {
    x[i] = skm_axis_number(axis, i);
    y[i] = grid->points[i].value;
    marked[i] = skm_is_breakpoint(&grid->breakpoints, i);
  }
  Scale across =
      skm_scale_of(axis->name, fmin(x[0], x[count - 1]), fmax(x[0], x[count - 1]), axis->percent, false);
  across.step = fmax(across.step, 1 / axis->scale);
  Scale up = figure_scale(grid, true);
  skm_chart_put_curves(document, &(Curve){up.title, x, y, count, marked, HUE_WIN, 0}, 1, across, up);
}

/* Listed values may be formulas, or in any order, so no line can join them. */
static void put_listed(const Grid *grid) {
  Document *document = grid->document;
  const Axis *axis = grid->job->axes;
  Bar *bars = skm_page_room(document, (size_t)axis->count, sizeof *bars);
  if (!bars)
    return;
  for (size_t i = 0; i < axis->count; i++)
    bars[i] = (Bar){skm_axis_phrase(document, axis, i), grid->points[i].text, grid->points[i].value, HUE_WIN};
  skm_chart_put_bars(document, bars, (size_t)axis->count, figure_scale(grid, true));
}

static Labels labels_of(Document *document, const Axis *axis) {
  Labels labels = {axis->name, skm_page_room(document, (size_t)axis->count, sizeof(const char *)),
                   (size_t)axis->count};
  for (size_t i = 0; labels.texts && i < labels.count; i++)
    labels.texts[i] = skm_axis_phrase(document, axis, i);
  return labels;
}

static void put_heat_map(const Grid *grid) {
  Document *document = grid->document;
  const Job *job = grid->job;
  Labels rows = labels_of(document, &job->axes[0]);
  Labels columns = labels_of(document, &job->axes[1]);
  Tile *tiles = skm_page_room(document, (size_t)job->count, sizeof *tiles);
  if (!tiles || !rows.texts || !columns.texts)
    return;
  for (size_t i = 0; i < job->count; i++) {
    const Plotted *point = &grid->points[i];
    tiles[i] = (Tile){isnan(point->value) ? NAN : skm_grid_share(grid, point->value),
                      skm_phrase(document, "%s%s", skm_census_mark(&grid->census, point->exact),
                                 skm_grid_brief(grid, point->value).text),
                      skm_is_breakpoint(&grid->breakpoints, i)};
  }
  skm_chart_put_heat(document, tiles, rows, columns, figure_scale(grid, false));
}

static Table points_table(const Grid *grid) {
  Document *document = grid->document;
  const Job *job = grid->job;
  Table table = {
      .document = document, .alignment = job->axis_count == 1 ? "rrr" : "rrrr", .has_heading = true};
  for (uint32_t axis = 0; axis < job->axis_count; axis++)
    skm_table_cell(&table, job->axes[axis].name);
  skm_table_cell(&table, skm_figure_name(&job->labels.measures, job->figure));
  skm_table_cell(&table, skm_figure_name(NULL, grid->second_figure));
  for (uint64_t point = 0; point < job->count; point++) {
    for (uint32_t axis = 0; axis < job->axis_count; axis++)
      skm_table_cell(&table, skm_axis_phrase(document, &job->axes[axis], skm_job_position(job, point, axis)));
    skm_table_cell(&table, grid->points[point].text);
    skm_table_cell(&table, grid->points[point].beside);
  }
  return table;
}

void skm_put_grid_section(const Grid *grid) {
  Document *document = grid->document;
  const Job *job = grid->job;
  bool is_map = job->axis_count == 2;
  const char *heading = skm_phrase(document, "Varying %s%s%s", job->axes[0].name, is_map ? " and " : "",
                                   is_map ? job->axes[1].name : "");
  skm_section_open(document, "vary", heading,
                   skm_phrase(document, "The %s. %s", figure_scale(grid, false).title,
                              skm_census_phrase(document, &grid->census, "point")));
  if (is_map)
    put_heat_map(grid);
  else if (job->axes[0].list || job->count == 1)
    put_listed(grid);
  else
    put_curve(grid);
  skm_section_close(document, points_table(grid));
}
