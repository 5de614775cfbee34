/* The exact distribution of a formula or script over dice, such as `4d6dl1` or `d20 + bonus >= 15`. */
#ifndef SKIRMISH_ROLL_H
#define SKIRMISH_ROLL_H

#include <skirmish/common.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skm_roll_options {
  size_t size;              /* sizeof(skm_roll_options) */
  const char *const *names; /* `count` names that the formula may read, */
  const double *values;     /* and the value of each */
  int count;
  uint64_t memory; /* the most bytes that it may take; default 1 GiB */
  const skm_allocator *allocator;
  skm_progress_fn progress;
  void *progress_context;
} skm_roll_options;

/* Frozen. */
typedef struct skm_roll_value {
  double value;
  double chance;
  double at_least; /* the chance of this value or a higher one */
} skm_roll_value;

/* Any thread may read it. Its figures are right to nine digits or more, and a chance is 1 only if it is sure.
 */
typedef struct skm_roll {
  double mean, deviation;
  int count;
  const skm_roll_value *values; /* every one that can come up, lowest first */
} skm_roll;

/* Fails on a mistake in the formula, and with SKM_OVER_LIMIT past `memory` or some ten seconds' work. */
SKM_API skm_status skm_roll_compute(const char *formula, const skm_roll_options *options, skm_roll **roll,
                                    skm_error *error);

SKM_API void skm_roll_free(skm_roll *roll);

#ifdef __cplusplus
}
#endif
#endif
