# A roguelike's clock: each tick gives a fighter its speed in energy, and each action spends some.
title: A rogue, a bat and a zombie, each at its own speed
statuses:
  hasted: {rounds: 4, modify: {speed: value * 2}}
  bleeding: {turns: 2, stacks: 3, on_turn: self.hp -= stacks}
actions:
  strike:
    cost: {energy: 10}
    hit: 75%
    damage: d4 + self.atk
    after: if self.energy >= 10 { again }
  stab: {like: strike, damage: d3, inflict: bleeding}
  quaff: {target: self, cost: {energy: 10, potions: 1}, inflict: hasted}
fighters:
  creature:                               # only a base for the others, so it needs no hp
    stats: {energy: 0, speed: 10}
    actions: [strike]
    tactics: [strike]                     # without the energy for it, a fighter passes
    on_turn: self.energy += self.speed
  rogue:
    like: creature
    stats: {hp: 14, atk: 1, potions: 1}
    actions: [strike, stab, quaff]
    tactics:
      - quaff
      - {use: stab, if: target.hp > 8}
      - {use: strike, prefer: -target.hp}
  bat: {like: creature, stats: {hp: 4, atk: -1, speed: 15}}
  zombie: {like: creature, stats: {hp: 16, atk: 3, speed: 5}}
heroes: [rogue]
monsters: [bat, zombie]
