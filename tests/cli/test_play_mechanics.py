"""`play`, `run` and `strategy` with reactions, benches, cards, timelines, goals, mixes and caveats."""
import csv
import io
import json
import unittest

from harness import ProgramTest

# One block for two blows, of which only the large one kills.
BLOCK = """\
max_rounds: 2
win_if: round == 2 and ogre.swings == 2 and hero.hp > 0
hidden: [swings]
caveats: [The ogre cannot throw rocks.]
actions:
  swing: {damage: "if self.swings == 0 then 1 else 5", after: self.swings += 1}
  block: {when: before_damage, target: self, cost: {stamina: 1}, do: amount = 0}
fighters:
  hero: {stats: {hp: 3, stamina: 1}, actions: [wait, block], tactics: [block, wait]}
  ogre: {stats: {hp: 9, swings: 0}, actions: [swing]}
heroes: hero
monsters: ogre
"""

# The scout falls at once, and only the archer can then win.
BENCH = """\
active: 1
actions:
  shoot: {damage: 5}
fighters:
  scout: {stats: {hp: 1}, actions: [wait]}
  cook: {like: scout}
  archer: {stats: {hp: 1}, actions: [shoot]}
  wolf: {stats: {hp: 5}, actions: [shoot]}
heroes: [scout, cook, archer]
monsters: wolf
lose_if: cook.hp == 0
"""

# Both cards win, but a guard first saves 4 hp.
CARDS = """\
goal: won * knight.hp
actions:
  cut: {damage: 3}
  guard: {target: self, ends_turn: false, gain: {shield: 4}}
  hex: {damage: 9}
  bite: {damage: 4}
fighters:
  knight:
    stats: {hp: 10}
    deck: [cut x2, guard, hex x0]
    on_start: draw(self, 3)
    tactics: [cut]
  worm: {stats: {hp: 6}, actions: [bite]}
heroes: knight
monsters: worm
"""

TIMELINE = """\
timeline: self.wait
fighters:
  hare: {stats: {hp: 9, atk: 1, def: 0, wait: 10}}
  snail: {stats: {hp: 9, atk: 1, def: 0, wait: 35}}
heroes: hare
monsters: snail
"""

# A shot to the left scores a quarter as often, so the striker aims there four times in five.
GUESS = """\
choose: at_round_start
order: -self.is_hero
max_rounds: 1
actions:
  left: {hit: 25%, damage: target.side != 1}
  right: {damage: target.side != 2}
  dive_left: {target: self, do: self.side = 1}
  dive_right: {target: self, do: self.side = 2}
fighters:
  striker: {stats: {hp: 1}, actions: [left, right]}
  keeper: {stats: {hp: 1, side: 0}, actions: [dive_left, dive_right]}
heroes: striker
monsters: keeper
"""

LEARNED = ["--best", "heroes", "--search", "--effort", 1, "--fights", 100]


