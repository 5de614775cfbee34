/* A formula is compiled as a fight's would be, and the solver's enumerator follows its dice. */
#include "compile/compile.h"
#include "script/arithmetic.h"
#include "solve/enumerator.h"
#include "solve/solution.h"
#include <skirmish/roll.h>
#include <stdlib.h>

#define USUAL_MEMORY (UINT64_C(1) << 30)
#define MOST_WORK UINT64_C(4000000000)

enum { WORK_BETWEEN_REVIEWS = 6000000 };

typedef struct RollResult {
  skm_roll roll; /* first, so that a pointer to it is a pointer to the result */
  skm_allocator allocator;
  skm_roll_value values[];
} RollResult;

typedef struct RollCount {
  skm_roll_options options;
  MemoryBudget budget;
  Resources resources;
  Enumerator enumerator;
  KeyTable answers;
} RollCount;

static bool review(void *context) {
  RollCount *count = context;
  Resources *resources = &count->resources;
  resources->next_review = resources->work + WORK_BETWEEN_REVIEWS;
  if (count->options.progress &&
      !count->options.progress(count->options.progress_context, "counting", count->enumerator.draws, 0))
    return skm_fail_cancelled(resources->error);
  return resources->work < MOST_WORK || give_up(resources);
}

static bool note_answer(void *context, Machine *machine, Weight weight) {
  RollCount *count = context;
  return weighted_set_add(&count->resources, &count->answers, &(double){machine->answer + 0.0}, weight);
}

static int lowest_first(const void *one, const void *other) {
  double a = ((const skm_roll_value *)one)->value;
  double b = ((const skm_roll_value *)other)->value;
  return (a > b) - (a < b);
}

/* Values that formulas cannot tell apart, as 0.1 + 0.2 and 0.3, are one. */
static int merge_equals(skm_roll_value *values, size_t count) {
  int kept = 0;
  qsort(values, count, sizeof *values, lowest_first);
  for (size_t i = 0; i < count; i++)
    if (kept > 0 && numbers_equal(values[kept - 1].value, values[i].value))
      values[kept - 1].chance += values[i].chance;
    else
      values[kept++] = values[i];
  return kept;
}

static void sum_up(skm_roll *roll, skm_roll_value *values) {
  double total = 0;
  for (int i = roll->count; i-- > 0;)
    values[i].at_least = total += values[i].chance;
  for (int i = 0; i < roll->count; i++) {
    values[i].chance = roll->count > 1 ? smaller(values[i].chance / total, NEARLY_CERTAIN) : 1;
    values[i].at_least = i > 0 ? smaller(values[i].at_least / total, NEARLY_CERTAIN) : 1;
  }
  /* From both ends at once, so that a distribution that is symmetric about 0 has just that mean. */
  for (int low = 0, high = roll->count - 1; low <= high; low++, high--)
    roll->mean +=
        values[low].chance * values[low].value + (low < high ? values[high].chance * values[high].value : 0);
  double reach = larger(values[roll->count - 1].value - roll->mean, roll->mean - values[0].value);
  double variance = 0; /* in units of `reach`, whose square could overflow */
  for (int i = 0; reach > 0 && i < roll->count; i++) {
    double distance = (values[i].value - roll->mean) / reach;
    variance += values[i].chance * distance * distance;
  }
  roll->deviation = reach * sqrt(variance);
}

static skm_roll *make_roll(const RollCount *count) {
  const KeyTable *answers = &count->answers;
  RollResult *result =
      skm_allocate(&count->budget.parent, 1, sizeof *result + answers->count * sizeof(skm_roll_value));
  if (!result) {
    skm_fail_memory(count->resources.error);
    return NULL;
  }
  for (size_t i = 0; i < answers->count; i++)
    result->values[i] =
        (skm_roll_value){*(const double *)key_table_key(answers, i), weight_at(answers, i).chance, 0};
  result->allocator = count->budget.parent;
  result->roll = (skm_roll){.count = merge_equals(result->values, answers->count), .values = result->values};
  sum_up(&result->roll, result->values);
  return &result->roll;
}

static skm_roll *count_outcomes(RollCount *count, const skm_fight *fight, skm_error *error) {
  Resources *resources = &count->resources;
  *resources = (Resources){skm_budget_allocator(&count->budget), error, .review = review, .context = count};
  count->answers = weighted_set(resources, sizeof(double));
  bool ok = skm_enumerator_init(&count->enumerator, fight, FOR_SOLVING, resources);
  if (ok) {
    skm_machine_restart(&count->enumerator.machine, 0);
    machine_cue_label(&count->enumerator.machine, fight->roll);
  }
  skm_roll *roll = ok && skm_enumerate(&count->enumerator, note_answer, count) ? make_roll(count) : NULL;
  if (!roll && (resources->gave_up || count->budget.exceeded)) {
    skm_fail(error, SKM_OVER_LIMIT, NOWHERE, "these dice can fall in too many ways to count");
    skm_hint(error, "Roll fewer dice, or add them up or compare them sooner.");
  }
  skm_enumerator_free(&count->enumerator);
  skm_key_table_free(&count->answers);
  return roll;
}

skm_status skm_roll_compute(const char *formula, const skm_roll_options *options, skm_roll **roll,
                            skm_error *error) {
  skm_roll_options given;
  skm_options_read(&given, sizeof given, options);
  skm_allocator allocator = skm_allocator_or_default(given.allocator);
  skm_error failure;
  *roll = NULL;
  if (given.count < 0 || (given.count > 0 && !(given.names && given.values)))
    return skm_finish(skm_fail(&failure, SKM_BAD_INPUT, NOWHERE, "each name needs a value"), &failure, error);
  skm_fight *fight = skm_compile_roll(formula, given.names, given.values, given.count, &allocator, &failure);
  RollCount *count = fight ? skm_allocate(&allocator, 1, sizeof *count) : NULL;
  if (count) {
    count->options = given;
    count->budget = (MemoryBudget){.parent = allocator, .limit = given.memory ? given.memory : USUAL_MEMORY};
    *roll = count_outcomes(count, fight, &failure);
  } else if (fight) {
    skm_fail_memory(&failure);
  }
  skm_release(&allocator, count);
  skm_fight_free(fight);
  return skm_finish(*roll != NULL, &failure, error);
}

void skm_roll_free(skm_roll *roll) {
  if (!roll)
    return;
  skm_allocator allocator = ((RollResult *)roll)->allocator;
  skm_release(&allocator, roll);
}
