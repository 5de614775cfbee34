# The twelve classes of the d20 rule book, each in the SRD's one subclass, at any `level` from 1 to 20. d20.yaml has the
# credit. Scores start from 16, 14, 14, 12, 10, 8. Nobody has a race, a feat or a magic item, but from level 6 a weapon
# counts as magical.
warnings: false
hidden: proficiency

functions:
  main_score(): 16 + 2 * (self.level >= 4) + 2 * (self.level >= 8)
  second_score(): 14 + 2 * (self.level >= 12) + 2 * (self.level >= 16) + 2 * (self.level >= 19)
  trained(score): modifier(score) + self.proficiency
  usual_hp(): self.hit_die + (self.level - 1) * (self.hit_die / 2 + 1) + self.level * modifier(self.con)
  monk_save(score): modifier(score) + self.proficiency * (self.level >= 14)
  half_caster_row(): if self.level < 2 then 0 else ceil(self.level / 2)
  pact_slots(slot): (slot == min(5, ceil(self.level / 2))) * (1 + (self.level >= 2) + (self.level >= 11) + (self.level >= 17))

  # Enough enemies to be worth an area.
  crowd(spell): count(enemies) > 1 and worth(spell) and count(enemies, not it.dazed) > 1
  fire_crowd(spell): crowd(spell) and count(enemies, not it.immune_fire) > 1
  cold_crowd(spell): crowd(spell) and count(enemies, not it.immune_cold) > 1
  lightning_crowd(spell): crowd(spell) and count(enemies, not it.immune_lightning) > 1
  party_is_hurt(): count(allies, is_hurt(it)) + count(fallen_allies, can_rise(it)) > 1

