"""`import rpgmaker`: the heroes' equipment and their sensible tactics."""
import unittest

import rpgmaker_project as rm
from rpgmaker_case import ImportTest
from rpgmaker_project import page, pattern


class Equipment(ImportTest):
    def setUp(self):
        super().setUp()
        self.game.weapon("Stick", atk=1, price=5)
        self.game.weapon("Sword", atk=5, price=100)
        self.game.weapon("Axe, Old", atk=20, price=900)
        self.game.weapon("Excalibur", atk=50)
        self.game.weapon("Bow", atk=90, kind=2)
        self.game.armor("Spiked Shield", atk=100)
        self.game.hero("Knight", equips=[2])
        self.game.enemy()

    def test_the_best_that_can_be_worn(self):
        for offers, bonus in (([], 5), (["Knight=Excalibur"], 50), (["knight=stick"], 1), (["Stick"], 5),
                              (["actor 1=Stick, weapon 4,Bow"], 50), (["Axe, Old", "spiked_shield"], 120),
                              (["all"], 150), (["price<=900"], 20), (["Knight=price <= 899"], 5)):
            self.flags = [word for offer in offers for word in ("--equip", offer)]
            self.after(1, "990 - Foe.hp", bonus)

    def test_mistakes_are_named(self):
        self.imported()
        for offer, saying in (("Knight=Bow", 'cannot equip weapon 5 "Bow"'),
                              ("Nite=Sword", "actor called `Nite`"),
                              ("Sword,Spoon", "armor called `Spoon`"), ("Knight=", "armor called")):
            self.refuses("import", "rpgmaker", "game", "--troop", 1, "--equip", offer, saying=saying)


class SensibleTactics(ImportTest):
    def setUp(self):
        super().setUp()
        self.flags = ["--tactics", "sensible"]

    def knows(self, *skills, **fields):
        self.game.hero(learns=[(1, skill) for skill in skills], **fields)

    def test_it_picks_on_a_weakness_while_the_mp_lasts(self):
        self.knows(*(self.game.skill(name, "30", element=element, mpCost=20)
                     for name, element in (("Fire", 2), ("Ice", 3))))
        self.game.enemy(traits=[(rm.ELEMENT_RATE, 3, 2)])
        self.after(3, "1000 - Foe.hp", 60 + 60 + 10)

    def test_an_area_skill_is_for_groups_and_mp_is_not_wasted(self):
        self.knows(self.game.skill("Gale", "9", scope=rm.ALL_FOES, mpCost=5),
                   self.game.skill("Smite", "14", mpCost=50))
        self.game.troop(self.game.enemy())
        self.after(1, "Hero.mp", 50)
        self.game.tables["Troops"][1]["members"] *= 3
        self.after(1, "3000 - sum(monsters, it.hp)", 27)

    def test_it_heals_only_when_low(self):
        self.knows(self.game.skill("Heal", "500", rm.HP_RECOVER, scope=rm.FRIEND, mpCost=10))
        self.game.enemy(actions=[1], atk=200)
        self.after(3, "Hero.hp", 400)
        self.after(4, "Hero.hp", 700)

    def test_it_revives_and_cures(self):
        poison = self.game.state("Poison", [(rm.EX, rm.HRG, -0.1)])
        self.knows(self.game.skill("Raise", scope=rm.FALLEN_FRIEND, effects=[(rm.REMOVE_STATE, 1, 1, 0)]),
                   self.game.skill("Cure", scope=rm.FRIEND, effects=[(rm.REMOVE_STATE, poison, 1, 0)]))
        self.game.hero("Friend")
        self.game.troop(self.game.enemy(), pages=[
            page((rm.ACTOR_STATE, 0, 2, 0, 1), (rm.ACTOR_STATE, 0, 1, 0, poison), turn=(0, 0))])
        self.after(4, "Hero.hp + Friend.hp", 901)

    def test_it_poisons_a_boss_once(self):
        poison = self.game.state("Poison", [(rm.EX, rm.HRG, -0.1)])
        self.knows(self.inflicts(poison))
        self.game.enemy(actions=[pattern(1)])
        self.after(3, "1000 - Foe.hp", 300 + 20)

    def test_a_formula_that_rolls_or_acts_is_judged_by_its_mean(self):
        self.knows(self.game.skill("Gamble", "a.gainHp(-1); Math.randomInt(200)"))
        self.game.enemy(mhp=9000)
        self.after(3, "Hero.hp", 997)


if __name__ == "__main__":
    unittest.main()
