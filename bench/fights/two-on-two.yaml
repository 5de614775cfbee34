# Its ranges multiply to far more states than can be reached, so they have to be hashed.
title: Two against two, with statuses
params: {size: 40}
statuses:
  bleeding: {turns: 3, on_turn: self.hp -= 2}
  dazed: {turns: 1, skip: true}
  weakened: {turns: 2, modify: {atk: value / 2}}
actions:
  cut: {hit: 80%, damage: self.atk + 4 * d2, inflict: {bleeding: 30%}}
  bash: {hit: 70%, damage: self.atk + 4, cooldown: 1, inflict: {dazed: 25%}}
  jab: {damage: self.atk}
  hex: {cost: {mana: 4}, damage: 6, inflict: weakened}
fighters:
  duelist: {stats: {hp: size, atk: 4}, actions: [cut], tactics: [{use: cut, prefer: -target.hp}]}
  witch: {stats: {hp: size * 3 / 4, atk: 4, mana: 8}, actions: [jab, hex]}
  brute: {stats: {hp: size, atk: 8}, actions: [bash, jab], tactics: [bash, jab]}
  cutthroat: {like: duelist, stats: {hp: size / 2}}
heroes: [duelist, witch]
monsters: [brute, cutthroat]
