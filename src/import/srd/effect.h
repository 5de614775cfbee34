/* What one action or trait of a monster does: an attack, a saving throw, or one and then the other. */
#ifndef SKM_IMPORT_SRD_EFFECT_H
#define SKM_IMPORT_SRD_EFFECT_H

#include "import/fields.h"
#include "import/srd/prose.h"

/* Statuses of the rule book. Those before NAMED_CONDITIONS are found in a description by their names. */
typedef enum Condition {
  BLINDED,
  CHARMED,
  FRIGHTENED,
  INCAPACITATED,
  PARALYZED,
  POISONED,
  PRONE,
  RESTRAINED,
  STUNNED,
  UNCONSCIOUS,
  NAMED_CONDITIONS,
  DOMINATED = NAMED_CONDITIONS,
  SLOWED,
  UNHEALABLE,
  WEAKENED,
  CONDITIONS
} Condition;

extern const char *const skm_srd_conditions[CONDITIONS];

typedef struct SavingThrow {
  int ability, dc; /* a `dc` of 0 is none */
} SavingThrow;

/* What a hit, or a failed save, brings. */
typedef struct Consequence {
  Harms harms;
  unsigned conditions; /* a bit each */
  int turns;           /* that they last; 0 for the whole fight */
  bool counts_source_turns, ends_at_start;
  bool is_repeated, is_repeated_on_damage, repeat_is_hard; /* the save, to end them */
  unsigned next_conditions;                                /* that take their place if that save fails */
  bool is_web;                                             /* a hold that is worth an action to break */
  int escape_dc;                                           /* of a hold; or 0 */
  bool hold_restrains, holds_instead;                      /* the second: in place of the damage */
  bool swallows, swallows_only_held;
  Harm ongoing; /* each round, while the hold or the conditions last */
  SavingThrow ongoing_save;
  Harm wound;         /* hp lost each round, until it is healed */
  bool drains, feeds; /* lowers the maximum hp by the damage; heals the monster by it */
  int drained_type;   /* SKM_NONE for all the damage */
  bool drops, kills, petrifies;
} Consequence;

typedef enum Requirement {
  NEEDS_NOTHING,
  NEEDS_PRONE,
  NEEDS_FRIGHTENED,
  NEEDS_CHARMED,
  NEEDS_HELD,
  NEEDS_HELD_OR_HELPLESS
} Requirement;

typedef struct MonsterEffect {
  bool is_attack, is_ranged, triples_on_critical;
  bool borrows_attack; /* "makes one bite attack against..." */
  int attack_bonus;
  const char *charge;        /* what the description adds to a hit after a run-up; or NULL */
  Consequence hit;           /* with no attack, what simply happens */
  Harms harms_when_bloodied; /* a swarm's */

  SavingThrow save;
  bool is_magical, halves, grants_immunity;
  bool spares;       /* one whom it drops is stable */
  int only_up_to_hp; /* or 0 */
  Consequence failure;
  unsigned worse_conditions; /* on failing by 5 or more */

  int targets; /* of an area; 0 for one chosen target */
  int feet;    /* how far it reaches; 0 if that is not said */
  Requirement needs;
  bool avoids_held;
  int gullet, gullet_dc; /* the damage from inside that calls for a save to keep what it swallowed */
  Harm healing;
  bool heals_self;
  bool is_partial; /* its description says more than this */
} MonsterEffect;

/* effect_read.c */

/* `prose` is in lower case. */
MonsterEffect skm_srd_read_prose(Draft *draft, const char *prose);

/* effect_fields.c: the same, or where the prose gives nothing, from the fields that 5e-bits has beside it. */
MonsterEffect skm_srd_read_effect(Field action, const char *prose);

/* effect_write.c */

bool skm_srd_brings_something(const Consequence *consequence);
bool skm_srd_does_something(const MonsterEffect *effect);

/* Whether it does more than damage. */
bool skm_srd_hinders(const MonsterEffect *effect);

/* To rank it by: its mean damage if all goes well, doubled for an area or for putting its target out of
 * action. */
double skm_srd_worth(const MonsterEffect *effect);

#endif
