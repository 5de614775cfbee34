"""`play`, through a pipe and through a real pseudo-terminal."""
import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios
import unicodedata
import unittest

from harness import GUARD_SECONDS, PROGRAM, ROOT, ProgramTest

PROMPT = "(q)uit> "

# Only `slay` on the orc at once is sure to win. After `poke`, all hangs on the orc's coin.
TRAP = """\
actions:
  poke: {damage: 1}
  slay: {cooldown: 1, damage: 9}
  zap: {cost: {mana: 2}, damage: 9}
  maul: {hit: 50%, damage: 5}
fighters:
  hero: {stats: {hp: 5, mana: 1}, actions: [poke, slay, zap]}
  orc: {stats: {hp: 9}, actions: [wait, maul], tactics: [maul]}
  bat: {stats: {hp: 2}, actions: [wait]}
heroes: hero
monsters: [orc, bat]
"""

# Fifty pokes win it, and nothing can go wrong.
LONG = """\
actions:
  poke: {damage: 1}
fighters:
  hero: {stats: {hp: 1}, actions: [poke, wait]}
  post: {stats: {hp: 50}, actions: [wait]}
heroes: hero
monsters: post
"""

# Whoever knows the other's plan wins.
GUESS = """\
choose: at_round_start
order: -self.is_hero
max_rounds: 1
actions:
  left: {damage: target.side != 1}
  right: {damage: target.side != 2}
  dive_left: {target: self, do: self.side = 1}
  dive_right: {target: self, do: self.side = 2}
fighters:
  striker: {stats: {hp: 1}, actions: [left, right]}
  keeper: {stats: {hp: 1, side: 0}, actions: [dive_left, dive_right]}
heroes: striker
monsters: keeper
"""


def columns(line):
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in line)


class Terminal:
    """The program on a terminal of its own, on which Ctrl-C sends the signal."""

    def __init__(self, test, *words, width=80, colour=False):
        self.keyboard, screen = pty.openpty()
        fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("HHHH", 24, width, 0, 0))
        self.process = subprocess.Popen(
            [PROGRAM, "play", *map(str, words)], cwd=test.folder, stdin=screen, stdout=screen, stderr=screen,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "" if colour else "1"}, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(screen)
        test.addCleanup(self.close)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)

    def read(self):
        """What is shown up to the next prompt, or to the end."""
        shown = b""
        while not shown.endswith((PROMPT.encode(), b"finish> ")):
            if not select.select([self.keyboard], [], [], GUARD_SECONDS)[0]:
                raise AssertionError(f"nothing came after:\n{shown.decode()}")
            try:
                more = os.read(self.keyboard, 4096)
            except OSError:  # how Linux says that the other end has closed
                break
            if not more:
                break
            shown += more
        return shown.decode().replace("\r\n", "\n")

    def type(self, keys):
        os.write(self.keyboard, keys.encode())
        return self.read()

    def status(self):
        return self.process.wait(GUARD_SECONDS)


class PlayTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("trap.yaml", TRAP)

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def play(self, *words, moves):
        return self.skirmish("play", *words, stdin="".join(move + "\n" for move in moves)).out


