/* Ways into the compiler beside skm_fight_compile. */
#ifndef SKM_COMPILE_COMPILE_H
#define SKM_COMPILE_COMPILE_H

#include "machine/fight.h"

/* As skm_fight_compile, and with a script of the first fighter's at the label `roll` unless that is NULL. */
skm_status skm_compile(const skm_definition *definition, const Node *roll, skm_fight **fight,
                       skm_error *error);

/* A formula or script over dice and `count` named numbers, as a fight in which only the label `roll` matters.
 * Run that from the fight's start, and it answers with the value. NULL on failure. */
skm_fight *skm_compile_roll(const char *text, const char *const *names, const double *values, int count,
                            const skm_allocator *allocator, skm_error *error);

#endif
