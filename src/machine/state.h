/* The insides of a game's state. */
#ifndef SKM_MACHINE_STATE_H
#define SKM_MACHINE_STATE_H

#include "machine/machine.h"

struct skm_state {
  Machine *machine; /* its cells and position are the state; its `moves` are the current choices */
  EventLog log, earlier_log;
  double *earlier_cells; /* to roll a failed step back */
  skm_error failure;
};

/* Call after writing the machine's cells and position by hand. Works out the derived cells and the choices;
 * false, with `state->failure`, on a script error. */
bool skm_state_settle(skm_state *state);

/* Where a state keeps a stat (a shared one for SKM_NONE) or a cooldown; NO_CELL if it never changes. */
Cell skm_stat_cell(const skm_fight *fight, int fighter, int stat);
Cell skm_cooldown_cell(const skm_fight *fight, int fighter, int action);

/* NULL unless the fighter can get the status. */
const StatusColumn *skm_status_column(const skm_fight *fight, int fighter, int status);

/* Whether scripts or rules count on the stat being a whole number. */
bool skm_stat_is_whole(const skm_fight *fight, int fighter, int stat);

#endif
