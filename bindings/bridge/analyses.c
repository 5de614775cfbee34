/* Odds, and the analyses that are built on them. Each replies with what the library writes. */
#include "session.h"

#include <limits.h>
#include <string.h>

/* It points into itself, so it cannot be copied. */
typedef struct AnalysisOptions {
  skm_odds_options odds;
  skm_style style;
  skm_balance_options balance;
} AnalysisOptions;

static bool read_options(Session *session, AnalysisOptions *options) {
  skm_balance_options *balance = &options->balance;
  *balance = (skm_balance_options){.size = sizeof *balance,
                                   .odds = &options->odds,
                                   .style = &options->style,
                                   .notice = bridge_notice,
                                   .notice_context = session};
  return bridge_has_definition(session) && bridge_odds_options(session, &options->odds) &&
         bridge_style(session, &options->style) && bridge_text(session, "figure", &balance->figure) &&
         bridge_flag(session, "skip_worth", &balance->skip_worth) &&
         bridge_flag(session, "try_all", &balance->try_all) &&
         bridge_flag(session, "strict", &balance->strict);
}

static bool tell_odds(Session *session, const skm_odds *odds, skm_layout layout, const char *kind) {
  skm_style style = {.size = sizeof style, .layout = layout};
  return skm_odds_write(session->fight, odds, &style, &session->out, &session->error) == SKM_OK &&
         bridge_tell_reply(session, kind);
}

/* One slice. It replies "..." until the odds are final, and tells of each estimate that rests on a quarter
 * more fights than the last. */
static bool more(Session *session) {
  enum { SLICE_STEPS = 1000000 };
  bool done = false;
  if (!session->task)
    return bridge_refuse(session, "no odds are being worked out");
  if (skm_odds_task_work(session->task, SLICE_STEPS, &done, &session->error) != SKM_OK)
    return false;
  const skm_odds *odds = skm_odds_task_current(session->task);
  if (done)
    return (!session->task_tells_text || tell_odds(session, odds, SKM_LAYOUT_TEXT, "text")) &&
           skm_odds_write(session->fight, odds, &session->task_style, &session->out, &session->error) ==
               SKM_OK;
  if (odds && odds->fights > session->fights_told + session->fights_told / 4) {
    session->fights_told = odds->fights;
    if (!tell_odds(session, odds, SKM_LAYOUT_JSON, "estimate"))
      return false;
  }
  uint64_t finished = 0;
  uint64_t total = 0;
  const char *stage = skm_odds_task_stage(session->task, &finished, &total);
  return bridge_progress(session, stage, finished, total) && bridge_put(session, "...");
}

static bool odds(Session *session) {
  skm_odds_options options;
  bool sliced = false;
  session->task_tells_text = false;
  if (!bridge_has_fight(session) || !bridge_odds_options(session, &options) ||
      !bridge_style(session, &session->task_style) || !bridge_flag(session, "sliced", &sliced) ||
      !bridge_flag(session, "tell_text", &session->task_tells_text))
    return false;
  options.from = bridge_state(session);
  session->fights_told = 0;
  bool done = false;
  bool ok = skm_odds_task_create(session->fight, &options, &session->task, &session->error) == SKM_OK &&
            (sliced || skm_odds_task_work(session->task, 0, &done, &session->error) == SKM_OK) &&
            more(session);
  if (!sliced) {
    skm_odds_task_free(session->task);
    session->task = NULL;
  }
  return ok;
}

static bool details(Session *session) {
  AnalysisOptions options;
  return read_options(session, &options) &&
         skm_explain(session->definition, &options.balance, &session->out, &session->error) == SKM_OK;
}

typedef skm_status (*GridCreateFn)(const skm_definition *definition, const char *const *texts, size_t count,
                                   const skm_balance_options *options, skm_grid **grid, skm_error *error);

static bool plan_grid(Session *session, const char *name, GridCreateFn create) {
  AnalysisOptions options;
  TextList list = {0};
  bridge_drop_work(session);
  return read_options(session, &options) && bridge_texts(session, name, &list) &&
         create(session->definition, list.items, list.count, &options.balance, &session->grid,
                &session->error) == SKM_OK;
}

static bool plan_sweep(Session *session) {
  return plan_grid(session, "vary", skm_sweep_create);
}

static bool plan_matchups(Session *session) {
  return plan_grid(session, "fighters", skm_matchups_create);
}

static bool has_grid(Session *session) {
  return session->grid || bridge_refuse(session, "no grid has been planned");
}

static bool count_points(Session *session) {
  return has_grid(session) && bridge_put_json(session, bridge_json_number((double)session->grid->count));
}

static bool tell_point(void *context, const skm_point *point) {
  Session *session = context;
  return bridge_put(session, "{\"index\": ") &&
         bridge_put_json(session, bridge_json_number((double)point->index)) &&
         bridge_put(session, ", \"point\": ") &&
         skm_grid_write_point(session->grid, point->index, &session->out, NULL) == SKM_OK &&
         bridge_put(session, "}") && bridge_tell_reply(session, "point");
}

