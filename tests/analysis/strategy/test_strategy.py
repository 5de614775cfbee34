import csv
import io
import unittest

import yaml

from harness import ROOT, ProgramTest

TROLL = ROOT / "examples" / "troll-bridge.yaml"

MIRROR = "fighters: {imp: {stats: {hp: 3, atk: 1, def: 0}}}\nheroes: imp\nmonsters: imp\n"

# Waiting keeps the chance at a half, but never collects it.
WAITING = """
actions:
  gamble: {do: "if d2 == 1 { target.hp = 0 } else { self.hp = 0 }"}
  resign: {do: self.hp = 0}
fighters:
  hero: {stats: {hp: 1}, actions: [wait, gamble, resign]}
  statue: {stats: {hp: 1}, actions: wait}
heroes: hero
monsters: statue
"""

# There is time for one blow, and only the first twin counts.
TWINS = """
max_rounds: 1
actions:
  stab: {damage: 1}
fighters:
  hero: {stats: {hp: 1}, actions: stab}
  twin: {stats: {hp: 1}, actions: wait}
heroes: hero
monsters: twin x3
win_if: twin_1.hp == 0
"""

# Names that a formula or a plain YAML scalar could not hold as they are.
AWKWARD = """
params: {wolf: 1}
actions:
  "=1+1": {hit: 50%, damage: 4}
  "cut, thrust: #1": {damage: 1}
  random: {target: self, cost: {lucky charms: 1}, heal: 5}
  nip: {damage: 1d2}
fighters:
  Sir Kay: {stats: {hp: 7, lucky charms: 1}, actions: ["=1+1", "cut, thrust: #1", random]}
  wolf: {stats: {hp: 5}, actions: nip, tactics: nip}
  d6: {like: wolf, stats: {hp: 1}}
heroes: Sir Kay
monsters: [wolf, d6]
"""


class Strategy(ProgramTest):
    def win_with(self, fight, printed):
        """Pastes the printed tactics into the fight."""
        edited = yaml.safe_load(fight)
        for block in printed.split("    # for ")[1:]:
            who, _, rules = block.partition("\n")
            edited["fighters"][who].update(yaml.load(rules, yaml.BaseLoader))
        return self.json("odds", self.write("edited.yaml", yaml.safe_dump(edited, sort_keys=False)))["win"]

    def test_skill_gap_and_opening(self):
        found = self.json("strategy", TROLL)
        for play, win in ("random", 0.228836102706), ("written", 0.273259373417), ("best", 0.492407899784):
            self.assertAlmostEqual(found[play]["win"], win, 9)
        self.assertEqual([move["action"] for move in found["opening"]["moves"]], ["slash", "firebolt"])
        self.assertAlmostEqual(found["opening"]["moves"][0]["win"], found["best"]["win"], 9)
        self.assertEqual(found["line"]["outcome"], "win")

    def test_mistakes_account_for_the_gap(self):
        found = self.json("strategy", TROLL)
        worst = found["mistakes"][0]
        self.assertEqual((worst["played"], worst["better"]), ("slash", "potion"))
        self.assertEqual(worst["if"], "self.hp <= 24")
        self.assertAlmostEqual(sum(mistake["cost"] for mistake in found["mistakes"]),
                               found["best"]["win"] - found["written"]["win"], delta=0.01)

    def test_distilled_knight_can_be_pasted(self):
        printed = self.skirmish("strategy", TROLL, "--distill").out
        self.assertLessEqual(printed.count("\n      - "), 6)
        win = self.win_with(TROLL.read_text(), printed)
        self.assertGreater(win, 0.47)
        self.assertIn(f"the heroes win {win:.1%}", printed)

    def test_rules_can_be_fewer(self):
        found = self.json("strategy", TROLL, "--rules", 3)
        self.assertEqual(len(yaml.safe_load(found["tactics"]["knight"])), 3)
        self.assertGreater(found["distilled"]["win"], 0.45)

    def test_a_boss_is_distilled_too(self):
        found = self.json("strategy", TROLL, "--best", "troll", "--distill")
        self.assertEqual(found["side"], "monsters")
        self.assertAlmostEqual(found["written"]["win"], 0.273259373417, 9)
        self.assertAlmostEqual(found["distilled"]["win"], found["best"]["win"], delta=0.01)

    def test_awkward_names_stay_names(self):
        fight = self.write("awkward.yaml", AWKWARD)
        found = self.json("strategy", fight, "--distill")
        self.assertIsNone(found["written"])
        self.assertAlmostEqual(self.win_with(AWKWARD, self.skirmish("strategy", fight, "--distill").out),
                               found["distilled"]["win"], 9)
        rows = list(csv.DictReader(io.StringIO(self.skirmish("strategy", fight, "--csv").out)))
        self.assertEqual({row["action"] for row in rows}, {"'=1+1", "cut, thrust: #1", "random"})

    def test_a_large_fight_uses_the_search_player_and_says_so(self):
        flags = "--memory", "20K", "--effort", 1, "--fights", 10000
        printed = self.skirmish("strategy", TROLL, *flags, "--distill", "--threads", 3).out
        self.assertIn("too large to solve", printed)
        self.assertIn("; potion is worth", " ".join(printed.split()))
        self.assertGreater(self.win_with(TROLL.read_text(), printed), 0.43)
        self.assertEqual(printed, self.skirmish("strategy", TROLL, *flags, "--distill", "--threads", 1).out)
        self.assertIn("a sample of its states", self.skirmish("strategy", TROLL, *flags, "--csv").err)

    def test_a_fight_without_choices(self):
        self.assertIn("never a choice", self.skirmish("strategy", "-", "--distill", stdin=MIRROR).out)
        self.assertIsNone(self.json("strategy", "-", stdin=MIRROR)["opening"])

    def test_waiting_is_no_strategy(self):
        found = self.json("strategy", "-", "--distill", stdin=WAITING)
        self.assertAlmostEqual(found["distilled"]["win"], 0.5, 9)
        self.assertEqual([action["best"] for action in found["actions"]], ["sometimes", "always", "never"])

    def test_distilled_rules_do_not_count_on_winning_a_tie_between_targets(self):
        found = self.json("strategy", "-", "--distill", stdin=TWINS)
        self.assertAlmostEqual(found["distilled"]["win"], 1, 9)
        self.assertIn("target == twin_1", found["tactics"]["hero"])

    def test_refusals(self):
        self.refuses("strategy", TROLL, "--for", "knigt", saying="knight")
        self.refuses("strategy", TROLL, "--csv", "--distill", saying="--distill")
        self.refuses("strategy", TROLL, "--rules", 21, saying="--rules")
        self.refuses("strategy", TROLL, "--exact", "--memory", "20K", saying="hp", status=3)
        self.refuses("strategy", "-", "--for", "imp", stdin=MIRROR, saying="both sides")


if __name__ == "__main__":
    unittest.main()
