"""Stat sheets in .xlsx files, written here part by part in the forms that spreadsheet programs use."""
import io
import os
import unittest
import zipfile

from harness import ProgramTest

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
FIGHT = """
actions: {maul: {damage: self.atk}}
fighters:
  guard: {stats: {hp: 100}, actions: wait, tactics: wait}
  foe: {like: cave ox, actions: maul, tactics: maul}
heroes: guard
monsters: foe
max_rounds: 1
measures: {lost: 100 - guard.hp, foe_hp: foe.hp}
"""
BUILT_WITH_XLSX = os.environ.get("SKIRMISH_XLSX", "1") == "1"


def cell(value):
    if isinstance(value, str):
        return value if value.startswith("<c") else f'<c t="inlineStr"><is><t>{value}</t></is></c>'
    return f"<c><v>{value}</v></c>"


def rows(*lines):
    return "".join(f"<row>{''.join(map(cell, line))}</row>" for line in lines)


def workbook(sheets, strings="", styles="", hidden=(), prologue=""):
    parts = {f"worksheets/{i}.xml": ("worksheet", f'{prologue}<worksheet xmlns="{MAIN}"><sheetData>{data}'
                                                  "</sheetData></worksheet>")
             for i, data in enumerate(sheets.values())}
    parts["strings.xml"] = ("sharedStrings", f'<sst xmlns="{MAIN}">{strings}</sst>')
    parts["styles.xml"] = ("styles", f'<styleSheet xmlns="{MAIN}">{styles}</styleSheet>')
    links = "".join(f'<Relationship Id="r{i}" Type="{LINKS}/{kind}" Target="{"/xl/" * (i % 2)}{path}"/>'
                    for i, (path, (kind, _)) in enumerate(parts.items()))
    listed = "".join(f'<sheet name="{name}" state="{"hidden" if name in hidden else "visible"}" r:id="r{i}"/>'
                     for i, name in enumerate(sheets))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml",
                         f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><sheets>{listed}</sheets></workbook>')
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for path, (_, text) in parts.items():
            archive.writestr(f"xl/{path}", text)
    return packed.getvalue()


def oxen(hp=45, atk=4):
    return rows(["name", "hp", "atk"], ["cave ox", hp, atk])


