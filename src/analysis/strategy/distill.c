/* Short lists of rules that lose as little as they can against best play. A list is fitted to the choices
 * that best play meets; then the choices that the list itself gets into are added, and it is fitted again. */
#include "analysis/strategy/findings.h"
#include "analysis/strategy/fitting.h"
#include <math.h>
#include <string.h>

enum { ROUNDS = 4, CASES_A_ROUND = 25000, MOST_POLISHES = 3 };

/* In chance of a win: what a bound and a rule must each earn to be worth reading. */
static const double BOUND_TOLL = 0.0004;
static const double RULE_TOLL = 0.0012;

static const double FIRST_DAWDLING_COST = 0.005;

/* One role's list while it is being fitted. */
typedef struct Still {
  Fitting fitting;
  TacticList list;
  uint32_t *deciders; /* for each case, the first rule that fires, or the number of rules */
  double *worths;     /* of what the list does there */
  double *prospects;  /* of acting on the fitting's intent there, if that makes a move */
} Still;

/* Far below any move, so that a list always comes to cover every case. */
static double worth_of_passing(const double *worths, uint32_t move_count) {
  double worst = worths[0];
  for (uint32_t move = 1; move < move_count; move++)
    worst = fmin(worst, worths[move]);
  return worst - 1;
}

/* Applies the list to every case, and returns its worth less its tolls. */
static double apply_list(Still *still) {
  const Casebook *book = still->fitting.book;
  const TacticList *list = &still->list;
  double total = 0;
  for (size_t i = 0; i < still->fitting.case_count; i++) {
    Scene scene = skm_casebook_scene(book, still->fitting.cases[i]);
    const Case *met = case_in(book, still->fitting.cases[i]);
    const double *worths = book->worths.items + met->first;
    uint32_t rule = 0;
    uint32_t move = scene.move_count;
    while (rule < list->count && (move = skm_tactic_move(&list->rules[rule], &scene)) == scene.move_count)
      rule++;
    still->deciders[i] = rule;
    still->worths[i] = rule < list->count ? skm_intent_worth(list->rules[rule].intent, &scene, move, worths)
                                          : worth_of_passing(worths, scene.move_count);
    total += met->weight * still->worths[i];
  }
  for (uint32_t rule = 0; rule < list->count; rule++)
    total -= RULE_TOLL + BOUND_TOLL * skm_tactic_bounds(&list->rules[rule]);
  return total;
}

static void aim(Still *still, Intent intent) {
  Fitting *fitting = &still->fitting;
  const Casebook *book = fitting->book;
  skm_fitting_aim(fitting, intent);
  for (size_t i = 0; i < fitting->case_count; i++) {
    const Case *met = case_in(book, fitting->cases[i]);
    if (fitting->moves[i] < met->move_count) {
      Scene scene = skm_casebook_scene(book, fitting->cases[i]);
      still->prospects[i] =
          skm_intent_worth(intent, &scene, fitting->moves[i], book->worths.items + met->first);
    }
  }
}

/* Fills the gains of acting on the intent at a place in the list, and returns the most that it could gain. */
static double fill_gains(Still *still, uint32_t place) {
  Fitting *fitting = &still->fitting;
  const Casebook *book = fitting->book;
  double hope = 0;
  for (size_t i = 0; i < fitting->case_count; i++) {
    const Case *met = case_in(book, fitting->cases[i]);
    bool fires = still->deciders[i] >= place && fitting->moves[i] < met->move_count;
    fitting->gains[i] = fires ? met->weight * (still->prospects[i] - still->worths[i]) : 0;
    hope += fitting->gains[i] > 0 ? fitting->gains[i] : 0;
  }
  return hope;
}

