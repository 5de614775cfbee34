#include "analysis/strategy/fitting.h"

#include "base/assert.h"
#include "base/lists.h"
#include <math.h>
#include <string.h>

enum { MOST_BINS = 100, MOST_MOVES = 6 /* changes to a box at each weighting */ };

/* For each feature, the bins from `low` to `high`, both included. */
typedef struct BinBox {
  uint8_t low[MOST_RULE_FEATURES + 1], high[MOST_RULE_FEATURES + 1];
} BinBox;

/* One fit in progress. */
typedef struct BoxSearch {
  const Fitting *fitting;
  size_t nonzero_count;
  uint32_t binning_count, most_conditions;
  double penalty;
} BoxSearch;

static Binning make_binning(RuleFeature feature, double least, double most) {
  static const double steps[] = {2, 2.5, 2}; /* 1, 2, 5, 10, 20... */
  Binning binning = {.feature = feature, .width = 1};
  for (size_t i = 0; ceil(most / binning.width) - ceil(least / binning.width) >= (double)MOST_BINS; i++)
    binning.width *= steps[i % COUNT_OF(steps)];
  binning.first = ceil(least / binning.width);
  binning.bin_count = (uint32_t)(ceil(most / binning.width) - binning.first) + 1;
  ASSERT(binning.bin_count <= MOST_BINS);
  return binning;
}

/* Makes a feature and fills its bins from `values`, one for each decision. False if they are all alike. */
static bool bin_values(Fitting *fitting, uint32_t column, RuleFeature feature, const double *feature_values) {
  double least = INFINITY;
  double most = -INFINITY;
  for (size_t i = 0; i < fitting->decision_count; i++) {
    least = feature_values[i] < least ? feature_values[i] : least;
    most = feature_values[i] > most ? feature_values[i] : most;
  }
  if (!(least < most))
    return false;
  Binning binning = fitting->binnings[column] = make_binning(feature, least, most);
  for (size_t i = 0; i < fitting->decision_count; i++)
    fitting->bins[i * fitting->row_size + column] =
        isnan(feature_values[i]) ? 0 : (uint8_t)(ceil(feature_values[i] / binning.width) - binning.first);
  return true;
}

static void add_aimed(Fitting *fitting, uint32_t slot, Aim aim, uint32_t named) {
  fitting->aimed_actions[fitting->aimed_count++] = (AimedAction){slot, aim, named};
}

static void list_aimed(Fitting *fitting, const Role *role, uint32_t slot, bool *targeted) {
  const skm_fight *fight = fitting->set->study->fight;
  memset(targeted, 0, fight->fighter_count + 1);
  bool has_rivals = false;
  for (size_t i = 0; i < fitting->decision_count; i++) {
    ChoiceView view = skm_decisions_view(fitting->set, fitting->decisions[i]);
    for (uint32_t move = 0; move < view.move_count; move++)
      if (view.moves[move].slot == slot) {
        targeted[view.moves[move].target] = true;
        has_rivals |= move > 0 && view.moves[move - 1].slot == slot;
      }
  }
  if (!has_rivals || fight->fighters[role->first].targeting[slot] == TARGET_FALLEN_ALLY) {
    add_aimed(fitting, slot, AIM_ANY, 0);
  } else {
    add_aimed(fitting, slot, AIM_WEAKEST, 0);
    add_aimed(fitting, slot, AIM_MOST_HURT, 0);
    add_aimed(fitting, slot, AIM_STRONGEST, 0);
  }
  for (uint32_t fighter = 0; has_rivals && fighter < fight->fighter_count; fighter++)
    if (targeted[fighter] && skm_can_name_fighter(fight, fighter))
      add_aimed(fitting, slot, AIM_NAMED, fighter);
}

