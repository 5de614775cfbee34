/* A fight solved exactly, as far as it has been asked about. Its states are the machine's stops, and each
 * has a key. One thread at a time may use it, except through the functions that take it as const.
 *
 * Running past `memory` or `work` is SKM_OVER_LIMIT with skm_solution_too_large true, and a message that says
 * which stats make the fight so large. After any failure, ask again before anything else. */
#ifndef SKM_SOLVE_SOLUTION_H
#define SKM_SOLVE_SOLUTION_H

#include "machine/machine.h"
#include <skirmish/odds.h>

/* The number of the wave on the field, from 1. */
static inline uint32_t machine_waves_met(const Machine *machine) {
  return machine->fight->wave_numbers[machine_wave(machine)];
}

typedef struct Solution Solution;
typedef uint64_t StateKey;

/* The largest chance that still reads as less than 1 to fifteen digits. What is not sure is never more. */
#define NEARLY_CERTAIN (1 - 1e-15)

typedef struct SolutionOptions {
  const bool
      *perfect;    /* for each fighter, whether it plays perfectly; NULL: as fighter_plays_perfectly says */
  uint64_t memory; /* 0: 1 GiB */
  bool budgeted;   /* give up after a few seconds' work, or at once if the fight is plainly too large */
  bool plain;      /* take no short cut, so that tests can check those that are taken */
  bool rewinds_plans; /* a question in the midst of a round's commitments is about their start */
  skm_progress_fn progress;
  void *progress_context;
} SolutionOptions;

/* Failures go to `error`, now and later. The options are copied. */
Solution *skm_solution_create(const skm_fight *fight, const SolutionOptions *options, skm_error *error);
void skm_solution_free(Solution *solution);

/* Poses a question about the state that a machine of the same fight rests in; NULL is the start. Where both
 * sides commit unseen, only the first perfect commitment of a round has a key, and a question about a later
 * one is about that. */
bool skm_solution_ask(Solution *solution, const Machine *at);

/* Works for about `steps`, or until done if that is 0. */
bool skm_solution_work(Solution *solution, uint64_t steps, bool *done);

/* Ties are broken as they are met, except by the functions that take a const solution. For those, this makes
 * breaking them all a part of the work, now and after every later question. */
void skm_solution_want_all_ties(Solution *solution);

/* Once the work is done, adds to it most of what advice on the state asked about would take. */
bool skm_solution_want_outlook(Solution *solution);

/* How often each method was used, for tests to see that it was. */
typedef struct SolutionCounts {
  uint64_t tables, cycles, components, lanes, pivots, outlooks, swept_ties;
  bool is_paged;
} SolutionCounts;

SolutionCounts skm_solution_counts(const Solution *solution);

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
 * other figure too; it may all the same. A note is owned by the solution. Keys may change. */
bool skm_solution_odds(Solution *solution, bool only_win, skm_odds *odds, const Figures *figures);

/* Fills only the method, `states`, and the goal or else `win`, with its error. */
bool skm_solution_bounds(Solution *solution, skm_odds *odds);

StateKey skm_solution_root(const Solution *solution);

/* The mean of the goal, which is the heroes' chance of a win if the fight has none. A state that has ended
 * has only that. */
double skm_solution_value(const Solution *solution, StateKey key);

/* The heroes' chance of a win as the state is played; exactly 1 only if that is sure. */
bool skm_solution_state_win(Solution *solution, StateKey key, double *win);

/* The key of the state that a machine rests in; false if it is not solved, as past the cut-off of a fight
 * that grows without end. */
bool skm_solution_find(const Solution *solution, const Machine *at, StateKey *key);

/* Puts a machine in that state. Its round is only right as far as formulas can tell rounds apart. */
void skm_solution_load(const Solution *solution, StateKey key, Machine *machine);

/* What to work out for each of a chooser's moves. Any may be NULL. */
typedef struct Advice {
  double *values;  /* as skm_solution_value, after it */
  double *wins;    /* as skm_solution_state_win, after it */
  double *chances; /* that perfect play makes it */
} Advice;

/* For anyone's choice. It solves on where it must, and nothing in the
 * answer depends on an enemy's plan. */
bool skm_solution_advise(Solution *solution, const Machine *at, const Advice *advice);

/* For a perfect player's choice, the chance of each listed move. False if the solution has nothing to say, as
 * past a cut. `scratch` is a machine with the same seating that pauses; it is needed only for commitments. */
bool skm_solution_play(const Solution *solution, const Machine *at, Machine *scratch, double *chances);

/* The number, in the order of skm_machine_list_moves, of the move that a perfect chooser most often makes. */
uint32_t skm_solution_best(Solution *solution, StateKey key);

/* At anyone's choice, the value after each move; `values` has room for `most_moves`. */
bool skm_solution_rate(Solution *solution, StateKey key, double *values, uint32_t *count);

/* Tells each move that a perfect player may make in the step from its choice, and its chance. Where both
 * sides commit unseen, that is for each of them in turn. */
typedef bool (*MoveFn)(void *context, Stop stop, Move move, double chance, uint32_t move_count);
bool skm_solution_moves(Solution *solution, StateKey key, MoveFn tell, void *context);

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
