/* A solution's life: being asked, working within its budgets, and moving its horizons. */
#include "solve/solver.h"

#include <math.h>

#define USUAL_MEMORY (UINT64_C(1) << 30)

/* Horizons move out until the gap is this small, so that the other figures are precise too. */
#define NEGLIGIBLE_GAP 1e-12

enum {
  WORK_BUDGET = 750000000,
  WORK_FOR_FIGURES = 30, /* that each state is yet to cost, once `win` is known */
  WORK_BETWEEN_REVIEWS = 6000000,
  STATES_OF_A_FAIR_TRY = 1000000,
  MOST_PAGED_HP_BITS = 26
};

/* What walking through all the states is likely to cost, at the rate so far. Only a hash table is slow enough
 * for a guess to be worth acting on. The probe has been found to fall short 14 times or more, unless all the
 * states form one loop. */
static double likely_work(const Solution *solution) {
  enum { PROBE_SHORTFALL = 14, FEWEST_STATES = 20000 };
  const Store *values = &solution->main.values;
  if (values->paged || values->count < FEWEST_STATES || solution->walk.nodes.count > values->count / 4 ||
      solution->work_at_ask > 0 || solution->stage != STAGE_MAIN || solution->old_horizons.count > 0)
    return 0;
  double walked = (double)(solution->resources.work - solution->tables.work - solution->walk.solver.work);
  return (walked / (double)values->count + (double)WORK_FOR_FIGURES) * (double)PROBE_SHORTFALL *
         solution->probe.fewest_states;
}

static bool review(void *context) {
  Solution *solution = context;
  const SolutionOptions *options = &solution->options;
  Resources *resources = &solution->resources;
  resources->next_review = resources->work + WORK_BETWEEN_REVIEWS;
  if (options->progress &&
      !options->progress(options->progress_context, "solving", solution->main.values.count, 0))
    return skm_fail_cancelled(resources->error);
  if (solution->stage >= STAGE_TIES)
    return true;
  skm_solution_probe(solution);
  double states = solution->probe.fewest_states;
  if (states * 2 * sizeof(double) > (double)solution->budget.limit)
    solution->budget.exceeded = true;
  uint64_t work = resources->work - solution->work_at_ask + solution->main.values.count * WORK_FOR_FIGURES;
  bool over_budget = states > (double)PLAINLY_TOO_MANY_STATES || work > WORK_BUDGET ||
                     likely_work(solution) > (double)WORK_BUDGET;
  return !(solution->budget.exceeded || (options->budgeted && over_budget)) || give_up(resources);
}

Store skm_solution_store(Solution *solution, bool keeps_moves) {
  bool may_page = !solution->options.plain && solution->tables.keys.hp_bits <= MOST_PAGED_HP_BITS;
  return skm_store_make(&solution->resources, keeps_moves, may_page, solution->options.memory);
}

bool skm_solution_machine(Solution *solution, Machine *machine) {
  if (!skm_machine_init(machine, solution->fight, FOR_SAMPLING, &solution->fight->arena.allocator,
                        solution->resources.error))
    return false;
  skm_machine_seat(machine, solution->perfect, SKM_HEROES);
  machine->pauses = true;
  return true;
}

static void set_up_valuations(Solution *solution) {
  bool anyone_chooses = solution->chooses[SKM_HEROES] || solution->chooses[SKM_MONSTERS];
  solution->main = (Valuation){.values = skm_solution_store(solution, anyone_chooses),
                               .counts_goal = true,
                               .policy = &solution->policy,
                               .keeps_order = !solution->options.plain};
  solution->other = (Valuation){
      .values = solution->main.values, .counts_goal = true, .is_upper = true, .policy = &solution->policy};
  /* A strategy is played from the valuation in which being cut off is bad for it. How good that could be for
   * the heroes is not known beforehand if they have a goal. */
  if (anyone_chooses && !solution->chooses[SKM_HEROES] && !solution->tables.has_goal)
    solution->main.worth[ENDING_CUT] = 1;
}

static bool set_up(Solution *solution, const bool *perfect) {
  const skm_fight *fight = solution->fight;
  Resources *resources = &solution->resources;
  Tables *tables = &solution->tables;
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++) {
    solution->perfect[fighter] = perfect ? perfect[fighter] : fighter_plays_perfectly(fight, fighter);
    solution->chooses[fight->fighters[fighter].about.side] |= solution->perfect[fighter];
  }
  if (!skm_solution_machine(solution, &solution->origin) ||
      !skm_solution_machine(solution, &solution->scratch) ||
      !skm_solution_machine(solution, &solution->subject) ||
      !skm_tables_init(tables, fight, solution->perfect, solution->options.plain,
                       solution->options.memory / 3, resources))
    return false;
  solution->walk =
      (TarjanWalk){.resources = resources,
                   .tables = tables,
                   .ties = &solution->ties,
                   .plain = solution->options.plain,
                   .solver = {.graph.chain.resources = resources,
                              .hp_bits = tables->keys.hp_bits,
                              .top = &tables->top_goal},
                   .concurrent = {.game.resources = resources, .solver = &solution->walk.solver}};
  solution->policy = skm_solved_policy_make(resources, &solution->main.values);
  solution->ties = (TieBreaker){.resources = resources,
                                .tables = tables,
                                .valuation = &solution->main,
                                .numbers = skm_solution_store(solution, false),
                                .delays = skm_solution_store(solution, false),
                                .chain.resources = resources,
                                .game.resources = resources};
  set_up_valuations(solution);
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
  skm_solved_policy_clear(&solution->policy);
  skm_ties_clear(&solution->ties);
  skm_machine_free(&solution->origin);
  skm_machine_free(&solution->scratch);
  skm_machine_free(&solution->subject);
  RELEASE(resources, solution->copied);
  RELEASE(resources, solution->chances);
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