bool skm_fitting_open(Fitting *fitting, const DecisionSet *set, int role_number, bool offers_pass) {
  const StrategyStudy *study = set->study;
  const Role *role = &study->roles[role_number];
  *fitting = (Fitting){.arena = {.allocator = study->arena.allocator}, .set = set, .role = role};
  Arena *arena = &fitting->arena;
  if (!(fitting->decisions = ARENA_NEW(arena, size_t, set->decisions.count + 1)))
    return false;
  for (size_t number = 0; number < set->decisions.count; number++)
    if (choosing_role(study, decision_at(set, number)->position.stop) == role_number)
      fitting->decisions[fitting->decision_count++] = number;
  RuleFeature features[MOST_RULE_FEATURES];
  uint32_t feature_count = skm_list_features(study, role, features);
  size_t room = fitting->decision_count + 1;
  size_t most_aimed = (size_t)role->about->action_count * (AIM_NAMED + MOST_NAMED_FIGHTERS);
  bool *targeted = ARENA_NEW(arena, bool, study->fight->fighter_count + 1);
  fitting->row_size = feature_count + 1;
  if (!targeted || !(fitting->gains = ARENA_NEW(arena, double, room)) ||
      !(fitting->feature_values = ARENA_NEW(arena, double, room)) ||
      !(fitting->moves = ARENA_NEW(arena, uint32_t, room)) ||
      !(fitting->nonzero = ARENA_NEW(arena, size_t, room)) ||
      !(fitting->bins = skm_arena_allocate(arena, room, fitting->row_size)) ||
      !(fitting->aimed_actions = ARENA_NEW(arena, AimedAction, most_aimed + 1)))
    return false;
  for (const RuleFeature *feature = features; feature < features + feature_count; feature++) {
    for (size_t i = 0; i < fitting->decision_count; i++) {
      ChoiceView view = skm_decisions_view(set, fitting->decisions[i]);
      fitting->feature_values[i] = skm_feature_value(*feature, &view, 0);
    }
    fitting->binning_count += bin_values(fitting, fitting->binning_count, *feature, fitting->feature_values);
  }
  for (uint32_t slot = 0; slot < (uint32_t)role->about->action_count; slot++)
    list_aimed(fitting, role, slot, targeted);
  if (offers_pass && study->fight->has_reactions)
    add_aimed(fitting, (uint32_t)role->about->action_count, AIM_ANY, 0);
  return true;
}

void skm_fitting_close(Fitting *fitting) {
  skm_arena_free(&fitting->arena);
}

void skm_fitting_aim(Fitting *fitting, AimedAction aimed) {
  bool has_feature = aimed.aim == AIM_WEAKEST || aimed.aim == AIM_MOST_HURT;
  RuleFeature feature = {aimed.aim == AIM_WEAKEST ? FEATURE_TARGET_HP : FEATURE_TARGET_PERCENT, SKM_NONE, 0};
  for (size_t i = 0; i < fitting->decision_count; i++) {
    ChoiceView view = skm_decisions_view(fitting->set, fitting->decisions[i]);
    uint32_t move = fitting->moves[i] = skm_aimed_move(aimed, &view);
    fitting->feature_values[i] = has_feature && move < view.move_count
                                     ? skm_feature_value(feature, &view, view.moves[move].target)
                                     : NAN;
  }
  fitting->aimed = aimed;
  fitting->sees_amount = skm_amount_word(fitting->set->study->fight, fitting->role, aimed.slot) != NULL;
  fitting->sees_target =
      has_feature && bin_values(fitting, fitting->binning_count, feature, fitting->feature_values);
}

static uint32_t bounds_on(const BoxSearch *search, const BinBox *box, uint32_t binning) {
  return (box->low[binning] > 0 ? 1U : 0U) +
         (box->high[binning] + 1U < search->fitting->binnings[binning].bin_count);
}

/* For each feature, sums by bin the gains that pass the box on all the other features. Returns what passes on
 * all. Losses count for `weighting` of their size. */
static double sum_gains(const BoxSearch *search, const BinBox *box, double weighting,
                        double sums[][MOST_BINS]) {
  const Fitting *fitting = search->fitting;
  uint32_t bounded[MOST_CONDITIONS];
  uint32_t bounded_count = 0;
  for (uint32_t binning = 0; binning < search->binning_count; binning++)
    if (bounds_on(search, box, binning) > 0) {
      ASSERT(bounded_count < MOST_CONDITIONS);
      bounded[bounded_count++] = binning;
    }
  memset(sums, 0, search->binning_count * sizeof *sums);
  double inside = 0;
  for (const size_t *index = fitting->nonzero; index < END_OF(fitting->nonzero, search->nonzero_count);
       index++) {
    const uint8_t *bins = fitting->bins + *index * fitting->row_size;
    double gain = fitting->gains[*index] * (fitting->gains[*index] < 0 ? weighting : 1);
    uint32_t misses = 0;
    uint32_t missed = 0;
    for (const uint32_t *binning = bounded; binning < bounded + bounded_count; binning++)
      if (bins[*binning] < box->low[*binning] || bins[*binning] > box->high[*binning]) {
        misses++;
        missed = *binning;
      }
    if (misses == 1)
      sums[missed][bins[missed]] += gain;
    for (uint32_t binning = 0; misses == 0 && binning < search->binning_count; binning++)
      sums[binning][bins[binning]] += gain;
    inside += misses == 0 ? gain : 0;
  }
  return inside;
}

