/* The mana duel by minimax over the joint state, which knows nothing of races. */
#ifndef SKM_TESTS_MINIMAX_H
#define SKM_TESTS_MINIMAX_H

#include <skirmish/classic.h>

/* It takes a byte for every state, so it suits the judge's limits and little more. */
bool minimax_starter_wins(const skm_duelist *starter, const skm_duelist *other);

#endif
