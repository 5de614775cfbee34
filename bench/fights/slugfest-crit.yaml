title: Slugfest with crits (more outcomes)
include: slugfest.yaml
actions:
  sword: {hit: 70%, damage: 2d6 + 3, crit: 10%}
  club: {hit: 60%, damage: 1d12 + 5, crit: 10%}
