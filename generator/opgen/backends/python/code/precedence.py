"""Code that knows how tightly it binds, so that it gets only the parentheses it needs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

IF, OR, AND, NOT, COMPARE, BITS, SUM, PRODUCT, ATOM = range(9)
LEVELS = {"or": OR, "and": AND, "|": BITS, "&": BITS, "+": SUM, "-": SUM, "*": PRODUCT}


class Code(NamedTuple):
    text: str
    level: int = ATOM

    def at(self, level: int) -> str:
        """Return the text for a place that needs it to bind this tightly."""
        return self.text if self.level >= level else f"({self.text})"

    def negated(self) -> Code:
        return Code(f"not {self.at(ATOM)}", NOT)


TRUE = Code("True")


def joined(operator: str, parts: Sequence[Code]) -> Code:
    if len(parts) == 1:
        return parts[0]
    level = LEVELS[operator]
    return Code(f" {operator} ".join(part.at(level) for part in parts), level)
