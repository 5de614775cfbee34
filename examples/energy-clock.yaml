# A roguelike's clock: an action takes 60 energy, and each tick gives a fighter its speed in energy.
title: A rogue, a bat and a zombie, each at its own speed
timeline: 60 / self.speed
round_ticks: 6
statuses:
  hasted: {rounds: 4, modify: {speed: value * 2}}
  bleeding: {turns: 2, stacks: 3, on_turn: self.hp -= stacks}
actions:
  strike: {hit: 75%, damage: d4 + self.atk}
  stab: {like: strike, damage: d3, inflict: bleeding}
  quaff: {target: self, cost: {potions: 1}, inflict: hasted}
fighters:
  creature:                               # only a base for the others, so it needs no hp
    stats: {speed: 10}
    actions: [strike]
    tactics: [strike]
  rogue:
    like: creature
    stats: {hp: 18, atk: 1, potions: 1}
    actions: [strike, stab, quaff]
    tactics:
      - quaff
      - {use: stab, if: target.hp > 8}
      - {use: strike, prefer: -target.hp}
  bat: {like: creature, stats: {hp: 4, atk: -1, speed: 15}}
  zombie: {like: creature, stats: {hp: 16, atk: 3, speed: 5}}
heroes: [rogue]
monsters: [bat, zombie]
