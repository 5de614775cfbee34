#include "analysis/tune.h"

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
  const Target *target = &tuning->target;
  bool is_chance = target->figure < FIGURE_ROUNDS;
  return skm_phrase(document, "%s %s %s%s", skm_figure_name(&tuning->job.labels.measures, target->figure),
                    relation_signs[target->relation],
                    skm_number_text(target->value * (is_chance ? 100 : 1), 12).text, is_chance ? "%" : "");
}

static const char *verdict_phrase(Document *document, const Tuning *tuning) {
  const Axis *axis = tuning->job.axes;
  const Point *chosen = tuning->tried.items[tuning->chosen];
  const char *target = target_phrase(document, tuning);
  const char *setting =
      skm_phrase(document, "%s=%s", axis->name, skm_axis_phrase(document, axis, chosen->index));
  const char *figure = skm_point_text(document, chosen, tuning->target.figure, 2);
  const char *scope = tuning->tried.count == axis->count ? "in the range" : "tried";
  if (!tuning->met)
    return skm_phrase(document, "No value %s reaches %s. The nearest is %s, with %s.", scope, target, setting,
                      figure);
  if (tuning->target.relation == RELATION_EQUAL)
    return skm_phrase(document, "%s comes closest to %s, with %s.", setting, target, figure);
  if (tuning->crossings == 0)
    return skm_phrase(document, "Every value %s meets %s. The nearest to it is %s, with %s.", scope, target,
                      setting, figure);
  return skm_phrase(document, "%s is at the edge of the values that meet %s, with %s.", setting, target,
                    figure);
}

static void put_neighbours(Document *document, const Tuning *tuning) {
  const Job *job = &tuning->job;
  int figure = tuning->target.figure;
  int second = figure == FIGURE_WIN ? FIGURE_ROUNDS : FIGURE_WIN;
  bool has_second = !isnan(tuning->tried.items[tuning->chosen]->figures[second]);
  Table table = {.document = document, .alignment = "lrrrb"};
  skm_table_heading(&table, (const char *const[]){"", job->axes[0].name,
                                                  skm_figure_name(&job->labels.measures, figure),
                                                  has_second ? skm_figure_name(NULL, second) : "", ""});
  size_t first = 0;
  for (size_t end = neighbourhood(tuning, NEIGHBOURS, &first); first < end; first++) {
    const Point *point = tuning->tried.items[first];
    if (point->index + (tuning->chosen - first) != tuning->tried.items[tuning->chosen]->index)
      continue; /* untried values lie between */
    Tint tint = first == tuning->chosen ? TINT_BOLD : TINT_PLAIN;
    skm_table_tinted(&table, TINT_NOTICE, first == tuning->chosen ? ">" : "");
    skm_table_tinted(&table, tint, skm_axis_phrase(document, job->axes, point->index));
    skm_table_tinted(&table, tint, skm_point_text(document, point, figure, 2));
    skm_table_tinted(&table, tint,
                     has_second && !point->failure ? skm_point_text(document, point, second, 2) : "");
    skm_table_tinted(&table, TINT_WIN,
                     figure < FIGURE_ROUNDS ? skm_bar(document, point->figures[figure], NEIGHBOUR_BAR) : "");
  }
  skm_table_put_spaced(table);
}

static void put_text(Document *document, const Tuning *tuning, const Census *census) {
  skm_put_title(document, tuning->job.labels.title);
  skm_put_paragraph(document, verdict_phrase(document, tuning));
  put_neighbours(document, tuning);
  skm_put(&document->out, "\n");
  skm_put_paragraph(document, skm_phrase(document, "Tried %s", skm_census_phrase(document, census, "value")));
  if (!tuning->monotone && !tuning->job.axes[0].list)
    skm_put_paragraph(document, skm_phrase(document, "The curve both rises and falls%s; `sweep` draws it.",
                                           tuning->crossings > 1
                                               ? skm_phrase(document, ", and crosses the target %s",
                                                            skm_counted(document, tuning->crossings, "time"))
                                               : ""));
  if (tuning->tried.count < tuning->job.count)
    skm_put_paragraph(document, skm_phrase(document, "The range has %s; --all tries every one.",
                                           skm_counted(document, tuning->job.count, "value")));
}

static void put_probe_members(Document *document, const Tuning *tuning, size_t probe) {
  const Point *point = tuning->tried.items[probe];
  skm_json_open(document, "values", '{');
  skm_put_axis_member(document, tuning->job.axes[0].name, tuning->job.axes, point->index);
  skm_json_close(document, '}');
  skm_put_point_members(document, &tuning->job.labels.measures, point);
}

static void put_json(Document *document, const Tuning *tuning) {
  skm_json_open(document, NULL, '{');
  put_probe_members(document, tuning, tuning->chosen);
  skm_json_break(document);
  skm_json_string(document, "target", target_phrase(document, tuning));
  skm_json_bool(document, "met", tuning->met);
  skm_json_count(document, "solves", tuning->tried.count);
  skm_json_bool(document, "monotone", tuning->monotone);
  skm_json_count(document, "crossings", tuning->crossings);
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

/* The chosen value, as the one row of a sweep. */
static void put_csv(Document *document, const Tuning *tuning) {
  skm_put_sweep_heading(document, &tuning->job);
  skm_put_sweep_row(document, &tuning->job, tuning->tried.items[tuning->chosen]);
}

skm_status skm_tune(const skm_definition *definition, const char *vary, const char *target,
                    const skm_balance_options *options, const skm_writer *writer, bool *met,
                    skm_error *error) {
  Request request = skm_request_read(options);
  Document document = skm_document_open(allocator_of(definition), request.given.style, writer);
  skm_error failure;
  Tuning tuning;
  bool ok = skm_tuning_run(&tuning, definition, vary, target, &request, &failure);
  if (ok) {
    Census census = {0};
    for (size_t i = 0; i < tuning.tried.count; i++)
      skm_census_add(&census, tuning.tried.items[i]);
    skm_request_warn_unfinished(&request, census.unfinished);
    if (document.style.layout == SKM_LAYOUT_JSON)
      put_json(&document, &tuning);
    else if (document.style.layout == SKM_LAYOUT_CSV)
      put_csv(&document, &tuning);
    else
      put_text(&document, &tuning, &census);
  }
  *met = ok && tuning.met;
  skm_tuning_free(&tuning);
  return skm_finish(skm_document_close(&document, ok, &failure), &failure, error);
}
