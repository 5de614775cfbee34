# How sensible heroes judge. rules.c explains `#if` and `$`.
functions:
  # So steep that the best all but always wins the draw.
  favour(worth): clamp(worth, 0, 1e8) ^ 32  #if sensible
  # What a cost divides a skill's worth by. A healer keeps mp back.
  dearness(mp, tp, saves): 1 + max(0, mp) / max(1, self.mp) * (if saves then 6 else 1) + max(0, tp) / 500  #if sensible
  # A heal that restores little is a wasted turn.
  healing_worth(who, points): if points < who.max_hp / 8 then 0 else min(points, who.max_hp - who.hp)  #if sensible
  # Slip damage, and the blows that the party is spared, for as long as the fight leaves time.
  ailment_worth(who, slip, hindrance, turns): |  #if sensible
    let blows = hindrance * plain_blow(self, who) * count(allies) / count(enemies)
    min(turns, rounds_to_go() - 1) * (slip * who.max_hp + blows)
  # Defence is taken off after attack, so a share more attack deals more than that share.
  boost_worth(who, share): if rounds_to_go() > 4 then 1.5 * share * plain_blow(who, weakest_foe()) else 0  #if sensible
  # Were the party only to attack.
  rounds_to_go(): sum(enemies, it.hp / max(1, plain_blow(self, it))) / count(allies)  #if sensible
  nearly_won(): rounds_to_go() * count(allies) < 0.8  #if sensible
  weakest_foe(): |  #if sensible
    let found = nobody
    for other in enemies { if found == nobody or other.hp < found.hp { found = other } }
    found
  neediest_friend(): |  #if sensible
    let found = self
    for other in allies { if hp_rate(other) < hp_rate(found) { found = other } }
    found
