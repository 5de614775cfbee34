# One creature of each side fights, and both pick their moves unseen. Perfect play is a mix: sometimes stay, sometimes switch.
title: Two creatures against two, with a type chart
active: 1
choose: at_round_start
order: priority * 100 + self.speed
ties: random
actions:
  scorch: {damage: 2, element: fire}
  soak: {damage: 2, element: water}
  lash: {damage: 2, element: plant}
  nip: {damage: 1, priority: 1}
  switch: {target: benched_ally, priority: 2, cost: {switches: 1}, do: "swap(self, target)"}
fighters:
  newt: {stats: {hp: 5, speed: 3, switches: 1}, element: fire, actions: [scorch, nip, switch]}
  otter: {stats: {hp: 5, speed: 2, switches: 1}, element: water, actions: [soak, switch]}
  crab: {stats: {hp: 5, speed: 3, switches: 1}, element: water, actions: [soak, switch]}
  vine: {stats: {hp: 6, speed: 4, switches: 1}, element: plant, actions: [lash, switch]}
heroes: [newt, otter]
monsters: [vine, crab]
