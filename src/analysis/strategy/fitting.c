#include "analysis/strategy/fitting.h"

#include <math.h>
#include <string.h>

enum { MOST_BINS = 100, MOST_MOVES = 6 /* changes to a box at each weighting */ };

/* For each scale, the bins from `low` to `high`, both included. */
typedef struct Box {
  uint8_t low[MOST_CLUES + 1], high[MOST_CLUES + 1];
} Box;

/* One fit in progress. */
typedef struct Fit {
  const Fitting *fitting;
  size_t stake_count;
  uint32_t scale_count, most_conditions;
  double toll;
} Fit;

static Scale make_scale(Clue clue, double least, double most) {
  static const double steps[] = {2, 2.5, 2}; /* 1, 2, 5, 10, 20... */
  Scale scale = {.clue = clue, .width = 1};
  for (size_t i = 0; ceil(most / scale.width) - ceil(least / scale.width) >= MOST_BINS; i++)
    scale.width *= steps[i % COUNT_OF(steps)];
  scale.first = ceil(least / scale.width);
  scale.bin_count = (uint32_t)(ceil(most / scale.width) - scale.first) + 1;
  return scale;
}

/* Makes a scale and fills its bins from `values`, one for each case. False if they are all alike. */
static bool bin_values(Fitting *fitting, uint32_t column, Clue clue, const double *values) {
  double least = INFINITY;
  double most = -INFINITY;
  for (size_t i = 0; i < fitting->case_count; i++) {
    least = values[i] < least ? values[i] : least;
    most = values[i] > most ? values[i] : most;
  }
  if (!(least < most))
    return false;
  Scale scale = fitting->scales[column] = make_scale(clue, least, most);
  for (size_t i = 0; i < fitting->case_count; i++)
    fitting->bins[i * fitting->row_size + column] =
        isnan(values[i]) ? 0 : (uint8_t)(ceil(values[i] / scale.width) - scale.first);
  return true;
}

static void add_intent(Fitting *fitting, uint32_t slot, Aim aim, uint32_t named) {
  fitting->intents[fitting->intent_count++] = (Intent){slot, aim, named};
}

static void list_intents(Fitting *fitting, const Role *role, uint32_t slot, bool *targeted) {
  const skm_fight *fight = fitting->book->study->fight;
  memset(targeted, 0, fight->fighter_count + 1);
  bool has_rivals = false;
  for (size_t i = 0; i < fitting->case_count; i++) {
    Scene scene = skm_casebook_scene(fitting->book, fitting->cases[i]);
    for (uint32_t move = 0; move < scene.move_count; move++)
      if (scene.moves[move].slot == slot) {
        targeted[scene.moves[move].target] = true;
        has_rivals |= move > 0 && scene.moves[move - 1].slot == slot;
      }
  }
  if (!has_rivals || fight->fighters[role->first].targeting[slot] == TARGET_FALLEN_ALLY) {
    add_intent(fitting, slot, AIM_ANY, 0);
  } else {
    add_intent(fitting, slot, AIM_WEAKEST, 0);
    add_intent(fitting, slot, AIM_MOST_HURT, 0);
    add_intent(fitting, slot, AIM_STRONGEST, 0);
  }
  for (uint32_t fighter = 0; has_rivals && fighter < fight->fighter_count; fighter++)
    if (targeted[fighter] && skm_can_name_fighter(fight, fighter))
      add_intent(fitting, slot, AIM_NAMED, fighter);
}

