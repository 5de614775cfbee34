# A timeline: the faster a fighter is, the more turns it gets. Change a number, then ask again:
#   skirmish odds FILE                             the chance to win
#   skirmish sweep FILE --vary thief.speed=4..8    what speed is worth
#   skirmish run FILE                              one fight, tick by tick
title: A thief against a troll

timeline: 120 / self.speed   # the ticks that a fighter waits between its turns
round_ticks: 60              # how long a round is, for statuses and for the count of rounds

statuses:
  slowed: {turns: 2, modify: {speed: value / 2}}

actions:
  stab: {hit: 90%, damage: d3 + 1}
  hamstring:
    hit: 80%
    damage: 1
    cooldown: 3
    inflict: slowed
  club: {hit: 70%, damage: 5}
  stomp:
    hit: 70%
    damage: 2
    do: target.delay += 10   # `delay` is the ticks until a fighter's next turn

fighters:
  thief:
    stats: {hp: 16, speed: 6}
    actions: [stab, hamstring]
    tactics:                 # the first rule that can fire decides; without tactics, it plays perfectly
      - {use: hamstring, if: target.hp > 10}
      - stab
  troll:
    stats: {hp: 24, speed: 4}
    actions: [club, stomp]
    tactics:
      - use: {club: 2, stomp: 1}                   # drawn by weight

heroes: [thief]
monsters: [troll]
