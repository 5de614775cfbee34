"""Each limit in the manual, at it and just past it, under the harness's caps on memory and time."""
import unittest

from harness import ProgramTest

FIGHT = """
heroes: hero
monsters: foe
max_rounds: 1
fighters:
  hero: {stats: {hp: 9}, actions: test, tactics: test}
  foe: {stats: {hp: 9}, actions: wait}
actions:
  test: {}
"""
MIB = 1 << 20


def lines(template, count):
    """The template for each i from 0, where j is the next."""
    return "".join(template.format(i=i, j=i + 1) + "\n" for i in range(count))


def row(key, text):
    return f'actions:\n  test:\n    {key}: "{text}"\n'


def hero(text):
    return "fighters:\n  hero:\n    like: hero\n" + text


# Each gives a file, over FIGHT, that has n of the thing.
LIMITS = {
    "nested formulas": (100, lambda n: row("damage", "(" * n + "1" + ")" * n)),
    "nested signs": (100, lambda n: row("damage", "-" * n + "1")),
    "nested blocks": (100, lambda n: row("do", "if d2 { " * n + "self.hp = 1" + " }" * n)),
    "fighters like fighters": (100, lambda n: "heroes: f0\nfighters:\n" +
                               lines("  f{i}: {{like: f{j}}}", n - 1) + f"  f{n - 1}: {{like: hero}}\n"),
    "actions like actions": (100, lambda n: "actions:\n" + lines("  a{i}: {{like: a{j}}}", n) +
                             f"  a{n}: {{}}\n"),
    "calls": (100, lambda n: row("damage", "f0()") + "functions:\n" + lines("  f{i}(): f{j}()", n - 1) +
              f"  f{n - 1}(): 1\n"),
    "calls defined from the last": (100, lambda n: "functions:\n  f0(): 1\n" +
                                    lines("  f{j}(): f{i}()", n - 1)),
    "params": (100, lambda n: row("damage", "p0") + "params:\n" + lines("  p{i}: p{j}", n - 1) +
               f"  p{n - 1}: 1\n"),
    "hooks": (100, lambda n: row("do", "inflict(self, s0); cure(self, s0)") + "statuses:\n" +
              lines('  s{i}: {{on_end: "inflict(self, s{j}); cure(self, s{j})"}}', n) +
              f"  s{n}: {{}}\n"),
    "defined fighters": (100_000, lambda n: "fighters:\n" + lines("  f{i}: {{stats: {{hp: {j}}}}}", n - 2)),
    "defined actions": (100_000, lambda n: "actions:\n" + lines("  a{i}: {{damage: {i}}}", n - 1)),
    "defined statuses": (100_000, lambda n: "statuses:\n" + lines("  s{i}: {{turns: 1}}", n)),
    "defined functions": (100_000, lambda n: "functions:\n" + lines("  f{i}(x): x + {i}", n)),
    "defined params": (100_000, lambda n: "params:\n" + lines("  p{i}: {i}", n)),
    "defined shared stats": (100_000, lambda n: "shared:\n" + lines("  s{i}: {i}", n)),
    "defined measures": (100_000, lambda n: "measures:\n" + lines("  m{i}: hero.hp", n)),
    "fighters in a fight": (1000, lambda n: f"monsters: foe x{n - 1}\n"),
    "fighters over waves": (1000, lambda n: "waves:\n" + lines("  - foe", n - 1)),
    "stats": (1000, lambda n: hero("    stats:\n      hp: 9\n" + lines("      s{i}: 1", n - 1))),
    "stats by way of like": (1000, lambda n: hero("    stats:\n" + lines("      s{i}: 1", n - 1))),
    "actions": (1000, lambda n: hero("    tactics: random\n    actions:\n" + lines("    - a{i}", n)) +
                "actions:\n" + lines("  a{i}: {{damage: 1}}", n)),
    "rules": (1000, lambda n: hero("    tactics:\n" + lines("    - {{use: test, if: round > {j}}}", n))),
    "statuses": (1000, lambda n: "statuses:\n" + lines("  s{i}: {{turns: 1}}", n) +
                 "actions:\n  test:\n    inflict:\n" + lines("    - s{i}", n)),
    "dice": (1000, lambda n: row("damage", f"{n}d6")),
    "dice counted in the fight": (1000, lambda n: row("damage", f"dice({n - 1} + round, 6)")),
    "kept dice": (100, lambda n: row("damage", f"{n}d6kh1")),
    "pooled dice": (100, lambda n: row("do", f"let hand = pool({n}, 6); damage(target, highest(hand, 2))")),
    "cards": (1000, lambda n: hero(f"    deck: wait x{n}\n    on_turn: draw(self, 5)\n")),
    "sides": (1_000_000, lambda n: row("damage", f"d{n}")),
    "between": (1_000_000, lambda n: row("damage", f"between(0, {n})")),
    "explosions": (100, lambda n: row("damage", f"explode(1, 6, {n})")),
    "hits": (10_000, lambda n: row("hits", n)),
    "cooldown": (1_000_000, lambda n: row("cooldown", n)),
    "turns": (1_000_000, lambda n: row("do", f"inflict(target, poison, {n})")),
    "rounds": (1_000_000, lambda n: row("inflict", "mark") + f"statuses: {{mark: {{rounds: {n}}}}}\n"),
    "stacks": (1_000_000, lambda n: row("inflict", "mark") +
               f"statuses: {{mark: {{stacks: {n}, on_turn: self.hp -= stacks}}}}\n"),
    "max_rounds": (1_000_000, lambda n: row("damage", 9) + f"max_rounds: {n}\n"),
}


