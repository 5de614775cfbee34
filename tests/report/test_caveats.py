"""Every result says what the model leaves out, and keeps quiet about hidden stats."""
import csv
import html
import io
import unittest

from harness import ProgramTest

FIGHT = """
caveats: [no <terrain>]
hidden: [tally, shared.clock]
params: {imps: 0}
shared: {clock: 0}
actions:
  jab: {hit: 50%, damage: 1 + self.tally + shared.clock + self.atk, caveats: ['=reach, "ignored"']}
  hex: {damage: 1, caveats: [unused]}
fighters:
  hero: {stats: {hp: 2, tally: 0, atk: 0}, actions: [jab]}
  mage: {like: hero, caveats: [no spells]}
  imp: {like: hero, caveats: [cannot fly]}
heroes: [hero]
monsters: [mage, imp x imps]
expect: [{win: [0, 1]}]
"""
CAVEATS = {"no <terrain>", 'jab: =reach, "ignored"', "mage: no spells"}
WITH_IMPS = CAVEATS | {"imp: cannot fly"}
SAMPLED = ["--simulate", "--fights", 500]
COMMANDS = [(["odds"], CAVEATS), (["odds", "--details", *SAMPLED], CAVEATS), (["check"], CAVEATS),
            (["sweep", "--vary", "hero.hp=1..2"], CAVEATS), (["sweep", "--vary", "imps=0..2"], WITH_IMPS),
            (["tune", "--vary", "imps=0,1,0", "--target", "win>=1%"], WITH_IMPS),
            (["compare", "--versus", "imps=1"], WITH_IMPS), (["matchups"], WITH_IMPS)]


class Caveats(ProgramTest):
    def setUp(self):
        super().setUp()
        self.fight = self.write("fight.yaml", FIGHT)

    def test_text_and_json_have_those_of_whatever_takes_part(self):
        for words, caveats in COMMANDS:
            answer = self.json(*words, self.fight)
            self.assertCountEqual(answer.get("files", [answer])[0]["caveats"], caveats, words)
            lines = self.skirmish(*words, self.fight).out.splitlines()
            self.assertCountEqual([line[4:] for line in lines if line.startswith("  - ")], caveats, words)

    def test_csv_has_them_in_a_cell(self):
        for words, caveats in COMMANDS:
            rows = list(csv.DictReader(io.StringIO(self.skirmish(*words, self.fight, "--csv").out)))
            self.assertFalse([row for row in rows if None in row or None in row.values()], words)
            listed = [row["subject"] for row in rows if row.get("table") == "caveat"]
            self.assertCountEqual(listed or rows[0]["caveats"].split(" | "), caveats, words)

    def test_the_report_has_them_in_its_verdict(self):
        page = self.skirmish("report", self.fight, *SAMPLED).out
        verdict = page[page.index('id="verdict"'):page.index("</section>")]
        for caveat in CAVEATS:
            self.assertIn(f"<li>{html.escape(caveat)}</li>", verdict)

    def test_shards_carry_them(self):
        for words in (["odds", *SAMPLED], ["sweep", "--vary", "imps=0..2"], ["matchups"]):
            for shard in (1, 2):
                self.skirmish(*words, self.fight, "--shard", f"{shard}/2", "-o", f"{shard}.shard")
            for layout in ([], ["--json"], ["--csv"]):
                merged = self.skirmish("merge", "1.shard", "2.shard", *layout).out
                self.assertEqual(merged, self.skirmish(*words, self.fight, *layout).out)
                self.assertIn("no spells", merged)

    def test_hidden_stats_are_not_weighed(self):
        worths = self.json("odds", self.fight, "--details", *SAMPLED)["details"]["worth"]
        self.assertCountEqual([worth["stat"] for worth in worths],
                              ["hero.hp", "hero.atk", "mage.hp", "mage.atk"])


if __name__ == "__main__":
    unittest.main()
