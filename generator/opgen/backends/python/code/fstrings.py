"""Prints text with fields in it as f-strings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

_LINE = 68


class Field(NamedTuple):
    """Code whose own strings hold only names."""

    code: str
    is_string: bool = True

    def as_string(self) -> str:
        return self.code if self.is_string else f"str({self.code})"


def _inside(piece: str | Field) -> str:
    if isinstance(piece, str):
        return piece.replace("{", "{{").replace("}", "}}")
    # Before Python 3.12, a field cannot use the quotes of its string.
    code = piece.code.replace('"', "'")
    return f"{{{code}}}" if piece.is_string else f"{{{code}!s}}"


def _has_field(pieces: Sequence[str | Field]) -> bool:
    return any(isinstance(piece, Field) for piece in pieces)


def one_string(pieces: Sequence[str | Field]) -> str:
    if _has_field(pieces):
        return 'f"' + "".join(map(_inside, pieces)) + '"'
    return '"' + "".join(map(str, pieces)) + '"'


def strings(pieces: Sequence[str | Field]) -> str:
    """Return adjacent strings, each short enough for a line, since black splits none."""
    if len(pieces) == 1 and isinstance(pieces[0], Field):
        return pieces[0].as_string()
    lines: list[list[str | Field]] = [[]]
    for piece in pieces:
        length = sum(len(_inside(each)) for each in [*lines[-1], piece])
        if length > _LINE and _has_field(lines[-1]):
            lines.append([])
        lines[-1].append(piece)
    return " ".join(map(one_string, lines))
