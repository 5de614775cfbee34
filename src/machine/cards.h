/* The instructions that move cards. A pile has no order: it is a count for each kind of card, so a hand is
 * one state however it was drawn. Each is called with `machine->pc` already past it. */
#ifndef SKM_MACHINE_CARDS_H
#define SKM_MACHINE_CARDS_H

#include "machine/machine.h"

Halt skm_offer_cards(Machine *machine, const Instruction *in);
Halt skm_move_card(Machine *machine, const Instruction *in);
Halt skm_discard_hand(Machine *machine, const Instruction *in);
Halt skm_add_card(Machine *machine, const Instruction *in);

#endif
