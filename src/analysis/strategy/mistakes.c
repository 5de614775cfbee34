/* A mistake is a kind of situation in which the tactics use one action where another would do better. */
#include "analysis/strategy/findings.h"
#include "analysis/strategy/fitting.h"
#include "base/lists.h"
#include <math.h>

enum {
  EXACT_DECISIONS = 150000,
  SEARCHED_DECISIONS = 10000,
  FEWEST_SEARCHED_DECISIONS = 100,
  CONDITIONS = 2
};

static const double LEAST_COST = 0.0005; /* of a mistake, over a whole fight */

typedef struct MistakeCandidate {
  uint32_t slot; /* that was played */
  Tactic better;
  double times, cost, variance; /* over a whole fight; the last is the square of the cost's standard error */
} MistakeCandidate;

/* Rollouts are noisy, and among many candidates some look costly by luck. So a candidate is picked on the
 * even decisions, and what is reported comes from the odd ones. */
static bool picks_on(const Fitting *fitting, size_t i) {
  return study_is_exact(fitting->set->study) || i % 2 == 0;
}

static bool judges_on(const Fitting *fitting, size_t i) {
  return study_is_exact(fitting->set->study) || i % 2 == 1;
}

/* What making move `better` would gain in a decision, in place of the others with this slot. */
static double gain_in(const Fitting *fitting, size_t i, uint32_t slot, uint32_t better, double *times) {
  const DecisionSet *set = fitting->set;
  const SampledDecision *decision = decision_at(set, fitting->decisions[i]);
  double gain = 0;
  for (size_t move = decision->first;
       better < decision->move_count && move <= decision->first + decision->move_count; move++) {
    double plays = set->plays.items[move];
    if (plays > 0 && set->moves.items[move].slot == slot && move != decision->first + better) {
      gain += plays * (set->values.items[decision->first + better] - set->values.items[move]);
      *times += plays;
    }
  }
  return gain;
}

/* The most that a rule gains by the fitting's aimed action in place of `slot`, or 0 if it cannot beat `bar`.
 */
static double fit_alternative(Fitting *fitting, uint32_t slot, double bar, Tactic *better) {
  double most_gain = 0;
  double squares = 0;
  double times = 0;
  for (size_t i = 0; i < fitting->decision_count; i++) {
    double gain = fitting->gains[i] =
        picks_on(fitting, i) ? gain_in(fitting, i, slot, fitting->moves[i], &times) : 0;
    most_gain += gain > 0 ? gain : 0;
    squares += gain * gain;
  }
  /* A condition must earn its words, and stand out from the noise. */
  double penalty = study_is_exact(fitting->set->study) ? most_gain / 50 : sqrt(squares);
  return most_gain > bar ? skm_fit(fitting, CONDITIONS, penalty, better) : 0;
}

static bool find_candidate(Fitting *fitting, const Role *role, MistakeCandidate *candidate) {
  double best = LEAST_COST / 2;
  bool found = false;
  for (const AimedAction *aimed = fitting->aimed_actions;
       aimed < END_OF(fitting->aimed_actions, fitting->aimed_count); aimed++) {
    skm_fitting_aim(fitting, *aimed);
    for (uint32_t slot = 0; slot <= (uint32_t)role->about->action_count; slot++) {
      Tactic better = {0};
      double value = fit_alternative(fitting, slot, best, &better);
      if (value > best) {
        best = value;
        *candidate = (MistakeCandidate){.slot = slot, .better = better};
        found = true;
      }
    }
  }
  return found;
}

/* Measures a candidate, and takes its plays out of the set so that no later one counts them again. */
static void measure_candidate(const Fitting *fitting, MistakeCandidate *candidate) {
  const DecisionSet *set = fitting->set;
  double scale = study_is_exact(set->study) ? 1 : 2;
  for (size_t i = 0; i < fitting->decision_count; i++) {
    ChoiceView view = skm_decisions_view(set, fitting->decisions[i]);
    uint32_t better = skm_tactic_move(&candidate->better, &view);
    double times = 0;
    double gain = scale * gain_in(fitting, i, candidate->slot, better, &times);
    if (judges_on(fitting, i)) {
      candidate->times += scale * times;
      candidate->cost += gain;
      candidate->variance += study_is_exact(set->study) ? 0 : gain * gain;
    }
    double *plays = set->plays.items + decision_at(set, fitting->decisions[i])->first;
    for (uint32_t move = 0; better < view.move_count && move <= view.move_count; move++)
      if (view.moves[move].slot == candidate->slot)
        plays[move] = 0;
  }
}

