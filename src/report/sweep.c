#include "report/grid.h"
#include "report/results.h"
#include "report/wording.h"

enum { LIST_COLUMN = 10 };

/* A sweep written point by point, with nothing kept. */
typedef struct Listing {
  Document *document;
  const Job *job;
  Breakpoints breakpoints;
  Census census;
} Listing;

static void put_values_member(Document *document, const Job *job, uint64_t point) {
  skm_json_open(document, "values", '{');
  for (uint32_t axis = 0; axis < job->axis_count; axis++)
    skm_put_axis_member(document, job->axes[axis].name, &job->axes[axis], skm_job_position(job, point, axis));
  skm_json_close(document, '}');
}

static void put_json_start(Document *document, const Job *job) {
  skm_json_open(document, NULL, '{');
  skm_json_string(document, "title", job->labels.title);
  skm_json_open(document, "vary", '[');
  for (uint32_t axis = 0; axis < job->axis_count; axis++)
    skm_json_string(document, NULL, job->axes[axis].name);
  skm_json_close(document, ']');
  skm_json_open(document, "points", '[');
}

static void put_json_point(Document *document, const Job *job, const Point *point) {
  skm_json_break(document);
  skm_json_open(document, NULL, '{');
  put_values_member(document, job, point->index);
  skm_put_point_members(document, &job->labels.measures, point);
  skm_json_close(document, '}');
}

static void put_json_end(Document *document, const Job *job, const Listing *listing) {
  skm_json_close(document, ']');
  skm_json_break(document);
  skm_json_count(document, "failed", listing->census.failed);
  skm_json_string(document, "figure", skm_figure_name(&job->labels.measures, job->figure));
  skm_json_open(document, "breakpoints", '[');
  for (uint32_t axis = 0; axis < job->axis_count; axis++) {
    const Breakpoint *steepest = listing->breakpoints.steepest[axis];
    for (int rank = 0; rank < BREAKPOINTS_PER_AXIS && steepest[rank].slope > 0; rank++) {
      uint64_t position = skm_job_position(job, steepest[rank].point, axis);
      skm_json_break(document);
      skm_json_open(document, NULL, '{');
      skm_json_string(document, "name", job->axes[axis].name);
      skm_put_axis_member(document, "from", &job->axes[axis], position - 1);
      skm_put_axis_member(document, "to", &job->axes[axis], position);
      skm_json_number(document, "change", steepest[rank].change);
      put_values_member(document, job, steepest[rank].point);
      skm_json_close(document, '}');
    }
  }
  skm_put(&document->out, "]}\n");
}

static void put_column(Document *document, const char *text, const char *title) {
  int width = skm_text_width(title) > LIST_COLUMN ? skm_text_width(title) : LIST_COLUMN;
  skm_put_repeated(&document->out, " ", width - skm_text_width(text));
  skm_put(&document->out, "  ");
  skm_put_printable(&document->out, text);
}

/* The heading, if `point` is NULL. */
static void put_text_row(Document *document, const Job *job, const Point *point) {
  Document scratch = skm_document_open(&document->out.allocator, &document->style, NULL);
  for (uint32_t index = 0; index < job->axis_count; index++) {
    const Axis *axis = &job->axes[index];
    put_column(document,
               point ? skm_axis_phrase(&scratch, axis, skm_job_position(job, point->index, index))
                     : axis->name,
               axis->name);
  }
  const char *title = skm_figure_name(&job->labels.measures, job->figure);
  put_column(document, point ? skm_point_text(&scratch, point, job->figure, 2) : title, title);
  skm_put(&document->out, "\n");
  if (scratch.out.status != SKM_OK)
    document->out.status = scratch.out.status;
  skm_document_close(&scratch, false, NULL);
}

static void put_text_end(Document *document, const Breakpoints *breakpoints, const Census *census,
                         bool is_charted) {
  Table table = skm_breakpoints_table(document, breakpoints);
  skm_table_put_spaced(table);
  skm_put(&document->out, "\n");
  skm_put_paragraph(document, skm_census_phrase(document, census, "point"));
  if (is_charted && table.has_heading)
    skm_put_paragraph(document, "A * marks where the step of a breakpoint ends.");
}

static void put_start(Document *document, const Job *job) {
  if (document->style.layout == SKM_LAYOUT_CSV) {
    skm_put_sweep_heading(document, job);
  } else if (document->style.layout == SKM_LAYOUT_JSON) {
    put_json_start(document, job);
  } else {
    skm_put_title(document, job->labels.title);
    put_text_row(document, job, NULL);
  }
}

static bool list_point(void *context, const Point *point, skm_error *error) {
  Listing *listing = context;
  Document *document = listing->document;
  if (point->index == 0)
    put_start(document, listing->job);
  if (document->style.layout == SKM_LAYOUT_CSV) {
    skm_put_sweep_row(document, listing->job, point);
    return skm_output_flush(&document->out, error);
  }
  skm_breakpoints_add(&listing->breakpoints, point);
  if (document->style.layout == SKM_LAYOUT_JSON)
    put_json_point(document, listing->job, point);
  else
    put_text_row(document, listing->job, point);
  return document->out.status == SKM_OK || skm_output_flush(&document->out, error);
}

static bool put_chart(Document *document, const Job *job, const Request *request, PointSource source,
                      skm_error *error) {
  Grid grid;
  if (!skm_grid_collect(&grid, document, job, request, source, error))
    return false;
  skm_put_title(document, job->labels.title);
  skm_put_grid_text(&grid);
  put_text_end(document, &grid.breakpoints, &grid.census, true);
  return true;
}

bool skm_put_sweep(Document *document, const Job *job, const Request *request, PointSource source,
                   skm_error *error) {
  skm_layout layout = document->style.layout;
  if (layout == SKM_LAYOUT_TEXT && job->count <= MOST_CHARTED)
    return put_chart(document, job, request, source, error);
  Listing listing = {.document = document, .job = job};
  if ((layout != SKM_LAYOUT_CSV &&
       !skm_breakpoints_start(&listing.breakpoints, job, &document->arena, error)) ||
      !skm_points_relay(job, request, source, (PointSink){list_point, &listing}, &listing.census, error))
    return false;
  if (layout == SKM_LAYOUT_JSON)
    put_json_end(document, job, &listing);
  else if (layout == SKM_LAYOUT_TEXT)
    put_text_end(document, &listing.breakpoints, &listing.census, false);
  return true;
}
