"""What the Python tests share: where things are, and running the program."""
import json
import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, Dict, NamedTuple, Optional, Union

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SKIRMISH_BUILD", ROOT / "build")).resolve()
PROGRAM = BUILD / "skirmish"
SANITIZED = bool(os.environ.get("SKIRMISH_SANITIZE"))
ASSERTS = SANITIZED or os.environ.get("SKIRMISH_ASSERTIONS") == "1"
GUARD_SECONDS = 600 if SANITIZED else 60

Word = Union[str, int, float, Path]


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run(*words: Word, stdin: Union[str, bytes] = "", cwd: Path = ROOT, env: Optional[Dict[str, str]] = None,
        seconds: float = GUARD_SECONDS, memory: int = 4 << 30) -> Result:
    """Runs the program under a cap on time and, but for sanitizers, which reserve terabytes, on memory."""
    def cap_memory() -> None:
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))

    done = subprocess.run([str(PROGRAM), *map(str, words)], cwd=cwd, env={**os.environ, **(env or {})},
                          input=stdin.encode() if isinstance(stdin, str) else stdin,
                          capture_output=True, timeout=seconds, preexec_fn=cap_memory)
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


class ProgramTest(unittest.TestCase):
    """Gives each test an empty folder, in which the program runs."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, content: Union[str, bytes]) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def skirmish(self, *words: Word, status: int = 0, **options: Any) -> Result:
        """Runs the program and checks its exit status."""
        options.setdefault("cwd", self.folder)
        result = run(*words, **options)
        self.assertEqual(result.status, status, result.err)
        return result

    def json(self, *words: Word, **options: Any) -> Any:
        return json.loads(self.skirmish(*words, "--json", **options).out)

    def refuses(self, *words: Word, saying: str, status: int = 2, **options: Any) -> Result:
        result = self.skirmish(*words, status=status, **options)
        self.assertIn(saying, result.err)
        return result
