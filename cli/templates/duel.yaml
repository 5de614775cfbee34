# A duel to make your own. Change a number, then ask again:
#   skirmish odds FILE                       the chance to win
#   skirmish odds FILE --set orc_hp=40       the same with another number
#   skirmish odds FILE --best knight         the same with perfect play
#   skirmish run FILE                        one fight, blow by blow
title: A knight against an orc

params:                      # numbers that formulas read by name
  orc_hp: 34

actions:
  slash:
    hit: 85%
    damage: 1d8 + self.atk - target.def
    crit: 10%                # 2.5 times the damage, unless crit_multiplier says otherwise
  smash:
    like: slash              # start from another action
    hit: 60%
    damage: 2d8 + self.atk - target.def
    cooldown: 1              # not on the next turn
  drink:
    target: self
    cost: {potions: 1}       # legal only while it can be paid
    heal: 12

fighters:
  knight:
    stats: {hp: 30, atk: 4, def: 2, potions: 1}    # any names; only hp is required
    actions: [slash, smash, drink]
    tactics:                 # the first rule that can fire decides; without tactics, it plays perfectly
      - {use: drink, if: self.hp <= 8}
      - slash
  orc:
    stats: {hp: orc_hp, atk: 4, def: 1}
    actions: [slash, smash]
    tactics:
      - use: {slash: 2, smash: 1}                  # drawn by weight

heroes: [knight]
monsters: [orc]

measures:                    # worked out when a fight ends
  hp_left: knight.hp

expect:                      # `skirmish check FILE` fails if the odds leave this range
  - win: [50%, 75%]
