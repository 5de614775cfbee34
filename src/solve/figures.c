/* A solution's odds. */
#include "solve/solver.h"

#include "base/number.h"
#include <math.h>
#include <stdio.h>

/* What lies past a cut is taken to be at most this many times the largest value seen before it. A measure
 * that grows 99% as fast as the chance of getting there shrinks is still within that. */
#define TAIL_FACTOR 100

/* Moving the cut further out than this would take chances below the least that is kept. */
#define LEAST_CUT 1e-100

static void explain_bound(Solution *solution) {
  const Keys *keys = &solution->tables.keys;
  char *note = solution->note;
  snprintf(note, sizeof solution->note, "the fight can last so long that rounding errors add up");
  if (skm_solution_gap(solution) <= skm_solution_rounding(solution))
    return;
  snprintf(note, sizeof solution->note,
           "both sides commit unseen, and these bounds are what the best mixes found are proved to hold");
  for (size_t i = 0; i < keys->kept.count; i++)
    if (keys->kept.items[i].beyond > 0) {
      char name[200];
      skm_cell_describe(solution->fight, keys->kept.items[i].cell, name, sizeof name);
      snprintf(note, sizeof solution->note, "%s keeps growing, so the fight was cut off where it passes %s",
               name, skm_count_text((uint64_t)keys->kept.items[i].horizon).text);
    }
}

static bool fill_value(Solution *solution, skm_odds *odds) {
  double gap = skm_solution_gap(solution);
  double rounding = skm_solution_rounding(solution);
  double value = skm_solution_value(solution, solution->root);
  bool is_exact = gap + rounding <= EXACT_ERROR * (solution->tables.has_goal ? value : 1);
  odds->states = solution->main.values.count;
  odds->method = is_exact ? SKM_METHOD_EXACT : SKM_METHOD_BOUNDED;
  odds->note = NULL;
  if (!is_exact) {
    explain_bound(solution);
    odds->note = solution->note;
  }
  if (solution->tables.has_goal) {
    odds->goal = value;
    odds->goal_error = gap + rounding;
    odds->error = fmin(skm_solution_relative_rounding(solution) + gap / solution->tables.top_goal, 1);
    skm_solution_load(solution, solution->root, &solution->scratch);
    return is_open(solution, solution->root) ||
           skm_machine_ask(&solution->scratch, solution->fight->goal, &odds->goal);
  }
  bool is_upper = solution->main.worth[ENDING_CUT] == 1;
  odds->win = value;
  odds->error = fmin(gap + rounding, 1);
  odds->low = fmax(value - rounding - (is_upper ? gap : 0), 0);
  odds->high = fmin(value + rounding + (is_upper ? 0 : gap), 1);
  return true;
}

typedef struct Opening {
  const skm_fight *fight;
  skm_odds *odds;
  MixedMove *mix; /* or NULL */
  double likeliest;
} Opening;

static bool note_opening(void *context, Stop stop, Move move, double chance, uint32_t move_count) {
  Opening *opening = context;
  skm_odds *odds = opening->odds;
  if (move_count == 1 || (odds->opener != SKM_NONE && odds->opener != (int)stop_fighter(stop)))
    return true;
  odds->opener = (int)stop_fighter(stop);
  MixedMove mixed = {skm_move_choice(opening->fight, stop, move), chance};
  if (chance > opening->likeliest)
    odds->opening = mixed.choice;
  opening->likeliest = fmax(opening->likeliest, chance);
  int place = odds->mix_count++;
  for (; opening->mix && place > 0 && opening->mix[place - 1].chance < chance; place--)
    opening->mix[place] = opening->mix[place - 1];
  if (opening->mix)
    opening->mix[place] = mixed;
  return true;
}

/* Follows the fight for as long as nothing is left to chance, up to the first real choice. A tie there was
 * broken with the other figures, or else is not worth the second pass that it would take. */
static bool fill_opening(Solution *solution, skm_odds *odds, MixedMove *mix) {
  enum { MOST_STEPS = 1000 };
  StateKey key = solution->root;
  odds->opener = SKM_NONE;
  odds->opening = (skm_choice){SKM_NONE, SKM_NONE};
  odds->mix_count = 0;
  for (int step = 0;
       step < MOST_STEPS && is_open(solution, key) && (solution->chooses[0] || solution->chooses[1]);
       step++) {
    const TransitionTable *table = table_of(&solution->tables, key);
    if (!table)
      return false;
    if (table->move_count > 1)
      return skm_tell_moves(solution, key, note_opening, &(Opening){solution->fight, odds, mix, 0});
    if (table->moves->count != 1 || table->moves->endings[ENDING_CUT] > 0)
      return true;
    key = outcome_key(table->moves->outcomes, key);
  }
  return true;
}

typedef struct MeasureSize {
  double largest; /* of any value seen */
  double sums[2]; /* of its size times its chance: over all fights that end, and over wins */
  double earlier_tail;
} MeasureSize;

typedef struct Totals {
  Solution *solution;
  const Figures *figures;
  uint32_t measure_count, wave_count;
  double chances[ENDING_CUT];
  Flow flow;
  MeasureSize *sizes;
} Totals;

