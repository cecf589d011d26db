"""Looks up the pieces of an op's line by their text. A new one is parsed by itself."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

from ...builtin.types import Type
from ...core.operation import NO_ATTRIBUTES, Attributes
from ...core.values import Value
from .attribute_parser import SIMPLE_TYPE
from .scanner import MOST_REMEMBERED

if TYPE_CHECKING:
    from .parser import Parser

T = TypeVar("T")
# The operands, the types that the line gives them, the result types and the properties.
LineParts = tuple[Sequence[Value], list[Type], Sequence[Type], Attributes]

_is_simple_type = re.compile(SIMPLE_TYPE, re.ASCII).fullmatch
# Each use of an alias counts towards a limit, so it cannot be remembered.
_find_alias = re.compile(r"[!#][\w$-]*+(?![.<])").search
# How deeply a piece may nest. Nearer than this to the limit, no line is taken.
DEEPEST_PIECE = 8


class Mismatch(Exception):
    """The line is not as the op's reader knows it."""


def _alone(p: Parser, read: Callable[[Parser], T], piece: str, follower: str) -> T:
    """Parse `piece`, which must end where it does even with `follower` behind it."""
    outer = p._text, p.offset, p._depth
    p._text, p.offset, p._deepest = f"{piece} {follower}", 0, 0
    try:
        found = read(p)
        if p.offset != len(piece) + 1 or p._deepest > p._depth + DEEPEST_PIECE:
            raise Mismatch
        return found
    finally:
        p._text, p.offset, p._depth = outer


class _Types(dict[str, Type]):
    def __init__(self, parser: Parser) -> None:
        self._p = parser

    def __missing__(self, text: str) -> Type:
        p = self._p
        found = p._known_types.get(text) or p._resized_type(text)
        if found is None:
            if _is_simple_type(text):
                _alone(p, type(p).type, text, "%")
            # The parser keeps a type only if its text means the same in any place.
            found = p._known_types[text]
        self[text] = found
        return found


class _Properties(dict[Any, Attributes]):
    """By an op's class, followed by the text of each attribute on its line."""

    def __init__(self, parser: Parser, types: _Types) -> None:
        self._p, self._types = parser, types

    def __missing__(self, key: Any) -> Attributes:
        if type(key) is not tuple:
            self[key] = key._sort_attributes({}, NO_ATTRIBUTES)[0]
            return self[key]
        cls, index, shown = key[0], 0, {}
        declared = cls._declared
        for name, follower in cls._followers:
            index += 1
            piece = key[index]
            kind = declared[name].kind
            attribute = kind._from_text(piece, self._types)
            if attribute is None:
                if not piece or piece[0] == "{" or _find_alias(piece):
                    raise Mismatch
                attribute = _alone(self._p, kind.parse, piece, follower)
            shown[name] = attribute
        found: Attributes
        if len(shown) == len(declared):
            found = MappingProxyType(shown)
        else:
            found = cls._sort_attributes(shown, NO_ATTRIBUTES)[0]
        if len(self) < MOST_REMEMBERED:
            self[key] = found
        return found


class Line:
    """What the pieces of a line stand for, in the file that is being read."""

    def __init__(self, parser: Parser) -> None:
        self.values = parser._values.defined
        self.types = _Types(parser)
        self.properties = _Properties(parser, self.types)

    def value_list(self, text: str) -> list[Value]:
        found, values = [], self.values
        for name in text.split(", "):
            found.append(values[name])
        return found

    def type_list(self, text: str) -> list[Type]:
        found, types = [], self.types
        for each in text.split(", "):
            found.append(types[each])
        return found

    @staticmethod
    def after(start: str, text: str) -> str:
        if not text.startswith(start):
            raise Mismatch
        return text[len(start) :]

    @staticmethod
    def before(end: str, text: str) -> str:
        if not text.endswith(end):
            raise Mismatch
        return text[: -len(end)]
