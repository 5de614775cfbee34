"""One fight in progress."""
from __future__ import annotations

import json
from typing import Any, Dict, List, Optional, cast

from . import _work
from ._bridge import Session
from ._reading import parse
from .results import Choice, Odds, Rating, Review, State, Step


class Battle:
    """Made by `Fight.start`, `Fight.restore` and `replay`. A step that fails changes nothing."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._state: State | None = None

    def __enter__(self) -> Battle:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees its memory now, which otherwise waits for the garbage collector."""
        self._state = None
        self._session.close()

    @property
    def state(self) -> State:
        if self._state is None:
            self._state = parse(State, self._session.call("view"))
        return self._state

    def step(self) -> Step:
        """One step by the rules: whoever is choosing follows its tactics, or else plays perfectly."""
        return parse(Step, self._change("step"))

    def advance(self) -> Step:
        """Runs on while nobody has to choose, for one turn at most."""
        return parse(Step, self._change("advance"))

    def apply(self, choice: Choice | int | str, target: str | None = None) -> Step:
        """Makes one of `state.choices`, given as itself, by index, or as an action and perhaps a target."""
        if isinstance(choice, str):
            return parse(Step, self._change("apply", action=choice, target=target))
        index = choice.index if isinstance(choice, Choice) else choice
        return parse(Step, self._change("apply", index=index))

    def apply_tactics(self) -> Step:
        """Makes the move that the chooser's tactics pick; a random one if it has none."""
        return parse(Step, self._change("apply_tactics"))

    def replay(self) -> Optional[Step]:
        """The next step of a record that was read, or None at its end."""
        reply = self._change("replay")
        return None if reply == "null" else parse(Step, reply)

    def undo(self) -> bool:
        """Takes back a person's latest move, with the same dice to come. False if there is none."""
        return self._change("undo") == "true"

    def set_stat(self, fighter: str | None, stat: str, value: float) -> None:
        """Writes hp or a declared stat; a shared one if `fighter` is None. It ends the record."""
        self._change("set_stat", fighter=fighter, stat=stat, value=value)

    def measures(self) -> Dict[str, float]:
        """The file's measures, as if the fight ended now."""
        return cast(Dict[str, float], json.loads(self._session.call("measures")))

    def odds(self, **options: Any) -> Odds:
        """The odds from here. The dice to come are not seen."""
        return _work.odds(self._session, options)

    def best_choice(self) -> Choice:
        return self.state.choices[int(self._session.call("best_choice"))]

    def hints(self) -> List[Rating]:
        """What each of `state.choices` is worth."""
        return parse(List[Rating], self._session.call("hints"))

    def review(self, **options: Any) -> Review:
        """Judges each choice that people made."""
        with Session() as spare:
            spare.call("read_record", {**options, "record": self.record()})
            return parse(Review, spare.call("review"))

    def save(self) -> str:
        """The state and its dice, for `Fight.restore`."""
        return self._session.call("save")

    def record(self) -> str:
        """The files, the seed and the moves, for `replay` or the command line."""
        return self._session.call("record")

    def _change(self, operation: str, **arguments: object) -> str:
        self._state = None
        return self._session.call(operation, arguments)


def replay(record: str, **options: Any) -> Battle:
    """The battle of a record, with its moves still ahead for `Battle.replay`."""
    session = Session()
    session.call("read_record", {**options, "record": record})
    return Battle(session)
