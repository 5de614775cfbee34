# The conditions of the d20 rule book, and what monsters do to their prey. d20.yaml has the credit.
#
# `inflict(who, stunned, 2)` gives a condition for two turns. Where its end is less simple, a second status holds the
# clock or the repeated save, and cures the condition in its `on_end`: see `afflict`.
warnings: false

statuses:
  blinded:
    turns: 10
    modify: {hampered: 1, exposed: 1}
    on_turn_end: if chance(self.ends_blinded / 20) { cure(self, blinded) }
    on_end: if self.ends_blinded { self.ends_blinded = 0 }
  charmed:
    turns: 10
    skip: count(enemies) == 1
    modify: {dazed: 1}
    on_turn: if source.hp == 0 { cure(self, charmed) }
  deafened: {turns: 10}
  exhausted:
    stacks: 6
    modify: {hampered: value or stacks >= 3}
    on_turn: |
      if stacks >= 4 { self.max_hp = min(self.max_hp, floor(self.full_hp / 2)) }
      if stacks >= 6 { slay(self) }
  frightened:
    turns: 10
    modify: {hampered: 1}
    on_turn: if source.hp == 0 { cure(self, frightened) }
    on_turn_end: if chance(self.ends_frightened / 20) { cure(self, frightened) }
    on_end: if self.ends_frightened { self.ends_frightened = 0 }
  # Its victim gives up an action to break free only if the hold hurts and the check is a fair bet.
  grappled:
    on_any_turn: if source.hp == 0 or source.helpless { cure(self, grappled) }
    on_turn: |
      if self.crushed and not self.helpless and faces(self.escape, self.hold_dc) >= 8 {
        inflict(self, struggling)
        if d20 + self.escape >= self.hold_dc { cure(self, grappled) }
      }
    on_end: if not has(self, swallowed) { self.holder = 0; cure(self, restrained) }
  incapacitated: {turns: 10, skip: true, modify: {helpless: 1}}
  invisible: {turns: 10, modify: {unseen: 1}}
  paralyzed:
    turns: 10
    skip: true
    modify: {helpless: 1, exposed: 1, str_save: value - 100, dex_save: value - 100}
    on_turn_end: if chance(self.ends_paralyzed / 20) { cure(self, paralyzed) }
    on_end: if self.ends_paralyzed { self.ends_paralyzed = 0 }
  petrified:
    skip: true
    modify: {helpless: 1, exposed: 1, str_save: value - 100, dex_save: value - 100}
    before_damage: amount = if element(poison) then 0 else floor(amount / 2)
  poisoned:
    turns: 10
    modify: {hampered: 1}
    on_turn_end: if chance(self.ends_poisoned / 20) { cure(self, poisoned) }
    on_end: if self.ends_poisoned { self.ends_poisoned = 0 }
  prone:
    modify: {hampered: 1}
    on_turn: if not self.helpless and not has(self, restrained) and not has(self, grappled) { cure(self, prone) }
  restrained:
    turns: 10
    modify: {hampered: 1, exposed: 1}
    on_turn: if source.hp == 0 { cure(self, restrained) }
    on_turn_end: if chance(self.ends_restrained / 20) { cure(self, restrained) }
    on_end: if self.ends_restrained { self.ends_restrained = 0 }
  stunned:
    turns: 10
    skip: true
    modify: {helpless: 1, exposed: 1, str_save: value - 100, dex_save: value - 100}
    on_turn_end: if chance(self.ends_stunned / 20) { cure(self, stunned) }
    on_end: if self.ends_stunned { self.ends_stunned = 0 }
  unconscious:
    turns: 10
    skip: true
    modify: {helpless: 1, exposed: 1, str_save: value - 100, dex_save: value - 100}
    after_damage: cure(self, unconscious)

  surprised: {turns: 1, skip: true}
  struggling: {skip: true, on_turn_end: "cure(self, struggling)"}
  slowed: {turns: 10, forbids: [reaction, bonus, multiattack], modify: {attacks: 1}}
  weakened: {turns: 10}  # its melee attacks have disadvantage
  unhealable: {turns: 10, modify: {unhealing: 1}}
  wounded:  # until it is healed
    on_turn: self.hp -= dice(self.wound_dice, self.wound_die)
    on_end: self.wound_dice = 0
    on_fall: self.wound_dice = 0
  dominated:  # it turns its weapon on its friends
    turns: 10
    skip: true
    modify: {dazed: 1}
    on_turn: |
      if source.hp == 0 { cure(self, dominated) } else if not self.helpless {
        let friend = nobody
        let seen = 0
        for who in allies { if who != self and not who.out_of_reach { seen += 1; if chance(1 / seen) { friend = who } } }
        repeat self.attacks {
          if friend.hp > 0 and d20 + self.attack_bonus >= friend.ac {
            damage(friend, dice(self.weapon_dice, self.weapon_die) + self.damage_bonus, magic_slashing)
          }
        }
      }
  averting: {turns: 1, ends: at_start, modify: {hampered: 1, exposed: 1}}
  petrifying:
    turns: 1
    modify: {hampered: 1, exposed: 1}
    on_turn_end: |
      if turns_left(self, petrifying) == 0 and not saves(self, self.con_save, self.petrify_dc, false) { turn_to_stone(self) }
  # Enough damage from inside, in one turn, may bring it back up.
  swallowed:
    untargetable: true
    modify: {hampered: 1, out_of_reach: 1}
    on_any_turn: if source.hp == 0 { cure(self, swallowed) }
    on_turn: self.holder_hp = source.hp
    on_turn_end: |
      if source.gullet and self.holder_hp - source.hp >= source.gullet and
         save_total(source, source.con_save, false, false) < source.gullet_dc { cure(self, swallowed) }
    on_end: self.holder = 0; inflict(self, prone)

