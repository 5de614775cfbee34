#include "report/grid.h"

#include "report/wording.h"
#include <math.h>
#include <string.h>

enum { CURVE_BAR = 36, CURVE_LABELS = 48, SHADES = 5 };

static bool plot(void *context, const Point *point, skm_error *error) {
  (void)error;
  Grid *grid = context;
  int figure = grid->job->figure;
  bool has_second = !isnan(point->figures[grid->second_figure]);
  grid->points[point->index] =
      (Plotted){point->figures[figure], skm_point_text(grid->document, point, figure, 2),
                has_second ? skm_point_text(grid->document, point, grid->second_figure, 2) : "",
                point->certainty.method == SKM_METHOD_EXACT};
  grid->low = fmin(grid->low, point->figures[figure]);
  grid->high = fmax(grid->high, point->figures[figure]);
  skm_breakpoints_add(&grid->breakpoints, point);
  return true;
}

bool skm_grid_collect(Grid *grid, Document *document, const Job *job, const Request *request,
                      PointSource source, skm_error *error) {
  *grid = (Grid){.document = document,
                 .job = job,
                 .points = ARENA_NEW(&document->arena, Plotted, (size_t)job->count),
                 .second_figure = job->figure == FIGURE_WIN ? FIGURE_ROUNDS : FIGURE_WIN,
                 .low = NAN,
                 .high = NAN};
  if (!grid->points)
    return skm_fail_memory(error);
  if (!skm_breakpoints_start(&grid->breakpoints, job, &document->arena, error) ||
      !skm_points_relay(job, request, source, (PointSink){plot, grid}, &grid->census, error))
    return false;
  if (job->figure < FIGURE_ROUNDS || isnan(grid->low)) {
    grid->low = 0;
    grid->high = 1;
  } else if (job->axis_count == 1) { /* bars and curves start from 0 */
    grid->low = fmin(grid->low, 0);
    grid->high = fmax(grid->high, 0);
  }
  return true;
}

double skm_grid_share(const Grid *grid, double value) {
  return grid->high > grid->low ? fmin(fmax((value - grid->low) / (grid->high - grid->low), 0), 1) : 0;
}

skm_digits skm_grid_brief(const Grid *grid, double value) {
  if (grid->job->figure < FIGURE_ROUNDS || isnan(value))
    return skm_percent_text(value);
  return skm_fixed_text(value, fmax(-grid->low, grid->high) < 100 ? 1 : 0);
}

static void put_curve(const Grid *grid) {
  Document *document = grid->document;
  const Job *job = grid->job;
  int room = document->style.columns - CURVE_LABELS;
  int bar = room < 8 ? 8 : (room < CURVE_BAR ? room : CURVE_BAR);
  bool has_second = false;
  for (uint64_t index = 0; index < job->count; index++)
    has_second |= *grid->points[index].beside != '\0';
  Table table = {.document = document, .alignment = "rrrbl"};
  skm_table_heading(
      &table, (const char *const[]){job->axes[0].name, skm_figure_name(&job->labels.measures, job->figure),
                                    has_second ? skm_figure_name(NULL, grid->second_figure) : "", "", ""});
  for (uint64_t index = 0; index < job->count; index++) {
    const Plotted *point = &grid->points[index];
    skm_table_cell(&table, skm_axis_phrase(document, &job->axes[0], index));
    skm_table_cell(&table, point->text);
    skm_table_cell(&table, point->beside);
    skm_table_tinted(&table, TINT_WIN, skm_bar(document, skm_grid_share(grid, point->value), bar));
    skm_table_tinted(&table, TINT_NOTICE, skm_is_breakpoint(&grid->breakpoints, index) ? "*" : "");
  }
  skm_table_put_text(&table);
}

/* How the columns of a heat map share the terminal. */
typedef struct MapLayout {
  const Axis *rows, *columns;
  int margin, cell_width;
  bool numbered; /* cells hold numbers, else shades */
  uint64_t band; /* the columns that fit side by side */
} MapLayout;

static int widest_label(const Axis *axis) {
  int widest = 0;
  for (uint64_t position = 0; position < axis->count; position++) {
    skm_digits room;
    int width = skm_text_width(skm_axis_label(axis, position, &room));
    widest = width > widest ? width : widest;
  }
  return widest;
}

static const char *cell_text(const Grid *grid, uint64_t index) {
  const Plotted *point = &grid->points[index];
  return skm_phrase(grid->document, "%s%s%s", skm_is_breakpoint(&grid->breakpoints, index) ? "*" : "",
                    skm_census_mark(&grid->census, point->exact), skm_grid_brief(grid, point->value).text);
}

