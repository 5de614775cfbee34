# Three ways to protect a mage: drawing the blows, stepping in front of them, and hiding.
title: A knight covers a mage
statuses:
  taunting:
    turns: 1
    taunt: true
    on_attacked: if not landed { damage(attacker, 3) }      # a parried blow is answered
  veiled: {turns: 1, untargetable: true}
actions:
  slash: {hit: 80%, damage: 4}
  provoke: {target: self, cooldown: 1, inflict: taunting}
  bolt: {hit: 90%, damage: 8}
  veil: {target: self, cost: {veils: 1}, inflict: veiled}
  maul: {hit: 70%, damage: 8}
fighters:
  knight:
    stats: {hp: 20}
    actions: [slash, provoke]
    tactics: [provoke, {use: slash, prefer: -target.hp}]
    before_damage: amount -= 3
  mage:
    stats: {hp: 12, veils: 1}
    actions: [bolt, veil]
    tactics: [{use: bolt, prefer: -target.hp}]
    before_damage: |
      if knight.hp > 0 and amount >= self.hp { damage(knight, amount); amount = 0 }
  ogre:
    stats: {hp: 24}
    actions: [maul]
    tactics: [{use: maul, prefer: -target.max_hp}]          # the mage, if it can
heroes: [knight, mage]
monsters: [ogre x2]
lose_if: mage.hp == 0