/* It replies with the points as text, for `write_grid` in another session. */
static bool work_on_grid(Session *session) {
  uint64_t first = 0;
  uint64_t count = INT_MAX;
  return has_grid(session) && bridge_count(session, "first", 0, &first) &&
         bridge_count(session, "count", 1, &count) &&
         skm_grid_work(session->grid, first, count, tell_point, session, &session->error) == SKM_OK &&
         skm_grid_save(session->grid, first, count, &session->out, &session->error) == SKM_OK;
}

static bool write_grid(Session *session) {
  skm_style style;
  const char *points = "";
  if (!has_grid(session) || !bridge_style(session, &style) || !bridge_text(session, "points", &points))
    return false;
  UnreadText unread = {points, strlen(points)};
  return (unread.size == 0 || skm_grid_restore(session->grid, &(skm_reader){bridge_read_text, &unread},
                                               &session->error) == SKM_OK) &&
         skm_grid_write(session->grid, &style, &session->out, &session->error) == SKM_OK;
}

static bool report(Session *session) {
  AnalysisOptions options;
  TextList vary = {0};
  return read_options(session, &options) && bridge_texts(session, "vary", &vary) &&
         skm_report(session->definition, vary.items, vary.count, &options.balance, &session->out,
                    &session->error) == SKM_OK;
}

static bool tune(Session *session) {
  AnalysisOptions options;
  const char *vary = NULL;
  const char *target = NULL;
  bool met = false;
  return read_options(session, &options) && bridge_needed_text(session, "vary", &vary) &&
         bridge_needed_text(session, "target", &target) &&
         skm_tune(session->definition, vary, target, &options.balance, &session->out, &met,
                  &session->error) == SKM_OK;
}

static bool compare(Session *session) {
  AnalysisOptions options;
  TextList labels = {(const char *[]){"a", "b"}, 2};
  if (!read_options(session, &options) || !bridge_texts(session, "labels", &labels))
    return false;
  if (!session->rival || labels.count != 2)
    return bridge_refuse(session, "a comparison takes two fights, and a label for each");
  return skm_compare(session->definition, session->rival, labels.items, &options.balance, &session->out,
                     &session->error) == SKM_OK;
}

static skm_status copy_definition(void *context, const char *name, skm_definition **definition,
                                  skm_error *error) {
  (void)name;
  return skm_definition_copy(context, definition, error);
}

static bool check(Session *session) {
  AnalysisOptions options;
  const char *name = NULL;
  bool passed = false;
  return read_options(session, &options) && bridge_needed_text(session, "name", &name) &&
         skm_check(&name, 1, copy_definition, session->definition, &options.balance, &session->out, &passed,
                   &session->error) == SKM_OK;
}

static bool strategy(Session *session) {
  AnalysisOptions options;
  skm_strategy_options asked = {.size = sizeof asked, .odds = &options.odds};
  skm_strategy *strategy = NULL;
  bool ok = read_options(session, &options) && bridge_text(session, "who", &asked.who) &&
            bridge_flag(session, "distill", &asked.distill) &&
            bridge_int(session, "most_rules", 1, SKM_MOST_DISTILLED_RULES, &asked.most_rules) &&
            skm_strategy_compute(session->definition, &asked, &strategy, &session->error) == SKM_OK &&
            skm_strategy_write(strategy, &options.style, &session->out, &session->error) == SKM_OK;
  skm_strategy_free(strategy);
  return ok;
}

static bool train(Session *session) {
  skm_odds_options options;
  skm_trained *trained = NULL;
  bool ok = bridge_has_fight(session) && bridge_odds_options(session, &options) &&
            skm_trained_create(session->fight, &options, &trained, &session->error) == SKM_OK &&
            skm_trained_write(trained, &session->out, &session->error) == SKM_OK;
  skm_trained_free(trained);
  return ok;
}

#define COMMON BRIDGE_ODDS_ARGUMENTS "layout "

const BridgeOperation bridge_analysis_operations[] = {
    {"odds", odds, COMMON "sliced tell_text "},
    {"more", more, ""},
    {"details", details, COMMON "skip_worth "},
    {"sweep", plan_sweep, BRIDGE_ODDS_ARGUMENTS "vary figure "},
    {"matchups", plan_matchups, BRIDGE_ODDS_ARGUMENTS "fighters "},
    {"count_points", count_points, ""},
    {"work_on_grid", work_on_grid, "first count "},
    {"write_grid", write_grid, "layout points "},
    {"report", report, BRIDGE_ODDS_ARGUMENTS "vary figure "},
    {"tune", tune, COMMON "vary target try_all "},
    {"compare", compare, COMMON "labels "},
    {"check", check, COMMON "name strict "},
    {"strategy", strategy, COMMON "who distill most_rules "},
    {"train", train, "effort seed threads max_turns "},
    {0},
};