class Workbooks(ProgramTest):
    def setUp(self):
        super().setUp()
        if BUILT_WITH_XLSX == self.id().endswith("without_the_option"):
            self.skipTest("for the other kind of build")

    def fight(self, book, options=""):
        self.write("units.xlsx", book)
        return self.write("fight.yaml", f"include: {{file: units.xlsx{options}}}{FIGHT}").name

    def check(self, book, lost, hp, options=""):
        measures = self.json("odds", self.fight(book, options))["measures"]
        self.assertEqual((measures["lost"]["mean"], measures["foe_hp"]["mean"]), (lost, hp))

    def test_a_build_without_the_option(self):
        self.refuses("odds", self.fight(workbook({"Units": oxen()})), saying="Export the sheet as .csv")

    def test_shared_texts_gaps_formulas_and_a_note_at_the_side(self):
        strings = ("<si><t>Name</t></si><si><r><t>cave</t></r><r><t xml:space='preserve'> ox</t></r>"
                   "<rPh><t>reading</t></rPh></si><si><t>Max_x000D_\nHP</t></si>")
        data = ('<row r="1"><c r="A1" t="inlineStr"><is><t>A "title", with a\ttab</t></is></c></row>'
                '<row r="4"><c r="B4" t="s"><v>0</v></c><c r="C4" s="0"/><c r="D4" t="s"><v>2</v></c>'
                f'{cell("atk")}</row><row r="6"><c r="B6" t="s"><v>1</v></c><c r="D6"><f>9*5</f><v>45</v></c>'
                '<c r="E6"><v>4.125</v></c><c r="AB6" t="str"><v>a note</v></c></row>')
        self.check(workbook({"Units": data}, strings), 4, 45)

    def test_the_worksheets_that_look_like_stats_are_read(self):
        book = workbook({"Notes": rows(["name", "author"], ["cave ox", "me"]), "Old": oxen(1),
                         "Heroes": rows(["name", "hp"], ["knight", 9]), "Units": oxen()}, hidden=["Old"])
        self.check(book, 4, 45)
        self.check(book, 4, 1, ", worksheet: old")
        self.refuses("odds", self.fight(book, ", worksheet: Unit"),
                     saying="`Notes`, `Old`, `Heroes`, `Units`")
        self.refuses("odds", self.fight(workbook({"Easy": oxen(), "Hard": oxen(90)})),
                     saying="units.xlsx[Hard]:2:1: error: `cave ox` names two different rows")

    def test_a_date_or_a_formula_with_no_value_is_not_a_number(self):
        styles = ('<numFmts><numFmt numFmtId="164" formatCode="d\\-mmm"/>'
                  '<numFmt numFmtId="165" formatCode="[Red]0 &quot;dmg&quot;"/></numFmts>'
                  '<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>'
                  + "".join(f'<xf numFmtId="{number}"/>' for number in (0, 16, 164, 165)) + "</cellXfs>")
        for style in 0, 3:
            self.check(workbook({"Units": oxen(atk=f'<c s="{style}"><v>7</v></c>')}, styles=styles), 7, 45)
        for atk, saying in (('<c s="1"><v>45293</v></c>', "a date"), ('<c s="2"><v>45293</v></c>', "a date"),
                            ("<c><f>1+1</f></c>", "a formula"), ('<c t="e"><v>#REF!</v></c>', "#REF!")):
            result = self.refuses("odds", self.fight(workbook({"Units": oxen(atk=atk)}, styles=styles)),
                                  saying=saying)
            self.assertIn("units.xlsx[Units]:2:", result.err)

    def test_hp_as_a_roll_is_admitted(self):
        result = self.json("odds", self.fight(workbook({"Units": oxen("2d8 + 2")})))
        self.assertEqual(result["caveats"], ["foe: Its hp is the mean of 2d8+2, and is not rolled."])

    def test_a_record_holds_the_workbook(self):
        book = workbook({"Old": oxen(1), "Units": oxen() + rows(["two\nlines", 1, ""])})
        self.skirmish("run", self.fight(book, ", worksheet: Units"), "--record", "fight.rec")
        (self.folder / "units.xlsx").unlink()
        self.assertIn("96", self.skirmish("replay", "fight.rec").out)

    def test_damage_and_other_archives_are_refused(self):
        book = workbook({"Units": oxen()})
        other = io.BytesIO()
        with zipfile.ZipFile(other, "w") as archive:
            archive.writestr("content.xml", "<a/>")
        for damaged, saying in ((book[:-30], "cut short"), (other.getvalue(), "Export its table as .csv"),
                                (b"\xd0\xcf\x11\xe0" + bytes(50), "Export its table as .csv"),
                                (workbook({"Units": "<row>"}), "not valid XML"),
                                (workbook({"Units": oxen('<c t="s"><v>7</v></c>')}), "a text that it lacks"),
                                (workbook({"Units": oxen('<c r="ZZZZ2"><v>7</v></c>')}), "outside"),
                                (workbook({"Units": oxen()}, prologue="<!DOCTYPE a>"), "document type")):
            self.refuses("odds", self.fight(damaged), saying=saying)

    def test_limits(self):
        repetitive = workbook({"Units": rows(['<c t="s"><v>0</v></c>'] * 70)},
                              f"<si><t>{'x' * 1000000}</t></si>")
        for book, saying in ((workbook({"Units": "<a>" * 200}), "nests past"),
                             (workbook({"Units": f'<row r="{"1" * 2000000}"/>'}), "1 MiB"),
                             (repetitive, "bytes of text")):
            self.refuses("odds", self.fight(book), saying=saying, status=3)


if __name__ == "__main__":
    unittest.main()
