#include "report/points.h"

#include "report/odds.h"
#include "report/wording.h"
#include <math.h>
#include <string.h>

const char *skm_methods_phrase(Document *document, const skm_subject *subject, const MethodCounts *counts,
                               const char *noun) {
  uint64_t total = counts->failed;
  const char *kinds = "";
  for (int method = 0; method <= SKM_METHOD_SEARCHED; method++) {
    uint64_t count = counts->by_method[method];
    total += count;
    if (count > 0)
      kinds = skm_phrase(document, "%s%s%s %s", kinds, *kinds ? ", " : "", skm_count_text(count).text,
                         skm_method_name((skm_method)method));
  }
  if (counts->failed > 0)
    kinds =
        skm_phrase(document, "%s%s%s failed", kinds, *kinds ? ", " : "", skm_count_text(counts->failed).text);
  bool alike = !strstr(kinds, ", ") && total > 1;
  const char *phrase = skm_phrase(document, "%s%s%s.", skm_counted(document, total, noun),
                                  alike ? ", all" : ": ", alike ? strchr(kinds, ' ') : kinds);
  uint64_t sampled = counts->by_method[SKM_METHOD_SIMULATED] + counts->by_method[SKM_METHOD_SEARCHED];
  if (counts->heroes_searched && counts->monsters_searched)
    phrase = skm_phrase(document, "%s Sampling noise moves a chance by up to %s points.", phrase,
                        skm_mean_text(counts->widest_error * 100).text);
  else if (sampled + counts->by_method[SKM_METHOD_BOUNDED] > 0)
    phrase = skm_phrase(document, "%s %s chance of a win%s is known to within %s points%s.", phrase,
                        counts->by_method[SKM_METHOD_EXACT] > 0 ? "Where it is not exact (~), the" : "Each",
                        counts->unfinished > 0 ? " before the limit on turns" : "",
                        skm_mean_text(counts->widest_error * 100).text,
                        sampled > 0 ? ", with 95% confidence" : "");
  if (counts->by_method[SKM_METHOD_SEARCHED] > 0)
    phrase =
        skm_phrase(document, "%s %s", phrase,
                   skm_search_meaning(counts->heroes_searched, counts->monsters_searched, subject->goal));
  if (counts->unfinished > 0)
    phrase = skm_phrase(document, "%s The limit on turns cut off %s, which could have ended either way.",
                        phrase, skm_counted(document, counts->unfinished, "fight"));
  return phrase;
}

const char *skm_crowded_mark(const MethodCounts *counts, bool exact) {
  return exact || counts->by_method[SKM_METHOD_EXACT] == 0 ? "" : "~";
}

const char *skm_certainty_mark(skm_certainty certainty) {
  return certainty.method == SKM_METHOD_EXACT ? "" : "~";
}

const char *skm_point_text(Document *document, const skm_point *point, int figure, int decimals) {
  if (point->failure)
    return "failed";
  FigureRange range = skm_point_range(point, figure);
  if (figure < SKM_FIGURE_ROUNDS && range.high - range.low >= WIDE_RANGE)
    return skm_range_phrase(document, range.low, range.high);
  if (figure >= SKM_FIGURE_ROUNDS && point->certainty.fights == 0 &&
      skm_notable_bound(point->figures[figure], point->errors[figure]) > 0)
    return skm_bounded_mean_phrase(document, point->figures[figure], point->errors[figure]);
  return skm_phrase(document, "%s%s",
                    isnan(point->figures[figure]) ? "" : skm_certainty_mark(point->certainty),
                    skm_figure_text(point->figures, figure, point->certainty, decimals).text);
}

static const char *method_of(const skm_point *point) {
  return point->failure ? "failed" : skm_method_name(point->certainty.method);
}

