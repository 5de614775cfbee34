"""`import rpgmaker`: each of the engine's rules in a small fight, then the command's files and errors."""
import re
import unittest

import rpgmaker_project as rm
import yaml
from harness import ROOT
from rpgmaker_case import ImportTest
from rpgmaker_project import Project, pattern


class SetUp(ImportTest):
    def test_level_is_a_param_that_stops_at_the_actors_last(self):
        self.game.hero(growth=1)
        self.game.enemy()
        for level, damage in (1, 10), (4, 40), (50, 100):
            self.after(1, "Foe.hp", 1000 - damage, "--set", f"level={level}")

    def test_equipment_counts_only_if_it_can_be_worn(self):
        sword, robe = self.game.weapon("Sword", atk=5), self.game.armor("Robe", kind=2, atk=100)
        self.game.hero(equips=[sword, robe], traits=[(rm.PARAM, rm.ATK, 1.5)])
        self.game.enemy()
        self.after(1, "Foe.hp", 1000 - 23)

    def test_dual_wielding_makes_the_second_slot_a_weapon(self):
        self.game.armor("Shield", atk=100)
        self.game.hero(equips=[self.game.weapon("Knife", atk=5)] * 2, traits=[(rm.SLOT_TYPE, 1, 0)])
        self.game.enemy()
        self.after(1, "Foe.hp", 1000 - 20)

    def test_only_mv_caps_parameters(self):
        for mz, damage in (False, 999), (True, 5000):
            self.game = Project(mz)
            self.game.hero(atk=5000)
            self.game.enemy(mhp=9000)
            self.after(1, "Foe.hp", 9000 - damage)

    def test_heroes_attack_the_first_living_enemy(self):
        self.game.enemy("First", mhp=15)
        self.game.enemy("Second", mhp=5000)
        self.game.enemy("Third", mhp=1)
        self.after(3, "Second.hp + Third.hp", 4991)

    def test_best_play_uses_what_has_been_learned_and_is_carried(self):
        self.game.skill("Bomb", "1000", table="Items")
        self.game.hero(learns=[(3, self.game.skill("Smite", "1000", mpCost=50))])
        self.game.enemy()
        for setting, win in ("level=2", 0), ("level=3", 1), ("items=1", 1), ("shared.Bomb=1", 1):
            self.assertEqual(self.odds(1, {}, "--best", "heroes", "--set", setting)["win"], win, setting)


