/* The fields of 5e-bits miss many saving throws, list damage that needs a failed save as that of the hit, and
 * often leave out "half as much". So they serve only where there is no description to read. */
#include "import/srd/effect.h"

#include "import/srd/stat_block.h"

enum { USUAL_TARGETS = 4 };

static int word_in(Field field, const char *const *words, int count, const char *wanted) {
  int found = skm_srd_word_at(skm_srd_lower(field.draft, skm_string_of(field)), words, count);
  if (found == SKM_NONE)
    skm_field_fail(field, skm_say(field.draft, "expected %s", wanted));
  return found == SKM_NONE ? 0 : found;
}

static void read_save(Field dc, MonsterEffect *effect) {
  static const char *const abilities[ABILITIES] = {"str", "dex", "con", "int", "wis", "cha"};
  effect->save.ability = word_in(skm_member(skm_member(dc, "dc_type"), "index"), abilities, ABILITIES,
                                 "an ability, such as dex");
  effect->save.dc = skm_whole_at(dc, "dc_value", 1, LARGEST_FIGURE);
  effect->halves = skm_optional_string(dc, "success_type")[0] == 'h';
}

static void read_harm(Field damage, Harms *harms) {
  Field choice = skm_member(damage, "from");
  if (skm_field_given(choice))
    damage = skm_item(skm_member(choice, "options"), 0);
  Field dice = skm_member(damage, "damage_dice");
  Harm harm;
  const char *end = skm_srd_read_dice(skm_srd_lower(damage.draft, skm_string_of(dice)), &harm);
  if (!end || *end)
    skm_field_fail(dice, "expected dice, such as 2d6+3");
  harm.type = word_in(skm_member(skm_member(damage, "damage_type"), "index"), skm_srd_damage_types,
                      DAMAGE_TYPES, "a type of damage, such as fire");
  if (harms->count < MOST_HARMS)
    harms->items[harms->count++] = harm;
}

static MonsterEffect read_fields(Field action) {
  MonsterEffect effect = {.is_attack = skm_field_given(skm_member(action, "attack_bonus"))};
  if (effect.is_attack)
    effect.attack_bonus = skm_whole_at(action, "attack_bonus", -LARGEST_FIGURE, LARGEST_FIGURE);
  if (skm_srd_is_object(skm_member(action, "dc")))
    read_save(skm_member(action, "dc"), &effect);
  FOR_ITEMS(damage, skm_optional_list(action, "damage")) {
    Field dc = skm_member(damage, "dc");
    if (skm_field_given(dc))
      read_save(dc, &effect);
    read_harm(damage, effect.is_attack && !skm_field_given(dc) ? &effect.hit.harms : &effect.failure.harms);
  }
  effect.save.dc = effect.failure.harms.count ? effect.save.dc : 0;
  effect.targets = effect.is_attack ? 0 : USUAL_TARGETS;
  return effect;
}

MonsterEffect skm_srd_read_effect(Field action, const char *prose) {
  MonsterEffect told = skm_srd_read_prose(action.draft, prose);
  if (skm_srd_does_something(&told))
    return told;
  MonsterEffect listed = read_fields(action);
  bool speaks_of_saving = skm_srd_number_after(prose, "dc ") > 0;
  if (!skm_srd_does_something(&listed) || (speaks_of_saving && !listed.is_attack))
    return told;
  listed.is_partial = speaks_of_saving;
  return listed;
}
