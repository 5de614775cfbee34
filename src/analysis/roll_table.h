/* The insides of an skm_roll_table. */
#ifndef SKM_ANALYSIS_ROLL_TABLE_H
#define SKM_ANALYSIS_ROLL_TABLE_H

#include "analysis/plan.h"

typedef struct RollTable {
  skm_roll_table result; /* first, so that a pointer to it is a pointer to the whole */
  WorkPlan plan;         /* a sweep without a fight */
  const skm_axis *axes[MOST_AXES];
} RollTable;

#endif
