/* The insides of an skm_comparison. */
#ifndef SKM_ANALYSIS_COMPARE_H
#define SKM_ANALYSIS_COMPARE_H

#include "analysis/version.h"

typedef struct Comparison {
  skm_comparison result; /* first, so that a pointer to it is a pointer to the whole */
  Arena arena;
  Version versions[2]; /* in the end only their fights, which the names are borrowed from */
  ResultLabels labels;
  skm_difference *differences;
} Comparison;

#endif