/* Adds the best rule at a place from `first` to `last`, if one pays. The list must have been applied. */
static bool add_rule(Still *still, uint32_t first, uint32_t last) {
  Fitting *fitting = &still->fitting;
  TacticList *list = &still->list;
  double bar = RULE_TOLL;
  Tactic best = {0};
  uint32_t best_place = UINT32_MAX;
  for (const Intent *intent = fitting->intents; intent < fitting->intents + fitting->intent_count; intent++) {
    aim(still, *intent);
    /* A later place sees only some of the same cases, so it has no more to hope for. */
    for (uint32_t place = first; place <= last && fill_gains(still, place) > bar; place++) {
      Tactic tactic;
      double worth = skm_fit(fitting, MOST_CONDITIONS, BOUND_TOLL, &tactic);
      if (worth > bar) {
        bar = worth + BOUND_TOLL / 100;
        best = tactic;
        best_place = place;
      }
    }
  }
  if (best_place == UINT32_MAX)
    return false;
  memmove(&list->rules[best_place + 1], &list->rules[best_place], (list->count++ - best_place) * sizeof best);
  list->rules[best_place] = best;
  return true;
}

/* Takes each rule out in turn, and puts the best one for that place in its stead, or none. */
static void polish(Still *still) {
  TacticList *list = &still->list;
  double worth = apply_list(still);
  for (uint32_t place = list->count; place-- > 0;) {
    TacticList before = *list;
    memmove(&list->rules[place], &list->rules[place + 1], (--list->count - place) * sizeof *list->rules);
    (void)apply_list(still);
    (void)add_rule(still, place, place);
    double new_worth = apply_list(still);
    if (new_worth > worth)
      worth = new_worth;
    else
      *list = before;
  }
}

static bool grow_list(Still *still, const Study *study) {
  Progress progress = source_progress(study->player->source, "distilling", 0);
  uint32_t most = (uint32_t)study->options.most_rules;
  for (int polishes = 0; polishes < MOST_POLISHES; polishes++) {
    double before = apply_list(still);
    while (still->list.count < most && add_rule(still, 0, still->list.count)) {
      if (!skm_progress_report(&progress, study->error))
        return false;
      (void)apply_list(still);
    }
    polish(still);
    if (apply_list(still) <= before)
      break;
  }
  /* A fighter that never got to choose in the sample still needs a rule. */
  if (still->list.count == 0)
    still->list.rules[still->list.count++] = (Tactic){.intent = still->fitting.intents[0]};
  return true;
}

static bool fit_list(const Casebook *book, int role, TacticList *list) {
  Still still = {.list = *list};
  bool ok = skm_fitting_open(&still.fitting, book, role) &&
            (still.deciders = ARENA_NEW(&still.fitting.arena, uint32_t, still.fitting.case_count + 1)) &&
            (still.prospects = ARENA_NEW(&still.fitting.arena, double, still.fitting.case_count + 1)) &&
            (still.worths = ARENA_NEW(&still.fitting.arena, double, still.fitting.case_count + 1));
  ok = ok ? grow_list(&still, book->study) : skm_fail_memory(book->study->error);
  *list = still.list;
  skm_fitting_close(&still.fitting);
  return ok;
}

static bool write_lists(const Study *study, skm_strategy *strategy, const TacticList *lists,
                        RuleList *texts) {
  for (uint32_t role = 0; role < study->role_count; role++) {
    Output text = {.allocator = study->arena.allocator};
    skm_put_tactics(&text, study->fight, &study->roles[role], &lists[role]);
    texts[role] = (RuleList){study->roles[role].name, skm_strategy_keep(strategy, &text)};
    if (!texts[role].yaml)
      return skm_fail_memory(study->error);
  }
  return true;
}

/* From the very text that is handed out, read as any fight file's would be. */
static skm_odds *odds_with(const Study *study, const RuleList *texts) {
  skm_definition *copy = NULL;
  skm_fight *fight = NULL;
  skm_odds *odds = NULL;
  bool ok = skm_definition_copy(study->definition, &copy, study->error) == SKM_OK;
  for (uint32_t role = 0; ok && role < study->role_count; role++)
    ok = skm_definition_set_rules(copy, texts[role].who, texts[role].yaml, study->error) == SKM_OK;
  if (ok && skm_fight_compile(copy, &fight, study->error) == SKM_OK)
    (void)skm_odds_compute(fight, &study->odds, &odds, study->error);
  skm_fight_free(fight);
  skm_definition_free(copy);
  return odds;
}

