"""`audit`: a small game whose every fight can be worked out by hand, and then plain fight files."""
import csv
import io
import json
import unittest

import rpgmaker_project as rm
from harness import ProgramTest
from rpgmaker_project import Project, page


def battle(troop, can_flee=False, can_lose=False):
    return [(rm.BATTLE, 0, troop, can_flee, can_lose)]


class Game(ProgramTest):
    """At level n the hero has 100n hp, strikes first and deals 10n. Level 3 takes 162 exp."""

    def setUp(self):
        super().setUp()
        game = self.game = Project()
        game.hero("Wren", growth=1, mhp=100, learns=[(1, game.skill("Tickle", "1", mpCost=1))])
        game.hero("Moss")
        game.party.pop()
        for name, hp, atk in (("Rat", 20, 30), ("Wolf", 90, 140), ("<b>Ogre", 160, 750), ("God", 9000, 9000),
                              ("Statue", 9000, 0), ("Ghost", 10, 0)):
            traits = [(rm.SP, rm.PDR, 0), (rm.EX, rm.HRG, 1)] if name == "Statue" else []
            game.troop(game.enemy(name, [1], traits, exp=10, mhp=hp, atk=atk, agi=1) if atk else
                       game.enemy(name, [], traits, mhp=hp), name=name)
        game.map("Field", [(1, 5)], [[(rm.PARTY, 2, 0)]])
        game.map("Wood", [(1, 1), (2, 3)], [battle(3), battle(4), battle(5, can_flee=True)])

    def run_audit(self, *flags, **options):
        self.game.save(self.folder / "game" / "data")
        return self.skirmish("audit", "game", "--max-turns", 200, *flags, **options)

    def audit(self, *flags, **options):
        return json.loads(self.run_audit("--json", *flags, **options).out)

    def test_each_troop_gets_its_level_and_what_it_costs_there(self):
        fights = self.audit()["fights"]
        self.assertEqual([(it["name"], it["value"], it["met"], it["win"], it["encounter"]) for it in fights],
                         [("Rat", 1, True, 1, "random"), ("Wolf", 3, True, 1, "random"),
                          ("<b>Ogre", 8, True, 1, "boss"), ("God", 10, False, 0, "boss"),
                          ("Statue", 10, False, 0, "event"), ("Ghost", 1, True, 1, "never")])
        self.assertEqual(fights[1]["rounds"], 3)
        self.assertAlmostEqual(fights[1]["hp_spent"], 280 / 300)
        self.assertEqual([(it["name"], it["share"]) for it in fights[0]["places"]],
                         [("Field", 1), ("Wood", 0.25)])

    def test_a_map_is_run_until_the_party_falls(self):
        field, wood = self.audit()["maps"]
        self.assertEqual([field[key] for key in ("value", "lasts", "next_value", "fights_to_next")],
                         [1, 3, 3, 17])
        self.assertEqual((wood["value"], wood["next_value"]), (3, None))
        self.assertTrue(1 <= wood["lasts"] < 3)

    def test_items_last_for_the_whole_run(self):
        self.game.skill("Bomb", "999", table="Items")
        self.game.tables["Enemies"][1]["params"][rm.MHP] = 30
        for bombs in 0, 2:
            audit = self.audit("--set", f"shared.Bomb={bombs}", "--vary", "level=1..1")
            self.assertEqual(audit["maps"][0]["lasts"], bombs + 1)

    def test_heroes_heal_up_between_fights_with_what_the_menu_offers(self):
        tonic = self.game.skill("Tonic", scope=rm.FRIEND, table="Items", effects=[(rm.RECOVER_HP, 0, 0, 10)])
        for occasion, lasts in (1, 3), (0, 5):
            self.game.tables["Items"][tonic]["occasion"] = occasion
            self.assertEqual(self.audit("--set", "items=6")["maps"][0]["lasts"], lasts)

    def test_remarks(self):
        self.assertEqual([(it["kind"], it["fight"], it["action"]) for it in self.audit()["remarks"]],
                         [("unmet", 3, None), ("endless", 4, None), ("spike", 2, None),
                          ("never_used", None, "Tickle")])

    def test_a_skill_that_crowds_out_the_rest(self):
        learnings = self.game.tables["Classes"][1]["learnings"]
        for name, formula in ("Poke", "2"), ("Nuke", "a.atk * 9"):
            learnings.append(dict(level=1, skillId=self.game.skill(name, formula)))
        for enemy in 1, 6:
            self.game.tables["Enemies"][enemy]["params"][rm.MHP] = 80
        self.assertIn("Nuke is nearly always best for Wren", self.run_audit().out)

    def test_the_party_is_described_and_can_be_changed(self):
        self.assertIn("Moss (2) in Field", self.run_audit().out)
        self.assertEqual(self.audit("--party", "2,1")["fights"][1]["value"], 1)
        self.game.party.clear()
        self.assertIn("The party is Moss (2)", self.run_audit().out)

    def test_other_targets_and_values(self):
        self.assertEqual(self.audit("--target", "rounds<=1")["fights"][0]["value"], 2)
        fights = self.audit("--vary", "Rat.hp=1..100", status=2)["fights"]
        self.assertEqual((fights[0]["value"], fights[0]["met"]), (40, True))
        self.assertIn("Rat", fights[1]["error"])
        for flags, saying in ((("--set", "levle=3"), "level"), (("--target", "90"), "90%"),
                              (("--vary", "x=1,2"), "x"),
                              (("--best", "Wren"), "heroes"), (("--precision", "1%"), "--fights")):
            self.refuses("audit", "game", *flags, saying=saying)

    def test_a_setting_is_for_the_fights_that_have_it_and_caveats_stay_with_theirs(self):
        self.game.tables["Troops"][4]["pages"] = [page((rm.ABORT,), turn=(0, 0), switch=7)]
        fights = self.audit("--set", "switch_7=1")["fights"]
        self.assertEqual([it["name"] for it in fights if it["caveats"]], ["God"])
        self.assertTrue(fights[3]["met"])

    def test_a_faulty_troop_or_map_costs_only_itself(self):
        self.game.tables["Enemies"][2]["params"] = "many"
        self.run_audit(status=2)
        (self.folder / "game/data/Map001.json").write_text("{")
        result = self.skirmish("audit", "game", "--max-turns", 200, "--json", status=2)
        audit = json.loads(result.out)
        self.assertIn("Enemies.json", result.err)
        self.assertEqual([it["name"] for it in audit["fights"] if "error" in it], ["Wolf"])
        self.assertIn("1 of the maps could not be read.", audit["notes"])

    def test_csv_and_the_page_keep_names_as_text(self):
        self.game.tables["Troops"][1]["name"] = "=1+1"
        rows = list(csv.DictReader(io.StringIO(self.run_audit("--csv").out)))
        self.assertEqual([row["value"] for row in rows], ["1", "3", "8", "10", "10", "1"])
        self.assertFalse(rows[0]["name"].startswith("="))
        self.run_audit("-o", "audit.html")
        html = (self.folder / "audit.html").read_text()
        self.assertIn("The difficulty curve", html)
        self.assertIn("&lt;b&gt;Ogre", html)
        self.assertNotIn("<b>Ogre", html)

    def test_threads_and_shards_give_the_same_bytes(self):
        self.game.tables["Skills"][1]["damage"]["variance"] = 30
        for layout in ["--json"], ["--html"]:
            whole = self.run_audit("--threads", 1, *layout).out
            self.assertEqual(self.run_audit("--threads", 3, *layout).out, whole)
            for shard in 1, 2, 3:
                self.run_audit("--shard", f"{shard}/3", "-o", f"{shard}.shard", *layout)
            self.assertEqual(self.skirmish("merge", "3.shard", "1.shard", "2.shard").out, whole)
        self.run_audit("--shard", "2/3", "-o", "2.shard", "--html", "--set", "Rat.hp=5")
        self.refuses("merge", "1.shard", "2.shard", "3.shard", saying="job")


