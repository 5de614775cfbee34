/* The steps of the rule book that fights apply to elements and amounts of their own. */
#ifndef SKM_RULES_STEPS_H
#define SKM_RULES_STEPS_H

#include <skirmish/rules.h>

enum { BUILT_IN_ELEMENTS = SKM_WATER + 1 };

/* `chart_entry` is the multiplier of the attack's element against the armour's. */
static inline double armor_multiplier(bool same_element, double chart_entry) {
  return same_element ? 0 : (chart_entry > 1 ? 2 : 1);
}

/* The part of `damage` that a shield takes. */
static inline double shield_absorbs(double damage, double shield) {
  return shield <= 0 ? 0 : (damage < shield ? damage : shield);
}

#endif
