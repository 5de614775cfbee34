/* What each mechanic adds to a generated fight. Whatever repeats must cost something or run out, so that
 * every fight has few states. */
#include "support/generator_draft.h"

static DraftMap *keys_of(FightDraft *draft, DraftRole role) {
  return &draft->fighters[role].keys;
}

/* One of the two who are in every fight. */
static DraftFighter *either(FightDraft *draft) {
  return &draft->fighters[draft_below(draft, 2) ? DRAFT_HERO : DRAFT_BRUTE];
}

/* `action` and `rule` are whole lines, as `actions: step`. */
static void teach(DraftFighter *fighter, const char *action, const char *rule) {
  draft_put(&fighter->keys, action);
  draft_put(&fighter->first_rules, rule);
}

static void set_sides(FightDraft *draft, const char *sides) {
  draft_drop(&draft->top, "monsters");
  draft_drop(&draft->top, "waves");
  draft_put(&draft->top, sides);
}

static void add_rare_keys(FightDraft *draft) {
  MAYBE(draft, 2, &draft->top, "elements: {fire: {plant: 2, ice: 1.5}}");
  MAYBE(draft, 2, &draft->top, "caveats: Made up.\nhidden: [mana]");
  MAYBE(draft, 1, &draft->jab, "crit: 25%\ncrit_multiplier: 2", "element: fire\ncaveats: Made up.");
  MAYBE(draft, 1, &draft->actions, "feint: {like: jab, damage: \"clamp(round(sqrt(target.hp)), 1, 2)\"}",
        "feint: {like: jab, damage: \"pick(d2, min(2, abs(self.hp - target.hp)), max(1, floor(self.atk / "
        "2)))\"}",
        "feint: {like: jab, damage: \"1 + has(target, bane) * turns_left(target, bane) + stacks(target, "
        "boon)\"}",
        "feint: {like: jab, damage: \"parry(6, d8) + detected(d9, false, 80)\"}",
        "feint: {like: jab, damage: \"min(2, fall_damage(d5, false)) + (stars(60, d2) > 1)\"}",
        "feint: {like: jab, damage: \"dice(count(enemies), 2)\", do: \"let held = pool(2, 2); repeat "
        "highest(held, 2) - 1 { damage(self, 1) }\"}");
  teach(either(draft), "actions: feint", "tactics: {use: feint, chance: 50%}");
  MAYBE(draft, 1, &either(draft)->keys, "armor_element: plant", "element: [ice, plant]", "caveats: Made up.");
  MAYBE(draft, 1, &either(draft)->keys, "on_turn_end: if chance(25%) { inflict(self, boon) }",
        "on_round_end: if self.hp == 1 { self.mana = 1 }",
        "on_any_turn: if actor != self and chance(20%) { damage(actor, 1) }",
        "on_any_turn_end: if actor.hp == 1 { cure(actor, boon) }",
        "on_attacked: if dealt > 1 { inflict(attacker, bane) }", "before_damage: amount -= element(fire)");
  MAYBE(draft, 1, &draft->boon, "after_damage: cure(self, boon)", "on_fall: damage(source, 1)",
        "on_any_turn: if actor != self { heal(self, chance(25%)) }", "caveats: Made up.");
  draft_put(&draft->smash, "after: if chance(25%) { inflict(self, boon) }");
  draft_put(keys_of(draft, DRAFT_IMP), "like: brute");
}

static void add_goal(FightDraft *draft) {
  MAYBE(draft, 1, &draft->top, "goal: won * (2 + hero.hp)", "goal: hero.hp + shared.herbs",
        "goal: won + hero.mana / 2", "goal: won * 3 + (hero.hp > 0)");
}

static void add_tags(FightDraft *draft) {
  draft_put(&draft->jab, "tags: [melee]");
  draft_put(&draft->smash, "tags: [spell, heavy]");
  MAYBE(draft, 2, &draft->smash, "only: target.hp > 1", "only: target.position == 1",
        "target: all_enemies\nonly: target.hp <= 3");
  MAYBE(draft, 2, &draft->smash, "cost: {mana: 1}\nends_turn: false");
  MAYBE(draft, 1, &draft->bane, "forbids: spell", "forbids: [melee, tend]",
        "on_any_action: if actor == self and using(heavy) { cancel }");
  MAYBE(draft, 1, &draft->jab, "inflict: {bane: 50%}");
  MAYBE(draft, 1, &either(draft)->keys,
        "on_any_action: if victim == self and actor != self and chance(25%) { cancel }",
        "before_damage: amount -= using(spell)");
}

