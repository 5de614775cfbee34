"""The layout of the source: folders in layers, a thin command line, and no two types of one name."""
import re
import unittest
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# Each folder of src/ may include only itself and those before it, so there can be no cycle.
LAYERS = """base rules classic script model load machine compile play solve learn sample odds analysis jobs
            report import""".split()


def read_sources():
    paths = [path for top in ("src", "cli", "include") for path in (ROOT / top).rglob("*.[ch]")]
    return {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in sorted(paths)}


def includes(text):
    return re.findall(r'^\s*#\s*include\s*["<]([^">]+)', text, flags=re.MULTILINE)


def wrong_way_includes(sources):
    for path, text in sources.items():
        top, folder = path.split("/")[:2]
        if top != "src":
            continue
        if folder not in LAYERS:
            yield f"{path}: its folder has no place in LAYERS"
            continue
        for name in includes(text):
            other = name.split("/")[0]
            if other == ".." or other in LAYERS[LAYERS.index(folder) + 1:]:
                yield f"{path} includes {name}"


def private_includes(sources):
    for path, text in sources.items():
        for name in [] if path.startswith("src/") else includes(text):
            is_private = f"src/{name}" in sources and f"cli/{name}" not in sources
            if is_private or name.startswith(("../", "src/")):
                yield f"{path} includes {name}"


def type_names(text):
    code = re.sub(r'/\*.*?\*/|"(?:\\.|[^"\\\n])*"', " ", text, flags=re.DOTALL)
    patterns = (r"\b(?:struct|union|enum) (\w+) \{", r"^\} (\w+);", r"^typedef [^;{(]*\(\*(\w+)\)",
                r"^typedef (?!struct|union|enum)[^;{]*?\b(\w+)(?:\[\w*\])?;")
    return {name for pattern in patterns for name in re.findall(pattern, code, flags=re.MULTILINE)}


def shared_type_names(sources):
    homes = defaultdict(list)
    for path, text in sources.items():
        for name in type_names(text):
            homes[name].append(path)
    return [f"{name}: {' '.join(paths)}" for name, paths in sorted(homes.items()) if len(paths) > 1]


class Layout(unittest.TestCase):
    maxDiff = None
    sources = read_sources()

    def test_folders_include_only_earlier_ones(self):
        self.assertEqual(list(wrong_way_includes(self.sources)), [])

    def test_the_command_line_and_the_public_headers_use_no_private_one(self):
        self.assertEqual(list(private_includes(self.sources)), [])

    def test_no_two_types_have_one_name(self):
        self.assertEqual(shared_type_names(self.sources), [])

    def test_each_fault_is_found(self):
        sources = {"src/base/a.h": '#include "solve/b.h"\ntypedef struct Row {\n  int n;\n} Row;\n',
                   "src/solve/b.h": '#include "base/a.h"\ntypedef uint32_t Row;\n',
                   "src/stray/c.c": "",
                   "cli/main.c": '#include "base/a.h"\n#include <skirmish/odds.h>\n'}
        self.assertEqual([fault.split()[0] for fault in wrong_way_includes(sources)],
                         ["src/base/a.h", "src/stray/c.c:"])
        self.assertEqual(list(private_includes(sources)), ["cli/main.c includes base/a.h"])
        self.assertEqual(shared_type_names(sources), ["Row: src/base/a.h src/solve/b.h"])


if __name__ == "__main__":
    unittest.main()
