#include "analysis/compare.h"

#include "report/caveats.h"
#include "report/table.h"
#include "report/wording.h"
#include <math.h>

static bool is_exact(const skm_comparison *comparison) {
  return comparison->certainty[0].method == SKM_METHOD_EXACT &&
         comparison->certainty[1].method == SKM_METHOD_EXACT;
}

static skm_digits value_text(const skm_comparison *comparison, const skm_difference *difference,
                             int version) {
  if (difference->figure >= SKM_FIGURE_ROUNDS)
    return skm_mean_text(difference->values[version]);
  double chances[SKM_FIGURE_ROUNDS] = {NAN, NAN, NAN};
  for (const skm_difference *row = comparison->differences; row < comparison->differences + comparison->count;
       row++)
    if (row->figure < SKM_FIGURE_ROUNDS)
      chances[row->figure] = row->values[version];
  return skm_figure_text(chances, difference->figure, comparison->certainty[version], 2);
}

/* NULL unless both have a goal. */
static const skm_difference *goal_of(const skm_comparison *comparison) {
  const skm_difference *last = &comparison->differences[comparison->count - 1];
  return is_goal(comparison->subject, last->figure) ? last : NULL;
}

static const char *goal_phrase(Document *document, const skm_comparison *comparison) {
  const skm_difference *goal = goal_of(comparison);
  if (goal->significant)
    return skm_phrase(document, "The heroes do %s in B: the goal's mean moves by %s.",
                      goal->change > 0 ? "better" : "worse",
                      skm_change_text(goal->change, goal->figure).text);
  return is_exact(comparison) ? "The goal's mean is the same in both."
                              : "Any change in the goal's mean is too small to tell.";
}

static const char *verdict_phrase(Document *document, const skm_comparison *comparison) {
  const skm_difference *win = &comparison->differences[SKM_FIGURE_WIN];
  if (win->significant)
    return skm_phrase(document, "B is %s: the heroes win %s points %s often.",
                      win->change > 0 ? "easier" : "harder", skm_mean_text(fabs(win->change) * 100).text,
                      win->change > 0 ? "more" : "less");
  if (is_exact(comparison))
    return "The heroes win just as often in both.";
  return comparison->certainty[0].fights > 0
             ? "Any change in the chance of a win is too small to tell from noise."
             : "The bounds leave open whether the chance of a win changes.";
}

static const char *method_phrase(Document *document, const skm_comparison *comparison) {
  if (is_exact(comparison))
    return "Both are exact. Changes in chances are in percentage points.";
  if (comparison->certainty[0].fights == 0)
    return "Both are solved, but not both exactly: each change surely lies within its interval.";
  const char *phrase = skm_phrase(document,
                                  "Simulated: %s of each on the same dice. The intervals are paired, "
                                  "with 95%% confidence.",
                                  skm_counted(document, comparison->certainty[0].fights, "fight"));
  bool searched[2];
  for (int version = 0; version < 2; version++)
    searched[version] = comparison->certainty[version].method == SKM_METHOD_SEARCHED;
  if (!searched[0] && !searched[1])
    return phrase;
  return skm_phrase(document,
                    "%s A strong player stood in for perfect play in %s, and the intervals leave out how far "
                    "it falls short.",
                    phrase, searched[0] && searched[1] ? "both" : (searched[0] ? "A" : "B"));
}