static void add_reactions(FightDraft *draft) {
  static const char *const reactions[][2] = {
      {"react: {when: before_damage, target: self, cost: {mana: 1}, do: amount -= 2}",
       "tactics: {use: react, if: amount >= 2}"},
      {"react: {when: on_attacked, target: attacker, if: not landed or dealt < 2, hit: 50%, damage: 1, "
       "cooldown: 0}",
       "tactics: react"},
      {"react: {when: on_any_action, target: actor, if: actor != self and using(smash), cost: {mana: 1}, "
       "hit: 75%, do: cancel}",
       "tactics: react"},
      {"react: {when: after_damage, target: ally, cost: {shared.herbs: 1}, heal: amount}",
       "tactics: {use: react, chance: 50%}"},
      {"react: {when: on_any_turn_end, if: actor != self, cost: {mana: 1}, damage: d2, ends_turn: false}",
       "tactics: react"},
      {"react: {when: on_round_end, target: self, cooldown: 1, inflict: boon}", "tactics: react"},
      {"react: {when: rolled, target: self, cost: {mana: 1}, do: amount = d3}",
       "tactics: {use: react, if: amount < 2}"}};
  uint32_t which = draft_below(draft, COUNT_OF(reactions));
  draft_put(&draft->actions, reactions[which][0]);
  if (which == COUNT_OF(reactions) - 1)
    draft_put(&draft->jab, "damage: offer(self, rolled, d3)");
  teach(&draft->fighters[DRAFT_HERO], "actions: react", reactions[which][1]);
  if (draft_below(draft, 2))
    teach(&draft->fighters[DRAFT_BRUTE], "actions: react", reactions[which][1]);
}

static void add_places(FightDraft *draft) {
  set_sides(draft, draft_below(draft, 2) ? "heroes: [hero, mate]\nmonsters: brute"
                                         : "heroes: hero\nmonsters: [brute, imp]");
  draft_put(&draft->jab, "only: target.position == least(enemies, it.position)");
  MAYBE(draft, 1, &draft->smash, "do: move(target, 1)", "after: move(self, -1)");
  draft_put(&draft->actions, "step: {target: other_ally, cost: {mana: 1}, do: \"swap(self, target)\"}");
  for (int role = 0; role < DRAFT_ROLES; role++)
    teach(&draft->fighters[role], "actions: step",
          "tactics: {use: step, if: self.position == 1 and self.hp == 1}");
}

static void add_bench(FightDraft *draft) {
  set_sides(draft, draft_below(draft, 2) ? "heroes: [hero, mate]\nmonsters: brute"
                                         : "heroes: hero\nmonsters: [brute, imp]");
  MAYBE(draft, 1, &draft->top, "active: 1", "active: {heroes: 1, monsters: 1}");
  MAYBE(draft, 1, &draft->actions,
        "relieve: {target: benched_ally, priority: 1, cost: {mana: 1}, do: \"swap(self, target)\"}",
        "relieve: {target: benched_ally, cooldown: 1, heal: 1, do: \"swap(target, self)\"}");
  for (int role = 0; role < DRAFT_ROLES; role++) {
    teach(&draft->fighters[role], "actions: relieve", "tactics: {use: relieve, if: self.hp < target.hp}");
    MAYBE(draft, 2, keys_of(draft, (DraftRole)role), "on_enter: inflict(self, boon)",
          "on_leave: cure(self, bane)");
  }
  MAYBE(draft, 2, &draft->bane, "on_leave: damage(self, 1)", "on_enter: cure(self, bane)");
}

static void add_groups(FightDraft *draft) {
  set_sides(draft, "heroes: [hero, mate]\nmonsters: brute");
  MAYBE(draft, 1, &draft->jab, "damage: 1 + count(fallen_allies)",
        "damage: count(listed_enemies, it.hp < it.max_hp) + 1", "damage: most(allies, it.atk)",
        "damage: 1 + (sum(enemies, it.hp) > 3)",
        "damage: 1 + count(benched_heroes) + least(fallen_enemies, it.atk)");
  MAYBE(draft, 1, keys_of(draft, DRAFT_MATE),
        "on_fallen_turn: if self.mana > 0 and chance(50%) { self.mana = 0; self.hp = 1 }",
        "on_fallen_turn: hero.mana = 1");
}

static void add_clocks(FightDraft *draft) {
  draft_drop(&draft->bane, "rounds");
  MAYBE(draft, 1, &draft->bane, "turns: 1", "turns: 2");
  MAYBE(draft, 1, &draft->bane, "clock: source", "ends: at_start", "clock: source\nends: at_start");
  draft_put(&draft->jab, "inflict: {bane: 50%}");
}

