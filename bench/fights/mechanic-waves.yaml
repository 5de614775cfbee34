params: {size: 60}
actions:
  sword: {hit: 70%, damage: 2d6}
  bite: {damage: d4}
  maul: {damage: d8}
fighters:
  hero: {stats: {hp: 2 * size}, actions: sword}
  wolf: {stats: {hp: size}, actions: bite}
  bear: {stats: {hp: size}, actions: maul}
heroes: hero
waves:
  - times: 4
    one_of: [{monsters: wolf, weight: 2}, bear]
    after: heal(hero, 5)
