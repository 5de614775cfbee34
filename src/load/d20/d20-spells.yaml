# The spells of the d20 rule book. d20.yaml has the credit, and d20-magic.yaml the functions.
#
# A spell's `if` starts with `can_cast(LEVEL)` or `can_react_with(LEVEL)`, and its `do` calls `cast(LEVEL)` for the lowest
# slot that serves or `upcast(LEVEL)` for the highest. The importer rewrites those calls for a monster that needs no slots.
# An action that belongs to a spell has that spell as a tag. A wall or a cloud catches its targets once, since they then step out of it.
warnings: false

actions:
  # Cantrips
  chill touch:
    do: if cast_freely(0) and bolt(target, cantrip_dice(), 8, 0, necrotic) { inflict(target, chilled) }
  eldritch blast:
    do: if cast_freely(0) { repeat cantrip_dice() { bolt(next_foe(target), 1, 10, self.blast_bonus, force) } }
  fire bolt:
    do: if cast_freely(0) { bolt(target, cantrip_dice(), 10, self.fire_bonus + self.evocation_bonus, fire) }
  poison spray:
    do: if cast_freely(0) and affects(target) and not shrugs(target, target.con_save) { damage(target, dice(cantrip_dice(), 12), poison) }
  produce flame:
    do: if cast_freely(0) { bolt(target, cantrip_dice(), 8, 0, fire) }
  ray of frost:
    do: if cast_freely(0) { bolt(target, cantrip_dice(), 8, self.evocation_bonus, cold) }
  sacred flame:
    do: if cast_freely(0) and affects(target) and not ducks(target) { damage(target, dice(cantrip_dice(), 8), radiant) }
  shocking grasp:
    do: if cast_freely(0) and touch(target, cantrip_dice(), 8, self.evocation_bonus, lightning) { inflict(target, shocked) }
  vicious mockery:
    do: |
      if cast_freely(0) and affects(target) and not shrugs(target, target.wis_save) {
        damage(target, dice(cantrip_dice(), 4), psychic); inflict(target, mocked)
      }

  # Level 1
  bane:
    target: self
    if: can_cast(1)
    do: |
      if cast(1) {
        concentrate(10); open_area(2 + self.slot, 0)
        for foe in enemies { if catches(foe) and fails(foe, foe.cha_save) { inflict(foe, baned) } }
      }
  bless:
    target: self
    if: can_cast(1)
    do: |
      if cast(1) {
        concentrate(15)
        let left = 2 + self.slot
        for friend in allies { if left > 0 { left -= 1; inflict(friend, blessed) } }
      }
  burning hands:
    target: self
    if: can_cast(1)
    do: if upcast(1) { dex_blast(self.burning_hands_targets, dice(2 + self.slot, 6) + self.fire_bonus + self.evocation_bonus, fire) }
  charm person:
    if: can_cast(1) and target.humanoid
    do: |
      if cast(1) and affects(target) and target.wilful < 2 and not saving_throw(target, target.wis_save, self.spell_dc, true, false) {
        charm(target); inflict(target, befriended)
      }
  command:
    if: can_cast(1) and not target.undead
    do: if cast(1) and fails(target, target.wis_save) { inflict(target, commanded) }
  cure wounds:
    target: ally
    if: can_cast(1)
    do: if cast(1) { mend(target, healing(self.slot, 8)) }
  rouse: {like: cure wounds, target: fallen_ally, if: can_cast(1) and can_rise(target)}
  entangle:
    target: self
    if: can_cast(1)
    do: |
      if cast(1) {
        concentrate(12); open_area(self.entangle_targets, 0)
        for foe in enemies { if catches(foe) and fails(foe, foe.str_save) { afflict(foe, restrained, entangled) } }
      }
  faerie fire:
    target: self
    if: can_cast(1)
    do: |
      if cast(1) {
        concentrate(11); open_area(self.faerie_fire_targets, 0)
        for foe in enemies { if catches(foe) and affects(foe) and not ducks(foe) { inflict(foe, outlined) } }
      }
  guiding bolt:
    if: can_cast(1)
    do: if upcast(1) and bolt(target, 3 + self.slot, 6, 0, radiant) { inflict(target, lit_up) }
  healing word:
    tags: bonus
    target: ally
    if: can_cast(1)
    cost: {action_bonus: 1}
    gain: {cast_quickly: 1}
    ends_turn: false
    do: if cast(1) { mend(target, healing(self.slot, 4)) }
  rousing word: {like: healing word, target: fallen_ally, if: can_cast(1) and can_rise(target)}
  hellish rebuke:
    tags: reaction
    when: after_damage
    target: attacker
    if: can_react_with(1) and attacker.is_hero != self.is_hero
    cost: {reaction: 1}
    do: if cast(1) { dex_for_half(target, dice(1 + self.slot, 10), fire) }
  hunter's mark:  # it moves to whoever is attacked
    like: healing word
    target: self
    do: if cast(1) { concentrate(17); inflict(self, hunting) }
  inflict wounds:
    if: can_cast(1)
    do: if upcast(1) { touch(target, 2 + self.slot, 10, 0, necrotic) }
  magic missile:
    if: can_cast(1)
    do: |
      if upcast(1) and affects(target) and not target.reflects and not has(target, shielded) and offer(target, missiles_coming, 0) >= 0 {
        damage(target, dice(2 + self.slot, 4) + 2 + self.slot + self.evocation_bonus, force)
      }
  shield:
    tags: reaction
    when: being_hit
    target: self
    if: can_react_with(1)
    cost: {reaction: 1}
    do: if cast(1) { amount -= 5; inflict(self, shielded) }
  shield against missiles: {like: shield, tags: [reaction, shield], when: missiles_coming}
  shield of faith:
    like: healing word
    do: if cast(1) { concentrate(16); inflict(target, faith_shielded) }
  sleep:
    target: self
    if: can_cast(1)
    do: |
      if upcast(1) {
        let left = dice(3 + 2 * self.slot, 8)
        repeat self.sleep_targets {
          let drowsiest = nobody
          for foe in enemies {
            if is_active(foe) and affects(foe) and not foe.undead and not foe.immune_charmed and not foe.wilful and
               (drowsiest == nobody or foe.hp < drowsiest.hp) { drowsiest = foe }
          }
          if drowsiest != nobody and drowsiest.hp <= left { left -= drowsiest.hp; inflict(drowsiest, unconscious) }
        }
      }
  thunderwave:
    target: self
    if: can_cast(1)
    do: if upcast(1) { con_blast(self.thunderwave_targets, dice(1 + self.slot, 8) + self.evocation_bonus, thunder) }

  # Level 2
  acid arrow:
    if: can_cast(2)
    do: |
      if upcast(2) and affects(target) and not target.reflects {
        if bolt(target, 2 + self.slot, 4, 0, acid) { inflict(target, acid_burned) }
        else { damage(target, floor(dice(2 + self.slot, 4) / 2), acid) }
      }
  blindness:
    if: can_cast(2)
    do: if cast(2) and fails(target, target.con_save) { afflict(target, blinded, struck_blind) }
  blur:
    target: self
    if: can_cast(2)
    do: if cast(2) { concentrate(25); inflict(self, blurred) }
  hold person:
    if: can_cast(2) and target.humanoid
    do: if cast(2) { concentrate(20); if fails(target, target.wis_save) { afflict(target, paralyzed, held) } }
  lesser restoration:
    target: ally
    if: can_cast(2)
    do: |
      if cast(2) {
        if has(target, paralyzed) { cure(target, paralyzed) } else if has(target, blinded) { cure(target, blinded) }
        else { cure(target, poisoned) }
      }
  mirror image:
    target: self
    if: can_cast(2)
    do: if cast(2) { self.images = 3 }
  ray of enfeeblement:
    if: can_cast(2)
    do: if cast(2) { concentrate(22); if spell_hit(target) { inflict(target, enfeebled) } }
  scorching ray:
    if: can_cast(2)
    do: if upcast(2) { repeat 1 + self.slot { bolt(next_foe(target), 2, 6, 0, fire) } }
  shatter:
    target: self
    if: can_cast(2)
    do: if upcast(2) { con_blast(self.shatter_targets, dice(1 + self.slot, 8) + self.evocation_bonus, thunder) }
  spiritual weapon:
    like: healing word
    target: enemy
    if: can_cast(2)
    do: |
      if cast(2) {
        self.spiritual_dice = floor(self.slot / 2); inflict(self, wielding_spiritual_weapon)
        spiritual_blow(target)
      }
  spiritual weapon strikes:
    tags: [bonus, spiritual weapon]
    if: has(self, wielding_spiritual_weapon)
    cost: {action_bonus: 1}
    ends_turn: false
    do: spiritual_blow(target)
  suggestion:  # to stay out of the fight
    if: can_cast(2) and not target.immune_charmed
    do: if cast(2) { concentrate(21); if is_swayed(target) { inflict(target, persuaded) } }

  # Level 3
  bestow curse:  # the curse that wastes its turns
    if: can_cast(3)
    do: if cast(3) { concentrate(33); if fails(target, target.wis_save) { inflict(target, cursed) } }
  call lightning:
    target: self
    if: can_cast(3)
    do: if upcast(3) { concentrate(37); dex_blast(self.call_lightning_targets, dice(self.slot, 10), lightning) }
  call lightning again:
    tags: call lightning
    target: self
    if: self.focus == 37
    do: self.slot = self.focus_slot; dex_blast(self.call_lightning_targets, dice(self.slot, 10), lightning)
  counterspell:  # `amount` is the level of the spell
    tags: reaction
    when: spell_seen
    target: self
    if: can_react_with(3)
    cost: {reaction: 1}
    do: if cast(3) and (self.slot >= amount or d20 + self.spell_modifier >= 10 + amount) { amount = 0 }
  dispel magic:  # on the spell that its target concentrates on
    if: can_cast(3) and target.focus
    do: if cast(3) and (self.slot >= target.focus_slot or d20 + self.spell_modifier >= 10 + target.focus_slot) { target.focus = 0 }
  fear:
    target: self
    if: can_cast(3)
    do: |
      if cast(3) {
        concentrate(31); open_area(self.fear_targets, 0)
        for foe in enemies {
          if catches(foe) and affects(foe) and not braves(foe, foe.wis_save, self.spell_dc, true) { afflict(foe, frightened, fleeing) }
        }
      }
  fireball:
    target: self
    if: can_cast(3)
    do: if upcast(3) { dex_blast(self.fireball_targets, dice(5 + self.slot, 6) + self.fire_bonus + self.evocation_bonus, fire) }
  haste:
    target: ally
    if: can_cast(3)
    do: if cast(3) { concentrate(35); inflict(target, hasted) }
  hypnotic pattern:
    target: self
    if: can_cast(3)
    do: |
      if cast(3) {
        concentrate(30); open_area(self.hypnotic_pattern_targets, 0)
        for foe in enemies { if catches(foe) and not foe.immune_charmed and is_swayed(foe) { inflict(foe, hypnotized) } }
      }
  lightning bolt:
    target: self
    if: can_cast(3)
    do: if upcast(3) { dex_blast(self.lightning_bolt_targets, dice(5 + self.slot, 6) + self.evocation_bonus, lightning) }
  mass healing word:
    like: healing word
    target: self
    if: can_cast(3)
    do: if cast(3) { heal_six(healing(self.slot - 2, 4)) }
  slow:
    target: self
    if: can_cast(3)
    do: |
      if cast(3) {
        concentrate(32); open_area(6, 0)
        for foe in enemies { if catches(foe) and fails(foe, foe.wis_save) { afflict(foe, slowed, sluggish) } }
      }
  spirit guardians:
    target: self
    if: can_cast(3)
    do: if upcast(3) { concentrate(36); inflict(self, guarded_by_spirits) }

  # Level 4
  banishment:
    if: can_cast(4)
    do: if cast(4) { concentrate(40); if fails(target, target.cha_save) { inflict(target, banished) } }
  blight:
    if: can_cast(4) and not target.undead
    do: if upcast(4) { con_for_half(target, dice(4 + self.slot, 8), necrotic) }
  confusion:
    target: self
    if: can_cast(4)
    do: |
      if cast(4) {
        concentrate(41); open_area(self.confusion_targets, 0)
        for foe in enemies { if catches(foe) and fails(foe, foe.wis_save) { inflict(foe, confused) } }
      }
  fire shield:
    target: self
    if: can_cast(4)
    do: if cast(4) { inflict(self, fire_shielded) }
  fire shield flares: {tags: fire shield, when: touched, target: actor, if: "has(self, fire_shielded)", damage: 2d8, element: fire}
  greater invisibility:
    target: ally
    if: can_cast(4)
    do: if cast(4) { concentrate(45); inflict(target, vanished) }
  guardian of faith:
    target: self
    if: can_cast(4)
    do: if cast(4) { dex_blast(self.guardian_of_faith_targets, 20, radiant) }
  ice storm:
    target: self
    if: can_cast(4)
    do: if upcast(4) { double_blast(self.ice_storm_targets, dice(self.slot - 2, 8), magic_bludgeoning, 4d6 + self.evocation_bonus, cold) }
  stoneskin:
    target: ally
    if: can_cast(4)
    do: if cast(4) { concentrate(46); inflict(target, stoneskinned) }
  wall of fire:
    target: self
    if: can_cast(4)
    do: if upcast(4) { dex_blast(self.wall_of_fire_targets, dice(1 + self.slot, 8) + self.fire_bonus + self.evocation_bonus, fire) }

  # Level 5
  cloudkill:
    target: self
    if: can_cast(5)
    do: if upcast(5) { con_blast(self.cloudkill_targets, dice(self.slot, 8), poison) }
  cone of cold:
    target: self
    if: can_cast(5)
    do: if upcast(5) { con_blast(self.cone_of_cold_targets, dice(3 + self.slot, 8) + self.evocation_bonus, cold) }
  dominate person:
    if: can_cast(5) and target.humanoid
    do: if cast(5) { dominate(target) }
  flame strike:
    target: self
    if: can_cast(5)
    do: if upcast(5) { double_blast(self.flame_strike_targets, 4d6, fire, dice(self.slot - 1, 6), radiant) }
  hold monster:
    if: can_cast(5) and not target.undead
    do: if cast(5) { concentrate(50); if fails(target, target.wis_save) { afflict(target, paralyzed, held) } }
  insect plague:
    target: self
    if: can_cast(5)
    do: if upcast(5) { con_blast(self.insect_plague_targets, dice(self.slot - 1, 10), magic_piercing) }
  mass cure wounds:
    target: self
    if: can_cast(5)
    do: if cast(5) { heal_six(healing(self.slot - 2, 8)) }

  # Levels 6 to 9
  blade barrier:
    target: self
    if: can_cast(6)
    do: if cast(6) { dex_blast(self.blade_barrier_targets, 6d10, magic_slashing) }
  chain lightning:
    target: self
    if: can_cast(6)
    do: if cast(6) { dex_blast(self.slot - 2, 10d8 + self.evocation_bonus, lightning) }
  circle of death:
    target: self
    if: can_cast(6)
    do: if cast(6) { con_blast(self.circle_of_death_targets, dice(2 * self.slot - 4, 6), necrotic) }
  disintegrate:
    if: can_cast(6)
    do: |
      if upcast(6) and affects(target) and not dodges(target, self.spell_dc, true) {
        damage(target, dice(3 * self.slot - 8, 6) + 40, force)
        if target.hp == 0 { slay(target) }
      }
  globe of invulnerability:
    target: self
    if: can_cast(6)
    do: if cast(6) { concentrate(65); inflict(self, in_a_globe) }
  harm:
    if: can_cast(6)
    do: |
      if cast(6) and affects(target) {
        let saved = shrugs(target, target.con_save)
        let lost = damage(target, min(target.hp - 1, after_save(saved, 14d6)), necrotic)
        if not saved { drain(target, lost) }
      }
  heal:
    target: ally
    if: can_cast(6)
    do: if cast(6) { mend(target, 10 + 10 * self.slot); cure(target, blinded) }
  finger of death:
    if: can_cast(7)
    do: if cast(7) { con_for_half(target, 7d8 + 30, necrotic) }
  fire storm:
    target: self
    if: can_cast(7)
    do: if cast(7) { dex_blast(self.fire_storm_targets, 7d10 + self.fire_bonus, fire) }
  dominate monster:
    if: can_cast(8)
    do: if cast(8) { dominate(target) }
  power word stun:
    if: can_cast(8)
    do: if cast(8) and affects(target) and target.hp <= 150 { afflict(target, stunned, word_stunned) }
  sunburst:
    target: self
    if: can_cast(8)
    do: |
      if cast(8) {
        let harm = 12d6 + self.evocation_bonus
        open_area(self.sunburst_targets, harm)
        for foe in enemies {
          if catches(foe) and affects(foe) {
            let saved = save_total(foe, foe.con_save, foe.magic_resistance, foe.undead) >= self.spell_dc
            damage(foe, after_save(saved, harm), radiant)
            if not saved { afflict(foe, blinded, struck_blind) }
          }
        }
      }
  meteor swarm:
    target: self
    if: can_cast(9)
    do: if cast(9) { double_blast(self.meteor_swarm_targets, 20d6 + self.fire_bonus + self.evocation_bonus, fire, 20d6, magic_bludgeoning) }
  power word kill:
    if: can_cast(9)
    do: if cast(9) and affects(target) and target.hp <= 100 { slay(target) }

