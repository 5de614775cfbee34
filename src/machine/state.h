/* The insides of a game's state. */
#ifndef SKM_MACHINE_STATE_H
#define SKM_MACHINE_STATE_H

#include "machine/machine.h"

typedef struct MadeMove {
  int fighter;
  skm_choice choice;
} MadeMove;

/* The last stop before a reaction, and the moves since. A save holds these in place of the calls under way,
 * which mean nothing to a patched fight or a later version. */
typedef struct Checkpoint {
  double *cells;
  Position position;
  VEC(MadeMove) moves;
} Checkpoint;

struct skm_state {
  Machine *machine; /* its cells and position are the state; its `moves` are the current choices */
  EventLog log, earlier_log;
  double *earlier_cells; /* to roll a failed step back */
  Checkpoint checkpoint; /* only at a reaction, as is the window */
  skm_window window;
  skm_error failure;
};

/* Call after writing the machine's cells and position by hand. Works out the derived cells and the choices;
 * false, with `state->failure`, on a script error. */
bool skm_state_settle(skm_state *state);

static inline bool state_is_reacting(const skm_state *state) {
  return stop_kind(state->machine->position.stop) == STOP_REACTION;
}

/* Where a state keeps a stat (a shared one for SKM_NONE) or a cooldown; NO_CELL if it never changes. */
Cell skm_stat_cell(const skm_fight *fight, int fighter, int stat);
Cell skm_cooldown_cell(const skm_fight *fight, int fighter, int action);

/* NULL unless the fighter can get the status. */
const StatusColumn *skm_status_column(const skm_fight *fight, int fighter, int status);

/* Whether scripts or rules count on the stat being a whole number. */
bool skm_stat_is_whole(const skm_fight *fight, int fighter, int stat);

#endif
