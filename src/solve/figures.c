/* A solution's odds. */
#include "solve/solver.h"

#include "base/number.h"
#include <math.h>
#include <stdio.h>

static void explain_bound(Solution *solution) {
  const Keys *keys = &solution->tables.keys;
  char *note = solution->note;
  snprintf(note, sizeof solution->note, "the fight can last so long that rounding errors add up");
  if (skm_solution_gap(solution) <= skm_solution_rounding(solution) && !commits_blind(solution))
    return;
  for (size_t i = 0; i < keys->kept.count; i++)
    if (keys->kept.items[i].beyond > 0) {
      char name[200];
      skm_cell_describe(solution->fight, keys->kept.items[i].cell, name, sizeof name);
      snprintf(note, sizeof solution->note, "%s keeps growing, so the fight was cut off where it passes %s",
               name, skm_count_text((uint64_t)keys->kept.items[i].horizon).text);
    }
  if (commits_blind(solution))
    snprintf(note, sizeof solution->note,
             "both sides commit unseen, so the win lies between the heroes showing their moves first and the "
             "monsters doing so");
}

static void fill_win(Solution *solution, skm_odds *odds) {
  double gap = skm_solution_gap(solution);
  double rounding = skm_solution_rounding(solution);
  bool is_upper = solution->main.worth[ENDING_CUT] == 1;
  odds->win = skm_solution_win(solution, solution->root);
  odds->error = fmin(gap + rounding, 1);
  odds->low = fmax(odds->win - rounding - (is_upper ? gap : 0), 0);
  odds->high = fmin(odds->win + rounding + (is_upper ? 0 : gap), 1);
  odds->states = solution->main.values.count;
  odds->method =
      odds->error <= EXACT_ERROR && !commits_blind(solution) ? SKM_METHOD_EXACT : SKM_METHOD_BOUNDED;
  if (odds->method == SKM_METHOD_BOUNDED) {
    explain_bound(solution);
    odds->note = solution->note;
  }
}

/* Follows the fight for as long as nothing is left to chance, up to the first real choice. */
static bool fill_opening(Solution *solution, skm_odds *odds) {
  enum { MOST_STEPS = 1000 };
  Machine *machine = &solution->tables.enumerator.machine;
  StateKey key = solution->root;
  odds->opener = SKM_NONE;
  odds->opening = (skm_choice){SKM_NONE, SKM_NONE};
  for (int step = 0;
       step < MOST_STEPS && is_open(solution, key) && (solution->chooses[0] || solution->chooses[1]);
       step++) {
    const TransitionTable *table = table_of(&solution->tables, key);
    if (!table)
      return false;
    if (table->move_count > 1) {
      skm_solution_load(solution, key, machine);
      if (!skm_machine_list_moves(machine))
        return false;
      odds->opener = (int)stop_fighter(machine->position.stop);
      odds->opening = skm_move_choice(solution->fight, machine->position.stop,
                                      machine->moves[skm_solution_best(solution, key)]);
      return true;
    }
    if (table->moves->count != 1 || table->moves->endings[ENDING_CUT] > 0)
      return true;
    key = outcome_key(table->moves->outcomes, key);
  }
  return true;
}

typedef struct Totals {
  double chances[ENDING_CUT];
  double *survives, *measures;
} Totals;

static bool add_up_ends(Solution *solution, const Store *ends, Totals *totals) {
  const skm_fight *fight = solution->fight;
  uint32_t measure_count = fight->model->names[SKM_KIND_MEASURE].count;
  Machine *machine = &solution->tables.enumerator.machine;
  StateKey key = 0;
  for (uint64_t cursor = 0; skm_store_next(ends, &cursor, &key);) {
    double chance = store_get(ends, key);
    skm_solution_load(solution, key, machine);
    Stop stop = machine->position.stop;
    totals->chances[stop - STOP_WIN] += chance;
    for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
      totals->survives[fighter] += machine->cells[fight->hp + fighter] > 0 ? chance : 0;
    for (uint32_t measure = 0; measure < measure_count; measure++) {
      double value = 0;
      if (!skm_machine_ask(machine, fight->measures + measure, &value))
        return false;
      totals->measures[measure] += chance * value;
      totals->measures[measure_count + measure] += stop == STOP_WIN ? chance * value : 0;
    }
    if (!spend(&solution->resources, fight->state_size + 10 * (uint64_t)measure_count))
      return false;
  }
  return true;
}

static void fill_figures(const Solution *solution, const Flow *flow, const Totals *totals, skm_odds *odds) {
  enum { WELL_ABOVE = 100 };
  const double *chances = totals->chances;
  uint32_t measure_count = solution->fight->model->names[SKM_KIND_MEASURE].count;
  /* A cut that the error allows for may hide no draw at all. */
  double unended = flow->endless + (flow->cut > EXACT_ERROR ? flow->cut : 0);
  double ended = chances[ENDING_WIN] + chances[ENDING_LOSS] + chances[ENDING_DRAW];
  double all = ended + unended;
  if (odds->method == SKM_METHOD_BOUNDED || chances[ENDING_WIN] == all)
    odds->win = chances[ENDING_WIN] / all;
  odds->low = fmin(odds->low, odds->win);
  odds->high = fmax(odds->high, odds->win);
  odds->loss = chances[ENDING_LOSS] / all;
  odds->draw = (chances[ENDING_DRAW] + unended) / all;
  odds->endless = unended / all;
  odds->rounds = ended > 0 ? solution->origin.position.round + flow->rounds / ended : NAN;
  for (uint32_t fighter = 0; fighter < solution->fight->fighter_count; fighter++)
    totals->survives[fighter] = flow->cut > USEFUL_GAP ? NAN : fmin(totals->survives[fighter] / all, 1);
  for (uint32_t measure = 0; measure < measure_count; measure++) {
    double *if_win = &totals->measures[measure_count + measure];
    totals->measures[measure] = ended > 0 ? totals->measures[measure] / ended : NAN;
    *if_win =
        odds->win > WELL_ABOVE * odds->error && chances[ENDING_WIN] > 0 ? *if_win / chances[ENDING_WIN] : NAN;
  }
}

bool skm_solution_odds(Solution *solution, bool only_win, skm_odds *odds, const Figures *figures) {
  fill_win(solution, odds);
  bool ok = fill_opening(solution, odds);
  odds->mix_count = odds->opener != SKM_NONE;
  if (figures && odds->mix_count > 0)
    figures->mix[0] = (MixedMove){odds->opening, 1};
  if (!ok || only_win)
    return skm_solution_conclude(solution, ok);
  double *survives = figures->survives;
  double *measures = figures->measures;
  memset(survives, 0, solution->fight->fighter_count * sizeof *survives);
  for (size_t i = 0; i < 2 * (size_t)solution->fight->model->names[SKM_KIND_MEASURE].count; i++)
    measures[i] = 0;
  Flow flow = {.lasting = survives};
  Totals totals = {.survives = survives, .measures = measures};
  ok = skm_flow(solution, &flow) && add_up_ends(solution, &flow.ends, &totals);
  skm_store_clear(&flow.ends);
  if (ok)
    fill_figures(solution, &flow, &totals, odds);
  return skm_solution_conclude(solution, ok);
}
