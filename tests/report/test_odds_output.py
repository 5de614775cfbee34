"""What `odds` prints, with and without --details, and what `compare` does."""
import csv
import io
import re
import unittest

from balance_fights import RACE, hostile, one_throw, race_win
from harness import ProgramTest

# The hero can never win, which no horizon on its growing counter can show.
COUNTER = """\
actions:
  count: {do: "self.count += 1; if self.count < 0 { hider.hp = 0 }"}
fighters:
  caller: {stats: {hp: 1, count: 0}, actions: count}
  hider: {stats: {hp: 1}, actions: wait}
heroes: caller
monsters: hider
"""


class Odds(ProgramTest):
    def test_text_gives_the_outcomes_the_method_and_the_figures(self):
        text = self.skirmish("odds", self.write("race.yaml", RACE)).out
        for pattern in (r"^A race\nhero against ogre\n", r"win +55\.56% +█", r"loss +44\.44% +█",
                        r"draw +0%\n", r"Exact: solved over \d+ states", r"hero +55\.56%",
                        r"left +0\.61 +0\.00"):
            self.assertRegex(text, pattern)

    def test_only_a_certain_chance_reads_0_or_100(self):
        fight = self.write("fight.json", one_throw("x"))
        for words in ([], ["--only-win"]):
            self.assertRegex(self.skirmish("odds", fight, *words).out, r"win +100%")
        self.assertRegex(self.skirmish("odds", fight, "--set", "x=1-1e-7", "--only-win").out, ">99.99%")
        self.assertRegex(
            self.skirmish("odds", fight, "--set", "x=1-1e-7").out, r"win +>99\.99%.*\n +loss +<0\.01%")
        sampled = self.skirmish("odds", fight, "--simulate", "--fights", 100).out
        self.assertRegex(sampled, r"win +>96\.30%.*\n +loss +<3\.70%")

    def test_perfect_play_names_its_opening(self):
        answer = self.json("odds", "troll-bridge", "--best", "heroes")
        self.assertIn(f"Best opening: knight uses {answer['opening']['action']}",
                      self.skirmish("odds", "troll-bridge", "--best", "heroes").out)

    def test_a_wide_bound_leads_with_its_range(self):
        fight = self.write("counter.yaml", COUNTER)
        for command in ("odds", "report"):
            shown = self.skirmish(command, fight, "--exact", "--memory", "4M").out
            text = " ".join(re.sub(r"</?b>", "", shown).split())
            self.assertRegex(text, r"heroes win 0% to 100% of fights\..* keeps growing")
        text = self.skirmish("odds", fight, "--exact", "--memory", "4M").out
        self.assertLess(text.index("0% to 100%"), text.index("  win "))

    def test_a_wide_bound_is_not_judged_by_its_low_end(self):
        fight = self.write("counter.yaml", COUNTER + "expect: [{win: [0, 5%]}, {win: [0, 1]}]\n")
        words = (fight, "--exact", "--memory", "4M")
        ranges = self.json("check", *words, status=1)["files"][0]["ranges"]
        self.assertEqual([entry["judgement"] for entry in ranges], ["undecided", "ok"])
        text = self.skirmish("tune", *words, "--vary", "caller.hp=1", "--target", "win<=5%", status=1).out
        self.assertRegex(text, r"known to reach win <= 5%: wide bounds(.|\n)* 1 +0% to 100%")

    def test_a_mean_that_does_not_settle_shows_that(self):
        fight = self.write("race.yaml", RACE.replace("left: ogre.hp", "left: 2 ^ round"))
        words = (fight, "--set", "n=1", "--set", "hero.aim=30%")
        self.assertRegex(self.skirmish("odds", *words).out, r"left +\S+ ±")
        self.assertIn("error", self.json("odds", *words)["measures"]["left"])
        self.skirmish("sweep", *words, "--vary", "hero.hp=1", "--chart", "left", "--shard", "1/1", "-o", "1")
        self.assertIn("±", self.skirmish("merge", "1").out)

    def test_a_change_in_a_chance_is_at_most_100_points(self):
        fight = self.write("counter.yaml", COUNTER)
        text = self.skirmish("compare", fight, "--versus", "caller.hp=2", "--exact", "--memory", "4M").out
        self.assertRegex(text, r"win .* -100\.00 to \+100\.00")
        self.assertNotIn("noise", text)

    def test_a_note_is_a_sentence(self):
        text = self.skirmish("odds", "troll-bridge", "--memory", "1K", "--fights", 100).out
        self.assertRegex(text, r"Note: this fight is too large[^:]*\.\nThe fight lasts")

    def test_a_side_can_be_swapped(self):
        race = self.write("race.yaml", RACE.replace("left: ogre.hp", "left: round"))
        swapped = self.json("odds", race, "--heroes", "ogre", "--monsters", "hero", "--set", "n=1")
        self.assertAlmostEqual(swapped["win"], race_win(1, 0.2, 0.5), 9)
        for words in (["--monsters", " ogre x2 ,hero"], ["--monsters", "ogre x2", "--monsters=hero"]):
            self.assertIn("hero against ogre x2 and hero", self.skirmish("odds", race, *words).out)
        forms = self.write("forms.yaml", race.read_text().replace(
            "heroes:", "  Ogre, Big Form: {like: ogre}\nheroes:"))
        self.assertIn("against ogre and Ogre, Big Form x2",
                      self.skirmish("odds", forms, "--monsters", "ogre, Ogre, Big Form x2").out)
        self.refuses("odds", race, "--monsters", "orge", saying="`ogre`")
        self.refuses("sweep", race, "--vary", "n=1,2", "--heroes", "hero,,ogre", saying="commas")

    def test_what_is_certain_or_rare_reads_so_everywhere(self):
        fight = self.write("fight.json", one_throw("x / 2", measures={"rare": "(hero.hp > 0) / 1000"}))
        grid = ("sweep", fight, "--vary", "y=0,1", "--vary", "x=0..2")
        self.assertRegex(self.skirmish(*grid).out, r"1 +0 +50 +100\n")
        self.assertRegex(self.skirmish(*grid, "--chart", "rare").out, r"1 +0.0 +0.0005 +0.001\n")
        self.assertRegex(self.skirmish("odds", fight, "--details", "--set", "x=2").out, r"1 +100% +100%")
        self.assertRegex(self.skirmish("compare", fight, "--versus", "x=2").out, r"rare .* \+0.0005\n")
        self.assertRegex(self.skirmish("matchups", fight, "--set", "x=2").out, r"hero +100\n")

    def test_csv_is_one_row(self):
        (row, ) = csv.DictReader(
            io.StringIO(self.skirmish("odds", self.write("race.yaml", RACE), "--csv").out))
        self.assertAlmostEqual(float(row["win"]), race_win(), 12)
        self.assertEqual(row["method"], "exact")

    def test_unfinished_fights_get_a_warning(self):
        result = self.skirmish("odds", self.write("race.yaml", RACE), "--simulate", "--max-turns", 2)
        self.assertIn("--max-turns", result.err)
        self.assertIn("reached the limit on turns", result.out)

    def test_names_reach_no_terminal_raw(self):
        fight = self.write("fight.json", hostile())
        for words in (["odds"], ["odds",
                                 "--details"], ["matchups"], ["check"], ["compare", "--versus", "x=2"]):
            result = self.skirmish(*words, fight)
            self.assertNotIn("\033", result.out + result.err)