static bool add_measures(Totals *totals, Machine *machine, double chance) {
  const skm_fight *fight = machine->fight;
  const Figures *figures = totals->figures;
  Stop stop = machine->position.stop;
  bool has_ended = stop_outcome(stop) != SKM_OPEN;
  uint32_t wave = machine_waves_met(machine) - 1;
  if (!has_ended)
    figures->waves[wave] += chance;
  double *sums = has_ended ? figures->measures
                           : figures->waves + totals->wave_count + (size_t)wave * totals->measure_count;
  for (uint32_t measure = 0; measure < totals->measure_count; measure++) {
    MeasureSize *size = &totals->sizes[measure];
    double value = 0;
    if (!skm_machine_ask(machine, fight->measures + measure, &value))
      return false;
    sums[measure] += chance * value;
    size->largest = fmax(size->largest, fabs(value));
    size->sums[0] += has_ended ? chance * fabs(value) : 0;
    if (stop == STOP_WIN) {
      sums[totals->measure_count + measure] += chance * value;
      size->sums[1] += chance * fabs(value);
    }
  }
  return spend(&totals->solution->resources, fight->state_size + 10 * (uint64_t)totals->measure_count);
}

static bool add_up_ends(Totals *totals) {
  Solution *solution = totals->solution;
  const skm_fight *fight = solution->fight;
  Machine *machine = &solution->scratch;
  Flow *flow = &totals->flow;
  StateKey key = 0;
  for (uint64_t cursor = 0; skm_store_next(&flow->ends, &cursor, &key);) {
    double chance = store_get(&flow->ends, key);
    skm_solution_load(solution, key, machine);
    if (stop_outcome(machine->position.stop) != SKM_OPEN) {
      totals->chances[machine->position.stop - STOP_WIN] += chance;
      flow->last_waves[machine_waves_met(machine) - 1] += chance;
      for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
        (machine->cells[fight->hp + fighter] > 0 ? flow->lasting : flow->falling)[fighter] += chance;
    }
    if (!add_measures(totals, machine, chance))
      return false;
  }
  return true;
}

/* Exactly 1 if nothing else can happen, and never otherwise. */
static double share_of(double chance, double otherwise) {
  return otherwise > 0 ? fmin(chance / (chance + otherwise), NEARLY_CERTAIN) : 1;
}

/* A cut that the error allows for may hide no draw at all. */
static double cut_that_counts(const Flow *flow) {
  return flow->cut > EXACT_ERROR ? flow->cut : 0;
}

static void fill_chances(const Totals *totals, skm_odds *odds) {
  const Solution *solution = totals->solution;
  const Flow *flow = &totals->flow;
  double unended = flow->endless + cut_that_counts(flow);
  double won = totals->chances[ENDING_WIN];
  double lost = totals->chances[ENDING_LOSS];
  double drawn = totals->chances[ENDING_DRAW] + unended;
  if (solution->tables.has_goal) {
    odds->win = share_of(won, lost + drawn);
    odds->error = fmin(skm_solution_relative_rounding(solution) + flow->cut, 1);
    odds->low = fmax(odds->win - skm_solution_relative_rounding(solution), 0);
    odds->high = fmin(odds->win + odds->error, 1);
  } else if (odds->method == SKM_METHOD_BOUNDED || lost + drawn == 0) {
    odds->win = share_of(won, lost + drawn);
  } else if (odds->win > NEARLY_CERTAIN) {
    odds->error += odds->win - NEARLY_CERTAIN;
    odds->win = NEARLY_CERTAIN;
  }
  odds->low = fmin(odds->low, odds->win);
  odds->high = fmax(odds->high, odds->win);
  odds->loss = share_of(lost, won + drawn);
  odds->draw = share_of(drawn, won + lost);
  odds->endless = share_of(unended, won + lost + totals->chances[ENDING_DRAW]);
  for (uint32_t fighter = 0; fighter < solution->fight->fighter_count; fighter++)
    totals->figures->survives[fighter] =
        flow->cut > USEFUL_GAP
            ? NAN
            : share_of(flow->lasting[fighter], flow->falling[fighter] + cut_that_counts(flow));
}

static void fill_waves(const Totals *totals) {
  double *reached = totals->figures->waves;
  double *measures = reached + totals->wave_count;
  uint32_t first = machine_waves_met(&totals->solution->origin) - 1;
  double missed = 0;
  for (uint32_t wave = 0; wave < totals->wave_count; wave++) {
    for (uint32_t measure = 0; measure < totals->measure_count; measure++, measures++)
      *measures = reached[wave] > 0 ? *measures / reached[wave] : NAN;
    reached[wave] = wave <= first || missed + cut_that_counts(&totals->flow) == 0
                        ? 1
                        : fmin(reached[wave], NEARLY_CERTAIN);
    missed += totals->flow.last_waves[wave];
  }
}

