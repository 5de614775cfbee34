"""Every threaded command gives the same bytes on one thread and on eight. CI runs this under TSan too."""
import unittest

from harness import ProgramTest

SAMPLE = ["--simulate", "--fights", "20000"]


class Threads(ProgramTest):
    def check(self, *words):
        one, eight = (self.skirmish(*words, "--threads", threads).out for threads in (1, 8))
        self.assertTrue(one)
        self.assertEqual(one, eight)

    def test_odds(self):
        self.check("odds", "tabletop-party", *SAMPLE, "--json")

    def test_odds_with_details_and_a_solved_strategy(self):
        self.check("odds", "troll-bridge", "--best", "heroes", *SAMPLE, "--details", "--json")

    def test_odds_with_the_search_player(self):
        self.check("odds", "troll-bridge", "--best", "heroes", "--search", "--effort", 1, "--fights", 5000,
                   "--json")

    def test_sweep(self):
        self.check("sweep", "troll-bridge", "--vary", "troll.hp=20..31", "--csv")
        self.check("sweep", "troll-bridge", "--vary", "troll.hp=20..22", *SAMPLE, "--csv")

    def test_tune(self):
        self.check("tune", "troll-bridge", "--vary", "troll.hp=60..140", "--target", "win=50%", "--json")

    def test_compare(self):
        self.check("compare", "troll-bridge", "--versus", "troll.hp=40", *SAMPLE, "--json")

    def test_matchups(self):
        self.check("matchups", "tabletop-party", "--simulate", "--fights", 2000, "--json")

    def test_strategy(self):
        self.check("strategy", "troll-bridge", "--set", "troll.hp=30", "--json")

    def test_report(self):
        self.check("report", "troll-bridge", "--vary", "troll.hp=20..23", "-o", "-")


if __name__ == "__main__":
    unittest.main()