class Details(ProgramTest):
    def test_rounds_are_geometric(self):
        details = self.json("odds", self.write("race.yaml", RACE), "--set", "n=1", "--details")["details"]
        for share in details["rounds"]:
            self.assertAlmostEqual(share["chance"], 0.6 * 0.4 ** (share["value"] - 1), 9)
            self.assertAlmostEqual(share["win"], 0.5 * 0.4 ** (share["value"] - 1), 9)
        self.assertGreater(sum(share["chance"] for share in details["rounds"]), 0.9999)
        self.assertAlmostEqual(details["fighters"]["hero"]["actions"]["jab"]["uses"], 1 / 0.6, 3)

    def test_a_point_is_one_of_a_whole_stat_and_one_percent_of_a_chance(self):
        worths = self.json("odds", self.write("race.yaml", RACE), "--details")["details"]["worth"]
        changes = {worth["stat"]: worth["change"] for worth in worths}
        self.assertAlmostEqual(changes["ogre.hp"], race_win(hits=3) - race_win(), 9)
        self.assertAlmostEqual(changes["hero.aim"], race_win(aim=0.51) - race_win(), 9)
        self.assertAlmostEqual(changes["ogre.aim"], race_win(foe_aim=0.21) - race_win(), 9)
        self.assertEqual(list(changes), ["hero.hp", "ogre.hp", "ogre.aim", "hero.aim"])

    def test_a_block_leaves_the_damage_to_the_blow_and_a_riposte_has_its_own(self):
        fight = self.write("fight.yaml", """
            actions:
              blow: {damage: 3}
              block: {when: before_damage, target: self, do: amount -= 1}
              riposte: {when: after_damage, target: attacker, damage: 1}
            fighters:
              hero: {stats: {hp: 9}, actions: [blow]}
              ogre: {stats: {hp: 4}, actions: [wait, block, riposte], tactics: [block, riposte, wait]}
            heroes: hero
            monsters: ogre""")
        fighters = self.json("odds", fight, "--details", "--fights", 10)["details"]["fighters"]
        figures = {name: (action["uses"], action["damage"])
                   for fighter in fighters.values() for name, action in fighter["actions"].items()}
        self.assertEqual(figures, {"blow": (2, 4), "wait": (1, 0), "block": (2, 0), "riposte": (1, 1)})

    def test_a_crowd_is_summed_by_definition(self):
        fight = self.write("crowd.json", one_throw(0, monsters=["ogre x9"]))
        text = self.skirmish("odds", fight, "--details", "--set", "hero.hp=9", "--fights", 10).out
        self.assertRegex(text, r"hero +throw +1\.00 .*\n +ogre \(all\) +crush +9\.00 +9\.00 +100%")

    def test_a_stated_maximum_rises_with_its_stat(self):
        fight = self.write("race.yaml", RACE.replace("hp: n,", "hp: n, max_hp: n, unread: 3,"))
        changes = {
            worth["stat"]: worth["change"]
            for worth in self.json("odds", fight, "--details")["details"]["worth"]
        }
        self.assertAlmostEqual(changes["ogre.hp"], race_win(hits=3) - race_win(), 9)
        self.assertEqual(set(changes), {"hero.hp", "hero.aim", "ogre.hp", "ogre.aim"})

    def test_sampled_worth_encloses_the_truth_on_any_threads(self):
        words = ("odds", self.write("race.yaml", RACE), "--details", "--simulate", "--fights", 5000)
        answer = self.json(*words, "--threads", 1)
        self.assertEqual(answer, self.json(*words, "--threads", 5))
        low, high = next(worth["interval"] for worth in answer["details"]["worth"]
                         if worth["stat"] == "ogre.hp")
        self.assertTrue(low - 0.01 < race_win(hits=3) - race_win() < high + 0.01 < low + 0.04)

    def test_shares_of_damage_add_up(self):
        details = self.json("odds", "troll-bridge", "--details", "--fights", 1000)["details"]
        actions = details["fighters"]["knight"]["actions"].values()
        burning = details["other_damage"]["heroes"]
        total = sum(action["damage"] for action in actions) + burning
        self.assertGreater(burning, 5)
        self.assertAlmostEqual(sum(action["share"] for action in actions) + burning / total, 1)

    def test_fights_that_are_cut_off_are_owned_up_to(self):
        words = ("odds", self.write("race.yaml", RACE), "--details", "--simulate", "--fights", 500)
        self.assertNotIn("Left out", self.skirmish(*words).out)
        text = " ".join(self.skirmish(*words, "--max-turns", 4).out.split())
        self.assertIn("Left out are the", text)
        self.assertIn("count only up to the limit on turns", text)

    def test_csv_holds_the_distributions(self):
        text = self.skirmish("odds", self.write("race.yaml", RACE), "--details", "--csv").out
        chances = {row["item"]: float(row["value"]) for row in csv.DictReader(io.StringIO(text))
                   if (row["table"], row["subject"]) == ("chance", "left")}
        self.assertAlmostEqual(chances["0"], race_win(), 4)
        self.assertAlmostEqual(chances["2"], 0.1 / 0.6, 4)