static bool describe(const StrategyStudy *study, skm_strategy *strategy, const Role *role,
                     const MistakeCandidate *candidate, skm_strategy_mistake *mistake) {

  *mistake = (skm_strategy_mistake){.who = role->name,
                                    .played = role_action(role, candidate->slot),
                                    .better = role_action(role, candidate->better.aimed.slot),
                                    .times = candidate->times,
                                    .cost = candidate->cost / candidate->times * study->value_unit};
  Output text = {.allocator = study->arena.allocator};
  skm_put_conditions(&text, study->fight, role, &candidate->better);
  mistake->formula = skm_strategy_keep(strategy, &text);
  skm_put_conditions_in_words(&text, study->fight, &candidate->better);
  mistake->situation = skm_strategy_keep(strategy, &text);
  skm_put_aimed_in_words(&text, study->fight, role, candidate->better.aimed);
  mistake->advice = skm_strategy_keep(strategy, &text);
  return mistake->formula && mistake->situation && mistake->advice;
}

static void rank_mistake(skm_strategy *strategy, skm_strategy_mistake mistake) {
  uint32_t place = strategy->mistake_count;
  for (; place > 0; place--) {
    const skm_strategy_mistake *above = &strategy->mistakes[place - 1];
    if (above->times * above->cost >= mistake.times * mistake.cost)
      break;
    if (place < MOST_MISTAKES)
      strategy->mistakes[place] = *above;
  }
  if (place < MOST_MISTAKES)
    strategy->mistakes[place] = mistake;
  strategy->mistake_count += strategy->mistake_count < MOST_MISTAKES;
}

static bool examine_role(Fitting *fitting, skm_strategy *strategy, const Role *role) {
  const StrategyStudy *study = fitting->set->study;
  Progress progress = source_progress(study->player->source, "examining", MOST_MISTAKES);
  MistakeCandidate candidate;
  for (; progress.done < MOST_MISTAKES && find_candidate(fitting, role, &candidate); progress.done++) {
    if (!skm_progress_report(&progress, study->error))
      return false;
    measure_candidate(fitting, &candidate);
    if (candidate.cost < fmax(LEAST_COST, 2 * sqrt(candidate.variance)))
      continue;
    skm_strategy_mistake mistake;
    if (!describe(study, strategy, role, &candidate, &mistake))
      return skm_fail_memory(study->error);
    rank_mistake(strategy, mistake);
  }
  return true;
}

static bool examine(DecisionSet *set, skm_strategy *strategy) {
  StrategyStudy *study = set->study;
  bool exact = study_is_exact(study);
  set->for_rollouts = !exact;
  if (!skm_decisions_sample(set, (Behaviour){SKM_TACTICS_WRITTEN, NULL},
                            exact ? EXACT_DECISIONS : SEARCHED_DECISIONS))
    return false;
  strategy->summary.mistakes_sought =
      exact || !set->is_thinned || set->decisions.count >= FEWEST_SEARCHED_DECISIONS;
  if (!strategy->summary.mistakes_sought)
    return true;
  bool ok = skm_decisions_rate(set);
  for (uint32_t role = 0; ok && role < study->role_count; role++) {
    Fitting fitting;
    ok = (skm_fitting_open(&fitting, set, (int)role, true) || skm_fail_memory(study->error)) &&
         examine_role(&fitting, strategy, &study->roles[role]);
    skm_fitting_close(&fitting);
  }
  return ok;
}

bool skm_find_mistakes(StrategyStudy *study, skm_strategy *strategy) {
  DecisionSet set = skm_decisions_open(study);
  bool ok = !study->has_tactics || examine(&set, strategy);
  skm_decisions_close(&set);
  return ok;
}
