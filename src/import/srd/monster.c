/* A monster's stat block, as a fighter. */
#include "import/srd/monster.h"

enum { LONGEST_NAME = 40 };

/* Senses, travel, disguise, light and what happens after the fight, which a fight without a map never meets.
 */
static bool has_no_bearing(const char *name, const char *prose) {
  static const char names[] = "aberrant ground|aggressive|agile|air form|amorphous|amphibious|antimagic "
                              "susceptibility|barbed hide|beast of burden|berserk|"
                              "blind senses|bound|celestial restoration|change shape|compression|confer "
                              "fire|create specter|cunning action|demonic restoration|detect|"
                              "devil's sight|diabolical restoration|divine awareness|earth "
                              "glide|echolocation|eldritch restoration|elemental demise|"
                              "elemental restoration|ephemeral|ethereal sight|etherealness|exalted "
                              "restoration|false appearance|faultless tracker|"
                              "fiendish restoration|fling|heart sight|shriek|flyby|freeze|hellish re|hold "
                              "breath|ice walk|ignited illum|illumination|illusory appearance|"
                              "immutable form|incorporeal movement|inscrutable|iron scent|jumper|keen "
                              "|labyrinthine|light sensitivity|limited amphib|"
                              "limited telepathy|mimicry|misty escape|move|mucous cloud|night hag "
                              "items|nightmare haunting|probing telepathy|read thoughts|"
                              "reel|rejuvenation|repulsion|rock catching|running leap|sense "
                              "magic|shape-shift|shapechanger|shark telepathy|shielded mind|"
                              "siege monster|speak with|spell storing|spider climb|spirit jar|standing "
                              "leap|sunlight|sure-footed|tail spike regrowth|"
                              "telepathic bond|teleport|treasure sense|tree stride|tunneler|turn "
                              "defiance|turn resistance|undead restoration|"
                              "vampire weakness|variable illum|wakeful|water breathing|water form|water "
                              "susceptibility|web sense|web walker|whirlwind of sand";
  bool only_moves =
      skm_srd_says_any(prose, " teleports| moves up to|dash or disengage|disengage or hide| jumps up to") &&
      !skm_srd_says_any(prose, "damage|attack roll|saving throw|makes one|condition");
  return skm_srd_starts_any(name, names) || says(name, "camouflage") || only_moves ||
         starts(prose, "while underwater") || says(prose, "amulet");
}

void skm_srd_leave_out(Monster *monster, const char *name, const char *prose, const char *how) {
  Draft *draft = monster->draft;
  const char *caveat = skm_say(draft, "%s%s", skm_one_line(draft, name, LONGEST_NAME), how);
  if (!has_no_bearing(skm_srd_lower(draft, name), prose) &&
      skm_take_name(draft, &monster->caveat_names, caveat))
    skm_add_item(draft, &monster->caveats, "\n", caveat);
}

static void store_stat(Monster *monster, const char *name, int value) {
  int index = skm_names_find(&monster->stat_names, skm_key_of(monster->draft, name));
  if (index >= MOST_STATS)
    skm_draft_fail(monster->draft, SKM_OVER_LIMIT, (Place){.source = monster->block.entry.file},
                   "'%s' needs more stats than the limit of %d", monster->name, MOST_STATS);
  else if (index != SKM_NONE)
    monster->stat_values[index] = value;
}

void skm_srd_set_stat(Monster *monster, const char *name, int value) {
  skm_take_name(monster->draft, &monster->stat_names, name);
  store_stat(monster, name, value);
}

const char *skm_srd_claim_stat(Monster *monster, const char *wanted, int value) {
  const char *name =
      skm_claim_word(monster->draft, &monster->stat_names, wanted, "uses", (int)monster->stat_names.count);
  store_stat(monster, name, value);
  return name;
}

void skm_srd_add_hook(Monster *monster, MonsterHook hook, const char *script) {
  skm_add_item(monster->draft, &monster->hooks[hook], "\n", script);
}

const char *skm_srd_start_action(Monster *monster, const char *name) {
  Draft *draft = monster->draft;
  Bestiary *bestiary = monster->bestiary;
  const char *label = skm_scalar(draft, skm_claim_label(draft, &bestiary->action_names,
                                                        skm_say(draft, "%s %s", monster->name, name),
                                                        "action", monster->action_count += 1));
  skm_add(draft, &bestiary->actions, "  %s:\n", label);
  skm_add_item(draft, &monster->actions, "\n", label);
  return label;
}

