/* An RPG Maker project, as far as the fights in hand need it.
 *
 * An import has two passes. The first reads the fighters and follows them to every skill and state that can
 * come into play. The second writes those, and leaves out each rule that nothing in them sets off. */
#ifndef SKM_IMPORT_RPGMAKER_GAME_H
#define SKM_IMPORT_RPGMAKER_GAME_H

#include "import/fields.h"
#include "import/spelling.h"

/* The numbers in these enums are RPG Maker's own. */

enum { PARAM_HP, PARAM_MP, PARAM_ATK, PARAM_DEF, PARAM_MAT, PARAM_MDF, PARAM_AGI, PARAM_LUK, PARAMS };
enum { EX_HIT, EX_EVA, EX_CRI, EX_CEV, EX_MEV, EX_MRF, EX_CNT, EX_HRG, EX_MRG, EX_TRG, EX_PARAMS };
enum { SP_TGR, SP_GRD, SP_REC, SP_PHA, SP_MCR, SP_TCR, SP_PDR, SP_MDR, SP_PARAMS };
enum { FLAG_AUTO_BATTLE, FLAG_GUARD, FLAG_SUBSTITUTE, FLAG_PRESERVE_TP, FLAGS };
enum { KNOCKOUT = 1, ATTACK_SKILL = 1, GUARD_SKILL = 2, LARGEST_ID = 9999 };

typedef enum TraitCode {
  TRAIT_ELEMENT_RATE = 11,
  TRAIT_DEBUFF_RATE = 12,
  TRAIT_STATE_RATE = 13,
  TRAIT_STATE_RESIST = 14,
  TRAIT_PARAM = 21,
  TRAIT_EX_PARAM = 22,
  TRAIT_SP_PARAM = 23,
  TRAIT_ATTACK_ELEMENT = 31,
  TRAIT_ATTACK_STATE = 32,
  TRAIT_ATTACK_SPEED = 33,
  TRAIT_ATTACK_TIMES = 34,
  TRAIT_ATTACK_SKILL = 35,
  TRAIT_ADD_SKILL_TYPE = 41,
  TRAIT_SEAL_SKILL_TYPE = 42,
  TRAIT_ADD_SKILL = 43,
  TRAIT_SEAL_SKILL = 44,
  TRAIT_WEAPON_TYPE = 51,
  TRAIT_ARMOR_TYPE = 52,
  TRAIT_SEAL_EQUIP = 54,
  TRAIT_SLOT_TYPE = 55,
  TRAIT_ACTION_PLUS = 61,
  TRAIT_FLAG = 62
} TraitCode;

typedef enum EffectCode {
  EFFECT_RECOVER_HP = 11,
  EFFECT_RECOVER_MP = 12,
  EFFECT_GAIN_TP = 13,
  EFFECT_ADD_STATE = 21,
  EFFECT_REMOVE_STATE = 22,
  EFFECT_ADD_BUFF = 31,
  EFFECT_ADD_DEBUFF = 32,
  EFFECT_REMOVE_BUFF = 33,
  EFFECT_REMOVE_DEBUFF = 34,
  EFFECT_ESCAPE = 41,
  EFFECT_GROW = 42,
  EFFECT_LEARN_SKILL = 43,
  EFFECT_COMMON_EVENT = 44
} EffectCode;

typedef enum Scope {
  SCOPE_NONE,
  SCOPE_FOE,
  SCOPE_ALL_FOES,
  SCOPE_ONE_RANDOM_FOE,
  SCOPE_FOUR_RANDOM_FOES = 6,
  SCOPE_FRIEND,
  SCOPE_ALL_FRIENDS,
  SCOPE_FALLEN_FRIEND,
  SCOPE_ALL_FALLEN_FRIENDS,
  SCOPE_USER,
  SCOPE_ANY_FRIEND, /* this and the next: standing or not */
  SCOPE_EVERY_FRIEND,
  SCOPE_EVERYONE
} Scope;

typedef enum HitType { HIT_CERTAIN, HIT_PHYSICAL, HIT_MAGICAL } HitType;
typedef enum DamageType {
  NO_DAMAGE,
  HP_DAMAGE,
  MP_DAMAGE,
  HP_RECOVER,
  MP_RECOVER,
  HP_DRAIN,
  MP_DRAIN
} DamageType;
typedef enum Restriction {
  UNRESTRICTED,
  ATTACKS_FOE,
  ATTACKS_ANYONE,
  ATTACKS_FRIEND,
  CANNOT_MOVE
} Restriction;
typedef enum Removal { NEVER_ENDS, ENDS_AFTER_ACTION, ENDS_WITH_ROUND } Removal;
typedef enum Condition { ALWAYS, ON_TURN, ON_HP, ON_MP, ON_STATE, ON_PARTY_LEVEL, ON_SWITCH } Condition;

