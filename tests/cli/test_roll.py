"""`roll`."""
import csv
import io
import unittest

from harness import ProgramTest


class Roll(ProgramTest):
    def test_each_layout_has_the_whole_distribution(self):
        answer = self.json("roll", "2d2")
        self.assertEqual([tuple(row.values()) for row in answer["values"]],
                         [(2, 0.25, 1), (3, 0.5, 0.75), (4, 0.25, 0.25)])
        self.assertEqual(answer["mean"], 3)
        self.assertAlmostEqual(answer["deviation"], 0.5 ** 0.5)
        self.assertEqual(self.skirmish("roll", "d2", "--csv").out,
                         "value,chance,at_least\n1,0.5,1\n2,0.5,0.5\n")
        self.assertRegex(self.skirmish("roll", "2d2", "+", "1").out,
                         r"^2d2 \+ 1\nMean 4\.00, deviation 0\.71, from 3 to 5\.\n\n.*\n"
                         r" +3 +25\.00% +100% +█")

    def test_text_leaves_out_only_thin_tails_and_says_so(self):
        text = self.skirmish("roll", "30d6").out
        self.assertRegex(text, r"from 30 to 180(.|\n)*Not listed: \d+ values")
        self.assertNotIn("100%", text)

    def test_names_are_set_and_varied(self):
        self.assertAlmostEqual(self.json("roll", "d4 + k", "--set", "k=1", "--set", "k = 3")["mean"], 5.5)
        words = ("roll", "d20 + k >= ac", "--set", "k=5", "--set", "ac=1", "--vary", "ac=11..21:5")
        rows = list(csv.DictReader(io.StringIO(self.skirmish(*words, "--csv").out)))
        self.assertEqual([(row["ac"], round(float(row["mean"]), 9)) for row in rows],
                         [("11", 0.75), ("16", 0.5), ("21", 0.25)])
        self.assertRegex(self.skirmish(*words).out, r"16 +0\.5000 +0\.50 +█")
        points = self.json("roll", "dice(n, s)", "--vary", "n=1,2", "--vary", "s=4,6")["points"]
        self.assertEqual([round(point["mean"], 9) for point in points], [2.5, 3.5, 5, 7])

    def test_mistakes_are_named(self):
        self.assertIn("--set", self.refuses("roll", "d6 + bonus", saying="`bonus`").err)
        self.refuses("roll", "d6 + k", "--set", "k=d4", saying="NAME=NUMBER")
        self.refuses("roll", "d6 + k", "--vary", "k=1,d4", saying="not a number")
        self.refuses("roll", "d6 / k", "--vary", "k=-1..1", saying="k=0")
        self.refuses("roll", "d6 + k", "--vary", "k=1..10001", saying="10,000", status=3)


if __name__ == "__main__":
    unittest.main()
