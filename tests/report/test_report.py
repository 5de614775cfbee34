"""`report`: the page's markup, and how a real browser lays it out."""
import html
import json
import os
import re
import shutil
import subprocess
import unittest
from html.parser import HTMLParser

from balance_fights import HOSTILE_NAMES, RACE, hostile, one_throw
from harness import GUARD_SECONDS, ProgramTest

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser")

# A frame can be as narrow as a phone, which a window cannot.
PROBE = """<!DOCTYPE html><pre id="facts"></pre>
<iframe style="width: %dpx; height: 800px; border: 0" srcdoc="%s" onload="
  const page = this.contentDocument, all = query => [...page.querySelectorAll(query)];
  const style = node => this.contentWindow.getComputedStyle(node);
  all('details').forEach(details => details.open = true);
  const collide = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 &&
                            a.top < b.bottom - 3 && b.top < a.bottom - 3;
  const faults = all('svg[role=img]').flatMap(chart => {
    const texts = [...chart.querySelectorAll('text')];
    const card = chart.closest('section').getBoundingClientRect();
    const boxes = texts.map(text => text.getBoundingClientRect());
    return texts.filter((text, i) => boxes[i].left < card.left || boxes[i].right > card.right ||
                                     boxes[i].height < 11 ||
                                     boxes.slice(0, i).some(box => collide(box, boxes[i])));
  });
  facts.textContent = JSON.stringify({
    title: page.title, text: page.body.innerText, active: all('script, img').length,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    charts: all('svg[role=img]').length, faults: faults.map(text => text.textContent),
    ink: style(page.querySelector('.note')).color,
    paper: style(page.querySelector('section')).backgroundColor});
"></iframe>"""


class Outline(HTMLParser):
    """The tags within each section, and the names of all attributes."""

    def __init__(self, page):
        super().__init__()
        self.sections, self.attributes, self.tags = {}, set(), []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        if tag == "section":
            self.tags = self.sections[dict(attributes)["id"]] = []
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)


def lightness(colour):
    red, green, blue = (((int(part) / 255 + 0.055) / 1.055) ** 2.4 for part in re.findall(r"\d+", colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


class PageTest(ProgramTest):
    def page(self, *words):
        self.skirmish("report", *words, "-o", "page.html")
        return (self.folder / "page.html").read_text(encoding="utf-8")


class Markup(PageTest):
    def test_the_verdict_is_first_and_every_chart_has_its_numbers(self):
        page = self.page("troll-bridge", "--fights", 1000, "--vary", "troll.hp=100..140:20")
        outline = Outline(page)
        self.assertEqual(list(outline.sections),
                         "verdict rounds hp vary skill actions worth survival measure-1 story".split())
        for name, tags in list(outline.sections.items())[:-1]:
            self.assertLessEqual({"svg", "table"}, set(tags), name)
        self.assertIn("The heroes win <b>27.3%</b>", page)
        self.assertRegex(page, r"perfect play</td><td>49\.2%")
        self.assertFalse(outline.attributes & {"src", "href"})
        self.assertNotRegex(page, r"url\([^#]|@import")

    def test_threads_change_nothing(self):
        words = (self.write("race.yaml", RACE), "--simulate", "--fights", 2000, "--vary", "n=1..3", "--vary",
                 "hero.hp=1,2")
        self.assertEqual(self.page(*words, "--threads", 1), self.page(*words, "--threads", 5))

    def test_lopsided_and_endless_fights_draw_only_real_numbers(self):
        endless = self.write("endless.yaml", RACE.replace("damage: 1", "damage: 0"))
        for words in ([self.write("sure.json", one_throw(1)), "--vary",
                       "x=1..1"], [endless, "--max-turns", 50],
                      [endless, "--max-turns", 50, "--fights", 200, "--vary", "n=1..3", "--chart", "rounds"]):
            self.assertNotRegex(self.page(*words), r"(?i)\b(nan|inf)\b|(width|height)=\"-")

    def test_too_much_to_draw_is_refused(self):
        race = self.write("race.yaml", RACE)
        self.refuses("report", race, "--vary", "n=1..10001", saying="10,000", status=3)
        self.refuses("report", race, "--vary", "n=1,2", "--vary", "hero.hp=1,2", "--vary", "ogre.aim=0,1",
                     saying="two")


@unittest.skipUnless(BROWSER, "Chromium is not installed")
class InBrowser(PageTest):
    def look(self, page, width, dark=False):
        probe = self.write("probe.html", PROBE % (width, html.escape(page)))
        flags = [
            "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
            "--disable-background-networking", "--disable-component-update", "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={self.folder / 'profile'}",
            f"--blink-settings=preferredColorScheme={int(not dark)}",
            *(["--no-sandbox"] if os.geteuid() == 0 else [])
        ]
        done = subprocess.run(
            [str(BROWSER), *flags, "--dump-dom", probe.as_uri()], capture_output=True, encoding="utf-8",
            timeout=3 * GUARD_SECONDS, check=True)
        return json.loads(html.unescape(
            re.findall(r'<pre id="facts">(.*?)</pre>', done.stdout, re.DOTALL)[0]))

    def test_it_reads_on_a_phone_and_a_desk_in_light_and_dark(self):
        page = self.page("troll-bridge", "--fights", 1000, "--vary", "knight.atk=8..11", "--vary",
                         "troll.hp=100..140:10")
        for width, dark in ((360, True), (1280, False)):
            facts = self.look(page, width, dark)
            self.assertEqual((facts["overflow"], facts["faults"], facts["charts"]), (0, [], 9))
            darker, lighter = (facts["paper"], facts["ink"]) if dark else (facts["ink"], facts["paper"])
            self.assertGreater(lightness(lighter) / lightness(darker), 4.5)

    def test_names_stay_text_even_without_the_pages_own_policy(self):
        page = self.page(self.write("fight.json", hostile()), "--set", "x=2")
        facts = self.look(re.sub(r"<meta http-equiv.*", "", page), 360)
        self.assertEqual((facts["active"], facts["overflow"]), (0, 0))
        self.assertEqual(facts["title"], json.loads(hostile())["title"])
        for name in HOSTILE_NAMES[:3]:
            self.assertIn(name, facts["text"])


if __name__ == "__main__":
    unittest.main()
