# The weapons and class features of the d20 rule book. d20.yaml has the credit.
warnings: false

functions:
  # One attack with self's weapon, or with `many` dice of `sides`, and all that rides on a hit.
  weapon_attack(foe, in_melee, many, sides, kind, magic_kind): |
    let sneaks = self.sneak_dice and not self.struck and not self.hampered and (count(allies) > 1 or foe.exposed or self.unseen)
    let times = if in_melee then melee(foe, self.attack_bonus) else ranged(foe, self.attack_bonus)
    if times {
      let harm = dice(many * times + self.brutal_dice * (times - 1), sides) + self.damage_bonus
      if has(self, raging) { harm += self.rage_bonus }
      if has(self, hunting) { harm += dice(times, 6) }
      if sneaks { self.struck = 1; harm += dice(self.sneak_dice * times, 6) }
      if self.slayer and not self.struck and foe.hp < foe.max_hp { self.struck = 1; harm += dice(times, 8) }
      if has(self, enfeebled) and self.str > self.dex { harm = floor(harm / 2) }
      if self.magic_weapon { damage(foe, harm, magic_kind) } else { damage(foe, harm, kind) }
      let radiance = self.radiant_dice
      if self.smites and self.top_slot and foe.hp > 8 and (times == 2 or worth(1)) {
        radiance += min(5, 1 + spend_slot(min(4, self.top_slot))) + (foe.undead or foe.fiend)
      }
      if radiance { damage(foe, dice(radiance * times, 8), radiant) }
      if self.stuns and self.ki and foe.hp >= 4 * self.level and not foe.helpless and not foe.immune_stunned {
        self.ki -= 1
        if not saves(foe, foe.con_save, self.spell_dc, false) { afflict(foe, stunned, reeling) }
      }
    }
  attack_action(foe, in_melee, kind, magic_kind): |
    repeat self.attacks { weapon_attack(next_foe(foe), in_melee, self.weapon_dice, self.weapon_die, kind, magic_kind) }
  punch(foe): weapon_attack(next_foe(foe), true, 1, self.martial_die, bludgeoning, magic_bludgeoning)

  # The paladin's aura reaches those in front, and from level 18 everyone. It is gone while `strength` is 0.
  spread_aura(strength): |
    if self.level >= 6 {
      for friend in allies {
        if friend.front or self.level >= 18 {
          friend.save_bonus = strength
          if self.level >= 10 { friend.brave = 2 * (strength > 0) }
        }
      }
    }

statuses:
  raging:
    turns: 10
    before_damage: |
      if element(bludgeoning) or element(piercing) or element(slashing) or element(magic_bludgeoning) or
         element(magic_piercing) or element(magic_slashing) { amount = floor(amount / 2) }
    on_end: if self.level >= 6 { self.brave = 0; self.wilful = 0 }
    on_fall: |
      if self.level >= 11 and not self.dead and save_total(self, self.con_save, false, false) >= 10 + 5 * self.rage_saves {
        self.rage_saves += 1; self.hp = 1
      } else if self.level >= 6 { self.brave = 0; self.wilful = 0 }
  # Against the hit that is landing. The next attack, save or turn ends it.
  braced:
    before_damage: |
      if self.deflects { amount -= d10 + modifier(self.dex) + self.level; cure(self, braced) }
      else { amount = floor(amount / 2) }
    on_any_turn: cure(self, braced)
    on_any_turn_end: cure(self, braced)
  reeling: {turns: 1, clock: source, on_end: "cure(self, stunned)"}
  turned: {turns: 10, skip: true, modify: {dazed: 1}, after_damage: "cure(self, turned)"}

actions:
  longsword: {do: "attack_action(target, true, slashing, magic_slashing)"}
  greataxe: {like: longsword}
  longbow: {do: "attack_action(target, false, piercing, magic_piercing)"}
  shortbow: {like: longbow}

  # Barbarian
  rage:
    tags: bonus
    target: self
    if: not has(self, raging)
    cost: {action_bonus: 1, rages: 1}
    ends_turn: false
    do: |
      inflict(self, raging)
      if self.level >= 6 { self.brave = 2; self.wilful = 2; cure(self, frightened); cure(self, charmed) }
  frenzy:
    tags: bonus
    if: self.level >= 3 and has(self, raging)
    cost: {action_bonus: 1}
    ends_turn: false
    do: weapon_attack(next_foe(target), true, self.weapon_dice, self.weapon_die, slashing, magic_slashing)
  retaliation:
    tags: reaction
    when: touched
    target: actor
    if: self.level >= 14
    cost: {reaction: 1}
    do: weapon_attack(target, true, self.weapon_dice, self.weapon_die, slashing, magic_slashing)

  # Bard
  cutting words:
    tags: reaction
    when: ally_being_hit
    target: self
    if: self.level >= 3 and not actor.immune_charmed
    cost: {reaction: 1, inspirations: 1}
    do: amount -= dice(1, self.inspiration_die)

  # Cleric
  preserve life:
    target: self
    if: self.level >= 2
    cost: {channels: 1}
    do: |
      let left = 5 * self.level
      let needy = count(listed_allies, can_rise(it) or it.hp > 0 and it.hp < floor(it.max_hp / 2))
      for friend in listed_allies {
        if can_rise(friend) or friend.hp > 0 and friend.hp < floor(friend.max_hp / 2) {
          let share = min(ceil(left / max(1, needy)), floor(friend.max_hp / 2) - friend.hp)
          left -= share; needy -= 1; mend(friend, share)
        }
      }
  turn undead:
    target: self
    if: self.level >= 2
    cost: {channels: 1}
    do: |
      let destroys = pick(clamp(floor((self.level + 1) / 3), 1, 6), -1, 100, 200, 450, 700, 1100)  # by their XP
      for foe in enemies {
        if foe.undead and not saves(foe, foe.wis_save, self.spell_dc, true) {
          if foe.xp <= destroys { slay(foe) } else { inflict(foe, turned) }
        }
      }

  # Fighter
  second wind:
    tags: bonus
    target: self
    cost: {action_bonus: 1, second_winds: 1}
    ends_turn: false
    do: mend(self, d10 + self.level)
  action surge: {like: longsword, cost: {surges: 1}, cooldown: 0, ends_turn: false}

  # Monk. The bonus action comes with the attack.
  martial arts:
    do: |
      attack_action(target, true, bludgeoning, magic_bludgeoning)
      if self.action_bonus and not has(self, slowed) and count(enemies) {
        self.action_bonus = 0
        let flurries = self.ki > 0
        self.ki -= flurries
        repeat 1 + flurries { punch(target) }
      }
  deflect missiles:  # `amount` is 1 in melee
    tags: reaction
    when: wounding
    target: self
    if: self.level >= 3 and not amount
    cost: {reaction: 1}
    inflict: braced

  # Paladin
  lay on hands:
    target: ally
    if: self.healing_pool > 0 and target.hp < target.max_hp
    do: |
      let given = min(self.healing_pool, target.max_hp - target.hp)
      self.healing_pool -= given; mend(target, given)
  raise by hand: {like: lay on hands, target: fallen_ally, if: self.healing_pool > 0 and can_rise(target)}

  # Rogue
  uncanny dodge: {like: deflect missiles, if: self.level >= 5}

  # Sorcerer. It stands for a quickened spell and then a cantrip, which come to the same.
  quickened fire bolt:
    like: fire bolt
    tags: bonus
    if: self.level >= 3
    cost: {action_bonus: 1, sorcery_points: 2}
    ends_turn: false
