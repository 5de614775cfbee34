/* The two sides of an imported fight: a party, and one encounter or a day of them. */
#ifndef SKM_IMPORT_SRD_ENCOUNTER_H
#define SKM_IMPORT_SRD_ENCOUNTER_H

#include "import/srd/monster.h"

enum { CLASS_COUNT = 12 };

extern const char *const skm_srd_classes[CLASS_COUNT];

/* party.c: adds the heroes of a text such as "fighter 5, Mira: wizard 5 ac=15", and gives their entries, a
 * line each. */
Text skm_srd_write_party(Bestiary *bestiary, const char *party);

/* encounter.c. Each adds the monsters that it names, from the file's list of them, and gives the top-level
 * keys that bring them into the fight. */
const char *skm_srd_write_encounter(Bestiary *bestiary, Field monsters, const char *const *wanted,
                                    size_t count);
const char *skm_srd_write_day(Bestiary *bestiary, Field monsters, const char *day);

/* Takes a count, as in `goblin x4`, off the end. `*count` is empty or such as " x4". */
const char *skm_srd_split_count(Draft *draft, const char *wanted, const char **count);

/* The next of the pieces that `separator` divides a text into, trimmed; `*text` is NULL after the last. */
const char *skm_srd_take_piece(Draft *draft, const char **text, char separator);

#endif
