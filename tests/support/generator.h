/* Small fights made up from a seed. Between them they use every key of the format, and all can be solved.
 * The param `size` multiplies everyone's hp. */
#ifndef SKM_TESTS_GENERATOR_H
#define SKM_TESTS_GENERATOR_H

#include "base/output.h"
#include <skirmish/fight.h>

/* Which sides play perfectly. The others have written or random tactics. */
typedef enum Players { NOBODY_CHOOSES, HEROES_CHOOSE, MONSTERS_CHOOSE, BOTH_CHOOSE } Players;

/* The fight file, in `bytes.items`, for the caller to `skm_output_free`. */
Output generate_fight_text(uint64_t seed, Players players);

/* The same, compiled. It ends the program if that fails. */
skm_fight *generate_fight(uint64_t seed, Players players);

#endif
