/* The common keys of a generated fight, and its text. generator_mechanics.c adds the rest. */
#include "support/generator_draft.h"

#include "base/random.h"
#include "model/hooks.h"
#include "support/playing.h"
#include <stdlib.h>
#include <string.h>

uint32_t draft_below(FightDraft *draft, size_t count) {
  return random_below(&draft->dice, (uint32_t)count);
}

#define ONE_OF(draft, choices) (choices)[draft_below(draft, COUNT_OF(choices))]

void draft_put(DraftMap *map, const char *lines) {
  while (*lines) {
    size_t size = strcspn(lines, "\n");
    if (map->count == COUNT_OF(map->lines))
      abort();
    map->lines[map->count++] = (DraftLine){lines, (int)strcspn(lines, ":"), (int)size};
    lines += size + (lines[size] == '\n');
  }
}

static bool has_key(DraftLine line, const char *key, size_t size) {
  return (size_t)line.key_size == size && memcmp(line.text, key, size) == 0;
}

void draft_drop(DraftMap *map, const char *key) {
  int kept = 0;
  for (int i = 0; i < map->count; i++)
    if (!has_key(map->lines[i], key, strlen(key)))
      map->lines[kept++] = map->lines[i];
  map->count = kept;
}

void draft_maybe(FightDraft *draft, uint32_t odds, DraftMap *map, const char *const *choices, size_t count) {
  if (draft_below(draft, odds) == 0)
    draft_put(map, choices[draft_below(draft, count)]);
}

/* The common keys */

static void draft_rules_of_play(FightDraft *draft) {
  MAYBE(draft, 2, &draft->top, "order: self.agi + d2", "order: self.hp", "initiative: d3", "order: self.agi",
        "order: 1", "choose: at_round_start\norder: priority + d2", "choose: at_round_start");
  MAYBE(draft, 3, &draft->top, "ties: random");
  MAYBE(draft, 5, &draft->top, "max_rounds: 4", "win_if: round > 5",
        "lose_if: shared.herbs == 0 and round % 3 == 0");
}

static void draft_statuses(FightDraft *draft) {
  MAYBE(draft, 1, &draft->bane, "turns: 2", "turns: d2", "rounds: 2");
  MAYBE(draft, 1, &draft->bane, "on_turn: self.hp -= 1", "on_turn_end: heal(source, damage(self, 1))",
        "on_round_end: damage(self, 1, fire)", "skip: 50%", "skip: true", "modify: {atk: value / 2}",
        "stacks: 2\non_end: damage(self, stacks)",
        "on_any_turn_end: if actor != self { self.hp -= chance(30%) }");
  MAYBE(draft, 1, &draft->boon, "turns: 1", "rounds: 2");
  MAYBE(draft, 1, &draft->boon, "before_damage: amount = amount / 2",
        "before_damage: amount = 0; cure(self, boon)", "modify: {atk: value * 1.5}", "taunt: true",
        "untargetable: true", "on_attacked: damage(attacker, not landed)");
}

static void draft_actions(FightDraft *draft) {
  MAYBE(draft, 1, &draft->jab, "damage: d3", "damage: scaled(1)", "damage: between(0, 2)", "damage: 2d3kh1",
        "damage: explode(1, 2, 1)");
  MAYBE(draft, 2, &draft->jab, "hit: 75%", "hit: d4 > 1", "hit: 100% - target.dodge");
  MAYBE(draft, 4, &draft->jab, "crit: 20%", "lifesteal: 50%", "on_miss: self.hp -= 1");
  MAYBE(draft, 1, &draft->smash, "damage: 2d2", "damage: self.atk * 1.5", "damage: ceil(target.hp / 2)",
        "damage: highest(3d3, 2)", "do: damage(weakest(), 2)", "do: target.hp -= d3");
  MAYBE(draft, 2, &draft->smash, "target: all_enemies", "target: random_enemy",
        "if: target.hp * 2 > target.max_hp");
  MAYBE(draft, 1, &draft->smash, "cost: {mana: 1}", "cooldown: 1", "cost: {hp: 1}", "priority: -1");
  MAYBE(draft, 2, &draft->smash, "hits: 2", "hits: d2", "hit: 60%", "element: fire");
  MAYBE(draft, 2, &draft->smash, "inflict: {bane: 50%}", "inflict: bane");
  MAYBE(draft, 4, &draft->smash, "after: damage(self, dealt / 2)",
        "after: if dealt > 2 and chance(40%) { again }");
  MAYBE(draft, 1, &draft->actions, "tend: {target: ally, cost: {shared.herbs: 1}, heal: d3, cure: bane}",
        "tend: {target: self, inflict: boon, priority: 2}", "tend: {target: self, heal: 1}",
        "tend: {target: self, gain: {mana: 1}}", "tend: {target: self}",
        "tend: {target: all_allies, cooldown: 2, inflict: boon}",
        "tend: {target: fallen_ally, cost: {mana: 1}, do: target.hp = 2}",
        "tend: {target: other_ally, cost: {mana: 1}, do: target.shield += 1}");
}

