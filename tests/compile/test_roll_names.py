"""A lone roll is compiled inside a stand-in fight, of which its user must see nothing."""
import unittest

from harness import ProgramTest


class RollNames(ProgramTest):
    def test_a_given_name_beats_the_names_of_fighters(self):
        self.assertEqual(self.json("roll", "d2 * a + b", "--set", "a=10", "--set", "b=1")["mean"], 16)

    def test_an_unknown_name_is_told_without_the_stand_in(self):
        told = self.refuses("roll", "d6 + x", saying="error: unknown name `x`").err
        self.assertIn("Give the name a value", told)


if __name__ == "__main__":
    unittest.main()
