# Turns come by speed. Haste doubles them, a trip puts off the enemy's, and a heavy blow puts off your own.
title: A duelist against an iron golem
timeline: 60 / self.speed
round_ticks: 30
statuses:
  hasted: {turns: 3, modify: {speed: value * 2}}
actions:
  thrust: {hit: 90%, damage: 3}
  trip: {hit: 75%, damage: 1, cooldown: 2, do: target.delay += 15}
  haste: {target: self, cost: {mana: 1}, inflict: hasted}
  crush: {hit: 75%, damage: 6, after: self.delay += 5}
fighters:
  duelist:
    stats: {hp: 20, speed: 4, mana: 1}
    actions: [thrust, trip, haste]
  golem:
    stats: {hp: 22, speed: 3}
    actions: [crush]
heroes: [duelist]
monsters: [golem]
