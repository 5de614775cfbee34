"""`import srd`: monsters of our own in the database's shape, against dummies that only wait."""
import json
import unittest

import yaml
from d20 import BookTest, creature
from harness import ROOT

ABILITIES = "strength dexterity constitution intelligence wisdom charisma".split()
SAMPLE = ROOT / "tests" / "fixtures" / "monsters.json"
SURE = 19 / 20  # a natural 1 always misses


def attack(hit, name="Slam", bonus=50):
    line = f"Melee Weapon Attack: +{bonus} to hit, reach 5 ft., one target. Hit: {hit}"
    return dict(name=name, attack_bonus=bonus, desc=line)


def monster(name="Beast", **fields):
    return {
        "name": name, "hit_points": 1000, "armor_class": [{"type": "dex", "value": 10}],
        **dict.fromkeys(ABILITIES, 10), **fields
    }


class Importing(BookTest):

    def imported(self, *monsters):
        self.write("monsters.json", json.dumps(monsters))
        return self.skirmish("import", "srd", "monsters.json", "-o", "bestiary.yaml")

    def after(self, rounds, formula, expected, within, heroes="dummy", monsters="Beast", **dummy):
        """The monsters act first."""
        fighter = {"like": "creature", "stats": {"hp": 1000, "initiative": -100}, "tactics": "wait", **dummy}
        self.write(
            "fight.json",
            json.dumps(
                dict(
                    include="bestiary.yaml", heroes=heroes, monsters=monsters, fighters={"dummy": fighter},
                    max_rounds=rounds, actions={
                        "cut": {"damage": 10, "element": "slashing"},
                        "singe": {"damage": 10, "element": "fire"}
                    }, measures={"it": formula})))
        result = self.skirmish("odds", "fight.json", "--simulate", "--fights", 40000, "--threads", 1,
                               "--json")
        self.assertEqual(result.err, "")
        self.assertAlmostEqual(json.loads(result.out)["measures"]["it"]["mean"], expected, delta=within)

    def exactly(self, beast, expected, **options):
        """The beast acts first, against a hero with 1,000 hp, AC 10 and no bonus to its saves."""
        self.assertEqual(self.imported(beast).err, "")
        self.figures(expected, include="bestiary.yaml", **{"monsters": "Beast", **options})


