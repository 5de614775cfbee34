/* Zero-sum matrix games. The row player wants a high payoff and the column player a low one. */
#ifndef SKM_SOLVE_MATRIX_GAME_H
#define SKM_SOLVE_MATRIX_GAME_H

#include "solve/resources.h"

/* Start one as `(MatrixGame){.resources = resources}`. */
typedef struct MatrixGame {
  Resources *resources;
  uint32_t sizes[2];    /* rows, then columns */
  VEC(double) payoffs;  /* of row r and column c, at r + rows * c */
  VEC(double) mixes[2]; /* the answer */
  double held[2];       /* what each mix holds against any reply: at least, and at most */

  VEC(uint32_t) chosen[2]; /* the rows and columns of the game that the simplex is given */
  VEC(double) tableau;
  VEC(uint32_t) basis;
  uint64_t pivots; /* so far */
} MatrixGame;

/* Makes room for the caller to fill `payoffs`. */
bool skm_matrix_game_begin(MatrixGame *game, uint32_t rows, uint32_t columns);

/* Fills `mixes` and `held`. A saddle point is the first in each direction. */
bool skm_matrix_game_solve(MatrixGame *game);

/* What a side's mix, or one of its plans, holds against any reply. */
double skm_matrix_game_held(const MatrixGame *game, int side, const double *mix);
double skm_matrix_game_held_by_plan(const MatrixGame *game, int side, uint32_t plan);

void skm_matrix_game_free(MatrixGame *game);

#endif
