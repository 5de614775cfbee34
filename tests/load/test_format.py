"""Runs tests/format/*.txt: small fights whose answers follow from the manual. One file: `-k statuses`.

    == what the case shows
    the fight file, which includes format/ring.yaml unless it has an `include` of its own
    -- name.csv                        a further file
    => win 1/2, rounds 3, foe_hp 93    exact figures, or the means of measures; there must be no other warning
    => --set x=2: win 1                the same with flags
    => error 2:14 some of its words    also `warning`, and `limit` for status 3; the place may name a file

The simulator must agree with each figure too, within its noise.
"""
import json
import re
import unittest
from fractions import Fraction

from harness import ROOT, ProgramTest

FOLDER = ROOT / "tests/format"
STATUSES = {"warning": 0, "error": 2, "limit": 3}


def figure(odds, name):
    if name in ("win", "loss", "draw"):
        return odds[name]
    return (odds[name] if name == "rounds" else odds["measures"][name])["mean"]


class Format(ProgramTest):
    def check_message(self, flags, kind, place, words):
        result = self.skirmish("odds", "fight.yaml", *flags, status=STATUSES[kind])
        self.assertIn(words, result.err)
        if place:
            file = "fight.yaml:" if place[0].isdigit() else ""
            severity = "error" if STATUSES[kind] else "warning"
            self.assertRegex(result.err, f"(?m)^{file}{place}:(\\d+:)? {severity}: ")

    def check_figures(self, flags, figures, may_warn):
        result = self.skirmish("odds", "fight.yaml", "--exact", "--json", *flags)
        self.assertTrue(may_warn or not result.err, result.err)
        exact = json.loads(result.out)
        sampled = self.json("odds", "fight.yaml", "--simulate", "--fights", 20000, *flags)
        for name, text in map(str.split, figures.split(",")):
            value = float(Fraction(text))
            self.assertAlmostEqual(figure(exact, name), value, delta=2e-9 * max(1, abs(value)), msg=name)
            self.assertAlmostEqual(figure(sampled, name), value, delta=0.02 * max(1, abs(value)), msg=name)

    def check(self, text):
        claims = re.findall(r"^=> (?:(--.*?): )?(.*)$", text, re.MULTILINE)
        self.assertTrue(claims)
        fight, *others = re.split(r"^-- (\S+)\n", re.sub(r"(?m)^=> .*\n", "", text), flags=re.MULTILINE)
        self.write("ring.yaml", (FOLDER / "ring.yaml").read_bytes())
        self.write("fight.yaml", fight if "include" in fight else fight + "include: ring.yaml\n")
        for name, content in zip(others[::2], others[1::2]):
            self.write(name, content)
        for flags, claim in claims:
            message = re.fullmatch(r"(warning|error|limit) (?:((?:\S+:)?\d+(?::\d+)?) )?(.*)", claim)
            if message:
                self.check_message(flags.split(), *message.groups())
            else:
                self.check_figures(flags.split(), claim, may_warn="=> warning" in text)

    def test_only_a_sheet_may_be_windows_1252(self):
        fight = "include: [ring.yaml, beasts.csv]\nmonsters: Bête d’Œuf\n"
        sheet = "name;hp;actions;notes\r\nBête d’Œuf;1\xa0200;wait;5 €\r\n"
        self.write("ring.yaml", (FOLDER / "ring.yaml").read_bytes())
        self.write("fight.yaml", fight + "measures: {foe_hp: 0}\n")
        self.write("beasts.csv", sheet.encode("cp1252"))
        self.assertIn("Bête d’Œuf", self.skirmish("odds", "fight.yaml").out)
        self.write("beasts.csv", sheet.encode() + b"ogr\xe9;1;wait;\r\n")
        self.refuses("odds", "fight.yaml", saying="beasts.csv:3:4: error: byte 0xE9 is not UTF-8")
        self.refuses("odds", self.write("fight.yaml", fight.encode("cp1252")), saying="is not UTF-8")


for file in sorted(FOLDER.glob("*.txt")):
    _, *pieces = re.split(r"^== (.*)\n", file.read_text(encoding="utf-8"), flags=re.MULTILINE)
    for title, body in zip(pieces[::2], pieces[1::2]):
        assert not hasattr(Format, f"test_{file.stem}: {title}")
        setattr(Format, f"test_{file.stem}: {title}", lambda self, text=body: self.check(text))

if __name__ == "__main__":
    unittest.main()
