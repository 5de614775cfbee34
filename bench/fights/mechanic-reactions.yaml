params: {size: 60}
actions:
  sword: {hit: 70%, damage: 2d6}
  block: {when: before_damage, target: self, cost: {stamina: 1}, do: amount -= 4}
  club: {damage: d9}
fighters:
  hero:
    stats: {hp: size, stamina: 3}
    actions: [sword, block]
    tactics: [{use: block, if: amount >= 7}, sword]
  ogre: {stats: {hp: size}, actions: club}
heroes: hero
monsters: ogre
