/* A reaction stops the fight in mid-action. So that the state is still all there is to know, the machine's
 * stack and the window's arguments move into its cells, and back when the fight goes on.
 *
 * The three programs put a call at different addresses, but give it one number and keep the same registers
 * across it. A state that one of them suspends is therefore a state of the other two. */
#ifndef SKM_MACHINE_SUSPEND_H
#define SKM_MACHINE_SUSPEND_H

#include "machine/machine.h"

/* Gives HALT_STOP, or HALT_FAILED if the calls do not fit. */
Halt skm_suspend(Machine *machine);

void skm_resume(Machine *machine);

/* Puts the window's arguments in their registers, and leaves the state as it is. */
void skm_load_window(Machine *machine);

#endif
