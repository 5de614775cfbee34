/* A stat block on its way to a fighter that builds on the d20 rule book. */
#ifndef SKM_IMPORT_SRD_MONSTER_H
#define SKM_IMPORT_SRD_MONSTER_H

#include "import/srd/book.h"
#include "import/srd/effect.h"
#include "import/srd/stat_block.h"

typedef struct Bestiary {
  Draft *draft;
  RuleBook book;
  NameTable fighter_names, action_names, status_names, function_names; /* taken, by the book too */
  Text fighters, actions, statuses, functions;
  struct Monster *workspace; /* for each monster in turn; it is too large for a small stack */
} Bestiary;

typedef enum MonsterHook {
  ON_TURN,
  ON_TURN_END,
  ON_ANY_TURN,
  ON_ANY_TURN_END,
  BEFORE_DAMAGE,
  ON_FALL,
  ON_FALLEN_TURN,
  MONSTER_HOOKS
} MonsterHook;

/* One of a monster's actions: a single effect, a multiattack or a spell. */
typedef struct MonsterMove {
  FeatureKind kind;
  const char *name;
  const char *stem;     /* the name as a description would say it */
  const char *label;    /* of its action, once that is written */
  const char *function; /* by which another move makes it, once one does */
  MonsterEffect effect;
  const char *script;   /* that does the effect, to the fighter `foe` */
  const char *immunity; /* the status of those who have withstood it; or NULL */
  uint64_t parts;       /* of a multiattack: a bit for each move that it makes */
  const BookSpell *spell;
  const char *legality; /* its action's `if`, or NULL */
  const char *uses;     /* the stat that counts them; NULL if there is no limit */
  int stage;            /* from 1, for one of several that come in order; else 0 */
  double worth;         /* of a multiattack: without the parts that are not always possible */
  double best_worth;    /* with them */
} MonsterMove;

enum { MOST_MOVES = 64, MOST_SPELLS = 128, MOST_STATS = 600 };

/* Each Text has a line for each entry or statement. */
typedef struct Monster {
  Bestiary *bestiary;
  Draft *draft;
  StatBlock block;
  const char *name;
  NameTable stat_names, caveat_names;
  int stat_values[MOST_STATS]; /* numbered as their names are */
  int action_count;
  Text actions, caveats;
  Text first_rules; /* of its tactics: reactions and bonus actions */
  Text hooks[MONSTER_HOOKS];

  int caster_level;
  bool has_magic_weapons, has_heads;
  unsigned absorbs;      /* a bit for each type of damage that heals it */
  Harm sneak;            /* once a turn, while an ally stands; no dice for none */
  const Feature *charge; /* or NULL */

  MonsterMove moves[MOST_MOVES], spells[MOST_SPELLS];
  int move_count, spell_count;
} Monster;

/* What a list of monsters shows of one. */
typedef struct WrittenMonster {
  const char *name; /* in the bestiary */
  StatBlock block;
  Text caveats;
} WrittenMonster;

/* monster.c */

WrittenMonster skm_srd_write_monster(Bestiary *bestiary, Field entry);

/* `how` is empty, or a remark such as " (in part)". What has no bearing on a fight is passed over. */
void skm_srd_leave_out(Monster *monster, const char *name, const char *prose, const char *how);

/* A later value replaces an earlier one. */
void skm_srd_set_stat(Monster *monster, const char *name, int value);

/* Adds a stat whose name is close to `wanted`, and gives that name. */
const char *skm_srd_claim_stat(Monster *monster, const char *wanted, int value);

void skm_srd_add_hook(Monster *monster, MonsterHook hook, const char *script);

/* Starts the definition of an action of the monster, and gives its label. */
const char *skm_srd_start_action(Monster *monster, const char *name);
void skm_srd_add_key(Monster *monster, const char *key, const char *value); /* NULL adds nothing */

/* effect_write.c */

typedef struct EffectScript {
  const char *script; /* to the fighter `foe`, or for an area to the enemies; an attack's leaves its result in
                         `times` */
  const char *immunity;
} EffectScript;

/* Also writes the statuses and stats that it needs. */
EffectScript skm_srd_write_effect(Monster *monster, const char *name, const MonsterEffect *effect);

/* What must hold of `foe`, or NULL. */
const char *skm_srd_requirement(Draft *draft, const MonsterEffect *effect, const char *foe);

/* traits.c */
void skm_srd_read_traits(Monster *monster);
void skm_srd_read_reaction(Monster *monster, const Feature *reaction);

/* spells.c */

/* Adds the spells that a feature lists or names, and says whether it is about casting them. */
bool skm_srd_read_spells(Monster *monster, const Feature *feature);

/* Adds the rules for those that beat a routine of that worth. */
void skm_srd_write_spell_rules(Monster *monster, double routine, Text *rules);

/* moves.c */

/* NULL, and left out, past the limit. */
MonsterMove *skm_srd_add_move(Monster *monster, FeatureKind kind, const char *name);

/* In lower case, without a remark in brackets or a plural's s. */
const char *skm_srd_stem(Draft *draft, const char *name);

/* A call that makes the move against `foe`, and gives how it hit. */
const char *skm_srd_call_move(Monster *monster, MonsterMove *move, const char *foe);

/* Reads and writes all its actions. */
void skm_srd_write_moves(Monster *monster);

/* multiattack.c: adds a move for each way to make it. */
bool skm_srd_is_multiattack(const Feature *feature);
void skm_srd_read_multiattack(Monster *monster, const Feature *feature);

/* tactics.c */
Text skm_srd_write_tactics(Monster *monster);

/* A rule for the move's action, or for `label` in its place. `more` is further keys, or NULL. */
const char *skm_srd_rule(Monster *monster, const MonsterMove *move, const char *label, const char *condition,
                         const char *more);

/* legendary.c */
void skm_srd_write_legendary_actions(Monster *monster);

#endif
