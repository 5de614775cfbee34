"""Every spell of the d20 rule book, cast once at a dummy that has just had its turn.

The caster is of level 5, with +7 to hit, DC 15 and a modifier of +4. The dummy has AC 10, and
no bonus to its saves.
"""
import unittest

import yaml
from d20 import BookTest, creature
from harness import ROOT

HIT = 0.9  # 3 or more
TIMES = 0.95  # the mean number of times that the dice are rolled, since a 20 doubles them
FAIL = 0.7  # 14 or less
LOST = "1000 - foe.hp"
ALL_LOST = "sum(listed_monsters, 1000 - it.hp)"


def for_half(mean, odd=0.5):
    return FAIL * mean + (1 - FAIL) * (mean - odd) / 2


# The slot, and the figures. A third entry gives the dummy's stats.
AT_ONE = {
    "chill touch": (0, {LOST: TIMES * 9, "foe.unhealing": HIT}),
    "eldritch blast": (0, {LOST: 2 * TIMES * 5.5}),
    "fire bolt": (0, {LOST: TIMES * 11}),
    "poison spray": (0, {LOST: FAIL * 13}),
    "produce flame": (0, {LOST: TIMES * 9}),
    "ray of frost": (0, {LOST: TIMES * 9}),
    "sacred flame": (0, {LOST: FAIL * 9}),
    "shocking grasp": (0, {LOST: TIMES * 9, "has(foe, shocked)": HIT}),
    "vicious mockery": (0, {LOST: FAIL * 5, "foe.hampered": FAIL}),
    "bane": (1, {"has(foe, baned)": FAIL}),
    "bless": (1, {"has(pc, blessed)": 1}),
    "charm person": (1, {"has(foe, charmed)": FAIL**2}, {"humanoid": 1}),
    "command": (1, {"has(foe, commanded)": FAIL}),
    "entangle": (1, {"has(foe, restrained)": FAIL}),
    "faerie fire": (1, {"foe.exposed": FAIL}),
    "guiding bolt": (2, {LOST: TIMES * 17.5, "foe.exposed": HIT}),
    "hunter's mark": (1, {"has(pc, hunting)": 1}),
    "inflict wounds": (1, {LOST: TIMES * 16.5}),
    "magic missile": (3, {LOST: 5 * 3.5}),
    "shield of faith": (1, {"pc.ac": 12}),
    "sleep": (1, {"has(foe, unconscious)": 1 - 1 / 8**5}, {"hp": 6}),
    "acid arrow": (2, {LOST: TIMES * 10 + (1 - HIT) * 4.75, "has(foe, acid_burned)": HIT}),
    "blindness": (2, {"has(foe, blinded)": FAIL}),
    "blur": (2, {"pc.unseen": 1}),
    "hold person": (2, {"has(foe, paralyzed)": FAIL}, {"humanoid": 1}),
    "mirror image": (2, {"pc.images": 3}),
    "ray of enfeeblement": (2, {"has(foe, enfeebled)": HIT}),
    "scorching ray": (3, {LOST: 4 * TIMES * 7}),
    "spiritual weapon": (4, {LOST: TIMES * 9 + HIT * 4}),
    "suggestion": (2, {"has(foe, persuaded)": FAIL}),
    "bestow curse": (3, {"has(foe, cursed)": FAIL}),
    "fear": (3, {"has(foe, frightened)": FAIL}),
    "haste": (3, {"pc.ac": 12, "pc.attacks": 3}),
    "hypnotic pattern": (3, {"foe.helpless": FAIL}),
    "slow": (3, {"10 - foe.ac": 2 * FAIL, "has(foe, slowed)": FAIL}),
    "banishment": (4, {"foe.out_of_reach": FAIL}),
    "blight": (4, {LOST: for_half(36)}),
    "confusion": (4, {"has(foe, confused)": FAIL}),
    "greater invisibility": (4, {"pc.unseen": 1}),
    "dominate person": (5, {"has(foe, dominated)": FAIL**2}, {"humanoid": 1}),
    "hold monster": (5, {"has(foe, paralyzed)": FAIL}),
    "disintegrate": (7, {LOST: FAIL * (45.5 + 40)}),
    "globe of invulnerability": (6, {"pc.spell_ward": 5}),
    "harm": (6, {"foe.hp": 1, "foe.max_hp": 5 - 4 * FAIL}, {"hp": 5}),
    "finger of death": (7, {LOST: for_half(61.5)}),
    "dominate monster": (8, {"has(foe, dominated)": FAIL**2}),
    "power word stun": (8, {"has(foe, stunned)": 1}, {"hp": 150}),
    "power word kill": (9, {"foe.hp": 0}, {"hp": 100}),
}

