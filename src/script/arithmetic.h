/* A formula's arithmetic, shared by the compiler's folding and the machine. Numbers within TOLERANCE are
 * equal, so that sums come out as they do with a pencil. */
#ifndef SKM_SCRIPT_ARITHMETIC_H
#define SKM_SCRIPT_ARITHMETIC_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define TOLERANCE 1e-9

/* A chance this close to 0 or 1 is only the rounding of one that is certain, as in 100% - 85% - 15%. */
#define NEGLIGIBLE_CHANCE 1e-15

static inline bool numbers_equal(double a, double b) {
  return fabs(a - b) <= TOLERANCE;
}

static inline bool number_less(double a, double b) {
  return b - a > TOLERANCE;
}

/* Without floor(), which is a slow call on processors that have no instruction for it. */
static inline double round_down(double x) {
  if (!(fabs(x) < 0x1p52))
    return x;
  x += TOLERANCE;
  int64_t whole = (int64_t)x;
  if (x >= 0)
    return (double)whole;
  return (double)(whole - ((double)whole > x));
}

static inline double round_up(double x) {
  return 0 - round_down(-x);
}

static inline double round_nearest(double x) {
  return round_down(x + 0.5);
}

/* With the sign of the divisor, which is not 0. */
static inline double remainder_of(double x, double divisor) {
  double rest = fmod(x, divisor);
  if (rest != 0 && (rest < 0) != (divisor < 0))
    rest += divisor;
  return numbers_equal(rest, 0) || numbers_equal(rest, divisor) ? 0 : rest;
}

static inline double smaller(double a, double b) {
  return a < b ? a : b;
}

static inline double larger(double a, double b) {
  return a > b ? a : b;
}

#endif
