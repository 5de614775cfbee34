#include "report/caveats.h"
#include "report/grid.h"
#include "report/plot.h"
#include "report/wording.h"

enum { LIST_COLUMN = 10 };

/* A sweep written point by point, with nothing kept. */
typedef struct SweepListing {
  Document *document;
  const WorkPlan *plan;

} SweepListing;

static void put_json_start(Document *document, const WorkPlan *plan) {
  skm_json_open(document, NULL, '{');
  skm_json_string(document, "title", plan->labels.subject.title);
  skm_json_open(document, "vary", '[');
  for (uint32_t axis = 0; axis < plan->axis_count; axis++)
    skm_json_string(document, NULL, plan->axes[axis].name);
  skm_json_close(document, ']');
  skm_put_caveats_member(document, &plan->labels.subject);
  skm_json_open(document, "points", '[');
}

void skm_put_sweep_point(Document *document, const WorkPlan *plan, const skm_point *point) {
  skm_json_open(document, NULL, '{');
  skm_put_values_member(document, plan, point->index);
  skm_put_point_members(document, &plan->labels, point);
  skm_json_close(document, '}');
}

static void put_json_end(Document *document, const GridSummary *summary) {
  const WorkPlan *plan = summary->plan;
  skm_json_close(document, ']');
  skm_json_break(document);
  skm_json_count(document, "failed", summary->counts.failed);
  skm_json_string(document, "figure", figure_name(&plan->labels, plan->figure));
  skm_json_open(document, "breakpoints", '[');
  for (size_t i = 0; i < summary->breakpoints.count; i++) {
    const skm_breakpoint *breakpoint = &summary->breakpoints.items[i];
    const skm_axis *axis = &plan->axes[breakpoint->axis];
    uint64_t position = skm_plan_position(plan, breakpoint->point, (uint32_t)breakpoint->axis);
    skm_json_break(document);
    skm_json_open(document, NULL, '{');
    skm_json_string(document, "name", axis->name);
    skm_put_axis_member(document, "from", axis, position - 1);
    skm_put_axis_member(document, "to", axis, position);
    skm_json_number(document, "change", breakpoint->change);
    skm_put_values_member(document, plan, breakpoint->point);
    skm_json_close(document, '}');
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
static void put_text_row(Document *document, const WorkPlan *plan, const skm_point *point) {
  Document scratch = skm_document_open(&document->out.allocator, &document->style, NULL);
  for (uint32_t index = 0; index < plan->axis_count; index++) {
    const skm_axis *axis = &plan->axes[index];
    put_column(document,
               point ? skm_axis_phrase(&scratch, axis, skm_plan_position(plan, point->index, index))
                     : axis->name,
               axis->name);
  }
  const char *title = figure_name(&plan->labels, plan->figure);
  put_column(document, point ? skm_point_text(&scratch, point, plan->figure, 2) : title, title);
  skm_put(&document->out, "\n");
  if (scratch.out.status != SKM_OK)
    document->out.status = scratch.out.status;
  skm_document_close(&scratch, false, NULL);
}

static void put_text_end(Document *document, const GridSummary *summary, bool is_charted) {
  skm_put_caveats_text(document, &summary->plan->labels.subject);
  Table table = skm_breakpoints_table(document, summary);
  skm_table_put_spaced(table);
  skm_put(&document->out, "\n");
  skm_put_paragraph(document,
                    skm_methods_phrase(document, &summary->plan->labels.subject, &summary->counts, "point"));
  if (is_charted && table.has_heading)
    skm_put_paragraph(document, "A * marks where the step of a breakpoint ends.");
}

static void put_start(Document *document, const WorkPlan *plan) {
  if (document->style.layout == SKM_LAYOUT_CSV) {
    skm_put_sweep_heading(document, plan);
    skm_put_caveats_heading(document, &plan->labels.subject);
    skm_put(&document->out, "\n");
  } else if (document->style.layout == SKM_LAYOUT_JSON) {
    put_json_start(document, plan);
  } else {
    skm_put_title(document, plan->labels.subject.title);
    put_text_row(document, plan, NULL);
  }
}

static bool list_point(void *context, const skm_point *point, skm_error *error) {
  SweepListing *listing = context;
  Document *document = listing->document;
  if (point->index == 0)
    put_start(document, listing->plan);
  if (document->style.layout == SKM_LAYOUT_CSV) {
    skm_put_sweep_row(document, listing->plan, point);
    skm_put_caveats_cell(document, &listing->plan->labels.subject, point->index == 0);
    skm_put(&document->out, "\n");
    return skm_output_flush(&document->out, error);
  }
  if (document->style.layout == SKM_LAYOUT_JSON) {
    skm_json_break(document);
    skm_put_sweep_point(document, listing->plan, point);
  } else {
    put_text_row(document, listing->plan, point);
  }
  return document->out.status == SKM_OK || skm_output_flush(&document->out, error);
}

static bool put_chart(Document *document, PointSource source, const GridSummary *summary, skm_error *error) {
  Plot plot;
  if (!skm_plot_collect(&plot, document, source, summary, error))
    return false;
  skm_put_title(document, summary->plan->labels.subject.title);
  skm_put_plot_text(&plot);
  put_text_end(document, summary, true);
  return true;
}

bool skm_put_sweep(Document *document, PointSource source, const GridSummary *summary, skm_error *error) {
  skm_layout layout = document->style.layout;
  if (layout == SKM_LAYOUT_TEXT && summary->plan->count <= MOST_CHARTED)
    return put_chart(document, source, summary, error);
  SweepListing listing = {document, summary->plan};
  if (!source.send(source.context, (PointSink){list_point, &listing}, error))
    return false;
  if (layout == SKM_LAYOUT_JSON)
    put_json_end(document, summary);
  else if (layout == SKM_LAYOUT_TEXT)
    put_text_end(document, summary, false);
  return true;
}
