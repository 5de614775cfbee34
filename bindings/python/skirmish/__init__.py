"""Exact odds, best play and balanced stats for turn-based RPG combat.

    fight = skirmish.load("troll-bridge.yaml")
    print(fight.edit({"troll.hp": 100}).odds().win)
"""
from . import results
from .battle import Battle, replay
from .errors import Notice, SkirmishError, SkirmishWarning
from .fight import Fight, load, loads
from .tools import call as _call
from .tools import import_rpgmaker, import_srd, roll

__all__ = ["Battle", "Fight", "Notice", "SkirmishError", "SkirmishWarning", "import_rpgmaker", "import_srd",
           "load", "loads", "replay", "results", "roll"]
__version__ = _call("version")
