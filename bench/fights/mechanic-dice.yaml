params: {size: 60}
actions:
  axe: {hit: "successes(5d6, 5) >= 2", damage: 4d6dl1}
  club: {damage: "reroll(d10, 3)"}
fighters:
  hero: {stats: {hp: size}, actions: axe}
  ogre: {stats: {hp: size}, actions: club}
heroes: hero
monsters: ogre
