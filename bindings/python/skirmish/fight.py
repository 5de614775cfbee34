"""A fight file, and the questions that can be asked of it."""
from __future__ import annotations

import json
import os
import posixpath
import warnings
from typing import Any, Callable, Dict, List, Mapping, Optional, Sequence, Union

from . import _work
from ._bridge import Reader, Session, encode
from ._reading import convert, parse
from .battle import Battle
from .errors import Notice, SkirmishWarning
from .results import Check, Comparison, Fighter, Matchups, Odds, Point, Strategy, Sweep, Tuning

Path = Union[str, "os.PathLike[str]"]
Texts = Union[str, Sequence[str]]
PointListener = Optional[Callable[[Point], object]]

_MOST_BYTES = 1 << 28  # well past the library's limit, which then gives the error


def read_disk(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return file.read(_MOST_BYTES)
    except FileNotFoundError:
        return None


class Fight:
    """Made by `load` and `loads`. It never changes: `edit` gives another. Threads may share it.

    The analyses take these options: approach ("automatic", "solve", "simulate" or "search"), seed, fights,
    precision, effort, max_turns, memory, threads, only_win, trained, and on_progress(stage, done, total).
    """

    def __init__(self, main: str, reader: Reader, edits: Sequence[object] = (),
                 library: bool = False) -> None:
        self._main, self._edits, self._library = main, edits, library
        self._files: Dict[str, bytes] = {}

        def keep(path: str) -> bytes | None:
            content = reader(path)
            if content is not None:
                self._files[path] = content
            return content

        with Session() as session:
            session.call("load", {"main": main, "edits": edits}, keep)
            described = json.loads(session.call("describe", {"library": library}))
        self.title: str = described["title"]
        self.fighters = convert(List[Fighter], described["fighters"])
        self.names: Dict[str, List[str]] = described["names"]
        self.warnings = convert(List[Notice], described["warnings"])
        for notice in () if edits else self.warnings:
            warnings.warn(SkirmishWarning(notice), stacklevel=3)

    def __repr__(self) -> str:
        return f"<Fight {self.title or self._main!r}>"

    def edit(self, set: Mapping[str, float | str] | None = None, *, heroes: Texts | None = None,
             monsters: Texts | None = None, tactics: Mapping[str, str] | None = None,
             rules: Mapping[str, str] | None = None, declare: Texts | None = None) -> Fight:
        """`set` maps names such as "troll.hp" to numbers or formulas. `heroes` and `monsters` replace a side.
        `tactics` maps a fighter or a side to "written", "random" or "best", and `rules` to YAML. `declare`
        names the stats that `Battle.set_stat` will write."""
        edit = json.loads(encode({"set": set, "heroes": heroes, "monsters": monsters, "tactics": tactics,
                                  "rules": rules, "declare": declare}))
        library = self._library and heroes is None and monsters is None
        return Fight(self._main, self._files.get, [*self._edits, edit], library)

    def odds(self, **options: Any) -> Odds:
        with self._open() as session:
            return _work.odds(session, options)

    def details(self, *, skip_worth: bool = False, **options: Any) -> Odds:
        """Odds whose `details` have the spread of rounds and measures, and what each stat is worth."""
        return parse(Odds, self._run("details", options, skip_worth=skip_worth))

    def sweep(self, *vary: str, figure: str | None = None, on_point: PointListener = None,
              **options: Any) -> Sweep:
        """The odds at every point of a grid. Each axis is NAME=A..B, NAME=A..B:STEP or NAME=A,B,C."""
        return parse(Sweep, self._grid("sweep", {**options, "vary": vary, "figure": figure}, on_point))

    def matchups(self, *fighters: str, on_point: PointListener = None, **options: Any) -> Matchups:
        """Each of the fighters (by default, all that are defined) against each other."""
        return parse(Matchups, self._grid("matchups", {**options, "fighters": fighters}, on_point))

    def tune(self, vary: str, target: str, *, try_all: bool = False, **options: Any) -> Tuning:
        """The value on an axis that meets a target such as "win=70%" or "rounds<=8"."""
        return parse(Tuning, self._run("tune", options, vary=vary, target=target, try_all=try_all))

    def compare(self, other: Fight, **options: Any) -> Comparison:
        """How the figures of `other` differ from this fight's."""
        with self._open() as session:
            other._load(session, "load_rival")
            return parse(Comparison, _work.run(session, "compare", _work.with_threads(options)))

    def check(self, *, strict: bool = False, **options: Any) -> Check:
        """Finds what is never used, and tests the ranges under `expect`."""
        reply = self._run("check", options, name=self._main, strict=strict)
        return convert(Check, json.loads(reply)["files"][0])

    def strategy(self, who: str | None = None, *, distill: bool = False, most_rules: int | None = None,
                 **options: Any) -> Strategy:
        reply = self._run("strategy", options, who=who, distill=distill, most_rules=most_rules)
        return parse(Strategy, reply)

    def train(self, **options: Any) -> str:
        """The search player, trained for the perfect players, as text to pass as the option `trained`."""
        return self._run("train", options)

    def report(self, *vary: str, **options: Any) -> str:
        """One HTML page, with a curve or a heat map if there are one or two axes."""
        return self._run("report", options, vary=vary)

    def start(self, seed: int = 1, *, humans: Texts = (), opponent: str = "as-defined",
              **options: Any) -> Battle:
        """A battle that has not begun. People play `humans`: fighters, "heroes" or "monsters". The other side
        plays "as-defined", "scripted", "random" or "perfect"."""
        session = self._open()
        session.call("start", {**options, "seed": seed, "humans": humans, "opponent": opponent})
        return Battle(session)

    def restore(self, save: str, **options: Any) -> Battle:
        """Goes on from `Battle.save`, and warns of what was changed to fit a patched fight."""
        return self.start(save=save, **options)

    def _load(self, session: Session, operation: str) -> None:
        session.call(operation, {"main": self._main, "edits": self._edits}, self._files.get)

    def _open(self) -> Session:
        session = Session()
        self._load(session, "load")
        return session

    def _run(self, operation: str, options: Mapping[str, Any], **arguments: object) -> str:
        with self._open() as session:
            return _work.run(session, operation, {**_work.with_threads(options), **arguments})

    def _grid(self, operation: str, options: Mapping[str, Any], on_point: PointListener) -> str:
        def point(text: str) -> None:
            if on_point:
                on_point(convert(Point, json.loads(text)["point"]))

        with self._open() as session:
            _work.run(session, operation, _work.with_threads(options))
            _work.run(session, "work_on_grid", {"on_progress": options.get("on_progress")}, point=point)
            return session.call("write_grid")


def load(path: Path, *, library: bool = False) -> Fight:
    """Reads a fight file and its includes, once. With `library` it need not hold a fight, as a bestiary does
    not; `edit` can then give it sides."""
    return Fight(os.fspath(path), read_disk, library=library)


def loads(text: str, files: Mapping[str, str | bytes] | None = None, *, name: str = "fight.yaml",
          library: bool = False) -> Fight:
    """A fight from its text. It may include `files`, and nothing on the disk."""
    given: Dict[str, str | bytes] = {**(files or {}), name: text}
    known = {posixpath.normpath(path): content.encode() if isinstance(content, str) else bytes(content)
             for path, content in given.items()}
    return Fight(name, lambda path: known.get(posixpath.normpath(path)), library=library)
