/* A solution's life: being asked, working within its budgets, and moving its horizons. */
#include "solve/solver.h"

#include "base/number.h"
#include <math.h>
#include <stdio.h>

#define USUAL_MEMORY (UINT64_C(1) << 30)

/* Horizons move out until the gap is this small, so that the other figures are precise too. */
#define NEGLIGIBLE_GAP 1e-12

enum {
  WORK_BUDGET = 750000000,
  WORK_FOR_FIGURES = 30, /* that each state is yet to cost, once `win` is known */
  WORK_BETWEEN_REVIEWS = 6000000,
  PROBE_TURNS = 40000,
  THOROUGH_PROBE_TURNS = 1000000,
  PLAINLY_TOO_MANY_STATES = 2000000, /* by the probe's estimate, which is some twenty times too low */
  STATES_OF_A_FAIR_TRY = 1000000,
  MOST_PAGED_HP_BITS = 26
};

static void probe(Solution *solution) {
  if (solution->probed)
    return;
  solution->probed = true;
  solution->probe = skm_probe(&solution->origin, PROBE_TURNS);
  if (!solution->options.budgeted && solution->probe.fewest_states > PLAINLY_TOO_MANY_STATES)
    solution->probe = skm_probe(&solution->origin, THOROUGH_PROBE_TURNS);
}

static bool review(void *context) {
  Solution *solution = context;
  const SolutionOptions *options = &solution->options;
  Resources *resources = &solution->resources;
  resources->next_review = resources->work + WORK_BETWEEN_REVIEWS;
  if (options->progress &&
      !options->progress(options->progress_context, "solving", solution->main.values.count, 0))
    return skm_fail_cancelled(resources->error);
  if (solution->stage == STAGE_DONE)
    return true;
  probe(solution);
  double states = solution->probe.fewest_states;
  if (states * 2 * sizeof(double) > (double)solution->budget.limit)
    solution->budget.exceeded = true;
  uint64_t work = resources->work - solution->work_at_ask + solution->main.values.count * WORK_FOR_FIGURES;
  bool over_budget = states > PLAINLY_TOO_MANY_STATES || work > WORK_BUDGET;
  return !(solution->budget.exceeded || (options->budgeted && over_budget)) || give_up(resources);
}

Store skm_solution_store(Solution *solution, bool keeps_moves) {
  bool may_page = !solution->options.plain && solution->tables.keys.hp_bits <= MOST_PAGED_HP_BITS;
  return skm_store_make(&solution->resources, keeps_moves, may_page, solution->options.memory);
}

static bool set_up(Solution *solution, const bool *perfect) {
  const skm_fight *fight = solution->fight;
  Resources *resources = &solution->resources;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    solution->perfect[fighter] = perfect ? perfect[fighter] : fighter_plays_perfectly(fight, fighter);
    solution->chooses[fight->fighters[fighter].about.side] |= solution->perfect[fighter];
  }
  if (!skm_machine_init(&solution->origin, fight, FOR_SAMPLING, &fight->arena.allocator, resources->error) ||
      !skm_tables_init(&solution->tables, fight, solution->perfect, solution->options.plain,
                       solution->options.memory / 3, resources))
    return false;
  solution->walk =
      (TarjanWalk){.resources = resources,
                   .tables = &solution->tables,
                   .plain = solution->options.plain,
                   .solver = {.chain.resources = resources, .hp_bits = solution->tables.keys.hp_bits}};
  bool anyone_chooses = solution->chooses[SKM_HEROES] || solution->chooses[SKM_MONSTERS];
  solution->main.values = skm_solution_store(solution, anyone_chooses);
  solution->other.values = skm_solution_store(solution, anyone_chooses);
  solution->main.keeps_order = !solution->options.plain;
  solution->main.worth[ENDING_WIN] = solution->other.worth[ENDING_WIN] = 1;
  /* A strategy is played from the valuation in which being cut off is bad for it. */
  bool only_monsters_choose = anyone_chooses && !solution->chooses[SKM_HEROES];
  (only_monsters_choose ? &solution->main : &solution->other)->worth[ENDING_CUT] = 1;
  return true;
}

