/* Pig, examples/push-your-luck.yaml, to a given goal. The table holds the chance of the player who starts a
 * turn, by the points that each still needs. */
#include "baseline.h"

#include <math.h>

enum { SIDES = 6 };

typedef struct Solver {
  int width;
  double *chances;
  double *by_pot;
} Solver;

static double *chance_of(const Solver *solver, int needs, int other_needs) {
  return solver->chances + (size_t)other_needs + (size_t)needs * (size_t)solver->width;
}

/* Improves one entry from the rest, and returns by how much it moved. */
static double improve(const Solver *solver, int needs, int other_needs) {
  const double *others = chance_of(solver, other_needs, needs);
  double *by_pot = solver->by_pot;
  for (int i = 0; i < SIDES; i++)
    by_pot[needs + i] = 1;
  for (int pot = needs - 1; pot >= 0; pot--) {
    double rolling = 1 - *others;
    for (int face = SIDES; face >= 2; face--)
      rolling += by_pot[pot + face];
    rolling *= 1.0 / (double)SIDES;
    double holding = pot > 0 ? 1 - others[-pot] : 0;
    by_pot[pot] = rolling > holding ? rolling : holding;
  }
  double *chance = chance_of(solver, needs, other_needs);
  double change = fabs(by_pot[0] - *chance);
  *chance = by_pot[0];
  return change;
}

int main(int count, char **words) {
  int goal = number_argument(count, words);
  size_t width = (size_t)goal + 1;
  Solver solver = {goal + 1, new_table(width * width), new_table(width + SIDES)};
  for (int needs = 1; needs <= goal; needs++)
    for (int other_needs = 1; other_needs <= needs; other_needs++)
      for (double change = 1; change > 1e-13;)
        change = improve(&solver, needs, other_needs) + improve(&solver, other_needs, needs);
  double win = *chance_of(&solver, goal, goal);
  free(solver.chances);
  free(solver.by_pot);
  return print_chance(win);
}