static void draft_tactics(FightDraft *draft, DraftFighter *fighter, bool chooses) {
  if (chooses || draft_below(draft, 4) == 0) {
    fighter->plays = chooses ? "best" : "random";
    return;
  }
  MAYBE(draft, 2, &fighter->keys, "tactics: {use: tend, if: self.hp <= 2, chance: 70%}",
        "tactics: {use: tend, chance: 25%}", "tactics: {use: tend, if: round % 3 == 2}");
  MAYBE(draft, 1, &fighter->keys, "tactics: {use: smash, prefer: -target.hp}",
        "tactics: {use: {smash: 1, jab: 2}}", "tactics: {use: smash, chance: 50%, weight: target.hp}",
        "tactics: {use: smash, if: \"boss_phase(self.hp, self.max_hp) > 1\"}");
  MAYBE(draft, 1, &fighter->keys, "tactics: jab", "tactics: {use: jab, prefer: target.atk}");
}

static void draft_fighter(FightDraft *draft, DraftRole role, bool crowded, bool chooses) {
  static const char *const extras[] = {"dodge: 0", "dodge: 25%", "dodge: 0, shield: 2", "dodge: 10%"};
  DraftFighter *fighter = &draft->fighters[role];
  fighter->hp = 2 + draft_below(draft, crowded ? 3 : 8);
  fighter->atk = 1 + draft_below(draft, 2);
  fighter->agi = draft_below(draft, 2);
  fighter->more_stats = ONE_OF(draft, extras);
  MAYBE(draft, 1, &fighter->keys, "actions: jab\nactions: smash\nactions: tend",
        "actions: tend\nactions: jab\nactions: smash");
  MAYBE(draft, 4, &fighter->keys, "element: plant", "takes: {fire: 50%}", "immune: bane");
  MAYBE(draft, 3, &fighter->keys, "on_fall: if self.mana > 0 { self.mana = 0; self.hp = 1 }",
        "after_damage: if chance(50%) { damage(attacker, 1) }",
        "before_damage: for mate in allies { if mate.hp > self.hp { damage(mate, amount); amount = 0 } }",
        "on_turn: heal(self, chance(25%))", "on_start: inflict(self, boon, d2)",
        "on_fall: for foe in enemies { damage(foe, 1) }",
        "after_damage: if self.max_hp > 2 { self.max_hp -= 1 }");
  draft_tactics(draft, fighter, chooses);
}

/* For a mechanic among three fighters, the rest of the fight must have few states. */
static void make_room(FightDraft *draft, bool is_mix) {
  static const char *const dropped[] = {"order", "initiative", "choose", "max_rounds", "win_if", "lose_if"};
  for (size_t i = 0; i < COUNT_OF(dropped); i++)
    draft_drop(&draft->top, dropped[i]);
  draft_drop(&draft->smash, "inflict");
  for (int role = 0; role < DRAFT_ROLES; role++) {
    DraftFighter *fighter = &draft->fighters[role];
    fighter->hp = role == DRAFT_MATE || role == DRAFT_IMP ? 1 + fighter->agi : is_mix ? 2 : 3;
    fighter->more_stats = "dodge: 25%";
    draft_drop(&fighter->keys, "after_damage");
    if (!fighter->plays) {
      draft_drop(&fighter->keys, "tactics");
      draft_put(&fighter->keys, "tactics: {use: {tend: 1, smash: 2, jab: 2}}");
    }
  }
  if (is_mix)
    draft_put(&draft->actions, "tend: {target: self, heal: 1}");
}

/* Shapes */

