"""The Python package against the program. It runs in the checkout, and on an installed wheel."""
import json
import os
import pickle
import signal
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

import skirmish
from harness import ROOT, ProgramTest, run

TROLL = ROOT / "examples/troll-bridge.yaml"
ENDLESS = {"approach": "simulate", "fights": 10**12}


def native(*words):
    return json.loads(run(*words, "--json").out)


def play_out(battle):
    events = []
    while battle.state.outcome == "open":
        events += battle.step().events
    return events


class Analyses(ProgramTest):
    troll = skirmish.load(TROLL)

    def test_each_example_has_the_programs_odds(self):
        paths = sorted(ROOT.glob("examples/*.yaml"))
        self.assertGreater(len(paths), 10)
        for path in paths:
            fight = skirmish.load(path).edit(tactics={"heroes": "random", "monsters": "random"})
            flags = ["--random", "heroes", "--random", "monsters", "--simulate", "--fights", 200]
            self.assertEqual(fight.odds(approach="simulate", fights=200).json, native("odds", path, *flags))

    def test_results_are_dataclasses_of_the_programs_json(self):
        odds = self.troll.odds()
        self.assertAlmostEqual(odds.fighters["knight"].survives, 0.273259373416528, 9)
        self.assertEqual(str(odds), run("odds", TROLL).out.rstrip())
        self.assertEqual(pickle.loads(pickle.dumps(self.troll)).odds(), odds)
        vary, seen = "troll.hp=100..130:10", []
        sweep = self.troll.sweep(vary, on_point=seen.append)
        self.assertEqual(sweep.json, native("sweep", TROLL, "--vary", vary))
        self.assertEqual(seen, sweep.points)
        self.assertEqual(sweep.breakpoints[0].from_ + 10, sweep.breakpoints[0].to)
        self.assertEqual(self.troll.tune("troll.hp=100..140", "win=50%").values, {"troll.hp": 107})
        self.assertEqual(self.troll.matchups().ratings[0].fighter, "troll")
        self.assertEqual(self.troll.details().details.worth[0].stat, "troll.atk")
        self.assertTrue(self.troll.check().passed)
        self.assertTrue(self.troll.compare(self.troll.edit({"troll.hp": 120})).win.significant)
        strategy = self.troll.strategy(distill=True)
        self.assertAlmostEqual(self.troll.edit(rules=strategy.tactics).odds().win, strategy.distilled.win, 9)
        self.assertIn("<svg", self.troll.report(vary))

    def test_dice(self):
        self.assertAlmostEqual(skirmish.roll("d20 + bonus >= 15", bonus=4).values[1].chance, 0.5, 9)

    def test_a_seed_keeps_all_64_bits(self):
        seed = 2**64 - 1
        self.assertEqual(self.troll.odds(approach="simulate", fights=500, seed=seed).json,
                         native("odds", TROLL, "--simulate", "--fights", 500, "--seed", seed))

    def test_a_title_stays_text_in_a_notebook(self):
        text = TROLL.read_text().replace("The troll under the bridge", "<img onerror=x>")
        html = skirmish.loads(text).odds()._repr_html_()
        self.assertIn("&lt;img", html)
        self.assertNotIn("<img", html)

    def test_an_error_has_its_place(self):
        self.write("año/rules.yaml", "title: x\nfigters: {}\n")
        with self.assertRaises(skirmish.SkirmishError) as caught:
            skirmish.load(self.write("año/a.yaml", "include: [rules.yaml]"))
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((error.code, error.line, error.column), ("bad-input", 2, 1))
        self.assertRegex(str(error), r"año/rules.yaml:2:1: .*figters")
        with self.assertRaisesRegex(skirmish.SkirmishError, "no option `figths`"):
            self.troll.odds(figths=10)
        with self.assertRaises(skirmish.SkirmishError) as caught:
            skirmish.loads(f"include: [{TROLL}]")
        self.assertEqual(caught.exception.code, "missing-file")

    def test_a_point_that_fails_is_a_warning(self):
        with self.assertWarns(skirmish.SkirmishWarning):
            self.assertEqual(self.troll.sweep("troll.hp=10,1/0").failed, 1)

    def test_ctrl_c_stops_the_work(self):
        # A shell's background job starts with Ctrl-C ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        timer = threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT))
        with self.assertRaises(KeyboardInterrupt):
            timer.start()
            self.troll.odds(**ENDLESS)
        self.assertIs(signal.getsignal(signal.SIGINT), signal.default_int_handler)

    def test_a_callbacks_exception_stops_the_work(self):
        with self.assertRaises(ZeroDivisionError):
            self.troll.odds(**ENDLESS, on_progress=lambda *_: 1 / 0)

    def test_threads_share_a_fight(self):
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(len(set(pool.map(lambda _: self.troll.odds().win, range(8)))), 1)


class Battles(unittest.TestCase):
    troll = skirmish.load(TROLL)

    def test_one_seed_gives_the_programs_fight(self):
        for tactics, flags in [("written", []), ("best", ["--best", "heroes"])]:
            lines = run("run", TROLL, "--seed", 7, "--json", *flags).out.splitlines()[1:]
            battle = self.troll.edit(tactics={"heroes": tactics}).start(7)
            self.assertEqual(play_out(battle), [json.loads(line) for line in lines])

    def test_a_person_plays(self):
        battle = self.troll.start(humans="heroes")
        while not battle.state.waits:
            battle.step()
        before = battle.state
        self.assertAlmostEqual(battle.hints()[0].chance, 0.492407899783575, 9)
        self.assertEqual(battle.best_choice().action, "slash")
        self.assertIn("knight uses firebolt", str(battle.apply("firebolt")))
        self.assertEqual(battle.review().mistakes[0].best.action, "slash")
        self.assertTrue(battle.undo())
        self.assertEqual(battle.state, before)

    def test_a_save_and_a_record_go_on_as_the_battle_did(self):
        battle = self.troll.start(3)
        first = [event for _ in range(4) for event in battle.step().events]
        restored = self.troll.restore(battle.save())
        rest = play_out(battle)
        self.assertEqual(play_out(restored), rest)
        steps = iter(skirmish.replay(battle.record()).replay, None)
        self.assertEqual([event for step in steps for event in step.events], first + rest)

    def test_a_closed_battle_is_an_error(self):
        with self.troll.start() as battle:
            with self.assertRaisesRegex(skirmish.SkirmishError, "a callback cannot"):
                battle.odds(**ENDLESS, on_progress=lambda *_: battle.close())
        for use in (battle.step, battle.save, battle.odds, lambda: battle.state):
            with self.assertRaisesRegex(skirmish.SkirmishError, "closed"):
                use()


if __name__ == "__main__":
    unittest.main()
