/* Reads actors, with their classes, equipment and skills, and enemies. */
#include "base/format_limits.h"
#include "base/lists.h"
#include "import/rpgmaker/game.h"
#include <math.h>
#include <string.h>

enum { WEAPON_SLOT = 1, DUAL_WIELD = 1, BARE_HANDS = 1, MOST_SLOTS = 100, LONGEST_REMARK = 30 };

typedef struct Gear {
  bool is_worn, is_weapon;
  int id, slot_type, type;
  RmTraits traits;
} Gear;

typedef struct Outfit {
  Gear gear[MOST_SLOTS];
  int count;
} Outfit;

static RmTraits joined(Draft *draft, RmTraits left, RmTraits right) {
  RmTraits both = {DRAFT_NEW(draft, RmTrait, (size_t)left.count + (size_t)right.count), 0};
  for (int i = 0; i < left.count + right.count && both.items; i++)
    both.items[both.count++] = i < left.count ? left.items[i] : right.items[i - left.count];
  return both;
}

static int highest_id(RmTraits traits, TraitCode code, int otherwise) {
  int highest = SKM_NONE;
  for (int i = 0; i < traits.count; i++)
    if (traits.items[i].code == (int)code && traits.items[i].id > highest)
      highest = traits.items[i].id;
  return highest == SKM_NONE ? otherwise : highest;
}

static void add_params(Field entry, double params[PARAMS]) {
  Field list = skm_member(entry, "params");
  for (int param = 0; param < PARAMS; param++)
    params[param] += skm_number_of(skm_item(list, param));
}

static Battler *start_battler(RmGame *game, DataTable table, int id) {
  Battler *battler = DRAFT_NEW(game->draft, Battler, 1);
  if (game->draft->failed)
    return NULL;
  battler->heading = skm_rm_heading(game, table, id);
  battler->label = skm_claim_label(game->draft, &game->fighter_names, battler->heading.name,
                                   table == ACTORS ? "actor" : "enemy", id);
  battler->traits = skm_rm_read_traits(game, skm_rm_entry(game, table, id));
  game->read[table][id] = *game->battlers_end = battler;
  game->battlers_end = &battler->next;
  game->discoveries++;
  return battler;
}

static void find_attack(RmGame *game, Battler *battler) {
  int id = game->is_mz ? highest_id(battler->traits, TRAIT_ATTACK_SKILL, ATTACK_SKILL) : ATTACK_SKILL;
  if (!skm_field_given(skm_rm_entry(game, SKILLS, id)))
    skm_field_fail(skm_item(game->tables[SKILLS], id),
                   skm_say(game->draft, "this is missing; %s attacks with it", battler->heading.title));
  battler->attack = skm_rm_use_skill(game, SKILLS, id, battler->heading.title);
  if (battler->attack)
    battler->attack->is_attack = true;
  game->has_other_attacks |= id != ATTACK_SKILL;
}

static const Class *use_class(RmGame *game, int id) {
  Draft *draft = game->draft;
  if (game->read[CLASSES][id])
    return game->read[CLASSES][id];
  Class *class = DRAFT_NEW(draft, Class, 1);
  if (!class)
    return NULL;
  class->word =
      skm_claim_word(draft, &game->class_words, skm_rm_heading(game, CLASSES, id).name, "class", id);
  Field curves = skm_member(skm_rm_entry(game, CLASSES, id), "params");
  int size = skm_item_count_within(skm_item(curves, 0), LARGEST_ID + 1);
  class->levels = size > 1 ? size - 1 : 1;
  for (int param = 0; param < PARAMS && !game->is_for_caveats; param++) {
    Field curve = skm_item(curves, param);
    Text values = {0};
    for (int level = 1; level <= class->levels; level++)
      skm_add_item(draft, &values, "\n", skm_numeral(draft, skm_number_of(skm_item(curve, level))));
    class->curves[param] = text_of(values);
  }
  class->next = game->classes;
  game->read[CLASSES][id] = game->classes = class;
  return class;
}

static int slot_type(RmTraits traits, int slot) {
  return slot == 1 && highest_id(traits, TRAIT_SLOT_TYPE, 0) == DUAL_WIELD ? WEAPON_SLOT : slot + 1;
}

