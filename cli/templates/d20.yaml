# A tabletop encounter: attack rolls against armour, a saving throw, and initiative. Change a number, then ask again:
#   skirmish odds FILE                       the chance to win
#   skirmish sweep FILE --vary wolves=2..6   how many wolves make a fair fight
#   skirmish run FILE                        one fight, roll by roll
title: Wolves on the road

params:                      # numbers that formulas read by name
  wolves: 4

initiative: d20 + self.dex   # rolled once; `order` would be rolled each round
ties: random

functions:
  # A 20 doubles the dice and a 1 always misses. Against someone prone, the better of two rolls counts.
  strike(bonus, count, sides, plus): |
    let roll = if has(target, prone) then 2d20kh1 else d20
    if roll == 20 { damage(target, dice(2 * count, sides) + plus) }
    else if roll > 1 and roll + bonus >= target.ac { damage(target, dice(count, sides) + plus) }
  saves(bonus, difficulty): d20 + bonus >= difficulty

statuses:
  prone:
    on_turn: cure(self, prone)                     # it gets up as its turn starts

actions:
  longsword:
    do: strike(5, 1, 8, 3)
  quarterstaff:
    do: strike(2, 1, 6, 0)
  burning hands:
    target: self
    cost: {slots: 1}
    do: |
      let flames = 3d6
      for foe in enemies {
        if foe.position <= 2 { damage(foe, if saves(foe.dex, 13) then flames / 2 else flames) }
      }
  bite:
    do: |
      let before = target.hp
      strike(4, 2, 4, 2)
      if target.hp < before and not saves(target.str, 11) { inflict(target, prone) }

fighters:
  fighter:
    stats: {hp: 36, ac: 18, str: 3, dex: 1}
    actions: [longsword]
    tactics:
      - {use: longsword, prefer: -target.hp}       # finish off the weakest
  wizard:
    stats: {hp: 22, ac: 13, str: -1, dex: 2, slots: 2}
    actions: [quarterstaff, burning hands]
    tactics:                 # the first rule that can fire decides
      - {use: burning hands, if: count(enemies) > 2}
      - {use: quarterstaff, prefer: -target.hp}
  wolf:
    stats: {hp: 11, ac: 13, str: 1, dex: 2}
    actions: [bite]
    tactics: [bite]          # at a target drawn evenly

heroes: [fighter, wizard]
monsters: [wolf x wolves]

measures:                    # worked out when a fight ends
  standing: count(heroes)
