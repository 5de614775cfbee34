params: {size: 60}
actions:
  sword: {hit: 70%, damage: 2d6}
  bite: {damage: "d3 + count(allies, it.hp * 2 > it.max_hp)"}
fighters:
  hero:
    stats: {hp: 2 * size}
    actions: sword
    tactics: [{use: sword, prefer: -target.hp}]
  wolf: {stats: {hp: size}, actions: bite}
heroes: hero
monsters: wolf x2
