#include "report/points.h"

#include "report/wording.h"
#include <math.h>
#include <string.h>

/* The output names every failure. Past this many, more messages would only bury it. */
enum { MOST_FAILURE_NOTICES = 20 };

void skm_census_add(Census *census, const Point *point) {
  if (point->failure) {
    census->failed++;
    return;
  }
  skm_method method = point->certainty.method;
  census->by_method[method]++;
  census->unfinished += point->unfinished;
  if (method != SKM_METHOD_EXACT)
    census->widest_error = fmax(census->widest_error, point->error);
  census->heroes_searched |= method == SKM_METHOD_SEARCHED && point->heroes_choose;
  census->monsters_searched |= method == SKM_METHOD_SEARCHED && point->monsters_choose;
}

const char *skm_census_phrase(Document *document, const Census *census, const char *noun) {
  uint64_t total = census->failed;
  const char *kinds = "";
  for (int method = 0; method <= SKM_METHOD_SEARCHED; method++) {
    uint64_t count = census->by_method[method];
    total += count;
    if (count > 0)
      kinds = skm_phrase(document, "%s%s%s %s", kinds, *kinds ? ", " : "", skm_count_text(count).text,
                         skm_method_name((skm_method)method));
  }
  if (census->failed > 0)
    kinds =
        skm_phrase(document, "%s%s%s failed", kinds, *kinds ? ", " : "", skm_count_text(census->failed).text);
  bool alike = !strstr(kinds, ", ") && total > 1;
  const char *phrase = skm_phrase(document, "%s%s%s.", skm_counted(document, total, noun),
                                  alike ? ", all" : ": ", alike ? strchr(kinds, ' ') : kinds);
  uint64_t sampled = census->by_method[SKM_METHOD_SIMULATED] + census->by_method[SKM_METHOD_SEARCHED];
  if (sampled + census->by_method[SKM_METHOD_BOUNDED] > 0)
    phrase = skm_phrase(document, "%s %s chance of a win is known to within %s points%s.", phrase,
                        census->by_method[SKM_METHOD_EXACT] > 0 ? "Where it is not exact (~), the" : "Each",
                        skm_mean_text(census->widest_error * 100).text,
                        sampled > 0 ? ", with 95% confidence" : "");
  if (census->by_method[SKM_METHOD_SEARCHED] > 0)
    phrase = skm_phrase(document, "%s %s", phrase,
                        skm_search_meaning(census->heroes_searched, census->monsters_searched));
  return phrase;
}

const char *skm_census_mark(const Census *census, bool exact) {
  return exact || census->by_method[SKM_METHOD_EXACT] == 0 ? "" : "~";
}

const char *skm_certainty_mark(Certainty certainty) {
  return certainty.method == SKM_METHOD_EXACT ? "" : "~";
}

const char *skm_point_text(Document *document, const Point *point, int figure, int decimals) {
  if (point->failure)
    return "failed";
  return skm_phrase(document, "%s%s",
                    isnan(point->figures[figure]) ? "" : skm_certainty_mark(point->certainty),
                    skm_figure_text(point->figures, figure, point->certainty, decimals).text);
}

static const char *method_of(const Point *point) {
  return point->failure ? "failed" : skm_method_name(point->certainty.method);
}

static void put_mean_member(Document *document, const char *key, double mean) {
  skm_json_open(document, key, '{');
  skm_json_number(document, "mean", mean);
  skm_json_close(document, '}');
}

void skm_put_point_members(Document *document, const NameTable *measures, const Point *point) {
  skm_json_string(document, "method", method_of(point));
  for (int figure = 0; figure < FIGURE_ROUNDS; figure++)
    skm_json_number(document, skm_figure_name(measures, figure), point->figures[figure]);
  if (point->failure) {
    skm_json_string(document, "failure", point->failure->message);
    return;
  }
  skm_json_number(document, "error", point->error);
  if (point->certainty.method != SKM_METHOD_EXACT)
    skm_json_interval(document, "interval", point->low, point->high);
  if (point->certainty.fights > 0) {
    skm_json_count(document, "fights", point->certainty.fights);
    skm_json_count(document, "unfinished", point->unfinished);
  } else {
    skm_json_count(document, "states", point->states);
  }
  put_mean_member(document, "rounds", point->figures[FIGURE_ROUNDS]);
  skm_json_open(document, "measures", '{');
  for (int figure = FIRST_MEASURE; figure < (int)point->figure_count; figure++)
    put_mean_member(document, skm_figure_name(measures, figure), point->figures[figure]);
  skm_json_close(document, '}');
}

