params: {size: 60}
goal: won * (hero.hp + 4 * hero.mana)
actions:
  sword: {hit: 70%, damage: 2d6}
  smite: {cost: {mana: 1}, damage: 12}
  club: {damage: d8}
fighters:
  hero:
    stats: {hp: size, mana: 3}
    actions: [sword, smite]
    tactics: [{use: smite, if: self.hp < target.hp}, sword]
  ogre: {stats: {hp: size}, actions: club}
heroes: hero
monsters: ogre