class OnATerminal(PlayTest):
    def test_a_whole_fight(self):
        terminal = Terminal(self, "trap.yaml")
        shown = terminal.read()
        self.assertRegex(shown, r"> hero +█{20} +5/5 +mana 1\n")
        self.assertRegex(shown, r"zap is unavailable: not enough mana \(1 left\)")
        self.assertNotIn("%", shown)
        shown = terminal.type("h\n")
        self.assertRegex(shown, r"1  poke\.\.\. +50\.0% on orc\n")
        self.assertRegex(shown, r"2  slay\.\.\. +100% on orc  best\n")
        self.assertRegex(terminal.type("2\n"), r"1  orc \(9 hp\) +100%  best\n +2  bat \(2 hp\) +25\.0%\n")
        shown = terminal.type("1\n")
        self.assertIn("orc falls", shown)
        self.assertRegex(shown, r"orc +░{20} +0/9 +fallen\n")
        self.assertRegex(shown, r"slay is unavailable: ready in 1 turn\n")
        terminal.type("poke\n")
        shown = terminal.type("poke\n")
        self.assertIn("The heroes win in round 3.", shown)
        self.assertIn("Review: ", shown)
        self.assertEqual(terminal.status(), 0)

    def test_a_mistyped_choice_asks_again(self):
        terminal = Terminal(self, "trap.yaml")
        terminal.read()
        for keys, answer in [("9", "not a choice"), ("0", "not a choice"), ("slya", "Did you mean slay?"),
                             ("3", "zap is unavailable"), ("1 hero", "Not on hero"), ("", PROMPT),
                             ("1 7", "not one of the targets"), ("x" * 900, "not a choice"),
                             ("u", "no move to take back"), ("?", "take back")]:
            shown = terminal.type(keys + "\n")
            self.assertIn(answer, shown)
            self.assertNotIn("uses", shown)
        self.assertIn("hero uses slay on bat", terminal.type("  SLAY on Bat \n"))

    def test_ctrl_c_keeps_the_record(self):
        terminal = Terminal(self, "trap.yaml", "--record", "my game.rec")
        terminal.read()
        before = terminal.type("slay orc\n")
        self.assertIn("skirmish play --resume 'my game.rec'", terminal.type("\x03"))
        self.assertEqual(terminal.status(), -signal.SIGINT)
        (self.folder / "trap.yaml").unlink()
        resumed = Terminal(self, "--resume", "my game.rec")
        self.assertEqual(resumed.read().split("Round 2")[1], before.split("Round 2")[1])

    def test_a_killed_game_keeps_the_record(self):
        terminal = Terminal(self, "trap.yaml", "--record", "game.rec")
        terminal.read()
        terminal.type("slay orc\n")
        terminal.process.kill()
        terminal.status()
        self.assertIn("orc falls", self.skirmish("replay", "game.rec").out)

    def test_a_fatal_move_can_be_taken_back(self):
        terminal = Terminal(self, "trap.yaml", "--set", "maul.hit=1")
        terminal.read()
        self.assertIn("The heroes lose", terminal.type("poke bat\n"))
        self.assertIn("Back in round 1, before hero chose poke.", terminal.type("u\n"))
        self.assertIn("orc falls", terminal.type("slay orc\n"))
        self.assertIn("Stopped in round 2", terminal.type("\x04"))
        self.assertEqual(terminal.status(), 0)

    def test_colour_can_be_turned_off(self):
        self.assertIn("\x1b[", Terminal(self, "trap.yaml", colour=True).read())
        self.assertNotIn("\x1b", Terminal(self, "trap.yaml").read())

    def test_wide_and_long_names_fit_and_line_up(self):
        self.write("wide.yaml", TRAP.replace("hero:", "勇者:").replace(": hero", ": 勇者")
                   .replace("orc", "大きな鬼" * 12).replace("poke", "a_very_long_name_" * 6))
        for width in (80, 50):
            terminal = Terminal(self, "wide.yaml", "--hints", width=width)
            shown = terminal.read() + "\n" + terminal.type("2\n") + terminal.type("1\n")
            self.assertLessEqual(max(map(columns, shown.splitlines())), width)
            self.assertEqual(len({columns(before) for before in re.findall(r"^(.*?)[█░]", shown, re.M)}), 1)