class Hits(ImportTest):
    def test_hit_evasion_and_crit_are_separate_rolls(self):
        self.game.hero(traits=[(rm.EX, rm.HIT, -0.2), (rm.EX, rm.CRI, 0.5)])
        self.game.enemy(traits=[(rm.EX, rm.EVA, 0.25), (rm.EX, rm.CEV, 0.5)])
        self.after(1, "Foe.hp == 970", 0.8 * 0.75 * 0.25, within=0.01)
        self.after(1, "Foe.hp == 1000", 0.4, within=0.015)

    def test_variance_is_two_even_draws(self):
        self.game = Project(variance=20)
        self.game.enemy()
        self.after(1, "Foe.hp == 990", 1 / 3, within=0.015)
        self.after(1, "Foe.hp == 988", 1 / 9, within=0.01)

    def test_the_highest_element_rate_counts_and_guarding_comes_before_rounding(self):
        self.game.hero(traits=[(rm.ATTACK_ELEMENT, 2, 0), (rm.ATTACK_ELEMENT, 3, 0)])
        self.game.enemy(actions=[2], traits=[(rm.ELEMENT_RATE, 2, 3), (rm.ELEMENT_RATE, 3, 0),
                                             (rm.SP, rm.PDR, 0.7), (rm.SP, rm.GRD, 3)])
        self.after(1, "Foe.hp", 1000 - 4)

    def test_drain_takes_no_more_than_there_is(self):
        self.game.hero(atk=500, mhp=30)
        self.game.enemy(actions=[self.game.skill("Leech", "100", rm.HP_DRAIN)])
        self.after(1, "Foe.hp", 530)

    def test_a_counter_replaces_the_hit(self):
        self.game.enemy(traits=[(rm.EX, rm.CNT, 1)])
        self.after(1, "Foe.hp * 1000 + Hero.hp", 1000980)

    def test_reflection_turns_magic_on_its_user(self):
        self.game.hero(traits=[(rm.EX, rm.MRF, 1)])
        self.game.enemy(actions=[self.game.skill("Bolt", "70", hitType=rm.MAGICAL)])
        self.after(1, "Foe.hp * 1000 + Hero.hp", 921000)

    def test_a_substitute_covers_a_dying_ally(self):
        self.game.hero(atk=80)
        self.game.enemy("Weak", mhp=100)
        self.game.enemy("Wall", traits=[(rm.FLAG, 2, 0)])
        self.after(3, "Weak.hp + Wall.hp", 20 + 840)

    def test_in_mz_a_dying_substitute_is_covered_by_the_next(self):
        for mz, wall in (False, 1000), (True, 920):
            self.game = Project(mz)
            self.game.hero(atk=80)
            self.game.enemy("Weak", mhp=100, traits=[(rm.FLAG, 2, 0)])
            self.game.enemy("Wall", traits=[(rm.FLAG, 2, 0)])
            self.after(2, "Wall.hp", wall)

    def test_a_negative_rate_turns_damage_into_healing_and_back(self):
        self.game.hero(traits=[(rm.ELEMENT_RATE, 2, -1)])
        scald = self.game.skill("Scald", "30", rm.HP_RECOVER, element=2)
        self.game.enemy(actions=[scald], traits=[(rm.ELEMENT_RATE, 1, -0.5), (rm.EX, rm.HRG, -0.1)])
        self.after(2, "Foe.hp * 1000 + Hero.hp", 805940)

    def test_a_negative_cost_is_a_gain(self):
        tap, blast = self.game.skill("Tap", "1", mpCost=-30), self.game.skill("Blast", "100", mpCost=50)
        self.game.enemy(actions=[pattern(tap, 1), pattern(blast, 9)])
        self.after(3, "Foe.mp", 50)
        self.after(4, "Hero.hp", 1000 - 202)

    def test_recovery_after_a_killing_blow_revives(self):
        self.game.hero(mhp=50)
        self.game.enemy(actions=[self.game.skill("Mercy", "60", effects=[(rm.RECOVER_HP, 0, 0, 10)])])
        self.after(3, "Hero.hp", 10)

    def test_attack_times_and_action_times(self):
        self.game.hero(traits=[(rm.ATTACK_TIMES, 0, 2), (rm.ACTION_PLUS, 0, 1)])
        self.game.enemy()
        self.after(2, "Foe.hp", 1000 - 120)

    def test_mz_has_other_attack_skills_and_a_scope_for_everyone(self):
        self.game = Project(mz=True)
        self.game.hero(traits=[(rm.ATTACK_SKILL, self.game.skill("Quake", "7", scope=rm.EVERYONE), 0)])
        self.game.enemy()
        self.after(1, "Foe.hp + Hero.hp", 2000 - 14)

    def test_tp_starts_at_random_and_grows_with_damage(self):
        self.game.hero(atk=300)
        self.game.enemy(actions=[self.game.skill("Limit", "1", tpCost=100)])
        self.after(1, "Foe.tp", 12 + 15, within=0.2)

    def test_one_that_flees_is_out_of_the_fight(self):
        self.game.enemy(actions=[self.game.skill("Run", scope=rm.USER, effects=[(rm.ESCAPE, 0, 0, 0)])])
        self.assertEqual(self.odds(1, {})["win"], 1)

    def test_revival(self):
        rise = self.game.skill("Rise", "b.mhp / 2", rm.HP_RECOVER, scope=rm.FALLEN_FRIEND)
        self.game.enemy("Pawn", mhp=8)
        self.game.enemy("Priest", actions=[rise])
        self.after(1, "Pawn.hp", 4)


