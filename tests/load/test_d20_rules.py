"""The d20 book's rules and classes. The foe has AC 10, no bonus to its saves, and +7 to hit for 10."""
import json
import unittest

from d20 import BookTest, creature

LOST = "1000 - foe.hp"
TAKEN = "pc.max_hp - pc.hp"
CLASSES = "barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer warlock wizard".split()


def hero(like, level, *actions, **stats):
    return creature(*actions, like=like, level=level, **stats)


def blow(chance, dice, bonus, critical=0.05):
    """The mean damage of an attack."""
    return chance * (dice + bonus) + critical * dice


def given(*conditions):
    return {"actions": {"hex": {"do": "; ".join(f"inflict(target, {name})" for name in conditions)}}}


class Rules(BookTest):

    def test_conditions_change_attacks_on_their_bearer(self):
        for condition, action, hit in (("blinded", "swing", 0.7975), ("restrained", "shoot", 0.7975),
                                       ("stunned", "swing", 0.7975), ("prone", "swing", 0.7975),
                                       ("prone", "shoot", 0.3025), ("invisible", "swing",
                                                                    0.3025), ("deafened", "swing", 0.55)):
            with self.subTest(condition):
                self.figures({TAKEN: 10 * hit}, monsters=["hexer", "foe"], hexer=creature("hex"),
                             foe=creature(action, attack_bonus=0), more=given(condition))

    def test_conditions_change_their_bearers_attacks(self):
        for conditions, hit in ((["poisoned"], 0.3025), (["frightened"], 0.3025), (["invisible"], 0.7975),
                                (["invisible", "poisoned",
                                  "blinded"], 0.55), (["incapacitated"], 0), (["charmed"], 0),
                                (["exhausted"] * 2, 0.55), (["exhausted"] * 3, 0.3025), (["petrified"], 0)):
            with self.subTest(conditions):
                self.figures({LOST: 10 * hit}, pc=creature("swing", attack_bonus=0), foe=creature("hex"),
                             more=given(*conditions))

    def test_a_blow_on_the_paralyzed_is_critical_and_they_cannot_dodge(self):
        both = dict(monsters=["hexer", "foe"], hexer=creature("hex"), more=given("paralyzed"))
        self.figures({TAKEN: 0.99 * (9 + 6)}, foe=creature("longsword", attacks=1), **both)
        self.figures({TAKEN: 10}, foe=creature("breathe"), **both)

    def test_a_save_halves_before_resistance_does(self):
        self.figures({TAKEN: 0.7 * 3 + 0.3 * 1}, pc={**creature(), "takes": {"fire": 0.5}},
                     foe=creature("breathe", blow=7))

    def test_temporary_hit_points_go_first_and_do_not_add_up(self):
        self.figures({"pc.hp": 997}, heroes_first=True, pc=creature("gird"), foe=creature("crush"),
                     more={"actions": {"gird": {"do": "grant_temporary(self, 7); grant_temporary(self, 5)"}}})

    def test_surprise_costs_the_first_turn(self):
        self.figures({LOST: 15}, rounds=2, pc=creature("crush"), more={"params": {"heroes_surprised": 0.5}})

    def dying(self, expected, rounds, foe, **options):
        self.figures(expected, heroes=["pc", "pal"], rounds=rounds, pc=creature(hp=10), pal=creature(),
                     foe=foe, **options)

    def test_death_saves(self):
        once = creature({"use": "crush", "if": "round == 1 and target == pc"})
        self.dying({"pc.dead > 0": 0.05 * 0.45 + 0.4 * 0.05, "pc.hp": 1 - 0.95**2}, 2, once)
        self.dying({"pc.dead > 0": 0.404875, "pc.dropped_in": 1}, 5, once)

    def test_massive_damage_kills_outright(self):
        for harm, dead in (19, 0), (20, 1):
            self.dying({"pc.dead > 0": dead}, 1, creature({"use": "crush", "if": "target == pc"}, blow=harm))

    def test_an_area_and_a_last_blow_cost_the_dying_their_saves(self):
        # Down from the first of two blows or breaths. With two failures, any failed save kills.
        twice = {
            "actions": {
                "twice": {"do": "damage(pc, 10); melee(next_foe(pc), 50)"},
                "gusts": {"target": "self", "do": "damage(pc, 10); self.slot = 3; dex_blast(9, 2, fire)"}
            }
        }
        self.dying({"pc.dead > 0": 0.45}, 1, creature("twice"), more={**twice, "params": {"finish_off": 1}})
        self.dying({"pc.dead > 0": 0}, 1, creature("twice"), more=twice)
        self.dying({"pc.dead > 0": 0.05}, 1, creature("gusts"), more=twice)

    def test_monsters_pick_those_in_front_more_often(self):
        self.figures({TAKEN: 10 / 3}, heroes=["pc", "pal"], pc=creature(front=0), pal=creature(),
                     foe=creature({"use": "crush", "weight": "draws(target)"}))

    def test_the_verdicts_measures(self):
        fight = {
            "include": "d20", "heroes": ["fighter", "wizard x3"], "monsters": "foe x3", "max_rounds": 1,
            "order": "-self.is_hero", "params": {"party_level": 1}, "fighters": {
                "foe": creature({"use": "crush", "if": "target == fighter"}, xp=50, blow=4),
                "wizard": hero("wizard", 1, "magic missile")
            }
        }
        self.write("fight.json", json.dumps({**fight, "actions": {"crush": {"damage": "self.blow"}}}))
        means = {
            name: measure["mean"]
            for name, measure in self.json("odds", "fight.json", "--exact")["measures"].items()
        }
        for name, mean in dict(drops=1, dies=0, hp_spent=(12 - 0.05) / 36, slots_spent=0.5, xp=150,
                               adjusted_xp=300, xp_rating=3).items():
            self.assertAlmostEqual(means[name], mean, msg=name)

    def rested(self, expected, rest, pc):
        waves = [{"monsters": "foe", "after": rest}, {"monsters": "idler"}]
        self.figures(
            expected, rounds=2, pc=pc, foe=creature("burst", hp=1), idler=creature(), more={
                "waves": waves, "win_if": "wave == 2",
                "actions": {"burst": {"do": "damage(target, 20); target.second_winds = 0; self.hp = 0"}}
            })

    def test_rests(self):
        self.rested({TAKEN: 20 - 7.5, "pc.hit_dice": 0, "pc.second_winds": 1}, "short_rest()",
                    hero("fighter", 1, hp=50))
        self.rested({TAKEN: 0, "pc.second_winds": 1}, "long_rest()", hero("fighter", 1, hp=50))
        self.rested({TAKEN: 20, "pc.second_winds": 0}, "", hero("fighter", 1, hp=50))
        spent = dict(hp=50, hit_dice=0, slots_used=4, slot_count=9)
        self.rested({"pc.slots_3": 1, "pc.slots_1": 0, "pc.top_slot": 3}, "short_rest()",
                    hero("wizard", 5, slots_3=0, max_slots_3=2, slots_1=0, max_slots_1=4, **spent))
        self.rested({"pc.slots_3": 2}, "short_rest()", hero("warlock", 5, slots_3=0, max_slots_3=2, **spent))

    def test_a_file_of_the_users_beats_the_books_and_a_record_holds_the_book(self):
        self.write("fight.yaml", "include: d20\nheroes: fighter\nmonsters: barbarian\n")
        self.write("d20-classes",
                   self.skirmish("import", "book", "d20-classes").out.replace("ac: 18 +", "ac: 90 +"))
        self.skirmish("run", "fight.yaml", "--record", "fight.rec")
        (self.folder / "d20-classes").unlink()
        self.assertIn("ac: 90 +", (self.folder / "fight.rec").read_text())
        self.skirmish("replay", "fight.rec")


