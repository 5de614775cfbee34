# The core of the d20 rule book: creatures, attacks, saving throws, areas and dying. d20.yaml has the credit.
warnings: false

fighters:
  # What every monster and hero builds on. One with a hook of its own should call the same function from it.
  creature:
    stats: {
      level: party_level, xp: 0, ac: 10, initiative: 0, escape: 0, front: 1,
      str: 10, dex: 10, con: 10, int: 10, wis: 10, cha: 10,
      str_save: 0, dex_save: 0, con_save: 0, int_save: 0, wis_save: 0, cha_save: 0,
      humanoid: self.is_hero, undead: 0, fiend: 0, death_saves: self.is_hero, full_hp: self.max_hp,
      hit_dice: 0, hit_die: 8,
      # A weapon, for the actions in d20-features.yaml.
      attacks: 2, attack_bonus: 7, weapon_dice: 1, weapon_die: 8, damage_bonus: 6, critical_on: 20, magic_weapon: 0,
      # Traits.
      alert: 0, blood_frenzy: 0, brave: 0, danger_sense: 0, elusive: 0, evasion: 0, fortitude: 0, indomitable: 0,
      legendary_resistance: 0, magic_resistance: 0, pack_tactics: 0, reckless: 0, reflects: 0, sees_unseen: 0,
      spell_ward: 0, wilful: 0, gullet: 0, gullet_dc: 0, heads: 1, heads_lost: 0, neck_damage: 0, scorched: 0,
      # What others know not to try on it.
      immune_cold: 0, immune_fire: 0, immune_lightning: 0, immune_necrotic: 0, immune_poison: 0, immune_radiant: 0,
      immune_charmed: 0, immune_paralyzed: 0, immune_stunned: 0,
      # What conditions change.
      dazed: 0, exposed: 0, favoured: 0, hampered: 0, helpless: 0, out_of_reach: 0, spellbound: 0, unhealing: 0,
      unseen: 0,
      # Bookkeeping.
      action_bonus: 1, reaction: 1, area_left: 0, area_pool: 0, critical: 0, images: 0, save_bonus: 0, has_bard: 0,
      dropped_in: 0, dead: 0, failures: 0, successes: 0, holder: 0, hold_dc: 0, crushed: 0, holder_hp: 0,
      charmer: 0, petrify_dc: 0, wound_dice: 0, wound_die: 6,
      ends_blinded: 0, ends_frightened: 0, ends_paralyzed: 0, ends_poisoned: 0, ends_restrained: 0, ends_stunned: 0,
      # Magic. Fights written for earlier bestiaries give `slots` and `fireballs`, the slots of levels 2 and 3.
      spell_dc: 15, spell_attack: 7, spell_modifier: 4, caster_level: self.level, slot_row: 0, pact: 0,
      slots: "slots_for(2, self.slot_row)", fireballs: "slots_for(3, self.slot_row)",
      slots_1: "slots_for(1, self.slot_row)", slots_2: self.slots, slots_3: self.fireballs,
      slots_4: "slots_for(4, self.slot_row)", slots_5: "slots_for(5, self.slot_row)",
      slots_6: "slots_for(6, self.slot_row)", slots_7: "slots_for(7, self.slot_row)",
      slots_8: "slots_for(8, self.slot_row)", slots_9: "slots_for(9, self.slot_row)",
      slot_count: all_slots(), best_slot: highest_slot(self), top_slot: self.best_slot, slots_used: 0,
      slot: 0, focus: 0, focus_slot: 0, cast_quickly: 0, spiritual_dice: 0,
      evocation_bonus: 0, fire_bonus: 0, healing_bonus: 0, blast_bonus: 0,
      # How many enemies a spell's area catches.
      blade_barrier_targets: 2, burning_hands_targets: 2, call_lightning_targets: 1, circle_of_death_targets: 12,
      cloudkill_targets: 4, cone_of_cold_targets: 6, confusion_targets: 2, entangle_targets: 4, faerie_fire_targets: 4,
      fear_targets: 3, fire_storm_targets: 10, fireball_targets: 4, flame_strike_targets: 2,
      guardian_of_faith_targets: 2, hypnotic_pattern_targets: 6, ice_storm_targets: 4, insect_plague_targets: 4,
      lightning_bolt_targets: 4, meteor_swarm_targets: 32, shatter_targets: 2, sleep_targets: 4,
      spirit_guardians_targets: 3, sunburst_targets: 12, thunderwave_targets: 3, wall_of_fire_targets: 2,
      # The classes' features.
      brutal_dice: 0, channels: 0, healing_pool: 0, inspirations: 0, inspiration_die: 6, ki: 0, martial_die: 4,
      radiant_dice: 0, rages: 0, rage_bonus: 0, rage_saves: 0, recoveries: 0, second_winds: 0, slayer: 0, smites: 0,
      sneak_dice: 0, song_of_rest: 0, sorcery_points: 0, struck: 0, stuns: 0, surges: 0, deflects: 0, foes_seen: 0}
    takes: {acid: 1, cold: 1, fire: 1, force: 1, lightning: 1, necrotic: 1, poison: 1, psychic: 1, radiant: 1,
            thunder: 1, bludgeoning: 1, piercing: 1, slashing: 1,
            magic_bludgeoning: 1, magic_piercing: 1, magic_slashing: 1}
    actions: [wait]
    on_start: enter_fight()
    on_turn: start_turn()
    before_damage: suffer(amount)
    on_fall: drop()
    on_fallen_turn: death_save()
    on_wave_end: for who in listed_allies { tend(who) }