void skm_put_point_cells(Document *document, const Point *point) {
  for (int figure = 0; figure < FIRST_MEASURE; figure++)
    skm_csv_number(document, point->figures[figure]);
  skm_put_format(&document->out, ",%s", method_of(point));
  skm_csv_number(document, point->error);
}

void skm_put_axis_member(Document *document, const char *key, const Axis *axis, uint64_t position) {
  double number = skm_axis_number(axis, position);
  if (isnan(number))
    skm_json_string(document, key, axis->list[position]);
  else
    skm_json_number(document, key, number);
}

static void put_axis_cell(Document *document, const Axis *axis, uint64_t position) {
  double number = skm_axis_number(axis, position);
  if (isnan(number))
    skm_put_csv_cell(&document->out, axis->list[position]);
  else
    skm_put_json_number(&document->out, number);
}

const char *skm_axis_phrase(Document *document, const Axis *axis, uint64_t position) {
  skm_digits room;
  return skm_phrase(document, "%s", skm_axis_label(axis, position, &room));
}

void skm_put_sweep_heading(Document *document, const Job *job) {
  for (uint32_t axis = 0; axis < job->axis_count; axis++) {
    skm_put_csv_cell(&document->out, job->axes[axis].name);
    skm_put(&document->out, ",");
  }
  skm_put(&document->out, POINT_COLUMNS);
  if (job->figure >= FIRST_MEASURE) {
    skm_put(&document->out, ",");
    skm_put_csv_cell(&document->out, skm_figure_name(&job->labels.measures, job->figure));
  }
  skm_put(&document->out, "\n");
}

void skm_put_sweep_row(Document *document, const Job *job, const Point *point) {
  for (uint32_t axis = 0; axis < job->axis_count; axis++) {
    skm_put(&document->out, axis ? "," : "");
    put_axis_cell(document, &job->axes[axis], skm_job_position(job, point->index, axis));
  }
  skm_put_point_cells(document, point);
  if (job->figure >= FIRST_MEASURE)
    skm_csv_number(document, point->figures[job->figure]);
  skm_put(&document->out, "\n");
}

typedef struct Relay {
  const Job *job;
  const Request *request;
  PointSink sink;
  Census *census;
} Relay;

static bool relay_point(void *context, const Point *point, skm_error *error) {
  Relay *relay = context;
  skm_census_add(relay->census, point);
  if (point->failure && relay->census->failed <= MOST_FAILURE_NOTICES) {
    char values[256];
    skm_job_describe(relay->job, point->index, values, sizeof values);
    skm_error notice = *point->failure;
    skm_error_prefix(&notice, values);
    skm_request_notice(relay->request, &notice);
  }
  return relay->sink.take(relay->sink.context, point, error);
}

bool skm_points_relay(const Job *job, const Request *request, PointSource source, PointSink sink,
                      Census *census, skm_error *error) {
  Relay relay = {job, request, sink, census};
  if (!source.send(source.context, (PointSink){relay_point, &relay}, error))
    return false;
  if (census->failed > MOST_FAILURE_NOTICES) {
    skm_error warning;
    skm_fail(&warning, SKM_OK, NOWHERE, "%s more points failed",
             skm_count_text(census->failed - MOST_FAILURE_NOTICES).text);
    skm_hint(&warning, "--json gives the cause of each");
    skm_request_notice(request, &warning);
  }
  skm_request_warn_unfinished(request, census->unfinished);
  return true;
}
