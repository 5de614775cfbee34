/* Small fights made up from a seed, all of which can be solved. Between them they use every key that bears on
 * the rules, every target and every built-in function, as test_generator.c checks. The param `size`
 * multiplies everyone's hp, fighter 0 is `hero`, and the measures are its hp and the shared `herbs`. */
#ifndef SKM_TESTS_GENERATOR_H
#define SKM_TESTS_GENERATOR_H

#include "base/output.h"
#include <skirmish/fight.h>

enum { GENERATED_MOST_FIGHTERS = 8 };

/* Which sides play perfectly. The others have written or random tactics. */
typedef enum Players { NOBODY_CHOOSES, HEROES_CHOOSE, MONSTERS_CHOOSE, BOTH_CHOOSE } Players;

/* What can be added to the common keys, alone or mixed. */
typedef enum Mechanic {
  MECHANIC_RARE_KEYS, /* `like`, the chart, armour, the rule book and all the plain hooks */
  MECHANIC_GOAL,
  MECHANIC_TAGS, /* with `only`, `ends_turn`, `forbids`, `on_any_action` and `cancel` */
  MECHANIC_REACTIONS,
  MECHANIC_PLACES,
  MECHANIC_BENCH,
  MECHANIC_GROUPS, /* with `on_fallen_turn` */
  MECHANIC_CLOCKS,
  MECHANIC_CARDS,
  MECHANIC_WAVES,
  MECHANIC_DICE,
  MECHANIC_UNSEEN,   /* `choose: at_round_start`, where the order and the moves matter */
  MECHANIC_TIMELINE, /* it wins over MECHANIC_UNSEEN and `on_fallen_turn`, which it cannot stand beside */
  MECHANIC_COUNT
} Mechanic;

#define WITH(mechanic) (1U << (mechanic))

typedef enum FightShape {
  SHAPE_ANY,
  SHAPE_RACE,  /* one against one, where hp only goes down and nothing reads the round: for the solver's rows
                */
  SHAPE_MIRROR /* two against the same two, who commit at once and draw at random: for the samplers' streams
                */
} FightShape;

typedef struct FightRecipe {
  uint64_t seed;
  Players players;
  unsigned mechanics; /* WITH() of each */
  FightShape shape;
} FightRecipe;

/* A recipe for each seed: in turn each mechanic alone, and then as many mixes of two or three. Some get a
 * goal besides, and where both sides choose, a third choose unseen. */
FightRecipe generate_recipe(uint64_t seed, Players players);

/* The fight file, in `bytes.items`, for the caller to `skm_output_free`. */
Output generate_text_from(FightRecipe recipe);

/* The same, compiled. It ends the program if that fails. */
skm_fight *generate_fight_from(FightRecipe recipe);

/* With the common keys only, and three fighters at most. */
Output generate_fight_text(uint64_t seed, Players players);
skm_fight *generate_fight(uint64_t seed, Players players);

#endif
