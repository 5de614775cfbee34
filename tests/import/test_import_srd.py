"""`import srd`: monsters of our own in the database's shape, against dummies that only wait."""
import json
import unittest

import yaml
from harness import ROOT, ProgramTest

ABILITIES = "strength dexterity constitution intelligence wisdom charisma".split()
SAMPLE = ROOT / "tests" / "fixtures" / "monsters.json"
SURE = 19 / 20  # a natural 1 always misses


def attack(hit, name="Slam", bonus=50):
    line = f"Melee Weapon Attack: +{bonus} to hit, reach 5 ft., one target. Hit: {hit}"
    return dict(name=name, attack_bonus=bonus, desc=line)


def monster(name="Beast", **fields):
    return {"name": name, "hit_points": 1000, "armor_class": [{"type": "dex", "value": 10}],
            **dict.fromkeys(ABILITIES, 10), **fields}


class Srd(ProgramTest):
    def imported(self, *monsters):
        self.write("monsters.json", json.dumps(monsters))
        return self.skirmish("import", "srd", "monsters.json", "-o", "bestiary.yaml")

    def after(self, rounds, formula, expected, within, heroes="dummy", monsters="Beast", **dummy):
        """The monsters act first."""
        fighter = {"like": "creature", "stats": {"hp": 1000, "initiative": -100}, "tactics": "wait", **dummy}
        self.write("fight.json", json.dumps(dict(include="bestiary.yaml", heroes=heroes, monsters=monsters,
                                                 fighters={"dummy": fighter}, max_rounds=rounds,
                                                 actions={"cut": {"damage": 10, "element": "slashing"},
                                                          "singe": {"damage": 10, "element": "fire"}},
                                                 measures={"it": formula})))
        result = self.skirmish("odds", "fight.json", "--simulate", "--fights", 40000, "--json")
        self.assertEqual(result.err, "")
        self.assertAlmostEqual(json.loads(result.out)["measures"]["it"]["mean"], expected, delta=within)

    def test_a_critical_hit_doubles_the_dice_but_not_the_bonus(self):
        self.imported(monster(actions=[attack("12 (2d6 + 5) slashing damage plus 1 fire damage.", bonus=2)]))
        self.after(1, "1000 - dummy.hp", 12 / 20 * 13 + 1 / 20 * 20, 0.15)

    def test_without_prose_the_fields_serve(self):
        def harm(dice):
            return [{"damage_dice": dice, "damage_type": {"index": "cold"}}]

        save = {"dc_type": {"index": "con"}, "dc_value": 11, "success_type": "half"}
        self.imported(monster(actions=[dict(name="Slam", attack_bonus=50, damage=harm("20"))]),
                      monster("Gust", actions=[dict(name="Gust", dc=save, damage=harm("21"))]))
        self.after(1, "1000 - dummy.hp", SURE * 20, 0.1)
        self.after(1, "1000 - dummy.hp", (21 + 10) / 2, 0.1, monsters="Gust")

    def test_a_save_that_only_the_prose_states(self):
        self.imported(monster(actions=[attack(
            "1 piercing damage, and the target must make a DC 16 Constitution saving throw, taking 9 poison "
            "damage on a failed save, or half as much damage on a successful one.")]))
        self.after(1, "1000 - dummy.hp", SURE * (1 + 0.75 * 9 + 0.25 * 4), 0.06)

    def test_a_condition_and_the_save_that_ends_it(self):
        self.imported(monster(actions=[attack(
            "1 cold damage. The target must succeed on a DC 16 Wisdom saving throw or be paralyzed for 1 "
            "minute. It can repeat the saving throw at the end of each of its turns.")]))
        self.after(1, "has(dummy, paralyzed)", SURE * 0.75 * 0.75, 0.01)
        self.after(1, "has(dummy, paralyzed)", 0, 0, immune="paralyzed")

    def test_a_breath_hits_everyone_and_recharges(self):
        breath = dict(name="Breath", usage={"type": "recharge on roll", "dice": "1d6", "min_value": 5},
                      desc="Each creature nearby must succeed on a DC 99 Dexterity saving throw or take 30 "
                           "fire damage.")
        self.imported(monster(actions=[breath]))
        self.after(4, "2000 - dummy_1.hp - dummy_2.hp", 60 * (1 + 3 / 3), 1, heroes="dummy x2")

    def test_a_multiattack_moves_on_from_the_fallen(self):
        parts = [{"action_name": "Claws", "count": 2}, {"action_name": "Song", "count": 1}]
        self.imported(monster(actions=[dict(name="Multiattack", actions=parts), dict(name="Song", desc="La."),
                                       attack("1000 slashing damage.", "Claw (Beast Form Only)")]))
        self.after(1, "count(heroes)", 3 - 2 * SURE, 0.01, heroes="dummy x3")

    def test_legendary_actions_follow_other_turns(self):
        swipe = dict(name="Swipe (Costs 2 Actions)", desc="It makes one slam attack.")
        self.imported(monster(actions=[attack("10 force damage.")], legendary_actions=[swipe]))
        self.after(2, "2000 - dummy_1.hp - dummy_2.hp", 4 * 10 * SURE, 0.1, heroes="dummy x2")

    def test_resistance_immunity_and_vulnerability(self):
        self.imported(monster(damage_resistances=["piercing and slashing from nonmagical weapons"],
                              damage_vulnerabilities=["fire"]),
                      monster("Ooze", damage_immunities=["slashing"]))
        self.after(1, "Beast.hp", 995, 0, actions="cut", tactics="cut")
        self.after(1, "Beast.hp", 980, 0, actions="singe", tactics="singe")
        self.after(1, "Ooze.hp", 1000, 0, monsters="Ooze", actions="cut", tactics="cut")

    def test_magic_weapons_pass_a_resistance_to_ordinary_ones(self):
        magic = dict(name="Magic Weapons", desc="Its weapon attacks are magical.")
        self.imported(monster(actions=[attack("10 slashing damage.")], special_abilities=[magic]),
                      monster("Shade", damage_immunities=["slashing from nonmagical weapons"]))
        self.after(1, "1000 - Shade.hp", SURE * 10, 0.05, heroes="Shade")

    def test_regeneration_and_what_stops_it(self):
        trait = dict(name="Regeneration", desc="It regains 4 hit points a turn, unless it takes fire damage.")
        self.imported(monster(special_abilities=[trait]))
        self.after(3, "Beast.hp", 1000 - 30 + 8, 0, actions="cut", tactics="cut")
        self.after(3, "Beast.hp", 1000 - 30, 0, actions="singe", tactics="singe")

    def test_pack_tactics_needs_an_ally(self):
        self.imported(monster(actions=[attack("1 slashing damage.", bonus=0)],
                              special_abilities=[dict(name="Pack Tactics")]), monster("Idler"))
        self.after(1, "1000 - dummy.hp", 0.55, 0.01)
        self.after(1, "1000 - dummy.hp", 1 - 0.45 ** 2, 0.01, monsters=["Beast", "Idler"])

    def test_each_monster_says_what_is_not_modelled(self):
        result = self.imported(monster("Plain", actions=[attack("1 cold damage.")]),
                               monster(actions=[attack("1 cold damage. The target turns into a newt.")],
                                       special_abilities=[dict(name="Keen Smell"), dict(name="Spellcasting")],
                                       reactions=[dict(name="Parry")]))
        listed = "Spellcasting; Slam (in part); Parry (reaction)"
        self.assertEqual(result.err, f"left out: Beast: {listed}\n")
        self.assertIn(f"# Not modelled: {listed}\n", (self.folder / "bestiary.yaml").read_text())

    def test_names_stay_text(self):
        names = ["Imp, Bat Form", "a: [b] #c", "*x", "wizard", "creature", "Rat x2", "\x1b[0m", "", "area"]
        self.imported(*(monster(name, actions=[attack("1 cold damage.", name)]) for name in names))
        fighters = list(yaml.safe_load((self.folder / "bestiary.yaml").read_text())["fighters"])[-len(names):]
        self.assertEqual(fighters[:3], names[:3])
        self.after(1, "1000 - dummy.hp", SURE * len(names), 0.02, monsters=fighters)

    def test_named_monsters_fight_the_example_party(self):
        self.skirmish("import", "srd", SAMPLE, "--monster", "bog creeper x2", "--monster", "kiln-drake", "-o",
                      "fight.yaml")
        odds = self.json("odds", "fight.yaml", "--simulate", "--fights", 2000)
        self.assertEqual(list(odds["fighters"]), ["fighter", "rogue", "cleric", "wizard", "Bog Creeper_1",
                                                  "Bog Creeper_2", "Kiln Drake"])
        self.assertTrue(0 < odds["win"] < 1)
        self.refuses("import", "srd", SAMPLE, "--monster", "kiln drak", saying="did you mean 'Kiln Drake'")

    def test_a_damaged_file_is_named_and_nothing_is_written(self):
        bad_dice = dict(name="Slam", attack_bonus=1, damage=[{"damage_dice": "2dd6"}])
        for text, saying in (("[{", "not valid JSON"), ("[]", "empty"), ("[3]", "[0]: expected an object"),
                             (json.dumps([monster(), monster(hit_points="9")]), "[1].hit_points"),
                             (json.dumps([monster(actions=[bad_dice])]), "actions[0].damage[0].damage_dice")):
            self.write("bad.json", text)
            result = self.refuses("import", "srd", "bad.json", "-o", "out.yaml", saying=saying)
            self.assertIn("bad.json", result.err)
        self.refuses("import", "srd", "none.json", "-o", "out.yaml", saying="none.json", status=4)
        self.assertFalse((self.folder / "out.yaml").exists())


if __name__ == "__main__":
    unittest.main()