bool skm_solution_conclude(Solution *solution, bool ok) {
  if (ok)
    return true;
  bool is_explained = solution->too_large;
  solution->too_large = ran_out(solution);
  if (solution->too_large && !is_explained)
    skm_explain_size(solution);
  skm_walk_abandon(&solution->walk);
  skm_ties_abandon(&solution->ties);
  solution->stage = STAGE_UNASKED;
  return false;
}

uint64_t skm_solution_size(const Solution *solution) {
  return solution->main.values.count;
}

bool skm_solution_too_large(const Solution *solution) {
  return solution->too_large;
}

/* With a goal, nothing past a cut is taken to be worth more than the best ending before it. */
static void price_cut(Solution *solution) {
  double worth = solution->main.worth[ENDING_CUT] > 0 ? 0 : solution->tables.top_goal;
  if (solution->other.worth[ENDING_CUT] != worth)
    skm_valuation_clear(&solution->other);
  solution->other.worth[ENDING_CUT] = worth;
}

static bool start_stage(Solution *solution, Stage stage) {
  solution->stage = stage;
  solution->tie_cursor = 0;
  if (stage == STAGE_OTHER)
    price_cut(solution);
  return stage >= STAGE_TIES ||
         skm_walk_start(&solution->walk, stage == STAGE_MAIN ? &solution->main : &solution->other,
                        solution->root);
}

static void forget_values(Solution *solution) {
  skm_walk_abandon(&solution->walk);
  skm_valuation_clear(&solution->main);
  skm_valuation_clear(&solution->other);
  skm_solved_policy_clear(&solution->policy);
  skm_ties_clear(&solution->ties);
  skm_tables_forget(&solution->tables);
  solution->ties_broken = 0;
}

static bool take_origin(Solution *solution, const Machine *at) {
  if (at && (is_joint_stop(&solution->tables, at->position.stop) ||
             (solution->options.rewinds_plans && stop_kind(at->position.stop) == STOP_COMMIT)))
    return skm_rewind_plans(&solution->origin, at);
  if (at)
    skm_machine_load(&solution->origin, at->cells, &at->position);
  else
    skm_machine_restart(&solution->origin, 0);
  return true;
}

bool skm_solution_ask(Solution *solution, const Machine *at) {
  Resources *resources = &solution->resources;
  skm_walk_abandon(&solution->walk);
  skm_ties_abandon(&solution->ties);
  solution->too_large = solution->probed = solution->budget.exceeded = resources->gave_up = false;
  solution->tables.has_too_many_plans = false;
  solution->work_at_ask = resources->work;
  resources->next_review = resources->work + WORK_BETWEEN_REVIEWS;
  solution->old_horizons.count = 0;
  solution->earlier_gap = INFINITY;
  return skm_solution_conclude(
      solution, take_origin(solution, at) &&
                    skm_key_make(&solution->tables.keys, &solution->origin, &solution->root) &&
                    start_stage(solution, is_open(solution, solution->root) ? STAGE_MAIN : STAGE_DONE));
}

static bool has_two_valuations(const Solution *solution) {
  return (solution->main.met_cut || solution->main.is_loose) && is_open(solution, solution->root);
}

double skm_solution_gap(const Solution *solution) {
  if (!has_two_valuations(solution))
    return 0;
  return fabs(store_get(&solution->main.values, solution->root) -
              store_get(&solution->other.values, solution->root));
}

/* The error of a chance. */
static double rounding_at_root(const Solution *solution) {
  const double least = 1e-15; /* of fifteen printed digits */
  if (!is_open(solution, solution->root))
    return 0;
  uint32_t units = solution->main.roundings[solution->root % ROUNDING_BUCKETS];
  if (has_two_valuations(solution))
    units = rounding_max(units, solution->other.roundings[solution->root % ROUNDING_BUCKETS]);
  return units == UINT32_MAX ? 1 : least + units * ROUNDING_UNIT;
}

/* An error in a chance that only shifts the weights of a mean counts once in a chance, and twice in a share.
 */
double skm_solution_relative_rounding(const Solution *solution) {
  return 2 * rounding_at_root(solution);
}