functions:
  spiritual_blow(foe): |
    let times = if foe.spell_ward >= 2 * self.spiritual_dice then 0 else attack_roll(foe, self.spell_attack, has(foe, prone), false)
    if times { damage(foe, dice(self.spiritual_dice * times, 8) + self.spell_modifier, force) }
  heal_six(hp): |
    let left = 6
    for friend in listed_allies {
      if left > 0 and (can_rise(friend) or friend.hp > 0 and friend.hp < friend.max_hp and not friend.out_of_reach) {
        left -= 1; mend(friend, hp)
      }
    }
  # The target is in a fight, so it has advantage.
  dominate(foe): |
    concentrate(51)
    if affects(foe) and not foe.immune_charmed and foe.wilful < 2 and
       not saving_throw(foe, foe.wis_save, self.spell_dc, true, false) { afflict(foe, dominated, enthralled) }

fighters:
  # When each spell is cast, the first that applies. An imported caster gets the rules for the spells that it has.
  spellbook:
    like: creature
    tactics:
      - {use: shield, if: amount < 5}
      - shield against missiles
      - {use: counterspell, if: amount >= 2}
      - hellish rebuke
      - fire shield flares
      - {use: healing word, if: is_hurt(target), prefer: -target.hp}
      - {use: mass healing word, if: "count(allies, is_hurt(it)) > 1"}
      - {use: spiritual weapon strikes, weight: draws(target)}
      - {use: spiritual weapon, if: "not has(self, wielding_spiritual_weapon) and self.top_slot <= 3", weight: draws(target)}
      - {use: shield of faith, if: not self.focus and target == self and self.top_slot <= 1}
      - {use: hunter's mark, if: not self.focus}
      - {use: meteor swarm}
      - {use: power word kill, if: target.hp <= 100, prefer: target.hp}
      - {use: sunburst, if: count(enemies) > 1}
      - {use: power word stun, if: target.hp <= 150 and is_active(target), prefer: target.hp}
      - {use: dominate monster, if: not self.focus and is_active(target) and count(enemies) > 1, prefer: target.attacks}
      - {use: fire storm, if: count(enemies) > 1}
      - {use: finger of death, weight: draws(target)}
      - {use: heal, if: is_hurt(target), prefer: -target.hp}
      - {use: chain lightning, if: count(enemies) > 1}
      - {use: circle of death, if: count(enemies) > 1}
      - {use: disintegrate, prefer: -target.dex_save}
      - {use: harm, prefer: target.hp}
      - {use: cone of cold, if: count(enemies) > 1}
      - {use: fireball, if: count(enemies) > 1}
      - {use: lightning bolt, if: count(enemies) > 1}
      - {use: blade barrier}
      - {use: globe of invulnerability, if: "not self.focus and count(enemies, it.top_slot) > 1"}
      - {use: mass cure wounds, if: "count(allies, is_hurt(it)) > 1"}
      - {use: dominate person, if: not self.focus and is_active(target) and count(enemies) > 1, prefer: target.attacks}
      - {use: hold monster, if: not self.focus and is_active(target), prefer: -target.wis_save}
      - {use: insect plague, if: count(enemies) > 1}
      - {use: cloudkill, if: count(enemies) > 1}
      - {use: flame strike}
      - {use: ice storm, if: count(enemies) > 1}
      - {use: banishment, if: not self.focus and is_active(target) and count(enemies) > 1, prefer: -target.cha_save}
      - {use: confusion, if: not self.focus and count(enemies) > 1}
      - {use: greater invisibility, if: not self.focus and target == self}
      - {use: wall of fire}
      - {use: guardian of faith}
      - {use: blight, weight: draws(target)}
      - {use: hypnotic pattern, if: "not self.focus and count(enemies, is_active(it)) > 1"}
      - {use: fear, if: "not self.focus and count(enemies, is_active(it)) > 1"}
      - {use: slow, if: not self.focus and count(enemies) > 1}
      - {use: spirit guardians, if: not self.focus}
      - call lightning again
      - {use: call lightning, if: not self.focus}
      - {use: dispel magic, if: target.focus_slot >= 3}
      - {use: bestow curse, if: not self.focus and is_active(target), weight: draws(target)}
      - {use: haste, if: not self.focus and target != self}
      - {use: hold person, if: not self.focus and is_active(target), prefer: -target.wis_save}
      - {use: shatter, if: count(enemies) > 1}
      - {use: scorching ray, weight: draws(target)}
      - {use: acid arrow, weight: draws(target)}
      - {use: suggestion, if: not self.focus and is_active(target) and count(enemies) > 1, prefer: -target.wis_save}
      - {use: blindness, if: "not has(target, blinded)", weight: draws(target)}
      - {use: lesser restoration, if: "has(target, paralyzed)"}
      - {use: cure wounds, if: is_hurt(target) and target != self, prefer: -target.hp}
      - {use: inflict wounds, weight: draws(target)}
      - {use: guiding bolt, weight: draws(target)}
      - {use: burning hands, if: count(enemies) > 1}
      - {use: thunderwave, if: count(enemies) > 1}
      - {use: sleep, if: "count(enemies, is_active(it) and it.hp <= 15) > 0"}
      - {use: magic missile, weight: draws(target)}
      - {use: fire shield, if: "not has(self, fire_shielded)"}
      - {use: stoneskin, if: not self.focus and target == self}
      - {use: mirror image, if: not self.images}
      - {use: blur, if: not self.focus}
      - {use: ray of enfeeblement, if: not self.focus and target.front}
      - {use: bless, if: not self.focus and count(allies) > 2}
      - {use: bane, if: not self.focus and count(allies) > 2}
      - {use: faerie fire, if: not self.focus and count(allies) > 1}
      - {use: entangle, if: not self.focus and count(enemies) > 1}
      - {use: command, if: is_active(target) and count(allies) > 1, prefer: -target.wis_save}
      - {use: charm person, if: is_active(target) and count(enemies) == 2}
      - {use: eldritch blast, weight: draws(target)}
      - {use: fire bolt, weight: draws(target)}
      - {use: poison spray, weight: draws(target)}
      - {use: ray of frost, weight: draws(target)}
      - {use: chill touch, weight: draws(target)}
      - {use: sacred flame, weight: draws(target)}
      - {use: produce flame, weight: draws(target)}
      - {use: shocking grasp, weight: draws(target)}
      - {use: vicious mockery, weight: draws(target)}
