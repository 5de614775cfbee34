"""No command writes over a file that it reads."""
import os
import subprocess
import unittest

from balance_fights import RACE
from harness import PROGRAM, ProgramTest

VARY = ("--vary", "n=1..2")


class Overwriting(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("race.yaml", RACE)

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def keeps_all(self, *words):
        before = self.contents()
        self.refuses(*words, saying="will not write over")
        self.assertEqual(self.contents(), before, words)

    def test_the_fight_on_every_command(self):
        for words in (["odds"], ["odds", "--details"], ["sweep", *VARY], ["tune", *VARY, "--target=win=60%"],
                      ["matchups"], ["check"], ["report"], ["strategy"], ["run"],
                      ["compare", "troll-bridge"]):
            self.keeps_all(*words, "race.yaml", "-o", "race.yaml")

    def test_other_spellings_and_links(self):
        os.symlink("race.yaml", self.folder / "soft")
        os.link(self.folder / "race.yaml", self.folder / "hard")
        for name in ("./race.yaml", self.folder / "race.yaml", "soft", "hard"):
            self.keeps_all("odds", "race.yaml", "-o", name)

    def test_includes_and_sheets(self):
        self.write("sheet.csv", "name,hp\nimp,3\n")
        self.write("main.yaml", "include: [race.yaml, sheet.csv]\n")
        for name in ("race.yaml", "sheet.csv"):
            for words in (["odds"], ["check"], ["sweep", *VARY]):
                self.keeps_all(*words, "main.yaml", "-o", name)
            for command in ("run", "play"):
                self.keeps_all(command, "main.yaml", "--record", name)

    def test_shards_journals_and_records(self):
        self.skirmish("sweep", "race.yaml", *VARY, "--shard", "1/1", "-o", "1.shard")
        self.keeps_all("merge", "1.shard", "-o", "1.shard")
        self.write("out.partial", RACE)
        self.keeps_all("sweep", "out.partial", *VARY, "-o", "out")
        self.skirmish("run", "race.yaml", "--record", "game.rec")
        self.keeps_all("replay", "game.rec", "-o", "game.rec")

    def test_classic_problems(self):
        self.write("rows.csv", "pHP,pATT,pDEF,mHP,mATT,mDEF\n12,7,6,30,8,10\n")
        self.keeps_all("battle", "rows.csv", "-o", "rows.csv")

    def test_redirected_streams(self):
        fight = self.folder / "race.yaml"
        with fight.open("rb") as read, fight.open("ab") as appended:
            for words, streams in ((["-", "-o", fight], {"stdin": read}), ([fight], {"stdout": appended})):
                done = subprocess.run([PROGRAM, "odds", *words], stderr=subprocess.PIPE, **streams)
                self.assertEqual((done.returncode, fight.read_text()), (2, RACE))

    def test_an_earlier_output_is_still_replaced(self):
        self.write("out.txt", "old")
        self.skirmish("odds", "race.yaml", "-o", "out.txt")
        self.assertIn("A race", (self.folder / "out.txt").read_text())


if __name__ == "__main__":
    unittest.main()
