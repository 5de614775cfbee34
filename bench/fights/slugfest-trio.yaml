title: Slugfest with a third fighter (a target to draw)
include: slugfest.yaml
actions:
  dagger: {hit: 60%, damage: 1d4 + 1}
fighters:
  squire: {stats: {hp: size / 4}, actions: [dagger]}
  ogre: {stats: {hp: size * 3 / 2}, actions: [club], tactics: [club]}
heroes: [hero, squire]