hidden: [
  level, xp, humanoid, undead, fiend, death_saves, full_hp, front, critical_on, magic_weapon, hit_die,
  alert, blood_frenzy, brave, danger_sense, elusive, evasion, fortitude, magic_resistance, pack_tactics, reckless,
  reflects, sees_unseen, spell_ward, wilful, gullet, gullet_dc, heads_lost, neck_damage, scorched,
  immune_cold, immune_fire, immune_lightning, immune_necrotic, immune_poison, immune_radiant, immune_charmed,
  immune_paralyzed, immune_stunned, dazed, exposed, favoured, hampered, helpless, out_of_reach, spellbound, unhealing,
  unseen, action_bonus, reaction, area_left, area_pool, critical, images, dead, save_bonus, has_bard, dropped_in, holder, hold_dc,
  crushed, holder_hp, charmer, petrify_dc, wound_dice, wound_die,
  ends_blinded, ends_frightened, ends_paralyzed, ends_poisoned, ends_restrained, ends_stunned,
  caster_level, slot_row, pact, slots, fireballs, slot_count, best_slot, top_slot, slots_used, slot, focus, focus_slot,
  cast_quickly, spiritual_dice, rage_saves, slayer, smites, song_of_rest, struck, stuns, deflects, foes_seen,
  shared.budget, shared.wary]

