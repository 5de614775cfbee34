/* Working a table out. Only tables.c needs this. */
#ifndef SKM_SOLVE_TABULATE_H
#define SKM_SOLVE_TABULATE_H

#include "solve/tables.h"

TransitionTable *skm_tabulate(Tables *tables, StateKey key, bool all_moves);

/* Zeroed memory that lasts as long as the tables. */
void *skm_tables_allocate(Tables *tables, size_t size);

#endif
