"""Pools and compound rolls against counting every roll, by each way that the compiler has for them."""
import itertools
import unittest
from fractions import Fraction

from harness import ProgramTest

FIGHT = """max_rounds: 1
shared: {{total: 0}}
actions:
  roll:
    do: |
      {script}
fighters:
  ann: {{stats: {{hp: 1}}, actions: [roll]}}
  bob: {{stats: {{hp: 1}}, actions: [wait]}}
heroes: ann
monsters: bob
measures: {{total: shared.total}}
"""

# Reads past the end of the smaller pool, and reads each die twice.
PAIRING = ("let x = pool({left}, {sides}); let y = pool({right}, {sides}); let i = 0; "
           "repeat {left} {{ i += 1; "
           "shared.total += highest(x, {index}) * (highest(x, {index}) > highest(y, {index})) }}")


def hands(count, sides):
    return [sorted(roll, reverse=True) for roll in itertools.product(range(1, sides + 1), repeat=count)]


class Pools(ProgramTest):
    def mean(self, script, *flags):
        fight = self.write("pool.yaml", FIGHT.format(script=script))
        return self.json("odds", fight, "--threads", 1, *flags)["measures"]["total"]["mean"]

    def test_pairing_off_is_the_same_drawn_lazily_in_full_or_sampled(self):
        totals = [sum(mine * (mine > theirs) for mine, theirs in zip(x, y + [0]))
                  for x in hands(4, 4) for y in hands(3, 4)]
        wanted = float(Fraction(sum(totals), len(totals)))
        lazy, full = (PAIRING.format(left=4, right=3, sides=4, index=index) for index in ("i", "i + 0"))
        self.assertAlmostEqual(self.mean(lazy, "--exact"), wanted, 12)
        self.assertAlmostEqual(self.mean(full, "--exact"), wanted, 12)
        self.assertAlmostEqual(self.mean(lazy, "--simulate", "--fights", 20000), wanted, delta=0.15)

    def test_pairing_off_takes_the_lazy_way(self):
        """In full, these would be ten billion pairs of hands."""
        script = PAIRING.format(left=12, right=12, sides=8, index="i").replace("shared.total +=", "let won =")
        self.assertEqual(self.mean(script, "--exact", "--memory", "64M"), 0)

    def test_an_index_that_goes_back_reads_the_same_hand(self):
        script = "let x = pool(3, 4); let i = 3; repeat 3 { shared.total += i * highest(x, i); i -= 1 }"
        wanted = sum(hand[0] + 2 * hand[1] + 3 * hand[2] for hand in hands(3, 4)) / 4 ** 3
        self.assertAlmostEqual(self.mean(script, "--exact"), wanted, 12)

    def test_a_pool_of_several_words_keeps_its_order(self):
        """A word holds 33 d2. The 40th highest of 80 is a 2 if at least 40 are."""
        ways = [1]
        for _ in range(80):
            ways = [one + other for one, other in zip([0] + ways, ways + [0])]
        script = "let x = pool(80, 2); shared.total = highest(x, 40) + 10 * successes(x, 2)"
        self.assertAlmostEqual(self.mean(script, "--exact"), 1 + sum(ways[40:]) / 2 ** 80 + 400, 9)

    def test_a_compound_roll_follows_each_of_its_inputs(self):
        """The solver keeps its distribution for each value of what it reads: here a local and a stat."""
        script = "repeat 2 { let sides = d2 + 1; shared.total += max(dice(1, sides), d3 + shared.total) }"
        total = 0
        for sides, later in itertools.product((2, 3), repeat=2):
            dice = (range(1, count + 1) for count in (sides, 3, later, 3))
            for a, b, c, d in itertools.product(*dice):
                first = max(a, b)
                total += Fraction(first + max(c, d + first), 4 * sides * later * 9)
        self.assertAlmostEqual(self.mean(script, "--exact"), float(total), 12)


if __name__ == "__main__":
    unittest.main()
