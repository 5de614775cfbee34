#!/usr/bin/env python3
"""Times Skirmish beside programs that know one fight only, and checks that their answers agree.

Times are the CPU time of the whole process on one thread, best of five. The exit status is 1 if answers
disagree or a `must` is missed.
"""
import argparse
import json
import math
import os
import random
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Callable, Iterator, List, NamedTuple, Optional, Tuple

import audit
import mechanics
import release
from measure import Command, Cost, Failure, best_of, run

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("SKIRMISH_BUILD", ROOT / "build")).resolve()
SKIRMISH = BUILD / "skirmish"
BASELINES = BUILD / "bench"
FIGHTS = ROOT / "bench/fights"
EXAMPLES = ROOT / "examples"
PARTY = EXAMPLES / "tabletop-party.yaml"
DRAGON = EXAMPLES / "dragon-raid.yaml"


class Effort(NamedTuple):
    times: int
    shrink: int  # divides every size
    scratch: Path


class Figure(NamedTuple):
    value: float
    unit: str
    detail: str


class Row(NamedTuple):
    name: str
    measure: Callable[[Effort], Figure]
    must: Optional[float] = None
    aim: Optional[float] = None
    higher_is_better: bool = False
    has_small_size: bool = True  # else --check leaves it out


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def ratio(ours: Cost, baseline: Cost, name: str = "the baseline") -> Figure:
    detail = f"{milliseconds(ours.cpu)}; {name} {milliseconds(baseline.cpu)}"
    return Figure(ours.cpu / baseline.cpu, "x", detail)


def odds(fight: Path, *flags: str, threads: int = 1) -> Command:
    return [SKIRMISH, "odds", fight, "--json", "--threads", threads, *flags]


def solving(fight: Path, setting: str, only_win: bool = True) -> Command:
    return odds(fight, "--exact", "--set", setting, *(["--only-win"] if only_win else []))


def check_chance(ours: Cost, wanted: float, tolerance: float) -> None:
    win = json.loads(ours.out)["win"]
    if not abs(win - wanted) <= tolerance:
        raise Failure(f"the win chance is {win}, against {wanted}")


def sampling_noise(fights: int) -> float:
    """Five standard errors of the difference between two win rates, at the worst."""
    return 5 * math.sqrt(0.5 / fights)


def solve(fight: Path, baseline: str, param: str, size: int, only_win: bool, effort: Effort) -> List[Cost]:
    size //= effort.shrink
    costs = best_of(effort.times, solving(fight, f"{param}={size}", only_win), [BASELINES / baseline, size])
    check_chance(costs[0], float(costs[1].out), 1e-9)
    return costs


def solve_sized(name: str, size: int, only_win: bool, effort: Effort) -> List[Cost]:
    return solve(FIGHTS / f"{name}.yaml", f"solve_{name}", "size", size, only_win, effort)


def solve_time(name: str, size: int, only_win: bool, effort: Effort) -> Figure:
    ours, baseline = solve_sized(name, size, only_win, effort)
    return ratio(ours, baseline)


def solve_memory(name: str, size: int, only_win: bool, effort: Effort) -> Figure:
    ours, _ = solve_sized(name, size, only_win, effort._replace(times=1))
    return Figure(ours.memory, " MiB", f"{json.loads(ours.out)['states']:,} states")


def solve_pig(effort: Effort) -> Figure:
    ours, baseline = solve(EXAMPLES / "push-your-luck.yaml", "solve_pig", "goal", 100, True, effort)
    return ratio(ours, baseline)


def per_state(ours: Cost) -> Figure:
    states = json.loads(ours.out)["states"]
    return Figure(ours.cpu / states * 1e9, " ns",
                  f"a state; {states:,} in {milliseconds(ours.cpu)} and {ours.memory:,.0f} MiB")


def solve_scaled(name: str, size: int, effort: Effort) -> Figure:
    return per_state(solve_sized(name, size, True, effort)[0])


def solve_variant(name: str, size: int, effort: Effort) -> Figure:
    """These have no solver of their own, so sampling checks them."""
    fight, setting, fights = FIGHTS / f"{name}.yaml", f"size={max(size // effort.shrink, 16)}", 100_000
    [ours] = best_of(effort.times, solving(fight, setting))
    sampled = run(odds(fight, "--simulate", "--set", setting, "--fights", str(fights)))
    check_chance(ours, json.loads(sampled.out)["win"], sampling_noise(fights))
    return per_state(ours)


