/* The entries of an RPG Maker database, as the importer keeps them. */
#ifndef SKM_IMPORT_RPGMAKER_ENTRIES_H
#define SKM_IMPORT_RPGMAKER_ENTRIES_H

#include "import/draft.h"

/* The numbers in these enums are RPG Maker's own. */

enum { PARAM_HP, PARAM_MP, PARAM_ATK, PARAM_DEF, PARAM_MAT, PARAM_MDF, PARAM_AGI, PARAM_LUK, PARAMS };
enum { EX_HIT, EX_EVA, EX_CRI, EX_CEV, EX_MEV, EX_MRF, EX_CNT, EX_HRG, EX_MRG, EX_TRG, EX_PARAMS };
enum { SP_TGR, SP_GRD, SP_REC, SP_PHA, SP_MCR, SP_TCR, SP_PDR, SP_MDR, SP_PARAMS };
enum { FLAG_AUTO_BATTLE, FLAG_GUARD, FLAG_SUBSTITUTE, FLAG_PRESERVE_TP, FLAGS };
enum { KNOCKOUT = 1, ATTACK_SKILL = 1, GUARD_SKILL = 2, LARGEST_ID = 9999, BATTLE_MEMBERS = 4 };

/* In a timed battle, the frames that the fastest hero's gauge takes to fill, by whether time stops for menus.
 */
enum { ACTIVE_FRAMES = 240, WAITING_FRAMES = 60 };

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
  TRAIT_LOCK_EQUIP = 53,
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

typedef enum SkillScope {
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
} SkillScope;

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
typedef enum PatternCondition {
  ALWAYS,
  ON_TURN,
  ON_HP,
  ON_MP,
  ON_STATE,
  ON_PARTY_LEVEL,
  ON_SWITCH
} PatternCondition;

typedef enum PointKind { POINTS_HP, POINTS_MP, POINTS_TP, POINTS_KINDS } PointKind;

/* How far something that is left out can move the odds, worst first. */
typedef enum Severity {
  SEVERITY_DECISIVE, /* it surely happens in the fight */
  SEVERITY_LIKELY,
  SEVERITY_POSSIBLE,
  SEVERITY_SLIGHT,
  SEVERITY_NONE /* the engine does the same; it is listed, but is no caveat */
} Severity;

typedef struct RmTrait {
  int code, id;
  double value;
} RmTrait;

typedef struct RmTraits {
  RmTrait *items;
  int count;
} RmTraits;

/* What every entry of the database has. */
typedef struct Heading {
  int id;
  const char *name;
  const char *title; /* for messages: `skill 9 "Fire"` */
} Heading;

typedef struct State {
  Heading heading;
  const char *word; /* its name in scripts */
  RmTraits traits;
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
  const char *action_name;                /* `label` without its quotes */
  bool is_item, is_consumed;
  bool is_in_menu; /* it can be used outside battle too */
  int type, weapon_types[2];
  int mp_cost, tp_cost, tp_gain, speed, repeats;
  double success;
  SkillScope scope;
  HitType hit_type;
  DamageType damage_type;
  const char *formula;
  int element; /* -1 for the attack's */
  double variance;
  bool can_crit;
  Effect *effects;
  int effect_count;
  bool by_heroes, by_enemies, is_attack, is_learned_later;
  bool is_scripted; /* it has a function `use_NAME`, for when it is forced or cast */
  struct Skill *next;
} Skill;

typedef struct Class {
  const char *word;
  int levels;
  const char *curves[PARAMS]; /* a value a level, a line each */
  struct Class *next;
} Class;

/* A skill that a hero has from a level on, or an enemy's action pattern. */
typedef struct SkillUse {
  Skill *skill;
  int level;
  int rating;
  PatternCondition condition;
  double first, second;
} SkillUse;

/* An actor, with its class and equipment, or an enemy. */
typedef struct Battler {
  Heading heading;
  const char *label;
  const char *remark; /* a hero's class and equipment */
  const Class *class; /* NULL for an enemy */
  int first_level, last_level;
  double params[PARAMS]; /* an enemy's own, or what a hero's equipment adds */
  RmTraits traits;
  Skill *attack;
  SkillUse *uses;
  int use_count;
  const char *hidden_label, *form_label; /* of an enemy that waits to appear, or to be turned into */
  struct Battler *next;
} Battler;

/* That an event can turn a troop's member, numbered from 0, into an enemy; SKM_NONE for every member. */
typedef struct Transform {
  int member;
  Battler *enemy;
  struct Transform *next;
} Transform;

typedef struct Troop {
  Heading heading;
  bool has_enemies; /* from the start */
  Transform *transforms;
  Text pages, page_flags, page_resets; /* as of the latest pass */
  struct Troop *next;
} Troop;

typedef struct CommonEvent {
  int id, pass; /* in which `script` was written */
  const char *script;
  bool is_running;  /* while it is being written */
  bool is_reserved; /* by a skill or item */
  struct CommonEvent *next;
} CommonEvent;

#endif