class Classes(BookTest):

    def test_every_class_fights_at_every_tier(self):
        self.write("fight.yaml", f"include: d20\nheroes: {CLASSES[:6]}\nmonsters: {CLASSES[6:]}\n")
        for level in 1, 5, 11, 20:
            result = self.skirmish("odds", "fight.yaml", "--set", f"party_level={level}", "--simulate",
                                   "--fights", 100, "--json")
            self.assertEqual(result.err, "")
            self.assertLess(json.loads(result.out)["rounds"]["mean"], 12)

    def test_numbers_by_level(self):
        self.figures({"pc.max_hp": 44, "pc.ac": 18, "pc.attack_bonus": 7, "pc.con_save": 5},
                     pc=hero("fighter", 5))
        self.figures({
            "pc.max_hp": 68, "pc.ac": 17, "pc.spell_dc": 17, "pc.slot_count": 16, "pc.best_slot": 6
        }, pc=hero("wizard", 11, "wait", ac=17))
        self.figures({"pc.slot_count": 22, "pc.slots_7": 2}, pc=hero("cleric", 20, "wait"))
        self.figures({"pc.slots_1": 4, "pc.slots_2": 2, "pc.slots_3": 0}, pc=hero("paladin", 5, "wait"))
        self.figures({"pc.slots_5": 3, "pc.slots_4": 0, "pc.slots_6": 1}, pc=hero("warlock", 11, "wait"))

    def test_barbarian(self):
        self.figures({LOST: blow(0.8, 6.5, 5), TAKEN: 5}, heroes_first=True, pc=hero("barbarian", 1),
                     foe=creature("crush", blow=11))
        # Reckless, with a frenzy's third attack from the second round, and one more die on a critical hit.
        self.figures({LOST: 5 * (blow(0.9975, 6.5, 8, 0.0975) + 0.0975 * 6.5)}, rounds=2,
                     pc=hero("barbarian", 9))
        self.figures({TAKEN: 10 * 0.36 + 5 * 0.64}, pc=hero("barbarian", 2, "wait"), foe=creature("breathe"))
        self.figures({"pc.hp": 0.85}, heroes_first=True, pc=hero("barbarian", 11, "rage", hp=9),
                     foe=creature("crush", blow=20))
        self.figures({LOST: 0.8775 * (blow(0.9975, 6.5, 5, 0.0975) + 0.0975 * 13)},
                     pc=hero("barbarian", 14, "retaliation", ac=15), foe=creature("swing"))

    def test_bard(self):
        # A roll of 10, 11 or 12 hits by 0, 1 or 2, and a d6 must beat that.
        self.figures({TAKEN: 10 * (0.55 - (6 + 5 + 4) / 120)}, heroes=["pc", "pal"],
                     pal=hero("bard", 3, {"use": "cutting words", "if": "amount < 3"}),
                     foe=creature({"use": "swing", "if": "target == pc"}, attack_bonus=0))

    def test_cleric(self):
        self.figures({"pc.hp": 1 + 4.5 + 3 + 3}, pc=hero("cleric", 1, "cure wounds", hp=1, max_hp=50))
        self.figures({"pc.hp": 11, "pal.hp": 5}, heroes=["pc", "pal"], pal=creature(hp=1, max_hp=10),
                     pc=hero("cleric", 4, "preserve life", hp=1, max_hp=50))
        self.figures({"foe.hp": 300, "has(lord, turned)": 0.7}, monsters=["foe", "lord"],
                     pc=hero("cleric", 5,
                             "turn undead"), foe=creature(undead=1, xp=100), lord=creature(undead=1, xp=200))

    def test_fighter(self):
        self.figures({LOST: 4 * blow(0.9, 4.5, 6, 0.1)}, pc=hero("fighter", 5))
        self.figures({"pc.hp": 1 + 5.5 + 5}, pc=hero("fighter", 5, hp=1, max_hp=50, attacks=0))
        self.figures({"pc.hp": 11}, pc=hero("fighter", 18, "wait", hp=1, max_hp=50))
        self.figures({"has(pc, paralyzed)": 0.65**2}, pc=hero("fighter", 9, "wait"),
                     foe=creature("hold monster", slots_5=1), heroes_first=True)

    def test_monk(self):
        self.figures({LOST: blow(0.8, 4.5, 3) + blow(0.8, 2.5, 3)}, pc=hero("monk", 1))
        self.figures({LOST: blow(0.8, 4.5, 3) + 2 * blow(0.8, 2.5, 3), "pc.ki": 1}, pc=hero("monk", 2))
        self.figures({TAKEN: 0.65 * (20 - 11.5)}, pc=hero("monk", 3, "deflect missiles"),
                     foe=creature("shoot", blow=20))
        self.figures({"has(foe, stunned)": 0.9 * 0.6}, pc=hero("monk", 5, "longsword", attacks=1))

    def test_paladin(self):
        self.figures({LOST: blow(0.8, 4.5 + 9, 5), "pc.slots_1": 1.2}, pc=hero("paladin", 2))
        self.figures({LOST: blow(0.8, 4.5 + 13.5, 5)}, pc=hero("paladin", 2), foe=creature(undead=1))
        self.figures({LOST: blow(0.95, 9, 7)}, pc=hero("paladin", 11, attacks=1, smites=0))
        self.figures({"pc.hp": 16}, pc=hero("paladin", 3, "lay on hands", hp=1, max_hp=50))
        self.figures({TAKEN: 10 * 0.6 + 5 * 0.4}, heroes=["pc", "pal"], pal=hero("paladin", 6, "wait"),
                     foe=creature("breathe"))

    def test_ranger(self):
        self.figures({LOST: blow(0.9, 4.5 + 3.5, 3)}, pc=hero("ranger", 2))
        self.figures({"999 - foe.hp": blow(0.9, 4.5 + 4.5, 3)}, pc=hero("ranger", 3, "longbow"),
                     foe=creature(hp=999, max_hp=1000))

    def test_rogue(self):
        self.figures({LOST: blow(0.9, 3.5, 4)}, pc=hero("rogue", 5))
        self.figures({LOST: blow(0.9, 14, 4)}, heroes=["pc", "pal"], pc=hero("rogue", 5), pal=creature())
        self.figures({TAKEN: 0.6 * 5}, pc=hero("rogue", 5, "uncanny dodge"), foe=creature("swing", blow=11))
        self.figures({TAKEN: 0.35 * 5}, pc=hero("rogue", 7, "wait"), foe=creature("breathe"))

    def test_sorcerer(self):
        self.figures({LOST: 2 * blow(0.9, 11, 4), "pc.sorcery_points": 4},
                     pc=hero("sorcerer", 6, "quickened fire bolt", "fire bolt"))

    def test_warlock(self):
        self.figures({LOST: 2 * blow(0.9, 5.5, 4)}, pc=hero("warlock", 5, "eldritch blast"))
        self.figures({"pc.shield": 0.8 * 4}, monsters="foe x2", pc=hero("warlock", 1, "eldritch blast"),
                     foe=creature(hp=1))

    def test_wizard(self):
        self.figures({LOST: blow(0.95, 11, 5)}, pc=hero("wizard", 10, "fire bolt"))

    def test_casters_open_with_what_a_player_would(self):
        for like, monsters, expected in (("wizard", "foe x2", {"pc.slots_3": 1}), ("cleric", "foe",
                                                                                   {"pc.focus": 36}),
                                         ("druid", "foe", {"pc.focus": 37}), ("bard", "foe x2",
                                                                              {"pc.focus": 30})):
            with self.subTest(like):
                self.figures(expected, monsters=monsters, pc=hero(like, 5))
        self.figures({"pc.slots_3": 2}, monsters="foe x2", pc=hero("wizard", 5),
                     more={"shared": {"budget": 0}})


if __name__ == "__main__":
    unittest.main()