fighters:
  adventurer:
    like: creature
    stats: {
      hp: usual_hp(), hit_dice: self.level, proficiency: 2 + floor((self.level - 1) / 4), humanoid: 1,
      str: 8, dex: 14, con: second_score(), int: 10, wis: 12, cha: 10, initiative: modifier(self.dex),
      escape: "trained(max(self.str, self.dex))",
      str_save: modifier(self.str), dex_save: modifier(self.dex), con_save: modifier(self.con),
      int_save: modifier(self.int), wis_save: modifier(self.wis), cha_save: modifier(self.cha),
      attacks: 1, attack_bonus: "trained(max(self.str, self.dex))", damage_bonus: "modifier(max(self.str, self.dex))",
      magic_weapon: self.level >= 6, spell_modifier: modifier(self.wis),
      spell_attack: self.spell_modifier + self.proficiency, spell_dc: 8 + self.spell_attack}

  barbarian:  # a berserker, who always attacks recklessly
    like: adventurer
    stats: {
      hit_die: 12, str: main_score() + 4 * (self.level >= 20), con: second_score() + 4 * (self.level >= 20), int: 8,
      ac: "max(16, 10 + modifier(self.dex) + modifier(self.con))", str_save: trained(self.str), con_save: trained(self.con),
      weapon_die: 12, attacks: 1 + (self.level >= 5), reckless: self.level >= 2, exposed: self.level >= 2,
      danger_sense: self.level >= 2, alert: self.level >= 7, rage_bonus: 2 + (self.level >= 9) + (self.level >= 16),
      rages: 2 + (self.level >= 3) + (self.level >= 6) + (self.level >= 12) + (self.level >= 17) + 94 * (self.level >= 20),
      brutal_dice: (self.level >= 9) + (self.level >= 13) + (self.level >= 17)}
    actions: [greataxe, rage, frenzy, retaliation]
    tactics:
      - retaliation
      - {use: rage, if: "sum(enemies, it.hp) >= 8 * self.level"}
      # A frenzy brings exhaustion, so it waits for the last fight before a long rest.
      - {use: frenzy, if: shared.budget >= 100, prefer: weakest(target)}
      - {use: greataxe, prefer: weakest(target)}

  bard:  # of lore, who learns fireball and counterspell at level 6
    like: adventurer
    stats: {
      front: 0, cha: main_score(), ac: 12 + modifier(self.dex), dex_save: trained(self.dex), cha_save: trained(self.cha),
      spell_modifier: modifier(self.cha), slot_row: self.level, inspirations: "max(1, modifier(self.cha))",
      inspiration_die: "6 + 2 * min(3, floor(self.level / 5))"}
    on_start: |
      enter_fight()
      for friend in allies {
        friend.has_bard = 1
        if self.level >= 2 { friend.song_of_rest = 6 + 2 * ((self.level >= 9) + (self.level >= 13) + (self.level >= 17)) }
      }
    actions: [vicious mockery, cutting words, rousing word, sleep, faerie fire, shatter, hypnotic pattern, fireball,
              counterspell, hold monster, mass cure wounds, power word stun, power word kill]
    tactics:
      - {use: cutting words, if: amount < self.inspiration_die / 2}
      - {use: counterspell, if: self.level >= 6 and amount >= 3}
      - {use: mass cure wounds, if: party_is_hurt()}
      - rousing word
      - {use: power word kill, if: target.hp <= 100 and worth(9), prefer: target.hp}
      - {use: power word stun, if: target.hp <= 150 and is_active(target) and not target.immune_stunned and worth(8), prefer: target.hp}
      - {use: hypnotic pattern, if: "worth_focus(3) and count(enemies, is_mark(it) and not it.immune_charmed) > 1"}
      - {use: hold monster, if: worth_focus(5) and is_mark(target) and not target.immune_paralyzed, prefer: target.hp}
      - {use: fireball, if: "self.level >= 6 and count(enemies, not it.immune_fire and not it.dazed) and worth(3)"}
      - {use: sleep, if: "self.level <= 2 and worth(1) and count(enemies, is_active(it) and it.hp <= 11 and not it.undead) > 1"}
      - {use: faerie fire, if: self.level < 6 and worth_focus(1)}
      - {use: shatter, if: worth(2)}
      - {use: vicious mockery, prefer: weakest(target)}

  cleric:  # of life
    like: adventurer
    stats: {
      str: 14, dex: 10, wis: main_score(), cha: 12, int: 8, ac: 18 + 2 * (self.level >= 6),
      wis_save: trained(self.wis), cha_save: trained(self.cha), weapon_die: 6, slot_row: self.level, healing_bonus: 2,
      channels: (self.level >= 2) + (self.level >= 6) + (self.level >= 18)}
    actions: [sacred flame, preserve life, turn undead, bless, cure wounds, rouse, healing word, rousing word, guiding bolt,
              lesser restoration, spiritual weapon, spiritual weapon strikes, mass healing word, spirit guardians,
              flame strike, mass cure wounds, heal, fire storm]
    tactics:
      - {use: mass cure wounds, if: party_is_hurt()}
      - {use: preserve life, if: party_is_hurt()}
      - {use: mass healing word, if: "count(fallen_allies, can_rise(it)) > 1"}
      - rousing word
      - {use: spiritual weapon strikes, prefer: weakest(target)}
      - {use: heal, if: is_hurt(target), prefer: -target.hp}
      - {use: lesser restoration, if: "has(target, paralyzed)"}
      - {use: turn undead, if: "count(enemies, it.undead and is_active(it)) > 1"}
      - {use: fire storm, if: fire_crowd(7)}
      - {use: spirit guardians, if: "worth_focus(3) and count(enemies, not it.immune_radiant) > 0"}
      - {use: bless, if: worth_focus(1) and count(allies) > 2}
      - {use: spiritual weapon, if: "not has(self, wielding_spiritual_weapon) and worth(2)", prefer: weakest(target)}
      - {use: flame strike, if: crowd(5)}
      - {use: guiding bolt, if: self.slots_used + 1 < self.slot_count and worth(2), prefer: weakest(target)}
      - {use: sacred flame, prefer: weakest(target)}

  druid: {like: land druid}  # two names, since a bestiary may have a Druid too
  land druid:  # of the arctic
    like: adventurer
    caveats: It never takes a wild shape, and summons nothing.
    stats: {
      front: 0, wis: main_score(), int: 12, ac: 16, int_save: trained(self.int), wis_save: trained(self.wis),
      slot_row: self.level, recoveries: self.level >= 2}
    actions: [produce flame, poison spray, rousing word, entangle, faerie fire, thunderwave, call lightning,
              call lightning again, ice storm, blight, cone of cold, mass cure wounds, heal, fire storm, sunburst]
    tactics:
      - {use: mass cure wounds, if: party_is_hurt()}
      - rousing word
      - {use: heal, if: is_hurt(target), prefer: -target.hp}
      - {use: sunburst, if: worth(8)}
      - {use: fire storm, if: fire_crowd(7)}
      - {use: cone of cold, if: cold_crowd(5)}
      - {use: ice storm, if: cold_crowd(4)}
      - call lightning again
      - {use: call lightning, if: "worth_focus(3) and count(enemies, not it.immune_lightning) > 0"}
      - {use: blight, if: worth(4) and not target.immune_necrotic, prefer: weakest(target)}
      - {use: entangle, if: not self.focus and crowd(2)}
      - {use: faerie fire, if: worth_focus(3)}
      - {use: thunderwave, if: self.slots_used + 1 < self.slot_count and crowd(1)}
      - {use: produce flame, if: not target.immune_fire, prefer: weakest(target)}
      - {use: poison spray, prefer: weakest(target)}

  fighter:  # a champion, with a longsword and shield and the dueling style
    like: adventurer
    stats: {
      hit_die: 10, str: 16 + 2 * (self.level >= 4) + 2 * (self.level >= 6), dex: 12, int: 8,
      con: 14 + 2 * (self.level >= 8) + 2 * (self.level >= 12) + 2 * (self.level >= 14),
      ac: 18 + 2 * (self.level >= 6) + (self.level >= 10), str_save: trained(self.str), con_save: trained(self.con),
      damage_bonus: modifier(self.str) + 2, attacks: 1 + (self.level >= 5) + (self.level >= 11) + (self.level >= 20),
      critical_on: 20 - (self.level >= 3) - (self.level >= 15), second_winds: 1,
      surges: (self.level >= 2) + (self.level >= 17), indomitable: (self.level >= 9) + (self.level >= 13) + (self.level >= 17)}
    on_turn: |
      start_turn()
      if self.level >= 18 and self.hp <= self.max_hp / 2 { mend(self, 5 + modifier(self.con)) }
    actions: [longsword, second wind, action surge]
    tactics:
      - {use: second wind, if: self.hp <= self.max_hp / 2}
      - {use: action surge, prefer: weakest(target)}
      - {use: longsword, prefer: weakest(target)}

  monk:  # of the open hand, with a quarterstaff
    like: adventurer
    stats: {
      str: 12, dex: main_score(), con: 14, wis: second_score(), cha: 8, ac: 10 + modifier(self.dex) + modifier(self.wis),
      str_save: trained(self.str), dex_save: trained(self.dex), con_save: monk_save(self.con),
      int_save: monk_save(self.int), wis_save: monk_save(self.wis), cha_save: monk_save(self.cha),
      martial_die: 4 + 2 * ((self.level >= 5) + (self.level >= 11) + (self.level >= 17)),
      weapon_die: "max(8, self.martial_die)", attacks: 1 + (self.level >= 5), ki: self.level * (self.level >= 2),
      deflects: 1, stuns: self.level >= 5, evasion: self.level >= 7}
    actions: [martial arts, deflect missiles]
    tactics:
      - deflect missiles
      - {use: martial arts, prefer: weakest(target)}

  paladin:  # of devotion, with a longsword and shield and the dueling style
    like: adventurer
    stats: {
      hit_die: 10, str: main_score(), dex: 10, con: 14, int: 8, cha: second_score(), ac: 18 + 2 * (self.level >= 6),
      wis_save: trained(self.wis), cha_save: trained(self.cha), damage_bonus: modifier(self.str) + 2 * (self.level >= 2),
      attacks: 1 + (self.level >= 5), spell_modifier: modifier(self.cha), slot_row: half_caster_row(),
      healing_pool: 5 * self.level, smites: self.level >= 2, radiant_dice: self.level >= 11}
    on_start: enter_fight(); spread_aura(max(1, modifier(self.cha)))
    on_turn: start_turn(); spread_aura(max(1, modifier(self.cha)))
    on_fall: drop(); spread_aura(0)
    actions: [longsword, lay on hands, raise by hand]
    tactics:
      - raise by hand
      - {use: lay on hands, if: target == self and self.hp < self.max_hp / 4 and self.healing_pool >= self.max_hp / 4}
      - {use: longsword, prefer: weakest(target)}

  ranger:  # a hunter, with the archery style and Colossus Slayer
    like: adventurer
    stats: {
      front: 0, hit_die: 10, str: 12, dex: main_score(), wis: 14, cha: 8, ac: 12 + modifier(self.dex),
      str_save: trained(self.str), dex_save: trained(self.dex), attack_bonus: trained(self.dex) + 2 * (self.level >= 2),
      attacks: 1 + (self.level >= 5), slot_row: half_caster_row(), slayer: self.level >= 3, evasion: self.level >= 15}
    actions: [longbow, hunter's mark, rouse]
    tactics:
      - rouse
      - {use: hunter's mark, if: worth_focus(2)}
      - {use: longbow, prefer: weakest(target)}

  rogue:  # a thief, who shoots at whoever a friend is fighting
    like: adventurer
    stats: {
      front: 0, dex: main_score(), int: 12, cha: 14, ac: 12 + modifier(self.dex), dex_save: trained(self.dex),
      int_save: trained(self.int), wis_save: modifier(self.wis) + self.proficiency * (self.level >= 15), weapon_die: 6,
      sneak_dice: ceil(self.level / 2), evasion: self.level >= 7, elusive: self.level >= 18}
    actions: [shortbow, uncanny dodge]
    tactics:
      - uncanny dodge
      - {use: shortbow, prefer: weakest(target)}

  sorcerer:  # of a fire dragon's line
    like: adventurer
    stats: {
      front: 0, hit_die: 6, hp: usual_hp() + self.level, cha: main_score(), ac: 13 + modifier(self.dex),
      con_save: trained(self.con), cha_save: trained(self.cha), spell_modifier: modifier(self.cha), weapon_die: 4,
      slot_row: self.level, sorcery_points: self.level * (self.level >= 2), fire_bonus: modifier(self.cha) * (self.level >= 6)}
    actions: [fire bolt, ray of frost, quickened fire bolt, shield, shield against missiles, counterspell, burning hands,
              magic missile, scorching ray, fireball, blight, cone of cold, chain lightning, disintegrate, finger of death,
              sunburst, meteor swarm]
    tactics:
      - {use: shield, if: amount < 5}
      - shield against missiles
      - {use: counterspell, if: amount >= 3}
      - {use: quickened fire bolt, if: not target.immune_fire and worth(3), prefer: weakest(target)}
      - {use: meteor swarm, if: worth(9)}
      - {use: sunburst, if: crowd(8)}
      - {use: chain lightning, if: lightning_crowd(6)}
      - {use: finger of death, if: worth(7) and not target.immune_necrotic, prefer: weakest(target)}
      - {use: fireball, if: fire_crowd(3)}
      - {use: cone of cold, if: cold_crowd(5)}
      - {use: disintegrate, if: worth(6) and not target.legendary_resistance, prefer: weakest(target)}
      - {use: scorching ray, if: worth(2) and not target.immune_fire and not target.reflects, prefer: weakest(target)}
      - {use: burning hands, if: self.level < 5 and fire_crowd(1)}
      - {use: magic missile, if: worth(2) and not target.reflects and (self.top_slot > 1 or self.level < 5), prefer: weakest(target)}
      - {use: blight, if: worth(4) and not target.immune_necrotic, prefer: weakest(target)}
      - {use: fire bolt, if: not target.immune_fire, prefer: weakest(target)}
      - {use: ray of frost, prefer: weakest(target)}

  warlock:  # of the fiend, with Agonizing Blast. Its arcana count as slots.
    like: adventurer
    stats: {
      front: 0, cha: main_score(), ac: 13 + modifier(self.dex), wis_save: trained(self.wis), cha_save: trained(self.cha),
      spell_modifier: modifier(self.cha), weapon_die: 4, pact: 1, blast_bonus: modifier(self.cha) * (self.level >= 2),
      slots_1: pact_slots(1), slots_2: pact_slots(2), slots_3: pact_slots(3), slots_4: pact_slots(4), slots_5: pact_slots(5),
      slots_6: self.level >= 11, slots_7: self.level >= 13, slots_8: self.level >= 15, slots_9: self.level >= 17}
    on_turn: start_turn(); self.foes_seen = count(enemies)
    on_turn_end: if count(enemies) < self.foes_seen { grant_temporary(self, self.level + modifier(self.cha)) }
    actions: [eldritch blast, hellish rebuke, burning hands, scorching ray, fireball, hold monster, circle of death,
              finger of death, power word stun, power word kill]
    tactics:
      - {use: hellish rebuke, if: not target.immune_fire and self.top_slot <= 5}
      - {use: power word kill, if: target.hp <= 100 and worth(9), prefer: target.hp}
      - {use: power word stun, if: target.hp <= 150 and is_active(target) and not target.immune_stunned and worth(8), prefer: target.hp}
      - {use: finger of death, if: self.slots_7 and worth(7) and not target.immune_necrotic, prefer: weakest(target)}
      - {use: circle of death, if: self.slots_6 and crowd(6)}
      - {use: fireball, if: self.top_slot <= 5 and fire_crowd(3)}
      - {use: hold monster, if: self.slots_5 and worth_focus(5) and is_mark(target) and not target.immune_paralyzed, prefer: target.hp}
      - {use: burning hands, if: self.level < 5 and fire_crowd(1)}
      - {use: scorching ray, if: self.level < 11 and worth(2) and not target.immune_fire, prefer: weakest(target)}
      - {use: eldritch blast, prefer: weakest(target)}

  wizard:  # an evoker, in mage armor
    like: adventurer
    stats: {
      front: 0, hit_die: 6, int: main_score(), ac: 13 + modifier(self.dex), int_save: trained(self.int),
      wis_save: trained(self.wis), spell_modifier: modifier(self.int), weapon_die: 4, slot_row: self.level, recoveries: 1,
      evocation_bonus: modifier(self.int) * (self.level >= 10)}
    actions: [fire bolt, ray of frost, shield, shield against missiles, counterspell, sleep, burning hands, magic missile,
              scorching ray, fireball, lightning bolt, blight, cone of cold, hold monster, chain lightning, disintegrate,
              finger of death, sunburst, meteor swarm]
    tactics:
      - {use: shield, if: amount < 5}
      - shield against missiles
      - {use: counterspell, if: amount >= 3}
      - {use: meteor swarm, if: worth(9)}
      - {use: sunburst, if: crowd(8)}
      - {use: chain lightning, if: lightning_crowd(6)}
      - {use: finger of death, if: worth(7) and not target.immune_necrotic, prefer: weakest(target)}
      - {use: fireball, if: fire_crowd(3)}
      - {use: cone of cold, if: cold_crowd(5)}
      - {use: lightning bolt, if: lightning_crowd(3)}
      - {use: hold monster, if: worth_focus(5) and is_mark(target) and not (target.immune_paralyzed or target.magic_resistance), prefer: target.hp}
      - {use: disintegrate, if: worth(6) and not target.legendary_resistance, prefer: weakest(target)}
      - {use: scorching ray, if: worth(2) and not target.immune_fire and not target.reflects, prefer: weakest(target)}
      - {use: sleep, if: "self.level <= 2 and worth(1) and count(enemies, is_active(it) and it.hp <= 11 and not it.undead) > 1"}
      - {use: burning hands, if: self.level < 5 and fire_crowd(1)}
      - {use: magic missile, if: worth(2) and not target.reflects and (self.top_slot > 1 or self.level < 5), prefer: weakest(target)}
      - {use: blight, if: worth(4) and not target.immune_necrotic, prefer: weakest(target)}
      - {use: fire bolt, if: not target.immune_fire, prefer: weakest(target)}
      - {use: ray of frost, prefer: weakest(target)}