static void add_cards(FightDraft *draft) {
  MAYBE(draft, 1, &draft->actions, "cut: {tags: blade, damage: 2}",
        "cut: {tags: blade, damage: \"1 + cards(self, hand, blade)\"}",
        "cut: {tags: blade, hit: 75%, damage: 2, after: \"discard(self, 1)\"}");
  MAYBE(draft, 1, &draft->actions,
        "trick: {target: self, exhaust: true, ends_turn: false, do: \"add_card(self, cut, hand)\"}",
        "trick: {target: self, exhaust: true, ends_turn: false, do: \"draw(self, 1)\"}",
        "trick: {damage: \"cards(self, discard_pile)\"}");
  DraftFighter *holder = either(draft);
  MAYBE(draft, 1, &holder->keys, "deck: [cut x2, trick]", "deck: [cut x0, trick x2]", "deck: [trick, cut]");
  MAYBE(draft, 1, &holder->keys, "on_turn: draw(self, 1)",
        "on_turn: draw(self, 2)\non_turn_end: discard(self)");
  draft_put(&holder->first_rules, "tactics: {use: {cut: 2, trick: 1}}");
}

static void add_waves(FightDraft *draft) {
  draft_drop(&draft->top, "monsters");
  MAYBE(draft, 1, &draft->top,
        "waves: [{one_of: [{monsters: imp, weight: 2}, [brute]], after: \"heal(hero, wave)\"}, {monsters: "
        "brute}]",
        "waves: [{times: 2, one_of: [[imp], [brute]]}]",
        "waves: [{times: 2, monsters: imp, after: shared.herbs = 1}, [brute]]");
  draft->fighters[DRAFT_IMP].hp = 1;
  draft_put(&draft->actions, "rest: {when: on_wave_end, target: self, cost: {shared.herbs: 1}, heal: 2}");
  teach(&draft->fighters[DRAFT_HERO], "actions: rest", "tactics: {use: rest, if: self.hp < self.max_hp}");
  MAYBE(draft, 2, keys_of(draft, DRAFT_HERO), "on_wave_end: self.mana = 1");
  MAYBE(draft, 2, &draft->boon, "on_wave_end: cure(self, boon)");
  MAYBE(draft, 2, &draft->fighters[DRAFT_BRUTE].first_rules, "tactics: {use: smash, if: wave_round == 1}");
}

static void add_dice(FightDraft *draft) {
  MAYBE(draft, 1, &draft->jab, "damage: 3d2dl1", "damage: 2d3dh1", "damage: 2dF + 1", "damage: 2d2!kl1",
        "damage: reroll(d3, 1)");
  MAYBE(draft, 2, &draft->jab, "hit: d% <= 80");
  MAYBE(draft, 1, &draft->smash, "damage: successes(3d4, 3)",
        "damage: successes(reroll(dice(self.atk, 3), 1), 3) + 1", "damage: highest(pool(d4, 2d2), 2)");
}

static void drop_order(FightDraft *draft) {
  draft_drop(&draft->top, "order");
  draft_drop(&draft->top, "initiative");
  draft_drop(&draft->top, "choose");
}

/* `tend` wards off a smash, a jab gets past it, and a smash beats a jab, so that no one move is safe. */
static void add_unseen(FightDraft *draft) {
  drop_order(draft);
  draft_put(&draft->top, "choose: at_round_start\norder: priority\nties: random");
  draft->boon = (DraftMap){0};
  draft_put(&draft->boon, "rounds: 1\nbefore_damage: if using(smash) { amount = 0; damage(attacker, 1) }");
  draft_put(&draft->smash, "priority: 1");
  draft_put(&draft->actions, "tend: {target: self, priority: 2, inflict: boon}");
}

static void add_timeline(FightDraft *draft) {
  drop_order(draft);
  draft_drop(keys_of(draft, DRAFT_MATE), "on_fallen_turn");
  MAYBE(draft, 1, &draft->top, "timeline: 3 - self.agi", "timeline: self.agi + d2",
        "timeline: 2 + has(self, bane)");
  MAYBE(draft, 1, &draft->top, "round_ticks: 2", "round_ticks: 3");
  MAYBE(draft, 2, &draft->smash, "after: self.delay += 1", "do: if target.delay < 3 { target.delay += 1 }");
}

void draft_add_mechanic(FightDraft *draft, Mechanic mechanic) {
  static void (*const add[MECHANIC_COUNT])(FightDraft *) = {
      [MECHANIC_RARE_KEYS] = add_rare_keys, [MECHANIC_GOAL] = add_goal,     [MECHANIC_TAGS] = add_tags,
      [MECHANIC_REACTIONS] = add_reactions, [MECHANIC_PLACES] = add_places, [MECHANIC_BENCH] = add_bench,
      [MECHANIC_GROUPS] = add_groups,       [MECHANIC_CLOCKS] = add_clocks, [MECHANIC_CARDS] = add_cards,
      [MECHANIC_WAVES] = add_waves,         [MECHANIC_DICE] = add_dice,     [MECHANIC_UNSEEN] = add_unseen,
      [MECHANIC_TIMELINE] = add_timeline};
  add[mechanic](draft);
}
