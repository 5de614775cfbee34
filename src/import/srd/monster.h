/* A monster of the 5e SRD database, on its way to a bestiary. */
#ifndef SKM_IMPORT_SRD_MONSTER_H
#define SKM_IMPORT_SRD_MONSTER_H

#include "import/fields.h"
#include "import/spelling.h"

enum { STRENGTH, DEXTERITY, CONSTITUTION, INTELLIGENCE, WISDOM, CHARISMA, ABILITIES };
enum { BLUDGEONING, PIERCING, SLASHING, WEAPON_TYPES, DAMAGE_TYPES = 13 };
enum { BLINDED, FRIGHTENED, PARALYZED, POISONED, PRONE, RESTRAINED, STUNNED, UNCONSCIOUS, CONDITIONS };
enum { MOST_HARMS = 4, LARGEST_FIGURE = 9999, TURNS_A_MINUTE = 10, TURNS_AN_HOUR = 600 };

extern const char *const skm_srd_abilities[ABILITIES];
extern const char *const skm_srd_damage_types[DAMAGE_TYPES];
extern const char *const skm_srd_conditions[CONDITIONS];

/* `2d6 + 3` of a type; `dice` is 0 for a flat amount. */
typedef struct Harm {
  int dice, sides, bonus, type;
} Harm;

typedef struct Harms {
  Harm items[MOST_HARMS];
  int count;
} Harms;

/* What a failed saving throw brings. */
typedef struct Save {
  int ability, dc; /* a `dc` of 0 is no saving throw */
  bool is_magical;
  Harms harms;
  bool halves;         /* a success still takes half */
  unsigned conditions; /* a bit each */
  int turns;
  bool is_repeated; /* at the end of each turn, to end the conditions */
  bool kills;
  int only_up_to_hp; /* or 0 */
} Save;

/* What one action does. */
typedef struct Deed {
  bool is_attack, is_ranged;
  int attack_bonus;
  Harms harms, harms_when_bloodied; /* of a hit; a swarm has the second */
  int escape_dc;                    /* a hit restrains until this is met; or 0 */
  Save save;
  bool is_area;
  bool works_once; /* its targets are immune to it afterwards */
  int needs;       /* a condition that the target must have, or SKM_NONE */
  bool is_partial; /* its description says more than this */
} Deed;

/* What a monster's traits add to all its attacks. */
typedef struct Weapons {
  bool are_magical;
  Harm sneak; /* once a turn, while an ally stands; no dice for none */
} Weapons;

/* prose.c: descriptions, in lower case. */

/* With A to Z in lower case, on one line. */
const char *skm_srd_lower(Draft *draft, const char *text);

/* The first of `words` that `text` starts with, or SKM_NONE. */
int skm_srd_word_at(const char *text, const char *const *words, int count);

/* The number just after `phrase`, in digits or as a word up to ten; 0 if there is none. */
int skm_srd_number_after(const char *text, const char *phrase);

/* Reads `2d6+3` or `4`, and gives what follows it; NULL if there is neither. */
const char *skm_srd_read_dice(const char *text, Harm *harm);

Deed skm_srd_read_prose(Draft *draft, const char *prose);

/* deeds.c */

/* From an action's description, or else from its fields. */
Deed skm_srd_read_deed(Field action, const char *prose);

bool skm_srd_does_something(const Deed *deed);

/* To rank it by: its mean damage if all goes well, doubled if it covers an area or puts its target out of
 * action. */
double skm_srd_worth(const Deed *deed);

/* What it does to the fighter `foe`, or to all enemies if it is an area. */
const char *skm_srd_deed_script(Draft *draft, const Deed *deed, const char *foe, Weapons weapons);

typedef struct Bestiary {
  Draft *draft;
  NameTable fighter_names, action_names, function_names;
  Text fighters, actions, functions;
} Bestiary;

/* Each Text has a line for each entry or statement. */
typedef struct Monster {
  Bestiary *bestiary;
  Field entry;
  const char *name;
  Weapons weapons;
  int heads;
  Text stats, actions, tactics;
  Text on_turn, on_any_turn_end, before_damage, after_damage;
  Text left_out;
} Monster;

/* monster.c: adds one to the bestiary, and gives its name there. */
const char *skm_srd_write_monster(Bestiary *bestiary, Field entry);

/* `how` is empty, or a remark such as " (in part)". */
void skm_srd_leave_out(Monster *monster, const char *name, const char *how);

void skm_srd_add_stat(Monster *monster, const char *name, int value);

/* traits.c: its special abilities. */
void skm_srd_read_traits(Monster *monster);

/* moves.c: its actions, legendary actions and tactics. */
void skm_srd_write_moves(Monster *monster);

#endif
