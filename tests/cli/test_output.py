"""A run that goes wrong leaves the file of -o whole, and never reports success."""
import os
import resource
import signal
import stat
import subprocess
import time
import unittest
from subprocess import PIPE

from harness import GUARD_SECONDS, PROGRAM, ProgramTest

DUEL = "Ann 1 1 Bo 1 1 0 0\n"
MANY = 50_000  # answers that fill any buffer on the way
STOPPING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def reset_signals():
    """A test run in the background, or under nohup, would pass these on as ignored."""
    for number in STOPPING:
        signal.signal(number, signal.SIG_DFL)


class Output(ProgramTest):
    def setUp(self):
        super().setUp()
        self.old = self.write("out/answers", "old\n")
        self.duels = self.write("duels", DUEL * MANY)

    def start(self, *words, **options):
        process = subprocess.Popen([PROGRAM, "duel", *words], **{"stderr": PIPE, **options})
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def assert_fails(self, process, saying):
        self.assertEqual(process.wait(GUARD_SECONDS), 4)
        self.assertIn(saying, process.stderr.read().decode())

    def assert_untouched(self):
        self.assertEqual(self.old.read_text(), "old\n")
        self.assertEqual(os.listdir(self.old.parent), ["answers"])

    def stop_while_writing(self, number):
        process = self.start("-o", self.old, stdin=PIPE, preexec_fn=reset_signals)
        process.stdin.write(self.duels.read_bytes())
        process.stdin.flush()
        deadline = time.monotonic() + GUARD_SECONDS
        while not any(path.stat().st_size for path in self.old.parent.glob(".skirmish-*")):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)
        process.send_signal(number)
        self.assertEqual(process.wait(GUARD_SECONDS), -number)

    def test_success_replaces_the_file_through_a_link_and_keeps_its_permissions(self):
        self.old.chmod(0o640)
        (self.folder / "link").symlink_to(self.old)
        self.assertEqual(self.skirmish("duel", self.duels, "-o", "link").out, "")
        self.assertEqual(self.old.read_text(), "Ann\n" * MANY)
        self.assertEqual(stat.S_IMODE(self.old.stat().st_mode), 0o640)
        self.assertEqual(os.listdir(self.old.parent), ["answers"])

    def test_bad_input_after_good(self):
        self.refuses("duel", "-o", self.old, stdin=DUEL * MANY + "Cy x", saying="`x`")
        self.assert_untouched()

    def test_no_room_in_the_middle_or_at_the_very_end(self):
        for room in (1000, len("Ann\n") * MANY - 1):
            process = self.start(self.duels, "-o", self.old,
                                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
            self.assert_fails(process, f"cannot write {self.old}: File too large")
            self.assert_untouched()

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_device(self):
        with open("/dev/full", "wb") as full:
            for duels in (self.duels, self.write("one", DUEL)):
                self.assert_fails(self.start(duels, stdout=full), "No space left")
            self.assert_fails(self.start("--help", stdout=full), "No space left")

    def test_a_missing_folder_or_a_folder_in_the_way(self):
        self.refuses("duel", "-o", "nowhere/answers", saying="No such file", status=4)
        self.refuses("duel", "-o", "out", saying="Is a directory", status=4)
        self.assert_untouched()

    def test_a_closed_pipe_is_a_quiet_failure(self):
        process = self.start(self.duels, stdout=PIPE)
        process.stdout.close()
        self.assertEqual((process.wait(GUARD_SECONDS), process.stderr.read()), (4, b""))

    def test_a_named_pipe_that_is_closed_is_reported_and_not_replaced(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        process = self.start(self.duels, "-o", pipe)
        pipe.open("rb").close()
        self.assert_fails(process, "Broken pipe")
        self.assertTrue(pipe.is_fifo())

    def test_a_signal_removes_the_draft(self):
        for number in STOPPING:
            self.stop_while_writing(number)
            self.assert_untouched()

    def test_a_kill_leaves_the_old_file(self):
        self.stop_while_writing(signal.SIGKILL)
        self.assertEqual(self.old.read_text(), "old\n")

    def test_each_answer_is_written_before_more_input_is_awaited(self):
        process = self.start(stdin=PIPE, stdout=PIPE)
        signal.alarm(GUARD_SECONDS)
        self.addCleanup(signal.alarm, 0)
        for _ in range(2):
            process.stdin.write(DUEL.encode())
            process.stdin.flush()
            self.assertEqual(process.stdout.readline(), b"Ann\n")


if __name__ == "__main__":
    unittest.main()
