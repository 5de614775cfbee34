# How spells are cast in the d20 rule book, and what they leave behind. d20.yaml has the credit.
warnings: false

functions:
  # Slots

  # `row` is the level of a wizard with the same slots.
  slots_for(slot, row): pick(slot, if row < 1 then 0 else min(4, row + 1), 2 * (row >= 3) + (row >= 4),
                             2 * (row >= 5) + (row >= 6), clamp(row - 6, 0, 3), (row >= 9) + (row >= 10) + (row >= 18),
                             (row >= 11) + (row >= 19), (row >= 13) + (row >= 20), row >= 15, row >= 17)
  all_slots(): self.slots_1 + self.slots_2 + self.slots_3 + self.slots_4 + self.slots_5 + self.slots_6 +
               self.slots_7 + self.slots_8 + self.slots_9
  highest_slot(who): if who.slots_9 then 9 else if who.slots_8 then 8 else if who.slots_7 then 7
                     else if who.slots_6 then 6 else if who.slots_5 then 5 else if who.slots_4 then 4
                     else if who.slots_3 then 3 else if who.slots_2 then 2 else who.slots_1 > 0
  # Spends the lowest slot of at least that level, and gives its level.
  spend_slot(lowest): |
    let slot = 0
    if lowest <= 1 and self.slots_1 { self.slots_1 -= 1; slot = 1 }
    else if lowest <= 2 and self.slots_2 { self.slots_2 -= 1; slot = 2 }
    else if lowest <= 3 and self.slots_3 { self.slots_3 -= 1; slot = 3 }
    else if lowest <= 4 and self.slots_4 { self.slots_4 -= 1; slot = 4 }
    else if lowest <= 5 and self.slots_5 { self.slots_5 -= 1; slot = 5 }
    else if lowest <= 6 and self.slots_6 { self.slots_6 -= 1; slot = 6 }
    else if lowest <= 7 and self.slots_7 { self.slots_7 -= 1; slot = 7 }
    else if lowest <= 8 and self.slots_8 { self.slots_8 -= 1; slot = 8 }
    else if self.slots_9 { self.slots_9 -= 1; slot = 9 }
    self.slots_used += 1
    self.top_slot = highest_slot(self)
    slot
  # Gives back slots of levels 1 to 5, the highest first, up to so many levels in all.
  restore_slots(who, levels): |
    if who.slot_count {
      repeat 16 {
        let slot = 0
        if levels >= 5 and who.slots_5 < who.max_slots_5 { who.slots_5 += 1; slot = 5 }
        else if levels >= 4 and who.slots_4 < who.max_slots_4 { who.slots_4 += 1; slot = 4 }
        else if levels >= 3 and who.slots_3 < who.max_slots_3 { who.slots_3 += 1; slot = 3 }
        else if levels >= 2 and who.slots_2 < who.max_slots_2 { who.slots_2 += 1; slot = 2 }
        else if levels >= 1 and who.slots_1 < who.max_slots_1 { who.slots_1 += 1; slot = 1 }
        levels -= slot; who.slots_used -= slot > 0
      }
      who.top_slot = highest_slot(who)
    }

  # Casting. Each way to cast sets `self.slot`, and says whether the spell got past every counterspell.

  # After a spell as a bonus action, the turn's action can only be a cantrip.
  can_cast(spell): self.best_slot >= spell and self.top_slot >= spell and not self.cast_quickly
  can_react_with(spell): self.best_slot >= spell and self.top_slot >= spell
  # `best_slot` never changes, so a spell that is above the caster's level is not even compiled.
  cast(spell): self.best_slot >= spell and cast_freely(spend_slot(spell))
  upcast(spell): self.best_slot >= spell and cast_freely(spend_slot(self.top_slot))
  cast_freely(slot): |
    self.slot = slot
    let goes = true
    if slot > 0 { for foe in enemies { if goes { goes = offer(foe, spell_seen, slot) > 0 } } }
    goes
  cantrip_dice(): 1 + (self.caster_level >= 5) + (self.caster_level >= 11) + (self.caster_level >= 17)

  # Concentration. `focus` tells spells apart: ten times the level, plus a digit that is below 5 for a spell on enemies.
  concentrate(spell): self.focus = spell; self.focus_slot = self.slot
  lapse(spell, effect): if source.focus != spell { cure(self, effect) }

  # Targets

  affects(foe): foe.hp > 0 and (not foe.spell_ward or self.slot > foe.spell_ward)
  spell_hit(foe): if affects(foe) and not foe.reflects then ranged(foe, self.spell_attack) else 0
  spell_touch(foe): if affects(foe) then melee(foe, self.spell_attack) else 0
  # A spell attack for so many dice. It says whether it hit.
  bolt(foe, many, sides, extra, kind): |
    let times = spell_hit(foe)
    if times { damage(foe, dice(many * times, sides) + extra, kind) }
    times > 0
  touch(foe, many, sides, extra, kind): |
    let times = spell_touch(foe)
    if times { damage(foe, dice(many * times, sides) + extra, kind) }
    times > 0
  fails(foe, bonus): affects(foe) and not saves(foe, bonus, self.spell_dc, true)
  is_swayed(foe): affects(foe) and not resists_charm(foe, foe.wis_save, self.spell_dc, true)
  # Against mere damage, nobody spends Legendary Resistance.
  shrugs(foe, bonus): save_total(foe, bonus, foe.magic_resistance, false) >= self.spell_dc
  ducks(foe): save_total(foe, foe.dex_save, is_nimble(foe, true), has(foe, restrained)) >= self.spell_dc
  # In a status's hooks: the save at the end of a turn.
  shakes_off(bonus): saves(self, bonus, source.spell_dc, true)
  dex_for_half(foe, harm, kind): if affects(foe) { damage(foe, after_dodge(foe, ducks(foe), harm), kind) }
  con_for_half(foe, harm, kind): if affects(foe) then damage(foe, after_save(shrugs(foe, foe.con_save), harm), kind) else 0
  dex_blast(targets, harm, kind): |
    open_area(targets, harm)
    for foe in enemies { if catches(foe) { dex_for_half(foe, harm, kind) } }
  con_blast(targets, harm, kind): |
    open_area(targets, harm)
    for foe in enemies { if catches(foe) { con_for_half(foe, harm, kind) } }
  double_blast(targets, harm, kind, more, other_kind): |
    open_area(targets, harm + more)
    for foe in enemies {
      if catches(foe) and affects(foe) {
        let saved = ducks(foe)
        damage(foe, after_dodge(foe, saved, harm), kind); damage(foe, after_dodge(foe, saved, more), other_kind)
      }
    }
  healing(many, sides): dice(many, sides) + self.spell_modifier + (if self.healing_bonus then self.healing_bonus + self.slot else 0)

  # For tactics

  # The enemy is worth a slot of that level, and the day's budget allows one.
  worth(spell): |
    (self.pact or not self.is_hero or self.slots_used * 100 < self.slot_count * shared.budget) and
      sum(enemies, it.hp) >= 8 * spell
  worth_focus(spell): not self.focus and worth(spell)
  is_active(foe): not (foe.helpless or foe.dazed or foe.out_of_reach)
  # A condition is likely to stick, and to matter.
  is_mark(foe): is_active(foe) and not foe.legendary_resistance and foe.hp >= 4 * self.caster_level
  is_hurt(who): who.hp < who.max_hp / 3 and not who.out_of_reach and not who.unhealing

