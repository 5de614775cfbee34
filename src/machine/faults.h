/* Errors that depend on values. The compiler raises them where the values are known, and the machine, which
 * adds the state, where they are met. Each fills the error and returns false. */
#ifndef SKM_MACHINE_FAULTS_H
#define SKM_MACHINE_FAULTS_H

#include "machine/machine.h"

bool skm_fail_chance(skm_error *error, Place place, double chance);
bool skm_fail_count(skm_error *error, Place place, const char *what, double count, double most);
bool skm_fail_stored(skm_error *error, Place place, const char *stat, double value);
bool skm_fail_steps(skm_error *error, Place place);
bool skm_fail_swap(skm_error *error, Place place, const char *one, const char *other);
bool skm_fail_card(skm_error *error, Place place, const char *fighter, const char *card);

/* Rounds a roll's numbers down and checks them. No dice, or fewer, roll 0. */
bool skm_dice_check(DiceStyle style, double count, double sides, double detail, Dice *dice, Place place,
                    skm_error *error);
bool skm_between_check(double low, double high, Dice *die, double *base, Place place, skm_error *error);

/* Adds the round and the fighters' stats to the machine's error. */
Halt skm_machine_failed(const Machine *machine);

#endif
