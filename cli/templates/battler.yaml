# A monster battler: one of each team fights, the rest wait on the bench. Change a number, then ask again:
#   skirmish odds FILE                       the chance to win
#   skirmish odds FILE --best monsters       the same against a rival who bluffs perfectly
#   skirmish play FILE                       play it yourself
title: Two teams of two

active: 1                    # places that fight on each side; a fallen one is replaced as the round ends
choose: at_round_start       # both sides pick their moves unseen
order: priority * 100 + self.speed
ties: random

elements:                    # attacking: {defending: multiplier}
  fire: {grass: 2, water: 0.5}
  grass: {water: 2, fire: 0.5}
  water: {fire: 2, grass: 0.5}

actions:
  ember: {hit: 90%, damage: self.power, element: fire}
  leaf: {like: ember, element: grass}              # start from another action
  spray: {like: ember, element: water}
  switch:
    target: benched_ally
    priority: 1              # before any attack, which then hits the one who came in
    do: swap(self, target)

fighters:
  salamander: {stats: {hp: 13, power: 4, speed: 6}, element: fire, actions: [ember, switch]}
  sapling: {stats: {hp: 12, power: 4, speed: 4}, element: grass, actions: [leaf, switch]}
  turtle:
    stats: {hp: 14, power: 4, speed: 3}
    element: water
    actions: [spray, switch]
    tactics:                 # the first rule that can fire decides; without tactics, it plays perfectly
      - {use: switch, if: sapling.position == 1, chance: 50%}
      - spray
  fox:
    stats: {hp: 12, power: 4, speed: 7}
    element: fire
    actions: [ember, switch]
    tactics: [ember]

heroes: [salamander, sapling]
monsters: [turtle, fox]

measures:                    # worked out when a fight ends
  fainted: count(fallen_heroes)
