/* A monster's stat block, as a fighter. */
#include "import/srd/monster.h"
#include <math.h>
#include <string.h>

enum { LONGEST_NAME = 40, MOST_HIT_POINTS = 1000000000 };

/* Features, travel and disguise, which a fight without a map never meets. */
static bool has_no_bearing(const char *name) {
  static const char *const names[] = {"amorphous",
                                      "amphibious",
                                      "beast of burden",
                                      "blind senses",
                                      "detect",
                                      "devil's sight",
                                      "earth glide",
                                      "echolocation",
                                      "false appearance",
                                      "flyby",
                                      "hold breath",
                                      "ice walk",
                                      "illumination",
                                      "inscrutable",
                                      "keen ",
                                      "limited amphib",
                                      "limited telepathy",
                                      "mimicry",
                                      "move",
                                      "rejuvenation",
                                      "running leap",
                                      "shapechanger",
                                      "siege monster",
                                      "spider climb",
                                      "standing leap",
                                      "telepathic bond",
                                      "teleport",
                                      "tunneler",
                                      "wakeful",
                                      "water breathing",
                                      "web sense",
                                      "web walker"};
  return skm_srd_word_at(name, names, COUNT_OF(names)) != SKM_NONE || strstr(name, "camouflage");
}

void skm_srd_leave_out(Monster *monster, const char *name, const char *how) {
  Draft *draft = monster->entry.draft;
  if (has_no_bearing(skm_srd_lower(draft, name)))
    return;
  skm_add_item(draft, &monster->left_out, "; ",
               skm_say(draft, "%s%s", skm_one_line(draft, name, LONGEST_NAME), how));
}

void skm_srd_add_stat(Monster *monster, const char *name, int value) {
  skm_add(monster->entry.draft, &monster->stats, "%s: %d\n", name, value);
}

/* The last that holds without a spell or a condition; a later entry adds a shield. */
static int armor_class(Field entry) {
  Field list = skm_member(entry, "armor_class");
  if (!skm_field_is_list(list))
    return skm_whole_of(list, 0, LARGEST_FIGURE);
  int value = skm_whole_at(skm_item(list, 0), "value", 0, LARGEST_FIGURE);
  FOR_ITEMS(item, list)
  if (strcmp(skm_optional_string(item, "type"), "armor") == 0)
    value = skm_whole_at(item, "value", 0, LARGEST_FIGURE);
  return value;
}

/* The bonus listed under `index`, or else the plain modifier of `ability`. */
static int bonus_for(Field entry, const char *index, int ability) {
  FOR_ITEMS(item, skm_optional_list(entry, "proficiencies"))
  if (strcmp(skm_string_at(skm_member(item, "proficiency"), "index"), index) == 0)
    return skm_whole_at(item, "value", -LARGEST_FIGURE, LARGEST_FIGURE);
  return (int)floor((skm_whole_at(entry, skm_srd_abilities[ability], 0, LARGEST_FIGURE) - 10) / 2.0);
}

static void read_stats(Monster *monster) {
  Field entry = monster->entry;
  skm_srd_add_stat(monster, "hp", skm_whole_at(entry, "hit_points", 1, MOST_HIT_POINTS));
  skm_srd_add_stat(monster, "ac", armor_class(entry));
  skm_srd_add_stat(monster, "initiative", bonus_for(entry, "initiative", DEXTERITY));
  int athletics = bonus_for(entry, "skill-athletics", STRENGTH),
      acrobatics = bonus_for(entry, "skill-acrobatics", DEXTERITY);
  skm_srd_add_stat(monster, "escape", athletics > acrobatics ? athletics : acrobatics);
  for (int ability = 0; ability < ABILITIES; ability++) {
    const char *name = skm_srd_abilities[ability];
    skm_srd_add_stat(monster, skm_say(entry.draft, "%.3s_save", name),
                     bonus_for(entry, skm_say(entry.draft, "saving-throw-%.3s", name), ability));
  }
}

/* Multipliers by type, for ordinary and for magic weapons. */
typedef struct Defences {
  double plain[DAMAGE_TYPES], magic[WEAPON_TYPES];
} Defences;

static void read_defences(Monster *monster, const char *key, const char *kind, double multiplier,
                          Defences *defences) {
  FOR_ITEMS(item, skm_optional_list(monster->entry, key)) {
    const char *text = skm_srd_lower(item.draft, skm_string_of(item));
    bool is_nonmagical = strstr(text, "nonmagical"), is_modelled = false;
    for (int type = 0; type < DAMAGE_TYPES && (is_nonmagical || !strstr(text, " from ")); type++) {
      if (!strstr(text, skm_srd_damage_types[type]))
        continue;
      is_modelled = true;
      defences->plain[type] = multiplier;
      if (type < WEAPON_TYPES && !is_nonmagical)
        defences->magic[type] = multiplier;
    }
    if (!is_modelled)
      skm_srd_leave_out(monster, text, kind);
  }
}