def simulate(fight: Path, baseline: str, fights: int, effort: Effort) -> Figure:
    fights //= effort.shrink
    ours, loop = best_of(effort.times, odds(fight, "--simulate", "--fights", str(fights)),
                         [BASELINES / baseline, fights])
    check_chance(ours, float(loop.out), sampling_noise(fights))
    return ratio(ours, loop)


def two_threads(effort: Effort) -> Figure:
    flags = "--simulate", "--fights", str(500_000 // effort.shrink)
    one, two = best_of(effort.times, *(odds(DRAGON, *flags, threads=threads) for threads in (1, 2)))
    if one.out != two.out:
        raise Failure("two threads give other bytes than one")
    return Figure(one.wall / two.wall, "x", f"as fast; {milliseconds(two.wall)} by the clock")


def write_lines(path: Path, lines: Iterator[str]) -> Path:
    with path.open("w") as file:
        file.writelines(line + "\n" for line in lines)
    return path


def duels(count: int, most_damage: int) -> Iterator[str]:
    """Cases at the judge's limits. Weak abilities make long duels."""
    dice = random.Random(1)
    numbers = [str(number) for number in range(1, 31)]
    for case in range(count):
        yield f"A{case} 30 30\nB{case} 30 30"
        for _ in range(2):
            yield " ".join(["50", *dice.choices(numbers[:most_damage], k=50), *dice.choices(numbers, k=50)])


def battles(count: int) -> Iterator[str]:
    dice = random.Random(1)
    yield "pHP,pATT,pDEF,pPOT,mHP,mATT,mDEF"
    for _ in range(count):
        yield ",".join(str(1 + int(dice.random() * most)) for most in (200, 20, 20, 9, 200, 20, 20))


def beside_word_count(command: str, lines: Iterator[str], effort: Effort) -> Figure:
    file = write_lines(effort.scratch / "input", lines)
    ours, count = best_of(effort.times, [SKIRMISH, command, file], ["wc", "-w", file], keep_output=False)
    return ratio(ours, count, "wc -w")


def duel_time(most_damage: int, effort: Effort) -> Figure:
    return beside_word_count("duel", duels(100_000 // effort.shrink, most_damage), effort)


def battle_time(effort: Effort) -> Figure:
    return beside_word_count("battle", battles(1_000_000 // effort.shrink), effort)


def minimax_time(effort: Effort) -> Figure:
    file = write_lines(effort.scratch / "input", duels(50 // effort.shrink, 5))
    ours, minimax = best_of(effort.times, [SKIRMISH, "duel", file], [BASELINES / "duel_minimax", file])
    if ours.out != minimax.out:
        raise Failure("minimax names other winners")
    return Figure(minimax.cpu / ours.cpu, "x", f"as fast; {ratio(ours, minimax, 'minimax').detail}")


def start_to_exit(command: Command, effort: Effort) -> Figure:
    ours, version = best_of(effort.times * 10, command, [SKIRMISH, "--version"])
    return ratio(ours, version, "--version")


def mechanic_time(work: Callable[[Path, str, int, int], List[Cost]], name: str, effort: Effort) -> Figure:
    ours, baseline = work(BUILD, name, effort.times, effort.shrink)
    return ratio(ours, baseline)


def audit_time(measure: Callable[[Path, Path, int, int], Tuple[float, float]], name: str,
               effort: Effort) -> Figure:
    ours, other = measure(SKIRMISH, effort.scratch, 80 if effort.shrink == 1 else 3, min(effort.times, 2))
    return Figure(ours / other, "x", f"{milliseconds(ours)}; {name} {milliseconds(other)}")


def gain_on_release(work: release.Work, effort: Effort) -> Figure:
    ours, theirs = release.compare(BUILD, work, min(effort.times, 3))
    return Figure(theirs.cpu / ours.cpu, "x", f"as fast; {ratio(ours, theirs, 'the release').detail}")


def memory_beside_release(work: release.Work, _: Effort) -> Figure:
    ours, theirs = release.compare(BUILD, work, 1)
    detail = f"{ours.memory:,.0f} MiB; the release {theirs.memory:,.0f} MiB"
    return Figure(ours.memory / theirs.memory, "x", detail)


SIZES = {"slugfest": 1000, "boss": 240, "mirror": 90}
SMALL_BATTLE = "pHP=12 pATT=7 pDEF=6 pPOT=2 mHP=30 mATT=8 mDEF=10".split()

ROWS = [
    *(Row(f"solve {name} {size}, win only", partial(solve_time, name, size, True), 10, 4)
      for name, size in SIZES.items()),
    *(Row(f"solve {name} {size}, all figures", partial(solve_time, name, size, False), 30, 15)
      for name, size in SIZES.items()),
    Row("memory boss 240, win only", partial(solve_memory, "boss", 240, True), 100, 60),
    Row("memory boss 240, all figures", partial(solve_memory, "boss", 240, False), 320, 160),
    Row("solve pig 100, win only", solve_pig),
    *(Row(f"scale {name} {size}", partial(solve_scaled, name, size))
      for name, size in (("slugfest", 1000), ("slugfest", 3162), ("boss", 240), ("boss", 759))),
    Row("variant with crits", partial(solve_variant, "slugfest-crit", 1000)),
    Row("variant with a poison", partial(solve_variant, "slugfest-poison", 500)),
    Row("variant with a third fighter", partial(solve_variant, "slugfest-trio", 120)),
    Row("hashed two-on-two", partial(solve_variant, "two-on-two", 40)),
    Row("simulate slugfest 100", partial(simulate, FIGHTS / "slugfest.yaml", "simulate_slugfest", 2_000_000),
        1.5, 1),
    Row("simulate tabletop-party", partial(simulate, PARTY, "simulate_party", 300_000), 4, 2),
    Row("simulate dragon-raid", partial(simulate, DRAGON, "simulate_dragon", 300_000), 4, 2),
    *(Row(f"solve with {name}, win only", partial(mechanic_time, mechanics.solve, name), 15)
      for name in mechanics.MECHANICS),
    *(Row(f"simulate with {name}", partial(mechanic_time, mechanics.sample, name), 4)
      for name in mechanics.MECHANICS),
    *(Row(f"release: {work.name}", partial(gain_on_release, work), work.must, None, True, False)
      for work in release.WORKS),
    Row("release: both-regenerate, memory", partial(memory_beside_release, release.REGENERATION), 0.5,
        has_small_size=False),
    Row("audit, 80 troops", partial(audit_time, audit.beside_loop, "a tune for each"), 0.2),
    Row("audit, ten times the troops", partial(audit_time, audit.ten_times_the_troops, "80 troops"), 12),
    Row("two threads", two_threads, 1.8, higher_is_better=True),
    Row("duel, 100,000 cases", partial(duel_time, 30), 2, 1),
    Row("duel, 100,000 long cases", partial(duel_time, 3), 2, 1),
    Row("duel beside minimax", minimax_time),
    Row("battle, a million rows", battle_time, 4, 2),
    Row("small battle", partial(start_to_exit, [SKIRMISH, "battle", *SMALL_BATTLE]), 5),
    *(Row(f"small {name}", partial(start_to_exit, odds(EXAMPLES / f"{name}.yaml")), 5)
      for name in ("hero-and-monster", "mana-duel", "troll-bridge")),
]


def verdict(row: Row, value: float) -> str:
    def meets(target: Optional[float]) -> bool:
        return target is not None and (value >= target if row.higher_is_better else value <= target)

    if row.must is None:
        return ""
    return "aim" if meets(row.aim) else "must" if meets(row.must) else "MISSED"


def print_columns(name: str, result: str, must: str, aim: str, met: str, detail: str) -> None:
    print(f"{name:<34}{result:>10}{must:>6}{aim:>5}  {met:<7} {detail}", flush=True)


def report(row: Row, effort: Effort) -> bool:
    try:
        figure = row.measure(effort)
    except Failure as failure:
        print(f"{row.name}: FAILED: {failure}", flush=True)
        return False
    if effort.shrink > 1:
        return True
    met = verdict(row, figure.value)
    value = f"{figure.value:,.{2 if figure.value < 10 else 1 if figure.value < 100 else 0}f}"
    print_columns(row.name, value + figure.unit, str(row.must or ""), str(row.aim or ""), met, figure.detail)
    return met != "MISSED"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the rows whose names hold all of these")
    parser.add_argument("--times", type=int, default=5, help="take the best of so many runs")
    parser.add_argument("--check", action="store_true", help="only check the answers, at small sizes")
    options = parser.parse_args()
    rows = [row for row in ROWS if all(word in row.name for word in options.words)]
    rows = [row for row in rows if row.has_small_size or not options.check]
    if not rows:
        parser.error("no row has such a name; they are:\n" + "\n".join(row.name for row in ROWS))
    if not options.check:
        print_columns("work", "result", "must", "aim", "meets", "measured")
    with tempfile.TemporaryDirectory() as scratch:
        effort = Effort(1, 10, Path(scratch)) if options.check else Effort(options.times, 1, Path(scratch))
        failures = sum(not report(row, effort) for row in rows)
    print(f"{len(rows) - failures} of {len(rows)} rows hold.")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
