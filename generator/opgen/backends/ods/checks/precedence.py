"""C++ code that knows when it needs parentheses."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

CHOICE, OR, AND, BITS, COMPARE, SUM, PRODUCT, UNARY, ATOM = range(9)


class Code(NamedTuple):
    text: str
    level: int = ATOM

    def at(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"

    def negated(self) -> Code:
        return Code(f"!{self.at(UNARY)}", UNARY)


TRUE = Code("true")


def joined(operator: str, parts: Sequence[Code]) -> Code:
    """Join with `and` or `or`."""
    if operator == "and":
        parts = [part for part in parts if part is not TRUE] or [TRUE]
    if len(parts) == 1:
        return parts[0]
    sign, level = (" && ", AND) if operator == "and" else (" || ", OR)
    # Compilers warn of `&&` inside `||` without parentheses.
    texts = (x.text if x.level == level else x.at(COMPARE) for x in parts)
    return Code(sign.join(texts), level)