bool skm_fitting_open(Fitting *fitting, const Casebook *book, int role_number) {
  const Study *study = book->study;
  const Role *role = &study->roles[role_number];
  *fitting = (Fitting){.arena = {.allocator = study->arena.allocator}, .book = book};
  Arena *arena = &fitting->arena;
  if (!(fitting->cases = ARENA_NEW(arena, size_t, book->cases.count + 1)))
    return false;
  for (size_t number = 0; number < book->cases.count; number++)
    if (choosing_role(study, case_in(book, number)->position.stop) == role_number)
      fitting->cases[fitting->case_count++] = number;
  Clue clues[MOST_CLUES];
  uint32_t clue_count = skm_list_clues(study, role, clues);
  size_t room = fitting->case_count + 1;
  size_t most_intents = (size_t)role->about->action_count * (AIM_NAMED + MOST_NAMED_FIGHTERS);
  bool *targeted = ARENA_NEW(arena, bool, study->fight->fighter_count + 1);
  fitting->row_size = clue_count + 1;
  if (!targeted || !(fitting->gains = ARENA_NEW(arena, double, room)) ||
      !(fitting->values = ARENA_NEW(arena, double, room)) ||
      !(fitting->moves = ARENA_NEW(arena, uint32_t, room)) ||
      !(fitting->stakes = ARENA_NEW(arena, size_t, room)) ||
      !(fitting->bins = skm_arena_allocate(arena, room, fitting->row_size)) ||
      !(fitting->intents = ARENA_NEW(arena, Intent, most_intents + 1)))
    return false;
  for (const Clue *clue = clues; clue < clues + clue_count; clue++) {
    for (size_t i = 0; i < fitting->case_count; i++) {
      Scene scene = skm_casebook_scene(book, fitting->cases[i]);
      fitting->values[i] = skm_clue_value(*clue, &scene, 0);
    }
    fitting->scale_count += bin_values(fitting, fitting->scale_count, *clue, fitting->values);
  }
  for (uint32_t slot = 0; slot < (uint32_t)role->about->action_count; slot++)
    list_intents(fitting, role, slot, targeted);
  return true;
}

void skm_fitting_close(Fitting *fitting) {
  skm_arena_free(&fitting->arena);
}

void skm_fitting_aim(Fitting *fitting, Intent intent) {
  bool has_clue = intent.aim == AIM_WEAKEST || intent.aim == AIM_MOST_HURT;
  Clue clue = {intent.aim == AIM_WEAKEST ? CLUE_TARGET_HP : CLUE_TARGET_PERCENT, SKM_NONE, 0};
  for (size_t i = 0; i < fitting->case_count; i++) {
    Scene scene = skm_casebook_scene(fitting->book, fitting->cases[i]);
    uint32_t move = fitting->moves[i] = skm_intent_move(intent, &scene);
    fitting->values[i] =
        has_clue && move < scene.move_count ? skm_clue_value(clue, &scene, scene.moves[move].target) : NAN;
  }
  fitting->intent = intent;
  fitting->sees_target = has_clue && bin_values(fitting, fitting->scale_count, clue, fitting->values);
}

static uint32_t bounds_on(const Fit *fit, const Box *box, uint32_t scale) {
  return (box->low[scale] > 0 ? 1U : 0U) + (box->high[scale] + 1U < fit->fitting->scales[scale].bin_count);
}

/* For each scale, sums by bin the gains that pass the box on all the other scales. Returns what passes on
 * all. Losses count for `weighting` of their size. */
static double sum_gains(const Fit *fit, const Box *box, double weighting, double sums[][MOST_BINS]) {
  const Fitting *fitting = fit->fitting;
  uint32_t bounded[MOST_CONDITIONS];
  uint32_t bounded_count = 0;
  for (uint32_t scale = 0; scale < fit->scale_count; scale++)
    if (bounds_on(fit, box, scale) > 0)
      bounded[bounded_count++] = scale;
  memset(sums, 0, fit->scale_count * sizeof *sums);
  double inside = 0;
  for (const size_t *stake = fitting->stakes; stake < fitting->stakes + fit->stake_count; stake++) {
    const uint8_t *bins = fitting->bins + *stake * fitting->row_size;
    double gain = fitting->gains[*stake] * (fitting->gains[*stake] < 0 ? weighting : 1);
    uint32_t misses = 0;
    uint32_t missed = 0;
    for (const uint32_t *scale = bounded; scale < bounded + bounded_count; scale++)
      if (bins[*scale] < box->low[*scale] || bins[*scale] > box->high[*scale]) {
        misses++;
        missed = *scale;
      }
    if (misses == 1)
      sums[missed][bins[missed]] += gain;
    for (uint32_t scale = 0; misses == 0 && scale < fit->scale_count; scale++)
      sums[scale][bins[scale]] += gain;
    inside += misses == 0 ? gain : 0;
  }
  return inside;
}