class States(ImportTest):
    def test_slip_damage_rounds_against_the_victim_and_spares_the_last_point(self):
        poison = self.game.state("Poison", [(rm.EX, rm.HRG, -0.1)])
        self.game.hero(mhp=105)
        self.game.enemy(actions=[self.inflicts(poison)])
        self.after(1, "Hero.hp", 94)
        self.after(12, "Hero.hp", 1)
        self.game.system["optSlipDeath"] = True
        self.after(12, "Hero.hp", 0)

    def test_both_sides_falling_is_a_defeat(self):
        self.game.system["optSlipDeath"] = True
        self.game.hero(traits=[(rm.EX, rm.HRG, -1)])
        self.game.enemy(traits=[(rm.EX, rm.HRG, -1)])
        self.assertEqual(self.odds(5, {})["loss"], 1)

    def test_an_action_end_state_lasts_through_one_more_action(self):
        for removal, weak_hits in (rm.WITH_ROUND, 1), (rm.AFTER_ACTION, 2):
            self.game = Project()
            weak = self.game.state("Weak", [(rm.PARAM, rm.ATK, 0.5)], removal, (2, 2))
            self.game.enemy(actions=[self.opening(self.inflicts(weak))])
            self.after(5, "Foe.hp", 950 + 5 * weak_hits)

    def test_a_state_is_rolled_anew_when_it_is_added_again(self):
        mark = self.game.state("Mark", [], rm.WITH_ROUND, (1, 2))
        self.game.enemy(actions=[self.inflicts(mark, repeats=5)])
        self.after(1, "has(Hero, Mark)", 0.5, within=0.015)

    def test_state_rate_and_luck_count_unless_the_hit_is_certain(self):
        for hit_type, chance in (rm.MAGICAL, 0.5 * 0.6), (rm.CERTAIN, 1):
            self.game = Project()
            mark = self.game.state("Mark")
            self.game.hero(traits=[(rm.STATE_RATE, mark, 0.5)], luk=401)
            self.game.enemy(actions=[self.inflicts(mark, hitType=hit_type)])
            self.after(1, "has(Hero, Mark)", chance, within=0.015)

    def test_in_mv_a_hit_that_wakes_cannot_put_to_sleep(self):
        for mz, asleep in (False, 0), (True, 1):
            self.game = Project(mz)
            sleep = self.game.state("Sleep", restriction=4, removeByDamage=True)
            self.game.enemy(actions=[self.inflicts(sleep, formula="1")])
            self.after(2, "has(Hero, Sleep)", asleep)

    def test_confusion_wipes_the_planned_action_and_then_turns_on_friends(self):
        charm = self.game.state("Charm", restriction=3)
        self.game.enemy(actions=[self.opening(self.inflicts(charm, speed=2000))])
        self.after(3, "Foe.hp + Hero.hp", 1000 + 980)

    def test_a_confused_attack_is_paid_for(self):
        self.game.tables["Skills"][1]["mpCost"] = 20
        self.game.enemy(actions=[self.opening(self.inflicts(self.game.state("Rage", restriction=1),
                                                            speed=2000))])
        self.after(6, "Foe.hp + Hero.mp", 980 + 10)

    def test_a_new_restriction_wipes_extra_actions(self):
        for restriction in 1, 4:
            self.game = Project()
            stun = self.game.state("Stun", removal=rm.WITH_ROUND, restriction=restriction)
            self.game.enemy(actions=[self.game.skill("Lunge", f"a.addState({stun}); 10")],
                            traits=[(rm.ACTION_PLUS, 0, 1)])
            self.after(3, "Hero.hp", 970)

    def test_buffs_stack_twice_and_a_debuff_takes_one_off(self):
        def changes(*codes):
            self.game = Project()
            effects = [(code, rm.ATK, 5, 0) for code in codes]
            self.game.enemy(actions=[self.opening(self.game.skill("Shift", speed=2000, effects=effects))])

        changes(rm.BUFF, rm.BUFF, rm.BUFF)
        self.after(7, "Foe.hp", 1000 - 6 * 15 - 10)
        changes(rm.BUFF, rm.BUFF, rm.DEBUFF)
        self.after(1, "Foe.hp", 1000 - 13)

    def test_a_lower_maximum_takes_hp_with_it_for_good(self):
        frail = self.game.state("Frail", [(rm.PARAM, rm.MHP, 0.5)], rm.WITH_ROUND)
        self.game.enemy(actions=[self.opening(self.inflicts(frail))])
        self.after(2, "Hero.max_hp + Hero.hp", 1500)

    def test_the_immortal_fall_when_it_wears_off(self):
        immortal = self.game.state("Immortal", [(rm.RESIST, 1, 0)], rm.WITH_ROUND, (3, 3))
        self.game.enemy(actions=[self.opening(self.inflicts(immortal, scope=rm.USER, speed=2000))], mhp=5)
        odds = self.odds(9, {})
        self.assertEqual((odds["win"], odds["rounds"]["mean"]), (1, 3))


