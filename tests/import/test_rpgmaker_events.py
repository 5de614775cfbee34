"""`import rpgmaker`: events and time-based battles. The usual hero deals 10 and acts first."""
import unittest

import rpgmaker_project as rm
from rpgmaker_case import ImportTest
from rpgmaker_project import Project, page, pattern

ALWAYS = dict(turn=(1, 1), span=rm.EACH_TURN)
START = dict(turn=(0, 0))


def wound(points, may_kill=False):
    return (rm.ACTOR_HP, 0, 0, 1, 0, points, may_kill)


class Pages(ImportTest):
    def fight(self, *pages, mz=False, **enemy):
        self.game = Project(mz)
        self.game.troop(self.game.enemy(**enemy), pages=pages)

    def test_conditions_and_spans(self):
        for conditions, runs in ((START, 1), (dict(turn=(2, 2), span=rm.EACH_TURN), 3),
                                 (dict(turn=(2, 2)), 1),
                                 (dict(ending=True, span=rm.EACH_TURN), 6), (dict(actor=(1, 99)), 0), ({}, 0),
                                 (dict(enemy=(0, 97), span=rm.EACH_TURN), 4), (dict(enemy=(1, 100)), 0)):
            for mz in False, True:
                self.fight(page(wound(1), **conditions), mz=mz)
                self.after(6, "1000 - Hero.hp", runs)

    def test_a_page_of_the_moment_runs_until_its_condition_fails(self):
        self.fight(page((rm.ENEMY_HP, 0, 0, 0, 3, False), enemy=(0, 99), span=rm.EACH_MOMENT),
                   page((rm.ENEMY_HP, -1, 1, 0, 100, False), **START))
        self.after(1, "Foe.hp", 900 + 31 * 3 - 10 + 3 * 3)

    def test_a_page_runs_before_the_next_action_and_not_once_the_battle_is_over(self):
        self.fight(page((rm.ENEMY_HP, 0, 1, 0, 9999, True), enemy=(0, 99)), actions=[1])
        self.after(5, "Hero.hp + round", 1001)
        self.fight(page(wound(5), enemy=(0, 0)), mhp=10)
        self.after(5, "Hero.hp", 1000)

    def test_hp_stops_at_one_unless_the_command_may_kill(self):
        for may_kill in False, True:
            self.fight(page(wound(5000, may_kill), **START))
            self.after(1, "Hero.hp", not may_kill)

    def test_switches_variables_and_branches(self):
        self.game.troop(self.game.enemy(actions=[pattern(1, 5, rm.ON_SWITCH, 2)]), pages=[
            page((rm.VARIABLE, 1, 1, 1, 0, 2), (rm.BRANCH, 1, 1, 0, 6, 1), [(rm.SWITCH, 2, 2, 0), (rm.EXIT,)],
                 (rm.ELSE,), [(rm.ACTOR_HP, 0, 1, 1, 1, 1, False)], wound(100), ending=True,
                 span=rm.EACH_TURN)])
        self.after(5, "1000 - Hero.hp", 102 + 104 + 2 * 20)
        self.after(2, "1000 - Hero.hp", 20, "--set", "variable_1=4")

    def test_game_data_and_scripts(self):
        self.fight(page((rm.VARIABLE, 1, 1, 0, 3, 4, 0, 4), (rm.VARIABLE, 1, 1, 4, 0, 3),
                        (rm.SCRIPT, "var x = $gameVariables.value(1); $gameVariables.setValue(2, x * x)"),
                        (rm.BRANCH, 12, "$gameVariables.value(2) > 30"),
                        [(rm.ACTOR_HP, 0, 0, 1, 1, 2, False)], **START))
        self.after(1, "1000 - Hero.hp", 36)

    def test_a_state_from_the_end_of_a_turn_is_counted_at_once_only_in_mz(self):
        for mz, weak_hits in (False, 2), (True, 1):
            self.game = Project(mz)
            weak = self.game.state("Weak", [(rm.PARAM, rm.ATK, 0.5)], rm.WITH_ROUND, (2, 2))
            self.game.troop(self.game.enemy(), pages=[page((rm.ACTOR_STATE, 0, 1, 0, weak), ending=True)])
            self.after(5, "Foe.hp", 950 + 5 * weak_hits)

    def test_an_immortal_boss_falls_when_its_page_says_so(self):
        immortal = self.game.state("Immortal", [(rm.RESIST, 1, 0)])
        self.game.troop(self.game.enemy(mhp=21), pages=[
            page((rm.ENEMY_STATE, 0, 0, immortal), **START),
            page(wound(7), (rm.ENEMY_STATE, 0, 1, immortal), enemy=(0, 0))])
        self.after(9, "Hero.hp * 10 + round", 9933)

    def test_one_that_appears_acts_from_the_next_round(self):
        self.game.troop(self.game.enemy(), -self.game.enemy("Imp", [1]),
                        pages=[page((rm.APPEAR, 1), turn=(3, 0))])
        self.after(5, "1000 - Hero.hp", 40)

    def test_one_that_never_appears_need_not_be_beaten(self):
        self.game.troop(self.game.enemy(mhp=10), -1)
        self.assertEqual(self.odds(1, {})["win"], 1)

    def test_a_new_form_keeps_hp_and_states_and_takes_the_turn(self):
        mark = self.game.state("Mark", [(rm.PARAM, rm.ATK, 2)])
        grub, moth = self.game.enemy("Grub", [1]), self.game.enemy("Moth", [1], mhp=2000, atk=100)
        self.game.troop(grub, self.game.enemy("Egg"), pages=[
            page((rm.ENEMY_STATE, 0, 0, mark), (rm.TRANSFORM, 0, moth), enemy=(0, 98)),
            page((rm.ENEMY_HP, 1, 1, 0, 1, False), turn=(3, 0))])
        self.after(3, "1000 - Hero.hp", 20 + 200 + 200)
        self.after(3, "sum(monsters, it.hp)", 970 + 999)

    def test_a_forced_action_replaces_the_planned_one_and_is_paid_for(self):
        roar = self.game.skill("Roar", "100", mpCost=30, occasion=3)
        self.game.troop(self.game.enemy(actions=[1]),
                        pages=[page((rm.FORCE, 0, 0, roar, -1), turn=(2, 2), span=rm.EACH_TURN)])
        self.after(4, "1000 - Hero.hp + Foe.mp", 240)

    def test_abort_is_a_draw_and_game_over_a_loss(self):
        for code, outcome, flags in ((rm.ABORT, "draw", ()), (rm.ABORT, "win", ("--set", "abort_wins=1")),
                                     (rm.GAME_OVER, "loss", ())):
            self.fight(page((code,), wound(5000, True), turn=(3, 0)))
            odds = self.odds(9, {}, *flags)
            self.assertEqual((odds[outcome], odds["rounds"]["mean"]), (1, 3))

    def test_a_skill_reserves_a_common_event_which_may_call_others(self):
        inner = self.game.common_event(wound(3), (rm.CALL, 1))
        outer = self.game.common_event((rm.CALL, inner), (rm.CALL, inner))
        self.game.enemy(actions=[self.game.skill("Omen", scope=0, effects=[(rm.COMMON_EVENT, outer, 0, 0)])])
        self.after(2, "1000 - Hero.hp", 12)
        self.assertIn("from within itself", self.imported().err)

    def test_only_what_can_change_the_battle_is_mentioned(self):
        self.fight(page((rm.SAY, "", 0, 0, 2), (rm.SWITCH, 1, 9, 0), (rm.BRANCH, 7, 100, 0), [(rm.SAY,)],
                        switch=3))
        self.assertEqual(self.imported().err, "")
        self.assertNotIn("run_events", (self.folder / "troop.yaml").read_text())
        self.fight(page((rm.CHOICES,), (rm.WHEN, 0), [wound(1)], (rm.WHEN, 1), [wound(2)], (rm.PARTY, 2, 0),
                        (rm.BRANCH, 7, 100, 0), [wound(4)], (rm.SCRIPT, "Lib.go()"), **START))
        self.after(1, "1000 - Hero.hp", 1)
        said = self.imported().err
        for words in "page 1: a change to who is in the party", "question", "counts as false", "`Lib.go()`":
            self.assertIn(words, said)

    def test_each_troops_file_holds_its_own_pages(self):
        foe, form = self.game.enemy(mhp=30), self.game.enemy("Form", [1], atk=7)
        self.game.troop(foe, pages=[page(wound(1), **ALWAYS)])
        self.game.troop(foe)
        self.game.troop(foe, pages=[page((rm.TRANSFORM, 0, form), turn=(2, 0))])
        self.imported()
        self.skirmish("import", "rpgmaker", "game", "-o", "all")
        for troop, lost in (1, 3), (2, 0), (3, 7):
            self.write("it.yaml", f"include: all/troop-00{troop}.yaml\nmeasures: {{lost: 1000 - Hero.hp}}")
            odds = self.json("odds", "it.yaml", "--simulate", "--fights", 20)
            self.assertEqual(odds["measures"]["lost"]["mean"], lost)


