"""Keeps the JSON Schema in step with the loader, which lists what it knows when it refuses a name."""
import json
import re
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
    "case": lambda keys: {"expect": [keys]},
}
UNKNOWN = "zzzzzzzz"


class Schema(ProgramTest):
    def choices_offered_for(self, fight):
        self.assertFalse(VALIDATOR.is_valid(fight))
        path = self.write("fight.json", json.dumps(fight))
        message = self.refuses("odds", path, saying="Choose from: ").err
        return set(re.search(r"Choose from: (.*?)(, or a measure)?\.", message)[1].split(", "))

    def test_is_a_schema(self):
        jsonschema.Draft7Validator.check_schema(SCHEMA)

    def test_has_the_keys_that_the_loader_has(self):
        for part, around in AROUND.items():
            with self.subTest(part):
                self.assertEqual(self.choices_offered_for(around({UNKNOWN: {}})),
                                 set(PARTS[part]["properties"]) - {"$schema"})

    def test_has_the_words_that_the_loader_has(self):
        for part, key in [("top", "ties"), ("top", "choose"), ("action", "target")]:
            with self.subTest(key):
                self.assertEqual(self.choices_offered_for(AROUND[part]({key: UNKNOWN})),
                                 set(PARTS[part]["properties"][key]["enum"]))

    def test_the_manual_has_every_key(self):
        manual = (ROOT / "docs/format.md").read_text(encoding="utf-8")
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
                      AROUND["rule"]({"if": 1}), AROUND["case"]({"win": 0.5})]:
            with self.subTest(fight):
                self.assertFalse(VALIDATOR.is_valid(fight))
                self.refuses("odds", self.write("fight.json", json.dumps(fight)), saying="fight.json:1:")


if __name__ == "__main__":
    unittest.main()