class EnemyChoices(ImportTest):
    def hits_for(self, amount, **fields):
        return self.game.skill(f"Deal {amount}", str(amount), **fields)

    def test_ratings_within_three_of_the_best_are_weighed(self):
        self.game.enemy(actions=[pattern(self.hits_for(n), rating) for n, rating in ((1, 6), (2, 4), (3, 3))])
        self.after(1, "Hero.hp == 999", 0.75, within=0.015)
        self.after(1, "Hero.hp == 997", 0)

    def test_a_skill_that_cannot_be_paid_for_does_not_set_the_best_rating(self):
        self.game.enemy(actions=[pattern(self.hits_for(100, mpCost=50), 9), pattern(self.hits_for(1), 1)],
                        traits=[(rm.SP, rm.MCR, 0.5)])
        self.after(5, "Hero.hp", 1000 - 203)

    def test_turns_count_from_zero_in_mv_and_from_one_in_mz(self):
        for mz, uses in (False, 2), (True, 3):
            self.game = Project(mz)
            self.game.enemy(actions=[pattern(self.hits_for(1), 5, rm.ON_TURN, 1, 2)])
            self.after(5, "Hero.hp", 1000 - uses)

    def test_a_condition_is_read_as_the_round_starts_even_for_a_second_action(self):
        self.game.hero(atk=300)
        self.game.enemy(actions=[pattern(self.hits_for(1)), pattern(self.hits_for(100), 9, rm.ON_HP, 0, 0.5)],
                        traits=[(rm.ACTION_PLUS, 0, 1)])
        self.after(3, "Hero.hp", 1000 - 204)

    def test_switches_are_params(self):
        self.game.enemy(actions=[pattern(self.hits_for(1), 5, rm.ON_SWITCH, 7)])
        self.after(1, "Hero.hp", 1000)
        self.after(1, "Hero.hp", 999, "--set", "switch_7=1")

    def test_targets_are_drawn_by_target_rate(self):
        self.game.hero("Tank", traits=[(rm.SP, rm.TGR, 3)])
        self.game.hero("Mage")
        self.game.enemy(actions=[1])
        self.after(1, "Tank.hp < 1000", 0.75, within=0.015)

    def test_random_targets_are_fixed_before_the_first_hit(self):
        self.game.hero("Left", mhp=1)
        self.game.hero("Right", mhp=1)
        self.game.enemy(actions=[self.hits_for(1, scope=rm.TWO_RANDOM_FOES)])
        self.assertAlmostEqual(self.odds(1, {}, fights=20000)["loss"], 0.5, delta=0.015)


