/* The policy as CSV: a row for each state in which a perfect player has a real choice. */
#ifndef SKM_ANALYSIS_STRATEGY_POLICY_TABLE_H
#define SKM_ANALYSIS_STRATEGY_POLICY_TABLE_H

#include "base/output.h"
#include "machine/machine.h"

/* The cells of a row that say who is choosing and in what state, each followed by a comma. */
void skm_put_policy_state(Output *out, const Machine *machine);

#endif
