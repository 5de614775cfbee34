/* The rule book: twenty small rules of combat, from which fights take their built-in numbers.
 * Each skm_rule_ function is pure, cannot fail and does not round. Percentages run from 0 to 100. */
#ifndef SKIRMISH_RULES_H
#define SKIRMISH_RULES_H

#include <skirmish/common.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SKM_CRIT_MULTIPLIER 2.5
#define SKM_POISON_DAMAGE 15
#define SKM_BURN_DAMAGE 25
#define SKM_ATTACK_MULTIPLIER 2 /* a plain blow is this many times the attack, less the defence */
#define SKM_POTION_HP 10
#define SKM_GUARD_DIVISOR 2 /* of the blow taken in the round of a potion */

/* Each beats the next, and the last beats the first. */
typedef enum skm_element { SKM_FIRE, SKM_PLANT, SKM_WATER } skm_element;

typedef enum skm_ailment { SKM_HEALTHY, SKM_POISONED, SKM_BURNING, SKM_FROZEN } skm_ailment;
typedef enum skm_rarity { SKM_COMMON, SKM_RARE, SKM_EPIC, SKM_LEGENDARY, SKM_MYTHIC } skm_rarity;
typedef enum skm_parry { SKM_PARRY_HIT, SKM_PARRY_BLOCK, SKM_PARRY_PERFECT } skm_parry;
typedef enum skm_customer { SKM_NOVICE, SKM_MEMBER, SKM_VIP } skm_customer;
typedef enum skm_rank { SKM_BRONZE, SKM_SILVER, SKM_GOLD, SKM_DIAMOND, SKM_MASTER } skm_rank;
typedef enum skm_class { SKM_WARRIOR, SKM_MAGE, SKM_ARCHER } skm_class;
typedef enum skm_weapon { SKM_SWORD, SKM_AXE, SKM_STAFF, SKM_WAND, SKM_BOW, SKM_DAGGER } skm_weapon;

/* The results that have several parts. Frozen. */
typedef struct skm_cast {
  double mana; /* left */
  bool cast;
} skm_cast;

typedef struct skm_shielded {
  double shield; /* points left */
  double damage; /* what passes to hp */
  bool broken;   /* some did pass */
} skm_shielded;

typedef struct skm_ailing {
  double hp;
  bool acts;
} skm_ailing;

typedef struct skm_access {
  bool granted;
  bool lacks_level;
  bool lacks_key;
} skm_access;

typedef struct skm_reward {
  int stars;
  int gold;
} skm_reward;

/* Whether someone with this hp is alive. */
SKM_API bool skm_rule_life_status(double hp);

SKM_API bool skm_rule_can_drink(double hp, double max_hp);

/* Whether the blow is dodged: the roll is at most the chance. */
SKM_API bool skm_rule_dodge(double percent, double roll);

/* The cost is taken only if it can be paid. */
SKM_API skm_cast skm_rule_cast(double mana, double cost);

/* Doubled against the element that `attacking` beats, and halved against the one that beats it. */
SKM_API double skm_rule_elemental_damage(skm_element attacking, skm_element defending, double damage);

/* Multiplied by SKM_CRIT_MULTIPLIER if the roll is at most the chance. */
SKM_API double skm_rule_critical_damage(double damage, double percent, double roll);

SKM_API skm_shielded skm_rule_shield(double damage, double shield);

SKM_API skm_rarity skm_rule_loot_rarity(double drop_percent);

/* One turn under an ailment. Poison and burn stop at 0 hp; the frozen and the fallen do not act. */
SKM_API skm_ailing skm_rule_status_effect(skm_ailment ailment, double hp);

/* Perfect on frame 0, a block from frame 1 to `window`, else a hit. */
SKM_API skm_parry skm_rule_parry(double window, double frame);

/* The attacker's new hp. */
SKM_API double skm_rule_lifesteal(double damage, double percent, double hp, double max_hp);

SKM_API skm_access skm_rule_dungeon_access(double level, double level_needed, bool has_key);

SKM_API double skm_rule_weapon_price(double price, skm_customer customer);

SKM_API skm_rank skm_rule_pvp_rank(double elo);

SKM_API double skm_rule_fall_damage(double metres, bool feather_boots);

SKM_API bool skm_rule_can_equip(skm_class wielder, skm_weapon weapon);

/* 1 above 70% of the maximum, 2 above 30%, else 3. */
SKM_API int skm_rule_boss_phase(double hp, double max_hp);

/* Whether the sneak is detected. */
SKM_API bool skm_rule_stealth(double metres, bool crouching, double light_percent);

/* 0 against armour of the same element, and doubled against one that `attacking` beats. */
SKM_API double skm_rule_armor_effect(skm_element attacking, skm_element armor, double damage);

SKM_API skm_reward skm_rule_reward(double seconds, double objectives);

/* English names in lower case, as static text; NULL out of range. */
SKM_API const char *skm_element_name(skm_element element);
SKM_API const char *skm_rank_name(skm_rank rank);

#ifdef __cplusplus
}
#endif
#endif
