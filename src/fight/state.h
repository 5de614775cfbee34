/* The insides of a game's state. */
#ifndef SKM_FIGHT_STATE_H
#define SKM_FIGHT_STATE_H

#include "fight/machine.h"

struct skm_state {
  Machine *machine; /* its cells and position are the state; its `moves` are the current choices */
  EventLog log, earlier_log;
  double *earlier_cells; /* to roll a failed step back */
  skm_error failure;
};

/* Call after writing the machine's cells and position by hand. Works out the derived cells and the choices;
 * false, with `state->failure`, on a script error. */
bool skm_state_settle(skm_state *state);

#endif
