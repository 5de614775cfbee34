# A deck-builder: draw a hand, spend energy on cards, and end the turn. Change a number, then ask again:
#   skirmish odds FILE                       what the fight costs with perfect play
#   skirmish sweep FILE --vary guards=2..6   what another card is worth
#   skirmish play FILE                       play the hand yourself
title: A small deck against a slime

params:                      # numbers that formulas read by name
  guards: 4

goal: won * hero.hp          # perfect play wins with as much hp as it can

actions:
  card:                      # only a base for the others
    cost: {energy: 1}
    ends_turn: false         # the turn goes on until `wait`, which every deck has
  slash: {like: card, damage: 5}
  guard: {like: card, target: self, gain: {shield: 4}}
  inferno:
    like: card
    cost: {energy: 2}
    damage: 12
    exhaust: true            # gone once it is played
  slam: {damage: 9}
  ooze:
    damage: 4
    do: add_card(target, slimed, discard_pile)
  slimed: {like: card, target: self, exhaust: true}       # does nothing, and costs energy to be rid of

fighters:
  hero:
    stats: {hp: 30, energy: 0}
    deck: [slash x4, guard x guards, inferno, slimed x0]     # x0 names a card that it may get later
    on_turn: self.energy = 3; self.shield = 0; draw(self, 4)
    on_turn_end: discard(self); self.energy = 0
  slime:
    stats: {hp: 32}
    actions: [slam, ooze]
    tactics:                 # the first rule that can fire decides
      - {use: ooze, if: round == 1}
      - slam

heroes: [hero]
monsters: [slime]

measures:                    # worked out when a fight ends
  hp_lost: hero.max_hp - hero.hp
