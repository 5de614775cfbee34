#include "rules/steps.h"

#include <math.h>

/* Formulas call some of these rules with worked-out numbers, so those compare as formulas do. */
static bool exceeds(double value, double bound) {
  return value - bound > 1e-9;
}

static bool beats(skm_element attacking, skm_element defending) {
  return (attacking + 1) % BUILT_IN_ELEMENTS == defending;
}

static double chart_entry(skm_element one, skm_element other) {
  return beats(one, other) ? 2 : (beats(other, one) ? 0.5 : 1);
}

bool skm_rule_life_status(double hp) {
  return hp > 0;
}

bool skm_rule_can_drink(double hp, double max_hp) {
  return hp < max_hp;
}

bool skm_rule_dodge(double percent, double roll) {
  return roll <= percent;
}

skm_cast skm_rule_cast(double mana, double cost) {
  return mana >= cost ? (skm_cast){mana - cost, true} : (skm_cast){mana, false};
}

double skm_rule_elemental_damage(skm_element attacking, skm_element defending, double damage) {
  return damage * chart_entry(attacking, defending);
}

double skm_rule_critical_damage(double damage, double percent, double roll) {
  return roll <= percent ? damage * SKM_CRIT_MULTIPLIER : damage;
}

skm_shielded skm_rule_shield(double damage, double shield) {
  double absorbed = shield_absorbs(damage, shield);
  return (skm_shielded){shield - absorbed, damage - absorbed, damage > absorbed};
}

skm_rarity skm_rule_loot_rarity(double drop_percent) {
  if (drop_percent <= 1)
    return SKM_MYTHIC;
  if (drop_percent <= 5)
    return SKM_LEGENDARY;
  if (drop_percent <= 20)
    return SKM_EPIC;
  return drop_percent <= 50 ? SKM_RARE : SKM_COMMON;
}

skm_ailing skm_rule_status_effect(skm_ailment ailment, double hp) {
  if (ailment == SKM_POISONED || ailment == SKM_BURNING)
    hp = fmax(0, hp - (ailment == SKM_POISONED ? SKM_POISON_DAMAGE : SKM_BURN_DAMAGE));
  return (skm_ailing){hp, ailment != SKM_FROZEN && skm_rule_life_status(hp)};
}

skm_parry skm_rule_parry(double window, double frame) {
  if (!exceeds(fabs(frame), 0))
    return SKM_PARRY_PERFECT;
  return frame > 0 && !exceeds(frame, window) ? SKM_PARRY_BLOCK : SKM_PARRY_HIT;
}

double skm_rule_lifesteal(double damage, double percent, double hp, double max_hp) {
  return fmin(max_hp, hp + damage * percent / 100);
}

skm_access skm_rule_dungeon_access(double level, double level_needed, bool has_key) {
  return (skm_access){level >= level_needed && has_key, level < level_needed, !has_key};
}

double skm_rule_weapon_price(double price, skm_customer customer) {
  double discount = customer == SKM_VIP ? 30 : (customer == SKM_MEMBER ? 15 : 0);
  return price * (100 - discount) / 100;
}

skm_rank skm_rule_pvp_rank(double elo) {
  if (elo >= 2400)
    return SKM_MASTER;
  if (elo >= 1800)
    return SKM_DIAMOND;
  if (elo >= 1200)
    return SKM_GOLD;
  return elo >= 800 ? SKM_SILVER : SKM_BRONZE;
}

double skm_rule_fall_damage(double metres, bool feather_boots) {
  /* Multiplied first, so that 3.1 metres gives exactly 1. */
  return feather_boots || !exceeds(metres, 3) ? 0 : metres * 10 - 30;
}

bool skm_rule_can_equip(skm_class wielder, skm_weapon weapon) {
  switch (wielder) {
  case SKM_WARRIOR: return weapon == SKM_SWORD || weapon == SKM_AXE;
  case SKM_MAGE: return weapon == SKM_STAFF || weapon == SKM_WAND;
  case SKM_ARCHER: return weapon == SKM_BOW || weapon == SKM_DAGGER;
  }
  return false;
}

int skm_rule_boss_phase(double hp, double max_hp) {
  if (exceeds(hp * 10, max_hp * 7))
    return 1;
  return exceeds(hp * 10, max_hp * 3) ? 2 : 3;
}

bool skm_rule_stealth(double metres, bool crouching, double light_percent) {
  return exceeds(3, metres) || (exceeds(light_percent, 60) && !crouching);
}

double skm_rule_armor_effect(skm_element attacking, skm_element armor, double damage) {
  return damage * armor_multiplier(attacking == armor, chart_entry(attacking, armor));
}

skm_reward skm_rule_reward(double seconds, double objectives) {
  if (!exceeds(seconds, 60) && !exceeds(3, objectives))
    return (skm_reward){3, 1000};
  if (!exceeds(seconds, 120) && !exceeds(2, objectives))
    return (skm_reward){2, 600};
  return (skm_reward){1, 300};
}

const char *skm_element_name(skm_element element) {
  static const char *const names[] = {"fire", "plant", "water"};
  return (unsigned)element <= SKM_WATER ? names[element] : NULL;
}

const char *skm_rank_name(skm_rank rank) {
  static const char *const names[] = {"bronze", "silver", "gold", "diamond", "master"};
  return (unsigned)rank <= SKM_MASTER ? names[rank] : NULL;
}
