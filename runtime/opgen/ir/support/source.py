"""The text of an input file, and positions in it."""

from __future__ import annotations

import codecs
from bisect import bisect_right
from itertools import accumulate

BYTECODE_MAGIC = b"ML\xefR"
_EXCERPT_WIDTH = 160


def decode(data: bytes) -> str:
    """Decode a file by its byte order mark, or as UTF-8 with stray bytes kept."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    return data.decode("utf-8-sig", "surrogateescape")


def excerpt(line: str, column: int) -> str:
    """Return `line`, cut around `column` if it is long, above a caret."""
    start = (
        max(0, column - 1 - _EXCERPT_WIDTH // 2) if len(line) > _EXCERPT_WIDTH else 0
    )
    shown = line[start : start + _EXCERPT_WIDTH].rstrip("\r\n").replace("\t", " ")
    shown = "".join(c if c.isprintable() else "?" for c in shown)
    return f"{shown}\n{' ' * (column - 1 - start)}^"


class Source:
    """Ops keep an offset into this; lines are counted only when someone asks."""

    __slots__ = ("_starts", "first_line", "name", "text")

    def __init__(self, text: str, name: str, first_line: int = 1) -> None:
        self.text = text
        self.name = name
        self.first_line = first_line
        self._starts: list[int] = []

    def _line_starts(self) -> list[int]:
        if not self._starts:
            lengths = (len(line) + 1 for line in self.text.split("\n"))
            self._starts = [0, *accumulate(lengths)]
        return self._starts

    def position(self, offset: int) -> tuple[int, int]:
        starts = self._line_starts()
        index = bisect_right(starts, offset) - 1
        return index + self.first_line, offset - starts[index] + 1

    def line(self, number: int) -> str:
        starts = self._line_starts()
        index = number - self.first_line
        return self.text[starts[index] : starts[index + 1]]