typedef struct Trait {
  int code, id;
  double value;
} Trait;

typedef struct Traits {
  Trait *items;
  int count;
} Traits;

/* What every entry of the database has. */
typedef struct Heading {
  int id;
  const char *name;
  const char *title; /* for messages: `skill 9 "Fire"` */
} Heading;

typedef struct State {
  Heading heading;
  const char *word; /* its name in scripts */
  Traits traits;
  Restriction restriction;
  Removal removal;
  int fewest_turns, most_turns;
  double wake_chance; /* that damage removes it */
  bool ends_on_restriction;
  bool rolled_twice; /* two traits of one fighter may add it to an attack */
  struct State *next;
} State;

typedef struct Effect {
  int code, id;
  double first, second;
} Effect;

/* A skill or an item. */
typedef struct Skill {
  Heading heading;
  const char *word, *label, *enemy_label; /* in scripts; as an action of heroes, and of enemies */
  bool is_item, is_consumed;
  int type, weapon_types[2];
  int mp_cost, tp_cost, tp_gain, speed, repeats;
  double success;
  Scope scope;
  HitType hit_type;
  DamageType damage_type;
  const char *formula;
  int element; /* -1 for the attack's */
  double variance;
  bool can_crit;
  Effect *effects;
  int effect_count;
  bool by_heroes, by_enemies, is_attack, is_learned_later;
  struct Skill *next;
} Skill;

typedef struct Class {
  const char *word;
  int levels;
  const char *curves[PARAMS]; /* a value a level, a line each */
  struct Class *next;
} Class;

/* A skill that a hero has from a level on, or an enemy's action pattern. */
typedef struct Use {
  Skill *skill;
  int level;
  int rating;
  Condition condition;
  double first, second;
} Use;

/* An actor, with its class and equipment, or an enemy. */
typedef struct Battler {
  Heading heading;
  const char *label;
  const char *remark; /* a hero's class and equipment */
  const Class *class; /* NULL for an enemy */
  int first_level, last_level;
  double params[PARAMS]; /* an enemy's own, or what a hero's equipment adds */
  Traits traits;
  Skill *attack;
  Use *uses;
  int use_count;
  struct Battler *next;
} Battler;

typedef enum Table { ACTORS, CLASSES, SKILLS, ITEMS, WEAPONS, ARMORS, ENEMIES, TROOPS, STATES, TABLES } Table;

typedef struct Game {
  Draft *draft;
  Field system, tables[TABLES];
  void **read[TABLES]; /* by ID, what has been made of each entry */
  bool is_mz, slip_kills;

  /* What is in play, in the order of its first use. */
  Battler *battlers, **battlers_end;
  Skill *skills, **skills_end;
  State *states, **states_end;
  Class *classes;

  /* What those make use of. */
  bool varies[PARAMS], is_buffed[PARAMS];
  bool counts_tp, revives, flees, confuses, interrupts, paralyses, has_other_attacks;
  bool adds_actions, attack_elements_matter;
  int most_action_traits; /* of one battler */
  NameTable trait_stats;  /* see skm_rm_stat */
  Text usual_stats;       /* those, with the values of a fighter that has no traits */
  NameTable settings;     /* the game's variables and switches, as params */

  /* Names that are taken. */
  NameTable fighter_names, action_names, skill_words, state_words, class_words, type_words;
} Game;

#define FOR_EACH(Type, item, first) for (Type *item = (first); item; item = item->next)

/* database.c: the files, and their skills and states. */

void skm_rm_open(Game *game, const char *folder);
void skm_rm_close(Game *game);

/* One more than the highest ID. */
int skm_rm_size(const Game *game, Table table);

/* Not given if there is no such entry. */
Field skm_rm_entry(const Game *game, Table table, int id);

/* Also lists the entry's note tags as left out. */
Heading skm_rm_heading(Game *game, Table table, int id);

/* Lists as left out that `user` names an entry which is not there. */
void skm_rm_omit_missing(Game *game, const char *user, Table table, int id);

Traits skm_rm_read_traits(Game *game, Field entry);

/* Each brings the entry into play. NULL if there is none, or it has no part in battle. */
Skill *skm_rm_use_skill(Game *game, Table table, int id, const char *user);
State *skm_rm_use_state(Game *game, int id, const char *user);

