# Wounds, potions and spells carry over from room to room, so the question is when to spend them.
title: Three rooms of a crypt
include: crypt-bestiary.csv
shared: {potions: 2}
actions:
  attack: {hit: 80%, damage: d4 + self.atk - target.def}
  smite: {target: all_enemies, cost: {spells: 1}, damage: 6}
  drink: {target: self, if: self.hp < self.max_hp, cost: {shared.potions: 1}, heal: 12}
  drain: {like: attack, lifesteal: 50%}
fighters:
  paladin:
    stats: {hp: 30, atk: 4, def: 1, spells: 1}
    actions: [attack, smite, drink]
    tactics:
      - {use: drink, if: self.hp <= 8}
      - {use: smite, if: count(enemies) > 1}
      - {use: attack, prefer: -target.hp}
heroes: [paladin]
waves:
  - [rat x2]
  - [skeleton x2]
  - [wight]
measures:
  potions_left: shared.potions
