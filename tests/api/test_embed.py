"""Builds and runs the programs in examples/embed against the shared library."""
import os
import re
import subprocess
import sys
import unittest

from harness import BUILD, GUARD_SECONDS, ROOT, SANITIZED, ProgramTest

EMBED = ROOT / "examples/embed"
LIBRARY = BUILD / ("libskirmish.dylib" if sys.platform == "darwin" else "libskirmish.so")


@unittest.skipIf(SANITIZED, "a sanitized library does not load into a plain program")
class Embed(ProgramTest):
    def execute(self, *command, stdin="", status=0):
        done = subprocess.run([*map(str, command)], input=stdin, capture_output=True, text=True,
                              cwd=self.folder, timeout=GUARD_SECONDS)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def test_the_game_gives_the_odds_that_the_program_does(self):
        self.execute(os.environ.get("CC", "cc"), "-std=c11", "-Wall", "-Wextra", "-Werror",
                     f"-I{ROOT}/include", EMBED / "game.c", LIBRARY, f"-Wl,-rpath,{BUILD}", "-o", "game")
        story = self.execute("./game")
        self.assertRegex(story, r"lich uses (drain|doom) on ranger")
        self.assertRegex(story, r"The heroes (win|lose) in round \d+\.\n$")
        self.assertIn("ranger uses tonic", self.execute("./game", stdin="2\n").split("Round 2")[0])

        source = (EMBED / "game.c").read_text()
        lines = source[source.index("rules[] ="):source.index("enum {")].split('"')[1::2]
        self.write("lich.yaml", "".join(lines).replace("\\n", "\n"))
        win = self.json("odds", "lich.yaml", "--set", "ranger.atk=3")["win"]
        self.assertIn(f"strike wins {win:.1%}", story.split("ranger uses")[0])

    def test_the_manual_quotes_the_game_as_it_is(self):
        source = " ".join((EMBED / "game.c").read_text().split())
        quotes = re.findall(r"```c\n(.*?)```", (ROOT / "docs/embedding.md").read_text(), re.DOTALL)
        self.assertTrue(quotes)
        for quote in quotes:
            self.assertIn(" ".join(quote.split()), source)


if __name__ == "__main__":
    unittest.main()