class ThroughAPipe(PlayTest):
    def test_needs_no_file(self):
        shown = self.play(moves=["slash"] * 30)
        self.assertIn("You play knight.", shown)
        self.assertRegex(shown, r"potion is unavailable: only if self.hp < self.max_hp\n")
        self.assertRegex(shown, r"The heroes (win|lose)")
        self.assertNotIn("\x1b", shown)
        self.assertLessEqual(max(map(columns, shown.splitlines())), 80)

    def test_undo_keeps_the_dice_and_leaves_no_trace(self):
        self.play("--record", "straight.rec", moves=["firebolt", "slash", "slash"])
        self.play("--record", "winding.rec",
                  moves="slash potion u undo h firebolt slash firebolt u slash q".split())
        self.assertEqual(self.read("winding.rec"), self.read("straight.rec"))

    def test_resuming_at_each_move_gives_the_same_record(self):
        melee = ROOT / "tests/fixtures/melee.yaml"
        moves = ["1 1"] * 60
        self.play(melee, "--record", "whole.rec", "--no-review", moves=moves)
        self.play(melee, "--record", "pieces.rec", moves=[])
        for move in moves:
            if "Stopped" not in self.play("--resume", "pieces.rec", "--no-review", moves=[move]):
                break
        whole = self.read("whole.rec")
        self.assertRegex(whole, r"\nend turn \d+ moves \d+ (win|loss) ")
        self.assertEqual(self.read("pieces.rec"), whole)

    def test_the_review_prices_a_mistake(self):
        shown = self.play("trap.yaml", "--record", "game.rec", moves=["poke orc", "slay orc", "1", "1"])
        mistake = "50.0 points in round 1: at 5 hp, hero chose poke on orc (50.0%) over slay on orc (100%)"
        self.assertIn(mistake, " ".join(shown.split()))
        self.assertIn(mistake, " ".join(self.skirmish("replay", "game.rec", "--review").out.split()))

    def test_the_opponent_has_three_strengths(self):
        self.write("lazy.yaml", TRAP.replace("[maul]}", "[wait]}"))

        def orc_moves(strength):
            games = [self.play("lazy.yaml", "--opponent", strength, "--seed", seed, moves=["poke bat"])
                     for seed in range(12)]
            return {re.findall(r"orc uses (\w+)", game)[0] for game in games}
        self.assertEqual(orc_moves("scripted"), {"wait"})
        self.assertEqual(orc_moves("perfect"), {"maul"})
        self.assertEqual(orc_moves("random"), {"wait", "maul"})

    def test_either_side_or_both_can_be_played(self):
        shown = self.play("troll-bridge", "--as", "Troll", "--hints", moves=["rampage"])
        self.assertIn("You play troll.", shown)
        self.assertIn("chance to stop the heroes", shown)
        self.assertIn("troll uses rampage", shown)
        self.assertIn("You play mage, whelp_1, whelp_2.",
                      self.play("dragon-raid", "--as", "whelp", "--as", "mage", moves=[]))

    def test_enemy_plans_and_rules_stay_secret(self):
        shown = self.play(ROOT / "tests/fixtures/melee.yaml", "--as", "knight", moves=["1 1"] * 3)
        self.assertRegex(shown, r"rat_\d uses cut")
        self.assertNotRegex(shown, r"plans|rule \d")

    def test_a_perfect_opponent_does_not_see_the_plan(self):
        self.write("guess.yaml", GUESS)
        for method in (["--exact"], ["--effort", 1]):
            replies = {re.findall(r"keeper uses (\w+)", self.play("guess.yaml", *method, moves=[side]))[0]
                       for side in ("left", "right")}
            self.assertEqual(len(replies), 1)
        shown = self.play("guess.yaml", "--as", "keeper", "--hints", "--exact", moves=["dive left"])
        self.assertEqual(len(re.findall(r"dive_\w+ +50\.0%  best 50% of the time\n", shown)), 2, shown)

    def test_a_perfect_opponent_draws_from_its_mix(self):
        self.write("guess.yaml", GUESS)
        replies = {re.findall(r"keeper uses (\w+)", self.skirmish("run", "guess.yaml", "--seed", seed).out)[0]
                   for seed in range(10)}
        self.assertEqual(replies, {"dive_left", "dive_right"})

    def test_hints_in_a_guessing_game_suppose_that_both_sides_guess(self):
        self.write("guess.yaml", GUESS)
        shown = self.play("guess.yaml", "--hints", moves=["q"])
        hints = [float(chance) for chance in re.findall(r"(?:left|right) on keeper +([\d.]+)%", shown)]
        self.assertEqual(len(hints), 2, shown)
        for hint in hints:
            self.assertAlmostEqual(hint, 50, delta=10)
        self.assertRegex(self.play("guess.yaml", "--hints", "--exact", moves=["q"]), r"left on keeper +50")

    def test_searched_bluffers_come_near_the_value_of_a_guessing_game(self):
        # If a shot to the left scores with chance p when unguarded, the value is p / (1 + p).
        for chance, seed in ((1, 1), (1, 4), (0.25, 1)):
            self.write("guess.yaml", GUESS.replace("left: {damage", f"left: {{hit: {chance}, damage"))
            odds = self.json("odds", "guess.yaml", "--search", "--effort", 1, "--seed", seed)
            self.assertAlmostEqual(odds["win"], chance / (1 + chance), delta=0.03)

    def test_an_estimate_never_reads_0_or_100(self):
        shown = self.play("trap.yaml", "--hints", "--search", "--effort", 1, moves=["q"])
        self.assertRegex(shown, r"slay\.* +>99\.9%")

    def test_a_review_by_estimates_takes_a_sample_of_a_long_fight(self):
        self.write("long.yaml", LONG)
        exact = self.play("long.yaml", "--record", "long.rec", moves=["poke"] * 50)
        self.assertIn("no mistake in your 50 choices", exact)
        estimated = self.skirmish("replay", "long.rec", "--review", "--search").out
        self.assertRegex(" ".join(estimated.split()),
                         r"a sample of your 50 choices was judged, .* those 30 choices")

    def test_a_fighter_with_nothing_legal_passes_unasked(self):
        self.write("stuck.yaml", TRAP.replace("[poke, slay, zap]", "[zap]"))
        shown = self.play("stuck.yaml", moves=[])
        self.assertIn("hero passes", shown)
        self.assertIn("The heroes lose", shown)
        self.assertNotIn(PROMPT, shown)

    def test_bad_usage(self):
        self.play("trap.yaml", "--record", "game.rec", moves=["slay orc"])
        self.skirmish("run", "trap.yaml", "--record", "run.rec")
        self.refuses("play", "--resume", "game.rec", "--seed", 3, saying="--seed")
        self.refuses("play", "trap.yaml", "--resume", "game.rec", saying="takes no fight")
        self.refuses("play", "--resume", "run.rec", saying="nobody plays")
        self.refuses("play", "trap.yaml", "--as", "ork", saying="orc")
        self.refuses("play", "trap.yaml", "--as", "hero", "--as", "orc", "--opponent", "random",
                     saying="both")
        self.refuses("play", "trap.yaml", "--record", "no/folder", status=4, saying="no/folder")
        self.refuses("play", "-", saying="standard input")

    def test_a_diverging_record_is_left_as_it_is(self):
        self.play("trap.yaml", "--record", "game.rec", moves=["slay orc"])
        edited = self.read("game.rec").replace("1, damage: 9", "1, damage: 8")
        self.write("game.rec", edited)
        self.refuses("play", "--resume", "game.rec", saying="at turn 1")
        self.assertEqual(self.read("game.rec"), edited)


if __name__ == "__main__":
    unittest.main()
