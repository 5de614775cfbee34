#include "analysis/tune.h"

#include "report/caveats.h"
#include "report/points.h"
#include "report/wording.h"
#include <math.h>

enum { NEIGHBOURS = 2, NEIGHBOUR_BAR = 30 };

static const char *const relation_signs[] = {"=", ">=", "<="};

/* The values tried next to the chosen one: from `*first` up to the result, which is not among them. */
static size_t neighbourhood(const Tuning *tuning, size_t reach, size_t *first) {
  *first = tuning->chosen > reach ? tuning->chosen - reach : 0;
  return tuning->chosen + reach < tuning->tried.count ? tuning->chosen + reach + 1 : tuning->tried.count;
}

static const char *target_phrase(Document *document, const Tuning *tuning) {
  const FigureTarget *target = &tuning->target;
  bool is_chance = target->figure < SKM_FIGURE_ROUNDS;
  return skm_phrase(document, "%s %s %s%s", figure_name(&tuning->plan.labels, target->figure),
                    relation_signs[target->relation],
                    skm_number_text(target->value * (is_chance ? 100 : 1), 12).text, is_chance ? "%" : "");
}

static const char *verdict_phrase(Document *document, const Tuning *tuning) {
  const skm_axis *axis = tuning->plan.axes;
  const skm_point *chosen = tuning->tried.items[tuning->chosen];
  const char *target = target_phrase(document, tuning);
  const char *setting =
      skm_phrase(document, "%s=%s", axis->name, skm_axis_phrase(document, axis, chosen->index));
  const char *figure = skm_point_text(document, chosen, tuning->target.figure, 2);
  const char *scope = tuning->tried.count == axis->count ? "in the range" : "tried";
  if (!tuning->result.met && tuning->result.undecided)
    return skm_phrase(
        document, "No value %s is known to reach %s: %s leave that open. The nearest is %s, with %s.", scope,
        target, tuning->counts.unfinished > 0 ? "unfinished fights" : "wide bounds", setting, figure);
  if (!tuning->result.met)
    return skm_phrase(document, "No value %s reaches %s. The nearest is %s, with %s.", scope, target, setting,
                      figure);
  if (tuning->target.relation == SKM_EQUAL)
    return skm_phrase(document, "%s comes closest to %s, with %s.", setting, target, figure);
  if (tuning->result.crossings == 0)
    return skm_phrase(document, "Every value %s meets %s. The nearest to it is %s, with %s.", scope, target,
                      setting, figure);
  return skm_phrase(document, "%s is at the edge of the values that %smeet %s, with %s.", setting,
                    tuning->result.undecided ? "are known to " : "", target, figure);
}

static void put_neighbours(Document *document, const Tuning *tuning) {
  const WorkPlan *plan = &tuning->plan;
  int figure = tuning->target.figure;
  int second = figure == SKM_FIGURE_WIN ? SKM_FIGURE_ROUNDS : SKM_FIGURE_WIN;
  bool has_second = !isnan(tuning->tried.items[tuning->chosen]->figures[second]);
  Table table = {.document = document, .alignment = "lrrrb"};
  skm_table_heading(&table, (const char *const[]){"", plan->axes[0].name, figure_name(&plan->labels, figure),
                                                  has_second ? skm_figure_name(NULL, second) : "", ""});
  size_t first = 0;
  for (size_t end = neighbourhood(tuning, NEIGHBOURS, &first); first < end; first++) {
    const skm_point *point = tuning->tried.items[first];
    if (point->index + (tuning->chosen - first) != tuning->tried.items[tuning->chosen]->index)
      continue; /* untried values lie between */
    Tint tint = first == tuning->chosen ? TINT_BOLD : TINT_PLAIN;
    skm_table_tinted(&table, TINT_NOTICE, first == tuning->chosen ? ">" : "");
    skm_table_tinted(&table, tint, skm_axis_phrase(document, plan->axes, point->index));
    skm_table_tinted(&table, tint, skm_point_text(document, point, figure, 2));
    skm_table_tinted(&table, tint,
                     has_second && !point->failure ? skm_point_text(document, point, second, 2) : "");
    skm_table_tinted(&table, TINT_WIN,
                     figure < SKM_FIGURE_ROUNDS ? skm_bar(document, point->figures[figure], NEIGHBOUR_BAR)
                                                : "");
  }
  skm_table_put_spaced(table);
}

