"""--shard, `merge` and --resume."""
import os
import shlex
import shutil
import signal
import subprocess
import time
import unittest

from balance_fights import RACE, hostile, one_throw
from harness import GUARD_SECONDS, PROGRAM, ROOT, ProgramTest

SWEEP = ("sweep", "race.yaml", "--vary", "n=1..5", "--vary", "hero.aim=10%,50%")


class Shards(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("race.yaml", RACE)

    def split(self, count, *words, prefix="part"):
        names = [f"{prefix}{number}" for number in range(1, count + 1)]
        for number, name in enumerate(names, 1):
            self.skirmish(*words, "--shard", f"{number}/{count}", "-o", name, "--threads", number)
        return names

    def test_merging_gives_the_very_bytes(self):
        self.write("hostile.json", hostile())
        sampled = ("--simulate", "--fights", 1100)
        jobs = [
            SWEEP, (*SWEEP, *sampled, "--chart", "left"), ("matchups", "hostile.json"),
            ("odds", "hostile.json", *sampled), ("odds", "race.yaml", "--only-win", *sampled),
            ("odds", "troll-bridge", "--best", "heroes", *sampled),
            ("odds", "dragon-raid", "--fights", 600, "--memory", "1M")
        ]
        for job in jobs:
            with self.subTest(job):
                names = self.split(3, *job)[::-1]
                for layout in ([], ["--json"], ["--csv"]):
                    self.assertEqual(
                        self.skirmish("merge", *names, *layout).out,
                        self.skirmish(*job, *layout).out)

    def test_shards_keep_their_layout_and_may_outnumber_the_points(self):
        self.assertEqual(
            self.skirmish("merge", *self.split(12, *SWEEP, "--csv")).out,
            self.skirmish(*SWEEP, "--csv").out)

    def test_a_failed_point_is_reported_again_by_merge(self):
        job = ("sweep", self.write("fight.json", one_throw("0.1 / abs(x - 2)")), "--vary", "x=1..3")
        self.skirmish(*job, "--shard", "1/1", "-o", "all", status=2)
        self.assertEqual(self.skirmish("merge", "all", status=2), self.skirmish(*job, status=2))

    @unittest.skipUnless(shutil.which("parallel"), "GNU parallel is not installed")
    def test_with_gnu_parallel(self):
        command = shlex.join([str(PROGRAM), *SWEEP, "--csv"]) + " --threads 1 --shard {}/4 -o part{}"
        subprocess.run(["parallel", "--plain", "--halt", "now,fail=1", command, ":::", *"1234"],
                       cwd=self.folder, env={
                           **os.environ, "HOME": str(self.folder)
                       }, check=True, timeout=GUARD_SECONDS, stdin=subprocess.DEVNULL)
        self.assertEqual(
            self.skirmish("merge", *self.folder.glob("part*")).out,
            self.skirmish(*SWEEP, "--csv").out)

    def refuses_to_merge(self, *names, saying):
        self.assertEqual(self.refuses("merge", *names, "--csv", saying=saying).out, "")

    def test_missing_and_doubled_shards_are_named(self):
        names = self.split(4, *SWEEP)
        shutil.copy(self.folder / "part2", self.folder / "copy")
        self.refuses_to_merge("part1", "part2", "part4", saying="shard 3/4 is missing")
        self.refuses_to_merge("part2", saying="1/4, 3/4, 4/4")
        self.refuses_to_merge(*names, "copy", saying="2/4 is given twice: in part2 and in copy")
        self.refuses_to_merge(*names, "race.yaml", saying="race.yaml: error: this is not a shard")
        self.refuses("merge", "absent", saying="absent", status=4)

    def test_shards_of_another_job_are_named(self):
        self.split(3, *SWEEP)
        self.write("edited.yaml", RACE.replace("20%", "21%"))
        for job in ((*SWEEP, "--seed", 2), (*SWEEP, "--set", "hero.hp=2"), (*SWEEP, "--random", "hero"),
                    (*SWEEP, "--simulate"), ("sweep", "edited.yaml", *SWEEP[2:]),
                    (*SWEEP[:-1], "hero.aim=10%,60%"), ("matchups", "race.yaml")):
            self.skirmish(*job, "--shard", "1/3", "-o", "other")
            self.refuses_to_merge("other", "part2", "part3", saying="other is from another job")

    def test_any_cut_or_changed_line_is_refused(self):
        self.split(2, *SWEEP)
        whole = (self.folder / "part2").read_text()
        lines = whole.splitlines(keepends=True)
        damaged = [whole[:size] for size in range(0, len(whole), 61)
                   ] + [whole + whole, whole.replace("0.", "1.", 1)]
        damaged += ["".join(lines[:at] + lines[at + 1:]) for at in range(len(lines))]
        for text in damaged:
            self.write("bad", text)
            self.refuses_to_merge("part1", "bad", saying="bad")
        self.write("crlf", whole.replace("\n", "\r\n"))
        self.assertEqual(self.skirmish("merge", "part1", "crlf").out, self.skirmish(*SWEEP).out)

    def test_what_cannot_be_split(self):
        self.refuses("odds", "race.yaml", "--shard", "1/2", saying="--simulate")
        self.refuses("odds", "race.yaml", "--shard", "1/2", "--simulate", "--precision", "1%",
                     saying="--fights")
        for text in ("0/2", "3/2", "1", "1/2x", "1/99999999999"):
            self.refuses(*SWEEP, "--shard", text, saying="I/N")

    def test_shards_of_format_1_still_merge(self):
        for kind, status in (("sweep", 2), ("odds", 0)):
            folder = ROOT / "tests/fixtures"
            merged = self.skirmish("merge", *folder.glob(f"format-1-{kind}-*.shard"), status=status).out
            self.assertEqual(merged, (folder / f"format-1-{kind}.txt").read_text())


class Resume(ProgramTest):
    JOB = ("sweep", "race.yaml", "--vary", "n=1..150", "--simulate", "--fights", "20000", "--csv")

    def setUp(self):
        super().setUp()
        self.write("race.yaml", RACE)
        self.journal = self.folder / "out.csv.partial"

    def points(self):
        return self.journal.read_text().count("\npoint\t") if self.journal.exists() else 0

    def kill_after(self, points):
        with subprocess.Popen([PROGRAM, *self.JOB, "-o", "out.csv", "--resume", "--threads", "2"],
                              cwd=self.folder) as run:
            while self.points() < points and run.poll() is None:
                time.sleep(0.001)
            run.kill()
        self.assertEqual(run.returncode, -signal.SIGKILL)

    def test_a_killed_sweep_goes_on_and_loses_no_point(self):
        old = self.write("out.csv", "old")
        self.kill_after(5)
        with self.journal.open("a") as journal:
            journal.write("point\t149\tsimul")
        self.kill_after(20)
        self.assertEqual(old.read_text(), "old")
        kept = self.folder / "kept"
        os.link(self.journal, kept)
        self.skirmish(*self.JOB, "-o", "out.csv", "--resume")
        self.assertEqual(old.read_text(), self.skirmish(*self.JOB).out)
        self.assertFalse(self.journal.exists())
        finished = [line.split("\t")[1] for line in kept.read_text().splitlines() if "\tsimulated\t" in line]
        self.assertEqual(sorted(map(int, finished)), list(range(150)))

    def test_the_points_of_another_job_are_neither_used_nor_lost(self):
        self.kill_after(3)
        before = self.journal.read_bytes()
        self.refuses(*self.JOB, "--seed", 2, "-o", "out.csv", "--resume", saying="another job")
        self.refuses(*self.JOB, "--vary", "m=1..2", "-o", "out.csv", saying="`m`")
        self.assertEqual(self.journal.read_bytes(), before)

    def test_resume_needs_a_file(self):
        self.refuses(*self.JOB, "--resume", saying="-o FILE")


class Learned(ProgramTest):
    def test_warm_starts_give_the_same_bytes_in_shards_and_on_threads(self):
        words = ("sweep", "troll-bridge", "--best", "heroes", "--search", "--effort", 1, "--fights", 200,
                 "--vary", "troll.hp=120..140:10", "--csv")
        whole = self.skirmish(*words, "--threads", 3).out
        for shard in (1, 2):
            self.skirmish(*words, "--threads", 1, "--shard", f"{shard}/2", "-o", f"{shard}.shard")
        self.assertEqual(self.skirmish("merge", "1.shard", "2.shard").out, whole)
        self.assertIn("searched", whole)


if __name__ == "__main__":
    unittest.main()
