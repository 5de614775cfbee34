"""`sweep`, `tune` and `matchups`."""
import csv
import io
import math
import unittest

from balance_fights import HOSTILE_NAMES, RACE, hostile, one_throw, race_win
from harness import SANITIZED, ProgramTest


class Sweep(ProgramTest):
    def setUp(self):
        super().setUp()
        self.race = self.write("race.yaml", RACE)

    def rows(self, *words, **options):
        return list(csv.DictReader(io.StringIO(self.skirmish("sweep", *words, "--csv", **options).out)))

    def test_a_grid_has_the_stated_columns_and_the_last_axis_fastest(self):
        rows = self.rows(self.race, "--vary", "n=1..3", "--vary", "hero.aim=10%,90%")
        self.assertEqual(list(rows[0]), "n hero.aim win loss draw rounds method error".split())
        points = [(hits, aim) for hits in (1, 2, 3) for aim in (0.1, 0.9)]
        self.assertEqual([(int(row["n"]), float(row["hero.aim"])) for row in rows], points)
        for row, point in zip(rows, points):
            self.assertAlmostEqual(float(row["win"]), race_win(*point), 9)

    def test_text_in_a_file_named_for_another_layout_gets_a_warning(self):
        words = ("sweep", self.race, "--vary", "n=1..2", "-o", "out.csv")
        self.assertIn("add --csv", self.skirmish(*words).err)
        self.assertEqual(self.skirmish(*words, "--csv").err, "")

    def test_ranges_as_people_write_them(self):
        fight = self.write("fight.json", one_throw("50%"))
        for text, values in {"1..7:3": "1 4 7", "1..6:3": "1 4", "3..1": "3 2 1", "-1..1": "-1 0 1", "5": "5",
                             "0.1..0.3": "0.1 0.2 0.3", "8%..10%": "0.08 0.09 0.1", " 1 .. 2 ": "1 2",
                             "0..1:0.5": "0 0.5 1", "0..20%:10%": "0 0.1 0.2", "4, 2": "4 2"}.items():
            self.assertEqual(" ".join(row["x"] for row in self.rows(fight, "--vary", f"x={text}")), values,
                             text)

    def test_faulty_ranges_are_refused_before_any_output(self):
        for text, saying in {
                "n": "NAME=A..B",
                "n=1..": "two dots",
                "n=1...5": "two dots",
                "n=1..5:0": "step",
                "n=10-20": "neither",
                "n=1,,2": "missing",
                "n=5..50%": "%",
                "m=1..2": "`m`"
        }.items():
            self.assertEqual(self.refuses("sweep", self.race, "--csv", "--vary", text, saying=saying).out, "")
        self.refuses("sweep", self.race, "--vary", "n=1..2", "--vary", "N=3..4", saying="twice")
        self.refuses("sweep", self.race, "--vary", "n=1..2", "--chart", "lfet", saying="`left`")

    def test_a_million_points_is_the_limit(self):
        words = ("sweep", self.race, "--vary", "n=1..1000", "--shard", "1/1000000", "--vary")
        self.skirmish(*words, "hero.hp=1..1000")
        self.refuses(*words, "hero.hp=1..1001", saying="1,000,000", status=3)

    def test_an_actions_row_and_a_count_of_fighters_can_vary(self):
        rows = self.rows(self.race, "--set", "n=2", "--vary", "jab.damage=1,d1+1")
        self.assertEqual([row["jab.damage"] for row in rows], ["1", "d1+1"])
        self.assertAlmostEqual(float(rows[1]["win"]), race_win(1), 9)
        rows = self.rows(self.write("crowd.json", one_throw(1, monsters=["ogre x x"])), "--vary", "x=1..2")
        self.assertEqual([row["win"] for row in rows], ["1", "0"])

    def test_a_failed_point_is_named_and_the_rest_are_kept(self):
        fight = self.write("fight.json", one_throw("0.1 / abs(x - 2)"))
        result = self.refuses("sweep", fight, "--vary", "x=1..4", "--csv", "-o", "out.csv", saying="x=2")
        self.assertIn("zero", result.err)
        rows = list(csv.DictReader(io.StringIO((self.folder / "out.csv").read_text())))
        self.assertEqual([(row["win"], row["method"]) for row in rows],
                         [("0.1", "exact"), ("", "failed"), ("0.1", "exact"), ("0.05", "exact")])

    def test_the_steepest_step_is_marked(self):
        fight = self.write("fight.json", one_throw("x / 100 + (x >= 7) / 2 + y / 1000"))
        steepest = self.json("sweep", fight, "--vary", "x=1..10")["breakpoints"][0]
        self.assertEqual((steepest["from"], steepest["to"]), (6, 7))
        self.assertAlmostEqual(steepest["change"], 0.51)
        self.assertRegex(self.skirmish("sweep", fight, "--vary", "x=1..10").out, r"7 +57\.00% .*\*\n")
        self.assertRegex(
            self.skirmish("sweep", fight, "--vary", "x=1..10", "--vary", "y=0,20").out, r"7 +\*57 +\*?59\n")

    def test_a_straight_line_has_no_breakpoints(self):
        fight = self.write("fight.json", one_throw("min(1, x * (y + 1) / 100)"))
        for words in (["x=1..20"], ["x=1..9", "y=0..5"], ["x=1,2,7,30"]):
            vary = [f"--vary={word}" for word in words]
            self.assertEqual(self.json("sweep", fight, *vary)["breakpoints"], [])
        noisy = self.json("sweep", fight, "--vary=x=10..90:10", "--simulate", "--fights", 2000)
        self.assertEqual(noisy["breakpoints"], [])
        bent = self.json("sweep", fight, "--vary=x=60..140:10")["breakpoints"]
        self.assertEqual([step["to"] for step in bent], [100])

    def test_charts_fit_80_columns(self):
        fight = self.write("fight.json", one_throw("(x + y) / 400"))
        for words in (["x=1..200"], ["x=1..3", "y=1..40"], ["x=1..3",
                                                            "y=1..200"], ["x=1,2", "y=1,2", "hero.hp=1,2"]):
            text = self.skirmish("sweep", fight, *(f"--vary={word}" for word in words)).out
            self.assertLessEqual(max(map(len, text.splitlines())), 80, text)

    def test_sampled_points_are_marked_share_their_dice_and_ignore_threads(self):
        words = (self.write("fight.json",
                            one_throw("x / 1000")), "--vary", "x=500..540", "--simulate", "--fights", 500)
        rows = self.rows(*words, "--threads", 1)
        wins = [float(row["win"]) for row in rows]
        self.assertEqual(wins, sorted(wins))
        self.assertLess(wins[0], wins[-1])
        self.assertEqual(rows, self.rows(*words, "--threads", 6))
        self.assertIn("~5", self.skirmish("sweep", *words).out)

    @unittest.skipIf(SANITIZED, "sanitizers hold on to freed memory")
    def test_memory_does_not_grow_with_the_points(self):
        fight = self.write("fight.json", one_throw("50%"))
        text = self.skirmish("sweep", fight, "--vary", "x=1..150", "--vary", "y=1..100", "--threads", 1,
                             memory=48 << 20).out
        self.assertIn("15,000 points, all exact", text)


