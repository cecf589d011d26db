"""Breaks long lines of C++. A formatter would be one more program for users to install."""

from __future__ import annotations

import re

_WIDTH = 100
# A string, a bracket, or a place for a break with the space that it replaces.
_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|[(){}\[\]]|(?:,|&&|\|\||\?| :) ')


def wrapped(text: str) -> str:
    return "".join(f"{part}\n" for line in text.splitlines() for part in _parts(line))


def _parts(line: str) -> list[str]:
    indent = " " * (len(line) - len(line.lstrip()) + 4)
    parts: list[str] = []
    while len(line) > _WIDTH and not line.lstrip().startswith("//"):
        at = _best_break(line)
        if at is None:
            break
        parts.append(line[: at - 1])
        line = indent + line[at:]
    return [*parts, line]


def _best_break(line: str) -> int | None:
    """Return the last of the least nested places that fit, or else the first beyond."""
    depth = 0
    places: list[tuple[bool, tuple[int, int], int]] = []
    for token in _TOKEN.finditer(line):
        if token[0] in "({[":
            depth += 1
        elif token[0] in ")}]":
            depth -= 1
        elif token[0].endswith(" "):
            if token.end() > _WIDTH:
                return min(places)[2] if places else token.end()
            # A break near the start gains too little.
            places.append(
                (token.end() < _WIDTH // 3, (depth, -token.end()), token.end())
            )
    return min(places)[2] if places else None