void skm_srd_add_key(Monster *monster, const char *key, const char *value) {
  skm_add_entry(monster->draft, &monster->bestiary->actions, 2, key, value);
}

static void read_stats(Monster *monster) {
  const StatBlock *block = &monster->block;
  skm_srd_set_stat(monster, "hp", block->hp);
  skm_srd_set_stat(monster, "ac", block->ac);
  skm_srd_set_stat(monster, "xp", block->xp);
  skm_srd_set_stat(monster, "initiative", block->initiative);
  skm_srd_set_stat(monster, "escape", block->escape);
  skm_srd_set_stat(monster, "str", block->scores[STRENGTH]);
  skm_srd_set_stat(monster, "dex", block->scores[DEXTERITY]);
  for (int i = 0; i < ABILITIES; i++)
    skm_srd_set_stat(monster, skm_say(monster->draft, "%.3s_save", skm_srd_abilities[i]), block->saves[i]);
  static const char *const types[] = {"humanoid", "undead", "fiend"};
  for (size_t i = 0; i < COUNT_OF(types); i++)
    if (starts(block->type, types[i]))
      skm_srd_set_stat(monster, types[i], 1);
  if (block->sees_unseen)
    skm_srd_set_stat(monster, "sees_unseen", 1);
}

/* Multipliers by type, for ordinary and for magic weapons. */
typedef struct Defences {
  double plain[DAMAGE_TYPES], magic[WEAPON_TYPES];
} Defences;

static void read_defences(Monster *monster, const char *list, const char *kind, double multiplier,
                          Defences *defences) {
  for (const char *end = strchr(list, ';'); end; list = end + 1, end = strchr(list, ';')) {
    const char *text =
        skm_srd_slice(monster->draft, list + (*list == ' '), end > list ? end : list + (*list == ' '));
    bool is_nonmagical = skm_srd_says_any(text, "nonmagical|non magical|non-magical");
    bool is_modelled = !*text;
    for (int type = 0; type < DAMAGE_TYPES && (is_nonmagical || !skm_srd_says_any(text, " from | while "));
         type++) {
      if (!says(text, skm_srd_damage_types[type]))
        continue;
      is_modelled = true;
      defences->plain[type] = multiplier;
      if (type < WEAPON_TYPES && !is_nonmagical)
        defences->magic[type] = multiplier;
    }
    if (!is_modelled)
      skm_srd_leave_out(monster, text, "", kind);
  }
}

/* Tells the heroes' tactics of an immunity, if the rule book has a stat for it. */
static void make_known(Monster *monster, const char *immunity) {
  const char *stat = skm_say(monster->draft, "immune_%s", immunity);
  if (skm_srd_book_has_stat(&monster->bestiary->book, stat))
    skm_srd_set_stat(monster, stat, 1);
}

static Text read_takes(Monster *monster) {
  Draft *draft = monster->draft;
  Defences defences = {.magic = {1, 1, 1}};
  for (int type = 0; type < DAMAGE_TYPES; type++)
    defences.plain[type] = 1;
  read_defences(monster, monster->block.vulnerabilities, " (vulnerability)", 2, &defences);
  read_defences(monster, monster->block.resistances, " (resistance)", 0.5, &defences);
  read_defences(monster, monster->block.immunities, " (immunity)", 0, &defences);
  Text takes = {0};
  for (int type = 0; type < DAMAGE_TYPES; type++) {
    const char *name = skm_srd_damage_types[type];
    bool absorbs = monster->absorbs & 1U << type; /* its hook must see the whole amount */
    if (defences.plain[type] == 0 || absorbs)
      make_known(monster, name);
    if (defences.plain[type] != 1 && !absorbs)
      skm_add(draft, &takes, "%s: %s\n", name, skm_numeral(draft, defences.plain[type]));
    if (type < WEAPON_TYPES && defences.magic[type] != 1)
      skm_add(draft, &takes, "magic_%s: %s\n", name, skm_numeral(draft, defences.magic[type]));
  }
  return takes;
}

static Text read_immunities(Monster *monster) {
  Text names = {0};
  for (int i = 0; i < NAMED_CONDITIONS + 2; i++) {
    const char *name = i < NAMED_CONDITIONS    ? skm_srd_conditions[i]
                       : i == NAMED_CONDITIONS ? "grappled"
                                               : "petrified";
    if (says(monster->block.condition_immunities, name)) {
      skm_add_item(monster->draft, &names, "\n", name);
      make_known(monster, name);
    }
  }
  return names;
}