static void shape_race(FightDraft *draft) {
  static const char *const dropped[] = {"order",  "initiative", "choose", "max_rounds",
                                        "win_if", "lose_if",    "waves"};
  for (size_t i = 0; i < COUNT_OF(dropped); i++)
    draft_drop(&draft->top, dropped[i]);
  draft_put(&draft->top, "heroes: hero\nmonsters: brute");
  draft_drop(&draft->jab, "lifesteal");
  draft_drop(&draft->bane, "on_turn_end");
  draft->smash = (DraftMap){0};
  MAYBE(draft, 1, &draft->smash, "damage: 2d2", "damage: self.atk * 1.5", "damage: d4\nhit: 60%",
        "damage: 1\nhits: 2");
  MAYBE(draft, 2, &draft->smash, "cost: {mana: 1}", "cooldown: 1", "inflict: {bane: 50%}");
  MAYBE(draft, 1, &draft->actions, "tend: {target: self, cost: {shared.herbs: 1}, heal: d3}",
        "tend: {target: self, cost: {mana: 1}, inflict: boon}", "tend: {damage: 1, cure: boon}");
  for (int role = 0; role < DRAFT_ROLES; role++) {
    DraftMap *keys = &draft->fighters[role].keys;
    draft_drop(keys, "on_turn");
    draft_drop(keys, "before_damage");
    draft_drop(keys, "after_damage");
    draft_drop(keys, "tactics");
    MAYBE(draft, 2, keys, "tactics: {use: tend, if: self.hp <= 2}", "tactics: {use: tend, chance: 25%}");
    MAYBE(draft, 1, keys, "tactics: smash\ntactics: jab", "tactics: {use: {smash: 1, jab: 2}}");
  }
}

static void shape_mirror(FightDraft *draft) {
  draft->top = draft->jab = draft->smash = (DraftMap){0};
  draft_put(
      &draft->top,
      "choose: at_round_start\norder: priority\nties: random\nheroes: [hero, mate]\nmonsters: [brute, imp]");
  MAYBE(draft, 1, &draft->jab, "damage: 1", "damage: 1\nhit: 75%");
  draft_put(&draft->smash, "damage: 1\npriority: 1");
  DraftFighter twin = {1, 1, 0, "dodge: 0", draft_below(draft, 2) ? "random" : NULL, .keys.count = 0};
  draft_put(&twin.keys, "actions: jab\nactions: smash\ntactics: {use: smash, chance: 50%}\ntactics: jab");
  for (int role = 0; role < DRAFT_ROLES; role++) {
    const char *plays = draft->fighters[role].plays;
    draft->fighters[role] = twin;
    if (plays && strcmp(plays, "best") == 0)
      draft->fighters[role].plays = plays;
  }
}

/* The text */

static bool holds_list(DraftLine line) {
  static const char *const keys[] = {"actions", "tactics", "do", "after", "on_miss"};
  bool found = false;
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    found |= has_key(line, keys[i], strlen(keys[i]));
  for (int hook = 0; hook < HOOK_COUNT; hook++)
    found |= has_key(line, skm_hook_name((Hook)hook), strlen(skm_hook_name((Hook)hook)));
  return found;
}

static void write_map(Output *text, const char *heading, int indent, const DraftMap *map) {
  skm_put(text, heading);
  for (int i = 0; i < map->count; i++) {
    DraftLine line = map->lines[i];
    bool is_last = true;
    for (int later = i + 1; later < map->count; later++)
      is_last &= !has_key(map->lines[later], line.text, (size_t)line.key_size);
    if (!is_last)
      continue;
    skm_put_format(text, "%*s%.*s\n", indent, "", holds_list(line) ? line.key_size + 1 : line.size,
                   line.text);
    for (const DraftLine *item = map->lines; holds_list(line) && item <= &map->lines[i]; item++)
      if (has_key(*item, line.text, (size_t)line.key_size))
        skm_put_format(text, "%*s  -%.*s\n", indent, "", item->size - item->key_size - 1,
                       item->text + item->key_size + 1);
  }
}

static void write_fighter(Output *text, const char *name, const DraftFighter *fighter) {
  DraftMap keys = fighter->first_rules;
  for (int i = 0; i < fighter->keys.count; i++) {
    if (keys.count == COUNT_OF(keys.lines))
      abort();
    keys.lines[keys.count++] = fighter->keys.lines[i];
  }
  skm_put_format(text, "  %s:\n    stats: {hp: %u * size, atk: %u, agi: %u, mana: 1, max_mana: 1, %s}\n",
                 name, fighter->hp, fighter->atk, fighter->agi, fighter->more_stats);
  if (fighter->plays) {
    draft_drop(&keys, "tactics");
    skm_put_format(text, "    tactics: %s\n", fighter->plays);
  }
  write_map(text, "", 4, &keys);
}

