# What event pages and common events need. rules.c explains `#if` and `$`.
functions:
  # The engine runs the first event that is due and then looks again, until none is. `ending` says that it
  # is the end of a turn. The shared `stage` is 0 before the battle, 1 among its actions and 2 between rounds.
  run_events(ending): |  #if events
    let busy = true
    repeat 32 { if busy { busy = battle_goes_on() and (run_common_event() or run_page(ending)) } }
  battle_goes_on(): |  #if events
    let goes_on = count(heroes) and count(monsters)
    if shared.aborted { goes_on = false }  #if aborts
    if shared.game_over { goes_on = false }  #if ends_game
    goes_on
  # A troop's member by its number, in the form that it has now.
  member(number): |  #if events
    let found = nobody
    #if transforms
    let counted = 0
    for other in listed_monsters {
      counted += not other.is_form
      if counted == number and not other.dormant { found = other }
    }
    #else
    for other in listed_monsters { if other.position == number { found = other } }
    #end
    found
  party_member(id): |  #if events
    let found = nobody
    for other in listed_heroes { if other.id == id { found = other } }
    found
  place_of(who): who.position
  is_alive(who): who.hp > 0
  # As the engine sees it, for one that is hidden or cannot die.
  true_hp(who): |
    let points = who.hp
    points += who.absent  #if hides
    points -= who.spent  #if resists_knockout
    points
  hp_at_most(who, share): who != nobody and true_hp(who) <= share * who.max_hp
  change_hp(who, points, may_kill): |
    if who.hp > 0 { gain_hp(who, if may_kill then points else max(points, 1 - who.hp)) }
  recover_all(who): |
    revive(who)
    who.spent = 0  #if resists_knockout
    $all_cures
    heal(who, who.max_hp)
    who.mp = who.max_mp
  appear(who): |  #if events hides
    if who.absent and not who.dormant {  #if transforms
    if who.absent {  #if !transforms
      who.hp = who.absent
      who.absent = 0
      set_up(who)
      #if timed
      if round > 0 { who.delay += charge_time(who) + 1 }
      #else
      lose_actions(who)
      #end
    }
  # Each form is a fighter, listed after its member. The new one takes over all that the old one had.
  transform(number, id): |  #if transforms
    let old = member(number)
    let who = nobody
    let counted = 0
    for other in listed_monsters {
      counted += not other.is_form
      if counted == number and other.id == id { who = other }
    }
    if who != nobody and who != old {
      who.dormant = 0
      who.absent = min(old.absent, who.max_hp)
      who.hp = min(old.hp, 1)
      $state_copies
      refresh(who)
      who.hp = min(old.hp, who.max_hp)
      who.mp = min(old.mp, who.max_mp)
      who.tp = old.tp  #if tp
      who.actions_left = old.actions_left  #if extra_actions
      #if timed
      who.turn = old.turn - (old.acting == 1 or old.acting == 2)
      who.acting = 0
      who.pace = old.pace
      who.delay = old.delay
      rescale_wait(who)
      if old.acting == 3 { restart_charge(who) }
      #else
      if shared.stage == 1 {
        old.turn_owed = if restricted(old) or has(old, interrupted) then 0 else number
        inflict(who, interrupted)
      }
      #end
      who.spent = old.spent  #if resists_knockout
      old.dormant = 1
      old.absent = 1
      old.hp = 0
      if who.spent { knock_out(who) }  #if resists_knockout
    }
  # The target in that place if it stands, and else the first that does. Place 0 is a random one.
  aimed_foe(who, place): if who.is_hero then aimed_monster(place) else aimed_hero(place)
  aimed_friend(who, place): if who.is_hero then aimed_hero(place) else aimed_monster(place)
  aimed_hero(place): |
    let found = nobody
    for other in heroes { if found == nobody or other.position == place { found = other } }
    if place then found else random_hero()
  aimed_monster(place): |
    let found = nobody
    for other in monsters { if found == nobody or other.position == place { found = other } }
    if place then found else random_monster()
  aimed_fallen(who, place): |
    let found = nobody
    if who.is_hero {
      for other in fallen_heroes { if found == nobody or other.position == place { found = other } }
    } else {
      for other in fallen_monsters {
        if true_hp(other) == 0 and (found == nobody or other.position == place) { found = other }
      }
    }
    found