class Limits(ProgramTest):
    def attempt(self, text, status, name="fight.yaml"):
        self.write("base.yaml", FIGHT)
        return self.skirmish("odds", self.write(name, text), "--simulate", "--fights", 1, "--threads", 1,
                             status=status, memory=2 << 30).err

    def check(self, limit, make, said=None):
        self.attempt("include: base.yaml\n" + make(limit), 0)
        message = self.attempt("include: base.yaml\n" + make(limit + 1), 3)
        self.assertRegex(message, f"limit of {said or format(limit, ',')}\\b")

    def test_script_steps(self):
        self.check(1_000_000, lambda n: row("do", "repeat 250000 { self.hp = d2; self.hp = d2 }; "
                                            f"repeat {n - 500_000} {{ self.hp = d2 }}"))
        for script in ["repeat 1000001 { self.hp = d2 }", "repeat 1001 { repeat 1000 { self.hp = d2 } }"]:
            self.assertIn("limit of 1,000,000", self.attempt("include: base.yaml\n" + row("do", script), 3))

    def test_includes(self):
        def chain(length):
            for i in range(1, length):
                self.write(f"{i}.yaml", f"include: {i + 1}.yaml")
            self.write(f"{length}.yaml", FIGHT)
            return "include: 1.yaml"
        self.attempt(chain(100), 0)
        self.assertIn("limit of 100", self.attempt(chain(101), 3))

    def test_nested_data(self):
        for name in ["fight.yaml", "fight.json"]:
            self.attempt('{"title": ' + "[" * 99 + "]" * 99 + "}", 2, name)
            for depth in [100, 1_000_000]:
                text = '{"title": ' + "[" * depth + "]" * depth + "}"
                self.assertIn("limit of 100", self.attempt(text, 3, name))
        self.assertIn("limit of 100", self.attempt("title:\n- &a0 []\n" + lines("- &a{j} [*a{i}]", 99), 3))

    def test_file_size(self):
        overhead = len("include: base.yaml\n#" + FIGHT)
        self.check(64 * MIB, lambda n: "#" + "." * (n - overhead), said="64 MiB")

    def test_nodes(self):
        def file(nodes):
            """The root, its key and its list; a thousand nodes, and aliases of them; then single ones."""
            thousands, rest = divmod(nodes - 3, 1000)
            return "$schema: [&a [" + "1," * 999 + "]," + "*a," * (thousands - 1) + "1," * rest + "]"
        self.assertIn("no heroes", self.attempt(file(10_000_000), 2))
        self.assertIn("limit of 10,000,000", self.attempt(file(10_000_001), 3))

    def test_too_many_nodes_are_refused_in_little_memory(self):
        merges = "title:\n- &a\n" + lines("  k{i}: 1", 2000) + "- {<<: *a}\n" * 5000
        for text in [merges, "title:\n" + "- 1\n" * 10_000_000]:
            self.refuses("odds", self.write("fight.yaml", text), saying="limit of 10,000,000", status=3,
                         memory=256 * MIB)

    def test_files_that_multiply_themselves(self):
        aliases = "title:\n- &a0 [x]\n" + lines("- &a{j} [*a{i}, *a{i}]", 60)
        long_text = f"params:\n  p: &a 1{' ' * MIB}+ 1\n" + lines("  p{i}: *a", 1000)
        calls = ("include: base.yaml\n" + row("damage", "f0(d2)") + "functions:\n" +
                 lines("  f{i}(x): f{j}(x + 1) + f{j}(x * 2)", 60) + "  f60(x): x\n")
        for i in range(60):
            self.write(f"{i}.yaml", f"include: [{i + 1}.yaml, {i + 1}.yaml]")
        self.write("60.yaml", FIGHT)
        for text in [aliases, long_text, calls, "include: 0.yaml"]:
            self.assertIn("limit", self.attempt(text, 3))

    def test_rows_of_a_sheet(self):
        def sheet(rows):
            self.write("sheet.csv", "name,hp,notes\n" + lines("f{i},{j},some text", rows - 2))
            return "include: [base.yaml, sheet.csv]"
        self.attempt(sheet(100_000), 0)
        self.assertIn("limit of 100,000", self.attempt(sheet(100_001), 3))


for title, (most, maker) in LIMITS.items():
    setattr(Limits, f"test_limit on {title}", lambda self, limit=most, make=maker: self.check(limit, make))

if __name__ == "__main__":
    unittest.main()
