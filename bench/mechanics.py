"""One fight for each mechanic, solved and sampled by Skirmish and by a program that knows only that fight.

Each function gives the two costs, Skirmish's first, and fails if the answers disagree.
"""
import json
import math
from pathlib import Path
from typing import List

from measure import Command, Cost, Failure, best_of

FIGHTS = Path(__file__).resolve().parent / "fights"

# The size that is solved, and the number of fights that are sampled.
MECHANICS = {
    "goal": (350, 500_000),
    "unseen": (250, 1_000_000),
    "reactions": (200, 1_000_000),
    "bench": (45, 300_000),
    "clocks": (400, 1_000_000),
    "timeline": (250, 1_000_000),
    "cards": (120, 500_000),
    "waves": (140, 200_000),
    "groups": (45, 500_000),
    "dice": (800, 1_000_000),
}


def odds(build: Path, name: str, *flags: str) -> Command:
    return [build / "skirmish", "odds", FIGHTS / f"mechanic-{name}.yaml", "--json", "--threads", 1, *flags]


def check(costs: List[Cost], tolerance: float) -> List[Cost]:
    """Compares the mean goal, or the chance of a win, to within a share of the larger of it and 1."""
    result = json.loads(costs[0].out)
    ours = result["goal"]["mean"] if "goal" in result else result["win"]
    wanted = float(costs[1].out)
    if not abs(ours - wanted) <= tolerance * max(1, wanted):
        raise Failure(f"the answer is {ours}, against {wanted}")
    return costs


def solve(build: Path, name: str, times: int, shrink: int) -> List[Cost]:
    size = max(MECHANICS[name][0] // shrink, 12)
    ours = odds(build, name, "--exact", "--only-win", "--set", f"size={size}",
                "--best", "heroes", "--best", "monsters")
    return check(best_of(times, ours, [build / f"bench/mechanic_{name}", "solve", size]), 1e-9)


def sample(build: Path, name: str, times: int, shrink: int) -> List[Cost]:
    fights = MECHANICS[name][1] // shrink
    ours = odds(build, name, "--simulate", "--fights", str(fights))
    costs = best_of(times, ours, [build / f"bench/mechanic_{name}", "sample", fights])
    return check(costs, 5 * math.sqrt(0.5 / fights))
