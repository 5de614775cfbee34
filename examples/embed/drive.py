#!/usr/bin/env python3
"""Plays one fight through libskirmish with ctypes, and saves and restores it on the way.

usage: drive.py FIGHT [LIBRARY]

LIBRARY is the path of the shared library, if the system does not find it.
"""

import ctypes
import ctypes.util
import os
import sys
from ctypes import POINTER, byref, c_bool, c_char, c_char_p, c_int, c_size_t, c_uint64, c_void_p

NONE = -1
OPEN = 0
MOST_STEPS = 10_000  # a fight need not ever end
STEPS_BEFORE_SAVE = 3


class Error(ctypes.Structure):
    _fields_ = [("status", c_int), ("line", c_int), ("column", c_int), ("caret", c_int),
                ("file", c_char * 1024), ("message", c_char * 768),
                ("hint", c_char * 512), ("excerpt", c_char * 256)]


class Line(ctypes.Structure):
    _fields_ = [("kind", c_int), ("depth", c_int), ("fighter", c_int),
                ("text", c_char_p), ("why", c_char_p)]


WriteFunction = ctypes.CFUNCTYPE(c_bool, c_void_p, c_void_p, c_size_t)
LineFunction = ctypes.CFUNCTYPE(c_bool, c_void_p, POINTER(Line))


class Writer(ctypes.Structure):
    _fields_ = [("write", WriteFunction), ("context", c_void_p)]


class SkirmishError(Exception):
    pass


class Library:
    """The shared library. Handles are c_void_p, so that ctypes passes them at their full width."""

    def __init__(self, path: str) -> None:
        self.c = ctypes.CDLL(path)
        for name in ("skm_definition_free", "skm_fight_free", "skm_state_free"):
            getattr(self.c, name).restype = None

    def call(self, name: str, *arguments: object) -> None:
        """Calls a function that ends in an skm_error, and raises that if it fails."""
        error = Error()
        if getattr(self.c, name)(*arguments, byref(error)) != 0:
            place = f"{error.file.decode()}:{error.line}: " if error.line else ""
            raise SkirmishError(place + error.message.decode())

    def make(self, name: str, *arguments: object) -> c_void_p:
        """The same for a function that makes an object."""
        made = c_void_p()
        self.call(name, *arguments, byref(made))
        return made

    def save(self, state: c_void_p) -> bytes:
        saved = bytearray()

        def write(_context: int, address: int, size: int) -> bool:
            saved.extend(ctypes.string_at(address, size))
            return True

        self.call("skm_state_save", state, byref(Writer(WriteFunction(write), None)))
        return bytes(saved)

    def story(self, state: c_void_p) -> list[str]:
        lines: list[str] = []

        def tell(_context: int, line: "ctypes._Pointer[Line]") -> bool:
            lines.append("  " * line.contents.depth + line.contents.text.decode())
            return True

        self.call("skm_story_tell", state, None, LineFunction(tell), None)
        return lines

    def play(self, state: c_void_p, steps: int) -> list[str]:
        """Lets the tactics play on, and returns the story."""
        lines: list[str] = []
        for _ in range(steps):
            if self.c.skm_state_outcome(state) != OPEN:
                break
            if self.c.skm_state_chooser(state) == NONE:
                self.call("skm_state_advance", state)
            else:
                self.call("skm_state_apply_tactics", state, None)
            lines += self.story(state)
        return lines


def play_twice(library: Library, fight_file: str) -> None:
    definition = library.make("skm_definition_load_file", os.fsencode(fight_file), None)
    fight = library.make("skm_fight_compile", definition)
    library.c.skm_definition_free(definition)

    state = library.make("skm_state_start", fight, c_uint64(1))
    opening = library.play(state, STEPS_BEFORE_SAVE)
    saved = library.save(state)
    rest = library.play(state, MOST_STEPS)
    print("\n".join(opening + rest))

    restored = library.make("skm_state_restore", fight, saved, c_size_t(len(saved)), None)
    if library.play(restored, MOST_STEPS) != rest:
        raise SkirmishError("the restored fight went another way")
    print(f"Restored from a save of {len(saved)} bytes, the fight went the same way.")

    library.c.skm_state_free(restored)
    library.c.skm_state_free(state)
    library.c.skm_fight_free(fight)


def main(arguments: list[str]) -> None:
    if len(arguments) not in (1, 2):
        sys.exit(__doc__)
    path = arguments[1] if len(arguments) == 2 else ctypes.util.find_library("skirmish")
    try:
        play_twice(Library(path or "libskirmish.so.1"), arguments[0])
    except (OSError, SkirmishError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main(sys.argv[1:])