static MapLayout lay_out_map(const Grid *grid) {
  const Job *job = grid->job;
  MapLayout layout = {.rows = &job->axes[job->axis_count - 2], .columns = &job->axes[job->axis_count - 1]};
  int name_width = skm_text_width(layout.rows->name);
  int label_width = widest_label(layout.rows);
  layout.margin = 2 + (name_width > label_width ? name_width : label_width);
  int widest = widest_label(layout.columns);
  for (uint64_t index = 0; index < job->count; index++) {
    int width = (int)strlen(cell_text(grid, index));
    widest = width > widest ? width : widest;
  }
  int room = grid->document->style.columns - layout.margin - 1;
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

static void put_cell(const Grid *grid, const MapLayout *layout, uint64_t index) {
  /* A terminal's colours from dark blue to yellow, which rise in lightness for any kind of sight. */
  static const int ramp[] = {17, 18, 25, 31, 37, 72, 108, 150, 186, 228};
  Document *document = grid->document;
  double value = grid->points[index].value;
  double share = skm_grid_share(grid, value);
  bool painted = document->style.colour && layout->numbered && !isnan(value);
  if (painted) {
    size_t steps = COUNT_OF(ramp);
    size_t step = share < 1 ? (size_t)(share * (double)steps) : steps - 1;
    skm_put_format(&document->out, "\033[48;5;%d;38;5;%dm", ramp[step], step < 4 ? 231 : 16);
  }
  if (layout->numbered) {
    put_right(document, TINT_PLAIN, cell_text(grid, index), layout->cell_width);
  } else {
    bool marked = skm_is_breakpoint(&grid->breakpoints, index);
    const char *shade = isnan(value) ? "-" : shades[share < 1 ? (int)(share * SHADES) : SHADES - 1];
    skm_put_tinted(document, TINT_NOTICE, marked ? "*" : "");
    skm_put_repeated(&document->out, shade, layout->cell_width - marked);
  }
  skm_put(&document->out, painted ? "\033[0m" : "");
}

/* The map whose first point is `corner`. */
static void put_map(const Grid *grid, const MapLayout *layout, uint64_t corner) {
  Document *document = grid->document;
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
        put_cell(grid, layout, corner + row * columns + column);
      skm_put(&document->out, "\n");
    }
    skm_put(&document->out, "\n");
  }
}

/* Names the values of the first `count` axes at a point, but for that of `skipped`. */
static const char *values_phrase(Document *document, const Job *job, uint64_t point, uint32_t count,
                                 uint32_t skipped) {
  const char *phrase = "";
  for (uint32_t axis = 0; axis < count; axis++)
    if (axis != skipped)
      phrase = skm_phrase(document, "%s%s%s=%s", phrase, *phrase ? ", " : "", job->axes[axis].name,
                          skm_axis_phrase(document, &job->axes[axis], skm_job_position(job, point, axis)));
  return phrase;
}

static void put_maps(const Grid *grid) {
  Document *document = grid->document;
  const Job *job = grid->job;
  MapLayout layout = lay_out_map(grid);
  for (uint64_t corner = 0; corner < job->count; corner += layout.rows->count * layout.columns->count) {
    if (job->axis_count > 2)
      skm_put_line(document, TINT_BOLD, values_phrase(document, job, corner, job->axis_count - 2, MOST_AXES));
    put_map(grid, &layout, corner);
  }
  skm_put(&document->out, "  ");
  skm_put_printable(&document->out, skm_figure_name(&job->labels.measures, job->figure));
  skm_put(&document->out, job->figure < FIGURE_ROUNDS ? ", in percent" : ", on average");
  for (int shade = 0; !layout.numbered && shade < SHADES; shade++) {
    double from = grid->low + (grid->high - grid->low) * shade / SHADES;
    skm_put_format(&document->out, "%s %s %s", shade ? " " : ", from:", shades[shade],
                   from == 0 ? "0" : skm_grid_brief(grid, from).text);
  }
  skm_put(&document->out, "\n");
}

void skm_put_grid_text(const Grid *grid) {
  if (grid->job->axis_count == 1)
    put_curve(grid);
  else
    put_maps(grid);
}

Table skm_breakpoints_table(Document *document, const Breakpoints *breakpoints) {
  const Job *job = breakpoints->job;
  Table table = {.document = document, .alignment = job->axis_count > 1 ? "llrl" : "llr"};
  for (uint32_t index = 0; index < job->axis_count; index++) {
    const Axis *axis = &job->axes[index];
    for (int rank = 0; rank < BREAKPOINTS_PER_AXIS && breakpoints->steepest[index][rank].slope > 0; rank++) {
      const Breakpoint *breakpoint = &breakpoints->steepest[index][rank];
      uint64_t position = skm_job_position(job, breakpoint->point, index);
      if (!table.has_heading)
        skm_table_heading(&table,
                          (const char *const[]){"breakpoint", "step",
                                                skm_figure_name(&job->labels.measures, job->figure), "with"});
      skm_table_cell(&table, axis->name);
      skm_table_cell(&table, skm_phrase(document, "%s to %s", skm_axis_phrase(document, axis, position - 1),
                                        skm_axis_phrase(document, axis, position)));
      skm_table_cell(&table,
                     skm_phrase(document, "%s%s", skm_change_text(breakpoint->change, job->figure).text,
                                job->figure < FIGURE_ROUNDS ? " points" : ""));
      if (job->axis_count > 1)
        skm_table_cell(&table, values_phrase(document, job, breakpoint->point, job->axis_count, index));
    }
  }
  return table;
}