class Srd(Importing):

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
        self.imported(
            monster(actions=[
                attack(
                    "1 piercing damage, and the target must make a DC 16 "
                    "Constitution saving throw, taking 9 poison "
                    "damage on a failed save, or half as much damage on a successful one.")
            ]))
        self.after(1, "1000 - dummy.hp", SURE * (1 + 0.75 * 9 + 0.25 * 4), 0.06)

    def test_a_condition_and_the_save_that_ends_it(self):
        self.imported(
            monster(actions=[
                attack(
                    "1 cold damage. The target must succeed on a DC 16 "
                    "Wisdom saving throw or be paralyzed for 1 "
                    "minute. It can repeat the saving throw at the end of each of its turns.")
            ]))
        self.after(1, "has(dummy, paralyzed)", SURE * 0.75 * 0.75, 0.01)
        self.after(1, "has(dummy, paralyzed)", 0, 0, immune="paralyzed")

    def test_a_breath_hits_everyone_and_recharges(self):
        breath = dict(
            name="Breath", usage={"type": "recharge on roll", "dice": "1d6", "min_value": 5},
            desc="Each creature nearby must succeed on a DC 99 Dexterity saving throw or take 30 "
            "fire damage.")
        self.imported(monster(actions=[breath]))
        self.after(4, "2000 - dummy_1.hp - dummy_2.hp", 60 * (1 + 3 / 3), 1, heroes="dummy x2")

    def test_a_multiattack_moves_on_from_the_fallen(self):
        parts = [{"action_name": "Claws", "count": 2}, {"action_name": "Song", "count": 1}]
        self.imported(
            monster(actions=[
                dict(name="Multiattack", actions=parts),
                dict(name="Song", desc="La."),
                attack("1000 slashing damage.", "Claw (Beast Form Only)")
            ]))
        self.after(1, "count(heroes)", 3 - 2 * SURE, 0.01, heroes="dummy x3",
                   stats={"hp": 1000, "initiative": -100, "death_saves": 0})

    def test_legendary_actions_follow_other_turns(self):
        swipe = dict(name="Swipe (Costs 2 Actions)", desc="It makes one slam attack.")
        self.imported(monster(actions=[attack("10 force damage.")], legendary_actions=[swipe]))
        self.after(2, "2000 - dummy_1.hp - dummy_2.hp", 4 * 10 * SURE, 0.1, heroes="dummy x2")

    def test_resistance_immunity_and_vulnerability(self):
        self.imported(
            monster(damage_resistances=["piercing and slashing from nonmagical weapons"],
                    damage_vulnerabilities=["fire"]), monster("Ooze", damage_immunities=["slashing"]))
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
        self.imported(
            monster(actions=[attack("1 slashing damage.", bonus=0)],
                    special_abilities=[dict(name="Pack Tactics")]), monster("Idler"))
        self.after(1, "1000 - dummy.hp", 0.55, 0.01)
        self.after(1, "1000 - dummy.hp", 1 - 0.45**2, 0.01, monsters=["Beast", "Idler"])

    def test_each_monster_says_what_is_not_modelled(self):
        result = self.imported(
            monster("Plain", actions=[attack("1 cold damage.")]),
            monster(actions=[attack("1 cold damage. The target turns into a newt.")],
                    special_abilities=[dict(name="Keen Smell"),
                                       dict(name="Spellcasting")], reactions=[dict(name="Parry")]))
        listed = "Spellcasting; Slam (in part); Parry (reaction)"
        self.assertEqual(result.err, f"left out: Beast: {listed}\n")
        self.assertIn(
            f"Beast: Left out: {listed}.",
            self.json("odds", "bestiary.yaml", "--monsters", "Beast", "--simulate", "--fights",
                      10)["caveats"])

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
        self.assertEqual(list(odds["fighters"]), [
            "fighter", "rogue", "cleric", "wizard", "Bog Creeper_1", "Bog Creeper_2", "Kiln Drake"
        ])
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


def told(name, desc):
    return dict(name=name, desc=desc)


def blow(amount, name="Slam", rider=""):
    return attack(f"{amount} force damage.{rider}", name)


def multiattack(desc, **fields):
    return dict(name="Multiattack", desc=desc, **fields)


def part(name, count=1):
    return {"action_name": name, "count": count}


def options(*choices):
    return {"from": {"options": [{"items": choice} for choice in choices]}}


TAKEN = "1000 - pc.hp"
BREATH = ("Each creature in a 15-foot cone must succeed on a DC 99 "
          "Wisdom saving throw or take 100 fire damage.")


class Multiattacks(Importing):

    def test_the_description_corrects_a_miscount(self):
        both = multiattack(
            "It makes two sword attacks. If it has a dirk drawn, it can also make a dirk attack.",
            actions=[part("Sword", 2), part("Dirk", 2)])
        self.exactly(monster(actions=[both, blow(10, "Sword"), blow(1, "Dirk")]), {TAKEN: SURE * 21})

    def test_a_breath_takes_the_place_of_one_attack(self):
        desc = ("It makes two attacks: one with its bite and one with its claws. "
                "It can use its breath in place of its bite.")
        listed = options([part("Bite"), part("Claws")], [part("Breath"), part("Claws")])
        for whole in multiattack(desc), multiattack("", action_options=listed):
            beast = monster(
                actions=[whole,
                         blow(10, "Bite"),
                         blow(1, "Claws"),
                         told("Breath (Recharge 5–6)", BREATH)])
            self.exactly(beast, {TAKEN: 100 + 2 * SURE + 100 / 3 + 2 / 3 * 10 * SURE}, rounds=2)

    def test_fixed_attacks_and_options_add_up(self):
        whole = multiattack("", actions=[part("Slam", 2)], action_options=options([part("Slam")],
                                                                                  [part("Snort")]))
        self.exactly(monster(actions=[whole, blow(10)]), {TAKEN: 30 * SURE})

    def test_wordings(self):
        for desc, harm in (
            ("It makes three melee attacks.", 30), ("It makes 1d4 Slam attacks.", 25),
            ("It makes two attacks, using Jab or Slam in any combination.",
             20), ("It makes one Slam attack and two Jab attacks, or it makes four Jab attacks.",
                   12), ("It makes one jab attack. Alternatively, it can use Slam twice.", 20),
            ("It makes two attacks: three with its fins or one with its slam and one with its jab.",
             11), ("It makes one attack with its jab. If that attack hits, it can make one slam attack.",
                   1 + 10 * SURE)):
            with self.subTest(desc):
                self.exactly(monster(
                    actions=[multiattack(desc), blow(10), blow(1, "Jab")]), {TAKEN: harm * SURE})


