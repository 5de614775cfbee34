# A grid tactics game's exchange: whoever is attacked strikes back, and the much faster fighter strikes twice.
title: A swordmaster against an axe fighter
params: {sword: 1, axe: 2, lance: 3}      # each beats the next, and the last beats the first
functions:
  edge(who, foe): pick((foe.weapon - who.weapon) % 3 + 1, 0, 1, -1)
  blow(who, foe): |
    let accuracy = who.aim + 15% * edge(who, foe) - 2% * foe.speed
    if who.hp > 0 and chance(accuracy) {
      let harm = who.might + edge(who, foe) - foe.def
      damage(foe, if chance(who.crit) then harm * 3 else harm)
    }
actions:
  engage:
    do: |
      blow(self, target)
      blow(target, self)
      if self.speed >= target.speed + 4 { blow(self, target) }
      else if target.speed >= self.speed + 4 { blow(target, self) }
  salve: {target: self, if: self.hp < self.max_hp, cost: {salves: 1}, heal: 10}
fighters:
  swordmaster:
    stats: {hp: 22, weapon: sword, might: 11, def: 4, speed: 14, aim: 90%, crit: 10%, salves: 1}
    actions: [engage, salve]
  brigand:
    stats: {hp: 46, weapon: axe, might: 18, def: 5, speed: 6, aim: 95%, crit: 2%}
    actions: [engage]
    tactics: [engage]
heroes: [swordmaster]
monsters: [brigand]
measures:
  hp_left: swordmaster.hp
