"""Fights for the tests of balancing, whose odds can be worked out by hand."""
import json


def one_throw(chance, **more):
    """The hero wins if its one throw lands, with a chance over the params x and y, and else loses."""
    return json.dumps({
        "title": "One throw",
        "params": {"x": 1, "y": 0},
        "actions": {"throw": {"hit": chance, "damage": 1}, "crush": {"damage": 1}},
        "fighters": {"hero": {"stats": {"hp": 1}, "actions": ["throw"]},
                     "ogre": {"stats": {"hp": 1}, "actions": ["crush"]}},
        "heroes": ["hero"], "monsters": ["ogre"], **more})


# The hero needs `n` hits, and the ogre one.
RACE = """
title: A race
params: {n: 2}
actions:
  jab: {hit: self.aim, damage: 1}
fighters:
  hero: {stats: {hp: 1, aim: 50%}, actions: [jab]}
  ogre: {stats: {hp: n, aim: 20%}, actions: [jab]}
heroes: [hero]
monsters: [ogre]
measures:
  left: ogre.hp
"""


def race_win(hits=2, aim=0.5, foe_aim=0.2):
    something_happens = 1 - (1 - aim) * (1 - foe_aim)
    return (aim / something_happens) ** hits * (1 - foe_aim) ** (hits - 1)


HOSTILE_NAMES = ["<script>alert(1)</script>", "=1+1", "\"><img src=x onerror=alert(1)>", "@a,b\u001b[31m\t\\"]


def hostile():
    """Every name that a result shows is one that a page, a spreadsheet or a terminal might obey."""
    first, second, third, fourth = HOSTILE_NAMES
    return json.dumps({
        "title": "</title><script>document.title = 'obeyed'</script>",
        "params": {"x": 3},
        "actions": {third: {"hit": "50%", "damage": "d2"}, "</text>": {"damage": 1}},
        "fighters": {name: {"stats": {"hp": "x"}, "actions": [third, "</text>"], "tactics": "random"}
                     for name in HOSTILE_NAMES},
        "heroes": [first, second], "monsters": [third, fourth],
        "measures": {"+<b>": "round"}})
