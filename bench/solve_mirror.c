/* fights/mirror.yaml at a given size. The sides are alike, so one table holds the mover's chance of losing,
 * by both fighters' kits and hp. Hp counts from 0 for 1.
 *
 * It settles the loop of two misses by algebra. */
#include "baseline.h"

/* A kit is the fireballs left times FIREBALL, plus the potions left. */
enum { POTION = 1, FIREBALL = 3, KITS = 9 };

typedef struct Fighter {
  int kit, hp;
} Fighter;

typedef struct Solver {
  int size, stride;
  Attack sword, fireball;
  double *losses; /* before each row are the columns of a fallen mover */
} Solver;

static double *loss_of(const Solver *solver, Fighter mover, Fighter other) {
  int row = (mover.kit * KITS + other.kit) * solver->size + other.hp;
  return solver->losses + (size_t)row * (size_t)solver->stride + MOST_DAMAGE + mover.hp;
}

static double larger(double one, double other) {
  return one > other ? one : other;
}

/* The mover's chance from the sword's hits alone, and from the best other move. */
typedef struct Options {
  double hits, otherwise;
} Options;

static inline Options options_of(const Solver *solver, Fighter mover, Fighter other) {
  Options options = {after_hits(&solver->sword, loss_of(solver, other, mover), 1), 0};
  if (mover.kit >= FIREBALL)
    options.otherwise =
        after_hits(&solver->fireball, loss_of(solver, other, (Fighter){mover.kit - FIREBALL, mover.hp}), 1);
  if (mover.kit % FIREBALL >= POTION) {
    Fighter healed = {mover.kit - POTION, smaller(mover.hp + solver->size / 3, solver->size - 1)};
    options.otherwise = larger(options.otherwise, *loss_of(solver, other, healed));
  }
  return options;
}

/* Two misses lead back to the same state, so the two movers' chances are solved together. */
static inline void solve_pair(const Solver *solver, Fighter one, Fighter other) {
  Options ones = options_of(solver, one, other);
  Options others = options_of(solver, other, one);
  double miss = solver->sword.miss;
  double both_swing = (ones.hits + miss * (1 - others.hits - miss)) / (1 - miss * miss);
  double only_one_swings = ones.hits + miss * (1 - others.otherwise);
  double win = larger(ones.otherwise, both_swing < only_one_swings ? both_swing : only_one_swings);
  *loss_of(solver, one, other) = 1 - win;
  *loss_of(solver, other, one) = 1 - larger(others.otherwise, others.hits + miss * (1 - win));
}

int main(int count, char **words) {
  int size = number_argument(count, words);
  Solver solver = {size, MOST_DAMAGE + size, .sword.miss = 1, .fireball.miss = 1};
  add_roll(&solver.sword, 0.85, 1, 8, 4);
  add_roll(&solver.fireball, 1, 3, 6, 4);
  size_t rows = (size_t)size * KITS * KITS;
  solver.losses = new_table(rows * (size_t)solver.stride);
  for (size_t row = 0; row < rows; row++)
    for (size_t i = 0; i < MOST_DAMAGE; i++)
      solver.losses[row * (size_t)solver.stride + i] = 1;
  for (int kit = 0; kit < KITS; kit++)
    for (int other_kit = 0; other_kit <= kit; other_kit++)
      for (int hp = 0; hp < size; hp++)
        for (int other_hp = 0; other_hp < size; other_hp++)
          solve_pair(&solver, (Fighter){kit, hp}, (Fighter){other_kit, other_hp});
  Fighter fresh = {KITS - 1, size - 1};
  double win = 1 - *loss_of(&solver, fresh, fresh);
  free(solver.losses);
  return print_chance(win);
}