static Gear read_gear(RmGame *game, DataTable table, int id) {
  Field entry = skm_rm_entry(game, table, id);
  Gear gear = {.id = id, .is_weapon = table == WEAPONS, .is_worn = skm_field_given(entry)};
  if (gear.is_worn) {
    gear.slot_type = skm_whole_at(entry, "etypeId", 0, LARGEST_ID);
    gear.type = skm_whole_at(entry, gear.is_weapon ? "wtypeId" : "atypeId", 0, LARGEST_ID);
    gear.traits = skm_rm_read_traits(game, entry);
  }
  return gear;
}

static void read_outfit(RmGame *game, const Battler *hero, Field equips, Outfit *outfit) {
  int slots = skm_item_count_within(skm_member(game->system, "equipTypes"), MOST_SLOTS) - 1;
  for (int slot = 0; slot < slots; slot++) {
    Field item = skm_item(equips, slot);
    DataTable table = slot_type(hero->traits, slot) == WEAPON_SLOT ? WEAPONS : ARMORS;
    Gear gear = read_gear(game, table, skm_field_given(item) ? skm_whole_of(item, -1, LARGEST_ID) : 0);
    if (!gear.is_worn && gear.id > 0)
      skm_rm_omit_missing(game, hero->heading.title, table, gear.id);
    outfit->gear[outfit->count++] = gear;
  }
}

static bool fits(RmTraits traits, const Gear *gear, int slot) {
  return skm_rm_has_trait(traits, gear->is_weapon ? TRAIT_WEAPON_TYPE : TRAIT_ARMOR_TYPE, gear->type) &&
         !skm_rm_has_trait(traits, TRAIT_SEAL_EQUIP, gear->slot_type) &&
         gear->slot_type == slot_type(traits, slot);
}

/* Each slot gets the best piece that was ordered for it, or else the best of its own and those on offer. */
static void take_offers(RmGame *game, const Battler *hero, Outfit *outfit) {
  const OfferedGear *taken = NULL; /* by the slot before, since one ordered weapon fills one hand */
  for (int slot = 0; slot < outfit->count; slot++) {
    Gear *worn = &outfit->gear[slot];
    const OfferedGear *best = NULL;
    bool is_locked = skm_rm_has_trait(hero->traits, TRAIT_LOCK_EQUIP, slot_type(hero->traits, slot));
    double record = worn->is_worn && fits(hero->traits, worn, slot)
                        ? skm_rm_performance(game, worn->is_weapon ? WEAPONS : ARMORS, worn->id)
                        : -INFINITY;
    FOR_EACH (const OfferedGear, offer, game->offers) {
      if ((offer->actor && offer->actor != hero->heading.id) ||
          (offer->is_ordered ? offer == taken : is_locked) || (offer->table == WEAPONS) != worn->is_weapon)
        continue;
      Gear gear = read_gear(game, offer->table, offer->id);
      double performance = skm_rm_performance(game, offer->table, offer->id);
      bool was_ordered = best && best->is_ordered;
      if (fits(hero->traits, &gear, slot) &&
          (offer->is_ordered == was_ordered ? performance > record : offer->is_ordered)) {
        *worn = gear;
        best = offer;
        record = performance;
      }
    }
    taken = best;
  }
}

/* An order of which nothing can be worn is a mistake. */
static void check_orders(RmGame *game, const Battler *hero, const Outfit *outfit) {
  const OfferedGear *refused = NULL;
  FOR_EACH (const OfferedGear, offer, game->offers) {
    if (!offer->is_ordered || offer->actor != hero->heading.id)
      continue;
    for (const Gear *gear = outfit->gear; gear < END_OF(outfit->gear, outfit->count); gear++)
      if (gear->is_worn && gear->id == offer->id && gear->is_weapon == (offer->table == WEAPONS))
        return;
    refused = refused ? refused : offer;
  }
  if (refused)
    skm_draft_fail(game->draft, SKM_BAD_INPUT, NOWHERE, "%s cannot equip %s", hero->heading.title,
                   skm_rm_heading(game, refused->table, refused->id).title);
}

/* Takes off the first piece that the hero may not wear, given what the others allow; false if there is none.
 */
static bool drop_one(RmGame *game, const Battler *hero, Outfit *outfit, RmTraits traits) {
  for (int slot = 0; slot < outfit->count; slot++) {
    Gear *gear = &outfit->gear[slot];
    if (gear->is_worn && !fits(traits, gear, slot)) {
      gear->is_worn = false;
      skm_rm_caveat(game, SEVERITY_NONE, hero->heading.title,
                    "%s, which the game takes off as well, since the actor cannot equip it",
                    skm_rm_heading(game, gear->is_weapon ? WEAPONS : ARMORS, gear->id).title);
      return true;
    }
  }
  return false;
}