void skm_put_point_members(Document *document, const ResultLabels *labels, const skm_point *point) {
  skm_json_string(document, "method", method_of(point));
  for (int figure = 0; figure < SKM_FIGURE_ROUNDS; figure++)
    skm_json_number(document, figure_name(labels, figure), point->figures[figure]);
  if (point->failure) {
    skm_json_string(document, "failure", point->failure->message);
    return;
  }
  skm_json_number(document, "error", point->error);
  if (point->certainty.method != SKM_METHOD_EXACT)
    skm_json_interval(document, "interval", point->low, point->high);
  if (point->certainty.fights > 0) {
    skm_json_count(document, "fights", point->certainty.fights);
    skm_json_count(document, "unfinished", point->certainty.unfinished);
  } else {
    skm_json_count(document, "states", point->states);
  }
  if (point->certainty.method == SKM_METHOD_SEARCHED)
    skm_json_string(document, "bound", skm_bound_word(point->heroes_choose, point->monsters_choose));
  int goal = labels->subject.main_figure;
  if (labels->subject.goal)
    skm_put_goal_member(document, point->figures[goal], point->errors[goal]);
  skm_put_mean_member(document, "rounds", point->figures[SKM_FIGURE_ROUNDS],
                      point->errors[SKM_FIGURE_ROUNDS]);
  skm_json_open(document, "measures", '{');
  for (int figure = SKM_FIGURE_FIRST_MEASURE; figure < SKM_FIGURE_FIRST_MEASURE + (int)labels->measures.count;
       figure++)
    skm_put_mean_member(document, figure_name(labels, figure), point->figures[figure], point->errors[figure]);
  skm_json_close(document, '}');
}

void skm_put_point_cells(Document *document, const skm_point *point) {
  for (int figure = 0; figure < SKM_FIGURE_FIRST_MEASURE; figure++)
    skm_csv_number(document, point->figures[figure]);
  skm_put_format(&document->out, ",%s", method_of(point));
  skm_csv_number(document, point->error);
}

void skm_put_axis_member(Document *document, const char *key, const skm_axis *axis, uint64_t position) {
  double number = skm_axis_number(axis, position);
  if (isnan(number))
    skm_json_string(document, key, axis->list[position]);
  else
    skm_json_number(document, key, number);
}

void skm_put_axis_cell(Document *document, const skm_axis *axis, uint64_t position) {
  double number = skm_axis_number(axis, position);
  if (isnan(number))
    skm_put_csv_cell(&document->out, axis->list[position]);
  else
    skm_put_json_number(&document->out, number);
}

const char *skm_axis_phrase(Document *document, const skm_axis *axis, uint64_t position) {
  skm_digits room;
  return skm_phrase(document, "%s", skm_axis_label(axis, position, &room));
}

/* Of the figures after POINT_COLUMNS. */
static bool has_column(const WorkPlan *plan, int figure) {
  return figure == plan->figure || is_goal(&plan->labels.subject, figure);
}

void skm_put_sweep_heading(Document *document, const WorkPlan *plan) {
  for (uint32_t axis = 0; axis < plan->axis_count; axis++) {
    skm_put_csv_cell(&document->out, plan->axes[axis].name);
    skm_put(&document->out, ",");
  }
  skm_put(&document->out, POINT_COLUMNS);
  for (int figure = SKM_FIGURE_FIRST_MEASURE; figure < (int)plan->labels.subject.figure_count; figure++) {
    if (!has_column(plan, figure))
      continue;
    skm_put(&document->out, ",");
    skm_put_csv_cell(&document->out, figure_name(&plan->labels, figure));
  }
}

void skm_put_sweep_row(Document *document, const WorkPlan *plan, const skm_point *point) {
  for (uint32_t axis = 0; axis < plan->axis_count; axis++) {
    skm_put(&document->out, axis ? "," : "");
    skm_put_axis_cell(document, &plan->axes[axis], skm_plan_position(plan, point->index, axis));
  }
  skm_put_point_cells(document, point);
  for (int figure = SKM_FIGURE_FIRST_MEASURE; figure < (int)point->figure_count; figure++)
    if (has_column(plan, figure))
      skm_csv_number(document, point->figures[figure]);
}

void skm_put_values_member(Document *document, const WorkPlan *plan, uint64_t point) {
  skm_json_open(document, "values", '{');
  for (uint32_t axis = 0; axis < plan->axis_count; axis++)
    skm_put_axis_member(document, plan->axes[axis].name, &plan->axes[axis],
                        skm_plan_position(plan, point, axis));
  skm_json_close(document, '}');
}
