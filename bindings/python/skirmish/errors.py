"""Errors and warnings, with their places."""
from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Notice:
    """An unknown place is "" and 0. Lines and columns count from 1."""

    code: str
    message: str
    hint: str = ""
    file: str = ""
    line: int = 0
    column: int = 0
    excerpt: str = ""

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        first = f"{place}: {self.message}" if place else self.message
        return "\n  ".join(line for line in (first, self.excerpt, self.hint) if line)


class SkirmishError(Exception):
    """`code` is "bad-input", "over-limit", "missing-file", "no-memory" or "closed"."""

    def __init__(self, notice: Notice) -> None:
        super().__init__(notice)
        self.code, self.message, self.hint = notice.code, notice.message, notice.hint
        self.file, self.line, self.column = notice.file, notice.line, notice.column
        self.excerpt = notice.excerpt


class SkirmishWarning(UserWarning):
    """A likely mistake in a file, a point of a sweep that failed, or a change made to fit a save."""

    def __init__(self, notice: Notice) -> None:
        super().__init__(notice)
        self.notice = notice
