#include "analysis/summary.h"

#include "base/assert.h"
#include <math.h>

/* The output names every failure. Past this many, more messages would only bury it. */
enum { MOST_FAILURE_NOTICES = 20 };

void skm_method_counts_add(MethodCounts *counts, const skm_point *point) {
  if (point->failure) {
    counts->failed++;
    return;
  }
  skm_method method = point->certainty.method;
  counts->by_method[method]++;
  counts->unfinished += point->certainty.unfinished;
  if (method != SKM_METHOD_EXACT)
    counts->widest_error =
        fmax(counts->widest_error, method == SKM_METHOD_BOUNDED
                                       ? fmax(point->high - point->figures[SKM_FIGURE_WIN], point->error)
                                       : point->error);
  counts->heroes_searched |= method == SKM_METHOD_SEARCHED && point->heroes_choose;
  counts->monsters_searched |= method == SKM_METHOD_SEARCHED && point->monsters_choose;
}

bool skm_summary_start(GridSummary *summary, WorkPlan *plan, bool only_counts, skm_error *error) {
  *summary = (GridSummary){.plan = plan};
  if (only_counts)
    return true;
  if (plan->kind == PLAN_MATCHUPS)
    return skm_league_start(&summary->league, plan, &plan->arena, error);
  summary->readings = ARENA_NEW(&plan->arena, Reading, (size_t)plan->count);
  return summary->readings || skm_fail_memory(error);
}

void skm_summary_add(GridSummary *summary, const skm_point *point, const Request *request) {
  const WorkPlan *plan = summary->plan;
  ASSERT(point->index < plan->count && point->figure_count == plan->labels.subject.figure_count);
  skm_method_counts_add(&summary->counts, point);
  if (summary->readings)
    summary->readings[point->index] =
        (Reading){point->figures[plan->figure], skm_point_noise(point, plan->figure)};
  if (summary->league.count > 0)
    skm_league_add(&summary->league, plan, point);
  if (point->failure && summary->counts.failed <= MOST_FAILURE_NOTICES) {
    char values[256];
    skm_plan_describe(plan, point->index, values, sizeof values);
    skm_error notice = *point->failure;
    skm_error_prefix(&notice, values);
    skm_request_notice(request, &notice);
  }
}

void skm_summary_finish(GridSummary *summary, const Request *request) {
  if (summary->readings)
    skm_breakpoints_find(&summary->breakpoints, summary->plan, summary->readings);
  if (summary->league.count > 0)
    skm_league_rank(&summary->league);
  if (summary->counts.failed > MOST_FAILURE_NOTICES) {
    skm_error warning;
    skm_fail(&warning, SKM_OK, NOWHERE, "%s more points failed",
             skm_count_text(summary->counts.failed - MOST_FAILURE_NOTICES).text);
    skm_hint(&warning, "the cause of each is in the JSON output");
    skm_request_notice(request, &warning);
  }
  skm_request_warn_unfinished(request, summary->counts.unfinished);
}

static bool summarise(void *context, const skm_point *point, skm_error *error) {
  SummarisedSource *summarised = context;
  skm_summary_add(summarised->summary, point, summarised->request);
  return summarised->sink.take(summarised->sink.context, point, error);
}

bool skm_summarised_send(void *summarised, PointSink sink, skm_error *error) {
  SummarisedSource *relay = summarised;
  relay->sink = sink;
  if (!relay->source.send(relay->source.context, (PointSink){summarise, relay}, error))
    return false;
  skm_summary_finish(relay->summary, relay->request);
  return true;
}
