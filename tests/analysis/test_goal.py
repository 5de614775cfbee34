"""Every result follows the goal, and shows waves, mixes and the bounds on its figures."""
import csv
import io
import unittest

from harness import ProgramTest

# The hero can win surely for 4 hp, or for nothing half the time. The goal prefers the gamble from prize 9 on.
CHOICE = """
params: {prize: 20}
goal: won * (if hero.hp == 5 then prize else 4)
actions:
  pay: {damage: 1, after: self.hp -= 4}
  gamble: {hit: self.luck, damage: 1}
  crush: {damage: 5}
fighters:
  hero: {stats: {hp: 5, luck: 50%}, actions: [pay, gamble]}
  ogre: {stats: {hp: 1}, actions: [crush]}
heroes: hero
monsters: ogre
measures: {left: hero.hp}
expect: [{goal: [9, 11]}, {set: {prize: 2}, goal: [9, 11]}]
"""

# Each wave costs the hero 1 hp half the time.
RUN = """
actions: {jab: {hit: 50%, damage: 1}, slay: {damage: 1}}
fighters:
  hero: {stats: {hp: 2, speed: 0}, actions: [slay]}
  rat: {stats: {hp: 1, speed: 1}, actions: [jab]}
  bat: {like: rat}
order: self.speed
heroes: hero
waves: [{times: 3, one_of: [[rat], [bat]]}]
measures: {hp: hero.hp}
"""

# The caller wins by matching the hider's face, but a match of tails counts only one time in three.
PENNIES = """
choose: at_round_start
max_rounds: 1
actions:
  heads: {target: self, do: self.face = 1}
  tails: {target: self, do: self.face = if chance(self.aim) then 2 else 3}
fighters:
  caller: {stats: {hp: 1, face: 0, aim: 1 / 3}, actions: [heads, tails]}
  hider: {like: caller, stats: {aim: 1}}
heroes: caller
monsters: hider
win_if: hider.face > 0 and caller.face == hider.face
"""
SAMPLED = ("--simulate", "--fights", 2000)


class Results(ProgramTest):
    def assert_shards_agree(self, *words):
        for shard in (1, 2):
            self.skirmish(*words, "--shard", f"{shard}/2", "-o", f"{shard}.shard")
        for layout in ([], ["--json"], ["--csv"]):
            self.assertEqual(self.skirmish("merge", "1.shard", "2.shard", *layout).out,
                             self.skirmish(*words, *layout).out)


class Goal(Results):
    def setUp(self):
        super().setUp()
        self.fight = self.write("choice.yaml", CHOICE)

    def test_odds_have_it_in_each_layout_and_a_flag_replaces_it(self):
        answer = self.json("odds", self.fight)
        self.assertEqual((answer["goal"]["mean"], answer["win"]), (10, 0.5))
        self.assertIn("The goal averages 10.00: won * (if", self.skirmish("odds", self.fight).out)
        self.assertRegex(self.skirmish("odds", self.fight, *SAMPLED).out, r"averages (9|10)\.\d\d ±0\.4\d:")
        self.assertRegex(self.skirmish("odds", self.fight, "--csv").out, r",goal\n.*,10\n")
        self.assertIn("The goal averages 10.00", self.skirmish("report", self.fight, "--fights", 100).out)
        self.assertEqual(self.json("odds", self.fight, "--goal", "won * 3")["goal"]["mean"], 3)
        self.refuses("odds", self.fight, "--goal", "wno", saying="`won`")

    def test_a_sweep_charts_it_and_a_tuning_meets_it(self):
        words = ("sweep", self.fight, "--vary", "prize=2,6,10,14")
        self.assertEqual(self.json(*words)["figure"], "goal")
        for more in ([], ["--only-win"]):
            rows = csv.DictReader(io.StringIO(self.skirmish(*words, *more, "--csv").out))
            self.assertEqual([(row["win"], row["goal"]) for row in rows],
                             [("1", "4"), ("1", "4"), ("0.5", "5"), ("0.5", "7")])
        tuned = self.json("tune", self.fight, "--vary", "prize=1..99", "--target", "goal>=30")
        self.assertEqual((tuned["values"], tuned["goal"]["mean"]), ({"prize": 60}, 30))

    def test_compare_check_and_worth_follow_it(self):
        words = ("compare", self.fight, "--versus", "prize=30")
        self.assertEqual(self.json(*words)["goal"]["change"], 5)
        self.assertIn("The heroes do better in B", self.skirmish(*words).out)
        low, high = self.json(*words, *SAMPLED)["goal"]["interval"]
        self.assertTrue(4.5 < low < 5 < high < 5.5)
        for more in ((), SAMPLED):
            ranges = self.json("check", self.fight, *more, status=1)["files"][0]["ranges"]
            self.assertEqual([entry["judgement"] for entry in ranges], ["ok", "too low"])
        worths = self.json("odds", self.fight, "--details", "--fights", 100)["details"]["worth"]
        self.assertAlmostEqual({worth["stat"]: worth["change"] for worth in worths}["hero.luck"], 0.2)

    def test_a_measure_of_the_same_name_stays_apart(self):
        fight = self.write("named.yaml", CHOICE.replace("left:", "goal:"))
        point = self.json("sweep", fight, "--vary", "prize=20")["points"][0]
        self.assertEqual((point["goal"]["mean"], point["measures"]), (10, {"goal": {"mean": 2.5}}))

    def test_shards_carry_it(self):
        self.assert_shards_agree("odds", self.fight, *SAMPLED)
        self.assert_shards_agree("sweep", self.fight, "--vary", "prize=2..14:4")


class Waves(Results):
    def test_each_wave_has_its_chance_and_its_measures(self):
        fight = self.write("run.yaml", RUN)
        waves = self.json("odds", fight)["waves"]
        self.assertEqual([wave["reached"] for wave in waves], [1, 1, 0.75])
        self.assertAlmostEqual(waves[2]["measures"]["hp"]["mean"], 4 / 3)
        text = self.skirmish("odds", fight).out
        self.assertIn("hero against 3 waves drawn from rat, bat", text)
        self.assertRegex(text, r"wave +reached +hp\n +1 +100% +2\.00\n"
                               r" +2 +100% +1\.50\n +3 +75\.00% +1\.33\n")
        self.assertNotIn("rat_1", text)
        self.assertIn("<td>3</td><td>75.00%</td><td>1.33</td>",
                      self.skirmish("report", fight, "--fights", 100).out)
        self.assert_shards_agree("odds", fight, *SAMPLED)


class Mixes(Results):
    def test_the_opening_is_a_mix(self):
        fight = self.write("pennies.yaml", PENNIES)
        mix = self.json("odds", fight)["opening"]["mix"]
        self.assertEqual([(move["action"], round(move["chance"], 9)) for move in mix],
                         [("tails", 0.75), ("heads", 0.25)])
        self.assertIn("caller mixes tails (75.0%) and heads (25.0%)", self.skirmish("odds", fight).out)

    def test_two_learned_sides_claim_no_interval(self):
        words = (self.write("pennies.yaml", PENNIES), "--search", "--effort", 1, "--fights", 200)
        for command in (["odds"], ["sweep", "--vary", "caller.hp=1"]):
            text = " ".join(self.skirmish(*command, *words).out.split())
            self.assertIn("perfect play may give quite another figure", text)
            self.assertNotRegex(text, "confidence|known to within")


if __name__ == "__main__":
    unittest.main()
