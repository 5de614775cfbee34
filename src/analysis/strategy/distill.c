/* Policy distillation into decision lists, by DAgger (dataset aggregation): short lists of rules that lose as
 * little as they can against best play. A list is fitted to the choices that best play meets; then the
 * choices that the list itself gets into are added, and it is fitted again. */
#include "analysis/strategy/findings.h"
#include "analysis/strategy/fitting.h"
#include "base/lists.h"
#include <math.h>
#include <string.h>

enum { ROUNDS = 4, MOST_POLISHES = 3, FEWEST_DECISIONS = 1000, MOST_DECISIONS = 25000 };

/* Bounds the time: a round's decisions, times the aimed actions, times the features, for a list of 6 rules.
 */
static const double FITTING_WORK = 8e6;

/* In the study's unit: what a bound and a rule must each earn to be worth reading. */
static const double BOUND_PENALTY = 0.0004;
static const double RULE_PENALTY = 0.0012;

/* What an action that is as good as the best, but that best play does not make, is taken to cost each time.
 * The first only settles ties, so that a sure win is brisk. The second earns rules where a mix changes. */
static const double TIE_COST = 2e-5, UNSEEN_TIE_COST = 0.01;
static const double FIRST_STALLING_COST = 0.005;

/* One role's list while it is being fitted. */
typedef struct ListFit {
  Fitting fitting;
  TacticList list;
  const Progress *progress;
  bool cancelled;        /* then no rule is added any more */
  uint32_t *deciders;    /* for each decision, the first rule that fires, or the number of rules */
  double *values;        /* of what the list does there */
  double *action_values; /* of acting on the fitting's aimed action there, if that makes a move */
} ListFit;

/* Unless a pass is one of the moves, it is far below them all, so that a list comes to cover every decision.
 */
static double value_of_passing(const ChoiceView *view, const double *values) {
  if (ends_in_pass(view->fight, view->chooser, view->moves, view->move_count))
    return values[view->move_count - 1];
  double worst = values[0];
  for (uint32_t move = 1; move < view->move_count; move++)
    worst = fmin(worst, values[move]);
  return worst - 1;
}

/* Applies the list to every decision, and returns its value less its penalties. */
static double apply_list(ListFit *fit) {
  const DecisionSet *set = fit->fitting.set;
  const TacticList *list = &fit->list;
  double total = 0;
  for (size_t i = 0; i < fit->fitting.decision_count; i++) {
    ChoiceView view = skm_decisions_view(set, fit->fitting.decisions[i]);
    const SampledDecision *decision = decision_at(set, fit->fitting.decisions[i]);
    const double *values = set->values.items + decision->first;
    uint32_t rule = 0;
    uint32_t move = view.move_count;
    while (rule < list->count && (move = skm_tactic_move(&list->rules[rule], &view)) == view.move_count)
      rule++;
    fit->deciders[i] = rule;
    fit->values[i] = rule < list->count ? skm_aimed_value(list->rules[rule].aimed, &view, move, values)
                                        : value_of_passing(&view, values);
    total += decision->weight * fit->values[i];
  }
  for (uint32_t rule = 0; rule < list->count; rule++)
    total -= RULE_PENALTY + BOUND_PENALTY * skm_tactic_bounds(&list->rules[rule]);
  return total;
}

static void aim(ListFit *fit, AimedAction aimed) {
  Fitting *fitting = &fit->fitting;
  const DecisionSet *set = fitting->set;
  skm_fitting_aim(fitting, aimed);
  for (size_t i = 0; i < fitting->decision_count; i++) {
    const SampledDecision *decision = decision_at(set, fitting->decisions[i]);
    if (fitting->moves[i] < decision->move_count) {
      ChoiceView view = skm_decisions_view(set, fitting->decisions[i]);
      fit->action_values[i] =
          skm_aimed_value(aimed, &view, fitting->moves[i], set->values.items + decision->first);
    }
  }
}

/* Fills the gains of acting on the aimed action at a place in the list, and returns the most that it could
 * gain. */
