# MZ's time-based battles, in which a tick is a frame. rules.c explains `#if` and `$`.
functions:
  # A turn comes when a gauge is full, or when a cast is ready, or as often as a gauge would fill for one that
  # cannot move. `acting` is 1 in a turn, 2 in one that began without moving, and 3 as it ends.
  start_turn(): |  #if timed
    self.acting = if can_move(self) then 1 else 2
    if self.casting {
      finish_casting()
    } else {
      if self.acting == 2 {
        end_actions(self)
      }
      end_turn(self)
      self.turn += 1
      if not self.is_hero and self.turn > shared.turn {
        run_events(true)  #if events
        shared.turn = self.turn
        reset_pages()  #if events
        run_events(false)  #if events
      }
      count_actions(self)
      act_confused()  #if confuses
      # A hero who has only now come round has been given no order.
      if self.is_hero and self.acting == 2 { inflict(self, interrupted) }
    }
  finish_turn(): |  #if timed
    if not self.casting and (self.acting == 1 or can_move(self)) {
      end_actions(self)
    }
    self.acting = 3  #if events
    run_events(false)  #if events
    cure(self, interrupted)
    self.acting = 0
  # The states and buffs that have run out, and go after an action.
  end_actions(who): |  #if timed
    $action_expiry
  # The frames until its next turn. An action that needs no casting still takes one.
  wait_time(): if self.casting then max(1, cast_time(self) - 1) else charge_time(self) + 1  #if timed
  charge_time(who): ceil($charge_frames * party_speed() / (sqrt($who.agi) + 1))  #if timed
  cast_time(who): ceil($charge_frames * party_speed() * sqrt(who.cast_weight) / (sqrt($who.agi) + 1) ^ 2)  #if timed
  party_speed(): sqrt(most(listed_heroes, it.base_agi)) + 1  #if timed
  start_charging(who): |  #if timed
    who.pace = charge_time(who)
    who.delay = -between(0, $charge_frames / 2 - 1)
  # The wait is added anyway as a battle starts and as a turn ends.
  restart_charge(who): |  #if timed
    who.pace = charge_time(who)
    who.delay = if who.acting or round == 0 then 0 else who.pace + 1
  # A gauge keeps its level when agility changes.
  rescale_wait(who): |  #if timed
    if who.delay > 0 { who.delay = round(who.delay * charge_time(who) / max(1, who.pace)) }
    who.pace = charge_time(who)
  # An item's number is negative.
  start_casting(skill, weight, place): |  #if timed
    self.casting = skill
    self.cast_weight = weight
    self.aim = place
  finish_casting(): |  #if timed
    let skill = self.casting
    self.casting = 0
    $casts
    inflict(self, interrupted)
