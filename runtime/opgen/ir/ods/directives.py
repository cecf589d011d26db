"""The parts of assembly formats that take more than a line to parse or print."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from ..attribute import Attribute
from ..errors import Error
from ..operation import Attributes
from ..parser import Parser
from ..values import Value

T = TypeVar("T")

# An op's results or quoted name, a block's label, an alias, or a trailing location.
_next_thing = re.compile(
    r"""%[\w$.:-]+(?:\s*,\s*%[\w$.:-]+)*\s*=|"[^"\n]*"\(|\^[\w$.-]+\s*[(:]"""
    r"""|[#!][\w$]+\s*=|loc\("""
).match


def clauses(p: Parser, keywords: Sequence[str]) -> Iterator[str]:
    """Read the keywords of an `oilist`, in any order and each at most once."""
    seen: set[str] = set()
    while True:
        start = p.offset
        keyword = next((each for each in keywords if p.accept(each)), None)
        if keyword is None:
            return
        if keyword in seen:
            raise p.error(f"the clause '{keyword}' is given twice", start)
        seen.add(keyword)
        yield keyword


def parse_groups(p: Parser, items: Callable[[], list[T]]) -> list[list[T]]:
    """Read `(a, b), (), (c)`."""

    def group() -> list[T]:
        p.expect("(")
        found = items()
        p.expect(")")
        return found

    return p.comma_list(group) if p.at("(") else []


def groups_text(
    text: Callable[[Iterable[Value]], str], groups: Iterable[Iterable[Value]]
) -> str:
    return ", ".join([f"({text(group)})" for group in groups])


def at_end(p: Parser) -> bool:
    """Whether the next token belongs to what follows the op that is being read."""
    text, offset = p._text, p.offset
    if _next_thing(text, offset) is None:
        return False
    start = text.rfind("\n", 0, offset) + 1
    return text.startswith("loc", offset) or not text[start:offset].strip()


def merged(listed: Attributes, written: Mapping[str, Attribute | None]) -> Attributes:
    """Join the properties in a `prop-dict` with those that have a syntax of their own."""
    found = dict(listed)
    for name, value in written.items():
        if value is not None and found.setdefault(name, value) != value:
            raise Error(f"'{name}' is given twice")
    return found