class WholeMonsters(Importing):

    def test_an_area_catches_by_its_size_which_can_be_set(self):
        beast = monster(actions=[told("Breath", BREATH)])
        self.exactly(beast, {"sum(heroes, 1000 - it.hp)": 200}, heroes="pc x3")
        self.figures({"sum(heroes, 1000 - it.hp)": 100}, include="bestiary.yaml", heroes="pc x3",
                     foe={"like": "Beast", "stats": {"breath_targets": 1}})

    def test_a_condition_on_the_monsters_clock(self):
        daze = told(
            "Daze (1/Day)",
            "One creature must succeed on a DC 99 Wisdom saving throw or be stunned until the "
            "end of the beast's next turn.")
        self.exactly(monster(actions=[daze]), {"1000 - Beast.hp": 20}, rounds=3, pc=creature("crush"))

    def test_failing_by_five_and_growing_immune(self):
        glare = told(
            "Glare",
            "One creature must succeed on a DC 11 Wisdom saving throw or be frightened for 1 minute. If "
            "it fails by 5 or more, it is also paralyzed. A target that succeeds is immune to it.")
        self.exactly(monster(actions=[glare]), {"has(pc, frightened)": 0.5, "has(pc, paralyzed)": 0.3},
                     rounds=2)

    def test_a_hold_with_ongoing_damage_and_its_escape(self):
        rider = (
            " The target is grappled (escape DC 11). Until this grapple "
            "ends, the target is restrained and takes 7 "
            "acid damage at the start of each of its turns.")
        self.exactly(monster(actions=[blow(1, rider=rider)]),
                     {"has(pc, restrained)": SURE / 2, "1000 - Beast.hp": 0.5}, pc=creature("crush"))
        self.exactly(monster(actions=[blow(1, rider=rider.replace("11", "30"))]), {TAKEN: SURE * 8})

    def test_swallowing_and_coming_back_up(self):
        rider = (
            " It must succeed on a DC 99 Dexterity saving throw or be "
            "swallowed. A swallowed creature takes 20 acid "
            "damage at the start of each of the beast's turns. If the "
            "beast takes 10 damage or more on a single turn "
            "from a creature inside it, it must succeed on a DC 11 "
            "Constitution saving throw or regurgitate it."
        )
        beast = monster(actions=[blow(1, rider=rider)])
        self.exactly(beast, {TAKEN: SURE * 21, "has(pc, swallowed)": SURE / 2}, pc=creature("crush"))
        self.exactly(beast, {"has(pc, swallowed)": SURE}, pc=creature("crush", blow=9))

    def test_a_drain_a_wound_and_a_poison_that_spares(self):
        drain = " Its hit point maximum is reduced by an amount equal to the damage taken."
        self.exactly(monster(actions=[blow(10, rider=drain)]), {"1000 - pc.max_hp": 10 * SURE})
        wound = (" It must succeed on a DC 99 Constitution saving throw or lose 5 "
                 "(2d4) hit points at the start of each turn.")
        self.exactly(monster(actions=[blow(1, rider=wound)]), {TAKEN: 6 * SURE})
        venom = (
            " It must succeed on a DC 99 Constitution saving throw or "
            "take 90 poison damage. If the poison damage "
            "reduces the target to 0 hit points, the target is stable but paralyzed for 1 hour.")
        self.exactly(monster(actions=[blow(1, rider=venom)]), {"pc.dead": 0, "pc.dropped_in": SURE},
                     pc=creature(hp=5))

    def test_what_is_said_of_the_aftermath_is_no_effect(self):
        rider = (" A humanoid slain in this way rises 24 hours later under the "
                 "beast's control, unless it is incapacitated.")
        self.exactly(monster(actions=[blow(1, rider=rider)]), {"pc.dazed + pc.helpless": 0})

    def test_a_charge_comes_once(self):
        charge = told(
            "Charge",
            "If it moves at least 20 feet straight toward a target and then hits it with a slam attack "
            "on the same turn, the target takes an extra 7 force damage.")
        rider = " If the beast moved 20+ feet straight toward it, the target takes an extra 7 force damage."
        for beast in monster(actions=[blow(1)],
                             special_abilities=[charge]), monster(actions=[blow(1, rider=rider)]):
            self.exactly(beast, {TAKEN: SURE * 9}, rounds=2)

    def test_an_aura_reaches_those_in_front(self):
        stench = told(
            "Stench", "Any creature that starts its turn within 10 feet of it must succeed on a DC 11 "
            "Constitution saving throw or be poisoned until the start of its next turn.")
        self.exactly(monster(special_abilities=[stench]), {"has(pc, poisoned)": 0.5, "has(pal, poisoned)": 0},
                     heroes=["pc", "pal"], pal=creature(front=0))

    def test_a_petrifying_gaze(self):
        gaze = told(
            "Gaze",
            "When a creature starts its turn within 30 ft. of it, it must make a DC 11 Constitution saving "
            "throw. If the saving throw fails by 5 or more, the creature is instantly petrified. Otherwise, "
            "a creature that fails the save begins to turn to stone.")
        self.exactly(monster(special_abilities=[gaze]), {"pc.dead": 0.3})
        self.exactly(monster(special_abilities=[gaze]), {"pc.dead": 0.3 + 0.2 * 0.5 + 0.5 * 0.3}, rounds=2)
        self.exactly(monster(special_abilities=[gaze]), {"pc.dead": 0, "pc.hampered": 1},
                     more={"shared": {"wary": 1}})

    def test_a_death_burst_a_hot_body_and_absorption(self):
        burst = told(
            "Burst",
            "When it dies, it explodes. Each creature within 5 ft. must succeed on a DC 99 Wisdom saving "
            "throw or take 9 fire damage.")
        body = told("Heat", "A creature that touches it or hits it with a melee attack takes 4 fire damage.")
        self.exactly(monster(hit_points=10, special_abilities=[burst, body]), {TAKEN: 0.9 * 13},
                     pc=creature("swing"))
        soak = told(
            "Soak",
            "Whenever it is subjected to fire damage, it regains a number of hit points equal to that.")
        self.exactly(monster(special_abilities=[soak],
                             damage_immunities=["fire"]), {"Beast.hp": 900 + 0.7 * 10 + 0.3 * 5},
                     pc=creature("breathe"), Beast={"like": "Beast", "stats": {"hp": 900, "max_hp": 1000}})

    def test_heads(self):
        heads = told(
            "Multiple Heads",
            "It has two heads. Whenever it takes 10 or more damage in a single turn, one dies. "
            "It regains 3 hit points for each head regrown.")
        beast = monster(special_abilities=[heads],
                        actions=[multiattack("It makes as many slam attacks as it has heads."),
                                 blow(1)])
        self.exactly(beast, {TAKEN: 3 * SURE, "Beast.heads": 2, "Beast.hp": 986}, rounds=2,
                     pc=creature("crush"))

    def test_a_parry(self):
        parry = told("Parry", "It adds 3 to its AC against one melee attack that would hit it.")
        self.exactly(monster(reactions=[parry]), {"1000 - Beast.hp": 7.5}, pc=creature("swing"))

    def test_every_legendary_action_is_used_by_its_worth_for_its_cost(self):
        legendary = [
            told("Swipe", "It makes one slam attack."),
            told("Blast (Costs 2 Actions)", BREATH.replace("100", "30"))
        ]
        self.exactly(monster(actions=[blow(10)], legendary_actions=legendary),
                     {TAKEN: 10 * SURE + 0.25 * 10 * SURE + 0.75 * 30})

    def test_spells_with_slots_without_and_as_a_legendary_action(self):
        slots = told(
            "Spellcasting", "It is a 5th-level spellcaster (spell save DC 99, +50 to hit).\n"
            "Cantrips (at will): light, fire bolt\n1st level (1 slot): mage armor, magic missile")
        self.exactly(monster(special_abilities=[slots]), {TAKEN: 10.5 + 11, "Beast.ac": 13}, rounds=2)
        innate = told("Innate Spellcasting",
                      "It casts these (spell save DC 99): At will: light "
                      "1/day each: magic missile (level 2 version)")
        self.exactly(monster(special_abilities=[innate]), {TAKEN: 14}, rounds=2)
        self.exactly(
            monster(special_abilities=[slots], legendary_actions=[told("Cantrip", "It casts a cantrip.")]),
            {TAKEN: 10.5 + 11})
        wish = told("Innate Spellcasting", "At will: detect magic, wish")
        self.assertEqual(
            self.imported(monster(special_abilities=[wish])).err, "left out: Beast: wish (spell)\n")

    def test_the_wording_of_2024(self):
        rend = told(
            "Rend",
            "Melee Attack Roll: +50, reach 10 ft. Hit: 5 Slashing "
            "damage plus 2 Fire damage. If the target is "
            "a Large or smaller creature, it has the Grappled condition (escape DC 30).")
        gas = told(
            "Gas",
            "Constitution Saving Throw: DC 11, each creature in a "
            "20-foot Cone. Failure: 9 Poison damage, and "
            "the target has the Poisoned condition until the start of the "
            "beast's next turn. Success: Half damage only."
        )
        self.exactly(monster(actions=[rend], bonus_actions=[gas]),
                     {TAKEN: 7 * SURE + 6.5, "has(pc, poisoned)": 0.5, "has(pc, grappled)": SURE})
        sleep = told(
            "Sleep",
            "Constitution Saving Throw: DC 11, each creature in a "
            "20-foot Cone. First Failure: The target has "
            "the Incapacitated condition until the end of its next turn, when it repeats the save. Second "
            "Failure: The target has the Unconscious condition for 1 minute.")
        self.exactly(monster(actions=[sleep]), {"has(pc, unconscious)": 0.25, "has(pc, incapacitated)": 0})


