"""`run`, records and `replay`."""
import json
import re
import unittest

from harness import ROOT, ProgramTest

MELEE = ROOT / "tests/fixtures/melee.yaml"
FIXTURE = ROOT / "tests/fixtures/format-1.rec"

NO_DICE = """\
title: No dice
statuses:
  sore: {turns: 1, on_turn: self.hp -= 1}
actions:
  stab: {cost: {vigour: 1}, damage: 5, inflict: sore}
  mend: {target: self, heal: 1}
fighters:
  hero: {stats: {hp: 9, vigour: 2}, actions: [stab], tactics: [stab]}
  orc:
    stats: {hp: 8, shield: 2}
    actions: [stab, mend]
    tactics: [stab, mend]
heroes: hero
monsters: orc
measures: {spare: hero.vigour}
"""

NO_DICE_STORY = """\
No dice (seed 1)

Round 1
  hero uses stab on orc  [rule 1]
    hero: vigour -1 (1 left)
    orc's shield absorbs 2 (0 left)
    orc takes 3 damage (5 hp left)
    orc gets sore for 1 turn
  orc loses 1 hp (4 left)  [sore]
  orc uses mend  [rule 2]
    orc regains 1 hp (now 5)
  orc's sore wears off

Round 2
  hero uses stab on orc  [rule 1]
    hero: vigour -1 (0 left)
    orc takes 5 damage (0 hp left)
    orc falls

The heroes win in round 2.

  hero  ████████████████████  9/9  vigour 0
  orc   ░░░░░░░░░░░░░░░░░░░░  0/8  fallen

  spare = 0
"""

ENDLESS = "fighters: {sloth: {stats: {hp: 1}, actions: wait}}\nheroes: sloth\nmonsters: sloth\n"


