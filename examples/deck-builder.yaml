# Three energy and five cards a turn. The knight will win; the question is how much hp that has to cost.
title: A starter deck against a cultist
goal: won * knight.hp
statuses:
  vulnerable: {rounds: 2, before_damage: amount = amount * 1.5}
actions:
  card: {cost: {energy: 1}, ends_turn: false}       # only a base for the others
  strike: {like: card, damage: 6}
  defend: {like: card, target: self, gain: {shield: 5}}
  bash: {like: card, cost: {energy: 2}, damage: 8, inflict: vulnerable}
  dark strike: {damage: 6 + self.strength, gain: {strength: 3}}
fighters:
  knight:
    stats: {hp: 40, energy: 0}
    deck: [strike x5, defend x4, bash]
    on_turn: self.energy = 3; self.shield = 0; draw(self, 5)
    on_turn_end: discard(self); self.energy = 0
  cultist:
    stats: {hp: 44, strength: 0}
    actions: [dark strike]
heroes: [knight]
monsters: [cultist]
measures:
  hp_lost: knight.max_hp - knight.hp