class Formats(Importing):

    def check(self, document):
        self.write("monsters.json", json.dumps(document))
        self.assertEqual(self.skirmish("import", "srd", "monsters.json", "-o", "bestiary.yaml").err, "")
        self.figures(
            {
                TAKEN: 100 + 100 / 3 + 2 / 3 * 20 * SURE, "Beast.ac": 15, "Beast.con_save": 5,
                "Beast.xp": 100, "Beast.hp": 90 - 2 * 5, "Beast.undead": 1, "Beast.immune_charmed": 1
            }, include="bestiary.yaml", monsters="Beast", rounds=2, pc=creature("crush"))

    def test_open5e(self):
        actions = [multiattack("It makes two slam attacks."), blow(10)]
        self.check({
            "count": 1, "results": [
                monster(
                    hit_points=90, armor_class=15, type="Undead", challenge_rating="1/2", constitution_save=5,
                    wisdom_save=None,
                    damage_resistances="cold; bludgeoning, piercing, and slashing from nonmagical attacks",
                    reactions="", condition_immunities="charmed, prone", legendary_actions=None,
                    actions=[*actions, told("Breath (Recharge 5-6)", BREATH)])
            ]
        })
        breath = dict(told("Breath", BREATH), usage_limits={"type": "RECHARGE_ON_ROLL", "param": 5},
                      action_type="ACTION")
        self.check(
            dict(
                name="Beast", hit_points=90, armor_class=15, type={"name": "Undead"}, challenge_rating=0.5,
                ability_scores=dict.fromkeys(ABILITIES, 10), saving_throws={"constitution": 5},
                actions=[*actions, breath], resistances_and_immunities={
                    "damage_resistances": [{"name": "Bludgeoning"}], "condition_immunities_display": "charmed"
                }))

    def test_5etools(self):
        breath = (
            "{@actSave wis} {@dc 99}, each creature in a 15-foot "
            "{@variantrule Cone [Area]|BOOK|Cone}. {@actSaveFail} "
            "100 ({@damage 100}) Fire damage.")
        beast = dict(
            name="Beast", hp={"average": 90}, ac=[{"ac": 15}], cr={"cr": "1/2"}, type={"type": "undead"},
            str=10, save={"con": "+5"}, conditionImmune=["charmed"],
            resist=[{"resist": ["bludgeoning"], "note": "from nonmagical attacks"}], spellcasting=[
                dict(name="Spellcasting", headerEntries=["It casts:"], daily={"1e": ["{@spell light|BOOK}"]})
            ], action=[
                dict(name="Multiattack", entries=["It makes two Slam attacks."]),
                dict(name="Slam", entries=["{@atk mw} {@hit 50} to hit, one target. {@h}10 force damage."]),
                dict(name="Breath {@recharge 5}", entries=[{"type": "entries", "entries": [breath]}])
            ])
        self.check({"monster": [beast]})
        self.write("copy.json", json.dumps({"monster": [beast, {"name": "Twin", "_copy": {}}]}))
        self.assertIn("Twin, which has no whole stat block", self.skirmish("import", "srd", "copy.json").err)

    def test_any_other_is_told_the_formats(self):
        self.refuses("import", "srd", self.write("other.json", '{"name": "Imp", "system": {}}'),
                     saying="Open5e, and of a 5etools")


