# A d20 rule book, compatible with fifth edition. `include: d20` reads all of it, and a fight may replace any name.
#
# This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of the Coast LLC
# and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the
# Creative Commons Attribution 4.0 International License available at
# https://creativecommons.org/licenses/by/4.0/legalcode. Its rules are restated here as formulas, and simplified.
warnings: false
include: [d20-rules, d20-conditions, d20-magic, d20-spells, d20-features, d20-classes]
caveats:
  - There is no map, so range, cover, flight, darkness and opportunity attacks play no part, and nobody flees.

initiative: d20_with(self.alert, false) + self.initiative
ties: random

params:
  party_level: 5         # of each hero that is given no level
  area: 100%             # the chance that one whom an area could catch is really in it
  front_line: 2          # how many times likelier a monster is to pick a hero in front than one behind
  finish_off: 0%         # the chance that the rest of a multiattack stays on a hero who has dropped
  heroes_surprised: 0%   # the chance for each, in the first encounter
  monsters_surprised: 0%

shared:
  budget: 100  # the percentage of their spell slots that heroes will have spent by the end of this encounter
  wary: 0      # whether the heroes know to look away from a petrifying gaze

measures:
  drops: count(listed_heroes, it.dropped_in) > 0
  dies: all_fell() or count(listed_heroes, it.dead) > 0
  hp_spent: share_of_hp_spent()
  slots_spent: share_of_slots_spent()
  xp: sum(listed_monsters, it.xp)
  adjusted_xp: adjusted_xp()
  xp_rating: xp_rating()

functions:
  all_fell(): count(heroes) == 0
  drops_now(): count(listed_heroes, it.dropped_in == wave) > 0
  dies_now(): all_fell() or count(listed_heroes, it.dead == wave) > 0
  share_of_hp_spent(): 1 - sum(listed_heroes, it.hp) / max(1, sum(listed_heroes, it.full_hp))
  share_of_slots_spent(): sum(listed_heroes, it.slots_used) / max(1, sum(listed_heroes, it.slot_count))

  # An encounter's XP counts for more the more monsters it has, and the fewer heroes.
  adjusted_xp(): |
    let many = count(listed_monsters)
    let party = count(listed_heroes)
    let step = 2 + (many >= 2) + (many >= 3) + (many >= 7) + (many >= 11) + (many >= 15) + (party < 3) - (party > 5)
    sum(listed_monsters, it.xp) * pick(step, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5)
  # 0 trivial, 1 easy, 2 medium, 3 hard, 4 deadly.
  xp_rating(): |
    let worth = adjusted_xp()
    (worth >= sum(listed_heroes, easy_xp(it.level))) + (worth >= sum(listed_heroes, medium_xp(it.level))) +
      (worth >= sum(listed_heroes, hard_xp(it.level))) + (worth >= sum(listed_heroes, deadly_xp(it.level)))
  easy_xp(level): pick(clamp(level, 1, 20), 25, 50, 75, 125, 250, 300, 350, 450, 550, 600,
                       800, 1000, 1100, 1250, 1400, 1600, 2000, 2100, 2400, 2800)
  medium_xp(level): pick(clamp(level, 1, 20), 50, 100, 150, 250, 500, 600, 750, 900, 1100, 1200,
                         1600, 2000, 2200, 2500, 2800, 3200, 3900, 4200, 4900, 5700)
  hard_xp(level): pick(clamp(level, 1, 20), 75, 150, 225, 375, 750, 900, 1100, 1400, 1600, 1900,
                       2400, 3000, 3400, 3800, 4300, 4800, 5900, 6300, 7300, 8500)
  deadly_xp(level): pick(clamp(level, 1, 20), 100, 200, 400, 500, 1100, 1400, 1700, 2100, 2400, 2800,
                         3600, 4500, 5100, 5700, 6400, 7200, 8800, 9500, 10900, 12700)

  # Between encounters. A wave's `after` may call either rest.

  # The dying are tended, and come round with 1 hp. Whatever lasts minutes is over.
  tend(who): |
    if who.hp == 0 and who.death_saves and not who.dead { who.hp = 1 }
    if who.focus { who.focus = 0 }
    if who.holder { who.holder = 0 }
    if who.images { who.images = 0 }
    cure(who, blinded); cure(who, charmed); cure(who, frightened); cure(who, grappled); cure(who, paralyzed)
    cure(who, poisoned); cure(who, prone); cure(who, restrained); cure(who, stunned); cure(who, unconscious)
    cure(who, slowed); cure(who, weakened); cure(who, wounded); cure(who, petrifying); cure(who, swallowed)
    cure(who, dominated); cure(who, raging); cure(who, wielding_spiritual_weapon); cure(who, fire_shielded)
  short_rest(): |
    for who in listed_heroes {
      tend(who)
      if who.hp > 0 { spend_hit_dice(who); recover(who) }
    }
  spend_hit_dice(who): |
    let before = who.hit_dice
    repeat who.hit_dice {
      if who.max_hp - who.hp >= who.hit_die / 2 + modifier(who.con) {
        who.hit_dice -= 1
        heal(who, dice(1, who.hit_die) + modifier(who.con))
      }
    }
    if who.song_of_rest and who.hit_dice < before { heal(who, dice(1, who.song_of_rest)) }
  recover(who): |
    who.second_winds = who.max_second_winds; who.surges = who.max_surges
    who.ki = who.max_ki; who.channels = who.max_channels; who.rage_saves = 0
    if who.level >= 5 { who.inspirations = who.max_inspirations }
    if who.pact { restore_slots(who, 1000) }
    if who.recoveries and who.slots_used { who.recoveries = 0; restore_slots(who, ceil(who.level / 2)) }
  long_rest(): |
    for who in listed_heroes {
      tend(who)
      if who.hp > 0 {
        cure(who, exhausted)
        who.max_hp = who.full_hp; who.hp = who.full_hp; who.shield = 0
        who.hit_dice = min(who.max_hit_dice, who.hit_dice + max(1, floor(who.max_hit_dice / 2)))
        who.rages = who.max_rages; who.indomitable = who.max_indomitable; who.inspirations = who.max_inspirations
        who.healing_pool = who.max_healing_pool; who.sorcery_points = who.max_sorcery_points
        who.slots_6 = who.max_slots_6; who.slots_7 = who.max_slots_7
        who.slots_8 = who.max_slots_8; who.slots_9 = who.max_slots_9
        restore_slots(who, 1000); who.slots_used = 0
        recover(who); who.recoveries = who.max_recoveries
      }
    }