functions:
  # Gives a condition that lasts as long as `effect` does.
  afflict(who, condition, effect): |
    inflict(who, condition, 1000)
    if has(who, condition) { inflict(who, effect) }
    if who.focus and who.helpless { who.focus = 0 }
  charm(who): inflict(who, charmed, 1000); who.charmer = self.position
  holds(who): has(who, grappled) and who.holder == self.position
  is_holding(): count(enemies, holds(it)) > 0
  held_foe(): |
    let found = nobody
    for foe in enemies { if holds(foe) { found = foe } }
    found
  grapple(who, dc, restrains, hurts): |
    if not has(who, swallowed) { inflict(who, grappled) }
    if has(who, grappled) {
      who.holder = self.position; who.hold_dc = dc; who.crushed = hurts
      if restrains { inflict(who, restrained, 1000) }
    }
  swallow(who): |
    if who.hp > 0 { inflict(who, swallowed); cure(who, grappled); cure(who, restrained) }
    who.holder = self.position
  open_wound(who, many, sides): |
    if who.hp > 0 and not who.undead { inflict(who, wounded); who.wound_dice += many; who.wound_die = sides }

  # Stone counts as dead, since only strong magic undoes it.
  turn_to_stone(who): |
    inflict(who, petrified)
    if has(who, petrified) { slay(who) }
  begin_petrifying(who, dc): inflict(who, petrifying); who.petrify_dc = dc
  # Heroes meet the gaze until one of them feels it, and then fight with their eyes turned away.
  petrifying_gaze(who, dc, can_be_instant): |
    if shared.wary and not has(who, surprised) { inflict(who, averting) } else if not has(who, petrifying) {
      let margin = save_total(who, who.con_save, false, false) - dc
      if margin < 0 { shared.wary = 1 }
      if can_be_instant and margin <= -5 { turn_to_stone(who) } else if margin < 0 { begin_petrifying(who, dc) }
    }

  # A hydra's heads.
  lose_head(most): |
    if self.neck_damage >= most { self.heads -= 1; self.heads_lost += 1 }
    self.neck_damage = 0
    if self.heads <= 0 { slay(self) }
  regrow_heads(hp): |
    if not self.scorched { self.heads += 2 * self.heads_lost; mend(self, 2 * self.heads_lost * hp) }
    self.heads_lost = 0; self.scorched = 0
