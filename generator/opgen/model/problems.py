"""A place in a spec, and something to say about it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from opgen.ir.support.source import excerpt


@dataclass(frozen=True, slots=True, order=True)
class Location:
    file: str
    line: int
    column: int
    source_line: str = field(default="", compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True, order=True)
class Problem:
    location: Location
    message: str
    severity: Literal["error", "warning"] = "error"

    def render(self) -> str:
        where = self.location
        head = f"{where}: {self.severity}: {self.message}"
        if not where.source_line:
            return head
        return f"{head}\n{excerpt(where.source_line, where.column)}"


@dataclass(frozen=True)
class Quote:
    """Text from a spec that only a later stage can find fault with."""

    text: str
    # Where the character at an offset stands.
    locate: Callable[[int], Location] = field(compare=False, repr=False)
