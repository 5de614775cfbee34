/* Working a table out. Only tables.c needs this. */
#ifndef SKM_ODDS_EXACT_TABULATE_H
#define SKM_ODDS_EXACT_TABULATE_H

#include "odds/exact/tables.h"

Table *skm_tabulate(Tables *tables, StateKey key, bool all_moves);

/* Zeroed memory that lasts as long as the tables. */
void *skm_tables_allocate(Tables *tables, size_t size);

#endif
