/* The insides of a Solution. */
#ifndef SKM_SOLVE_SOLVER_H
#define SKM_SOLVE_SOLVER_H

#include "solve/probe.h"
#include "solve/walk.h"

/* The widest error of an answer that is called exact. */
#define EXACT_ERROR 1e-9

/* With a wider gap than this between its bounds, sampling would tell more. */
#define USEFUL_GAP 1e-4

typedef enum Stage { STAGE_UNASKED, STAGE_MAIN, STAGE_OTHER, STAGE_DONE } Stage;

/* Where a fight is cut off, or both sides commit unseen, its value lies between two valuations. `main` is the
 * one whose strategy is played, and `other` is worked out only if it is needed. */
struct Solution {
  const skm_fight *fight;
  SolutionOptions options;
  bool *perfect;
  bool chooses[2];
  MemoryBudget budget;
  Resources resources;
  Tables tables;
  TarjanWalk walk;
  Valuation main, other;
  skm_side seated; /* whose perfect fighters commit first in the tables */

  Stage stage;
  Machine origin; /* rests in the state asked about */
  StateKey root;
  uint64_t work_at_ask;
  double earlier_gap;       /* with the horizons before the present ones */
  VEC(double) old_horizons; /* those, to go back to */
  bool horizons_are_final;
  bool too_large;
  bool probed;
  Probe probe;
  char note[700];

  Enumerator *tactician; /* made when skm_solution_tactics is first called */
  VEC(Outcome) outcomes;
  VEC(Successor) successors;
};

/* Ends a public call. A failure for want of room or work gets its explanation. */
bool skm_solution_conclude(Solution *solution, bool ok);

/* An empty store that suits the fight. */
Store skm_solution_store(Solution *solution, bool keeps_moves);

/* How far apart the two valuations are at the root, and the error of either. */
double skm_solution_gap(const Solution *solution);
double skm_solution_rounding(const Solution *solution);

static inline bool commits_blind(const Solution *solution) {
  return solution->fight->model->commits_at_round_start && solution->chooses[SKM_HEROES] &&
         solution->chooses[SKM_MONSTERS];
}

static inline bool is_open(const Solution *solution, StateKey key) {
  return stop_outcome(skm_key_stop(&solution->tables.keys, key)) == SKM_OPEN;
}

/* The move that the solution makes from a solved, open state. Good as long as a table is; NULL on failure. */
static inline const TableMove *played_move(Solution *solution, StateKey key) {
  const TransitionTable *table = table_of(&solution->tables, key);
  return table ? &table->moves[table->move_count > 1 ? *stored_move(&solution->main.values, key) : 0] : NULL;
}

/* flow.c: sends a chance of 1 forward from the root, through the moves that the solution makes. */
typedef struct Flow {
  Store ends;      /* the chance of each ended state */
  double rounds;   /* begun on the way to an end, times the chance of that */
  double cut;      /* the chance of being cut off */
  double endless;  /* and of never ending */
  double *lasting; /* for each fighter, the chance of never ending and never falling again is added here */
} Flow;

/* The caller clears `ends` afterwards, whether or not it failed. */
bool skm_flow(Solution *solution, Flow *flow);

#endif