static void put_text(Document *document, const skm_comparison *comparison) {
  for (int version = 0; version < 2; version++) {
    skm_put_tinted(document, TINT_BOLD, version ? "B: " : "A: ");
    skm_put_line(document, TINT_PLAIN, comparison->labels[version]);
  }
  bool exact = is_exact(comparison);
  const char *doubt = comparison->certainty[0].fights > 0 ? "within noise" : "may be none";
  Table table = {.document = document, .alignment = "lrrrrl"};
  skm_table_heading(&table, (const char *const[]){"", "A", "B", "change", exact ? "" : "interval", ""});
  for (const skm_difference *row = comparison->differences; row < comparison->differences + comparison->count;
       row++) {
    bool real = row->significant;
    bool has_interval = (!exact || (row->figure >= SKM_FIGURE_ROUNDS &&
                                    skm_notable_bound(fmax(fabs(row->values[0]), fabs(row->values[1])),
                                                      row->margin / 2) > 0)) &&
                        isfinite(row->change + row->margin);
    skm_table_cell(&table, row->name);
    skm_table_cell(&table, value_text(comparison, row, 0).text);
    skm_table_cell(&table, value_text(comparison, row, 1).text);
    skm_table_tinted(&table, real ? TINT_BOLD : TINT_FAINT, skm_change_text(row->change, row->figure).text);
    skm_table_cell(&table,
                   has_interval ? skm_interval_phrase(document, row->change, row->margin, row->figure) : "");
    skm_table_tinted(&table, TINT_FAINT, has_interval && !real ? doubt : "");
  }
  skm_table_put_spaced(table);
  skm_put(&document->out, "\n");
  if (goal_of(comparison))
    skm_put_paragraph(document, goal_phrase(document, comparison));
  skm_put_paragraph(document, verdict_phrase(document, comparison));
  skm_put_paragraph(document, method_phrase(document, comparison));
  uint64_t unfinished = comparison->certainty[0].unfinished + comparison->certainty[1].unfinished;
  if (unfinished > 0)
    skm_put_paragraph(document,
                      skm_phrase(document,
                                 "The limit on turns cut off %s, counted as drawn and left out of the means.",
                                 skm_counted(document, unfinished, "fight")));
  skm_put_caveats_text(document, comparison->subject);
}

static void put_difference_member(Document *document, const skm_difference *difference) {
  skm_json_break(document);
  skm_json_open(document, difference->name, '{');
  skm_json_number(document, "a", difference->values[0]);
  skm_json_number(document, "b", difference->values[1]);
  skm_json_number(document, "change", difference->change);
  skm_json_interval(document, "interval", difference->change - difference->margin,
                    difference->change + difference->margin);
  skm_json_bool(document, "significant", difference->significant);
  skm_json_close(document, '}');
}

static void put_json(Document *document, const skm_comparison *comparison) {
  skm_json_open(document, NULL, '{');
  for (int version = 0; version < 2; version++) {
    skm_json_open(document, version ? "b" : "a", '{');
    skm_json_string(document, "label", comparison->labels[version]);
    skm_json_string(document, "method", skm_method_name(comparison->certainty[version].method));
    skm_json_close(document, '}');
  }
  if (comparison->certainty[0].fights > 0)
    skm_json_count(document, "fights", comparison->certainty[0].fights);
  skm_put_caveats_member(document, comparison->subject);
  size_t row = 0;
  for (; row < comparison->count && comparison->differences[row].figure < SKM_FIGURE_FIRST_MEASURE; row++)
    put_difference_member(document, &comparison->differences[row]);
  if (goal_of(comparison))
    put_difference_member(document, goal_of(comparison));
  skm_json_break(document);
  skm_json_open(document, "measures", '{');
  for (; row < comparison->count - (goal_of(comparison) != NULL); row++)
    put_difference_member(document, &comparison->differences[row]);
  skm_put(&document->out, "}}\n");
}

static void put_csv(Document *document, const skm_comparison *comparison) {
  skm_put(&document->out, "figure,a,b,change,low,high,significant");
  skm_put_caveats_heading(document, comparison->subject);
  skm_put(&document->out, "\n");
  for (const skm_difference *row = comparison->differences; row < comparison->differences + comparison->count;
       row++) {
    const double cells[] = {row->values[0], row->values[1], row->change, row->change - row->margin,
                            row->change + row->margin};
    skm_put_csv_cell(&document->out, row->name);
    for (size_t i = 0; i < COUNT_OF(cells); i++)
      skm_csv_number(document, cells[i]);
    skm_put(&document->out, row->significant ? ",true" : ",false");
    skm_put_caveats_cell(document, comparison->subject, row == comparison->differences);
    skm_put(&document->out, "\n");
  }
}

skm_status skm_comparison_write(const skm_comparison *comparison, const skm_style *style,
                                const skm_writer *writer, skm_error *error) {
  Document document = skm_document_open(&((const Comparison *)comparison)->arena.allocator, style, writer);
  if (document.style.layout == SKM_LAYOUT_JSON)
    put_json(&document, comparison);
  else if (document.style.layout == SKM_LAYOUT_CSV)
    put_csv(&document, comparison);
  else
    put_text(&document, comparison);
  return skm_document_finish(&document, error);
}
