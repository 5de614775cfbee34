"""The fragments in docs/recipes.md and docs/mechanics.md run in a fight, without a warning."""
import re
import unittest

import yaml

from harness import ROOT, ProgramTest

STATS = dict.fromkeys("hp ac actions agi atk dex energy luck mag mana mp speed stamina".split(), 20)
OTHERS = ["knight", "bandit", "grump", "rat", "ghoul", "lich"]


def around(fragment):
    """A file that includes the fragment, and gives its first fighter, or `hero`, every action."""
    name, fighter = next(iter(fragment.get("fighters", {"hero": {}}).items()))
    cards = [card.split(" x")[0] for card in fighter.get("deck", [])]
    actions = [action for action in fragment.get("actions", {}) if action not in cards]
    fight = {"include": ["base.yaml", "fragment.yaml"], "max_rounds": 20, "heroes": [name, "knight"],
             "fighters": {name: {"like": name, "actions": [*actions, "wait"]}}}
    return fight if "waves" in fragment else {**fight, "monsters": ["rat x2"]}


class Recipes(ProgramTest):
    def test_every_fragment_runs(self):
        plain = {"stats": STATS, "actions": ["poke"]}
        self.write("base.yaml", yaml.safe_dump({"shared": {"elixirs": 2},
                                                "actions": {"poke": {"damage": 1, "tags": "spell"}},
                                                "fighters": dict.fromkeys(["hero", *OTHERS], plain)}))
        for page in ["recipes.md", "mechanics.md"]:
            text = (ROOT / "docs" / page).read_text(encoding="utf-8")
            fragments = re.findall(r"(?ms)^```yaml\n(.*?)^```$", text)
            self.assertGreater(len(fragments), 3)
            for fragment in fragments:
                with self.subTest(fragment):
                    self.write("fragment.yaml", fragment)
                    self.write("fight.yaml", yaml.safe_dump(around(yaml.safe_load(fragment))))
                    result = self.skirmish("odds", "fight.yaml", "--simulate", "--fights", 50, "--threads", 1,
                                           "--random", "heroes", "--random", "monsters")
                    self.assertEqual(result.err, "")


if __name__ == "__main__":
    unittest.main()
