title: Slugfest with a poison (a status and a hook)
include: slugfest.yaml
statuses:
  poison: {turns: 3, on_turn: self.hp -= 2}
actions:
  sword: {hit: 70%, damage: 2d6 + 2, inflict: {poison: 25%}}
