"""Small fights over the bundled d20 rule book, solved exactly, for figures that can be worked out by hand."""
import json
from typing import Any, Dict, List, Union

from harness import ProgramTest

Side = Union[str, List[str]]

FOE_ACTIONS = {
    "swing": {
        "do": "let times = melee(target, self.attack_bonus); if times { damage(target, self.blow, slashing) }"
    },
    "shoot": {"do": "if ranged(target, self.attack_bonus) { damage(target, self.blow, piercing) }"},
    "crush": {"damage": "self.blow", "element": "bludgeoning"},
    "breathe": {"target": "self", "do": "self.slot = 3; dex_blast(9, self.blow, fire)"},
}


def creature(*actions: Any, like: str = "creature", **stats: Any) -> Dict[str, Any]:
    """It uses the first of its actions that it can. With none, a class plays as it would."""
    fighter: Dict[str, Any] = {"like": like, "stats": stats}
    if like == "creature":
        fighter["stats"] = {"hp": 1000, "blow": 10, **stats}
        actions = actions or ("wait", )
    if actions:
        fighter.update(actions=[rule if isinstance(rule, str) else rule["use"] for rule in actions],
                       tactics=list(actions))
    return fighter


class BookTest(ProgramTest):

    def figures(self, expected: Dict[str,
                                     float], heroes: Side = "pc", monsters: Side = "foe", rounds: int = 1,
                heroes_first: bool = False, include: str = "d20", more: Any = None, **fighters: Any) -> None:
        """Checks the mean of each formula once the rounds are over. As a rule the monsters act first."""
        fight: Dict[str, Any] = {
            "include": include, "order": "self.is_hero" if heroes_first else "-self.is_hero",
            "ties": "listed", "max_rounds": rounds, "heroes": heroes, "monsters": monsters,
            "fighters": {"pc": creature(), "foe": creature(), **fighters}, "actions": dict(FOE_ACTIONS),
            "measures": {f"m{i}": formula
                         for i, formula in enumerate(expected)}, "warnings": False
        }
        for key, value in (more or {}).items():
            fight[key] = {**fight[key], **value} if key == "actions" else value
        if "waves" in fight:
            del fight["monsters"]
        result = self.skirmish("odds", self.write("fight.json", json.dumps(fight)), "--exact", "--json",
                               "--threads", 1)
        self.assertEqual(result.err, "")
        measures = json.loads(result.out)["measures"]
        for i, (formula, value) in enumerate(expected.items()):
            self.assertAlmostEqual(measures[f"m{i}"]["mean"], value, delta=1e-6, msg=formula)