class Tune(ProgramTest):
    def tune(self, chance, vary, target, *more, status=0):
        return self.json("tune", self.write("fight.json", one_throw(chance)), "--vary", vary, "--target",
                         target, *more, status=status)

    def test_a_monotone_thousand_takes_about_a_dozen_solves(self):
        for chance, target, value in (("x / 1000", "win=71.24%", 712), ("x / 1000", "win>=71.24%", 713),
                                      ("x / 1000", "win<=71.24%", 712), ("1 - x / 1000", "win >= 0.3", 700),
                                      ("x / 1000", "LOSS<=30%", 700), ("x / 1000", "win=100%", 1000)):
            answer = self.tune(chance, "x=1..1000", target)
            self.assertEqual(answer["values"], {"x": value}, target)
            self.assertLessEqual(answer["solves"], 14)
            self.assertEqual([near["values"]["x"] for near in answer["neighbours"]],
                             [near for near in (value - 1, value + 1) if near <= 1000])

    def test_on_steps_the_edge_is_given(self):
        self.assertEqual(self.tune("floor(x / 100) / 10", "x=1..1000", "win>=45%")["values"], {"x": 500})
        self.assertEqual(self.tune("floor(x / 100) / 10", "x=1..1000", "win=41%")["values"], {"x": 499})

    def test_a_hump_and_a_spike_are_found(self):
        hump = self.tune("1 - abs(x - 400) / 600", "x=1..1000", "win>=90%")
        self.assertIn(hump["values"]["x"], (340, 460))
        self.assertEqual((hump["monotone"], hump["crossings"]), (False, 2))
        self.assertEqual(
            self.tune("if x == 333 then 90% else 10%", "x=1..1000", "win>=50%")["values"], {"x": 333})

    def test_a_short_range_is_tried_whole(self):
        self.assertEqual(
            self.tune("if x == 3 then 55% else x / 10", "x=1..10", "win=55%")["values"], {"x": 3})

    def test_out_of_reach_gives_the_nearest_and_status_1(self):
        for target, value in (("win>=90%", 50), ("win=51%", 50), ("win=0.5%", 1), ("win<=0", 1)):
            answer = self.tune("x / 100", "x=1..50", target, status=1)
            self.assertEqual((answer["met"], answer["values"]), (False, {"x": value}))
        text = self.skirmish("tune", "fight.json", "--vary", "x=1..50", "--target", "win=51%", status=1).out
        self.assertIn("No value in the range reaches win = 51%", text)

    def test_when_all_values_meet_it_the_nearest_is_given(self):
        self.assertEqual(self.tune("x / 100", "x=20..50", "win>=10%")["values"], {"x": 20})

    def test_values_that_fail_are_passed_over(self):
        self.assertEqual(self.tune("sqrt(x) / 100", "x=-5000..5000", "win=30%")["values"], {"x": 900})
        self.refuses("tune", "fight.json", "--vary", "x=-9..-1", "--target", "win=30%", saying="x=-9")

    def test_rounds_and_measures(self):
        race = self.write("race.yaml", RACE)
        points = self.json("sweep", race, "--vary", "n=1..30")["points"]
        short = [point["values"] for point in points if point["rounds"]["mean"] <= 4]
        self.assertEqual(
            self.json("tune", race, "--vary", "n=1..30", "--target", "rounds<=4")["values"], short[-1])
        nearest = min(points, key=lambda point: abs(point["measures"]["left"]["mean"] - 9))
        self.assertEqual(
            self.json("tune", race, "--vary", "n=1..30", "--target", "left=9")["values"], nearest["values"])

    def test_a_sampled_answer_admits_its_rivals(self):
        words = ("tune", self.write("fight.json", one_throw("x / 100")), "--vary", "x=1..99", "--target",
                 "win=50%")
        self.assertIn("within noise", self.skirmish(*words, "--simulate", "--fights", 100).out)
        self.assertNotIn("within noise", self.skirmish(*words).out)

    def test_csv_says_whether_the_target_was_met(self):
        words = ("tune", self.write("fight.json", one_throw("x / 100")), "--vary", "x=1..50", "--csv")
        for target, status, met in (("win=20%", 0, "true"), ("win=90%", 1, "false")):
            rows = csv.DictReader(io.StringIO(self.skirmish(*words, "--target", target, status=status).out))
            self.assertEqual([row["met"] for row in rows], [met])

    def test_unfinished_fights_meet_no_target(self):
        words = ("tune", self.write("race.yaml", RACE), "--set", "ogre.aim=0", "--simulate", "--fights", 200,
                 "--max-turns", 40, "--vary")
        for target in ("win<=5%", "win=0", "draw>=90%", "loss<=1%"):
            answer = self.json(*words, "n=50,60", "--target", target, status=1)
            self.assertEqual((answer["met"], answer["undecided"]), (False, True), target)
        self.refuses(*words, "n=50,60", "--target", "rounds<=99", saying="--max-turns", status=3)
        self.assertIn("unfinished", self.skirmish(*words, "n=10,11", "--target", "rounds<=99", status=1).out)
        self.assertTrue(self.json(*words, "n=10,11", "--target", "win>=20%")["met"])

    def test_faulty_targets(self):
        race = self.write("race.yaml", RACE)
        for target, saying in {
                "win": "quotes",
                "win=70": "70%",
                "wni=5%": "`win`",
                "win=high": "number"
        }.items():
            self.refuses("tune", race, "--vary", "n=1..3", "--target", target, saying=saying)


