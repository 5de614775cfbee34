"""The `new` command and its templates."""
import unittest

from harness import ROOT, ProgramTest


class New(ProgramTest):
    def test_every_template_is_a_fair_fight_without_warnings(self):
        for path in (ROOT / "cli/templates").glob("*.yaml"):
            with self.subTest(path.stem):
                self.assertIn(path.stem, self.skirmish("new", "--help").out)
                self.skirmish("new", path.stem)
                self.assertEqual((self.folder / path.name).read_bytes(), path.read_bytes())
                self.assertEqual(self.skirmish("check", path.name).err, "")
                odds = self.json("odds", path.name, "--simulate", "--fights", 2000)
                # With a goal, the question is what a sure win costs.
                self.assertAlmostEqual(odds["win"], 0.9 if "\ngoal:" in path.read_text() else 0.6, delta=0.3)

    def test_the_default_is_a_duel(self):
        self.assertIn("skirmish odds duel.yaml", self.skirmish("new").out)
        self.assertEqual(self.json("odds", "duel.yaml")["method"], "exact")

    def test_overwrites_nothing(self):
        mine = self.write("duel.yaml", "my work")
        self.refuses("new", saying="already exists", status=4)
        self.refuses("new", "d20", "-o", mine, saying="already exists", status=4)
        self.assertEqual(mine.read_text(), "my work")

    def test_writes_where_it_is_told(self):
        self.skirmish("new", "jrpg", "-o", "boss.yaml")
        self.assertEqual(self.skirmish("new", "jrpg", "-o", "-").out, (self.folder / "boss.yaml").read_text())
        self.assertEqual([path.name for path in self.folder.iterdir()], ["boss.yaml"])
        self.refuses("new", "-o", "no/such/folder.yaml", saying="cannot write", status=4)

    def test_suggests_a_template(self):
        self.refuses("new", "jrgp", saying="`jrpg`")
        self.refuses("new", "boss.yaml", saying="-o FILE")


if __name__ == "__main__":
    unittest.main()
