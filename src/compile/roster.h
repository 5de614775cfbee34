/* What is settled before any code is written: who fights, and the numbers that they start with. */
#ifndef SKM_COMPILE_ROSTER_H
#define SKM_COMPILE_ROSTER_H

#include "compile/compiler.h"

/* roster.c */

void skm_make_roster(Compiler *c);

/* The fighter that a NODE_FIGHTER names. */
uint32_t skm_named_fighter(Compiler *c, const Node *node);

/* caveats.c: gathers those of whatever takes part, once the last pass knows which statuses can occur. */
void skm_gather_caveats(Compiler *c);

/* starting.c. `place` is where the number is asked for. */

double skm_param(Compiler *c, uint32_t param, const Place *place);
double skm_starting_stat(Compiler *c, uint32_t fighter, uint32_t stat, const Place *place);
void skm_work_out_stats(Compiler *c);

/* Made on first use for a stat that nobody in the fight states. NULL on failure. */
StatColumn *skm_stat_column(Compiler *c, uint32_t stat);

/* Gives every fighter these uses of a stat that the rules themselves work on. */
void skm_keep_stat(Compiler *c, uint32_t stat, unsigned uses);

/* Of a stat that the fighter states. */
const Node *skm_stated_formula(const Compiler *c, uint32_t fighter, uint32_t stat);

/* The stat max_X of a stat X, if the fighter states it; else SKM_NONE. */
int skm_stated_maximum(const Compiler *c, uint32_t fighter, uint32_t stat);

/* Says why a stat from a sheet holds no number. */
void skm_fail_unreadable_stat(const Compiler *c, skm_error *error, uint32_t fighter, uint32_t stat);

/* Once it is known which stats change: checks that those start whole. */
void skm_check_changing_stats(Compiler *c);

#endif
