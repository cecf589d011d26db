"""The parts of assembly formats that take more than a line to parse or print."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from ..parser import Parser
from ..values import Value

T = TypeVar("T")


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