class Run(ProgramTest):
    def events(self, *words):
        return [json.loads(line) for line in self.skirmish(*words, "--json").out.splitlines()]

    def test_tells_each_move_and_effect(self):
        self.assertEqual(self.skirmish("run", "-", stdin=NO_DICE).out, NO_DICE_STORY)

    def test_tells_the_rolls(self):
        story = self.skirmish("run", MELEE).out
        self.assertRegex(story, r"takes \d+ damage .*\[hit 90%: yes, d4=[1-4], crit 10%: no")
        self.assertIn("Wave 2: ogre", story)
        self.assertRegex(story, r"knight plans bash on \w+  \[rule 2\]")

    def test_tells_rolls_that_lead_to_nothing(self):
        self.write("idle.yaml", "order: d8\nmax_rounds: 1\nactions: {feint: {do: let x = d4}}\n"
                                "fighters: {elf: {stats: {hp: 1}, actions: feint, on_turn_end: let x = d6}}\n"
                                "heroes: elf\nmonsters: elf\n")
        self.assertRegex(self.skirmish("run", "idle.yaml").out,
                         r"Round 1\n  the order of turns is rolled  \[d8=., d8=.\]\n"
                         r"  elf_. uses feint on elf_.\n    no effect  \[d4=.\]\n"
                         r"  elf_.'s on_turn_end has no effect  \[d6=.\]\n")

    def test_a_seed_gives_one_fight(self):
        story = self.skirmish("run", "dragon-raid", "--seed", 5, "--threads", 1).out
        self.assertEqual(self.skirmish("run", "dragon-raid", "--seed", 5, "--threads", 8).out, story)
        self.assertNotEqual(self.skirmish("run", "dragon-raid", "--seed", 6).out.split("\n", 1)[1],
                            story.split("\n", 1)[1])

    def test_events_account_for_every_hit_point(self):
        for seed in range(5):
            hp = {"knight": 44, "witch": 32, "rat_1": 11, "rat_2": 11, "ogre": 45}
            events = self.events("run", MELEE, "--seed", seed)
            for event in events:
                if event["event"] in ("damage", "heal"):
                    hp[event["target"]] += event["amount"] * (1 if event["event"] == "heal" else -1)
                    self.assertEqual(hp[event["target"]], event["hp"])
                elif event["event"] == "stat" and event["stat"] == "hp":
                    hp[event["target"]] += event["change"]
                    self.assertEqual(hp[event["target"]], event["value"])
            self.assertEqual({event["target"] for event in events if event["event"] == "fall"},
                             {name for name in hp if hp[name] == 0})
            self.assertEqual(events[0], {"event": "start", "round": 0, "seed": seed})
            self.assertEqual(events[-1]["event"], "end")

    def test_until_finds_the_first_seed_with_that_outcome(self):
        for outcome in ("win", "loss"):
            found = self.events("run", "troll-bridge", "--until", outcome)
            self.assertEqual(found[-1]["outcome"], outcome)
            self.assertEqual(self.events("run", "troll-bridge", "--seed", found[0]["seed"]), found)
            for seed in range(1, found[0]["seed"]):
                earlier = self.events("run", "troll-bridge", "--seed", seed)
                self.assertNotEqual(earlier[-1]["outcome"], outcome)

    def test_until_gives_up(self):
        result = self.refuses("run", "-", "--until", "loss", "--tries", 50, stdin=NO_DICE, status=3,
                              saying="no loss in 50 fights")
        self.assertEqual(result.out, "")
        self.refuses("run", "troll-bridge", "--tries", 5, saying="--until")

    def test_an_endless_fight_is_cut_off(self):
        self.write("endless.yaml", ENDLESS)
        result = self.skirmish("run", "endless.yaml", "--max-turns", 6, "--record", "cut.rec")
        self.assertEqual(result.out.count("uses wait"), 6)
        self.assertIn("still open after 6 turns", result.err)
        self.assertEqual(self.skirmish("replay", "cut.rec").out, result.out)
        self.assertEqual(self.events("run", "endless.yaml")[-1], {"event": "unfinished", "round": 5001})

    def test_endless_again_is_cut_off(self):
        self.write("again.yaml", "actions: {wait: {target: self, do: again}}\n" + ENDLESS)
        self.assertEqual(self.skirmish("run", "again.yaml", "--max-turns", 6).out.count("uses wait"), 6)

    def test_a_fighter_without_tactics_plays_perfectly(self):
        self.write("trap.yaml", "actions: {poke: {damage: 1}, slay: {damage: 9}}\n"
                                "fighters:\n"
                                "  hero: {stats: {hp: 1}, actions: [poke, wait, slay]}\n"
                                "  orc: {stats: {hp: 9}, actions: poke}\n"
                                "heroes: hero\nmonsters: orc\n")
        for seed in range(8):
            self.assertEqual(self.events("run", "trap.yaml", "--seed", seed)[-1]["outcome"], "win")

    def test_a_script_error_follows_the_story_so_far(self):
        self.write("bad.yaml", NO_DICE.replace("damage: 5", "damage: 1 / self.vigour"))
        result = self.refuses("run", "bad.yaml", saying="bad.yaml:5:")
        self.assertIn("Round 2", result.out)

    def test_names_stay_text(self):
        self.write("odd.yaml", NO_DICE.replace("title: No dice", 'title: "\\e[2Jwiped"')
                   .replace("  orc:", '  "%s \\"orc\\" 竜":')
                   .replace("monsters: orc", "monsters: '%s \"orc\" 竜'"))
        story = self.skirmish("run", "odd.yaml", "--record", "odd.rec").out
        self.assertNotIn("\x1b", story)
        self.assertIn('%s "orc" 竜 falls', story)
        self.assertIn('%s "orc" 竜', [event.get("target") for event in self.events("run", "odd.yaml")])
        self.assertEqual(self.skirmish("replay", "odd.rec").out, story)


