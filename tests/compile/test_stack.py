"""The deepest files that the limits allow must compile in the 1 MB of stack that Windows gives."""
import resource
import subprocess
import unittest

from harness import GUARD_SECONDS, PROGRAM, SANITIZED, ProgramTest

FIGHT = """heroes: ann
monsters: bob
max_rounds: 1
actions: {hit: {do: "%s"}}
fighters: {ann: {stats: {hp: 9, %s}, actions: [hit]}, bob: {like: ann}}
"""

# Each wraps {} in a level or a few, and leaves its value unknown to the compiler.
FORMULAS = ["abs({})", "min(x, {})", "-({})", "x + ({})", "x < ({})", "not ({})", "x and ({})", "chance({})",
            "if x then 1 else ({})", "if ({}) then 1 else 0", "pick(x, {})", "pick(1 + 0 * ({}), x)",
            "same({})", "highest(dice({}, 1), 1)", "highest(pool(dice({}, 1), d1), 1)",
            "highest(1d1, 1 + ({}))", "successes(1d1, {})", "reroll(dice({}, 1), 1)", "sum(monsters, {})",
            "count(monsters, {})", "heal(self, {})"]
STATEMENTS = ["if x > 0 {{ {} }}", "repeat 1 {{ {} }}", "for foe% in monsters {{ {} }}"]


@unittest.skipIf(SANITIZED, "a sanitizer makes every frame larger")
class Stack(ProgramTest):
    def check(self, text):
        def limit_stack():
            resource.setrlimit(resource.RLIMIT_STACK, (1 << 20, 1 << 20))

        return subprocess.run([PROGRAM, "run", self.write("deep.yaml", text)], capture_output=True, text=True,
                              timeout=GUARD_SECONDS, preexec_fn=limit_stack)

    def nest(self, wrapper, functions, levels=24):
        lines = ["functions:", "  same(x): x", f"  f{functions}(x): x"]
        for number in range(functions):
            body = f"f{number + 1}(x)"
            for level in range(levels):
                body = wrapper.replace("%", str(level)).format(body)
            lines.append(f'  f{number}(x): "{body}"')
        return FIGHT % ("let y = f0(self.hp)", "") + "\n".join(lines)

    def test_nesting_reaches_its_limit_before_the_end_of_the_stack(self):
        for wrapper in FORMULAS + STATEMENTS:
            with self.subTest(wrapper):
                done = self.check(self.nest(wrapper, 90))
                self.assertEqual(done.returncode, 3, done.stderr[:300])
                self.assertIn("deeper here than the limit of 1,500", done.stderr)

    def test_a_file_just_within_the_limit_runs(self):
        done = self.check(self.nest(STATEMENTS[0], 98, levels=6))
        self.assertEqual(done.returncode, 0, done.stderr[:300])

    def test_a_chain_of_all_the_stats_runs(self):
        stats = ", ".join(f"s{number}: self.s{number + 1}" for number in range(990))
        done = self.check(FIGHT % ("damage(target, self.s0)", stats + ", s990: 4"))
        self.assertIn("bob takes 4 damage", done.stdout, done.stderr[:300])


if __name__ == "__main__":
    unittest.main()