# The slot, how many it catches, and the mean damage to each.
AREAS = {
    "burning hands": (1, 2, for_half(10.5)),
    "thunderwave": (1, 3, for_half(9)),
    "shatter": (2, 2, for_half(13.5)),
    "call lightning": (3, 1, for_half(16.5)),
    "fireball": (4, 4, for_half(31.5)),
    "lightning bolt": (3, 4, for_half(28)),
    "guardian of faith": (4, 2, for_half(20, odd=0)),
    "ice storm": (4, 4, for_half(9) + for_half(14)),
    "wall of fire": (4, 2, for_half(22.5)),
    "cloudkill": (5, 4, for_half(22.5)),
    "cone of cold": (5, 6, for_half(36)),
    "flame strike": (5, 2, 2 * for_half(14)),
    "insect plague": (5, 4, for_half(22)),
    "blade barrier": (6, 2, for_half(33)),
    "chain lightning": (6, None, for_half(45)),
    "circle of death": (6, 12, for_half(28)),
    "fire storm": (7, 10, for_half(38.5)),
    "sunburst": (8, 12, for_half(42)),
    "meteor swarm": (9, 32, 2 * for_half(70)),
}

HEALING = {
    "cure wounds": (2, 13), "healing word": (1, 6.5), "mass healing word": (3, 6.5),
    "mass cure wounds": (5, 17.5), "heal": (6, 70)
}

TESTED_BELOW = {
    "rouse", "rousing word", "hellish rebuke", "shield", "shield against missiles", "lesser restoration",
    "spiritual weapon strikes", "call lightning again", "counterspell", "dispel magic", "spirit guardians",
    "fire shield", "fire shield flares", "stoneskin"
}


def caster(*actions, slot=0, **stats):
    return creature(*actions, **({f"slots_{slot}": 1} if slot else {}), **stats)