static void write_hooks(const Monster *monster, Text *text) {
  /* A hook replaces that of `creature`, so it makes the same call. */
  static const struct {
    const char *key, *before, *after;
  } hooks[MONSTER_HOOKS] = {[ON_TURN] = {"on_turn", "start_turn()", NULL},
                            [ON_TURN_END] = {"on_turn_end", NULL, NULL},
                            [ON_ANY_TURN] = {"on_any_turn", NULL, NULL},
                            [ON_ANY_TURN_END] = {"on_any_turn_end", NULL, NULL},
                            [BEFORE_DAMAGE] = {"before_damage", NULL, "suffer(amount)"},
                            [ON_FALL] = {"on_fall", "drop()", NULL},
                            [ON_FALLEN_TURN] = {"on_fallen_turn", NULL, NULL}};
  Draft *draft = monster->draft;
  for (int i = 0; i < MONSTER_HOOKS; i++)
    if (monster->hooks[i].size)
      skm_add_entry(draft, text, 2, hooks[i].key,
                    skm_join(draft, skm_join(draft, hooks[i].before, "\n", monster->hooks[i].bytes), "\n",
                             hooks[i].after));
}

/* The lines, with `separator` between them. */
static const char *joined(Draft *draft, Text lines, const char *separator) {
  Text text = {0};
  for (const char *line = text_of(lines); *line; line += *line != '\0') {
    const char *end = line + strcspn(line, "\n");
    skm_add_item(draft, &text, separator, skm_srd_slice(draft, line, end));
    line = end;
  }
  return text_of(text);
}

static void write_fighter(Monster *monster, Text rules, Text *text) {
  Draft *draft = monster->draft;
  Text takes = read_takes(monster);
  Text immune = read_immunities(monster);
  Text stats = {0};
  for (uint32_t i = 0; i < monster->stat_names.count && !draft->failed; i++)
    skm_add(draft, &stats, "%s: %d\n", monster->stat_names.names[i].text, monster->stat_values[i]);
  double challenge = monster->block.challenge;
  skm_add(draft, text, "  %s:%s\n    like: creature\n", skm_scalar(draft, monster->name),
          challenge >= 0 ? skm_say(draft, "  # challenge %s", skm_numeral(draft, challenge)) : "");
  if (monster->caveats.size) {
    const char *caveats = joined(draft, monster->caveats, "; ");
    skm_add_entry(draft, text, 2, "caveats", skm_scalar(draft, skm_say(draft, "Left out: %s.", caveats)));
    skm_omit(draft, "%s: %s", monster->name, caveats);
  }
  skm_add_flow(draft, text, 2, "stats", "{}", stats);
  skm_add_flow(draft, text, 2, "takes", "{}", takes);
  skm_add_flow(draft, text, 2, "immune", "[]", immune);
  skm_add_flow(draft, text, 2, "actions", "[]", monster->actions);
  skm_add(draft, text, "    tactics:%s%s\n",
          rules.size              ? "\n      - "
          : monster->actions.size ? " []"
                                  : " [wait]",
          joined(draft, rules, "\n      - "));
  write_hooks(monster, text);
}

WrittenMonster skm_srd_write_monster(Bestiary *bestiary, Field entry) {
  Draft *draft = bestiary->draft;
  if (!bestiary->workspace)
    bestiary->workspace = DRAFT_NEW(draft, Monster, 1);
  Monster *monster = bestiary->workspace;
  StatBlock block = skm_srd_read_stat_block(entry);
  if (draft->failed)
    return (WrittenMonster){.name = ""};
  memset(monster, 0, sizeof *monster);
  monster->bestiary = bestiary;
  monster->draft = draft;
  monster->block = block;
  monster->name = skm_claim_label(draft, &bestiary->fighter_names, block.name, "monster",
                                  entry.index > 0 ? entry.index + 1 : 1);
  read_stats(monster);
  skm_srd_read_traits(monster);
  skm_srd_write_moves(monster);
  for (int i = 0; i < block.feature_count; i++)
    if (block.features[i].kind == FEATURE_REACTION)
      skm_srd_read_reaction(monster, &block.features[i]);
  skm_srd_write_legendary_actions(monster);
  write_fighter(monster, skm_srd_write_tactics(monster), &bestiary->fighters);
  return (WrittenMonster){monster->name, monster->block, monster->caveats};
}
