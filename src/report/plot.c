#include "report/plot.h"

#include "report/wording.h"
#include <math.h>
#include <string.h>

enum { CURVE_BAR = 36, CURVE_LABELS = 48, SHADES = 5 };

static bool add_to_plot(void *context, const skm_point *point, skm_error *error) {
  (void)error;
  Plot *plot = context;
  int figure = plot->plan->figure;
  bool has_second = !isnan(point->figures[plot->second_figure]);
  plot->points[point->index] =
      (Plotted){point->figures[figure], skm_point_text(plot->document, point, figure, 2),
                has_second ? skm_point_text(plot->document, point, plot->second_figure, 2) : "",
                point->certainty.method == SKM_METHOD_EXACT, skm_point_is_certain(point, figure)};
  plot->low = fmin(plot->low, point->figures[figure]);
  plot->high = fmax(plot->high, point->figures[figure]);

  return true;
}

bool skm_plot_collect(Plot *plot, Document *document, PointSource source, const GridSummary *summary,
                      skm_error *error) {
  const WorkPlan *plan = summary->plan;
  *plot = (Plot){.document = document,
                 .plan = plan,
                 .summary = summary,
                 .points = ARENA_NEW(&document->arena, Plotted, (size_t)plan->count),
                 .second_figure = plan->figure == SKM_FIGURE_WIN ? SKM_FIGURE_ROUNDS : SKM_FIGURE_WIN,
                 .low = NAN,
                 .high = NAN};
  if (!plot->points)
    return skm_fail_memory(error);
  if (!source.send(source.context, (PointSink){add_to_plot, plot}, error))
    return false;
  if (plan->figure < SKM_FIGURE_ROUNDS || isnan(plot->low)) {
    plot->low = 0;
    plot->high = 1;
  } else if (plan->axis_count == 1) { /* bars and curves start from 0 */
    plot->low = fmin(plot->low, 0);
    plot->high = fmax(plot->high, 0);
  }
  return true;
}

double skm_plot_share(const Plot *plot, double value) {
  return plot->high > plot->low ? fmin(fmax((value - plot->low) / (plot->high - plot->low), 0), 1) : 0;
}

skm_digits skm_plot_brief(const Plot *plot, double value, bool is_certain) {
  if (plot->plan->figure < SKM_FIGURE_ROUNDS || isnan(value))
    return skm_percent_text(value, is_certain);
  int decimals = fmax(-plot->low, plot->high) < 100 ? 1 : 0;
  return value != 0 && fabs(value) < (decimals > 0 ? 0.095 : 0.95) ? skm_number_text(value, 1)
                                                                   : skm_fixed_text(value, decimals);
}

static void put_curve(const Plot *plot) {
  Document *document = plot->document;
  const WorkPlan *plan = plot->plan;
  int room = document->style.columns - CURVE_LABELS;
  int bar = room < 8 ? 8 : (room < CURVE_BAR ? room : CURVE_BAR);
  bool has_second = false;
  for (uint64_t index = 0; index < plan->count; index++)
    has_second |= *plot->points[index].beside != '\0';
  Table table = {.document = document, .alignment = "rrrbl"};
  skm_table_heading(
      &table, (const char *const[]){plan->axes[0].name, figure_name(&plan->labels, plan->figure),
                                    has_second ? skm_figure_name(NULL, plot->second_figure) : "", "", ""});
  for (uint64_t index = 0; index < plan->count; index++) {
    const Plotted *point = &plot->points[index];
    skm_table_cell(&table, skm_axis_phrase(document, &plan->axes[0], index));
    skm_table_cell(&table, point->text);
    skm_table_cell(&table, point->beside);
    skm_table_tinted(&table, TINT_WIN, skm_bar(document, skm_plot_share(plot, point->value), bar));
    skm_table_tinted(&table, TINT_NOTICE, skm_is_breakpoint(&plot->summary->breakpoints, index) ? "*" : "");
  }
  skm_table_put_text(&table);
}

/* How the columns of a heat map share the terminal. */
typedef struct MapLayout {
  const skm_axis *rows, *columns;
  int margin, cell_width;
  bool numbered; /* cells hold numbers, else shades */
  uint64_t band; /* the columns that fit side by side */
} MapLayout;