static Output write_fight(const FightDraft *draft) {
  static const char *const names[DRAFT_ROLES] = {"hero", "mate", "brute", "imp"};
  Output text = playing_text();
  write_map(&text,
            "params: {size: 1}\n"
            "shared: {herbs: 1}\n"
            "measures: {left: hero.hp, herbs: shared.herbs}\n"
            "functions:\n"
            "  scaled(x): x + self.atk / 2\n"
            "  weakest(): |\n"
            "    let found = nobody\n"
            "    for foe in enemies { if found == nobody or foe.hp < found.hp { found = foe } }\n"
            "    found\n",
            0, &draft->top);
  write_map(&text, "statuses:\n  bane:\n", 4, &draft->bane);
  write_map(&text, "  boon:\n", 4, &draft->boon);
  write_map(&text, "actions:\n  jab:\n", 4, &draft->jab);
  write_map(&text, "  smash:\n", 4, &draft->smash);
  write_map(&text, "", 2, &draft->actions);
  skm_put(&text, "fighters:\n");
  for (int role = 0; role < DRAFT_ROLES; role++)
    write_fighter(&text, names[role], &draft->fighters[role]);
  return text;
}

Output generate_text_from(FightRecipe recipe) {
  static const char *const sides[] = {"heroes: [hero, mate]\nmonsters: brute",
                                      "heroes: hero\nmonsters: [brute, imp]",
                                      "heroes: hero\nwaves: [[imp], [brute]]"};
  FightDraft *draft = calloc(1, sizeof *draft);
  if (!draft)
    abort();
  draft->dice = random_stream(recipe.seed, 0);
  bool crowded = draft_below(draft, 2);
  draft_rules_of_play(draft);
  draft_statuses(draft);
  draft_actions(draft);
  /* A mechanic multiplies the states, so it gets small fighters too. */
  bool is_small = crowded || recipe.mechanics;
  draft_fighter(draft, DRAFT_HERO, is_small, recipe.players & HEROES_CHOOSE);
  draft_fighter(draft, DRAFT_MATE, is_small, recipe.players & HEROES_CHOOSE);
  draft_fighter(draft, DRAFT_BRUTE, is_small, recipe.players & MONSTERS_CHOOSE);
  draft_fighter(draft, DRAFT_IMP, is_small, false);
  const unsigned adds_fighters =
      WITH(MECHANIC_PLACES) | WITH(MECHANIC_BENCH) | WITH(MECHANIC_GROUPS) | WITH(MECHANIC_WAVES);
  bool is_mix = (recipe.mechanics & (recipe.mechanics - 1)) != 0;
  crowded &= !is_mix;
  draft_put(&draft->top, crowded ? ONE_OF(draft, sides) : "heroes: hero\nmonsters: brute");
  if (recipe.mechanics && (crowded || (recipe.mechanics & adds_fighters)))
    make_room(draft, is_mix);
  if (recipe.shape == SHAPE_RACE)
    shape_race(draft);
  if (recipe.shape == SHAPE_MIRROR)
    shape_mirror(draft);
  for (int mechanic = 0; mechanic < MECHANIC_COUNT; mechanic++)
    if (recipe.mechanics & WITH(mechanic))
      draft_add_mechanic(draft, (Mechanic)mechanic);
  Output text = write_fight(draft);
  free(draft);
  return text;
}

FightRecipe generate_recipe(uint64_t seed, Players players) {
  uint64_t dice = random_stream(seed, 1);
  FightRecipe recipe = {seed, players, WITH(seed % MECHANIC_COUNT), SHAPE_ANY};
  for (int more = 0; seed / MECHANIC_COUNT % 2 && more < 2; more++)
    recipe.mechanics |= WITH(random_below(&dice, MECHANIC_COUNT));
  if (random_below(&dice, 6) == 0)
    recipe.mechanics |= WITH(MECHANIC_GOAL);
  if (players == BOTH_CHOOSE && random_below(&dice, 3) == 0)
    recipe.mechanics |= WITH(MECHANIC_UNSEEN);
  return recipe;
}

skm_fight *generate_fight_from(FightRecipe recipe) {
  Output text = generate_text_from(recipe);
  skm_fight *fight = playing_compile(text.bytes.items, NULL);
  skm_output_free(&text);
  return fight;
}

Output generate_fight_text(uint64_t seed, Players players) {
  return generate_text_from((FightRecipe){.seed = seed, .players = players});
}

skm_fight *generate_fight(uint64_t seed, Players players) {
  return generate_fight_from((FightRecipe){.seed = seed, .players = players});
}
