"""Parses a bracketed text once in a file, such as the maps that most of its ops share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from ...support import limits
from .aliases import Aliases
from .scanner import MOST_REMEMBERED, Matcher, Scanner, token

T = TypeVar("T")
P = TypeVar("P", bound=Scanner)


def _nested(opener: str, closer: str) -> str:
    """Match two levels of brackets within a line, and give up early on a long text."""
    plain = rf"[^{opener}{closer}\n]{{0,400}}+"
    inner = rf"{opener}{plain}{closer}"
    return rf"{opener}{plain}(?:{inner}{plain}){{0,8}}+{closer}"


DICTIONARY = token("(" + _nested(r"\{", r"\}") + ")")
ARRAY = token("(" + _nested(r"\[", r"\]") + ")")
TYPE = token(r"(!?[a-z][\w$.]*+" + _nested("<", ">") + ")")


class _Found(NamedTuple):
    value: Any
    # What reading it adds towards the limits.
    depth: int
    expansion: int


class Repeats:
    """An alias is defined only once, so a text means the same wherever it stands."""

    def __init__(self, aliases: Aliases) -> None:
        self._aliases = aliases
        self._found: dict[tuple[object, str], _Found] = {}

    def read(self, p: P, spelling: Matcher, parse: Callable[[P], T]) -> T:
        match = spelling(p._text, p.offset)
        if match is None:
            return parse(p)
        found = self._found.get((parse, match[1]))
        if found is not None and p._depth + found.depth <= limits.NESTING:
            if found.expansion:
                self._aliases.expand(found.expansion, p.offset)
            p._deepest = max(p._deepest, p._depth + found.depth)
            p.offset = match.end()
            known: T = found.value
            return known
        deepest, expansion = p._deepest, self._aliases.expansion
        p._deepest = p._depth
        value = parse(p)
        if p.offset == match.end() and len(self._found) < MOST_REMEMBERED:
            self._found[parse, match[1]] = _Found(
                value, p._deepest - p._depth, self._aliases.expansion - expansion
            )
        p._deepest = max(p._deepest, deepest)
        return value