/* Sets one feature of the box to its best run of bins, and returns their sum less the penalties. */
static double best_run(const BoxSearch *search, uint32_t binning, const double *sums, BinBox *box) {
  uint32_t count = search->fitting->binnings[binning].bin_count;
  bool may_have_low = binning < search->fitting->binning_count;
  double best = -INFINITY;
  double running = 0; /* the best run that ends here */
  uint32_t start = 0;
  for (uint32_t bin = 0; bin < count; bin++) {
    if (may_have_low && bin > 0 && running < -search->penalty) {
      running = -search->penalty;
      start = bin;
    }
    running += sums[bin];
    double total = running - (bin + 1 < count ? search->penalty : 0);
    if (total > best) {
      best = total;
      box->low[binning] = (uint8_t)start;
      box->high[binning] = (uint8_t)bin;
    }
  }
  return best;
}

/* Changes one feature at a time while that pays. Returns the box's gain less its penalties. */
static double climb(const BoxSearch *search, BinBox *box, double weighting) {
  double sums[MOST_RULE_FEATURES + 1][MOST_BINS];
  double value = 0;
  for (int move = 0; move < MOST_MOVES; move++) {
    uint32_t bounds = 0;
    uint32_t conditions = 0;
    for (uint32_t binning = 0; binning < search->binning_count; binning++) {
      bounds += bounds_on(search, box, binning);
      conditions += bounds_on(search, box, binning) > 0;
    }
    value = sum_gains(search, box, weighting, sums) - bounds * search->penalty;
    BinBox best = *box;
    for (uint32_t binning = 0; binning < search->binning_count; binning++) {
      uint32_t own = bounds_on(search, box, binning);
      bool is_unseen =
          search->fitting->binnings[binning].feature.kind == FEATURE_AMOUNT && !search->fitting->sees_amount;
      if (is_unseen || (own == 0 && conditions == search->most_conditions))
        continue;
      BinBox changed = *box;
      double changed_value =
          best_run(search, binning, sums[binning], &changed) - (bounds - own) * search->penalty;
      if (changed_value > value + search->penalty / 1000) {
        value = changed_value;
        best = changed;
      }
    }
    if (memcmp(&best, box, sizeof best) == 0)
      break;
    *box = best;
  }
  return value;
}

static Tactic tactic_of(const BoxSearch *search, const BinBox *box) {
  Tactic tactic = {.aimed = search->fitting->aimed};
  for (uint32_t number = 0; number < search->binning_count; number++) {
    const Binning *binning = &search->fitting->binnings[number];
    if (bounds_on(search, box, number) == 0)
      continue;
    double low = (binning->first + box->low[number] - 1) * binning->width + 1;
    double high = (binning->first + box->high[number]) * binning->width + 0.0;
    tactic.conditions[tactic.condition_count++] =
        (RuleCondition){binning->feature, box->low[number] > 0 ? low : -INFINITY,
                        box->high[number] + 1U < binning->bin_count ? high : INFINITY};
  }
  return tactic;
}

double skm_fit(Fitting *fitting, uint32_t most_conditions, double penalty, Tactic *tactic) {
  BoxSearch search = {fitting, 0, fitting->binning_count + fitting->sees_target, most_conditions, penalty};
  for (size_t i = 0; i < fitting->decision_count; i++)
    if (fitting->gains[i] != 0)
      fitting->nonzero[search.nonzero_count++] = i;
  BinBox direct = {0};
  for (uint32_t binning = 0; binning < search.binning_count; binning++)
    direct.high[binning] = (uint8_t)(fitting->binnings[binning].bin_count - 1);
  /* Where no one condition pays by itself, making light of the losses at first finds the pair that does. */
  BinBox hopeful = direct;
  (void)climb(&search, &hopeful, 0.15);
  double hopeful_value = climb(&search, &hopeful, 1);
  double direct_value = climb(&search, &direct, 1);
  *tactic = tactic_of(&search, hopeful_value > direct_value ? &hopeful : &direct);
  return fmax(hopeful_value, direct_value);
}

uint32_t skm_tactic_bounds(const Tactic *tactic) {
  uint32_t bounds = 0;
  for (uint32_t i = 0; i < tactic->condition_count; i++)
    bounds +=
        (isfinite(tactic->conditions[i].low) ? 1U : 0U) + (isfinite(tactic->conditions[i].high) ? 1U : 0U);
  return bounds;
}
