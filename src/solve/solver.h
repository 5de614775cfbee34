/* The insides of a Solution. */
#ifndef SKM_SOLVE_SOLVER_H
#define SKM_SOLVE_SOLVER_H

#include "solve/planning.h"
#include "solve/probe.h"
#include "solve/walk.h"

/* The widest error of an answer that is called exact. */
#define EXACT_ERROR 1e-9

/* A chance of a win this near to 1 is looked into, to tell a sure win from a nearly sure one. */
#define NEAR_ONE (1 - 1e-9)

/* With a wider gap than this between its bounds, sampling would tell more. */
#define USEFUL_GAP 1e-4

typedef enum Stage { STAGE_UNASKED, STAGE_MAIN, STAGE_OTHER, STAGE_TIES, STAGE_DONE } Stage;

/* Where a fight is cut off, or mixes leave a gap, its value lies between two valuations. `main` is the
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
  SolvedPolicy policy;
  TieBreaker ties;

  Stage stage;
  bool breaks_all_ties;
  uint64_t tie_cursor;      /* in `main.values` */
  uint64_t ties_broken;     /* the size of that store when last it had no tie left */
  Machine scratch, subject; /* the second holds a state that was given by its key */
  Machine origin;           /* rests in the state asked about */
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
  VEC(TableMove) copied; /* the moves being rated, */
  VEC(Outcome) outcomes; /* and theirs */
  VEC(double) chances;
  VEC(Successor) successors;
};

/* Ends a public call. A failure for want of room or work gets its explanation. */
bool skm_solution_conclude(Solution *solution, bool ok);

/* An empty store that suits the fight. */
Store skm_solution_store(Solution *solution, bool keeps_moves);

/* How far apart the two valuations are at the root, and the error of either. */
double skm_solution_gap(const Solution *solution);
double skm_solution_rounding(const Solution *solution);

/* Bounds the rounding in a figure, as a share of the sizes of its terms. */
double skm_solution_relative_rounding(const Solution *solution);

/* Solves again with the horizons further out, if the budgets allow. Keys change. */
bool skm_solution_move_cut(Solution *solution, bool *moved);

/* Breaks the ties in states that are new, if all are to be broken. */
bool skm_solution_settle(Solution *solution);

/* Starts a machine that is seated as the solution is, and pauses at every stop. */
bool skm_solution_machine(Solution *solution, Machine *machine);

/* skm_solution_moves, within another call, and leaving a tie as it is. */
bool skm_tell_moves(Solution *solution, StateKey key, MoveFn tell, void *context);

/* skm_solution_tactics, within another call. */
bool skm_poll_tactics(Solution *solution, StateKey key, double *chances, uint32_t *count);

/* size.c: puts what makes the fight too large in the error. */
void skm_explain_size(Solution *solution);
void skm_solution_probe(Solution *solution);

static inline bool is_open(const Solution *solution, StateKey key) {
  return stop_outcome(skm_key_stop(&solution->tables.keys, key)) == SKM_OPEN;
}

static inline bool break_tie(Solution *solution, StateKey key) {
  return !policy_is_tied(&solution->policy, key) || skm_ties_break(&solution->ties, key, NULL);
}

/* What follows a solved, open state as it is played. Good until the next call; NULL on failure. */
static inline const TableMove *played_move(Solution *solution, StateKey key) {
  const TransitionTable *table = table_of(&solution->tables, key);
  if (table && table->move_count > 1 && policy_is_tied(&solution->policy, key))
    table = skm_ties_break(&solution->ties, key, NULL) ? table_of(&solution->tables, key) : NULL;
  return table ? policy_follow(&solution->policy, table, key) : NULL;
}

/* flow.c: sends a chance of 1 forward from the root, through the moves that the solution makes. */
typedef struct Flow {
  Store ends;     /* the chance of each ended state, and of each in which a wave enters */
  double rounds;  /* begun on the way to an end, times the chance of that */
  double cut;     /* the chance of being cut off */
  double endless; /* and of never ending */

  /* The chance of never ending is added to these: for each fighter, by whether it ever falls again, and to
   * that of the wave. */
  double *lasting, *falling, *last_waves;
} Flow;

/* The caller clears `ends` afterwards, whether or not it failed. */
bool skm_flow(Solution *solution, Flow *flow);

#endif