static void equip(RmGame *game, Battler *hero, Outfit *outfit) {
  Draft *draft = game->draft;
  RmTraits own = hero->traits;
  do {
    hero->traits = own;
    for (int slot = 0; slot < outfit->count; slot++)
      if (outfit->gear[slot].is_worn)
        hero->traits = joined(draft, hero->traits, outfit->gear[slot].traits);
  } while (drop_one(game, hero, outfit, hero->traits));

  bool is_armed = false;
  for (const Gear *gear = outfit->gear; gear < END_OF(outfit->gear, outfit->count); gear++) {
    if (!gear->is_worn)
      continue;
    DataTable table = gear->is_weapon ? WEAPONS : ARMORS;
    add_params(skm_rm_entry(game, table, gear->id), hero->params);
    hero->remark = skm_join(draft, hero->remark, ", ",
                            skm_one_line(draft, skm_rm_heading(game, table, gear->id).name, LONGEST_REMARK));
    is_armed |= gear->is_weapon;
  }
  if (!is_armed)
    hero->traits =
        joined(draft, hero->traits, (RmTraits){&(RmTrait){TRAIT_ATTACK_ELEMENT, BARE_HANDS, 0}, 1});
}

static bool has_weapon_for(const Outfit *outfit, const Skill *skill) {
  for (const Gear *gear = outfit->gear; gear < END_OF(outfit->gear, outfit->count); gear++)
    if (gear->is_worn && gear->is_weapon && gear->type > 0 &&
        (gear->type == skill->weapon_types[0] || gear->type == skill->weapon_types[1]))
      return true;
  return !skill->weapon_types[0] && !skill->weapon_types[1];
}

static bool is_escape(const Skill *skill) {
  for (int i = 0; i < skill->effect_count; i++)
    if (skill->effects[i].code == EFFECT_ESCAPE)
      return true;
  return false;
}

static void learn(RmGame *game, Battler *hero, const Outfit *outfit, Skill *skill, int level) {
  if (!skill || !has_weapon_for(outfit, skill))
    return;
  if (is_escape(skill)) {
    skm_rm_caveat(game, SEVERITY_NONE, skill->heading.title, "its use by heroes, who never flee");
    return;
  }
  SkillUse *use = hero->uses;
  while (use < hero->uses + hero->use_count && use->skill != skill)
    use++;
  if (use == hero->uses + MOST_PER_FIGHTER) {
    skm_rm_caveat(game, SEVERITY_SLIGHT, hero->heading.title, "skills and items past the first %d",
                  MOST_PER_FIGHTER);
    return;
  }
  if (use == hero->uses + hero->use_count)
    hero->uses[hero->use_count++] = (SkillUse){.skill = skill, .level = level};
  else if (level < use->level)
    use->level = level;
  skill->by_heroes = true;
}

/* The battle menu offers only skills of the types that the hero has. */
static void learn_from_menu(RmGame *game, Battler *hero, const Outfit *outfit, int id, int level) {
  Field entry = skm_rm_entry(game, SKILLS, id);
  if (!skm_field_given(entry) ||
      skm_rm_has_trait(hero->traits, TRAIT_ADD_SKILL_TYPE, skm_whole_at(entry, "stypeId", 0, LARGEST_ID)))
    learn(game, hero, outfit, skm_rm_use_skill(game, SKILLS, id, hero->heading.title), level);
}

static void learn_all(RmGame *game, Battler *hero, const Outfit *outfit, Field class) {
  const char *title = hero->heading.title;
  learn(game, hero, outfit, hero->attack, 1);
  learn(game, hero, outfit, skm_rm_use_skill(game, SKILLS, GUARD_SKILL, title), 1);
  FOR_ITEMS (learning, skm_member(class, "learnings")) {
    int id = skm_whole_at(learning, "skillId", 0, LARGEST_ID);
    learn_from_menu(game, hero, outfit, id, skm_whole_at(learning, "level", 0, LARGEST_ID));
  }
  for (int i = 0; i < hero->traits.count; i++)
    if (hero->traits.items[i].code == TRAIT_ADD_SKILL)
      learn_from_menu(game, hero, outfit, hero->traits.items[i].id, 1);
  FOR_ITEMS (item, game->tables[ITEMS])
    if (item.index > 0 && skm_field_given(item) && *skm_string_at(item, "name"))
      learn(game, hero, outfit, skm_rm_use_skill(game, ITEMS, item.index, title), 1);
  for (const SkillUse *use = hero->uses; use < END_OF(hero->uses, hero->use_count); use++)
    use->skill->is_learned_later |= use->level > 1;
}

