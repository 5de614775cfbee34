/* A compiled fight as text, for contributors. */
#ifndef SKM_MACHINE_DISASSEMBLE_H
#define SKM_MACHINE_DISASSEMBLE_H

#include "base/output.h"
#include "machine/fight.h"

/* Lists the cells of the state with their starting values, and then one program, an instruction a line. */
void skm_disassemble(const skm_fight *fight, Purpose purpose, Output *output);

#endif