class Compare(ProgramTest):
    def setUp(self):
        super().setUp()
        self.race = self.write("race.yaml", RACE)

    def test_solved_versions_differ_exactly(self):
        answer = self.json("compare", self.race, "--versus", "n=3", "--versus", "hero.aim=60%")
        self.assertAlmostEqual(answer["win"]["change"], race_win(3, 0.6) - race_win(), 9)
        self.assertTrue(answer["win"]["significant"])
        self.assertFalse(answer["draw"]["significant"])
        self.assertIn("B is harder", self.skirmish("compare", self.race, "--versus", "n=3").out)

    def test_measures_are_matched_by_name_and_set_reaches_both(self):
        other = self.write("other.yaml", RACE.replace("  left: ogre.hp", "  extra: 7\n  LEFT: ogre.hp + 1"))
        for method in ("--exact", "--simulate"):
            answer = self.json("compare", self.race, other, "--set", "n=4", method)
            self.assertEqual(list(answer["measures"]), ["left"])
            self.assertAlmostEqual(answer["measures"]["left"]["change"], 1)
            self.assertAlmostEqual(answer["win"]["b"], race_win(4), 2)
            self.assertEqual(answer["win"]["change"], 0)

    def test_paired_intervals_are_narrow_and_honest(self):
        truth = race_win(aim=0.52) - race_win()
        intervals = [
            self.json("compare", self.race, "--versus", "hero.aim=52%", "--simulate", "--fights", 4000,
                      "--seed", seed)["win"]["interval"] for seed in range(40)
        ]
        self.assertGreaterEqual(sum(low <= truth <= high for low, high in intervals), 35)
        unpaired_width = 2 * 1.96 * (2 * 0.25 / 4000) ** 0.5
        self.assertLess(max(high - low for low, high in intervals), unpaired_width / 2)

    def test_precision_is_that_of_the_change(self):
        words = ("compare", self.race, "--versus", "n=3", "--simulate", "--precision", "0.5%")
        answer = self.json(*words, "--threads", 1)
        low, high = answer["win"]["interval"]
        self.assertTrue(0.008 < high - low <= 0.01)
        self.assertEqual(answer, self.json(*words, "--threads", 7))

    def test_refusals(self):
        self.refuses("compare", self.race, saying="--versus")
        self.refuses("compare", self.race, "--versus", "m=1", saying="--versus m=1")


if __name__ == "__main__":
    unittest.main()
