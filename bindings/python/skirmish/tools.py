"""What needs no fight."""
from __future__ import annotations

import os
from typing import Sequence

from ._bridge import Session
from ._reading import parse
from .fight import Path, read_disk
from .results import Imported, Roll


def call(operation: str, **arguments: object) -> str:
    with Session() as session:
        return session.call(operation, arguments, read_disk)


def roll(formula: str, /, **values: float) -> Roll:
    """The exact distribution of a formula, as in `roll("d20 + bonus >= 15", bonus=4)`."""
    return parse(Roll, call("roll", formula=formula, set=values))


def import_rpgmaker(folder: Path, *, troop: int | None = None, level: int | None = None,
                    party: Sequence[int] | None = None, equip: Sequence[str] = (),
                    tactics: str | None = None) -> Imported:
    """Turns an RPG Maker MV or MZ project into fight files: one troop's, or a database and all of them."""
    reply = call("import_rpgmaker", folder=os.fspath(folder), troop=troop, level=level, party=party,
                 equip=equip, tactics=tactics)
    return parse(Imported, reply)


def import_srd(path: Path, monsters: Sequence[str] = (), *, party: str | None = None,
               day: str | None = None) -> Imported:
    """Turns a JSON list of 5e monsters into a bestiary, or a fight against entries such as "goblin x4"."""
    return parse(Imported, call("import_srd", path=os.fspath(path), monsters=monsters, party=party, day=day))