static int widest_label(const skm_axis *axis) {
  int widest = 0;
  for (uint64_t position = 0; position < axis->count; position++) {
    skm_digits room;
    int width = skm_text_width(skm_axis_label(axis, position, &room));
    widest = width > widest ? width : widest;
  }
  return widest;
}

static const char *cell_text(const Plot *plot, uint64_t index) {
  const Plotted *point = &plot->points[index];
  return skm_phrase(plot->document, "%s%s%s",
                    skm_is_breakpoint(&plot->summary->breakpoints, index) ? "*" : "",
                    skm_crowded_mark(&plot->summary->counts, point->exact),
                    skm_plot_brief(plot, point->value, point->certain).text);
}

static MapLayout lay_out_map(const Plot *plot) {
  const WorkPlan *plan = plot->plan;
  MapLayout layout = {.rows = &plan->axes[plan->axis_count - 2],
                      .columns = &plan->axes[plan->axis_count - 1]};
  int name_width = skm_text_width(layout.rows->name);
  int label_width = widest_label(layout.rows);
  layout.margin = 2 + (name_width > label_width ? name_width : label_width);
  int widest = widest_label(layout.columns);
  for (uint64_t index = 0; index < plan->count; index++) {
    int width = (int)strlen(cell_text(plot, index));
    widest = width > widest ? width : widest;
  }
  int room = plot->document->style.columns - layout.margin - 1;
  room = room < 20 ? 20 : room;
  uint64_t count = layout.columns->count;
  /* Listed values have no order that would let a reader count between labels. */
  layout.numbered = count * (uint64_t)(widest + 1) <= (uint64_t)room || layout.columns->list;
  layout.cell_width = layout.numbered ? widest + 1 : (int)((uint64_t)room / count);
  layout.cell_width = layout.cell_width < 1 ? 1 : layout.cell_width;
  layout.band = room > layout.cell_width ? (uint64_t)(room / layout.cell_width) : 1;
  return layout;
}

static void put_right(Document *document, Tint tint, const char *text, int width) {
  skm_put_repeated(&document->out, " ", width - skm_text_width(text));
  skm_put_tinted(document, tint, text);
}

/* Over shades, a label starts above its column, and those that would collide are left out. */
static void put_column_labels(Document *document, const MapLayout *layout, uint64_t first, uint64_t end) {
  put_right(document, TINT_FAINT, layout->rows->name, layout->margin);
  skm_put(&document->out, " ");
  int width = widest_label(layout->columns);
  int every = layout->numbered ? 1 : (width + 1 + layout->cell_width) / layout->cell_width;
  int owed = 0;
  for (uint64_t column = first; column < end; column += (uint64_t)every) {
    const char *label = skm_axis_phrase(document, layout->columns, column);
    int slack = every * layout->cell_width - skm_text_width(label);
    int start = layout->margin + 1 + (int)(column - first) * layout->cell_width;
    if (!layout->numbered && start + width > document->style.columns)
      break;
    skm_put_repeated(&document->out, " ", layout->numbered ? slack : owed);
    skm_put_tinted(document, TINT_FAINT, label);
    owed = slack;
  }
  skm_put(&document->out, "\n");
}

static const char *const shades[SHADES] = {"·", "░", "▒", "▓", "█"};

static void put_cell(const Plot *plot, const MapLayout *layout, uint64_t index) {
  /* A terminal's colours from dark blue to yellow, which rise in lightness for any kind of sight. */
  static const int ramp[] = {17, 18, 25, 31, 37, 72, 108, 150, 186, 228};
  Document *document = plot->document;
  double value = plot->points[index].value;
  double share = skm_plot_share(plot, value);
  bool painted = document->style.colour && layout->numbered && !isnan(value);
  if (painted) {
    size_t steps = COUNT_OF(ramp);
    size_t step = share < 1 ? (size_t)(share * (double)steps) : steps - 1;
    skm_put_format(&document->out, "\033[48;5;%d;38;5;%dm", ramp[step], step < 4 ? 231 : 16);
  }
  if (layout->numbered) {
    put_right(document, TINT_PLAIN, cell_text(plot, index), layout->cell_width);
  } else {
    bool marked = skm_is_breakpoint(&plot->summary->breakpoints, index);
    const char *shade = isnan(value) ? "-" : shades[share < 1 ? (int)(share * (double)SHADES) : SHADES - 1];
    skm_put_tinted(document, TINT_NOTICE, marked ? "*" : "");
    skm_put_repeated(&document->out, shade, layout->cell_width - marked);
  }
  skm_put(&document->out, painted ? "\033[0m" : "");
}

