"""The game master's verdict, on a throw that drops the hero one time in four."""
import unittest

from balance_fights import one_throw
from harness import ProgramTest

MEASURES = {"drops": "hero.hp == 0", "dies": "(hero.hp == 0) / 2", "hp_spent": "1 - hero.hp", "xp": 3900,
            "adjusted_xp": 5850, "xp_rating": 3, "other": 7}


class Encounter(ProgramTest):
    def setUp(self):
        super().setUp()
        self.fight = self.write("fight.json", one_throw("75%", measures=MEASURES))

    def test_the_verdict_stands_in_place_of_its_measures(self):
        text = self.skirmish("odds", self.fight).out
        self.assertRegex(text, r"someone drops +25\.0%\n +someone dies +12\.5%\n +all fall +25\.0%\n"
                               r" +hp spent +25%\n +by the book +hard +3,900 XP, 5,850 adjusted\n")
        self.assertRegex(text, r"measure +mean +in a win\n +other +7\.00 +7\.00\n$")
        self.assertIn("someone dies</td><td>12.5%", self.skirmish("report", self.fight).out)

    def test_json_has_the_same_figures(self):
        encounter = self.json("odds", self.fight)["encounter"]
        self.assertEqual(encounter, {"drops": 0.25, "dies": 0.125, "falls": 0.25, "hp_spent": 0.25,
                                     "slots_spent": None, "rating": "hard", "xp": 3900, "adjusted_xp": 5850,
                                     "measures": list(MEASURES)[:-1]})

    def test_a_sampled_chance_shows_its_noise(self):
        text = self.skirmish("odds", self.fight, "--simulate", "--fights", 7500).out
        self.assertRegex(text, r"someone drops +2[3-6]\.\d% +±1\.0\n")

    def test_other_fights_keep_their_measures(self):
        fight = self.write("plain.json", one_throw("75%", measures={"drops": 1, "xp": 2}))
        self.assertRegex(self.skirmish("odds", fight).out, r"drops +1\.00 +1\.00\n +xp +2\.00")


if __name__ == "__main__":
    unittest.main()
