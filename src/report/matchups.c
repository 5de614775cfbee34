#include "report/caveats.h"
#include "report/grid.h"
#include "report/points.h"
#include "report/wording.h"
#include <math.h>

enum { CELL_WIDTH = 5, WIDEST_MATRIX = 60 };

typedef struct MatchupListing {
  Document *document;
  const WorkPlan *plan;
} MatchupListing;

void skm_put_matchup(Document *document, const WorkPlan *plan, const skm_point *point) {
  int pair[2];
  skm_plan_pair(plan, point->index, pair);
  skm_json_open(document, NULL, '{');
  skm_json_string(document, "hero", fighter_name(&plan->labels, pair[0]));
  skm_json_string(document, "monster", fighter_name(&plan->labels, pair[1]));
  skm_put_point_members(document, &plan->labels, point);
  skm_json_close(document, '}');
}

static void put_csv_row(Document *document, const WorkPlan *plan, const skm_point *point) {
  int pair[2];
  skm_plan_pair(plan, point->index, pair);
  skm_put_csv_cell(&document->out, fighter_name(&plan->labels, pair[0]));
  skm_put(&document->out, ",");
  skm_put_csv_cell(&document->out, fighter_name(&plan->labels, pair[1]));
  skm_put_point_cells(document, point);
  skm_put_caveats_cell(document, &plan->labels.subject, point->index == 0);
  skm_put(&document->out, "\n");
}

static void put_start(Document *document, const WorkPlan *plan) {
  if (document->style.layout == SKM_LAYOUT_JSON) {
    skm_json_open(document, NULL, '{');
    skm_json_string(document, "title", plan->labels.subject.title);
    skm_put_caveats_member(document, &plan->labels.subject);
    skm_json_open(document, "matchups", '[');
  } else if (document->style.layout == SKM_LAYOUT_CSV) {
    skm_put(&document->out, "hero,monster," POINT_COLUMNS);
    skm_put_caveats_heading(document, &plan->labels.subject);
    skm_put(&document->out, "\n");
  }
}

static bool list_point(void *context, const skm_point *point, skm_error *error) {
  const MatchupListing *listing = context;
  Document *document = listing->document;
  if (point->index == 0)
    put_start(document, listing->plan);
  if (document->style.layout == SKM_LAYOUT_JSON) {
    skm_json_break(document);
    skm_put_matchup(document, listing->plan, point);
  } else if (document->style.layout == SKM_LAYOUT_CSV) {
    put_csv_row(document, listing->plan, point);
  }
  return document->out.status == SKM_OK || skm_output_flush(&document->out, error);
}

static void put_json_end(Document *document, const GridSummary *summary) {
  const League *league = &summary->league;
  skm_json_close(document, ']');
  skm_json_break(document);
  skm_json_count(document, "failed", summary->counts.failed);
  skm_json_open(document, "ratings", '[');
  for (size_t place = 0; place < league->count; place++) {
    const skm_standing *standing = &league->standings[place];
    skm_json_break(document);
    skm_json_open(document, NULL, '{');
    skm_json_string(document, "fighter", fighter_name(&summary->plan->labels, (int)standing->fighter));
    skm_json_number(document, "elo", standing->rating);
    skm_json_string(document, "rank", standing->rank);
    skm_json_number(document, "score", standing->score);
    skm_json_close(document, '}');
  }
  skm_put(&document->out, "]}\n");
}