/* Gives whether what lies past the cut is too little to matter to any of them. */
static bool fill_means(const Totals *totals, skm_odds *odds) {
  enum { WELL_ABOVE = 100 };
  const Solution *solution = totals->solution;
  const double *chances = totals->chances;
  double rounding = skm_solution_relative_rounding(solution);
  double cut = totals->flow.cut;
  double ended = chances[ENDING_WIN] + chances[ENDING_LOSS] + chances[ENDING_DRAW];
  double wholes[2] = {ended, odds->win > (double)WELL_ABOVE * odds->error ? chances[ENDING_WIN] : 0};
  odds->rounds = ended > 0 ? solution->origin.position.round + totals->flow.rounds / ended : NAN;
  odds->rounds_error = odds->rounds * (rounding + TAIL_FACTOR * cut / ended);
  bool settled = !(odds->rounds_error > odds->rounds * (rounding + EXACT_ERROR / 2));
  for (uint32_t measure = 0; measure < totals->measure_count; measure++) {
    MeasureSize *size = &totals->sizes[measure];
    double tail = TAIL_FACTOR * cut * size->largest;
    for (uint32_t kind = 0; kind < 2; kind++) {
      size_t at = kind * totals->measure_count + measure;
      double *mean = &totals->figures->measures[at];
      *mean = wholes[kind] > 0 ? *mean / wholes[kind] : NAN;
      bool is_small =
          tail <= EXACT_ERROR / 2 * size->sums[kind] || !(wholes[kind] > 0) || size->sums[kind] == 0;
      double error =
          is_small || tail < size->earlier_tail / 2 ? tail + rounding * size->sums[kind] : INFINITY;
      totals->figures->measure_errors[at] = wholes[kind] > 0 ? error / wholes[kind] : NAN;
      settled &= is_small;
    }
    size->earlier_tail = tail;
  }
  return settled;
}

static bool fill_figures(Totals *totals, skm_odds *odds, bool *settled) {
  Solution *solution = totals->solution;
  const Figures *figures = totals->figures;
  uint32_t fighters = solution->fight->fighter_count;
  double *room = (double *)(totals->sizes + totals->measure_count);
  memset(room, 0, (2 * (size_t)fighters + solution->fight->wave_total) * sizeof *room);
  memset(totals->chances, 0, sizeof totals->chances);
  for (size_t i = 0; i < 2 * (size_t)totals->measure_count; i++)
    totals->sizes[i / 2].sums[i % 2] = figures->measures[i] = 0;
  for (size_t i = 0; i < totals->wave_count * (1 + (size_t)totals->measure_count); i++)
    figures->waves[i] = 0;
  totals->flow =
      (Flow){.lasting = room, .falling = room + fighters, .last_waves = room + 2 * (size_t)fighters};
  bool ok = skm_flow(solution, &totals->flow) && add_up_ends(totals);
  skm_store_clear(&totals->flow.ends);
  if (!ok)
    return false;
  fill_chances(totals, odds);
  fill_waves(totals);
  *settled = fill_means(totals, odds);
  return true;
}

/* The cut was placed for the value alone. A measure that grows fast may need it further out. */
static bool fill_until_settled(Totals *totals, skm_odds *odds) {
  Solution *solution = totals->solution;
  for (bool settled = false, moved = true; moved;) {
    if (!fill_figures(totals, odds, &settled))
      return false;
    if (settled || odds->method != SKM_METHOD_EXACT || totals->flow.cut < LEAST_CUT ||
        totals->flow.cut > USEFUL_GAP)
      return true;
    if (!skm_solution_move_cut(solution, &moved) || (moved && !fill_value(solution, odds)))
      return false;
  }
  return true;
}

static bool fill_all(Solution *solution, skm_odds *odds, const Figures *figures) {
  const skm_fight *fight = solution->fight;
  Totals totals = {.solution = solution,
                   .figures = figures,
                   .measure_count = fight->model->names[SKM_KIND_MEASURE].count,
                   .wave_count = fight->wave_total > 1 ? fight->wave_total : 0};
  totals.sizes = skm_allocate(&solution->resources.allocator, 1,
                              totals.measure_count * sizeof(MeasureSize) +
                                  (2 * (size_t)fight->fighter_count + fight->wave_total) * sizeof(double));
  if (!totals.sizes)
    return skm_fail_memory(solution->resources.error);
  for (uint32_t measure = 0; measure < totals.measure_count; measure++)
    totals.sizes[measure].earlier_tail = INFINITY;
  bool ok = fill_until_settled(&totals, odds);
  skm_release(&solution->resources.allocator, totals.sizes);
  return ok;
}

bool skm_solution_bounds(Solution *solution, skm_odds *odds) {
  return skm_solution_conclude(solution, fill_value(solution, odds));
}

bool skm_solution_odds(Solution *solution, bool only_win, skm_odds *odds, const Figures *figures) {
  bool ok = fill_value(solution, odds);
  /* With a goal, only the strategy has a chance of a win. Only the other outcomes tell a sure win from a
   * nearly sure one. */
  if (ok && (!only_win || solution->tables.has_goal || odds->high >= 1))
    ok = fill_all(solution, odds, figures);
  return skm_solution_conclude(solution, ok && fill_opening(solution, odds, figures->mix));
}
