"""`battle` and `duel` agree with the engine, given the same fights as fight files."""
import json
import random
import unittest

from harness import ROOT, ProgramTest

STATS = {"pHP": "hero.hp", "pATT": "hero.atk", "pDEF": "hero.def", "pPOT": "hero.potions",
         "mHP": "monster.hp", "mATT": "monster.atk", "mDEF": "monster.def"}


def random_battle(dice):
    """The hero's defence is even, as then is the blow: a fight file rounds half a blow down."""
    return {"pHP": dice.randint(1, 40), "pATT": dice.randint(0, 9), "pDEF": 2 * dice.randint(0, 5),
            "pPOT": dice.randint(0, 6), "mHP": dice.randint(1, 60), "mATT": dice.randint(0, 12),
            "mDEF": dice.randint(0, 8)}


def random_duelist(dice):
    costs = [dice.randint(1, 12) for _ in range(dice.randint(0, 3))]
    return dice.randint(1, 14), dice.randint(1, 12), [dice.randint(1, cost + 1) for cost in costs], costs


def duel_case(first, second):
    words = ["first", *first[:2], "second", *second[:2]]
    for _, _, damages, costs in (first, second):
        words += [len(costs), *damages, *costs]
    return " ".join(map(str, words))


def duel_fight(**duelists):
    fight = {"include": str(ROOT / "examples/mana-duel.yaml"), "actions": {}, "fighters": {}}
    for name, (hp, mana, damages, costs) in duelists.items():
        abilities = {f"{name}{i}": {"damage": damage, "cost": {"mana": cost}}
                     for i, (damage, cost) in enumerate(zip(damages, costs))}
        fight["actions"].update(abilities)
        fight["fighters"][name] = {"stats": {"hp": hp, "mana": mana, "max_mana": mana},
                                   "actions": ["punch", *abilities]}
    return json.dumps(fight)


class ClassicFights(ProgramTest):
    def test_battles(self):
        dice = random.Random(1)
        outcomes = set()
        for battle in (random_battle(dice) for _ in range(80)):
            with self.subTest(battle):
                answer = self.json("battle", stdin=json.dumps(battle))
                odds = self.json("odds", ROOT / "examples/hero-and-monster.yaml", "--exact",
                                 *(f"--set={STATS[key]}={value}" for key, value in battle.items()))
                ending = {"victory": "win", "game_over": "loss", "stalemate": "draw"}[answer["outcome"]]
                self.assertEqual((odds[ending], odds["rounds"]["mean"]), (1, answer["rounds"]))
                outcomes.add(ending)
        self.assertEqual(outcomes, {"win", "loss", "draw"})

    def test_a_total_row_is_not_fought(self):
        table = "name,pHP,pATT,pDEF,mHP,mATT,mDEF\nTotal War,9,5,0,5,1,0\n{},9,5,0,5,1,0\n"
        for label in "TOTAL", "Total:", "average", "合計":
            result = self.skirmish("battle", stdin=table.format(label))
            self.assertEqual(len(result.out.splitlines()), 1)
            self.assertIn(":3:1: warning: this row sums up the others", result.err)

    def test_a_spanish_rule_may_be_spelt_properly(self):
        for name in "calcularDañoCaída", "calcularDanoCaida", "calcularDanioCaida":
            self.assertEqual(self.json("rule", name, 5, "no")["result"], 20)

    def test_the_example_duel(self):
        case = duel_case((12, 12, [1, 2, 3], [1, 2, 3]), (12, 12, [1, 2, 11], [1, 2, 12]))
        self.assertEqual(self.json("duel", stdin=case)["winner"], "second")
        self.assertEqual(self.json("odds", ROOT / "examples/mana-duel.yaml", "--exact")["loss"], 1)

    def test_duels(self):
        dice = random.Random(2)
        winners = set()
        for first, second in ((random_duelist(dice), random_duelist(dice)) for _ in range(60)):
            with self.subTest(duel_case(first, second)):
                winner = self.json("duel", stdin=duel_case(first, second))["winner"]
                odds = self.json("odds", self.write("duel.json", duel_fight(first=first, second=second)),
                                 "--exact")
                self.assertEqual(odds["win" if winner == "first" else "loss"], 1)
                winners.add(winner)
        self.assertEqual(winners, {"first", "second"})


if __name__ == "__main__":
    unittest.main()