static void put_standings(Document *document, const GridSummary *summary) {
  const League *league = &summary->league;
  Table table = {.document = document, .alignment = "rlrlrb"};
  skm_table_heading(&table, (const char *const[]){"", "fighter", "Elo", "rank", "score", ""});
  for (size_t place = 0; place < league->count; place++) {
    const skm_standing *standing = &league->standings[place];
    bool rated = !isnan(standing->rating);
    skm_table_tinted(&table, TINT_FAINT, skm_count_text(place + 1).text);
    skm_table_cell(&table, fighter_name(&summary->plan->labels, (int)standing->fighter));
    skm_table_cell(&table, rated ? skm_fixed_text(standing->rating, 0).text : "-");
    skm_table_cell(&table, rated ? standing->rank : "-");
    skm_table_cell(&table, skm_likelihood_text(standing->score, NAN, (skm_certainty){0}, 1).text);
    skm_table_tinted(&table, TINT_WIN, skm_bar(document, standing->score, 20));
  }
  skm_table_put_text(&table);
}

/* The columns of the opponents from place `first` on, as many as `band`. */
static void put_matrix_band(Document *document, const GridSummary *summary, size_t first, size_t band) {
  const League *league = &summary->league;
  char alignment[WIDEST_MATRIX + 3] = "rl";
  const char *titles[WIDEST_MATRIX + 2] = {"", ""};
  for (size_t column = 0; column < band; column++) {
    alignment[2 + column] = 'r';
    titles[2 + column] = skm_phrase(document, "%d", (int)(first + column + 1));
  }
  Table table = {.document = document, .alignment = alignment};
  skm_table_heading(&table, titles);
  for (size_t place = 0; place < league->count; place++) {
    int fighter = (int)league->standings[place].fighter;
    skm_table_tinted(&table, TINT_FAINT, skm_count_text(place + 1).text);
    skm_table_cell(&table, fighter_name(&summary->plan->labels, fighter));
    for (size_t column = first; column < first + band; column++) {
      size_t cell = (size_t)fighter * league->count + league->standings[column].fighter;
      double win = league->wins[cell];
      const char *text =
          skm_phrase(document, "%s%s", skm_crowded_mark(&summary->counts, !league->inexact[cell]),
                     skm_percent_text(win, league->certain[cell]).text);
      skm_table_tinted(&table, win >= 0.5 ? TINT_WIN : TINT_LOSS, column == place ? "" : text);
    }
  }
  skm_table_put_spaced(table);
}

static void put_matrix(Document *document, const GridSummary *summary) {
  const League *league = &summary->league;
  skm_put(&document->out, "\n");
  if (league->count > WIDEST_MATRIX) {
    skm_put_paragraph(document,
                      "There are too many fighters to show each matchup here. CSV and JSON list them.");
    return;
  }
  skm_put_paragraph(document, "How often the row beats the column, in percent. The row is the hero, and "
                              "moves first unless the file has an order.");
  int widest = 0;
  for (int fighter = 0; fighter < (int)league->count; fighter++) {
    int width = skm_text_width(fighter_name(&summary->plan->labels, fighter));
    widest = width > widest ? width : widest;
  }
  bool has_marks = summary->counts.by_method[SKM_METHOD_EXACT] < summary->plan->count;
  int fitting = (document->style.columns - widest - 6) / (CELL_WIDTH + has_marks);
  size_t band = fitting < 4 ? 4 : (size_t)fitting;
  for (size_t first = 0; first < league->count; first += band)
    put_matrix_band(document, summary, first, first + band < league->count ? band : league->count - first);
}

bool skm_put_matchups(Document *document, PointSource source, const GridSummary *summary, skm_error *error) {
  MatchupListing listing = {document, summary->plan};
  if (!source.send(source.context, (PointSink){list_point, &listing}, error))
    return false;
  if (document->style.layout == SKM_LAYOUT_JSON)
    put_json_end(document, summary);
  if (document->style.layout != SKM_LAYOUT_TEXT)
    return true;
  skm_put_title(document, summary->plan->labels.subject.title);
  put_standings(document, summary);
  skm_put_caveats_text(document, &summary->plan->labels.subject);
  put_matrix(document, summary);
  skm_put(&document->out, "\n");
  skm_put_paragraph(
      document, skm_methods_phrase(document, &summary->plan->labels.subject, &summary->counts, "matchup"));
  return true;
}
