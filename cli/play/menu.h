/* Asks the person at the keyboard for a move. */
#ifndef SKIRMISH_CLI_PLAY_MENU_H
#define SKIRMISH_CLI_PLAY_MENU_H

#include "play/match.h"

/* The end of the input and Ctrl-C both quit. */
typedef enum Wish { WISH_MOVE, WISH_UNDO, WISH_QUIT } Wish;

/* Shows the chooser's actions and asks until it gets an answer. The person may turn `*hints` on or off. */
bool menu_ask(Match *match, bool *hints, Wish *wish, skm_choice *choice);

/* After a fight that was not won. */
bool menu_offer_undo(Call *call);

#endif
