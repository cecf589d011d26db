"""Lays trees of constraints out as the SSA values of one IRDL definition.

A value matches one type only, however often it is used. So each place gets values of its
own, but for those that are meant to agree and those that have one match anyway.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, assert_never

from . import constraints as c
from .constraints import ANYTHING, Constraint

Mnemonic = Literal["any", "is", "base", "parametric", "any_of", "all_of"]


@dataclass(frozen=True)
class Line:
    value: str
    op: Mnemonic
    # The type, the attribute or the class that the op names.
    subject: str = ""
    operands: tuple[str, ...] = ()


class Values:
    """`bounds` has what a shared name must satisfy wherever it stands."""

    def __init__(
        self, constraints: Iterable[Constraint], bounds: Mapping[str, Constraint]
    ) -> None:
        self.lines: list[Line] = []
        self._bounds = bounds
        self._uses = Counter(shared_names(constraints))
        self._reused: dict[Constraint, str] = {}
        self._numbered = 0

    def add(self, constraint: Constraint) -> str:
        """Return the value that stands for the constraint."""
        return self._value(self._without_lone_names(constraint))

    def _without_lone_names(self, constraint: Constraint) -> Constraint:
        if isinstance(constraint, c.Shared) and self._uses[constraint.name] == 1:
            return self._bounds.get(constraint.name, ANYTHING)
        if isinstance(constraint, c.AllOf):
            return c.all_of(map(self._without_lone_names, constraint.parts))
        if isinstance(constraint, c.Parametric):
            parts = tuple(map(self._without_lone_names, constraint.parts))
            return c.Parametric(constraint.symbol, parts)
        return constraint

    def _value(self, constraint: Constraint) -> str:
        if constraint in self._reused:
            return self._reused[constraint]
        value = self._define(constraint, None)
        if isinstance(constraint, c.Is | c.Shared):
            self._reused[constraint] = value
        return value

    def _define(self, constraint: Constraint, name: str | None) -> str:
        match constraint:
            case c.Shared(shared):
                return self._define(self._bounds.get(shared, ANYTHING), shared)
            case c.Is(text):
                return self._line(name, "is", text)
            case c.Base(reference):
                return self._line(name, "base", reference)
            case c.Parametric(symbol, parts):
                return self._line(name, "parametric", symbol, parts)
            case c.AnyOf(parts):
                return self._line(name, "any_of", parts=parts)
            case c.AllOf(parts):
                return self._line(name, "all_of" if parts else "any", parts=parts)
            case _:
                assert_never(constraint)

    def _line(
        self,
        name: str | None,
        op: Mnemonic,
        subject: str = "",
        parts: Iterable[Constraint] = (),
    ) -> str:
        operands = tuple(map(self._value, parts))
        if name is None:
            name = str(self._numbered)
            self._numbered += 1
        self.lines.append(Line(f"%{name}", op, subject, operands))
        return f"%{name}"


def shared_names(constraints: Iterable[Constraint]) -> list[str]:
    parts = (part for constraint in constraints for part in c.walk(constraint))
    return [part.name for part in parts if isinstance(part, c.Shared)]