class Matchups(ProgramTest):
    def test_each_pair_meets_from_both_sides_and_elo_fits(self):
        answer = self.json("matchups", self.write("race.yaml", RACE), "--set", "n=1")
        wins = {(pair["hero"], pair["monster"]): pair["win"] for pair in answer["matchups"]}
        self.assertAlmostEqual(wins["hero", "ogre"], race_win(1), 9)
        self.assertAlmostEqual(wins["ogre", "hero"], race_win(1, 0.2, 0.5), 9)
        score = (wins["hero", "ogre"] + 1 - wins["ogre", "hero"]) / 2
        first, second = answer["ratings"]
        self.assertEqual((first["fighter"], first["rank"]), ("hero", "gold"))
        self.assertAlmostEqual(first["elo"] - second["elo"], 400 * math.log10(score / (1 - score)), delta=2)

    def test_fighters_can_be_named_and_templates_are_left_out(self):
        fight = self.write("race.yaml",
                           RACE.replace("heroes:", "  base: {stats: {aim: 1}}\n  imp: {like: hero}\nheroes:"))
        self.assertIn("`base` is left out", self.skirmish("matchups", fight).err)
        self.assertEqual([rating["elo"] for rating in self.json("matchups", fight, "imp", "Hero")["ratings"]],
                         [1500, 1500])
        self.refuses("matchups", fight, "imp", "orge", saying="`ogre`")
        self.refuses("matchups", fight, "--heroes", "imp", saying="no sides to swap")

    def test_names_stay_text_in_a_spreadsheet(self):
        fight = self.write("fight.json", hostile())
        rows = list(csv.reader(io.StringIO(self.skirmish("matchups", fight, "--csv").out)))
        self.assertEqual([len(row) for row in rows], [8] * 13)
        self.assertFalse([cell for row in rows for cell in row if cell[0] in "=+-@"])
        self.assertEqual({rating["fighter"]
                          for rating in self.json("matchups", fight)["ratings"]}, set(HOSTILE_NAMES))


if __name__ == "__main__":
    unittest.main()
