/* Two versions of a fight, figure by figure. */
#ifndef SKM_ANALYSIS_COMPARE_H
#define SKM_ANALYSIS_COMPARE_H

#include "analysis/trial.h"

typedef struct Difference {
  const char *name;
  int figure; /* in the first version */
  double values[2];
  double change; /* the second less the first */
  double margin; /* a bound if both are solved, else half the width of the 95% interval; NaN if unknown */
} Difference;

/* Its names are borrowed from the definitions. */
typedef struct Comparison {
  Arena arena;
  Version versions[2];
  Certainty certainty[2];
  Difference *differences; /* the common figures in order, then the measures that both have */
  size_t count;
} Comparison;

/* Solves both, or else samples both on the same dice. The comparison must be freed even after a failure. */
bool skm_comparison_run(Comparison *comparison, const skm_definition *const definitions[2],
                        const char *const labels[2], const Request *request, skm_error *error);
void skm_comparison_free(Comparison *comparison);

/* Whether the change is more than noise. */
bool skm_difference_is_real(const Difference *difference);

#endif