static Text read_takes(Monster *monster) {
  Draft *draft = monster->entry.draft;
  Defences defences = {.magic = {1, 1, 1}};
  for (int type = 0; type < DAMAGE_TYPES; type++)
    defences.plain[type] = 1;
  read_defences(monster, "damage_vulnerabilities", " (vulnerability)", 2, &defences);
  read_defences(monster, "damage_resistances", " (resistance)", 0.5, &defences);
  read_defences(monster, "damage_immunities", " (immunity)", 0, &defences);
  Text takes = {0};
  for (int type = 0; type < DAMAGE_TYPES; type++) {
    if (defences.plain[type] != 1)
      skm_add(draft, &takes, "%s: %s\n", skm_srd_damage_types[type],
              skm_numeral(draft, defences.plain[type]));
    if (type < WEAPON_TYPES && defences.magic[type] != 1)
      skm_add(draft, &takes, "magic_%s: %s\n", skm_srd_damage_types[type],
              skm_numeral(draft, defences.magic[type]));
  }
  return takes;
}

static Text read_immunities(Field entry) {
  bool is_listed[CONDITIONS] = {0};
  Text names = {0};
  FOR_ITEMS(item, skm_optional_list(entry, "condition_immunities")) {
    const char *name = skm_field_is_text(item) ? skm_string_of(item) : skm_string_at(item, "index");
    int condition = skm_srd_word_at(skm_srd_lower(entry.draft, name), skm_srd_conditions, CONDITIONS);
    if (condition != SKM_NONE && !is_listed[condition]) {
      is_listed[condition] = true;
      skm_add_item(entry.draft, &names, "\n", skm_srd_conditions[condition]);
    }
  }
  return names;
}

static void write_fighter(const Monster *monster, Text takes, Text *text) {
  Draft *draft = monster->entry.draft;
  Field rating = skm_member(monster->entry, "challenge_rating");
  skm_add(draft, text, "  %s:%s\n", skm_scalar(draft, monster->name),
          skm_field_given(rating)
              ? skm_say(draft, "  # challenge %s", skm_numeral(draft, skm_number_of(rating)))
              : "");
  if (monster->left_out.size) {
    skm_add(draft, text, "    # Not modelled: %s\n", monster->left_out.bytes);
    skm_omit(draft, "%s: %s", monster->name, monster->left_out.bytes);
  }
  skm_add(draft, text, "    like: creature\n");
  skm_add_flow(draft, text, 2, "stats", "{}", monster->stats);
  skm_add_flow(draft, text, 2, "takes", "{}", takes);
  skm_add_flow(draft, text, 2, "immune", "[]", read_immunities(monster->entry));
  skm_add_flow(draft, text, 2, "actions", "[]", monster->actions);
  skm_add_flow(draft, text, 2, "tactics", "[]", monster->tactics);
  skm_add_entry(draft, text, 2, "tactics", monster->tactics.size ? NULL : "[wait]");
  skm_add_entry(draft, text, 2, "on_turn", skm_chomp(draft, monster->on_turn));
  skm_add_entry(draft, text, 2, "on_any_turn_end", skm_chomp(draft, monster->on_any_turn_end));
  skm_add_entry(draft, text, 2, "before_damage", skm_chomp(draft, monster->before_damage));
  skm_add_entry(draft, text, 2, "after_damage", skm_chomp(draft, monster->after_damage));
}

const char *skm_srd_write_monster(Bestiary *bestiary, Field entry) {
  Monster monster = {.bestiary = bestiary, .entry = entry};
  monster.name = skm_claim_label(entry.draft, &bestiary->fighter_names, skm_string_at(entry, "name"),
                                 "monster", entry.index > 0 ? entry.index + 1 : 1);
  read_stats(&monster);
  Text takes = read_takes(&monster);
  skm_srd_read_traits(&monster);
  skm_srd_write_moves(&monster);
  FOR_ITEMS(reaction, skm_optional_list(entry, "reactions"))
  skm_srd_leave_out(&monster, skm_string_at(reaction, "name"), " (reaction)");
  write_fighter(&monster, takes, &bestiary->fighters);
  return monster.name;
}
