/* The double oracle method (McMahan, Gordon and Blum). It starts from each side's safest plan, which is the
 * answer if they meet in a saddle point. Otherwise it solves the game of the plans so far by a dense simplex,
 * adds each side's best reply to the other's mix, and stops when neither is new.
 *
 * Nothing rests on the simplex being right: `held` is worked out afresh from the mixes and the whole matrix.
 */
#include "solve/matrix_game.h"

#include "script/arithmetic.h"
#include <string.h>

/* Of payoffs that are scaled to lie between 1 and 2. */
#define LEAST_GAIN 1e-15
#define LEAST_PIVOT 1e-11

/* A chance below this is left over from rounding. In a loop, a patient enemy could wait for it. */
#define LEAST_CHANCE 1e-13

bool skm_matrix_game_begin(MatrixGame *game, uint32_t rows, uint32_t columns) {
  Resources *resources = game->resources;
  ASSERT(rows > 0 && columns > 0);
  game->sizes[0] = rows;
  game->sizes[1] = columns;
  return RESIZE(resources, game->payoffs, (size_t)rows * columns) &&
         RESIZE(resources, game->mixes[0], rows) && RESIZE(resources, game->mixes[1], columns) &&
         RESERVE(resources, game->chosen[0], rows) && RESERVE(resources, game->chosen[1], columns);
}

void skm_matrix_game_free(MatrixGame *game) {
  Resources *resources = game->resources;
  if (!resources)
    return;
  for (int side = 0; side < 2; side++) {
    RELEASE(resources, game->mixes[side]);
    RELEASE(resources, game->chosen[side]);
  }
  RELEASE(resources, game->payoffs);
  RELEASE(resources, game->tableau);
  RELEASE(resources, game->basis);
}

static double payoff(const MatrixGame *game, int side, uint32_t own, uint32_t other) {
  return game->payoffs
      .items[side == 0 ? own + (size_t)game->sizes[0] * other : other + (size_t)game->sizes[0] * own];
}

static bool is_worse(int side, double one, double other) {
  return side == 0 ? one < other : one > other;
}

double skm_matrix_game_held_by_plan(const MatrixGame *game, int side, uint32_t plan) {
  double held = payoff(game, side, plan, 0);
  for (uint32_t reply = 1; reply < game->sizes[!side]; reply++)
    held = (side == 0 ? smaller : larger)(held, payoff(game, side, plan, reply));
  return held;
}

/* Dividing by the sum of the chances keeps a sure payoff exact. */
static uint32_t best_reply(const MatrixGame *game, int side, const double *mix, double *held) {
  uint32_t best = 0;
  for (uint32_t reply = 0; reply < game->sizes[!side]; reply++) {
    double mean = 0;
    double total = 0;
    for (uint32_t plan = 0; plan < game->sizes[side]; plan++) {
      mean += mix[plan] * payoff(game, side, plan, reply);
      total += mix[plan];
    }
    if (reply == 0 || is_worse(side, mean / total, *held)) {
      best = reply;
      *held = mean / total;
    }
  }
  return best;
}

double skm_matrix_game_held(const MatrixGame *game, int side, const double *mix) {
  double held = 0;
  best_reply(game, side, mix, &held);
  return held;
}

static void start_safest(MatrixGame *game, int side) {
  uint32_t safest = 0;
  for (uint32_t plan = 0; plan < game->sizes[side]; plan++) {
    double held = skm_matrix_game_held_by_plan(game, side, plan);
    if (plan == 0 || is_worse(side, game->held[side], held)) {
      safest = plan;
      game->held[side] = held;
    }
    game->mixes[side].items[plan] = 0;
  }
  game->mixes[side].items[safest] = 1;
  game->chosen[side].items[0] = safest;
  game->chosen[side].count = 1;
}

/* The linear program: the greatest sum of the columns' weights at which no row pays over 1. A line of the
 * tableau has those weights, a slack for each row, and then its bound; the last line is the objective. */
typedef struct Tableau {
  double *cells;
  uint32_t *basis;
  size_t rows, columns, width;
} Tableau;

static void fill_tableau(const MatrixGame *game, const Tableau *tableau) {
  double low = INFINITY;
  double high = -INFINITY;
  memset(tableau->cells, 0, (tableau->rows + 1) * tableau->width * sizeof(double));
  for (size_t row = 0; row < tableau->rows; row++)
    for (size_t column = 0; column < tableau->columns; column++) {
      double entry = payoff(game, 0, game->chosen[0].items[row], game->chosen[1].items[column]);
      tableau->cells[row * tableau->width + column] = entry;
      low = smaller(low, entry);
      high = larger(high, entry);
    }
  for (size_t row = 0; row < tableau->rows; row++) {
    double *line = tableau->cells + row * tableau->width;
    for (size_t column = 0; column < tableau->columns; column++)
      line[column] = 1 + (high > low ? (line[column] - low) / (high - low) : 0);
    line[tableau->columns + row] = line[tableau->width - 1] = 1;
    tableau->basis[row] = (uint32_t)(tableau->columns + row);
  }
  for (size_t column = 0; column < tableau->columns; column++)
    tableau->cells[tableau->rows * tableau->width + column] = -1;
}