class Mechanics(ProgramTest):
    def play(self, fight, *moves):
        self.write("fight.yaml", fight)
        return self.skirmish("play", "fight.yaml", "--hints", stdin="\n".join(moves) + "\n").out

    def strategy(self, fight, *flags):
        self.write("fight.yaml", fight)
        return self.json("strategy", "fight.yaml", *flags)

    def policy(self):
        return list(csv.DictReader(io.StringIO(self.skirmish("strategy", "fight.yaml", "--csv").out)))

    def test_a_reaction_is_offered_with_its_amount_and_a_pass_can_be_taken_back(self):
        shown = self.play(BLOCK, "1", "", "u", "pass", "1", "block")
        self.assertRegex(shown, r"hero may react before it takes 1 damage from ogre's swing[^>]*"
                                r"1  block +0%\n +2  pass +100%  best\n")
        self.assertIn("before hero chose a pass", shown)
        self.assertIn("The heroes win", shown)
        self.assertIn("- The ogre cannot throw rocks.", shown)
        self.assertNotIn("swings", shown)
        review = " ".join(self.play(BLOCK, "1", "1", "1").split())
        self.assertIn("chose block (0%) over a pass (100%)", review)

    def test_strategy_knows_when_to_pass(self):
        found = self.strategy(BLOCK, "--distill")
        self.assertEqual([(mistake["played"], mistake["better"]) for mistake in found["mistakes"]],
                         [("block", None)])
        self.assertEqual((found["written"]["win"], found["distilled"]["win"]), (0, 1))
        self.assertEqual(found["caveats"], ["The ogre cannot throw rocks."])
        self.assertEqual({(row["when"], row["the amount reacted to"], row["action"])
                          for row in self.policy()},
                         {("before_damage", "1", ""), ("before_damage", "5", "block")})
        self.assertRegex(self.skirmish("strategy", "fight.yaml").out, r"no reaction +100%\n")
        start = json.loads(self.skirmish("run", "fight.yaml", "--json").out.splitlines()[0])
        self.assertEqual(start["caveats"], found["caveats"])

    def test_the_learned_player_reads_the_amount_and_picks_from_the_bench(self):
        for fight in (BLOCK, BENCH):
            self.write("fight.yaml", fight)
            odds = self.json("odds", "fight.yaml", *LEARNED)
            self.assertEqual(odds["win"], 1)

    def test_a_replacement_is_chosen_from_the_bench(self):
        shown = self.play(BENCH, "1", "wolf", "archer", "1")
        self.assertRegex(shown, r"3 archer +█+ +1/1  on the bench\n")
        self.assertRegex(shown, r"Who takes scout's place\?.*\n +1  cook \(1 hp\) +0%\n"
                                r" +2  archer \(1 hp\) +100%  best")
        self.assertIn("`wolf` is not ready on the bench", shown)
        self.assertIn("The heroes win", shown)
        self.assertEqual(self.strategy(BENCH)["opening"]["moves"][0]["target"], "archer")

    def test_hands_are_shown_and_hints_follow_the_goal(self):
        shown = self.play(CARDS, "cut", "cut")
        self.assertIn("hand: cut x2, guard  (0 to draw, 0 discarded)", shown)
        self.assertRegex(shown, r"cut on worm +6 +100%\n +3  guard +10 +100%  best\n")
        self.assertNotIn("hex", shown)
        self.assertIn("goal = 6", shown)
        self.assertIn("4 of the goal in round 1", shown)

    def test_strategy_and_the_learned_player_follow_the_goal(self):
        found = self.strategy(CARDS, "--distill")
        self.assertEqual([found[play]["goal"]["mean"] for play in ("written", "distilled", "best")],
                         [6, 10, 10])
        self.assertEqual(found["mistakes"][0]["better"], "guard")
        self.assertAlmostEqual(found["mistakes"][0]["cost"], 4)
        self.assertIn("10", {row["goal"] for row in self.policy()})
        odds = self.json("odds", "fight.yaml", *LEARNED)
        self.assertEqual(odds["goal"]["mean"], 10)

    def test_the_timeline_is_shown(self):
        shown = self.play(TIMELINE, "q")
        self.assertIn("timeline: hare now, snail in 25  (90 ticks left in the round)", shown)
        self.assertNotIn("delay", shown)

    def test_mixes_are_shown_listed_and_distilled(self):
        found = self.strategy(GUESS, "--distill")
        self.assertEqual([(move["action"], round(move["chance"], 6)) for move in found["opening"]["moves"]],
                         [("left", 0.8), ("right", 0.2)])
        self.assertAlmostEqual(found["distilled"]["win"], 0.2)
        self.assertEqual({row["action"]: round(float(row["chance"]), 6) for row in self.policy()},
                         {"left": 0.8, "right": 0.2, "dive_left": 0.2, "dive_right": 0.8})

    def test_a_kept_player_plays_as_a_fresh_one(self):
        self.skirmish("train", "troll-bridge", "--best", "knight", "--effort", 1, "-o", "knight.player")
        odds = ["odds", "troll-bridge", "--best", "knight", "--fights", 2000]
        self.assertEqual(self.json(*odds, "--player", "knight.player")["win"],
                         self.json(*odds, "--search", "--effort", 1)["win"])
        self.assertIn("at effort 1 of 5", self.skirmish(*odds, "--player", "knight.player").out)
        self.refuses("run", "troll-bridge", "--best", "troll", "--player", "knight.player",
                     saying="has not learnt")
        self.refuses("train", "troll-bridge", saying="nothing to learn")


if __name__ == "__main__":
    unittest.main()
