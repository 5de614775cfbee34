"""How `run` tells each mechanic, in fights whose course does not depend on the dice."""
import json
import unittest

from harness import ProgramTest

DUEL = """
max_rounds: 1
heroes: hero
monsters: foe
actions: {test: {}}
fighters:
  hero: {stats: {hp: 9}, actions: test}
  foe: {stats: {hp: 9}, actions: []}
  mate: {stats: {hp: 9}, actions: []}
"""


class Stories(ProgramTest):
    def story(self, fight):
        self.write("duel.yaml", DUEL)
        result = self.skirmish("run", self.write("fight.yaml", "include: duel.yaml\n" + fight))
        self.assertEqual(result.err, "")
        return result.out

    def events(self, kind):
        lines = self.skirmish("run", "fight.yaml", "--json").out.splitlines()
        return [{key: value for key, value in event.items() if key not in ("event", "round")}
                for event in map(json.loads, lines) if event["event"] == kind]

    def test_a_hand_is_one_line(self):
        story = self.story("max_rounds: 2\n"
                           "actions: {cut: {damage: 1}, gem: {after: 'add_card(self, gem, draw_pile)'}}\n"
                           "fighters: {hero: {like: hero, deck: [cut x3, gem], tactics: [gem],\n"
                           "  on_turn: 'draw(self, 9)', on_turn_end: discard(self)}}\n")
        self.assertIn("  hero draws cut x3, gem  [on_turn]\n"
                      "  hero plays gem on foe  [rule 1]\n"
                      "    hero adds gem to the draw pile\n"
                      "  hero discards cut x3  [on_turn_end]\n", story)
        self.assertIn("  hero reshuffles and draws cut x3, gem x2  [on_turn]\n", story)
        self.assertIn({"target": "hero", "action": "gem", "to": "draw_pile"}, self.events("card"))
        self.assertIn({"target": "hero", "action": "cut", "from": "hand", "to": "discard_pile"},
                      self.events("card"))
        self.assertEqual(self.events("shuffle"), [{"target": "hero"}])

    def test_a_roll_stands_beside_what_it_had_to_beat(self):
        self.assertRegex(self.story("actions: {test: {hit: d4 + 5 >= 12, damage: 1}}\n"),
                         r"hero misses foe  \[d4=\d, total \d, needs 12\]\n")
        self.assertEqual([(event["against"], event["by"]) for event in self.events("compare")], [(12, ">=")])
        self.assertRegex(self.story("actions: {test: {hit: d6 <= 7, damage: 1}}\n"),
                         r"foe takes 1 damage .*\[d6=\d, needs 7 or less\]\n")

    def test_only_the_last_test_of_a_roll_is_told(self):
        story = self.story("actions:\n"
                           "  test: {do: 'let roll = d4; if roll == 9 or roll + 9 > 5 { target.hp = 1 }'}")
        self.assertRegex(story, r"\[d4=\d, total \d+, needs over 5\]\n")

    def test_a_guard_against_zero_is_not_told(self):
        story = self.story("actions: {test: {do: 'let harm = d4; if harm > 0 { damage(target, harm) }'}}")
        self.assertRegex(story, r"hp left\)  \[d4=\d\]\n")

    def test_initiative_is_not_put_down_to_a_hook(self):
        story = self.story("initiative: d20\nfighters: {foe: {like: foe, on_start: self.hp -= 1}}")
        self.assertIn("[on_start]\n  the order of turns is rolled  [d20=", story)

    def test_a_move_goes_on_after_a_declined_reaction(self):
        story = self.story("actions: {test: {damage: 2}, duck: {when: before_damage, target: self}}\n"
                           "fighters: {foe: {like: foe, actions: duck,\n"
                           "  tactics: {use: duck, if: amount > 2}}}\n")
        self.assertIn("  hero uses test on foe\n    foe takes 2 damage from hero (7 hp left)\n", story)

    def test_a_reaction_and_what_it_cancels(self):
        story = self.story("actions: {hush: {when: on_any_action, target: actor, do: cancel}}\n"
                           "fighters: {foe: {like: foe, actions: hush, tactics: hush}}\n")
        self.assertIn("  hero uses test on foe\n"
                      "  foe reacts with hush on hero  [rule 1]\n"
                      "    hero's test is cancelled\n", story)
        self.assertEqual(self.events("react"), [{"actor": "foe", "window": "on_any_action"}])
        self.assertEqual(self.events("cancel"), [{"actor": "hero", "action": "test"}])

    def test_places_and_the_bench(self):
        fight = "heroes: [hero, mate]\nactions: {test: {target: self, do: 'swap(self, mate)'}}\n"
        self.assertIn("    hero changes places with mate (now in place 2)\n", self.story(fight))
        self.assertIn("    mate comes in for hero\n", self.story(fight + "active: 1\n"))
        self.assertEqual(self.events("swap"),
                         [{"actor": "hero", "target": "mate", "actor_position": 2, "target_position": 1}])

    def test_a_timeline(self):
        story = self.story("timeline: 60\nactions: {test: {do: target.delay += 15}}\n")
        self.assertIn("  60 ticks pass\n"
                      "  hero uses test on foe\n"
                      "    foe's next turn comes 15 ticks later\n"
                      "  15 ticks pass\n", story)
        self.assertEqual(self.events("ticks")[0], {"ticks": 60, "left": 40})

    def test_a_clock_of_the_source(self):
        self.assertIn("foe gets open for 2 of hero's turns\n",
                      self.story("statuses: {open: {turns: 2, clock: source, skip: true}}\n"
                                 "actions: {test: {inflict: open}}\n"))

    def test_drawn_waves_count_as_they_are_met(self):
        story = self.story("max_rounds: 2\nactions: {test: {damage: 9}}\n"
                           "waves: [{one_of: [foe, foe]}, mate]\n")
        self.assertRegex(story, r"(?s)Wave 1: foe_\d\n.*Wave 2: mate\n")
        self.assertEqual(self.events("wave"), [{"wave": 1}, {"wave": 2}])

    def test_hidden_stats_are_left_out(self):
        story = self.story("hidden: [tally, shared.ledger]\nshared: {ledger: 0}\n"
                           "actions: {test: {gain: {tally: 1, rage: 1}, do: shared.ledger += 1}}\n"
                           "fighters: {hero: {like: hero, stats: {tally: 0, rage: 0},\n"
                           "  on_turn: self.tally += d6}}\n")
        self.assertIn("Round 1\n  hero uses test on foe\n    hero: rage +1 (now 1)\n  foe passes\n", story)


if __name__ == "__main__":
    unittest.main()