class Files(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("book.yaml", "params: {level: 1}\n"
                                "actions: {hit: {hit: 50%, damage: level}, nap: {target: self}, "
                                "feat: {if: level > 9}}\n"
                                "fighters:\n  hero: {stats: {hp: 1}, actions: [hit, nap, feat]}\n"
                                "  foe: {stats: {hp: 6}, actions: [], tactics: []}\n")
        for rounds in 1, 4, 7:
            self.write(f"{rounds}.yaml", f"include: book.yaml\nheroes: hero\nmonsters: foe\n"
                                         f"max_rounds: {rounds}\ncaveats: [{rounds} rounds only]\n")
        self.names = ["book.yaml", "1.yaml", "4.yaml", "7.yaml"]

    def test_small_fights_are_solved(self):
        audit = self.json("audit", *self.names, "--vary", "level=1..9")
        self.assertEqual([(it["value"], it["met"], it["method"]) for it in audit["fights"]],
                         [(9, False, "exact"), (6, True, "exact"), (3, True, "exact")])
        self.assertEqual(audit["fights"][2]["caveats"], ["7 rounds only"])
        for fight, win in zip(audit["fights"], (1 / 2, 15 / 16, 120 / 128)):
            self.assertAlmostEqual(fight["win"], win)

    def test_only_what_was_legal_can_be_never_chosen(self):
        self.write("book.yaml",
                   (self.folder / "book.yaml").read_text().replace("feat]", "feat], tactics: hit"))
        remarks = self.json("audit", *self.names, "--target", "0%")["remarks"]
        self.assertEqual([it["action"] for it in remarks if it["kind"] == "never_used"], ["nap"])

    def test_sampling_finds_the_same_edges(self):
        audit = self.json("audit", *self.names, "--vary", "level=1..9", "--target", "85%", "--simulate")
        self.assertEqual([it["value"] for it in audit["fights"][1:]], [6, 3])

    def test_without_a_value_to_vary_each_is_judged_as_it_stands(self):
        self.write("bad.yaml", "heroes: [")
        result = self.skirmish("audit", *self.names, "bad.yaml", "--set", "level=3", "--json", status=2)
        self.assertEqual([(it["value"], it["met"], "error" in it) for it in json.loads(result.out)["fights"]],
                         [(None, False, False), (None, False, False), (None, True, False),
                          (None, False, True)])
        self.refuses("audit", "book.yaml", saying="no fight to audit")
        self.refuses("audit", ".", saying="fights/*.yaml", status=4)
        self.refuses("audit", "1.yaml", "--party", 1, saying="fight files")


if __name__ == "__main__":
    unittest.main()