class Formulas(ImportTest):
    """`a` is the usual hero, and `b` the usual enemy."""

    def check(self, formula, damage, *flags, within=0, mz=False, rounds=1):
        with self.subTest(formula):
            self.game = Project(mz, attack=formula)
            self.game.enemy()
            self.after(rounds, "1000 - Foe.hp", damage, *flags, within=within)

    def test_operators(self):
        self.check("a.atk*4-b.def*2", 28)
        self.check("100 - (a.atk - b.def) - 60 / (2 * 3)", 86)
        self.check("2 ** 3 ** 2 - -a.atk", 522)
        self.check("50 + -7 % 4 + a.atk%4", 49)
        self.check("a.hp > 5 === true && !(b.mp < 1) ? 1 < 2 < 3 : 9", 1)
        self.check("(b.def - 6 || 30) + (a.atk && 4)", 34)
        self.check("b.def - a.atk", 0)

    def test_names(self):
        self.check("Math.max(1, Math.floor(a.atk / 3), 2) + Math.pow(2, 4) + Math.sqrt(b.def - 2)", 21)
        self.check("1e2 * Math.log10(b.mhp) + a.atk.clamp(0, 3) + Math.trunc(-1.5)", 302)
        self.check("a.level + a.hpRate() * 10 + a.isActor() + a.hit + b.param(3)", 19)
        self.check("$gameTroop.turnCount() + $gameParty.aliveMembers().length", 2)
        self.check("Math.randomInt(11) + Math.random() * 10", 10, within=0.1)

    def test_statements(self):
        self.check("var x = a.atk, y; x *= 3; y = x + 1; y // done", 31)
        self.check("if (b.isStateAffected(2)) { 5 } else if (a.mp) 6; else { 7 };", 6)
        self.check("8; if (a.atk < 0) 9", 0)
        self.check("b.addState(2); b.isGuard() ? 30 : 2", 15)
        self.check("b.gainHp(-25)", 25)

    def test_a_boolean_is_never_strictly_a_number(self):
        self.check("b.isDead() === 0 ? 50 : 10", 10)
        self.check("var up = b.isAlive(); (up !== 1) + (up == 1) + (+up === 1) + (up === true)", 4)

    def test_fractions_of_a_point_add_up(self):
        self.check("b.gainHp(-a.atk / 4); 0", 10, rounds=4)
        self.check("b.gainHp(-1 / 3); 0", 2, rounds=6)
        self.check("a.gainMp(-0.5); 50 - a.mp", 1 + 1 + 2 + 2, rounds=4)

    def test_in_mz_the_engines_own_variables_cannot_be_assigned(self):
        for formula, in_mz in ("var value = 20; value", 0), ("item = 20", 0), ("let value = 20; value", 20):
            self.check(formula, 20)
            self.check(formula, in_mz, mz=True)
        self.check("const x = 1; x = 20", 0)
        self.assertIn("in the game too", self.imported().err)

    def test_harmless_statements_are_passed_over(self):
        self.check("b.result().critical = true; a.atk * 2", 20)
        self.check("console.log('a; (b'); if (a.hp) $gameMessage.add(\")\"); b.startAnimation(3); 7", 7)
        self.check("b.result().critical ? 1 : 2", 2)
        self.assertEqual(self.imported().err, "")

    def test_an_unknown_effect_is_listed_and_the_rest_stands(self):
        self.check("a.addCooldown(3, 'x'); a.atk * 2", 20)
        self.assertIn("a.addCooldown(...) is not known", self.imported().err)

    def test_an_untranslated_formula_is_kept_whole_beside_its_action(self):
        lines = ["Lib.hit(a, b)" + " + 1" * 60, "+ 2"]
        self.check("\n".join(lines), 0)
        text = (self.folder / "troop.yaml").read_text()
        self.assertIn(f"Attack:  # skill 1\n    # not translated: {lines[0]}\n    # {lines[1]}\n", text)

    def test_what_is_no_number_deals_nothing(self):
        self.check("b.level + 5", 0)
        self.check("b.level > 0 ? 1 : b.level != 0 ? 2 : 3", 2)
        self.check("var x = Math.sqrt(b.def - a.atk); x + 5", 0)
        self.check("5 / (b.def - 6)", 0)
        self.check("v[3] + 5", 0)
        self.check("v[3] + 5", 9, "--set", "variable_3=4")
        self.check("$gameVariables.value(3) + 5", 5)

    def test_what_cannot_be_translated_is_listed_and_deals_nothing(self):
        for formula, why in (("a.custom(1)", "a.custom(...) is not known"), ("a.atk +", "ends too soon"),
                             ("Lib.hit(a, b)", ": Lib.hit(...) is not"), ("Math.max(1, foo)", ": foo is not"),
                             ("b.isStateAffected(foo) + 1", ": foo is not"), ("b.param(a.mp)", "arguments"),
                             ("5 5", "cannot follow"), ("(" * 500, "too deeply"), ("010", "cannot follow")):
            self.check(formula, 0)
            self.assertIn(why, self.imported().err)