/* Older cases count for less, and one that a stalled fight came back to for ever counts only once or twice.
 */
static void fade_weights(const Casebook *book) {
  for (size_t number = 0; number < book->cases.count; number++)
    case_in(book, number)->weight = fmin(case_in(book, number)->weight / 2, 2);
}

/* Waiting may be as good as any move each time, and yet never win. While the lists stall, every action
 * but the one that best play uses, which does get on, is taken to cost more and more. */
static bool charge_for_dawdling(const Casebook *book, size_t first, double cost) {
  Playout *playout = book->study->player->playout;
  playout->machine.error = book->study->error;
  for (size_t number = first; cost > 0 && number < book->rated; number++) {
    const Case *met = case_in(book, number);
    const Move *moves = book->moves.items + met->first;
    uint32_t best = 0;
    skm_casebook_load(book, number, &playout->machine);
    if (!skm_playout_choose(playout, &best))
      return false;
    for (uint32_t move = 0; move < met->move_count; move++)
      book->worths.items[met->first + move] -= moves[move].slot == moves[best].slot ? 0 : cost;
  }
  return true;
}

/* How well the lists that were just played do for the studied side. */
static bool judge(const Casebook *book, const RuleList *texts, double *success) {
  *success = book->success;
  if (!study_is_exact(book->study))
    return true;
  skm_odds *odds = odds_with(book->study, texts);
  if (!odds)
    return false;
  *success = for_studied_side(book->study, odds->win);
  skm_odds_free(odds);
  return true;
}

static bool rate_new_cases(Casebook *book, bool stalled, double *dawdling_cost) {
  size_t first = book->rated;
  double rise = stalled ? fmax(2 * *dawdling_cost, FIRST_DAWDLING_COST) : 0;
  bool ok = (study_is_exact(book->study) ? skm_casebook_rate(book) : skm_casebook_ask_policy(book)) &&
            charge_for_dawdling(book, first, *dawdling_cost) && charge_for_dawdling(book, 0, rise);
  *dawdling_cost += rise;
  return ok;
}

static bool distill(Casebook *book, skm_strategy *strategy, TacticList *lists) {
  Study *study = book->study;
  double best = -INFINITY;
  if (!skm_casebook_gather(book, (Conduct){SKM_TACTICS_BEST, NULL}, CASES_A_ROUND))
    return false;
  double stalls_of_best = book->stalls;
  double dawdling_cost = 0;
  for (int round = 0; round < (dawdling_cost > 0 ? 2 * ROUNDS : ROUNDS); round++) {
    RuleList *texts = ARENA_NEW(&strategy->arena, RuleList, study->role_count);
    if (!texts)
      return skm_fail_memory(study->error);
    bool ok = rate_new_cases(book, book->stalls > stalls_of_best + 0.005, &dawdling_cost);
    for (uint32_t role = 0; ok && role < study->role_count; role++)
      ok = fit_list(book, (int)role, &lists[role]);
    double success = 0;
    if (!ok || !write_lists(study, strategy, lists, texts) ||
        !skm_casebook_gather(book, (Conduct){SKM_TACTICS_WRITTEN, lists}, CASES_A_ROUND) ||
        !judge(book, texts, &success))
      return false;
    fade_weights(book);
    if (success > best) {
      best = success;
      strategy->lists = texts;
    }
  }
  strategy->list_count = study->role_count;
  strategy->distilled_odds = odds_with(study, strategy->lists);
  return strategy->distilled_odds != NULL;
}

bool skm_distill(Study *study, skm_strategy *strategy) {
  TacticList *lists = ARENA_NEW(&study->arena, TacticList, study->role_count);
  if (!lists)
    return skm_fail_memory(study->error);
  Casebook book = skm_casebook_open(study);
  bool ok = distill(&book, strategy, lists);
  skm_casebook_close(&book);
  return ok;
}