/* The map whose first point is `corner`. */
static void put_map(const Plot *plot, const MapLayout *layout, uint64_t corner) {
  Document *document = plot->document;
  uint64_t columns = layout->columns->count;
  for (uint64_t first = 0; first < columns; first += layout->band) {
    uint64_t end = first + layout->band < columns ? first + layout->band : columns;
    skm_put_repeated(&document->out, " ", layout->margin + 1 + layout->numbered);
    skm_put_line(document, TINT_FAINT, layout->columns->name);
    put_column_labels(document, layout, first, end);
    for (uint64_t row = 0; row < layout->rows->count; row++) {
      put_right(document, TINT_PLAIN, skm_axis_phrase(document, layout->rows, row), layout->margin);
      skm_put(&document->out, " ");
      for (uint64_t column = first; column < end; column++)
        put_cell(plot, layout, corner + row * columns + column);
      skm_put(&document->out, "\n");
    }
    skm_put(&document->out, "\n");
  }
}

/* Names the values of the first `count` axes at a point, but for that of `skipped`. */
static const char *values_phrase(Document *document, const WorkPlan *plan, uint64_t point, uint32_t count,
                                 uint32_t skipped) {
  const char *phrase = "";
  for (uint32_t axis = 0; axis < count; axis++)
    if (axis != skipped)
      phrase = skm_phrase(document, "%s%s%s=%s", phrase, *phrase ? ", " : "", plan->axes[axis].name,
                          skm_axis_phrase(document, &plan->axes[axis], skm_plan_position(plan, point, axis)));
  return phrase;
}

static void put_maps(const Plot *plot) {
  Document *document = plot->document;
  const WorkPlan *plan = plot->plan;
  MapLayout layout = lay_out_map(plot);
  for (uint64_t corner = 0; corner < plan->count; corner += layout.rows->count * layout.columns->count) {
    if (plan->axis_count > 2)
      skm_put_line(document, TINT_BOLD,
                   values_phrase(document, plan, corner, plan->axis_count - 2, MOST_AXES));
    put_map(plot, &layout, corner);
  }
  skm_put(&document->out, "  ");
  skm_put_printable(&document->out, figure_name(&plan->labels, plan->figure));
  skm_put(&document->out, plan->figure < SKM_FIGURE_ROUNDS ? ", in percent" : ", on average");
  for (int shade = 0; !layout.numbered && shade < SHADES; shade++) {
    double from = plot->low + (plot->high - plot->low) * shade / (double)SHADES;
    skm_put_format(&document->out, "%s %s %s", shade ? " " : ", from:", shades[shade],
                   from == 0 ? "0" : skm_plot_brief(plot, from, false).text);
  }
  skm_put(&document->out, "\n");
}

void skm_put_plot_text(const Plot *plot) {
  if (plot->plan->axis_count == 1)
    put_curve(plot);
  else
    put_maps(plot);
}

Table skm_breakpoints_table(Document *document, const GridSummary *summary) {
  const WorkPlan *plan = summary->plan;
  Table table = {.document = document, .alignment = plan->axis_count > 1 ? "llrl" : "llr"};
  if (summary->breakpoints.count > 0)
    skm_table_heading(&table, (const char *const[]){"breakpoint", "step",
                                                    figure_name(&plan->labels, plan->figure), "with"});
  for (size_t i = 0; i < summary->breakpoints.count; i++) {
    const skm_breakpoint *breakpoint = &summary->breakpoints.items[i];
    uint32_t index = (uint32_t)breakpoint->axis;
    const skm_axis *axis = &plan->axes[index];
    uint64_t position = skm_plan_position(plan, breakpoint->point, index);
    skm_table_cell(&table, axis->name);
    skm_table_cell(&table, skm_phrase(document, "%s to %s", skm_axis_phrase(document, axis, position - 1),
                                      skm_axis_phrase(document, axis, position)));
    skm_table_cell(&table,
                   skm_phrase(document, "%s%s", skm_change_text(breakpoint->change, plan->figure).text,
                              plan->figure < SKM_FIGURE_ROUNDS ? " points" : ""));
    if (plan->axis_count > 1)
      skm_table_cell(&table, values_phrase(document, plan, breakpoint->point, plan->axis_count, index));
  }
  return table;
}
