"""Runs programs and takes what they cost."""
import os
import subprocess
import time
from typing import List, NamedTuple, Sequence, Union

Command = Sequence[Union[str, int, os.PathLike]]


class Cost(NamedTuple):
    cpu: float  # seconds, of the whole process
    wall: float
    memory: float  # MiB at the peak; never less than this script's own, which a child inherits
    out: str


class Failure(Exception):
    """A program failed, or two disagree."""


def run(command: Command, keep_output: bool = True) -> Cost:
    words = [str(word) for word in command]
    started = time.perf_counter()
    with subprocess.Popen(words, stdout=subprocess.PIPE if keep_output else subprocess.DEVNULL) as process:
        out = process.stdout.read().decode() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise Failure(f"`{' '.join(words)}` ended with status {process.returncode}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1024, out)


def best_of(times: int, *commands: Command, keep_output: bool = True) -> List[Cost]:
    """The least cost of each command. They take turns, so that a busy moment falls on all alike."""
    rounds = [[run(command, keep_output) for command in commands] for _ in range(times)]
    return [min(costs)._replace(wall=min(cost.wall for cost in costs)) for costs in zip(*rounds)]