Solution *skm_solution_create(const skm_fight *fight, const SolutionOptions *options, skm_error *error) {
  Solution *solution =
      skm_allocate(&fight->arena.allocator, 1, sizeof *solution + fight->fighter_count * sizeof(bool));
  if (!solution) {
    skm_fail_memory(error);
    return NULL;
  }
  solution->fight = fight;
  solution->options = *options;
  solution->perfect = (bool *)(solution + 1);
  solution->budget = (MemoryBudget){.parent = fight->arena.allocator, .limit = UINT64_MAX};
  solution->resources =
      (Resources){skm_budget_allocator(&solution->budget), error, .review = review, .context = solution};
  solution->options.memory = options->memory ? options->memory : USUAL_MEMORY;
  if (set_up(solution, options->perfect)) {
    /* Only now, so that too small a budget is explained like any other, when a question is asked. */
    solution->budget.limit =
        solution->options.memory > solution->budget.used ? solution->options.memory : solution->budget.used;
    return solution;
  }
  skm_solution_free(solution);
  return NULL;
}

void skm_solution_free(Solution *solution) {
  if (!solution)
    return;
  Resources *resources = &solution->resources;
  skm_valuation_clear(&solution->main);
  skm_valuation_clear(&solution->other);
  skm_walk_free(&solution->walk);
  skm_tables_free(&solution->tables);
  skm_machine_free(&solution->origin);
  if (solution->tactician)
    skm_enumerator_free(solution->tactician);
  skm_release(&resources->allocator, solution->tactician);
  RELEASE(resources, solution->old_horizons);
  RELEASE(resources, solution->outcomes);
  RELEASE(resources, solution->successors);
  skm_release(&solution->fight->arena.allocator, solution);
}

static bool ran_out(const Solution *solution) {
  return solution->budget.exceeded || solution->resources.gave_up;
}

static void explain_size(Solution *solution) {
  skm_error *error = solution->resources.error;
  probe(solution);
  const char *causes = solution->probe.causes;
  uint64_t kibibytes = solution->options.memory / 1024;
  bool is_large = kibibytes >= 10000;
  char limit[60] = "";
  if (solution->budget.exceeded)
    snprintf(limit, sizeof limit, " in %s %s", skm_count_text(is_large ? kibibytes / 1024 : kibibytes).text,
             is_large ? "MiB" : "KiB");
  else if (solution->options.budgeted)
    snprintf(limit, sizeof limit, " in a few seconds");
  skm_fail(error, SKM_OVER_LIMIT, NOWHERE, "this fight is too large to solve%s%s%s", limit,
           *causes ? "; its states multiply over " : "", causes);
  skm_hint(error, "Sample it instead, allow it more memory, or make those numbers smaller.");
}

bool skm_solution_conclude(Solution *solution, bool ok) {
  if (ok)
    return true;
  skm_walk_abandon(&solution->walk);
  solution->stage = STAGE_UNASKED;
  solution->too_large = ran_out(solution);
  if (solution->too_large)
    explain_size(solution);
  return false;
}

uint64_t skm_solution_size(const Solution *solution) {
  return solution->main.values.count;
}

bool skm_solution_too_large(const Solution *solution) {
  return solution->too_large;
}

static void seat(Solution *solution, skm_side first) {
  if (solution->seated != first)
    skm_tables_seat(&solution->tables, first);
  solution->seated = first;
}

static bool start_stage(Solution *solution, Stage stage) {
  solution->stage = stage;
  seat(solution, stage == STAGE_OTHER && commits_blind(solution) ? SKM_MONSTERS : SKM_HEROES);
  return stage == STAGE_DONE ||
         skm_walk_start(&solution->walk, stage == STAGE_MAIN ? &solution->main : &solution->other,
                        solution->root);
}

static void forget_values(Solution *solution) {
  skm_walk_abandon(&solution->walk);
  skm_valuation_clear(&solution->main);
  skm_valuation_clear(&solution->other);
  skm_tables_forget(&solution->tables);
}

bool skm_solution_ask(Solution *solution, const Machine *at) {
  Resources *resources = &solution->resources;
  Keys *keys = &solution->tables.keys;
  skm_walk_abandon(&solution->walk);
  solution->too_large = solution->probed = solution->budget.exceeded = resources->gave_up = false;
  solution->work_at_ask = resources->work;
  resources->next_review = resources->work + WORK_BETWEEN_REVIEWS;
  solution->old_horizons.count = 0;
  solution->earlier_gap = INFINITY;
  if (at)
    skm_machine_load(&solution->origin, at->cells, &at->position);
  else
    skm_machine_restart(&solution->origin, 0);
  if (!skm_key_make(keys, &solution->origin, &solution->root))
    return skm_solution_conclude(solution, false);
  return skm_solution_conclude(
      solution, start_stage(solution, is_open(solution, solution->root) ? STAGE_MAIN : STAGE_DONE));
}

