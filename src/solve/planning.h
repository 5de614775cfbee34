/* The start of a round under `choose: at_round_start`, where fighters commit to plans one after another and
 * none may see an enemy's. Nothing is drawn or changed between commitments, and no plan bears on which moves
 * are legal. So the perfect players' commitments are one step, whose moves are their joint plans.
 *
 * A joint plan is numbered in mixed radix. Each perfect player has a digit, the number of its own move, and
 * the first to commit has the lowest. The heroes commit first, so their digits together are the row. */
#ifndef SKM_SOLVE_PLANNING_H
#define SKM_SOLVE_PLANNING_H

#include "solve/policy.h"

/* Where the digit of the fighter that is choosing lies in a joint plan. */
typedef struct PlanDigit {
  uint32_t base;   /* the place value of its side's first digit */
  uint32_t stride; /* that of its own, over `base` */
  uint32_t made;   /* its side's earlier digits, over `base` */
  uint32_t count;  /* of its moves */
} PlanDigit;

static inline uint32_t digit_of(PlanDigit digit, uint32_t plan) {
  return plan / digit.base / digit.stride % digit.count;
}

static inline bool plan_agrees(PlanDigit digit, uint32_t plan) {
  return plan / digit.base % digit.stride == digit.made;
}

static inline skm_side side_of(const skm_fight *fight, Stop stop) {
  return fight->fighters[stop_fighter(stop)].about.side;
}

/* Puts `machine` at the first commitment of the round in which `at` is committing; they may be one. It
 * commits in the order of its own seating, and must pause at every stop. */
bool skm_rewind_plans(Machine *machine, const Machine *at);

/* The number, among the moves that `machine` has listed, of its chooser's plan in `at`. */
uint32_t skm_plan_made(const Machine *machine, const Machine *at);

/* Makes a listed move and runs to the next commitment, of which there must be one. */
bool skm_commit_to(Machine *machine, uint32_t move);

/* Runs a machine that is rewound up to the perfect chooser of `at`. Its allies plan as they did there. */
bool skm_find_digit(Machine *machine, const Machine *at, PlanDigit *digit);

/* The chance of each of that chooser's moves, given its allies' plans. False, with all at 0, if the mix has
 * no place for those. */
bool skm_digit_chances(Mix mix, PlanDigit digit, double *chances);

/* Draws a number by its chance. */
uint32_t skm_draw_move(const double *chances, uint32_t count, uint64_t *stream);

#endif
