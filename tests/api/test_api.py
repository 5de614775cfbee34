"""Pins the library's binary interface, which may only grow. tests/fixtures/api.txt has a line for each
function, enum constant and field of a public struct. After adding to the API, run this with --update.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import ASSERTS, BUILD, ROOT

INCLUDE = ROOT / "include"
HEADERS = sorted(INCLUDE.glob("skirmish/*.h"))
PINNED = ROOT / "tests/fixtures/api.txt"
COMPILER = os.environ.get("CC", "cc")
CPP_COMPILER = os.environ.get("CXX") or shutil.which("c++") or shutil.which("clang++")
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", f"-I{INCLUDE}"]


def output(*command, stdin=""):
    done = subprocess.run([*map(str, command)], input=stdin, capture_output=True, text=True)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed on:\n{stdin}\n{done.stderr}")
    return done.stdout


def declarations():
    text = "".join(header.read_text(encoding="utf-8") for header in HEADERS)
    return " ".join(re.sub(r"/\*.*?\*/|^#[^\n]*", " ", text, flags=re.DOTALL | re.MULTILINE).split())


def functions():
    return {re.findall(r"(\w+)\(", declared)[0]: declared
            for declared in re.findall(r"SKM_API ([^;]+);", declarations())}


def measurements():
    """Pairs of a label and the C expression that gives its number."""
    text = declarations()
    for body in re.findall(r"enum \w* ?\{([^}]*)\}", text):
        for constant in re.findall(r"(?:^|,) (\w+)", body):
            yield f"constant {constant} =", constant
    for body, struct in re.findall(r"typedef struct \w+ \{([^}]*)\} (\w+);", text):
        for member in body.split(";")[:-1]:
            callback = re.findall(r"\(\*(\w+)\)", member)
            for field in callback or re.findall(r"(\w+)(?:\[\w+\])?(?:,|$)", member):
                yield f"field {struct}.{field} at", f"offsetof({struct}, {field})"
                yield f"field {struct}.{field} takes", f"sizeof((({struct} *)0)->{field})"
        yield f"struct {struct} takes", f"sizeof({struct})"


def interface():
    includes = "".join(f"#include <skirmish/{header.name}>\n" for header in HEADERS)
    prints = "".join(f'printf("{label} %ld\\n", (long){number});\n' for label, number in measurements())
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "measure"
        output(COMPILER, f"-I{INCLUDE}", "-o", program, "-xc", "-",
               stdin=f"{includes}#include <stdio.h>\nint main(void) {{\n{prints}}}\n")
        measured = re.sub(r"\nfield \S+ takes", " takes", output(program)).splitlines()
    callbacks = [f"callback {text}" for text in re.findall(r"typedef (\w+ \(\*[^;]+);", declarations())]
    return measured + callbacks + [f"function {declared}" for declared in functions().values()]


def symbols(*arguments):
    lines = output("nm", "--defined-only", *arguments).splitlines()
    return {line.split()[-1] for line in lines if " " in line}


class Api(unittest.TestCase):
    @unittest.skipUnless(sys.maxsize > 2**32, "the layouts are pinned for 64-bit pointers")
    def test_the_interface_is_as_pinned(self):
        pinned, current = set(PINNED.read_text().splitlines()), set(interface())
        self.assertEqual(sorted(pinned - current), [], "programs that are already built rely on these")
        self.assertEqual(sorted(current - pinned), [], "pin these with `tests/api/test_api.py --update`")

    @unittest.skipUnless(sys.platform == "linux", "reads ELF files")
    def test_the_shared_library_exports_what_the_headers_declare(self):
        exported = symbols("--dynamic", BUILD / "libskirmish.so")
        self.assertEqual({name for name in exported if not name.startswith("_")}, set(functions()))
        self.assertIn("[libskirmish.so.1]", output("readelf", "--dynamic", BUILD / "libskirmish.so"))

    @unittest.skipUnless(sys.platform == "linux", "reads ELF files")
    def test_no_symbol_can_clash_with_a_games(self):
        defined = symbols("--extern-only", BUILD / "libskirmish.a")
        self.assertIn("skm_version", defined)
        self.assertEqual([name for name in defined if not name.startswith(("skm_", "_"))], [])

    @unittest.skipIf(sys.platform != "linux" or ASSERTS, "reads the ELF files of a release build")
    def test_the_library_keeps_no_mutable_globals_and_never_prints_or_exits(self):
        table = output("objdump", "--syms", BUILD / "libskirmish.a")
        self.assertEqual(re.findall(r" O \.(?:bss|data(?!\.rel\.ro))\S*\s+\w+ (.+)", table), [])
        needed = set(re.findall(r"\*UND\*\s+\w+ (\w+)", table))
        self.assertIn("memcpy", needed)
        self.assertFalse(needed & {"exit", "abort", "stdout", "stderr", "printf", "puts", "__assert_fail"})

    def test_each_header_stands_alone_in_c99(self):
        for header in HEADERS:
            output(COMPILER, "-std=c99", *STRICT, "-xc", "-", stdin=f"#include <skirmish/{header.name}>\n")

    @unittest.skipUnless(CPP_COMPILER, "needs a C++ compiler")
    def test_the_headers_compile_as_cpp_with_c_linkage(self):
        includes = "".join(f"#include <skirmish/{header.name}>\n" for header in HEADERS)
        # Declaring a function again with another linkage is an error.
        again = "".join(f'extern "C" {declared};\n' for declared in functions().values())
        for standard in ("c++11", "c++20"):
            output(CPP_COMPILER, f"-std={standard}", *STRICT, "-xc++", "-", stdin=includes + again)


if __name__ == "__main__":
    if sys.argv[1:] == ["--update"]:
        PINNED.write_text("".join(line + "\n" for line in interface()))
    else:
        unittest.main()