/* Sampling may not tell the chosen value from others. */
static void put_doubt(Document *document, const Tuning *tuning) {
  int figure = tuning->target.figure;
  const skm_point *first = NULL;
  const skm_point *last = NULL;
  for (size_t i = 0; i < tuning->tried.count; i++) {
    const skm_point *point = tuning->tried.items[i];
    if (point->certainty.fights > 0 &&
        fabs(point->figures[figure] - tuning->target.value) < skm_point_noise(point, figure)) {
      first = first ? first : point;
      last = point;
    }
  }
  if (first == last || !tuning->result.met)
    return;
  skm_put_paragraph(
      document,
      skm_phrase(document,
                 "Both %s and %s lie within noise of the target, so more fights may give another value.",
                 skm_axis_phrase(document, tuning->plan.axes, first->index),
                 skm_axis_phrase(document, tuning->plan.axes, last->index)));
}

static void put_text(Document *document, const Tuning *tuning) {
  skm_put_title(document, tuning->plan.labels.subject.title);
  skm_put_paragraph(document, verdict_phrase(document, tuning));
  skm_put_caveats_text(document, tuning->result.subject);
  put_neighbours(document, tuning);
  skm_put(&document->out, "\n");
  skm_put_paragraph(
      document, skm_phrase(document, "Tried %s",
                           skm_methods_phrase(document, tuning->result.subject, &tuning->counts, "value")));
  put_doubt(document, tuning);
  if (!tuning->result.monotone && !tuning->plan.axes[0].list)
    skm_put_paragraph(document,
                      skm_phrase(document, "The curve both rises and falls%s; a sweep draws it.",
                                 tuning->result.crossings > 1
                                     ? skm_phrase(document, ", and crosses the target %s",
                                                  skm_counted(document, tuning->result.crossings, "time"))
                                     : ""));
  if (tuning->tried.count < tuning->plan.count)
    skm_put_paragraph(document, skm_phrase(document, "The range has %s.",
                                           skm_counted(document, tuning->plan.count, "value")));
}

static void put_probe_members(Document *document, const Tuning *tuning, size_t probe) {
  const skm_point *point = tuning->tried.items[probe];
  skm_json_open(document, "values", '{');
  skm_put_axis_member(document, tuning->plan.axes[0].name, tuning->plan.axes, point->index);
  skm_json_close(document, '}');
  skm_put_point_members(document, &tuning->plan.labels, point);
}

static void put_json(Document *document, const Tuning *tuning) {
  skm_json_open(document, NULL, '{');
  put_probe_members(document, tuning, tuning->chosen);
  skm_json_break(document);
  skm_json_string(document, "target", target_phrase(document, tuning));
  skm_json_bool(document, "met", tuning->result.met);
  if (tuning->result.undecided)
    skm_json_bool(document, "undecided", true);
  skm_json_count(document, "solves", tuning->tried.count);
  skm_json_bool(document, "monotone", tuning->result.monotone);
  skm_json_count(document, "crossings", tuning->result.crossings);
  skm_put_caveats_member(document, tuning->result.subject);
  skm_json_open(document, "neighbours", '[');
  size_t first = 0;
  for (size_t end = neighbourhood(tuning, 1, &first); first < end; first++) {
    if (first == tuning->chosen)
      continue;
    skm_json_break(document);
    skm_json_open(document, NULL, '{');
    put_probe_members(document, tuning, first);
    skm_json_close(document, '}');
  }
  skm_put(&document->out, "]}\n");
}

/* The chosen value as the one row of a sweep, and whether it meets the target. */
static void put_csv(Document *document, const Tuning *tuning) {
  skm_put_sweep_heading(document, &tuning->plan);
  skm_put(&document->out, ",met");
  skm_put_caveats_heading(document, tuning->result.subject);
  skm_put(&document->out, "\n");
  skm_put_sweep_row(document, &tuning->plan, tuning->result.chosen);
  skm_put(&document->out, tuning->result.met ? ",true" : ",false");
  skm_put_caveats_cell(document, tuning->result.subject, true);
  skm_put(&document->out, "\n");
}

skm_status skm_tuning_write(const skm_tuning *tuning, const skm_style *style, const skm_writer *writer,
                            skm_error *error) {
  const Tuning *whole = (const Tuning *)tuning;
  Document document = skm_document_open(&whole->plan.arena.allocator, style, writer);
  if (document.style.layout == SKM_LAYOUT_JSON)
    put_json(&document, whole);
  else if (document.style.layout == SKM_LAYOUT_CSV)
    put_csv(&document, whole);
  else
    put_text(&document, whole);
  return skm_document_finish(&document, error);
}
