"""Fights that were slow in the first release, timed beside that release's own program."""
import functools
import json
import os
import subprocess
from pathlib import Path
from typing import Any, Callable, Dict, List, NamedTuple, Sequence

from measure import Cost, Failure, best_of, run

ROOT = Path(__file__).resolve().parent.parent
FIGHTS = ROOT / "bench/fights"
RELEASE = "e010a46"

Answer = Dict[str, Any]


def quietly(*command: object, given: bytes = b"") -> bytes:
    done = subprocess.run([str(word) for word in command], input=given, capture_output=True)
    if done.returncode:
        raise Failure(f"the release could not be built: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


@functools.lru_cache(maxsize=None)
def program(build: Path) -> Path:
    """Builds the release from this repository's history, unless SKIRMISH_RELEASE names its program."""
    if "SKIRMISH_RELEASE" in os.environ:
        return Path(os.environ["SKIRMISH_RELEASE"])
    source = build / "release"
    if not (source / "CMakeLists.txt").exists():
        source.mkdir(exist_ok=True)
        quietly("tar", "-xC", source, given=quietly("git", "-C", ROOT, "archive", RELEASE))
    quietly("cmake", "-S", source, "-B", source / "build", "-DCMAKE_BUILD_TYPE=Release")
    quietly("cmake", "--build", source / "build", "--target", "skirmish", "--parallel", os.cpu_count() or 1)
    return source / "build/skirmish"


def same_exact_win(ours: Answer, theirs: Answer) -> bool:
    return ours["method"] == "exact" and abs(ours["win"] - theirs["win"]) <= ours["error"] + theirs["error"]


def no_wider(ours: Answer, theirs: Answer) -> bool:
    return ours["error"] <= 1.02 * theirs["error"] and abs(ours["win"] - theirs["win"]) <= 2 * theirs["error"]


def wins_enough(ours: Answer, _: Answer) -> bool:
    return bool(ours["win"] >= 0.88)


def within_a_point(ours: Answer, theirs: Answer) -> bool:
    pairs = list(zip(ours["points"], theirs["points"]))
    return bool(sum(abs(one["win"] - other["win"]) for one, other in pairs) <= 0.01 * len(pairs))


def distills_as_well(ours: Answer, theirs: Answer) -> bool:
    return bool(ours["distilled"]["win"] >= theirs["distilled"]["win"] - 0.005)


class Work(NamedTuple):
    name: str
    words: Sequence[str]
    agrees: Callable[[Answer, Answer], bool]
    must: float  # times as fast


def exactly(name: str, must: float, *flags: str) -> Work:
    return Work(name, ["odds", str(FIGHTS / f"{name}.yaml"), "--exact", *flags], same_exact_win, must)


DRAGON = [str(ROOT / "examples/dragon-raid.yaml"), "--best", "heroes"]
REGENERATION = exactly("both-regenerate", 3)

WORKS = [
    exactly("squads", 20),
    exactly("paired-pools", 20),
    exactly("raises", 10),
    exactly("stalemate", 10, "--only-win"),
    exactly("both-heal", 3),
    REGENERATION,
    exactly("two-on-two", 2, "--only-win"),
    Work("three-on-one", ["odds", str(FIGHTS / "three-on-one.yaml")], no_wider, 4),
    Work("distilling", ["strategy", str(FIGHTS / "few-states.json"), "--for", "heroes", "--distill"],
         distills_as_well, 10),
    Work("learning", ["odds", *DRAGON, "--set", "dragon.hp=4500"], wins_enough, 3),
    Work("a learned sweep", ["sweep", *DRAGON, "--vary", "dragon.hp=4000..4950:50"], within_a_point, 8),
]


def compare(build: Path, work: Work, times: int) -> List[Cost]:
    """Our cost and the release's, which is slow enough to need only one run."""
    words = [*work.words, "--json", "--threads", "1"]
    [ours] = best_of(times, [build / "skirmish", *words])
    theirs = run([program(build), *words])
    if not work.agrees(json.loads(ours.out), json.loads(theirs.out)):
        raise Failure("the answer is not as good as the release's")
    return [ours, theirs]
