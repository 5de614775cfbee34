/* The public solver: one question at a time to a Solution. */
#include "machine/state.h"
#include "odds/player.h"
#include <math.h>

struct skm_solver {
  const skm_fight *fight;
  Solution *solution;
  skm_error failure; /* the solution's latest */
  bool asked, ready;
  Stop stop; /* of the state asked about */

  /* The answer. */
  double win, bound;
  int best;
  uint32_t choice_count;
  double choice_wins[];
};

skm_status skm_solver_create(const skm_fight *fight, const skm_solver_options *options, skm_solver **solver,
                             skm_error *error) {
  skm_solver_options given;
  skm_options_read(&given, sizeof given, options);
  skm_error failure;
  skm_solver *made =
      skm_allocate(&fight->arena.allocator, 1, sizeof *made + fight->most_moves * sizeof *made->choice_wins);
  *solver = NULL;
  if (!made)
    return skm_finish(skm_fail_memory(&failure), &failure, error);
  made->fight = fight;
  made->solution = skm_solution_create(fight, &(SolutionOptions){.memory = given.memory}, &made->failure);
  skm_status status = skm_finish(made->solution != NULL, &made->failure, error);
  if (status == SKM_OK)
    *solver = made;
  else
    skm_solver_free(made);
  return status;
}

void skm_solver_free(skm_solver *solver) {
  if (!solver)
    return;
  skm_solution_free(solver->solution);
  skm_release(&solver->fight->arena.allocator, solver);
}

skm_status skm_solver_ask(skm_solver *solver, const skm_state *state, skm_error *error) {
  solver->ready = false;
  solver->stop = state->machine->position.stop;
  solver->asked = skm_check_same_fight(state, solver->fight, &solver->failure) &&
                  skm_solution_ask(solver->solution, state->machine);
  return skm_finish(solver->asked, &solver->failure, error);
}

static bool read_answer(skm_solver *solver) {
  Solution *solution = solver->solution;
  skm_odds odds = {0};
  if (!skm_solution_odds(solution, true, &odds, NULL))
    return false;
  solver->win = odds.win;
  solver->bound = odds.error;
  solver->best = SKM_NONE;
  solver->choice_count = 0;
  if (!stop_is_choice(solver->stop))
    return true;
  StateKey root = skm_solution_root(solution);
  if (!skm_solution_rate(solution, root, solver->choice_wins, &solver->choice_count))
    return false;
  uint32_t chooser = stop_fighter(solver->stop);
  solver->best = (int)(fighter_plays_perfectly(solver->fight, chooser)
                           ? skm_solution_best(solution, root)
                           : skm_best_rated(solver->choice_wins, solver->choice_count,
                                            solver->fight->fighters[chooser].about.side));
  return true;
}

skm_status skm_solver_work(skm_solver *solver, uint64_t steps, bool *done, skm_error *error) {
  if (!solver->asked) {
    skm_fail(&solver->failure, SKM_BAD_INPUT, NOWHERE, "the solver has no question to work on");
    skm_hint(&solver->failure, "call skm_solver_ask first");
  } else if (!solver->ready) {
    bool solved = false;
    solver->asked = skm_solution_work(solver->solution, steps, &solved) && (!solved || read_answer(solver));
    solver->ready = solver->asked && solved;
  }
  *done = solver->ready;
  return skm_finish(solver->asked, &solver->failure, error);
}

double skm_solver_win(const skm_solver *solver, double *bound) {
  if (bound)
    *bound = solver->ready ? solver->bound : NAN;
  return solver->ready ? solver->win : NAN;
}

double skm_solver_choice_win(const skm_solver *solver, int index) {
  return solver->ready && (uint32_t)index < solver->choice_count ? solver->choice_wins[index] : NAN;
}

int skm_solver_best(const skm_solver *solver) {
  return solver->ready ? solver->best : SKM_NONE;
}