Battler *skm_rm_use_actor(RmGame *game, int id) {
  Draft *draft = game->draft;
  if (draft->failed || game->read[ACTORS][id])
    return draft->failed ? NULL : game->read[ACTORS][id];
  Field entry = skm_rm_entry(game, ACTORS, id);
  int class_id = skm_whole_at(entry, "classId", 0, LARGEST_ID);
  Field class = skm_rm_entry(game, CLASSES, class_id);
  if (!skm_field_given(class))
    skm_field_fail(skm_member(entry, "classId"),
                   skm_say(draft, "there is no class %d in Classes.json", class_id));
  Battler *hero = start_battler(game, ACTORS, id);
  if (!hero)
    return NULL;
  hero->class = use_class(game, class_id);
  hero->uses = DRAFT_NEW(draft, SkillUse, MOST_PER_FIGHTER);
  if (draft->failed)
    return NULL;
  hero->remark = skm_one_line(draft, skm_string_at(class, "name"), LONGEST_REMARK);
  hero->first_level = skm_whole_at(entry, "initialLevel", 1, LARGEST_ID);
  hero->last_level = skm_whole_at(entry, "maxLevel", 1, LARGEST_ID);
  if (hero->last_level < hero->first_level)
    hero->last_level = hero->first_level;
  if (hero->last_level > hero->class->levels)
    hero->last_level = hero->class->levels;
  hero->traits = joined(draft, hero->traits, skm_rm_read_traits(game, class));

  Outfit outfit = {0};
  read_outfit(game, hero, skm_member(entry, "equips"), &outfit);
  take_offers(game, hero, &outfit);
  equip(game, hero, &outfit);
  check_orders(game, hero, &outfit);
  find_attack(game, hero);
  learn_all(game, hero, &outfit, class);
  if (skm_rm_has_trait(hero->traits, TRAIT_FLAG, FLAG_AUTO_BATTLE))
    skm_rm_caveat(game, SEVERITY_LIKELY, hero->heading.title, "auto battle; it follows its tactics");
  return draft->failed ? NULL : hero;
}

static SkillUse read_pattern(RmGame *game, const Battler *enemy, Field pattern) {
  SkillUse use = {.rating = skm_whole_at(pattern, "rating", 0, LARGEST_ID)};
  use.condition = (PatternCondition)skm_whole_at(pattern, "conditionType", ALWAYS, ON_SWITCH);
  if (use.condition == ON_HP || use.condition == ON_MP) {
    use.first = skm_number_at(pattern, "conditionParam1");
    use.second = skm_number_at(pattern, "conditionParam2");
  } else if (use.condition != ALWAYS) {
    use.first = skm_whole_at(pattern, "conditionParam1", 0, MOST_COUNT);
    use.second = use.condition == ON_TURN ? skm_whole_at(pattern, "conditionParam2", 0, MOST_COUNT) : 0;
  }
  use.skill =
      skm_rm_use_skill(game, SKILLS, skm_whole_at(pattern, "skillId", 0, LARGEST_ID), enemy->heading.title);
  return use;
}

Battler *skm_rm_use_enemy(RmGame *game, int id) {
  Draft *draft = game->draft;
  if (draft->failed || game->read[ENEMIES][id])
    return draft->failed ? NULL : game->read[ENEMIES][id];
  Battler *enemy = start_battler(game, ENEMIES, id);
  if (!enemy)
    return NULL;
  Field entry = skm_rm_entry(game, ENEMIES, id), patterns = skm_member(entry, "actions");
  add_params(entry, enemy->params);
  find_attack(game, enemy);
  enemy->uses = DRAFT_NEW(draft, SkillUse, (size_t)skm_item_count_within(patterns, MOST_PER_FIGHTER));
  FOR_ITEMS (pattern, patterns) {
    SkillUse use = read_pattern(game, enemy, pattern);
    if (use.skill) {
      use.skill->by_enemies = true;
      enemy->uses[enemy->use_count++] = use;
    }
  }
  return draft->failed ? NULL : enemy;
}
