params: {size: 60}
choose: at_round_start
order: priority
actions:
  high: {damage: if target.guard == 1 then d2 else d12}
  low: {damage: if target.guard == 2 then 1 else d8 + 3}
  guard high: {priority: 1, damage: d8, do: self.guard = 1}
  guard low: {priority: 1, damage: d6 + 1, do: self.guard = 2}
fighters:
  hero: {stats: {hp: size}, actions: [high, low], tactics: random}
  ogre:
    stats: {hp: size, guard: 0}
    actions: [guard high, guard low]
    tactics: random
    on_round_end: self.guard = 0
heroes: hero
monsters: ogre
