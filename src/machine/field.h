/* The instructions that change who is where and whose turn comes: places, waves and the timeline. Each is
 * called with `machine->pc` already past it. */
#ifndef SKM_MACHINE_FIELD_H
#define SKM_MACHINE_FIELD_H

#include "machine/machine.h"

Halt skm_run_swap(Machine *machine, const Instruction *in);
Halt skm_run_shift(Machine *machine, const Instruction *in);
void skm_enter_wave(Machine *machine, uint32_t wave);
Halt skm_pass_ticks(Machine *machine, const Instruction *in);

#endif