/* NULL unless it is in play. */
State *skm_rm_state(const Game *game, int id);
Skill *skm_rm_skill(const Game *game, int id);

/* The name of the param for a "variable" or "switch" of the game. */
const char *skm_rm_setting(Game *game, const char *kind, int id);

/* battlers.c: each brings one into play, and gives NULL only after a failure. The entry must exist. */

Battler *skm_rm_use_actor(Game *game, int id);
Battler *skm_rm_use_enemy(Game *game, int id);

/* traits.c: traits as stats. */

bool skm_rm_has_trait(Traits traits, TraitCode code, int id);
int skm_rm_count_traits(Traits traits, TraitCode code);
double skm_rm_param_rate(Traits traits, int param);

/* Ends the first pass: follows traits to their states, and notes what the game makes use of. */
void skm_rm_survey(Game *game);

/* `who.STAT` for the stat that stands for a trait; NULL if nothing in play has the trait. */
const char *skm_rm_stat(const Game *game, const char *who, TraitCode code, int id);

/* The same, or else the value for a fighter without the trait. */
const char *skm_rm_stat_or_usual(const Game *game, const char *who, TraitCode code, int id);

/* A line each: a fighter's stats, but for its parameters, and the entries of a state's `modify`. */
void skm_rm_add_trait_stats(Game *game, Text *lines, Traits traits);
void skm_rm_add_trait_changes(Game *game, Text *lines, Traits traits);

/* A parameter's name in the game, the stat that holds it before it is rounded, and its value in battle. */
const char *skm_rm_param_name(int param);
const char *skm_rm_param_stat(int param);
const char *skm_rm_param(const Game *game, const char *who, int param);

/* A formula for `value`, rounded and held within the limits of a parameter. */
const char *skm_rm_limited(const Game *game, const char *value, int param, bool is_hero);
double skm_rm_limit(const Game *game, double value, int param, bool is_hero);

/* states.c. A change is one call, or empty if it can have no effect. */

const char *skm_rm_has_state(const Game *game, const char *who, int id);
const char *skm_rm_add_state(Game *game, const char *who, int id, const char *user);
const char *skm_rm_remove_state(const Game *game, const char *who, int id);
const char *skm_rm_buff(Game *game, const char *who, int param, bool is_up, const char *turns);
const char *skm_rm_buff_status(const Game *game, int param, bool is_up);

/* Whether `who` is under a state with a restriction in that range; NULL if there is none. */
const char *skm_rm_restricted(const Game *game, const char *who, Restriction least, Restriction most);

void skm_rm_write_states(Game *game, Text *statuses, Text *functions);

/* hits.c: one hit of a skill by `a` on `b`. */

/* The chance that it lands; NULL if it is certain. */
const char *skm_rm_hit_chance(const Game *game, const Skill *skill);

/* The script for one that has landed. `drinker` gains what it drains. */
const char *skm_rm_hit_script(Game *game, const Skill *skill, const char *drinker);

/* actions.c */

/* When `self` is allowed the skill, and with `pays`, can also afford it; NULL for always. */
const char *skm_rm_usable(const Game *game, const Skill *skill, bool pays);

/* Statements in which `self` uses the skill on `victim`, with all its repeats. */
const char *skm_rm_strike(const Game *game, const Skill *skill, const char *victim);

/* A statement for a single hit, which nothing intercepts. */
const char *skm_rm_try(const Game *game, const Skill *skill, const char *user, const char *victim);

void skm_rm_write_skills(Game *game, Text *actions, Text *functions);

/* tactics.c: adds an enemy's `tactics`, and the hooks that they need. */
void skm_rm_write_tactics(Game *game, const Battler *enemy, Text *text);

/* Adds a line to `stats` for each that those hooks keep. */
void skm_rm_add_tactic_stats(Game *game, const Battler *enemy, Text *stats);

/* fighters.c */
void skm_rm_write_fighters(Game *game, Text *fighters);
void skm_rm_write_curves(Game *game, Text *functions);

/* rules.c: the engine's own rules. */

/* The scripts of the hooks that all fighters share, and the `order`. Empty where there is nothing to do. */
const char *skm_rm_start_script(const Game *game);
const char *skm_rm_round_end_script(const Game *game);
const char *skm_rm_order(const Game *game);

/* Adds those rules to `functions` that are called there or in `script`. */
void skm_rm_write_rules(Game *game, const char *script, Text *functions);

#endif
