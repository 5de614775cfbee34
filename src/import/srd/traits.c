/* A monster's special abilities. */
#include "import/srd/monster.h"
#include <string.h>

typedef struct Trait {
  Field entry;
  const char *prose;
} Trait;

/* Each reader of a trait says whether all of it is modelled. */

static bool read_regeneration(Monster *monster, Trait trait) {
  Draft *draft = monster->entry.draft;
  const char *exception = strstr(trait.prose, " takes ");
  Text stoppers = {0};
  for (int type = 0; type < DAMAGE_TYPES && exception; type++)
    if (strstr(exception, skm_srd_damage_types[type]))
      skm_add_item(draft, &stoppers, " or ", skm_say(draft, "element(%s)", skm_srd_damage_types[type]));
  int amount = skm_srd_number_after(trait.prose, "regains ");
  if (stoppers.size) {
    skm_srd_add_stat(monster, "scorched", 0);
    skm_add(draft, &monster->after_damage, "if %s { self.scorched = 1 }\n", stoppers.bytes);
    skm_add(draft, &monster->on_turn, "if self.scorched { self.scorched = 0 } else { heal(self, %d) }\n",
            amount);
  } else {
    skm_add(draft, &monster->on_turn, "heal(self, %d)\n", amount);
  }
  return amount > 0 && !strstr(trait.prose, "dies only if");
}

static bool read_fortitude(Monster *monster, Trait trait) {
  skm_add(monster->entry.draft, &monster->before_damage,
          "if amount >= self.hp and not element(radiant) and saves(self, self.con_save, 5 + floor(amount), "
          "false) {\n"
          "  amount = self.hp - 1\n}\n");
  return !strstr(trait.prose, "critical");
}

static bool read_relentless(Monster *monster, Trait trait) {
  int most = skm_srd_number_after(trait.prose, "takes ");
  skm_srd_add_stat(monster, "relentless", 1);
  skm_add(monster->entry.draft, &monster->before_damage,
          "if self.relentless and amount >= self.hp and amount < %d { self.relentless = 0; amount = self.hp "
          "- 1 }\n",
          most + 1);
  return most > 0;
}

static bool read_heads(Monster *monster, Trait trait) {
  monster->heads = skm_srd_number_after(trait.prose, " has ");
  return false;
}

static bool read_legendary_resistance(Monster *monster, Trait trait) {
  enum { USUAL = 3 };
  Field usage = skm_member(trait.entry, "usage");
  skm_srd_add_stat(monster, "legendary_resistance",
                   skm_field_given(usage) ? skm_whole_at(usage, "times", 0, LARGEST_FIGURE) : USUAL);
  return true;
}

static bool read_sneak_attack(Monster *monster, Trait trait) {
  const char *extra = strstr(trait.prose, "extra "), *dice = extra ? strchr(extra, '(') : NULL;
  Harm harm;
  if (!dice || !skm_srd_read_dice(dice + 1, &harm) || !harm.dice || monster->weapons.sneak.dice)
    return false;
  monster->weapons.sneak = harm;
  skm_srd_add_stat(monster, "sneak_attacks", 1);
  skm_add(trait.entry.draft, &monster->on_turn, "self.sneak_attacks = 1\n");
  return true;
}

static const struct {
  const char *name;
  const char *stats; /* that the rules read */
  bool (*read)(Monster *monster, Trait trait);
} known_traits[] = {
    {"blood frenzy", "blood_frenzy: 1\n", NULL},
    {"legendary resistance", "", read_legendary_resistance},
    {"magic resistance", "magic_resistance: 1\n", NULL},
    {"martial advantage", "", read_sneak_attack},
    {"multiple heads", "", read_heads},
    {"pack tactics", "pack_tactics: 1\n", NULL},
    {"reckless", "reckless: 1\nexposed: 1\n", NULL},
    {"regeneration", "", read_regeneration},
    {"relentless", "", read_relentless},
    {"sneak attack", "", read_sneak_attack},
    {"undead fortitude", "", read_fortitude},
};

static void read_trait(Monster *monster, Field entry, bool *is_read) {
  const char *title = skm_string_at(entry, "name"), *name = skm_srd_lower(entry.draft, title);
  Trait trait = {entry, skm_srd_lower(entry.draft, skm_optional_string(entry, "desc"))};
  bool gives_magic = strstr(trait.prose, "weapon attacks are magical");
  monster->weapons.are_magical |= gives_magic;
  if (gives_magic || strstr(trait.prose, "(included in the attack"))
    return;
  for (size_t i = 0; i < COUNT_OF(known_traits); i++) {
    if (is_read[i] || skm_srd_word_at(name, &known_traits[i].name, 1) == SKM_NONE)
      continue;
    is_read[i] = true;
    skm_add(entry.draft, &monster->stats, "%s", known_traits[i].stats);
    if (known_traits[i].read && !known_traits[i].read(monster, trait))
      skm_srd_leave_out(monster, title, " (in part)");
    return;
  }
  skm_srd_leave_out(monster, title, "");
}

void skm_srd_read_traits(Monster *monster) {
  bool is_read[COUNT_OF(known_traits)] = {0};
  FOR_ITEMS(entry, skm_optional_list(monster->entry, "special_abilities"))
  read_trait(monster, entry, is_read);
}
