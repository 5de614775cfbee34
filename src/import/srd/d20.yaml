# The d20 rules that imported monsters fight by. There is no map: everyone is within reach of everyone.
# An import copies each section of this file into the bestiary.

initiative: d20 + self.initiative
ties: random

params:
  area: 100%  # the chance that a breath or a blast catches each enemy

functions:
  # Advantage and disadvantage cancel out.
  d20_with(better, worse): if (not better) == (not worse) then d20 else if better then 2d20kh1 else 2d20kl1
  # An attack gives the times that its damage dice are rolled: 0 on a miss, 1 on a hit, 2 on a critical hit.
  attack_roll(foe, bonus, better, worse): |
    let natural = d20_with(better or foe.exposed or self.pack_tactics and count(allies) > 1,
                           worse or self.hampered)
    if natural == 20 then 2 else natural > 1 and natural + bonus >= foe.ac
  melee(foe, bonus): |
    let eager = has(foe, prone) or self.reckless or self.blood_frenzy and foe.hp < foe.max_hp
    let times = attack_roll(foe, bonus, eager, false)
    if times and (has(foe, paralyzed) or has(foe, unconscious)) then 2 else times
  ranged(foe, bonus): attack_roll(foe, bonus, false, has(foe, prone))
  # Whether `who` makes a saving throw with that bonus.
  saving_throw(who, bonus, dc, better, worse): |
    let made = d20_with(better, worse) + bonus >= dc
    if not made and who.legendary_resistance { who.legendary_resistance -= 1; made = true }
    made
  saves(who, bonus, dc, magical): saving_throw(who, bonus, dc, magical and who.magic_resistance, false)
  dodges(who, dc, magical): |
    saving_throw(who, who.dex_save, dc, magical and who.magic_resistance, has(who, restrained))
  # How many faces of a d20 end a condition, for the stats called ends_CONDITION.
  faces(bonus, dc): clamp(21 + bonus - dc, 0, 20)
  # `foe` while it stands, and then another.
  next_foe(foe): if foe.hp > 0 then foe else any_foe()
  any_foe(): |
    let drawn = nobody
    let seen = 0
    for foe in enemies { seen += 1; if chance(1 / seen) { drawn = foe } }
    drawn

statuses:
  blinded:
    turns: 10
    modify: {hampered: 1, exposed: 1}
    on_turn_end: if chance(self.ends_blinded / 20) { cure(self, blinded) }
    on_end: self.ends_blinded = 0
  frightened:
    turns: 10
    modify: {hampered: 1}
    on_turn: if source.hp == 0 { cure(self, frightened) }
    on_turn_end: if chance(self.ends_frightened / 20) { cure(self, frightened) }
    on_end: self.ends_frightened = 0
  paralyzed:
    turns: 10
    skip: true
    modify: {helpless: 1, exposed: 1, str_save: value - 100, dex_save: value - 100}
    on_turn_end: if chance(self.ends_paralyzed / 20) { cure(self, paralyzed) }
    on_end: self.ends_paralyzed = 0
  poisoned:
    turns: 10
    modify: {hampered: 1}
    on_turn_end: if chance(self.ends_poisoned / 20) { cure(self, poisoned) }
    on_end: self.ends_poisoned = 0
  prone:
    on_turn: if not self.helpless and not has(self, restrained) { cure(self, prone) }
    modify: {hampered: 1}
  restrained:
    turns: 10
    modify: {hampered: 1, exposed: 1}
    on_turn: if source.hp == 0 { cure(self, restrained) }
    on_turn_end: if chance(self.ends_restrained / 20) { cure(self, restrained) }
    on_end: self.ends_restrained = 0
  stunned:
    turns: 10
    skip: true
    modify: {helpless: 1, exposed: 1, str_save: value - 100, dex_save: value - 100}
    on_turn_end: if chance(self.ends_stunned / 20) { cure(self, stunned) }
    on_end: self.ends_stunned = 0
  unconscious:
    turns: 10
    skip: true
    modify: {helpless: 1, exposed: 1, str_save: value - 100, dex_save: value - 100}
    after_damage: cure(self, unconscious)

fighters:
  creature:  # what every monster and hero builds on
    stats: {ac: 10, initiative: 0, escape: 0,
            str_save: 0, dex_save: 0, con_save: 0, int_save: 0, wis_save: 0, cha_save: 0,
            hampered: 0, exposed: 0, helpless: 0,
            pack_tactics: 0, blood_frenzy: 0, reckless: 0, magic_resistance: 0, legendary_resistance: 0,
            ends_blinded: 0, ends_frightened: 0, ends_paralyzed: 0, ends_poisoned: 0, ends_restrained: 0,
            ends_stunned: 0}
    takes: {acid: 1, cold: 1, fire: 1, force: 1, lightning: 1, necrotic: 1, poison: 1, psychic: 1, radiant: 1,
            thunder: 1, bludgeoning: 1, piercing: 1, slashing: 1,
            magic_bludgeoning: 1, magic_piercing: 1, magic_slashing: 1}
    actions: [wait]