static double fill_gains(ListFit *fit, uint32_t place) {
  Fitting *fitting = &fit->fitting;
  const DecisionSet *set = fitting->set;
  double most_gain = 0;
  for (size_t i = 0; i < fitting->decision_count; i++) {
    const SampledDecision *decision = decision_at(set, fitting->decisions[i]);
    bool fires = fit->deciders[i] >= place && fitting->moves[i] < decision->move_count;
    fitting->gains[i] = fires ? decision->weight * (fit->action_values[i] - fit->values[i]) : 0;
    most_gain += fitting->gains[i] > 0 ? fitting->gains[i] : 0;
  }
  return most_gain;
}

/* Adds the best rule at a place from `first` to `last`, if one pays. The list must have been applied. */
static bool add_rule(ListFit *fit, uint32_t first, uint32_t last) {
  Fitting *fitting = &fit->fitting;
  TacticList *list = &fit->list;
  double bar = RULE_PENALTY;
  Tactic best = {0};
  uint32_t best_place = UINT32_MAX;
  for (const AimedAction *aimed = fitting->aimed_actions;
       aimed < END_OF(fitting->aimed_actions, fitting->aimed_count); aimed++) {
    fit->cancelled = fit->cancelled || !skm_progress_report(fit->progress, fitting->set->study->error);
    if (fit->cancelled)
      return false;
    aim(fit, *aimed);
    /* A later place sees only some of the same decisions, so it can gain no more. */
    for (uint32_t place = first; place <= last && fill_gains(fit, place) > bar; place++) {
      Tactic tactic;
      double value = skm_fit(fitting, MOST_CONDITIONS, BOUND_PENALTY, &tactic);
      if (value > bar) {
        bar = value + BOUND_PENALTY / 100;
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
static void polish(ListFit *fit) {
  TacticList *list = &fit->list;
  double value = apply_list(fit);
  for (uint32_t place = list->count; place-- > 0;) {
    TacticList before = *list;
    memmove(&list->rules[place], &list->rules[place + 1], (--list->count - place) * sizeof *list->rules);
    (void)apply_list(fit);
    (void)add_rule(fit, place, place);
    double new_value = apply_list(fit);
    if (new_value > value)
      value = new_value;
    else
      *list = before;
  }
}

/* The first that is no reaction, since a rule for one of those would make it fire. */
static AimedAction idle_action(const ListFit *fit) {
  const Fitting *fitting = &fit->fitting;
  const Window *windows = fitting->set->study->fight->fighters[fitting->role->first].windows;
  for (uint32_t i = 0; i < fitting->aimed_count; i++)
    if (windows[fitting->aimed_actions[i].slot].kind == WINDOW_NONE)
      return fitting->aimed_actions[i];
  return fitting->aimed_actions[0];
}

/* The share of the commitments that a rule decides in which best play uses the action in `slot`. */
static double share_of_slot(const ListFit *fit, uint32_t rule, uint32_t slot) {
  const DecisionSet *set = fit->fitting.set;
  double total = 0;
  double part = 0;
  for (size_t i = 0; i < fit->fitting.decision_count; i++) {
    const SampledDecision *decision = decision_at(set, fit->fitting.decisions[i]);
    if (fit->deciders[i] != rule || stop_kind(decision->position.stop) != STOP_COMMIT)
      continue;
    total += decision->weight;
    for (size_t move = decision->first; move < decision->first + decision->move_count; move++)
      part += set->moves.items[move].slot == slot ? decision->weight * set->mixes.items[move] : 0;
  }
  return total > 0 ? part / total : 0;
}

/* A list that always does the same can be read, so each rule draws among actions as best play does there. */
static void mix_rules(ListFit *fit) {
  (void)apply_list(fit);
  for (uint32_t number = 0; number < fit->list.count; number++) {
    Tactic *rule = &fit->list.rules[number];
    rule->mix_count = 0;
    for (uint32_t slot = 0;
         slot < (uint32_t)fit->fitting.role->about->action_count && !skm_tactic_reads_target(rule); slot++) {
      uint32_t percent = (uint32_t)(100 * share_of_slot(fit, number, slot) + 0.5);
      if (percent > 1 && rule->mix_count < MOST_MIXED)
        rule->mix[rule->mix_count++] = (WeightedSlot){slot, percent};
    }
  }
}

/* Whether the later rule can never fire, since the earlier one draws its actions without a condition. */
static bool covers(const Tactic *earlier, const Tactic *later) {
  uint32_t needed = later->mix_count > 1 ? later->mix_count : 1;
  uint32_t found = 0;
  for (uint32_t i = 0; earlier->condition_count == 0 && earlier->mix_count > 1 && i < earlier->mix_count; i++)
    for (uint32_t j = 0; j < needed; j++)
      found += earlier->mix[i].slot == (needed > 1 ? later->mix[j].slot : later->aimed.slot);
  return found == needed;
}

static TacticList without_dead_rules(const TacticList *list) {
  TacticList kept = {0};
  for (uint32_t rule = 0; rule < list->count; rule++) {
    uint32_t earlier = 0;
    while (earlier < kept.count && !covers(&kept.rules[earlier], &list->rules[rule]))
      earlier++;
    if (earlier == kept.count)
      kept.rules[kept.count++] = list->rules[rule];
  }
  return kept;
}

static bool grow_list(ListFit *fit, const StrategyStudy *study) {
  uint32_t most = (uint32_t)study->options.most_rules;
  for (int polishes = 0; polishes < MOST_POLISHES; polishes++) {
    double before = apply_list(fit);
    while (fit->list.count < most && add_rule(fit, 0, fit->list.count))
      (void)apply_list(fit);
    polish(fit);
    if (apply_list(fit) <= before)
      break;
  }
  /* A fighter that never got to choose in the sample still needs a rule. */
  if (fit->list.count == 0 && fit->fitting.aimed_count > 0)
    fit->list.rules[fit->list.count++] = (Tactic){.aimed = idle_action(fit)};
  if (study->is_unseen)
    mix_rules(fit);
  return !fit->cancelled;
}

static bool fit_list(const DecisionSet *set, int role, const Progress *progress, TacticList *list) {
  ListFit fit = {.list = *list, .progress = progress};
  bool ok = skm_fitting_open(&fit.fitting, set, role, false) &&
            (fit.deciders = ARENA_NEW(&fit.fitting.arena, uint32_t, fit.fitting.decision_count + 1)) &&
            (fit.action_values = ARENA_NEW(&fit.fitting.arena, double, fit.fitting.decision_count + 1)) &&
            (fit.values = ARENA_NEW(&fit.fitting.arena, double, fit.fitting.decision_count + 1));
  ok = ok ? grow_list(&fit, set->study) : skm_fail_memory(set->study->error);
  *list = fit.list;
  skm_fitting_close(&fit.fitting);
  return ok;
}

static bool write_lists(const StrategyStudy *study, skm_strategy *strategy, const TacticList *lists,
                        RuleList *texts) {
  for (uint32_t role = 0; role < study->role_count; role++) {
    Output text = {.allocator = study->arena.allocator};
    TacticList list = without_dead_rules(&lists[role]);
    skm_put_tactics(&text, study->fight, &study->roles[role], &list);
    texts[role] = (RuleList){study->roles[role].name, skm_strategy_keep(strategy, &text)};
    if (!texts[role].yaml)
      return skm_fail_memory(study->error);
  }
  return true;
}

/* From the very text that is handed out, read as any fight file's would be. */
static skm_odds *odds_with(const StrategyStudy *study, const RuleList *texts) {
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

/* Older decisions count for less, and one that a stalled fight came back to for ever counts only once or
 * twice.
 */
static void fade_weights(const DecisionSet *set) {
  for (size_t number = 0; number < set->decisions.count; number++)
    decision_at(set, number)->weight = fmin(decision_at(set, number)->weight / 2, 2);
}

/* Takes up to `cost` from each move, by how seldom best play uses its action there. */
static void charge_for_straying(const DecisionSet *set, size_t first, double cost) {
  for (size_t number = first; cost > 0 && number < set->rated; number++) {
    const SampledDecision *decision = decision_at(set, number);
    const Move *moves = set->moves.items + decision->first;
    for (uint32_t start = 0, end = 0; start < decision->move_count; start = end) {
      double used = 0;
      for (; end < decision->move_count && moves[end].slot == moves[start].slot; end++)
        used += set->mixes.items[decision->first + end];
      for (uint32_t move = start; move < end; move++)
        set->values.items[decision->first + move] -= cost * (1 - used);
    }
  }
}

/* How well the lists that were just played do for the studied side. */
static bool judge(const DecisionSet *set, const RuleList *texts, double *success) {
  *success = set->success;
  if (!study_is_exact(set->study))
    return true;
  skm_odds *odds = odds_with(set->study, texts);
  if (!odds)
    return false;
  *success = for_studied_side(set->study, goal_or_win(odds));
  skm_odds_free(odds);
  return true;
}

/* Waiting may be as good as any move each time, and yet never win. So while the lists stall, straying from
 * best play, which does get on, costs more and more. */
static bool rate_new_decisions(DecisionSet *set, bool stalled, double *stalling_cost) {
  size_t first = set->rated;
  double rise = stalled ? fmax(2 * *stalling_cost, FIRST_STALLING_COST) : 0;
  if (!(study_is_exact(set->study) ? skm_decisions_rate(set) : skm_decisions_ask_policy(set)))
    return false;
  charge_for_straying(set, first, *stalling_cost + (set->study->is_unseen ? UNSEEN_TIE_COST : TIE_COST));
  charge_for_straying(set, 0, rise);
  *stalling_cost += rise;
  return true;
}

static size_t decisions_a_round(const StrategyStudy *study) {
  double breadth = 1;
  for (const Role *role = study->roles; role < study->roles + study->role_count; role++) {
    RuleFeature features[MOST_RULE_FEATURES];
    double aimed_actions = role->about->action_count *
                           ((double)AIM_NAMED + fmin(study->fight->fighter_count, MOST_NAMED_FIGHTERS) / 2) /
                           2;
    breadth = fmax(breadth, aimed_actions * skm_list_features(study, role, features));
  }
  double affordable = FITTING_WORK / breadth / fmax(study->options.most_rules / 6.0, 1);
  return (size_t)fmin(fmax(affordable, FEWEST_DECISIONS), MOST_DECISIONS);
}

static bool distill(DecisionSet *set, skm_strategy *strategy, TacticList *lists) {
  StrategyStudy *study = set->study;
  double best = -INFINITY;
  size_t decisions = decisions_a_round(study);
  Progress progress = source_progress(study->player->source, "distilling", 0);
  if (!skm_decisions_sample(set, (Behaviour){SKM_TACTICS_BEST, NULL}, decisions))
    return false;
  double stalls_of_best = set->stalls;
  double stalling_cost = 0;
  for (int round = 0; round < (stalling_cost > 0 ? 2 * ROUNDS : ROUNDS); round++) {
    RuleList *texts = ARENA_NEW(&strategy->arena, RuleList, study->role_count);
    if (!texts)
      return skm_fail_memory(study->error);
    bool ok = rate_new_decisions(set, set->stalls > stalls_of_best + 0.005, &stalling_cost);
    progress.total = (uint64_t)(stalling_cost > 0 ? 2 * ROUNDS : ROUNDS) * study->role_count;
    for (uint32_t role = 0; ok && role < study->role_count; role++, progress.done++)
      ok = fit_list(set, (int)role, &progress, &lists[role]);
    double success = 0;
    if (!ok || !write_lists(study, strategy, lists, texts) ||
        !skm_decisions_sample(set, (Behaviour){SKM_TACTICS_WRITTEN, lists}, decisions) ||
        !judge(set, texts, &success))
      return false;
    fade_weights(set);
    if (success > best) {
      best = success;
      strategy->lists = texts;
    }
  }
  strategy->list_count = study->role_count;
  strategy->distilled_odds = odds_with(study, strategy->lists);
  return strategy->distilled_odds != NULL;
}

bool skm_distill(StrategyStudy *study, skm_strategy *strategy) {
  TacticList *lists = ARENA_NEW(&study->arena, TacticList, study->role_count);
  if (!lists)
    return skm_fail_memory(study->error);
  DecisionSet set = skm_decisions_open(study);
  set.wants_mixes = true;
  bool ok = distill(&set, strategy, lists);
  skm_decisions_close(&set);
  return ok;
}