/* Sets one scale of the box to its best run of bins, and returns their sum less the tolls. */
static double best_run(const Fit *fit, uint32_t scale, const double *sums, Box *box) {
  uint32_t count = fit->fitting->scales[scale].bin_count;
  bool may_have_low = scale < fit->fitting->scale_count;
  double best = -INFINITY;
  double running = 0; /* the best run that ends here */
  uint32_t start = 0;
  for (uint32_t bin = 0; bin < count; bin++) {
    if (may_have_low && bin > 0 && running < -fit->toll) {
      running = -fit->toll;
      start = bin;
    }
    running += sums[bin];
    double total = running - (bin + 1 < count ? fit->toll : 0);
    if (total > best) {
      best = total;
      box->low[scale] = (uint8_t)start;
      box->high[scale] = (uint8_t)bin;
    }
  }
  return best;
}

/* Changes one scale at a time while that pays. Returns the box's gain less its tolls. */
static double climb(const Fit *fit, Box *box, double weighting) {
  double sums[MOST_CLUES + 1][MOST_BINS];
  double worth = 0;
  for (int move = 0; move < MOST_MOVES; move++) {
    uint32_t bounds = 0;
    uint32_t conditions = 0;
    for (uint32_t scale = 0; scale < fit->scale_count; scale++) {
      bounds += bounds_on(fit, box, scale);
      conditions += bounds_on(fit, box, scale) > 0;
    }
    worth = sum_gains(fit, box, weighting, sums) - bounds * fit->toll;
    Box best = *box;
    for (uint32_t scale = 0; scale < fit->scale_count; scale++) {
      uint32_t own = bounds_on(fit, box, scale);
      if (own == 0 && conditions == fit->most_conditions)
        continue;
      Box changed = *box;
      double changed_worth = best_run(fit, scale, sums[scale], &changed) - (bounds - own) * fit->toll;
      if (changed_worth > worth + fit->toll / 1000) {
        worth = changed_worth;
        best = changed;
      }
    }
    if (memcmp(&best, box, sizeof best) == 0)
      break;
    *box = best;
  }
  return worth;
}

static Tactic tactic_of(const Fit *fit, const Box *box) {
  Tactic tactic = {.intent = fit->fitting->intent};
  for (uint32_t number = 0; number < fit->scale_count; number++) {
    const Scale *scale = &fit->fitting->scales[number];
    if (bounds_on(fit, box, number) == 0)
      continue;
    double low = (scale->first + box->low[number] - 1) * scale->width + 1;
    double high = (scale->first + box->high[number]) * scale->width + 0.0;
    tactic.conditions[tactic.condition_count++] =
        (Condition){scale->clue, box->low[number] > 0 ? low : -INFINITY,
                    box->high[number] + 1U < scale->bin_count ? high : INFINITY};
  }
  return tactic;
}

double skm_fit(Fitting *fitting, uint32_t most_conditions, double toll, Tactic *tactic) {
  Fit fit = {fitting, 0, fitting->scale_count + fitting->sees_target, most_conditions, toll};
  for (size_t i = 0; i < fitting->case_count; i++)
    if (fitting->gains[i] != 0)
      fitting->stakes[fit.stake_count++] = i;
  Box direct = {0};
  for (uint32_t scale = 0; scale < fit.scale_count; scale++)
    direct.high[scale] = (uint8_t)(fitting->scales[scale].bin_count - 1);
  /* Where no one condition pays by itself, making light of the losses at first finds the pair that does. */
  Box hopeful = direct;
  (void)climb(&fit, &hopeful, 0.15);
  double hopeful_worth = climb(&fit, &hopeful, 1);
  double direct_worth = climb(&fit, &direct, 1);
  *tactic = tactic_of(&fit, hopeful_worth > direct_worth ? &hopeful : &direct);
  return fmax(hopeful_worth, direct_worth);
}

uint32_t skm_tactic_bounds(const Tactic *tactic) {
  uint32_t bounds = 0;
  for (uint32_t i = 0; i < tactic->condition_count; i++)
    bounds +=
        (isfinite(tactic->conditions[i].low) ? 1U : 0U) + (isfinite(tactic->conditions[i].high) ? 1U : 0U);
  return bounds;
}
