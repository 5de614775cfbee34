#include "support/generator.h"

#include "base/random.h"
#include "support/playing.h"

typedef struct Author {
  Output text;
  uint64_t dice;
  Players players;
  bool crowded; /* three fighters, so each gets less */
} Author;

static uint32_t below(Author *author, size_t count) {
  return random_below(&author->dice, (uint32_t)count);
}

#define ONE_OF(author, choices) (choices)[below(author, COUNT_OF(choices))]

/* Writes one of the lines, one time in `odds`. */
static void maybe(Author *author, uint32_t odds, const char *indent, const char *const *lines, size_t count) {
  if (below(author, odds) == 0)
    skm_put_format(&author->text, "%s%s\n", indent, lines[below(author, count)]);
}

#define MAYBE(author, odds, indent, ...)                                                                     \
  maybe(author, odds, indent, (const char *const[]){__VA_ARGS__},                                            \
        COUNT_OF(((const char *const[]){__VA_ARGS__})))

static void write_rules_of_play(Author *author) {
  MAYBE(author, 2, "", "order: self.agi + d2", "order: self.hp", "initiative: d3", "order: self.agi",
        "order: 1", "choose: at_round_start\norder: priority + d2", "choose: at_round_start");
  MAYBE(author, 3, "", "ties: random");
  MAYBE(author, 5, "", "max_rounds: 4", "win_if: round > 5", "lose_if: shared.herbs == 0 and round % 3 == 0");
  skm_put(&author->text,
          "params: {size: 1}\n"
          "shared: {herbs: 1}\n"
          "measures: {left: hero.hp, herbs: shared.herbs}\n"
          "functions:\n"
          "  scaled(x): x + self.atk / 2\n"
          "  weakest(): |\n"
          "    let found = nobody\n"
          "    for foe in enemies { if found == nobody or foe.hp < found.hp { found = foe } }\n"
          "    found\n");
}

static void write_statuses(Author *author) {
  skm_put(&author->text, "statuses:\n  bane:\n");
  MAYBE(author, 1, "    ", "turns: 2", "turns: d2", "rounds: 2");
  MAYBE(author, 1, "    ", "on_turn: self.hp -= 1", "on_turn_end: heal(source, damage(self, 1))",
        "on_round_end: damage(self, 1, fire)", "skip: 50%", "skip: true", "modify: {atk: value / 2}",
        "stacks: 2\n    on_end: damage(self, stacks)",
        "on_any_turn_end: if actor != self { self.hp -= chance(30%) }");
  skm_put(&author->text, "  boon:\n");
  MAYBE(author, 1, "    ", "turns: 1", "rounds: 2");
  MAYBE(author, 1, "    ", "before_damage: amount = amount / 2",
        "before_damage: amount = 0; cure(self, boon)", "modify: {atk: value * 1.5}", "taunt: true",
        "untargetable: true", "on_attacked: damage(attacker, not landed)");
}

static void write_actions(Author *author) {
  skm_put(&author->text, "actions:\n  jab:\n");
  MAYBE(author, 1, "    ", "damage: d3", "damage: scaled(1)", "damage: between(0, 2)", "damage: 2d3kh1",
        "damage: explode(1, 2, 1)");
  MAYBE(author, 2, "    ", "hit: 75%", "hit: d4 > 1", "hit: 100% - target.dodge");
  MAYBE(author, 4, "    ", "crit: 20%", "lifesteal: 50%", "on_miss: self.hp -= 1");
  skm_put(&author->text, "  smash:\n");
  MAYBE(author, 1, "    ", "damage: 2d2", "damage: self.atk * 1.5", "damage: ceil(target.hp / 2)",
        "damage: highest(3d3, 2)", "do: damage(weakest(), 2)", "do: target.hp -= d3");
  MAYBE(author, 2, "    ", "target: all_enemies", "target: random_enemy",
        "if: target.hp * 2 > target.max_hp");
  MAYBE(author, 1, "    ", "cost: {mana: 1}", "cooldown: 1", "cost: {hp: 1}", "priority: -1");
  MAYBE(author, 2, "    ", "hits: 2", "hits: d2", "hit: 60%", "element: fire");
  MAYBE(author, 2, "    ", "inflict: {bane: 50%}", "inflict: bane");
  MAYBE(author, 4, "    ", "after: damage(self, dealt / 2)", "after: if dealt > 2 and chance(40%) { again }");
  skm_put(&author->text, "  tend:\n");
  MAYBE(author, 1, "    ", "{target: ally, cost: {shared.herbs: 1}, heal: d3, cure: bane}",
        "{target: self, inflict: boon, priority: 2}", "{target: self, heal: 1}",
        "{target: self, gain: {mana: 1}}", "{target: self}",
        "{target: all_allies, cooldown: 2, inflict: boon}",
        "{target: fallen_ally, cost: {mana: 1}, do: target.hp = 2}",
        "{target: other_ally, cost: {mana: 1}, do: target.shield += 1}");
}

