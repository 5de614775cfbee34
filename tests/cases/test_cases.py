"""Runs tests/cases/*.jsonl. One file alone: `tests/cases/test_cases.py -k classic`.

Each line is a case:
  name        what it shows
  args        the command line, run from the repository's root
  fight       a fight file as a JSON object or as YAML text, whose path replaces {} in args
  files       further files by name, saved beside it; {NAME} in args is the path of one
  prepare     a command line that is run first, and writes {}
  stdin       text for standard input
  exit        the exit status, or a list of those allowed (default 0)
  stdout      the exact output
  stdout_has  pieces of the output
  expect      fields of the JSON output; numbers match within `tolerance` (default 1e-8, relative above 1),
              and {"min": x} and {"max": x} are bounds
  stderr_has  pieces of the messages, in any letter case
  seconds     a longer guard against hangs
"""
import json
import unittest

from harness import GUARD_SECONDS, ROOT, ProgramTest, run

KEYS = {"name", "args", "fight", "files", "prepare", "stdin", "exit", "stdout", "stdout_has", "expect",
        "tolerance", "stderr_has", "seconds"}


class Cases(ProgramTest):
    def assert_matches(self, got, wanted, tolerance, path):
        if isinstance(wanted, dict) and wanted and set(wanted) <= {"min", "max"}:
            self.assertTrue(wanted.get("min", got) <= got <= wanted.get("max", got), f"{path} is {got}")
        elif isinstance(wanted, dict):
            for key in wanted:
                self.assert_matches(got.get(key), wanted[key], tolerance, f"{path}.{key}")
        elif type(wanted) in (int, float):
            self.assertIn(type(got), (int, float), path)
            self.assertAlmostEqual(got, wanted, delta=tolerance * max(1, abs(wanted)), msg=path)
        else:
            self.assertEqual(got, wanted, path)

    def save_files(self, case):
        """Returns the path for each placeholder."""
        paths = {f"{{{name}}}": self.write(name, text) for name, text in case.get("files", {}).items()}
        fight = case.get("fight", "")
        if isinstance(fight, str):
            return {**paths, "{}": self.write("fight.yaml", fight)}
        return {**paths, "{}": self.write("fight.json", json.dumps(fight, indent=1))}

    def check(self, case):
        self.assertLessEqual(set(case), KEYS)
        paths = self.save_files(case)
        if "prepare" in case:
            self.skirmish(*(paths.get(word, word) for word in case["prepare"]), cwd=ROOT)
        result = run(*(paths.get(word, word) for word in case["args"]), stdin=case.get("stdin", ""),
                     seconds=GUARD_SECONDS + case.get("seconds", 0))
        allowed = case.get("exit", 0)
        self.assertIn(result.status, allowed if isinstance(allowed, list) else [allowed], result.err)
        for piece in case.get("stderr_has", []):
            self.assertIn(piece.casefold(), result.err.casefold())
        for piece in case.get("stdout_has", []):
            self.assertIn(piece, result.out)
        if "stdout" in case:
            self.assertEqual(result.out, case["stdout"])
        if "expect" in case:
            self.assert_matches(json.loads(result.out), case["expect"], case.get("tolerance", 1e-8), "output")


for file in sorted(ROOT.glob("tests/cases/*.jsonl")):
    for number, line in enumerate(file.read_text(encoding="utf-8").split("\n"), 1):
        if line.strip():
            parsed = json.loads(line)
            setattr(Cases, f"test_{file.stem}:{number} {parsed['name']}",
                    lambda self, case=parsed: self.check(case))

if __name__ == "__main__":
    unittest.main()
