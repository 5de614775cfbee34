"""Checks that the JSON Schema takes what the loader takes. test_editor.c keeps their keys in step."""
import json
import unittest

import jsonschema
import yaml

from harness import ROOT, ProgramTest

SCHEMA = json.loads((ROOT / "schema/fight.schema.json").read_text(encoding="utf-8"))
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
PARTS = {"top": SCHEMA, **SCHEMA["definitions"]}
AROUND = {
    "top": lambda keys: keys,
    "fighter": lambda keys: {"fighters": {"imp": keys}},
    "status": lambda keys: {"statuses": {"hex": keys}},
    "action": lambda keys: {"actions": {"jab": keys}},
    "rule": lambda keys: {"fighters": {"imp": {"tactics": [keys]}}},
    "wave": lambda keys: {"waves": [keys]},
    "option": lambda keys: {"waves": [{"one_of": [keys]}]},
    "active": lambda keys: {"active": keys},
    "case": lambda keys: {"expect": [keys]},
}


class Schema(ProgramTest):
    def test_is_a_schema(self):
        jsonschema.Draft7Validator.check_schema(SCHEMA)

    def test_the_manual_has_every_key(self):
        manual = "".join((ROOT / "docs" / page).read_text(encoding="utf-8")
                         for page in ["format.md", "mechanics.md"])
        for part in AROUND:
            for key in PARTS[part]["properties"]:
                self.assertIn(f"`{key}`", manual)

    def test_accepts_the_bundled_fights(self):
        paths = [path for folder in ["examples", "cli/templates", "bench", "src"]
                 for path in (ROOT / folder).rglob("*.yaml")]
        self.assertGreater(len(paths), 10)
        for path in paths:
            with self.subTest(path.name):
                VALIDATOR.validate(yaml.safe_load(path.read_text(encoding="utf-8")))

    def test_refuses_the_shapes_that_the_loader_refuses(self):
        for fight in [{"order": 1, "initiative": 1}, {"monsters": [], "waves": []}, {"params": [1]},
                      {"skirmish": 2}, AROUND["status"]({"turns": 1, "rounds": 1}),
                      AROUND["action"]({"damage": [1, 6]}), AROUND["action"]({"cost": 5}),
                      AROUND["rule"]({"if": 1}), AROUND["case"]({"win": 0.5}),
                      {"order": 1, "timeline": 1}, AROUND["wave"]({"times": 2}),
                      AROUND["option"]({"weight": 1}),
                      AROUND["status"]({"turns": 1, "clock": "sun"}),
                      *(around({"zzzzzzzz": {}}) for around in AROUND.values())]:
            with self.subTest(fight):
                self.assertFalse(VALIDATOR.is_valid(fight))
                self.refuses("odds", self.write("fight.json", json.dumps(fight)), saying="fight.json:1:")


if __name__ == "__main__":
    unittest.main()