double skm_solution_rounding(const Solution *solution) {
  double value = skm_solution_value(solution, solution->root);
  double rounding = rounding_at_root(solution);
  if (!solution->tables.has_goal)
    return rounding;
  /* Nothing is ever rounded to 0. */
  return value > 0 && solution->walk.solver.was_unsure ? rounding * solution->tables.top_goal
                                                       : 2 * rounding * value;
}

/* As a chance, or as a share of the goal. */
static double scaled_gap(const Solution *solution) {
  double gap = skm_solution_gap(solution);
  return solution->tables.has_goal && gap > 0 ? gap / (gap + skm_solution_value(solution, solution->root))
                                              : gap;
}

static bool should_widen(const Solution *solution, double gap) {
  if (solution->horizons_are_final || gap <= NEGLIGIBLE_GAP || !solution->main.met_cut)
    return false;
  bool is_closing = gap < 0.99 * solution->earlier_gap;
  bool is_early = solution->main.values.count < STATES_OF_A_FAIR_TRY / (solution->options.budgeted ? 20 : 1);
  /* Mixes can leave a gap that no horizon closes. */
  return is_closing || (is_early && (gap > 0.99 || !solution->main.is_loose));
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
  double gap = scaled_gap(solution);
  if (should_widen(solution, gap))
    return widen(solution, gap);
  if (solution->options.budgeted && gap > USEFUL_GAP && solution->main.met_cut)
    return give_up(&solution->resources);
  return start_stage(solution, STAGE_TIES);
}

static bool has_ties_to_break(const Solution *solution) {
  return solution->breaks_all_ties && solution->main.values.keeps_moves &&
         solution->ties_broken != solution->main.values.count;
}

/* Goes through the store, which gains no state meanwhile. */
static bool break_ties(Solution *solution, uint64_t until) {
  Resources *resources = &solution->resources;
  while (skm_ties_on(&solution->ties, until)) {
    StateKey key = 0;
    if (resources->work >= until)
      return true;
    if (!has_ties_to_break(solution) ||
        !skm_store_next(&solution->main.values, &solution->tie_cursor, &key)) {
      solution->ties_broken = solution->breaks_all_ties ? solution->main.values.count : 0;
      solution->stage = STAGE_DONE;
      return true;
    }
    if (!spend(resources, 2) ||
        (policy_is_tied(&solution->policy, key) && !skm_ties_start(&solution->ties, key)))
      return false;
  }
  return false;
}

static bool work_until(Solution *solution, uint64_t until) {
  Resources *resources = &solution->resources;
  bool ok = true;
  while (ok && (solution->stage == STAGE_MAIN || solution->stage == STAGE_OTHER) && resources->work < until)
    ok = (skm_walk_on(&solution->walk, until) && (solution->walk.valuation || next_stage(solution))) ||
         fall_back(solution);
  return ok && (solution->stage != STAGE_TIES || break_ties(solution, until));
}

bool skm_solution_work(Solution *solution, uint64_t steps, bool *done) {
  uint64_t work = solution->resources.work;
  bool ok = work_until(solution, steps > 0 && steps < UINT64_MAX - work ? work + steps : UINT64_MAX);
  *done = ok && solution->stage == STAGE_DONE;
  return skm_solution_conclude(solution, ok);
}

void skm_solution_want_all_ties(Solution *solution) {
  solution->breaks_all_ties = true;
  if (solution->stage == STAGE_DONE && has_ties_to_break(solution))
    start_stage(solution, STAGE_TIES);
}

bool skm_solution_want_outlook(Solution *solution) {
  StateKey root = solution->root;
  if (!is_open(solution, root) || (!solution->tables.has_goal && !policy_is_tied(&solution->policy, root) &&
                                   skm_solution_value(solution, root) < NEAR_ONE))
    return true;
  return skm_solution_conclude(solution,
                               start_stage(solution, STAGE_TIES) && skm_ties_start(&solution->ties, root));
}

bool skm_solution_settle(Solution *solution) {
  return solution->stage != STAGE_DONE || !has_ties_to_break(solution) ||
         (start_stage(solution, STAGE_TIES) && work_until(solution, UINT64_MAX));
}

bool skm_solution_move_cut(Solution *solution, bool *moved) {
  *moved = !solution->horizons_are_final;
  solution->work_at_ask = solution->resources.work;
  return !*moved ||
         ((widen(solution, scaled_gap(solution)) || fall_back(solution)) && work_until(solution, UINT64_MAX));
}

SolutionCounts skm_solution_counts(const Solution *solution) {
  const TarjanWalk *walk = &solution->walk;
  return (SolutionCounts){.tables = solution->tables.made,
                          .is_paged = solution->main.values.paged,
                          .cycles = walk->shapes[SHAPE_CYCLE],
                          .components = walk->shapes[SHAPE_GENERAL],
                          .lanes = walk->sweep ? walk->sweep->lanes : 0,
                          .pivots = walk->concurrent.game.pivots,
                          .outlooks = solution->ties.outlooks.count,
                          .swept_ties = solution->ties.swept_order};
}
