"""`check`."""
import unittest

from balance_fights import RACE, race_win
from harness import ROOT, ProgramTest

IDLE = """
actions:
  jab: {hit: 50%, damage: 1}
  nova: {cost: {mana: 9}, damage: 5}
fighters:
  hero:
    stats: {hp: 5, mana: 8}
    actions: [jab, nova]
    tactics:
      - jab
      - {use: jab, if: self.hp < 3}
  ogre: {stats: {hp: 5}, actions: [jab], tactics: [{use: jab, if: round < 0}]}
heroes: [hero]
monsters: [ogre x2]
"""

IDLE_CARDS = """
actions:
  jab: {hit: 50%, damage: 1}
  nova: {damage: 5}
  bash: {cost: {mana: 9}, damage: 5}
  block: {when: before_damage, target: self, do: amount = 0, cooldown: 1}
  parry: {like: block, if: amount > 5}
fighters:
  hero:
    stats: {hp: 5, mana: 8}
    actions: [wait, block, parry]
    deck: [jab x2, nova x0, bash]
    on_turn: draw(self, 1)
  ogre: {stats: {hp: 5}, actions: [jab]}
heroes: [hero]
monsters: [ogre]
"""

# Only a hero who never gambles lives to see the ogre enraged.
LONG_ROAD = """
actions:
  jab: {damage: 1}
  gamble: {target: self, do: self.hp = 0}
  roar: {target: self}
fighters:
  hero: {stats: {hp: 1}, actions: [gamble, jab]}
  ogre: {stats: {hp: 40}, actions: [wait, roar], tactics: [{use: roar, if: self.hp < 3}, wait]}
heroes: [hero]
monsters: [ogre]
"""


class Check(ProgramTest):
    def expecting(self, *cases):
        return self.write("race.yaml", RACE + "expect:\n" + "".join(f"  - {case}\n" for case in cases))

    def test_what_is_never_used_is_named_once_with_its_place(self):
        fight = self.write("idle.yaml", IDLE)
        messages = self.json("check", fight)["files"][0]["messages"]
        self.assertEqual([(message["line"], message["message"]) for message in messages],
                         [(8, "the action `nova` is never legal for `hero`"),
                          (11, "rule 2 of `hero` never fires"), (12, "rule 1 of `ogre` never fires"),
                          (12, "`ogre` always passes")])
        self.refuses("check", fight, "--strict", saying="idle.yaml:8:", status=1)

    def test_reactions_and_cards_that_never_come_into_play(self):
        fight = self.write("idle.yaml", IDLE_CARDS)
        messages = self.json("check", fight)["files"][0]["messages"]
        self.assertEqual([(message["line"], message["message"]) for message in messages],
                         [(11, "the reaction `parry` is never usable for `hero`"),
                          (12, "the card `nova` is never in the hand of `hero` when it could be played"),
                          (12, "the action `bash` is never legal for `hero`")])

    def test_what_is_idle_on_purpose_gets_no_warning(self):
        self.write("book.yaml", "warnings: false" + IDLE)
        self.skirmish("check", self.write("main.yaml", "include: book.yaml"), "--strict")
        cursed = RACE.replace("actions:\n", "actions:\n  curse: {if: false}\n")
        self.skirmish("check", self.write("race.yaml", cursed.replace("[jab]", "[jab, curse]")), "--strict")

    def test_what_only_good_play_reaches_gets_no_warning(self):
        self.skirmish("check", self.write("road.yaml", LONG_ROAD), "--strict")

    def test_the_examples_are_clean(self):
        self.skirmish("check", *sorted(ROOT.glob("examples/*.yaml")), "--strict")

    def test_each_case_stands_alone(self):
        fight = self.expecting("{set: {n: 1}, win: [80%, 85%], left: [0, 1]}",
                               "{win: [55%, 56%], draw: [0, 0]}",
                               "{random: heroes, best: ogre, rounds: [2, 4]}")
        ranges = self.json("check", fight)["files"][0]["ranges"]
        self.assertEqual([entry["passed"] for entry in ranges], [True] * 5)
        self.assertAlmostEqual(ranges[0]["value"], race_win(1))

    def test_a_missed_range_is_status_1(self):
        result = self.skirmish("check", self.expecting("{set: {n: 3}, win: [50%, 60%]}"), status=1)
        self.assertRegex(
            result.out, r"FAIL .*race.yaml: 1 range missed\n +too low +win +37\.04% +wanted 50% to 60% +n=3")
        self.assertIn("race.yaml:14:", result.err)

    def test_noise_gets_more_fights_and_a_clear_miss_does_not(self):
        on_the_edge = self.expecting(f"{{win: [{race_win()}, 1]}}")
        fights = {
            self.json("check", on_the_edge, "--simulate", "--fights", 200, "--seed",
                      seed)["files"][0]["ranges"][0]["fights"]
            for seed in range(12)
        }
        self.assertGreater(len(fights), 1)
        for low, fights in (("90%", 200), ("60%", 12800)):
            answer = self.json("check", self.expecting(f"{{win: [{low}, 1]}}"), "--simulate", "--fights", 200,
                               status=1)
            self.assertLessEqual(answer["files"][0]["ranges"][0]["fights"], fights)

    def test_unfinished_fights_pass_no_range(self):
        fight = self.expecting("{set: {n: 60, ogre.aim: 0}, win: [0, 5%], draw: [90%, 1], rounds: [0, 99]}",
                               "{set: {n: 10, ogre.aim: 0}, win: [20%, 1], rounds: [0, 99]}")
        answer = self.json("check", fight, "--simulate", "--fights", 200, "--max-turns", 40, status=1)
        self.assertEqual([entry["judgement"] for entry in answer["files"][0]["ranges"]],
                         ["unfinished"] * 3 + ["ok", "unfinished"])

    def test_a_bad_file_does_not_stop_the_rest(self):
        names = [
            self.write("bad.yaml", "fighers: {}"),
            self.write("rules.yaml", "actions: {jab: {damage: 1}}"),
            self.write("race.yaml", RACE)
        ]
        answer = self.json("check", *names, status=2)
        self.assertEqual([entry["passed"] for entry in answer["files"]], [False, True, True])
        self.assertIn("2 files: 1 failed", self.skirmish("check", "absent.yaml", names[2], status=4).out)

    def test_a_faulty_setting_is_an_error_at_its_place(self):
        self.refuses("check", self.expecting("{set: {m: 1}, win: [0, 1]}"), saying="race.yaml:14:")

    def test_a_script_error_that_only_playing_meets(self):
        self.refuses("check", self.write("race.yaml", RACE.replace("damage: 1", "damage: 1 / (3 - round)")),
                     saying="zero")


if __name__ == "__main__":
    unittest.main()
