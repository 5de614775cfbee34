params: {size: 60}
actions:
  cut: {damage: 4}
  gamble: {damage: d8}
  wild: {hit: 50%, damage: 10}
  club: {damage: d8}
fighters:
  hero:
    stats: {hp: size}
    actions: []
    deck: [cut x4, gamble x3, wild x2]
    tactics: [wild, gamble, cut]
    on_turn: draw(self, 3)
    on_turn_end: discard(self)
  ogre: {stats: {hp: size}, actions: club}
heroes: hero
monsters: ogre