static void write_tactics(Author *author, bool chooses) {
  if (chooses || below(author, 4) == 0) {
    skm_put(&author->text, chooses ? "    tactics: best\n" : "    tactics: random\n");
    return;
  }
  skm_put(&author->text, "    tactics:\n");
  MAYBE(author, 2, "      - ", "{use: tend, if: self.hp <= 2, chance: 70%}", "{use: tend, chance: 25%}",
        "{use: tend, if: round % 3 == 2}");
  MAYBE(author, 1, "      - ", "{use: smash, prefer: -target.hp}", "{use: {smash: 1, jab: 2}}",
        "{use: smash, chance: 50%, weight: target.hp}",
        "{use: smash, if: \"boss_phase(self.hp, self.max_hp) > 1\"}");
  MAYBE(author, 1, "      - ", "jab", "{use: jab, prefer: target.atk}");
}

static void write_fighter(Author *author, const char *name, bool chooses) {
  static const char *const extras[] = {"dodge: 0", "dodge: 25%", "dodge: 0, shield: 2", "dodge: 10%"};
  uint32_t hp = 2 + below(author, author->crowded ? 3 : 8);
  uint32_t atk = 1 + below(author, 2);
  uint32_t agi = below(author, 2);
  skm_put_format(&author->text,
                 "  %s:\n    stats: {hp: %u * size, atk: %u, agi: %u, mana: 1, max_mana: 1, %s}\n", name, hp,
                 atk, agi, ONE_OF(author, extras));
  MAYBE(author, 1, "    ", "actions: [jab, smash, tend]", "actions: [tend, jab, smash]");
  MAYBE(author, 4, "    ", "element: plant", "takes: {fire: 50%}", "immune: bane");
  MAYBE(author, 3, "    ", "on_fall: if self.mana > 0 { self.mana = 0; self.hp = 1 }",
        "after_damage: if chance(50%) { damage(attacker, 1) }",
        "before_damage: for mate in allies { if mate.hp > self.hp { damage(mate, amount); amount = 0 } }",
        "on_turn: heal(self, chance(25%))", "on_start: inflict(self, boon, d2)",
        "on_fall: for foe in enemies { damage(foe, 1) }",
        "after_damage: if self.max_hp > 2 { self.max_hp -= 1 }");
  write_tactics(author, chooses);
}

Output generate_fight_text(uint64_t seed, Players players) {
  static const char *const sides[] = {"heroes: [hero, mate]\nmonsters: brute\n",
                                      "heroes: hero\nmonsters: [brute, imp]\n",
                                      "heroes: hero\nwaves: [[imp], [brute]]\n"};
  Author author = {playing_text(), random_stream(seed, 0), players, false};
  author.crowded = below(&author, 2);
  write_rules_of_play(&author);
  write_statuses(&author);
  write_actions(&author);
  skm_put(&author.text, "fighters:\n");
  write_fighter(&author, "hero", players & HEROES_CHOOSE);
  write_fighter(&author, "mate", players & HEROES_CHOOSE);
  write_fighter(&author, "brute", players & MONSTERS_CHOOSE);
  write_fighter(&author, "imp", false);
  skm_put(&author.text, author.crowded ? ONE_OF(&author, sides) : "heroes: hero\nmonsters: brute\n");
  return author.text;
}

skm_fight *generate_fight(uint64_t seed, Players players) {
  Output text = generate_fight_text(seed, players);
  skm_fight *fight = playing_compile(text.bytes.items, NULL);
  skm_output_free(&text);
  return fight;
}
