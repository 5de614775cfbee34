/* A report's section on the names that were varied. */
#include "report/page.h"
#include "report/wording.h"
#include <math.h>

static ChartScale figure_scale(const Plot *plot, bool padded) {
  const WorkPlan *plan = plot->plan;
  const char *name = figure_name(&plan->labels, plan->figure);
  bool is_chance = plan->figure < SKM_FIGURE_ROUNDS;
  return skm_scale_of(skm_phrase(plot->document, is_chance ? "chance of a %s" : "mean %s", name), plot->low,
                      plot->high, is_chance, padded);
}

static void put_curve(const Plot *plot) {
  Document *document = plot->document;
  const skm_axis *axis = plot->plan->axes;
  size_t count = (size_t)axis->count;
  double *x = skm_page_room(document, count, sizeof *x);
  double *y = skm_page_room(document, count, sizeof *y);
  bool *marked = skm_page_room(document, count, sizeof *marked);
  if (!x || !y || !marked)
    return;
  for (size_t i = 0; i < count; i++) {
    x[i] = skm_axis_number(axis, i);
    y[i] = plot->points[i].value;
    marked[i] = skm_is_breakpoint(&plot->summary->breakpoints, i);
  }
  ChartScale across =
      skm_scale_of(axis->name, fmin(x[0], x[count - 1]), fmax(x[0], x[count - 1]), axis->percent, false);
  across.step = fmax(across.step, 1 / axis->scale);
  ChartScale up = figure_scale(plot, true);
  skm_chart_put_curves(document, &(Curve){up.title, x, y, count, marked, HUE_WIN, 0}, 1, across, up);
}

/* Listed values may be formulas, or in any order, so no line can join them. */
static void put_listed(const Plot *plot) {
  Document *document = plot->document;
  const skm_axis *axis = plot->plan->axes;
  Bar *bars = skm_page_room(document, (size_t)axis->count, sizeof *bars);
  if (!bars)
    return;
  for (size_t i = 0; i < axis->count; i++)
    bars[i] = (Bar){skm_axis_phrase(document, axis, i), plot->points[i].text, plot->points[i].value, HUE_WIN};
  skm_chart_put_bars(document, bars, (size_t)axis->count, figure_scale(plot, true));
}

static Labels labels_of(Document *document, const skm_axis *axis) {
  Labels labels = {axis->name, skm_page_room(document, (size_t)axis->count, sizeof(const char *)),
                   (size_t)axis->count};
  for (size_t i = 0; labels.texts && i < labels.count; i++)
    labels.texts[i] = skm_axis_phrase(document, axis, i);
  return labels;
}

static void put_heat_map(const Plot *plot) {
  Document *document = plot->document;
  const WorkPlan *plan = plot->plan;
  Labels rows = labels_of(document, &plan->axes[0]);
  Labels columns = labels_of(document, &plan->axes[1]);
  Tile *tiles = skm_page_room(document, (size_t)plan->count, sizeof *tiles);
  if (!tiles || !rows.texts || !columns.texts)
    return;
  for (size_t i = 0; i < plan->count; i++) {
    const Plotted *point = &plot->points[i];
    tiles[i] = (Tile){isnan(point->value) ? NAN : skm_plot_share(plot, point->value),
                      skm_phrase(document, "%s%s", skm_crowded_mark(&plot->summary->counts, point->exact),
                                 skm_plot_brief(plot, point->value, point->certain).text),
                      skm_is_breakpoint(&plot->summary->breakpoints, i)};
  }
  skm_chart_put_heat(document, tiles, rows, columns, figure_scale(plot, false));
}

static Table points_table(const Plot *plot) {
  Document *document = plot->document;
  const WorkPlan *plan = plot->plan;
  Table table = {
      .document = document, .alignment = plan->axis_count == 1 ? "rrr" : "rrrr", .has_heading = true};
  for (uint32_t axis = 0; axis < plan->axis_count; axis++)
    skm_table_cell(&table, plan->axes[axis].name);
  skm_table_cell(&table, figure_name(&plan->labels, plan->figure));
  skm_table_cell(&table, skm_figure_name(NULL, plot->second_figure));
  for (uint64_t point = 0; point < plan->count; point++) {
    for (uint32_t axis = 0; axis < plan->axis_count; axis++)
      skm_table_cell(&table,
                     skm_axis_phrase(document, &plan->axes[axis], skm_plan_position(plan, point, axis)));
    skm_table_cell(&table, plot->points[point].text);
    skm_table_cell(&table, plot->points[point].beside);
  }
  return table;
}

void skm_put_plot_section(const Plot *plot) {
  Document *document = plot->document;
  const WorkPlan *plan = plot->plan;
  bool is_map = plan->axis_count == 2;
  const char *heading = skm_phrase(document, "Varying %s%s%s", plan->axes[0].name, is_map ? " and " : "",
                                   is_map ? plan->axes[1].name : "");
  skm_section_open(
      document, "vary", heading,
      skm_phrase(document, "The %s. %s", figure_scale(plot, false).title,
                 skm_methods_phrase(document, &plan->labels.subject, &plot->summary->counts, "point")));
  if (is_map)
    put_heat_map(plot);
  else if (plan->axes[0].list || plan->count == 1)
    put_listed(plot);
  else
    put_curve(plot);
  skm_section_close(document, points_table(plot));
}
