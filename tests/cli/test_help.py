"""The command line itself: help, mistakes in usage, and what is written from the table of commands."""
import filecmp
import re
import shutil
import subprocess
import unittest

from harness import BUILD, ROOT, ProgramTest, run

COMMANDS = sorted(path.stem for path in ROOT.glob("cli/commands/*.c"))


class Help(ProgramTest):
    def test_every_command_is_listed_and_has_an_example_that_uses_its_own_flags(self):
        overview = self.skirmish("--help").out
        for command in COMMANDS:
            with self.subTest(command):
                self.assertIn(f"\n  {command} ", overview)
                text, examples = self.skirmish(command, "--help").out.split("Examples:")
                self.assertLessEqual(max(map(len, text.splitlines()[1:])), 80)
                uses = re.findall(rf"skirmish {command}\b([^|;\n]*)", examples)
                self.assertTrue(uses)
                for flag in re.findall(r" (--[a-z-]+)", " ".join(uses)):
                    self.assertRegex(text, rf"  (-\w, )?{flag}\b")

    def test_mistakes_get_a_suggestion(self):
        self.refuses("batle", saying="did you mean `battle`?")
        self.refuses("duel", "--jsno", saying="did you mean --json?")
        self.refuses("--json", "duel", saying="the command comes first")
        self.refuses("rule", "--lang", saying="needs a value")
        self.refuses("duel", "--log=yes", saying="takes no value")

    def test_two_dashes_end_the_flags(self):
        self.write("--log", "A 1 1 B 1 1 0 0")
        self.assertEqual(self.skirmish("duel", "--", "--log").out, "A\n")

    def test_the_reference_is_current(self):
        subprocess.run([BUILD / "cli/describe", "markdown", self.folder / "commands.md"], check=True)
        self.assertTrue(filecmp.cmp(ROOT / "docs/commands.md", self.folder / "commands.md", shallow=False),
                        "docs/commands.md is out of date: run `make docs`")

    @unittest.skipUnless(shutil.which("groff"), "needs groff")
    def test_the_man_page_renders_without_warnings(self):
        done = subprocess.run(["groff", "-k", "-man", "-Tutf8", "-ww", "-P-cbou", BUILD / "cli/skirmish.1"],
                              capture_output=True, encoding="utf-8", check=True)
        self.assertEqual(done.stderr, "")
        for command in COMMANDS:
            self.assertIn(f"skirmish {command} ", done.stdout)


class Completions(ProgramTest):
    def complete(self, *words):
        script = ('source "$0"; COMP_WORDS=(skirmish "$@"); COMP_CWORD=$#; _skirmish; '
                  'printf "%s\\n" "${COMPREPLY[@]}"')
        done = subprocess.run(["bash", "-c", script, BUILD / "cli/skirmish.bash", *words], cwd=self.folder,
                              capture_output=True, encoding="utf-8", check=True)
        return sorted(filter(None, done.stdout.splitlines()))

    def test_bash(self):
        self.write("my cases.txt", "")
        self.assertEqual(self.complete(""), COMMANDS)
        self.assertEqual(self.complete("duel", "--l"), ["--log"])
        self.assertEqual(self.complete("duel", "my"), ["my cases.txt"])
        self.assertEqual(self.complete("rule", "--lang", ""), ["en", "es"])
        self.assertEqual(self.complete("rule", "-o", ""), ["my cases.txt"])
        self.assertEqual(self.complete("rule", ""), sorted(rule["rule"] for rule in self.json("rule")))

    @unittest.skipUnless(shutil.which("zsh"), "needs zsh")
    def test_zsh(self):
        script = '_arguments() { print -rl -- "$@" }; words=(skirmish $1 ""); CURRENT=3; source $2'
        for command in COMMANDS:
            done = subprocess.run(["zsh", "-fc", script, "zsh", command, BUILD / "cli/_skirmish"],
                                  capture_output=True, encoding="utf-8", check=True)
            self.assertEqual(re.findall(r"^\*(--[a-z-]+)\[", done.stdout, re.MULTILINE),
                             re.findall(r"^  (?:-\w, )?(--[a-z-]+)", run(command, "-h").out, re.MULTILINE))


if __name__ == "__main__":
    unittest.main()
