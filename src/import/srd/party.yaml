# An example party of four at level 5, for the rules in d20.yaml.

heroes: [fighter, rogue, cleric, wizard]

fighters:
  fighter:
    like: creature
    stats: {hp: 44, ac: 18, initiative: 1, escape: 7, str_save: 7, dex_save: 1, con_save: 5, wis_save: 1,
            second_winds: 1, surges: 1}
    actions: [longsword, second wind, action surge]
    tactics:
      - {use: second wind, if: self.hp <= 22}
      - {use: action surge, prefer: -target.hp}
      - {use: longsword, prefer: -target.hp}
  rogue:
    like: creature
    stats: {hp: 33, ac: 16, initiative: 4, escape: 7, dex_save: 7, con_save: 1, int_save: 4, wis_save: 1}
    actions: [shortbow]
    tactics: [{use: shortbow, prefer: -target.hp}]
  cleric:
    like: creature
    stats: {hp: 38, ac: 18, escape: 2, str_save: 2, con_save: 2, wis_save: 7, cha_save: 4, slots: 4}
    actions: [sacred flame, cure wounds, rouse]
    tactics:
      - rouse
      - {use: cure wounds, if: target.hp < target.max_hp / 3, prefer: -target.hp}
      - {use: sacred flame, prefer: -target.hp}
  wizard:
    like: creature
    stats: {hp: 27, ac: 15, initiative: 2, escape: 2, str_save: -1, dex_save: 2, con_save: 1, int_save: 7,
            wis_save: 4, fireballs: 2, slots: 3}
    actions: [fire bolt, magic missile, fireball]
    tactics:
      - {use: fireball, if: count(enemies) > 1}
      - {use: magic missile, prefer: -target.hp}
      - {use: fire bolt, prefer: -target.hp}

actions:
  longsword:
    do: |
      repeat 2 {
        let foe = next_foe(target)
        let times = if foe.hp > 0 then melee(foe, 7) else 0
        if times { damage(foe, dice(times, 8) + 6, slashing) }
      }
  action surge: {like: longsword, cost: {surges: 1}, after: again}
  second wind: {target: self, cost: {second_winds: 1}, heal: d10 + 5, after: again}
  shortbow:
    do: |
      let times = ranged(target, 7)
      let sneaks = not self.hampered and (count(allies) > 1 or target.exposed)
      if times { damage(target, dice(times * (1 + 3 * sneaks), 6) + 4, piercing) }
  sacred flame:
    do: if not dodges(target, 15, true) { damage(target, 2d8, radiant) }
  cure wounds: {target: ally, cost: {slots: 1}, heal: 2d8 + 4}
  rouse: {target: fallen_ally, cost: {slots: 1}, do: target.hp = 2d8 + 4}
  fire bolt:
    do: |
      let times = ranged(target, 7)
      if times { damage(target, dice(2 * times, 10), fire) }
  magic missile: {cost: {slots: 1}, damage: 4d4 + 4, element: force}
  fireball:
    target: self
    cost: {fireballs: 1}
    do: |
      let harm = 8d6
      for foe in enemies {
        if chance(area) { damage(foe, if dodges(foe, 15, true) then harm / 2 else harm, fire) }
      }
