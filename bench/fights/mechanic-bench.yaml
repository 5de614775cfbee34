params: {size: 60}
active: 1
actions:
  strike: {damage: d6 + self.edge}
  switch: {target: benched_ally, do: "swap(self, target)"}
  club: {damage: d6 + target.edge}
fighters:
  knight:
    stats: {hp: size, edge: 0}
    actions: [strike, switch]
    tactics: [{use: switch, if: self.hp + 20 < target.hp}, strike]
  rogue: {like: knight, stats: {edge: 2}}
  ogre: {stats: {hp: 2 * size}, actions: club}
heroes: [knight, rogue]
monsters: ogre
