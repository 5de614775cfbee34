params: {size: 60}
statuses:
  dazed: {turns: 2, clock: source, ends: at_start}
actions:
  sword: {hit: 70%, damage: 2d6}
  daze: {damage: d3, inflict: {dazed: 60%}}
  club: {damage: "if has(self, dazed) then d2 else d10"}
fighters:
  hero:
    stats: {hp: size}
    actions: [sword, daze]
    tactics: [{use: daze, if: "not has(target, dazed)"}, sword]
  ogre: {stats: {hp: size}, actions: club}
heroes: hero
monsters: ogre
