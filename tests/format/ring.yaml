# What the cases in this folder start from: one round, in which the hero tries the action `test` on the foe.
max_rounds: 1
shared: {n: 0, trail: 0}
functions:
  note(digit): shared.trail = shared.trail * 10 + digit
actions:
  test: {}
fighters:
  hero: {stats: {hp: 100, atk: 10, def: 0, mana: 5}, actions: test}
  foe: {stats: {hp: 100, atk: 4, def: 2}, actions: wait}
  ally: {stats: {hp: 50}, actions: wait}
heroes: hero
monsters: foe
measures: {hero_hp: hero.hp, foe_hp: foe.hp, n: shared.n, trail: shared.trail}
