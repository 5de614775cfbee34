params: {size: 60}
timeline: 6 / self.speed
round_ticks: 6
actions:
  sword: {hit: 70%, damage: 2d6}
  trip: {damage: d4, do: target.delay += 1}
  club: {damage: d12 + 1}
fighters:
  hero:
    stats: {hp: size, speed: 3}
    actions: [sword, trip]
    tactics: [{use: trip, if: target.delay == 1}, sword]
  ogre: {stats: {hp: size, speed: 2}, actions: club}
heroes: hero
monsters: ogre
