/* A fight solved exactly, as far as it has been asked about. Its states are the machine's stops, and each
 * has a key. One thread at a time may use it, except through the functions that take it as const.
 *
 * Running past `memory` or `work` is SKM_OVER_LIMIT with skm_solution_too_large true, and a message that says
 * which stats make the fight so large. After any failure, ask again before anything else. */
#ifndef SKM_SOLVE_SOLUTION_H
#define SKM_SOLVE_SOLUTION_H

#include "machine/machine.h"
#include <skirmish/odds.h>

typedef struct Solution Solution;
typedef uint64_t StateKey;

typedef struct SolutionOptions {
  const bool
      *perfect;    /* for each fighter, whether it plays perfectly; NULL: as fighter_plays_perfectly says */
  uint64_t memory; /* 0: 1 GiB */
  bool budgeted;   /* give up after a few seconds' work, or at once if the fight is plainly too large */
  bool plain;      /* take no short cut, so that tests can check those that are taken */
  skm_progress_fn progress;
  void *progress_context;
} SolutionOptions;

/* Failures go to `error`, now and later. The options are copied. */
Solution *skm_solution_create(const skm_fight *fight, const SolutionOptions *options, skm_error *error);
void skm_solution_free(Solution *solution);

/* Poses a question about the state that a machine of the same fight rests in; NULL is the start. */
bool skm_solution_ask(Solution *solution, const Machine *at);

/* Works for about `steps`, or until done if that is 0. */
bool skm_solution_work(Solution *solution, uint64_t steps, bool *done);

/* How many states are solved so far. */
uint64_t skm_solution_size(const Solution *solution);

bool skm_solution_too_large(const Solution *solution);

/* The rest need the work to be done. They take keys of states that the question leads to, by any moves. */

typedef struct MixedMove {
  skm_choice choice;
  double chance;
} MixedMove;

/* Room for the figures that an skm_odds does not hold itself. */
typedef struct Figures {
  double *survives;
  double *measures, *measure_errors; /* each mean, then each mean over wins */
  double *waves;                     /* the chance of reaching each, then the measures of each */
  MixedMove *mix;
} Figures;

/* Fills the method, `win`, the goal, their errors, `states` and the opening, and unless `only_win` every
 * other figure too. A note is owned by the solution. */
bool skm_solution_odds(Solution *solution, bool only_win, skm_odds *odds, const Figures *figures);

StateKey skm_solution_root(const Solution *solution);

/* The heroes' chance of a win. */
double skm_solution_win(const Solution *solution, StateKey key);

/* The key of the state that a machine rests in; false if it is not solved, as past the cut-off of a fight
 * that grows without end. */
bool skm_solution_find(const Solution *solution, const Machine *at, StateKey *key);

/* Puts a machine in that state. Its round is only right as far as formulas can tell rounds apart. */
void skm_solution_load(const Solution *solution, StateKey key, Machine *machine);

/* The number, in the order of skm_machine_list_moves, of the move that a perfect chooser makes. */
uint32_t skm_solution_best(const Solution *solution, StateKey key);

/* At anyone's choice, the heroes' chance of a win after each move; `wins` has room for `most_moves`. It
 * solves on where the chooser follows tactics that avoid a move. */
bool skm_solution_rate(Solution *solution, StateKey key, double *wins, uint32_t *count);

/* At anyone's choice, the chance that its tactics make each move, and after those that they pass. */
bool skm_solution_tactics(Solution *solution, StateKey key, double *chances, uint32_t *count);

typedef struct Successor {
  StateKey key; /* may be an ended fight, which can only be loaded */
  double chance;
  uint32_t rounds; /* that began on the way */
  Stop stop;
} Successor;

/* Where a state leads as the solution plays it, until the next call. What is cut off is left out. */
bool skm_solution_successors(Solution *solution, StateKey key, const Successor **successors, size_t *count);

/* Tells every open state that the question leads to, by any moves of perfect fighters. `visit` may use any
 * solution, this one included, and gives false to fail. */
typedef bool (*VisitFn)(void *context, StateKey key, Stop stop);
bool skm_solution_each(Solution *solution, VisitFn visit, void *context);

#endif
