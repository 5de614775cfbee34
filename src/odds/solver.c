/* The public solver: one question at a time to a Solution. */
#include "machine/state.h"
#include "odds/player.h"
#include "solve/planning.h"
#include <math.h>

struct skm_solver {
  const skm_fight *fight;
  Solution *solution;
  skm_error failure; /* the solution's latest */
  bool asked, ready;
  bool solved;
  Machine at; /* a copy of the state asked about */

  /* The answer. */
  double win, win_bound, goal, goal_bound;
  int best;
  uint32_t choice_count;
  Advice advice;
  double figures[];
};

skm_status skm_solver_create(const skm_fight *fight, const skm_solver_options *options, skm_solver **solver,
                             skm_error *error) {
  skm_solver_options given;
  skm_options_read(&given, sizeof given, options);
  skm_error failure;
  skm_solver *made =
      skm_allocate(&fight->arena.allocator, 1, sizeof *made + 3 * sizeof(double) * fight->most_moves);
  *solver = NULL;
  if (!made)
    return skm_finish(skm_fail_memory(&failure), &failure, error);
  made->fight = fight;
  made->solution = skm_solution_create(
      fight, &(SolutionOptions){.memory = given.memory, .rewinds_plans = true}, &made->failure);
  made->advice = (Advice){made->figures, made->figures + fight->most_moves,
                          made->figures + 2 * (size_t)fight->most_moves};
  bool ok = made->solution &&
            skm_machine_init(&made->at, fight, FOR_SAMPLING, &fight->arena.allocator, &made->failure);
  skm_status status = skm_finish(ok, &made->failure, error);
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
  skm_machine_free(&solver->at);
  skm_release(&solver->fight->arena.allocator, solver);
}

skm_status skm_solver_ask(skm_solver *solver, const skm_state *state, skm_error *error) {
  solver->ready = solver->solved = false;
  solver->asked = skm_check_same_fight(state, solver->fight, &solver->failure) &&
                  skm_solution_ask(solver->solution, state->machine);
  if (solver->asked)
    skm_machine_load(&solver->at, state->machine->cells, &state->machine->position);
  return skm_finish(solver->asked, &solver->failure, error);
}

/* In the midst of commitments the solution was asked about their start, and the chooser knows more than that.
 */
static void follow_advice(skm_solver *solver) {
  const Advice *advice = &solver->advice;
  bool is_sure = true;
  solver->win = solver->goal = 0;
  for (uint32_t i = 0; i < solver->choice_count; i++) {
    solver->win += advice->chances[i] * advice->wins[i];
    solver->goal += advice->chances[i] * advice->values[i];
    is_sure &= advice->chances[i] == 0 || advice->wins[i] == 1;
  }
  solver->win = is_sure ? 1 : fmin(solver->win, NEARLY_CERTAIN);
}

static bool read_answer(skm_solver *solver) {
  Solution *solution = solver->solution;
  Machine *at = &solver->at;
  bool has_goal = solver->fight->model->goal != NULL;
  skm_odds odds = {0};
  if (!skm_solution_bounds(solution, &odds) ||
      !skm_solution_state_win(solution, skm_solution_root(solution), &solver->win))
    return false;
  solver->goal = odds.goal;
  solver->goal_bound = has_goal ? odds.goal_error : odds.error;
  solver->win_bound = odds.error;
  solver->best = SKM_NONE;
  solver->choice_count = 0;
  if (stop_is_choice(at->position.stop)) {
    if (!skm_machine_list_moves(at) || !skm_solution_advise(solution, at, &solver->advice))
      return false;
    uint64_t stream = skm_mix_stream(at, 0);
    solver->choice_count = at->move_count;
    solver->best = (int)skm_draw_move(solver->advice.chances, at->move_count, &stream);
  }
  if (stop_kind(at->position.stop) == STOP_COMMIT)
    follow_advice(solver);
  solver->goal = has_goal ? solver->goal : solver->win;
  return true;
}

/* The states come first, and then the ties between the moves asked about. */
static bool work(skm_solver *solver, uint64_t steps) {
  bool done = false;
  if (!skm_solution_work(solver->solution, steps, &done))
    return false;
  if (done && !solver->solved) {
    solver->solved = true;
    if (!skm_solution_want_outlook(solver->solution) || !skm_solution_work(solver->solution, steps, &done))
      return false;
  }
  solver->ready = done && read_answer(solver);
  return solver->ready || !done;
}

skm_status skm_solver_work(skm_solver *solver, uint64_t steps, bool *done, skm_error *error) {
  if (!solver->asked) {
    skm_fail(&solver->failure, SKM_BAD_INPUT, NOWHERE, "the solver has no question to work on");
    skm_hint(&solver->failure, "call skm_solver_ask first");
  } else if (!solver->ready) {
    solver->asked = work(solver, steps);
  }
  *done = solver->ready;
  return skm_finish(solver->asked, &solver->failure, error);
}

double skm_solver_win(const skm_solver *solver, double *bound) {
  if (bound)
    *bound = solver->ready ? solver->win_bound : NAN;
  return solver->ready ? solver->win : NAN;
}

double skm_solver_goal(const skm_solver *solver, double *bound) {
  if (bound)
    *bound = solver->ready ? solver->goal_bound : NAN;
  return solver->ready ? solver->goal : NAN;
}

static double of_choice(const skm_solver *solver, const double *figures, int index) {
  return solver->ready && (uint32_t)index < solver->choice_count ? figures[index] : NAN;
}

double skm_solver_choice_win(const skm_solver *solver, int index) {
  return of_choice(solver, solver->advice.wins, index);
}

double skm_solver_choice_goal(const skm_solver *solver, int index) {
  return of_choice(solver, solver->advice.values, index);
}

double skm_solver_choice_chance(const skm_solver *solver, int index) {
  return of_choice(solver, solver->advice.chances, index);
}

int skm_solver_best(const skm_solver *solver) {
  return solver->ready ? solver->best : SKM_NONE;
}