class Encounters(Importing):

    def test_a_party(self):
        self.write("monsters.json", json.dumps([monster("Druid")]))
        self.skirmish("import", "srd", "monsters.json", "--monster", "druid", "-o", "bestiary.yaml",
                      "--party",
                      "Fighter 3, Mira: wizard level 11 AC=19, wizard x2, monk 1, monk 20, druid 2")
        self.figures(
            {
                "fighter.level": 3, "Mira.ac": 19, "Mira.slots_6": 1, "wizard_A_2.ac": 15, "monk_B.level": 20,
                "druid.slots_1": 3
            }, include="bestiary.yaml", heroes=["fighter", "Mira", "wizard A x2", "monk B", "druid"],
            more={"win_if": 1})
        for party, saying in (("wizzard 3", "did you mean 'wizard'"), ("wizard 21", "1 to 20"),
                              ("wizard 3 luck=1", "no stat 'luck'"),
                              ("wizard 3 rogue 3", "'rogue' is neither"), ("wizard 3 4",
                                                                           "twice"), ("", "no class")):
            self.refuses("import", "srd", "monsters.json", "--party", party, saying=saying)

    def test_a_day_gives_each_encounters_figures(self):
        self.write(
            "monsters.json",
            json.dumps([
                monster("Gnat", hit_points=1, challenge_rating=1),
                monster("Doom", challenge_rating=9, actions=[told("Breath", BREATH)])
            ]))
        self.skirmish("import", "srd", "monsters.json", "--party", "fighter 1", "--day",
                      "gnat + gnat x2; short rest; doom; gnat", "-o", "day.yaml")
        measures = self.json("odds", "day.yaml", "--simulate", "--fights", 100)["measures"]
        expected = dict(reached_2=1, reached_3=0, drops_1=0, drops_2=1, dies_2=1, falls_2=1, hp_spent_2=1,
                        xp_1=600, xp_2=5000, xp_rating_1=4, dies=1)
        self.assertEqual({name: measures[name]["mean"] for name in expected}, expected)
        self.refuses("import", "srd", "monsters.json", "--day", "short rest", saying="no encounter")
        self.refuses("import", "srd", "monsters.json", "--day", "gnat", "--monster", "gnat",
                     saying="not both")

    def test_a_fight_written_for_an_earlier_bestiary(self):
        """It uses the names that bestiaries had when they held their own rules."""
        self.imported(monster())
        old = ("if not saves(target, target.con_save, 11, false) { "
               "target.ends_stunned = faces(0, 11); inflict(target, stunned) }")
        self.figures({"has(Beast, stunned)": 0.25}, include="bestiary.yaml", monsters="Beast",
                     heroes_first=True, pc=creature("bash"), more={"actions": {"bash": {"do": old}}})
        for hero, harm in ((creature("fireball", fireballs=1), 0.7 * 28 + 0.3 * 13.75),
                           (creature("magic missile",
                                     slots=1), 14), (creature("longsword"), 2 * (0.95 * 4.5 + 0.9 * 6))):
            self.figures({"1000 - Beast.hp": harm}, include="bestiary.yaml", monsters="Beast", pc=hero)


if __name__ == "__main__":
    unittest.main()