/* The row whose bound is met first, and of those the one with the largest pivot. `rows` if there is none. */
static size_t leaving_row(const Tableau *tableau, size_t column) {
  size_t best = tableau->rows;
  double least = INFINITY;
  for (size_t row = 0; row < tableau->rows; row++) {
    const double *line = tableau->cells + row * tableau->width;
    if (line[column] < LEAST_PIVOT)
      continue;
    double ratio = larger(line[tableau->width - 1], 0) / line[column];
    if (ratio < least - LEAST_GAIN ||
        (ratio <= least + LEAST_GAIN && line[column] > tableau->cells[best * tableau->width + column])) {
      best = row;
      least = ratio;
    }
  }
  return best;
}

static void pivot(const Tableau *tableau, size_t row, size_t column) {
  double *own = tableau->cells + row * tableau->width;
  double divisor = own[column];
  for (size_t i = 0; i < tableau->width; i++)
    own[i] /= divisor;
  for (size_t other = 0; other <= tableau->rows; other++) {
    double *line = tableau->cells + other * tableau->width;
    double factor = other == row ? 0 : line[column];
    for (size_t i = 0; factor != 0 && i < tableau->width; i++)
      line[i] -= factor * own[i];
  }
  tableau->basis[row] = (uint32_t)column;
}

/* Dantzig's rule. The limit on steps is what ends a cycle of degenerate pivots. */
static uint64_t run_simplex(const Tableau *tableau) {
  const double *objective = tableau->cells + tableau->rows * tableau->width;
  uint64_t steps = 0;
  for (; steps < 20 * tableau->width; steps++) {
    size_t column = 0;
    for (size_t i = 1; i + 1 < tableau->width; i++)
      column = objective[i] < objective[column] ? i : column;
    size_t row = objective[column] < -LEAST_GAIN ? leaving_row(tableau, column) : tableau->rows;
    if (row == tableau->rows)
      break;
    pivot(tableau, row, column);
  }
  return steps;
}

static void normalize(double *mix, uint32_t count, uint32_t fallback) {
  double total = 0;
  for (uint32_t i = 0; i < count; i++)
    total += mix[i] = mix[i] > LEAST_CHANCE ? mix[i] : 0;
  if (total == 0)
    total = mix[fallback] = 1;
  for (uint32_t i = 0; i < count; i++)
    mix[i] /= total;
}

static bool solve_chosen(MatrixGame *game) {
  Tableau tableau = {.rows = game->chosen[0].count, .columns = game->chosen[1].count};
  tableau.width = tableau.rows + tableau.columns + 1;
  size_t size = (tableau.rows + 1) * tableau.width;
  if (!RESERVE(game->resources, game->tableau, size) || !RESERVE(game->resources, game->basis, tableau.rows))
    return false;
  tableau.cells = game->tableau.items;
  tableau.basis = game->basis.items;
  fill_tableau(game, &tableau);
  uint64_t steps = run_simplex(&tableau);
  game->pivots += steps;
  for (int side = 0; side < 2; side++)
    memset(game->mixes[side].items, 0, game->sizes[side] * sizeof(double));
  for (size_t row = 0; row < tableau.rows; row++) {
    game->mixes[0].items[game->chosen[0].items[row]] =
        tableau.cells[tableau.rows * tableau.width + tableau.columns + row];
    if (tableau.basis[row] < tableau.columns)
      game->mixes[1].items[game->chosen[1].items[tableau.basis[row]]] =
          tableau.cells[(row + 1) * tableau.width - 1];
  }
  for (int side = 0; side < 2; side++)
    normalize(game->mixes[side].items, game->sizes[side], game->chosen[side].items[0]);
  return spend(game->resources, (steps + 1) * size / 2);
}

static bool add_reply(MatrixGame *game, int side) {
  uint32_t reply = best_reply(game, side, game->mixes[side].items, &game->held[side]);
  for (size_t i = 0; i < game->chosen[!side].count; i++)
    if (game->chosen[!side].items[i] == reply)
      return false;
  game->chosen[!side].items[game->chosen[!side].count++] = reply;
  return true;
}

bool skm_matrix_game_solve(MatrixGame *game) {
  start_safest(game, 0);
  start_safest(game, 1);
  while (spend(game->resources, 2 * game->payoffs.count)) {
    if (game->held[0] >= game->held[1])
      return true;
    bool has_new_column = add_reply(game, 0);
    bool has_new_row = add_reply(game, 1);
    if (!(has_new_row || has_new_column) || game->held[0] >= game->held[1])
      return true;
    if (!solve_chosen(game))
      return false;
    for (int side = 0; side < 2; side++)
      game->held[side] = skm_matrix_game_held(game, side, game->mixes[side].items);
  }
  return false;
}