class Spells(BookTest):

    def test_none_is_left_out(self):
        book = yaml.safe_load((ROOT / "src/load/d20/d20-spells.yaml").read_text())
        self.assertEqual(set(book["actions"]), {*AT_ONE, *AREAS, *HEALING, *TESTED_BELOW})
        advised = {
            rule if isinstance(rule, str) else rule["use"]
            for rule in book["fighters"]["spellbook"]["tactics"]
        }
        self.assertEqual(set(book["actions"]) - advised, {"rouse", "rousing word"})

    def test_at_one_target(self):
        for spell, (slot, expected, *stats) in AT_ONE.items():
            with self.subTest(spell):
                self.figures({**expected, "pc.slots_used": slot > 0}, pc=caster(spell, slot=slot),
                             foe=creature(**(stats[0] if stats else {})))

    def test_areas(self):
        for spell, (slot, targets, mean) in AREAS.items():
            with self.subTest(spell):
                size = {f"pc.{spell.replace(' ', '_')}_targets": targets} if targets else {}
                self.figures({LOST: mean, **size}, pc=caster(spell, slot=slot))

    def test_an_area_catches_so_many_and_each_as_often(self):
        each = for_half(20, odd=0)
        self.figures({ALL_LOST: 2 * each, "1000 - foe_1.hp": each * 2 / 3, "1000 - foe_3.hp": each * 2 / 3},
                     monsters="foe x3", pc=caster("guardian of faith", slot=4))
        self.figures({ALL_LOST: 1.5 * each}, monsters="foe x3", more={"params": {"area": 0.5}},
                     pc=caster("guardian of faith", slot=4, guardian_of_faith_targets=5))

    def test_healing(self):
        for spell, (slot, mean) in HEALING.items():
            with self.subTest(spell):
                self.figures({"pc.hp": 1 + mean}, pc=caster(spell, slot=slot, hp=1, max_hp=500))
        for spell, mean in ("rouse", 8.5), ("rousing word", 6.5):
            self.figures({"pal.hp": mean, "has(pal, prone)": 1}, heroes=["pc", "pal"],
                         pc=caster(spell, slot=1), pal=creature(hp=0, max_hp=50),
                         more={"order": "0 - self.position", "win_if": "pal.hp > 0"})

    def test_a_spell_as_a_bonus_action_leaves_only_a_cantrip(self):
        self.figures({LOST: TIMES * 11, "pc.slots_1": 1}, pc=creature("healing word", "magic missile",
                                                                      "fire bolt", slots_1=2))

    def test_shield_turns_a_near_hit_and_missiles(self):
        wizard = caster({"use": "shield", "if": "amount < 5"}, "shield against missiles", slot=1)
        self.figures({"1000 - pc.hp": 0.3 * 10, "pc.slots_1": 0.75}, pc=wizard,
                     foe=creature("swing", attack_bonus=0))
        self.figures({"pc.hp": 1000}, pc=wizard, foe=caster("magic missile", slot=1))

    def test_counterspell_needs_a_check_against_a_higher_level(self):
        wizard = caster("counterspell", slot=3)
        self.figures({"pc.hp": 1000, "foe.slots_3": 0}, pc=wizard, foe=caster("fireball", slot=3))
        self.figures({"1000 - pc.hp": 0.5 * for_half(36)}, pc=wizard, foe=caster("cone of cold", slot=5))

    def test_answers_to_a_blow(self):
        self.figures({LOST: for_half(11)}, pc=caster("hellish rebuke", slot=1), foe=creature("crush"))
        self.figures({LOST: HIT * 9}, heroes_first=True, pc=caster("fire shield", "fire shield flares",
                                                                   slot=4), foe=creature("swing"))
        self.figures({"pc.hp": 995}, heroes_first=True, pc=caster("stoneskin", slot=4),
                     foe=creature("crush", blow=11))

    def test_spells_that_go_on(self):
        self.figures({LOST: 2 * (TIMES * 4.5 + HIT * 4)}, rounds=2,
                     pc=caster("spiritual weapon strikes", "spiritual weapon", slot=2))
        self.figures({LOST: 2 * for_half(16.5)}, rounds=2, pc=caster("call lightning again", "call lightning",
                                                                     slot=3))
        self.figures({LOST: for_half(13.5)}, heroes_first=True, pc=caster("spirit guardians", slot=3))
        self.figures({"has(foe, paralyzed)": FAIL**2}, heroes_first=True, pc=caster("hold monster", slot=5))

    def test_bless_and_mirror_image_change_the_roll(self):
        self.figures({LOST: 10 * (11 + 2.5) / 20}, rounds=2, pc=caster("bless", "swing", slot=1,
                                                                       attack_bonus=0))
        self.figures({"1000 - pc.hp": 0.25 * HIT * 10, "pc.images": 3 - 0.75 * HIT}, heroes_first=True,
                     pc=caster("mirror image", slot=2), foe=creature("swing"))

    def test_concentration_breaks_on_damage_and_takes_its_spell_along(self):
        for blow, kept in (10, 0.55 + 0.125), (30, 0.3 + 0.125):  # bless helps that save too
            self.figures({"has(pc, blessed)": kept}, monsters=["foe", "idler"], heroes_first=True,
                         idler=creature(), pc=caster("bless", slot=1), foe=creature("crush", blow=blow))
        self.figures({"has(pc, blessed)": 0, "has(pc, hunting)": 1}, rounds=2, heroes_first=True,
                     pc=creature({"use": "bless", "if": "round == 1"}, "hunter's mark", slots_1=2))

    def test_ending_what_another_began(self):
        self.figures({"foe.focus": 0}, pc=caster("dispel magic", slot=3), foe=caster("blur", slot=2))
        self.figures({"has(pc, poisoned)": 0}, pc=caster("lesser restoration", slot=2), foe=creature("sting"),
                     more={"actions": {"sting": {"inflict": "poisoned"}}})

    def test_magic_resistance_legendary_resistance_and_a_ward(self):
        for stats, held in ({"magic_resistance": 1}, FAIL**2), ({"legendary_resistance": 1},
                                                                0), ({"spell_ward": 5}, 0):
            self.figures({"has(foe, paralyzed)": held}, pc=caster("hold monster", slot=5),
                         foe=creature(**stats))


if __name__ == "__main__":
    unittest.main()
