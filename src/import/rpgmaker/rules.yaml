# RPG Maker's battle rules. An import holds those that its fights call; rules.c explains `#if` and `$`.
functions:
  start_battle(): |
    if first_aid and self.is_hero { give_first_aid() }  #if first_aid
    #if events
    if self.is_hero and shared.stage == 0 {
      shared.stage = 2
      for other in heroes {
        set_up(other)
      }
      for other in monsters {
        set_up(other)
      }
      run_events(false)
    }
    #else
    set_up(self)
    #end
    count_actions(self)  #if !timed
  set_up(who): |
    if not who.keeps_tp { who.tp = between(0, 24) }  #if tp keeps_tp
    who.tp = between(0, 24)  #if tp !keeps_tp
    start_charging(who)  #if timed
  start_turn(): |  #if !timed
    #if events
    if shared.stage == 2 { shared.stage = 1; reset_pages() }
    run_events(false)
    stand_in(self)  #if transforms
    #end
    act_confused()  #if confuses
  end_round(): |  #if !timed
    #if events
    # The first hero does this for everyone, so that events come between the steps.
    if self.is_hero and shared.stage == 1 {
      run_events(false)
      shared.stage = 2
      run_events(true)  #if mz
      if battle_goes_on() {
        for other in heroes {
          end_turn(other)
        }
        for other in monsters {
          end_turn(other)
        }
      }
      for other in listed_monsters { other.turn_owed = 0 }  #if transforms
      shared.spare_round = 1
      run_events(false)  #if mz
      run_events(true)  #if !mz
      shared.spare_round = 0
    }
    #else
    end_turn(self)
    #end
    count_actions(self)
  # Regeneration, and then the states that have run out.
  end_turn(who): |
    gain_hp(who, who.max_hp * who.regeneration)  #if regeneration slip_kills
    gain_hp(who, max(who.max_hp * who.regeneration, 1 - who.hp))  #if regeneration !slip_kills
    gain_mp(who, who.max_mp * who.mp_regen)  #if mp_regen
    gain_tp(who, 100 * who.tp_a_round)  #if tp tp_a_round
    $expiry
  # Agility and a roll, which is made for each action; the slowest counts.
  speed(): |
    #if extra_actions
    let slowest = speed_roll()
    repeat self.actions_left { slowest = min(slowest, speed_roll()) }
    $self.agi + slowest
    #else
    $self.agi + speed_roll()
    #end
  speed_roll(): |
    between(0, floor(4 + min($self.agi, 3e6) / 4))  #if mz
    between(0, floor(4 + $self.agi / 4))  #if !mz
  # How many more actions than one it has in its coming turn.
  count_actions(who): |
    who.actions_left = 0  #if extra_actions
    $action_chances
  # A confused fighter attacks instead of acting as planned.
  act_confused(): |  #if confuses
    if (restricted(self) or has(self, dazed)) and can_move(self) and not has(self, interrupted) {  #if !timed
    if restricted(self) and can_move(self) and not has(self, interrupted) {  #if timed
      attack_confused()
      repeat self.actions_left { if self.actions_left and count(enemies) { attack_confused() } }  #if extra_actions
      inflict(self, interrupted)
    }
  attack_confused(): |  #if confuses
    let victim = $confused_target
    $confused_attack
  counter_attack(a, b): |  #if counter
    $counter_attack
  random_foe(who): if who.is_hero then random_monster() else random_hero()
  random_friend(who): if who.is_hero then random_hero() else random_monster()
  # Drawn by target rate.
  random_hero(): |
    let found = nobody
    let total = 0
    for other in heroes {
      total += $other.target_rate
      if found == nobody or total > 0 and happens($other.target_rate / total) { found = other }
    }
    found
  random_monster(): |
    let found = nobody
    let total = 0
    for other in monsters {
      total += $other.target_rate
      if found == nobody or total > 0 and happens($other.target_rate / total) { found = other }
    }
    found
  first_fallen(): |
    let found = nobody
    for other in fallen_allies { if found == nobody and not other.absent { found = other } }  #if hides
    for other in fallen_allies { if found == nobody { found = other } }  #if !hides
    found
  # A substitute takes the hits meant for an ally below a quarter of its hp.
  cover(who): |  #if substitutes
    let found = nobody
    if who.hp > 0 and who.hp < who.max_hp / 4 {
      if who.is_hero {
        for other in heroes { if found == nobody and covers(other, who) { found = other } }
      } else {
        for other in monsters { if found == nobody and covers(other, who) { found = other } }
      }
    }
    if found == nobody then who else found
  covers(other, who): |  #if substitutes
    other.substitutes and can_move(other) and other != who  #if mz
    other.substitutes and can_move(other)  #if !mz
  physical_hit(a, b, success): clamp(success * a.hit_rate, 0, 1) * clamp(1 - b.evasion, 0, 1)
  # The target's highest rate among the elements of the attack.
  attack_element(a, b): |
    let highest_rate = -1e9
    $attack_elements
    if highest_rate == -1e9 then 1 else highest_rate
  critical(a, b): if happens(critical_rate(a, b)) then 3 else 1
  critical_rate(a, b): |
    a.crit_rate * (1 - b.crit_evasion)  #if crit_evasion
    a.crit_rate  #if !crit_evasion
  # Scales the chance of a state or debuff.
  luck(a, b): max(0, 1 + ($a.luk - $b.luk) / 1000)
  roll_damage(who, power, variance): |
    #if guards
    let points = vary(power, variance)
    round(if points > 0 and who.guards and can_move(who) then points / max(2 * $who.guard_effect, 1e-6) else points)
    #else
    round(vary(power, variance))
    #end
  roll_recovery(power, variance): -round(-vary(power, variance))
  vary(power, variance): |
    let spread = clamp(floor(abs(power) * variance), 0, 999999)  #if inverts
    let spread = clamp(floor(power * variance), 0, 999999)  #if !inverts
    power + between(0, spread) + between(0, spread) - spread
  hurt(who, points): |
    if points < 0 { gain_hp(who, -points) }  #if inverts
    damage(who, points)
    if points > 0 {
      $waking
      gain_tp(who, 50 * points / who.max_hp * $who.tp_charge_rate)  #if tp
    }
  gain_hp(who, points): |
    let change = floor(points)
    if change > 0 and who.hp == 0 { revive(who); change -= 1 }  #if revives
    if change > 0 and who.spent { who.spent = 0; change -= 1 }  #if resists_knockout
    if who.hp + change > who.max_hp or who.hp + change <= 0 { who.hp_rounding = 0 }  #if hp_fractions
    if change > 0 { heal(who, change) } else if change < 0 { damage(who, -change) }
  gain_mp(who, points): who.mp = clamp(who.mp + floor(points), 0, who.max_mp)
  gain_tp(who, points): |
    who.tp = clamp(who.tp + floor(points), 0, 100)  #if tp
  # The engine keeps the fractions that a formula gives. Here hp is rounded up, and mp and tp down, and the
  # rest is kept in parts of 720720000, which every number up to 16 divides.
  gain_exact_hp(who, points): |  #if hp_fractions
    let change = min(points - who.hp_rounding / 720720000, who.max_hp - who.hp)
    gain_hp(who, ceil(change))
    who.hp_rounding = if who.hp == 0 then 0 else round((ceil(change) - change) * 720720000)
  gain_exact_mp(who, points): |  #if mp_fractions
    let total = clamp(who.mp + who.mp_rounding / 720720000 + points, 0, who.max_mp)
    who.mp = floor(total)
    who.mp_rounding = round((total - floor(total)) * 720720000)
  gain_exact_tp(who, points): |  #if tp_fractions
    let total = clamp(who.tp + who.tp_rounding / 720720000 + points, 0, 100)
    who.tp = floor(total)
    who.tp_rounding = round((total - floor(total)) * 720720000)
  revive(who): |
    if who.hp == 0 and not who.absent {  #if hides
    if who.hp == 0 {  #if !hides
      who.hp = 1
      who.spent = 0  #if resists_knockout
      who.actions_left = 0  #if extra_actions
      who.acting = 0; interrupt(who)  #if timed
      refresh(who)
    }
  knock_out(who): |
    if not who.resists_knockout { who.hp = 0 }  #if resists_knockout
    who.hp = 0  #if !resists_knockout
  # One that has fled, or has yet to appear, counts as fallen. `absent` keeps its hp.
  flee(who): |  #if hides
    if who.hp > 0 { who.absent = who.hp; who.hp = 0 }
  # A buff and a debuff cancel out, a stack at a time.
  buff(who, kind, opposite, turns): |
    let left = turns_left(who, opposite)  #if !timed
    let depth = stacks(who, opposite)
    #if timed
    if depth == 0 { inflict(who, kind) } else { cure(who, opposite) }
    if depth == 2 { inflict(who, opposite) }
    #else
    if depth == 0 { inflict(who, kind, turns + 1 + shared.spare_round) } else { cure(who, opposite) }  #if events
    if depth == 0 { inflict(who, kind, turns + 1) } else { cure(who, opposite) }  #if !events
    if depth == 2 { inflict(who, opposite, left) }
    #end
    refresh(who)
  # What a new restriction does: it wipes all the actions that were planned.
  interrupt(who): |
    lose_actions(who)
    $restriction_cures
  lose_actions(who): |
    who.actions_left = 0  #if extra_actions
    #if timed
    who.casting = 0
    restart_charge(who)
    if who.acting { inflict(who, interrupted) }
    #else
    if shared.stage == 1 { inflict(who, interrupted) }  #if interrupts events
    inflict(who, interrupted)  #if interrupts !events
    #end
  # Works out again what follows from the parameters.
  refresh(who): |
    $maxima
    rescale_wait(who)  #if timed agi_varies
  restricted(who): |
    $restricted
  can_move(who): |
    $can_move
  hp_rate(who): who.hp / who.max_hp
  mp_rate(who): who.mp / max(1, who.max_mp)
  happens(rate): chance(clamp(rate, 0, 1))
  truncated(number): if number < 0 then ceil(number) else floor(number)
  # The slope of number ^ x at 0, which is right to about nine digits.
  logarithm(number): if number > 0 then (number ^ 4e-6 - number ^ -4e-6) / 8e-6 else 0
  # Dividing by zero gives 0.
  quotient(top, bottom): if bottom == 0 then 0 else top / bottom
  # With the sign of `top`, as in JavaScript.
  remainder(top, bottom): if bottom == 0 then 0 else if top < 0 then -(-top % abs(bottom)) else top % abs(bottom)
