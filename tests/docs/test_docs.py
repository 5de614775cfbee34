"""Runs the examples in the README and the manual. One page alone: `tests/docs/test_docs.py -k classic`.

In a `console` block, each line that starts with `$ ` is a shell command, and the lines under it are what it
prints on both streams. `...` stands for any lines if it is alone, and for any text within a line. A command
may end with status 0 or 1, or with any status if the page shows its error.

A `yaml` block whose first line is `# NAME.yaml`, or any block whose opening fence has a file name after the
language, is saved under that name. A page's commands run in order, in a folder of their own that holds a
copy of examples/.
"""
import os
import re
import shutil
import subprocess
import unittest

from harness import BUILD, GUARD_SECONDS, ROOT, ProgramTest

BLOCK = re.compile(r"^```(\w*) *(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def pattern(shown):
    lines = [line.rstrip() for line in shown.rstrip().splitlines()]
    return "".join(r"(?:.*\n)*?" if line.strip() == "..." else
                   ".*".join(map(re.escape, line.split("..."))) + r"\n" for line in lines)


class Docs(ProgramTest):
    def check_command(self, command, shown):
        done = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=self.folder,
                              env={**os.environ, "PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"},
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              timeout=GUARD_SECONDS, encoding="utf-8")
        printed = "".join(line.rstrip() + "\n" for line in done.stdout.rstrip().splitlines())
        story = f"\n$ {command}\n{printed}--- exit status {done.returncode}; the page shows:\n{shown}"
        self.assertTrue(re.fullmatch(pattern(shown), printed), story)
        self.assertTrue(done.returncode in (0, 1) or "error" in shown, story)

    def check_page(self, page):
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        (self.folder / "tests").symlink_to(ROOT / "tests")
        (self.folder / "build").symlink_to(BUILD)
        text = page.read_text(encoding="utf-8")
        for language, name, body in BLOCK.findall(text):
            titled = re.match(r"# (\S+\.yaml)\n", body) if language == "yaml" else None
            if name or titled:
                self.write(titled[1] if titled else name, body)
            for command, shown in COMMAND.findall(body) if language == "console" else []:
                with self.subTest(command):
                    self.check_command(command, shown)
        for link in re.findall(r"\]\((?!\w+:)([^)#]+)", BLOCK.sub("", text)):
            self.assertTrue((page.parent / link).exists(), f"{page.name} links to {link}")


for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]):
    setattr(Docs, f"test_{path.stem}", lambda self, page=path: self.check_page(page))

if __name__ == "__main__":
    unittest.main()