statuses:
  # On the caster or its friends
  shielded: {turns: 1, ends: at_start, modify: {ac: value + 5}}
  blessed: {on_any_turn: "lapse(15, blessed)"}
  faith shielded: {modify: {ac: value + 2}, on_any_turn: "lapse(16, faith_shielded)"}
  hunting: {on_any_turn: "lapse(17, hunting)"}
  blurred: {modify: {unseen: 1}, on_any_turn: "lapse(25, blurred)"}
  wielding spiritual weapon: {turns: 10}
  hasted:
    modify: {ac: value + 2, attacks: value + 1}
    on_any_turn: if source.focus != 35 { cure(self, hasted); inflict(self, lethargic) }
  lethargic: {turns: 1, skip: true}
  guarded by spirits:
    on_any_turn: |
      if self.focus != 36 { cure(self, guarded_by_spirits) }
      else if actor.is_hero != self.is_hero and actor.hp > 0 and not actor.out_of_reach and
              actor.spell_ward < self.focus_slot and chance(area * min(1, self.spirit_guardians_targets / count(enemies))) {
        damage(actor, after_save(shrugs(actor, actor.wis_save), dice(self.focus_slot, 8)), radiant)
      }
  vanished: {modify: {unseen: 1}, on_any_turn: "lapse(45, vanished)"}
  stoneskinned:
    on_any_turn: lapse(46, stoneskinned)
    before_damage: if element(bludgeoning) or element(piercing) or element(slashing) { amount = floor(amount / 2) }
  fire shielded:
    turns: 100
    before_damage: if element(cold) { amount = floor(amount / 2) }
  in a globe: {modify: {spell_ward: "max(value, 5)"}, on_any_turn: "lapse(65, in_a_globe)"}

  # On enemies
  lit up: {turns: 1, clock: source, modify: {exposed: 1}}
  mocked: {turns: 1, modify: {hampered: 1}}
  shocked: {turns: 1, ends: at_start, forbids: reaction}
  chilled: {turns: 1, clock: source, ends: at_start, modify: {unhealing: 1}}
  commanded: {turns: 1, skip: true, on_turn_end: "inflict(self, prone)"}
  baned: {modify: {spellbound: 1}, on_any_turn: "lapse(10, baned)"}
  outlined: {modify: {spellbound: 1, exposed: 1, unseen: 0}, on_any_turn: "lapse(11, outlined)"}
  entangled:
    modify: {spellbound: 1}
    on_any_turn: lapse(12, entangled)
    on_turn_end: if d20 + modifier(self.str) >= source.spell_dc { cure(self, entangled) }
    on_end: cure(self, restrained)
  befriended: {after_damage: "cure(self, befriended)", on_end: "cure(self, charmed)"}
  acid burned: {turns: 1, on_turn_end: "damage(self, 2d4, acid)"}
  held:
    turns: 10
    modify: {spellbound: 1}
    on_any_turn: if source.focus != 20 and source.focus != 50 { cure(self, held) }
    on_turn_end: if shakes_off(self.wis_save) { cure(self, held) }
    on_end: cure(self, paralyzed)
  persuaded:
    skip: true
    modify: {spellbound: 1, dazed: 1}
    on_any_turn: lapse(21, persuaded)
    after_damage: cure(self, persuaded)
  enfeebled:
    turns: 10
    modify: {spellbound: 1}
    on_any_turn: lapse(22, enfeebled)
    on_turn_end: if shakes_off(self.con_save) { cure(self, enfeebled) }
  struck blind:
    turns: 10
    on_turn_end: if shakes_off(self.con_save) { cure(self, struck_blind) }
    on_end: cure(self, blinded)
  hypnotized:
    turns: 10
    skip: true
    modify: {spellbound: 1, dazed: 1, helpless: 1}
    on_any_turn: lapse(30, hypnotized)
    after_damage: cure(self, hypnotized)
  fleeing:
    turns: 10
    skip: true
    modify: {spellbound: 1, dazed: 1}
    on_any_turn: lapse(31, fleeing)
    on_turn_end: if shakes_off(self.wis_save) { cure(self, fleeing) }
    on_end: cure(self, frightened)
  sluggish:
    turns: 10
    modify: {spellbound: 1, ac: value - 2, dex_save: value - 2}
    on_any_turn: lapse(32, sluggish)
    on_turn_end: if shakes_off(self.wis_save) { cure(self, sluggish) }
    on_end: cure(self, slowed)
  cursed:
    turns: 10
    modify: {spellbound: 1}
    on_any_turn: lapse(33, cursed)
    on_turn: if source.focus == 33 and not shakes_off(self.wis_save) { inflict(self, struggling) }
  banished:
    turns: 10
    skip: true
    untargetable: true
    modify: {spellbound: 1, out_of_reach: 1, helpless: 1}
    on_any_turn: lapse(40, banished)
  confused:
    turns: 10
    skip: 80%
    forbids: reaction
    modify: {spellbound: 1}
    on_any_turn: lapse(41, confused)
    on_turn_end: if shakes_off(self.wis_save) { cure(self, confused) }
  enthralled:
    turns: 10
    modify: {spellbound: 1}
    on_any_turn: lapse(51, enthralled)
    after_damage: if shakes_off(self.wis_save) { cure(self, enthralled) }
    on_end: cure(self, dominated)
  word stunned:
    on_turn_end: if shakes_off(self.con_save) { cure(self, word_stunned) }
    on_end: cure(self, stunned)
