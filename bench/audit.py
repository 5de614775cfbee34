"""The audit's rows: a made-up RPG Maker game of any size, and the shell loop that an audit replaces."""
import json
import random
import subprocess
from pathlib import Path
from typing import Any, Dict, List, Sequence, Tuple

from measure import Command, Failure, best_of, run

Entry = Dict[str, Any]
TOP_LEVEL = 40
TROOPS_A_MAP = 10
POISON, SLEEP = 3, 4


def traits(*triples: Tuple[int, int, float]) -> List[Entry]:
    return [dict(code=code, dataId=id, value=value) for code, id, value in triples]


def skill(name: str, formula: str, mp: int = 0, scope: int = 1, element: int = 0, kind: int = 1, hit: int = 2,
          state: int = 0) -> Entry:
    damage = dict(type=kind, formula=formula, elementId=element, variance=20, critical=hit == 1)
    effects = [dict(code=21, dataId=state, value1=0.5, value2=0)] if state else []
    return dict(name=name, damage=damage, effects=effects, occasion=1, scope=scope, hitType=hit, stypeId=1,
                mpCost=mp, tpCost=0, tpGain=0, speed=0, repeats=1, successRate=100, requiredWtypeId1=0,
                requiredWtypeId2=0)


def state(name: str, restriction: int, *triples: Tuple[int, int, float]) -> Entry:
    return dict(name=name, restriction=restriction, traits=traits(*triples), autoRemovalTiming=2, minTurns=2,
                maxTurns=4, removeByDamage=restriction == 4, chanceByDamage=100, removeByRestriction=False)


def skills() -> List[Entry]:
    spells = [skill(f"Spell {element}-{scope}", f"{100 // scope} + a.mat * 3 - b.mdf * 2", 5 * scope, scope,
                    element)
              for element in (2, 3, 4) for scope in (1, 2)]
    return [skill("Attack", "a.atk * 4 - b.def * 2", element=-1, hit=1), skill("Guard", "", scope=11, kind=0),
            skill("Heal", "200 + a.mat * 2", 6, 7, kind=3, hit=0),
            skill("Sting", "a.atk * 3 - b.def * 2", 3, hit=1, state=POISON),
            skill("Lull", "", 4, kind=0, state=SLEEP), skill("Cleave", "a.atk * 3 - b.def * 2", 8, 2, hit=1),
            *spells]


def job(number: int, learns: Sequence[int]) -> Entry:
    curves = [[start + step * level for level in range(TOP_LEVEL + 1)] for start, step in
              ((400, 40), (60, 6), (18 - number, 2), (14, 1), (12 + 2 * number, 2), (14, 1), (20 + number, 2),
               (20, 1))]
    return dict(name=f"Class {number}", params=curves, expParams=[30, 20, 30, 30],
                traits=traits((22, 0, 0.95), (22, 1, 0.05), (22, 2, 0.04), (41, 1, 0)),
                learnings=[dict(level=1 + 4 * place, skillId=id) for place, id in enumerate(learns)])


def enemy(dice: random.Random, number: int, level: int) -> Entry:
    patterns = [dict(skillId=id, rating=rating, conditionType=0) for id,
                rating in ((1, 5), (dice.randint(4, 12), 4))]
    return dict(name=f"Enemy-{number}", exp=10 * level, actions=patterns,
                params=[400 + 90 * level, 50, 26 + 3 * level, 12 + level, 16 + 2 * level, 12 + level,
                        20 + 2 * level, 20],
                traits=traits((22, 0, 0.95), (22, 1, 0.05), (11, dice.randint(2, 4), 2)))


def write_game(folder: Path, troop_count: int) -> Path:
    """Four heroes, and troops of two to four enemies that grow harder. A map has five in ten."""
    dice = random.Random(1)
    enemies = [enemy(dice, number, 1 + 20 * number // troop_count) for number in range(troop_count)]
    troops = [dict(name=f"Troop {number}", members=[dict(enemyId=dice.randint(max(1, number - 3), number))
                                                    for _ in range(dice.randint(2, 4))])
              for number in range(1, troop_count + 1)]
    firsts = range(1, troop_count - TROOPS_A_MAP + 2, TROOPS_A_MAP)
    tables: Dict[str, List[Entry]] = dict(
        Actors=[dict(name=f"Hero-{id}", classId=id, initialLevel=1, maxLevel=TOP_LEVEL, equips=[], traits=[])
                for id in range(1, 5)],
        Classes=[job(1, [6, 4]), job(2, [4, 5]), job(3, [3, 7, 8]), job(4, [7, 9, 11, 8, 10, 12])],
        States=[state("Knockout", 4), state("Guard", 0), state("Poison", 0, (22, 7, -0.05)),
                state("Sleep", 4)],
        Skills=skills(), Items=[], Weapons=[], Armors=[], Enemies=enemies, Troops=troops,
        MapInfos=[dict(name=f"Map {first}") for first in firsts])
    folder.mkdir(parents=True, exist_ok=True)
    for name, entries in tables.items():
        (folder / f"{name}.json").write_text(json.dumps([None, *entries]))
    for id, first in enumerate(firsts, 1):
        encounters = [dict(troopId=first + offset, weight=5) for offset in range(TROOPS_A_MAP // 2)]
        (folder / f"Map{id:03}.json").write_text(json.dumps(dict(encounterList=encounters, encounterStep=30)))
    (folder / "System.json").write_text(json.dumps(dict(
        partyMembers=[1, 2, 3, 4], optSlipDeath=False, battleSystem=0, equipTypes=[""],
        skillTypes=["", "Magic"],
        elements=["", "Physical", "Fire", "Ice", "Thunder"])))
    return folder


def beside_loop(skirmish: Path, scratch: Path, troops: int, times: int) -> Tuple[float, float]:
    """The CPU seconds of an audit, with its sensible heroes and its maps, and of a `tune` for each troop of a
    plain import, whose heroes only attack. An audit with those heroes must agree with the loop."""
    game, fights = write_game(scratch / "game", troops), scratch / "fights"
    command = [str(skirmish), "audit", str(game), "--json", "--threads", "1"]
    [ours] = best_of(times, command)
    subprocess.run([skirmish, "import", "rpgmaker", game, "-o", fights], check=True, capture_output=True)
    seconds = 0.0
    for row in json.loads(run([*command, "--tactics", "attack"]).out)["fights"]:
        tuned = run([skirmish, "tune", fights / f"troop-{row['troop']:03}.yaml", "--target", "win>=90%",
                     "--vary", f"level=1..{TOP_LEVEL}", "--simulate", "--fights", 300, "--json", "--threads",
                     1])
        seconds += tuned.cpu
        level = json.loads(tuned.out)["values"]["level"]
        if abs(level - row["value"]) > 2:
            raise Failure(f"{row['name']} needs level {row['value']}, but tune gives {level}")
    return ours.cpu, seconds


def ten_times_the_troops(skirmish: Path, scratch: Path, troops: int, times: int) -> Tuple[float, float]:
    """The CPU seconds of the larger audit, and of the smaller."""
    def command(count: int) -> Command:
        return [skirmish, "audit", write_game(scratch / f"game-{count}", count), "--threads", 1]

    large, small = best_of(times, command(10 * troops), command(troops))
    return large.cpu, small.cpu
