/* Odds, and the analyses that are built on them. Each replies with what the library writes. */
#include "session.h"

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
         bridge_flag(session, "try_all", &balance->try_all) &&
         bridge_flag(session, "strict", &balance->strict);
}

static bool odds(Session *session) {
  skm_odds_options options;
  skm_style style;
  skm_odds *odds = NULL;
  if (!bridge_has_fight(session) || !bridge_odds_options(session, &options) || !bridge_style(session, &style))
    return false;
  options.from = bridge_state(session);
  bool ok = skm_odds_compute(session->fight, &options, &odds, &session->error) == SKM_OK &&
            skm_odds_write(session->fight, odds, &style, &session->out, &session->error) == SKM_OK;
  skm_odds_free(odds);
  return ok;
}

static bool details(Session *session) {
  AnalysisOptions options;
  return read_options(session, &options) &&
         skm_explain(session->definition, &options.balance, &session->out, &session->error) == SKM_OK;
}

typedef skm_status (*ListAnalysisFn)(const skm_definition *definition, const char *const *texts, size_t count,
                                     const skm_balance_options *options, const skm_writer *writer,
                                     skm_error *error);

static bool analyse_list(Session *session, const char *name, ListAnalysisFn analyse) {
  AnalysisOptions options;
  TextList list = {0};
  return read_options(session, &options) && bridge_texts(session, name, &list) &&
         analyse(session->definition, list.items, list.count, &options.balance, &session->out,
                 &session->error) == SKM_OK;
}

static bool sweep(Session *session) {
  return analyse_list(session, "vary", skm_sweep);
}

static bool matchups(Session *session) {
  return analyse_list(session, "fighters", skm_matchups);
}

static bool report(Session *session) {
  return analyse_list(session, "vary", skm_report);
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

#define COMMON BRIDGE_ODDS_ARGUMENTS "layout "

const BridgeOperation bridge_analysis_operations[] = {
    {"odds", odds, COMMON},
    {"details", details, COMMON},
    {"sweep", sweep, COMMON "vary figure "},
    {"matchups", matchups, COMMON "fighters "},
    {"report", report, BRIDGE_ODDS_ARGUMENTS "vary figure "},
    {"tune", tune, COMMON "vary target try_all "},
    {"compare", compare, COMMON "labels "},
    {"check", check, COMMON "name strict "},
    {"strategy", strategy, COMMON "who distill most_rules "},
    {0},
};