functions:
  modifier(score): floor((score - 10) / 2)
  # Advantage and disadvantage cancel out.
  d20_with(better, worse): if better then (if worse then d20 else 2d20kh1) else if worse then 2d20kl1 else d20
  # What bless and bane add to an attack roll or a saving throw.
  luck_of(who): (if has(who, blessed) then d4 else 0) - (if has(who, baned) then d4 else 0)

  # Turns. A stat that nothing writes costs nothing, which is why these test before they assign.

  enter_fight(): |
    if chance(if self.is_hero then heroes_surprised else monsters_surprised) and wave == 1 { inflict(self, surprised) }
  start_turn(): |
    if not self.action_bonus { self.action_bonus = 1 }
    if not self.reaction { self.reaction = 1 }
    if self.cast_quickly { self.cast_quickly = 0 }
    if self.struck { self.struck = 0 }
    if self.focus and (self.helpless or self.focus % 10 < 5 and count(enemies, it.spellbound) == 0) { self.focus = 0 }

  # Targets

  # The swallowed reach only what swallowed them, and the charmed spare their charmer.
  within_reach(foe): |
    foe.hp > 0 and not foe.out_of_reach and (not has(self, swallowed) or foe.position == self.holder) and
      (not has(self, charmed) or foe.position != self.charmer)
  # How likely a monster is to pick it.
  draws(foe): (if foe.front then front_line else 1) * (if foe.dazed then 0.1 else 1)
  # How much a hero wants to pick it: the weakest that is still a threat.
  weakest(foe): -foe.hp - 10000 * foe.dazed
  other_foe(spared): |
    let drawn = nobody
    let seen = 0
    for foe in enemies {
      if foe != spared and within_reach(foe) {
        let weight = draws(foe)
        seen += weight
        if seen == weight or chance(weight / seen) { drawn = foe }
      }
    }
    drawn
  any_foe(): if count(enemies) then other_foe(nobody) else nobody
  # `foe` while it stands, and then another.
  next_foe(foe): if within_reach(foe) or finish_off and is_dying(foe) and chance(finish_off) then foe else any_foe()
  # Whether it is that close to self. Those behind keep 30 feet away.
  near(foe, feet): foe.is_hero != self.is_hero and within_reach(foe) and (feet >= 30 or foe.front)

  # Attacks. Each gives the times that its damage dice are rolled: 0 on a miss, 1 on a hit, 2 on a critical hit.

  melee(foe, bonus): |
    let eager = has(foe, prone) or self.reckless or self.blood_frenzy and foe.hp < foe.max_hp
    let times = roll_attack(foe, bonus, eager, has(self, weakened), true)
    if times { offer(foe, touched) }
    if times and (has(foe, paralyzed) or has(foe, unconscious)) then 2 else times
  ranged(foe, bonus): roll_attack(foe, bonus, false, has(foe, prone), false)
  attack_roll(foe, bonus, better, worse): roll_attack(foe, bonus, better, worse, false)
  roll_attack(foe, bonus, better, worse, in_melee): |
    let times = 0
    if foe.hp > 0 {
      let natural = d20_with(
        (better or foe.exposed or self.favoured or self.unseen and not foe.sees_unseen or
         self.pack_tactics and count(allies, not it.helpless) > 1) and not foe.elusive,
        worse or self.hampered or foe.unseen and not self.sees_unseen)
      let total = natural + bonus + luck_of(self)
      cure(foe, lit_up); cure(foe, braced); cure(self, mocked)
      if foe.images and not self.sees_unseen and d20 >= pick(foe.images, 11, 8, 6) {
        if total >= 10 + modifier(foe.dex) { foe.images -= 1 }
      } else if natural >= self.critical_on { times = 2 }
      else if natural > 1 and total >= foe.ac { times = answered(foe, total - foe.ac, in_melee) >= 0 }
      if times { offer(foe, wounding, in_melee) }
      if foe.fortitude { foe.critical = times == 2 }
    } else if finish_off and is_dying(foe) and d20_with(true, not in_melee) + bonus >= foe.ac {
      wound(foe, 1 + in_melee, 0)
    }
    times
  # Reactions to a hit read as `amount` how far it beat the armor class, and turn it aside by taking that below 0.
  answered(foe, margin, in_melee): |
    margin = offer(foe, being_hit, margin)
    if in_melee and margin >= 0 { margin = offer(foe, being_hit_in_melee, margin) }
    if foe.has_bard { for friend in enemies { if margin >= 0 { margin = offer(friend, ally_being_hit, margin) } } }
    margin

  # Saving throws. Each says whether `who` makes it.

  save_total(who, bonus, better, worse): |
    cure(who, braced)
    d20_with(better, worse or stacks(who, exhausted) >= 3) + bonus + who.save_bonus + luck_of(who)
  # For one that matters enough to spend Indomitable or Legendary Resistance on.
  saving_throw(who, bonus, dc, better, worse): |
    let made = save_total(who, bonus, better, worse) >= dc
    if not made and who.indomitable and bonus + 20 >= dc {
      who.indomitable -= 1; made = save_total(who, bonus, better, worse) >= dc
    }
    if not made and who.legendary_resistance { who.legendary_resistance -= 1; made = true }
    made
  saves(who, bonus, dc, magical): saving_throw(who, bonus, dc, magical and who.magic_resistance, false)
  dodges(who, dc, magical): saving_throw(who, who.dex_save, dc, is_nimble(who, magical), has(who, restrained))
  is_nimble(who, magical): magical and who.magic_resistance or who.danger_sense or has(who, hasted)
  # `brave` and `wilful` are 1 for advantage, and 2 for no effect at all.
  braves(who, bonus, dc, magical): |
    who.brave > 1 or saving_throw(who, bonus, dc, who.brave or magical and who.magic_resistance, false)
  resists_charm(who, bonus, dc, magical): |
    who.wilful > 1 or saving_throw(who, bonus, dc, who.wilful or magical and who.magic_resistance, false)
  # What is left of `harm` after a save for half. Resistance then halves that again, rounded down once more.
  after_save(saved, harm): if saved then floor(harm / 2) else harm
  after_dodge(who, saved, harm): if not who.evasion then after_save(saved, harm) else if saved then 0 else floor(harm / 2)
  # How many faces of a d20 make a save, for the stats called ends_CONDITION.
  faces(bonus, dc): clamp(21 + bonus - dc, 0, 20)

  # Areas: open one, then ask of each enemy in turn whether it is caught. They are drawn evenly (Knuth's selection
  # sampling), and only an area with room to spare reaches the dying.

  open_area(targets, harm): |
    self.area_pool = count(enemies, not it.out_of_reach)
    self.area_left = min(targets, self.area_pool)
    let spare = targets - self.area_pool
    if harm > 0 and spare > 0 {
      for foe in fallen_enemies {
        if spare > 0 and is_dying(foe) and not foe.holder { spare -= 1; if chance(area) { wound(foe, 1, harm) } }
      }
    }
  catches(foe): |
    let caught = false
    if self.area_left > 0 and not foe.out_of_reach {
      caught = self.area_left >= self.area_pool or chance(self.area_left / self.area_pool)
      self.area_pool -= 1; self.area_left -= caught
    }
    caught and chance(area)

  # Damage, dying and healing

  suffer(harm): |
    if self.death_saves and floor(harm) - self.shield >= self.hp + self.max_hp { self.dead = wave }
    if self.focus and harm >= 1 and save_total(self, self.con_save, false, false) < max(10, floor(harm / 2)) {
      self.focus = 0
    }
  drop(): |
    if self.focus { self.focus = 0 }
    if self.holder and not has(self, swallowed) { self.holder = 0 }
    if self.is_hero { self.dropped_in = wave }
    if self.death_saves { self.failures = 0; self.successes = 0 } else if self.is_hero { self.dead = wave }
  is_dying(who): who.hp == 0 and who.death_saves and not who.dead
  # Whether healing can reach one who has dropped: not inside a monster.
  can_rise(who): is_dying(who) and not (who.holder and count(enemies, it.position == who.holder))
  death_save(): |
    if is_dying(self) {
      if not can_rise(self) { wound(self, 1, 0) }
      if self.successes < 3 and not self.dead {
        let natural = d20
        if natural == 20 { rise(self, 1) } else if natural >= 10 { self.successes += 1 }
        else { wound(self, if natural == 1 then 2 else 1, 0) }
      }
    }
  # Failed death saves for one who is down. One who was stable starts again.
  wound(who, failed, harm): |
    if who.successes >= 3 { who.successes = 0; who.failures = 0 }
    who.failures += failed
    if who.failures >= 3 or harm >= who.max_hp { who.dead = wave }
  stabilize(who): if who.hp == 0 and who.death_saves { who.dead = 0; who.successes = 3 }
  slay(who): who.dead = wave; who.hp = 0
  rise(who, hp): |
    if who.holder { who.holder = 0 }
    who.hp = hp; inflict(who, prone)
  # Healing that also raises the dying.
  mend(who, hp): |
    if who.hp > 0 { if not who.unhealing { heal(who, hp); cure(who, wounded) } }
    else if is_dying(who) and hp >= 1 { rise(who, hp) }
  # Temporary hit points are `shield`. They never add up.
  grant_temporary(who, hp): who.shield = max(who.shield, hp)
  drain(who, hp): |
    if hp > 0 and who.max_hp <= hp { slay(who) } else if hp > 0 { who.max_hp -= hp }