class TimedBattles(ImportTest):
    """A hero of agility 81 fills its gauge in 60 frames and an enemy of 16 in 120. Acting takes one more."""

    def setUp(self):
        super().setUp()
        self.game = Project(mz=True)
        self.game.system["battleSystem"] = 2
        self.game.hero(agi=81, atk=1)

    def test_the_quick_act_more_often(self):
        self.game.enemy(actions=[1], agi=16, atk=1)
        self.after(100, "1000 - Foe.hp", 100)
        self.after(100, "1000 - Hero.hp", 50)

    def test_a_negative_speed_is_a_cast_time(self):
        self.game.enemy(actions=[self.game.skill("Doom", "1", speed=-25, mpCost=1)], agi=16)
        self.after(100, "1000 - Hero.hp", 25)
        self.after(100, "Foe.mp", 25)

    def test_states_count_and_slip_by_the_bearers_own_turns(self):
        poison = self.game.state("Poison", [(rm.EX, rm.HRG, -0.01)], rm.WITH_ROUND, (30, 30))
        self.game.troop(self.game.enemy(agi=16), pages=[page((rm.ENEMY_STATE, 0, 0, poison), **START)])
        self.after(20, "1000 - Foe.hp", 20 + 10 * 10)
        self.after(100, "1000 - Foe.hp", 100 + 30 * 10)

    def test_a_hero_who_comes_round_must_wait_for_an_order(self):
        stun = self.game.state("Stun", [], rm.WITH_ROUND, (3, 3), restriction=4)
        self.game.troop(self.game.enemy(agi=16), pages=[page((rm.ACTOR_STATE, 0, 1, 0, stun), **START)])
        self.after(10, "1000 - Foe.hp", 7)

    def test_turns_are_counted_by_the_enemies(self):
        self.game.troop(self.game.enemy(actions=[pattern(1, 5, rm.ON_TURN, 2, 2)], agi=16, atk=100),
                        pages=[page(wound(1), **ALWAYS)])
        self.after(20, "1000 - Hero.hp", 5 * 100 + 10)

    def test_agility_changes_the_pace_at_once(self):
        slow = self.game.state("Slow", [(rm.PARAM, rm.AGI, 0.2)])
        self.game.troop(self.game.enemy(agi=16), pages=[page((rm.ACTOR_STATE, 0, 1, 0, slow), **START)])
        self.after(100, "1000 - Foe.hp", 50)


if __name__ == "__main__":
    unittest.main()