class Files(ImportTest):
    def test_what_is_left_out_becomes_caveats_worst_first(self):
        self.game.hero(learns=[(1, self.game.skill("Mine", "a.bar", note="<Cast Animation: 3>"))])
        self.game.party.append(9)
        odd = self.game.skill("Odd", "a.foo", note="a <Steal: 5>")
        self.game.troop(self.game.enemy(actions=[odd, 99]))
        self.game.troop(self.game.enemy("Plain"))
        self.write("game/js/plugins.js",
                   '[{"name":"Clock","status":true},{"name":"BattleCore","status":true}]')
        said = self.imported().err
        for words in "actor 9", "skill 99", "`a.foo`":
            self.assertIn(words, said)
        self.skirmish("import", "rpgmaker", "game", "-o", "all")
        ranked = ["`a.foo`", "battles: BattleCore", "`a.bar`", "<Steal>", "other plugins: Clock"]
        for file, expected in (("troop.yaml", ranked), ("all/troop-001.yaml", ranked),
                               ("all/troop-002.yaml", ranked[1:3] + ranked[4:])):
            caveats = self.json("odds", file, "--simulate", "--fights", 1)["caveats"]
            for words, caveat in zip(expected, caveats):
                self.assertIn(words, caveat)
            self.assertNotIn("a.foo", " ".join(caveats[len(expected):]))
        self.assertNotIn("Animation", said)

    def test_plugins_are_found_however_the_file_is_laid_out(self):
        self.game.enemy()
        for script in ('var $plugins =\n[\n  {\n    "name": "On",\n    "status": true\n  },\n'
                       '  {"name": "Off", "status": false, "description": "\\"status\\":true}"}\n];',
                       "// {name: 'Old', status: true}\r\n"
                       "$plugins=[{status:!0,parameters:{name:'x'},name:'On'},"
                       "{name:'Off',status:!1,parameters:{status:true}},{name:'-----',status:true},]"):
            self.write("game/js/plugins.js", script)
            self.assertEqual(self.imported().err, "left out: plugins: On\n")

    def test_the_project_is_never_written_over(self):
        self.game.enemy()
        self.imported()
        self.refuses("import", "rpgmaker", "game", "--troop", 1, "-o", "game/data/Troops.json",
                     saying="will not write over")

    def test_names_stay_text(self):
        names = ["a: [b] #c", "*x", "no", "self", "Bat x2", "level", "'\"\\", "スライム", "\x1b[31m\n\u2028", "",
                 "Twin", "twin", "Twin 2", "heal", "d6", "battler", "<script>", "- ", "~", "1e3",
                 "Imp (", ") Imp"]
        for name in names:
            state = self.game.state(name, [(rm.ELEMENT_RATE, 2, 2)], restriction=1)
            skill = self.game.skill(name, "1", effects=[(rm.ADD_STATE, state, 1e-9, 0)], repeats=2)
            self.game.skill(name, "1", table="Items")
            self.game.enemy(name, [skill])
        self.game.troop(*range(1, len(names) + 1), 11, name=names[0])
        self.after(1, "Hero.hp", 1000 - 2 * (len(names) + 1))
        text = (self.folder / "troop.yaml").read_text()
        self.assertNotIn("\x1b", text)
        fight = yaml.load(text, yaml.BaseLoader)
        self.assertEqual(fight["title"], names[0])
        self.assertLessEqual({*names[:3], *names[6:8]}, set(fight["fighters"]))

    def test_a_name_that_looks_like_a_call_of_a_rule(self):
        books = "".join(path.read_text() for path in (ROOT / "src/import/rpgmaker").glob("*.yaml"))
        rules = set(re.findall(r"^  (\w+\()", books, re.M))
        self.assertIn("counter_attack(", rules)
        for rule in sorted(rules):
            self.game.enemy(rule)
        self.after(1, "Hero.hp", 1000)

    def test_without_a_troop_each_gets_a_file_beside_the_database(self):
        self.game.troop(self.game.enemy(mhp=25))
        self.game.troop()
        self.game.troop(1, 1)
        self.imported()
        for output, database in ("all", "all/database.yaml"), ("more/my game.yaml", "more/my game.yaml"):
            self.skirmish("import", "rpgmaker", "game/data", "-o", output)
            folder = (self.folder / database).parent
            self.assertEqual({path.name for path in folder.iterdir()},
                             {database.split("/")[1], "troop-001.yaml", "troop-003.yaml"})
            self.assertAlmostEqual(self.json("odds", folder / "troop-003.yaml")["rounds"]["mean"], 6)
        self.refuses("import", "rpgmaker", "game", saying="-o FOLDER")

    def test_the_party_is_the_first_four_unless_it_is_given(self):
        for name in "ABCDE":
            self.game.hero(f"Hero {name}")
        self.game.enemy()
        for flags, heroes in ((), "ABCD"), (("--party", "5, 2"), "EB"):
            self.imported(*flags)
            fight = yaml.safe_load((self.folder / "troop.yaml").read_text())
            self.assertEqual(fight["heroes"], [f"Hero {name}" for name in heroes])

    def test_a_thousand_enemies(self):
        for number in range(1, 1001):
            self.game.troop(self.game.enemy(f"Foe-{number}", [1], mhp=number, atk=0))
        self.imported()
        self.skirmish("import", "rpgmaker", "game", "-o", "all")
        self.assertAlmostEqual(self.json("odds", "all/troop-095.yaml")["rounds"]["mean"], 10)

    def test_bad_options(self):
        self.game.enemy()
        self.imported()
        for flags, saying in ((("--troop", 5), 'troop 1 "Troop"'), (("--party", "1,7"), "no actor 7"),
                              (("--party", "1,1"), "twice"), (("--party", "1,"), "such as 1,2,3"),
                              (("--level", 0), "--level"), (("--monster", "x"), "does not apply")):
            self.refuses("import", "rpgmaker", "game", "--troop", 1, *flags, saying=saying)
        self.refuses("import", "rpgmaker", "nowhere", "--troop", 1, saying="System.json", status=4)
        self.refuses("import", "unity", "game", saying="rpgmaker and srd")

    def test_a_damaged_project_is_named_and_nothing_is_written(self):
        self.game.enemy(actions=[1])
        self.imported()
        before = (self.folder / "troop.yaml").read_text()
        for name, old, new, saying in (("Enemies", "[1000,", '["many",', "[1].params[0]"),
                                       ("Enemies", '"rating": 5, ', "", "[1].actions[0].rating"),
                                       ("Actors", '"classId": 1', '"classId": 8', "[1].classId"),
                                       ("Skills", '"scope": 1', '"scope": 77', "[1].scope"),
                                       ("Troops", '"enemyId": 1', '"enemyId": 3', "[1].members[0].enemyId"),
                                       ("States", "\n]", "", "not valid JSON")):
            self.game.save(self.folder / "game" / "data")
            path = self.folder / "game" / "data" / f"{name}.json"
            path.write_text(path.read_text().replace(old, new))
            result = self.refuses("import", "rpgmaker", "game", "--troop", 1, "-o", "troop.yaml",
                                  saying=saying)
            self.assertIn(f"{name}.json", result.err)
        path.unlink()
        self.refuses("import", "rpgmaker", "game", "-o", "all", saying="States.json", status=4)
        self.assertEqual((self.folder / "troop.yaml").read_text(), before)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"game", "troop.yaml"})


if __name__ == "__main__":
    unittest.main()