class Records(ProgramTest):
    def record(self, *words):
        story = self.skirmish("run", *words, "--record", "fight.rec").out
        return story, (self.folder / "fight.rec").read_text(encoding="utf-8")

    def test_every_example_replays(self):
        for path in sorted(ROOT.glob("examples/*.yaml")):
            with self.subTest(path.name):
                story, _ = self.record(path, "--random", "heroes", "--random", "monsters")
                self.assertEqual(self.skirmish("replay", "fight.rec").out, story)

    def test_a_record_stands_alone(self):
        files = [self.write("lib/rules.yaml", "include: ../beasts.csv\r\nactions: {nip: {damage: d3}}  \r\n"),
                 self.write("beasts.csv", "name;hp;actions\nrat;5,0;nip\n".encode("utf-16")),
                 self.write("fight.yaml", "include: lib/rules.yaml\nparams: {rats: 1}\n"
                                          "heroes: rat\nmonsters: rat x rats")]
        story, _ = self.record("fight.yaml", "--set", "rats=2", "--set", "rat.hp=7", "--random", "rat_2")
        for path in files:
            path.unlink()
        self.assertIn("rat_3", story)
        self.assertEqual(self.skirmish("replay", "fight.rec").out, story)

    def test_a_record_survives_a_text_editor(self):
        story, text = self.record(MELEE)
        edited = "\ufeff# a close one\r\n" + text.replace("\n", "\r\n") + "\r\n"
        for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
            self.assertEqual(self.skirmish("replay", "-", stdin=edited.encode(encoding)).out, story)

    def test_format_1_still_replays(self):
        self.assertIn("The heroes win in round 6.", self.skirmish("replay", FIXTURE).out)
        last = json.loads(self.skirmish("replay", FIXTURE, "--json").out.splitlines()[-1])
        self.assertEqual(last, {"event": "end", "round": 6, "outcome": "win"})

    def test_a_diverging_record_names_the_turn(self):
        _, text = self.record(self.write("plain.yaml", NO_DICE))
        lines = text.splitlines(keepends=True)
        third = next(line for line in lines if line.startswith("turn 3 "))
        second = lines[lines.index(third) - 1]
        for old, new, saying in [("heal: 1", "heal: 2", "at turn 2: the turn has another result"),
                                 ('"orc" tactics "mend" "orc"', '"orc" choice "stab" "hero"',
                                  "at turn 2: the move is not legal"),
                                 ('"orc" tactics "mend" "orc"', '"orc" tactics pass',
                                  "at turn 2: the tactics pick another move"),
                                 ('turn 2 "orc"', 'turn 2 "hero"', "at turn 2: it is another fighter's move"),
                                 (second, "", "at turn 3: a move before it is missing"),
                                 (third, third * 2, "at turn 3: the fight is already over"),
                                 (third, "", "does not end as recorded"),
                                 (" win ", " loss ", "at turn 3: it does not end as recorded")]:
            with self.subTest(saying):
                self.assertIn(old, text)
                result = self.refuses("replay", "-", stdin=text.replace(old, new), saying=saying)
                self.assertRegex(result.err, r"<stdin>:\d+:1: error")

    def test_a_damaged_record_is_refused(self):
        _, text = self.record(self.write("plain.yaml", NO_DICE))
        self.refuses("replay", "-", stdin=text.replace('turn 2 "orc"', 'turn 2 "ork"'),
                     saying="damaged at turn 2")
        self.refuses("replay", "-", stdin=text[:text.index("turn 3")],
                     saying="damaged after turn 2: it is cut short")
        self.refuses("replay", "-", stdin=text.replace("hp: 9", "hp: ["), saying="that record is damaged")
        self.refuses("replay", "-", stdin=text.replace("record 2", "record 3"), saying="format 3")
        self.refuses("replay", "plain.yaml", saying="not a record")
        self.refuses("replay", "missing.rec", status=4, saying="missing.rec")
        for cut in [match.start() for match in re.finditer("\n", text)][:-1] + [len(text) - 2]:
            self.skirmish("replay", "-", stdin=text[:cut], status=2)

    def test_a_record_replaces_no_other_file_of_the_command(self):
        self.write("plain.yaml", NO_DICE)
        self.refuses("run", "plain.yaml", "--record", "./plain.yaml", saying="will not write over")
        self.refuses("run", "plain.yaml", "--record", "a", "-o", "a", saying="same file")
        self.refuses("run", "plain.yaml", "--record", "no/such/folder", status=4, saying="no/such/folder")
        self.assertEqual((self.folder / "plain.yaml").read_text(), NO_DICE)


if __name__ == "__main__":
    unittest.main()
