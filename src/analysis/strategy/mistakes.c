/* A mistake is a kind of situation in which the tactics use one action where another would do better. */
#include "analysis/strategy/findings.h"
#include "analysis/strategy/fitting.h"
#include <math.h>

enum { EXACT_CASES = 150000, SEARCHED_CASES = 10000, FEWEST_SEARCHED_CASES = 100, CONDITIONS = 2 };

static const double LEAST_COST = 0.0005; /* of a mistake, over a whole fight */

typedef struct Suspect {
  uint32_t slot; /* that was played */
  Tactic better;
  double times, cost, doubt; /* over a whole fight; the last is the square of the cost's standard error */
} Suspect;

/* Rollouts are noisy, and among many suspects some look guilty by luck. So a suspect is picked on the even
 * cases, and what is reported comes from the odd ones. */
static bool picks_on(const Fitting *fitting, size_t i) {
  return study_is_exact(fitting->book->study) || i % 2 == 0;
}

static bool judges_on(const Fitting *fitting, size_t i) {
  return study_is_exact(fitting->book->study) || i % 2 == 1;
}

/* What making move `better` would gain in a case, in place of the others with this slot. */
static double gain_in(const Fitting *fitting, size_t i, uint32_t slot, uint32_t better, double *times) {
  const Casebook *book = fitting->book;
  const Case *met = case_in(book, fitting->cases[i]);
  double gain = 0;
  for (size_t move = met->first; better < met->move_count && move <= met->first + met->move_count; move++) {
    double plays = book->plays.items[move];
    if (plays > 0 && book->moves.items[move].slot == slot && move != met->first + better) {
      gain += plays * (book->worths.items[met->first + better] - book->worths.items[move]);
      *times += plays;
    }
  }
  return gain;
}

/* The best case against playing `slot` in place of the fitting's intent, or 0 if it cannot beat `bar`. */
static double accuse(Fitting *fitting, uint32_t slot, double bar, Tactic *better) {
  double hope = 0;
  double squares = 0;
  double times = 0;
  for (size_t i = 0; i < fitting->case_count; i++) {
    double gain = fitting->gains[i] =
        picks_on(fitting, i) ? gain_in(fitting, i, slot, fitting->moves[i], &times) : 0;
    hope += gain > 0 ? gain : 0;
    squares += gain * gain;
  }
  /* A condition must earn its words, and stand out from the noise. */
  double toll = study_is_exact(fitting->book->study) ? hope / 50 : sqrt(squares);
  return hope > bar ? skm_fit(fitting, CONDITIONS, toll, better) : 0;
}

static bool pick_suspect(Fitting *fitting, const Role *role, Suspect *suspect) {
  double best = LEAST_COST / 2;
  bool found = false;
  for (const Intent *intent = fitting->intents; intent < fitting->intents + fitting->intent_count; intent++) {
    skm_fitting_aim(fitting, *intent);
    for (uint32_t slot = 0; slot <= (uint32_t)role->about->action_count; slot++) {
      Tactic better = {0};
      double worth = accuse(fitting, slot, best, &better);
      if (worth > best) {
        best = worth;
        *suspect = (Suspect){.slot = slot, .better = better};
        found = true;
      }
    }
  }
  return found;
}

/* Measures a suspect, and takes its plays out of the book so that no later one counts them again. */
static void try_suspect(const Fitting *fitting, Suspect *suspect) {
  const Casebook *book = fitting->book;
  double scale = study_is_exact(book->study) ? 1 : 2;
  for (size_t i = 0; i < fitting->case_count; i++) {
    Scene scene = skm_casebook_scene(book, fitting->cases[i]);
    uint32_t better = skm_tactic_move(&suspect->better, &scene);
    double times = 0;
    double gain = scale * gain_in(fitting, i, suspect->slot, better, &times);
    if (judges_on(fitting, i)) {
      suspect->times += scale * times;
      suspect->cost += gain;
      suspect->doubt += study_is_exact(book->study) ? 0 : gain * gain;
    }
    double *plays = book->plays.items + case_in(book, fitting->cases[i])->first;
    for (uint32_t move = 0; better < scene.move_count && move <= scene.move_count; move++)
      if (scene.moves[move].slot == suspect->slot)
        plays[move] = 0;
  }
}

static bool describe(const Study *study, skm_strategy *strategy, const Role *role, const Suspect *suspect,
                     Mistake *mistake) {
  const skm_fighter *about = role->about;
  *mistake = (Mistake){.who = role->name,
                       .played = suspect->slot < (uint32_t)about->action_count ? about->actions[suspect->slot]
                                                                               : SKM_NONE,
                       .better = about->actions[suspect->better.intent.slot],
                       .times = suspect->times,
                       .cost = suspect->cost / suspect->times};
  Output text = {.allocator = study->arena.allocator};
  skm_put_conditions(&text, study->fight, &suspect->better);
  mistake->formula = skm_strategy_keep(strategy, &text);
  skm_put_conditions_in_words(&text, study->fight, &suspect->better);
  mistake->situation = skm_strategy_keep(strategy, &text);
  skm_put_intent_in_words(&text, study->fight, role, suspect->better.intent);
  mistake->advice = skm_strategy_keep(strategy, &text);
  return mistake->formula && mistake->situation && mistake->advice;
}

static void rank_mistake(skm_strategy *strategy, Mistake mistake) {
  uint32_t place = strategy->mistake_count;
  for (; place > 0; place--) {
    const Mistake *above = &strategy->mistakes[place - 1];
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
  const Study *study = fitting->book->study;
  Progress progress = source_progress(study->player->source, "examining", MOST_MISTAKES);
  Suspect suspect;
  for (; progress.done < MOST_MISTAKES && pick_suspect(fitting, role, &suspect); progress.done++) {
    if (!skm_progress_report(&progress, study->error))
      return false;
    try_suspect(fitting, &suspect);
    if (suspect.cost < fmax(LEAST_COST, 2 * sqrt(suspect.doubt)))
      continue;
    Mistake mistake;
    if (!describe(study, strategy, role, &suspect, &mistake))
      return skm_fail_memory(study->error);
    rank_mistake(strategy, mistake);
  }
  return true;
}

static bool examine(Casebook *book, skm_strategy *strategy) {
  Study *study = book->study;
  bool exact = study_is_exact(study);
  book->for_rollouts = !exact;
  if (!skm_casebook_gather(book, (Conduct){SKM_TACTICS_WRITTEN, NULL}, exact ? EXACT_CASES : SEARCHED_CASES))
    return false;
  strategy->mistakes_sought = exact || !book->is_thinned || book->cases.count >= FEWEST_SEARCHED_CASES;
  if (!strategy->mistakes_sought)
    return true;
  bool ok = skm_casebook_rate(book);
  for (uint32_t role = 0; ok && role < study->role_count; role++) {
    Fitting fitting;
    ok = (skm_fitting_open(&fitting, book, (int)role) || skm_fail_memory(study->error)) &&
         examine_role(&fitting, strategy, &study->roles[role]);
    skm_fitting_close(&fitting);
  }
  return ok;
}

bool skm_find_mistakes(Study *study, skm_strategy *strategy) {
  Casebook book = skm_casebook_open(study);
  bool ok = !study->has_tactics || examine(&book, strategy);
  skm_casebook_close(&book);
  return ok;
}