static bool has_two_valuations(const Solution *solution) {
  return (solution->main.met[ENDING_CUT] || commits_blind(solution)) && is_open(solution, solution->root);
}

double skm_solution_gap(const Solution *solution) {
  if (!has_two_valuations(solution))
    return 0;
  return fabs(store_get(&solution->main.values, solution->root) -
              store_get(&solution->other.values, solution->root));
}

double skm_solution_rounding(const Solution *solution) {
  const double least = 1e-15; /* of fifteen printed digits */
  if (!is_open(solution, solution->root))
    return 0;
  uint32_t units = solution->main.roundings[solution->root % ROUNDING_BUCKETS];
  if (has_two_valuations(solution))
    units = rounding_max(units, solution->other.roundings[solution->root % ROUNDING_BUCKETS]);
  return units == UINT32_MAX ? 1 : least + units * ROUNDING_UNIT;
}

static bool should_widen(const Solution *solution, double gap) {
  if (solution->horizons_are_final || gap <= NEGLIGIBLE_GAP ||
      !(solution->main.met[ENDING_CUT] || solution->other.met[ENDING_CUT]))
    return false;
  bool is_closing = gap < 0.99 * solution->earlier_gap;
  bool is_early = solution->main.values.count < STATES_OF_A_FAIR_TRY / (solution->options.budgeted ? 20 : 1);
  /* Committing unseen leaves a gap that no horizon closes. */
  return is_closing || (is_early && (gap > 0.99 || !commits_blind(solution)));
}

static bool widen(Solution *solution, double gap) {
  Keys *keys = &solution->tables.keys;
  if (!RESIZE(&solution->resources, solution->old_horizons, keys->kept.count))
    return false;
  for (size_t i = 0; i < keys->kept.count; i++)
    solution->old_horizons.items[i] = keys->kept.items[i].horizon;
  solution->earlier_gap = gap;
  skm_keys_widen(keys, gap > 0.01 ? 4 : 2);
  forget_values(solution);
  return start_stage(solution, STAGE_MAIN);
}

/* Wider horizons proved too much, so the answer is the one that the last ones gave. */
static bool fall_back(Solution *solution) {
  Keys *keys = &solution->tables.keys;
  if (!ran_out(solution) || solution->old_horizons.count == 0 ||
      (solution->options.budgeted && solution->earlier_gap > USEFUL_GAP))
    return false;
  for (size_t i = 0; i < keys->kept.count; i++)
    keys->kept.items[i].horizon = solution->old_horizons.items[i];
  solution->old_horizons.count = 0;
  solution->horizons_are_final = true;
  solution->budget.exceeded = solution->resources.gave_up = false;
  solution->work_at_ask = solution->resources.work;
  forget_values(solution);
  skm_walk_free(&solution->walk);
  skm_keys_forget(keys);
  return skm_key_make(keys, &solution->origin, &solution->root) && start_stage(solution, STAGE_MAIN);
}

static bool next_stage(Solution *solution) {
  if (solution->stage == STAGE_MAIN && has_two_valuations(solution))
    return start_stage(solution, STAGE_OTHER);
  double gap = skm_solution_gap(solution);
  if (should_widen(solution, gap))
    return widen(solution, gap);
  if (solution->options.budgeted && gap > USEFUL_GAP && !commits_blind(solution))
    return give_up(&solution->resources);
  return start_stage(solution, STAGE_DONE);
}

bool skm_solution_work(Solution *solution, uint64_t steps, bool *done) {
  Resources *resources = &solution->resources;
  uint64_t until = steps > 0 && steps < UINT64_MAX - resources->work ? resources->work + steps : UINT64_MAX;
  bool ok = true;
  while (ok && (solution->stage == STAGE_MAIN || solution->stage == STAGE_OTHER) && resources->work < until)
    ok = (skm_walk_on(&solution->walk, until) && (solution->walk.valuation || next_stage(solution))) ||
         fall_back(solution);
  *done = ok && solution->stage == STAGE_DONE;
  return skm_solution_conclude(solution, ok);
}
