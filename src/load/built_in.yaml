elements:
  fire: {plant: 2, water: 0.5}
  plant: {water: 2, fire: 0.5}
  water: {fire: 2, plant: 0.5}
statuses:
  poison: {turns: 3, on_turn: self.hp -= 15}
  burn: {turns: 2, on_turn: self.hp -= 25}
  frozen: {turns: 1, skip: true}
  guarding: {turns: 1, before_damage: amount = amount / 2}
actions:
  attack: {damage: self.atk * 2 - target.def}
  potion: {target: self, if: self.hp < self.max_hp, cost: {potions: 1}, heal: 10, inflict: guarding}
  wait: {target: self}
