# A party against a boss, in the manner of a console RPG. Change a number, then ask again:
#   skirmish odds FILE                       the chance to win
#   skirmish odds FILE --set boss_hp=800     the same with another number
#   skirmish odds FILE --best heroes         what skill adds
#   skirmish run FILE --until loss           a lost fight, blow by blow
title: The swamp king

params:                      # numbers that formulas read by name
  boss_hp: 600

choose: at_round_start       # everyone picks an action first, and then the order is rolled
order: priority * 1000 + self.agi * between(90, 110) / 100

shared:                      # the party's bag
  feathers: 1

elements:                    # attacking: {defending: multiplier}
  fire: {plant: 2, water: 0.5}

functions:
  vary(base): base * between(90, 110) / 100

statuses:
  venom:
    turns: 3
    on_turn_end: self.hp -= self.max_hp / 10
  braced:
    rounds: 1
    before_damage: amount = amount / 2

actions:
  attack: {hit: 95%, damage: vary(self.atk * 4 - target.def * 2), crit: 5%, crit_multiplier: 2}
  guard: {target: self, priority: 1, inflict: braced}
  flame: {cost: {mp: 6}, damage: vary(self.mag * 3 - target.def), element: fire}
  mend: {target: ally, cost: {mp: 5}, heal: vary(self.mag * 4), cure: venom}
  feather: {target: fallen_ally, cost: {shared.feathers: 1}, do: target.hp = target.max_hp / 2}
  sting: {like: attack, inflict: {venom: 40%}}
  quake: {target: all_enemies, cooldown: 2, damage: vary(30)}

fighters:
  soldier:
    stats: {hp: 220, atk: 22, def: 14, agi: 12}
    actions: [attack, guard, feather]
    tactics:                 # the first rule that can fire decides
      - feather
      - {use: attack, prefer: -target.hp}          # the weakest enemy first
  witch:
    stats: {hp: 130, mp: 30, atk: 10, def: 8, mag: 18, agi: 16}
    actions: [attack, guard, flame, feather]
    tactics:
      - feather
      - {use: flame, prefer: target.hp}
      - attack
  healer:
    stats: {hp: 160, mp: 25, atk: 13, def: 10, mag: 16, agi: 10}
    actions: [attack, guard, mend, feather]
    tactics:
      - feather
      - {use: mend, if: target.hp < 45% * target.max_hp, prefer: -target.hp}
      - {use: attack, prefer: -target.hp}
  wasp:
    stats: {hp: 90, atk: 14, def: 6, agi: 18}
    actions: [sting]
    tactics: [sting]
  swamp king:
    stats: {hp: boss_hp, atk: 20, def: 12, agi: 11}
    element: plant
    immune: [venom]
    actions: [attack, quake]
    tactics:
      - {use: quake, chance: 50%}
      - attack

heroes: [soldier, witch, healer]
monsters: [swamp king, wasp x2]

measures:                    # worked out when a fight ends
  standing: count(heroes)
