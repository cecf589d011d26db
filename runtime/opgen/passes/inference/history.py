"""The types that values had before the pass."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ...ir.builtin.types import Type
from ...ir.core.operation import Operation
from ...ir.core.values import Value
from ...ir.rewriting.casts import refines

# Of more refined operands than this, an op is not asked about each alone.
_MOST_TRIED = 4


class History:
    def __init__(self) -> None:
        self._originals: dict[Value, Type] = {}

    def note(self, value: Value, original: Type) -> None:
        self._originals.setdefault(value, original)

    def original(self, value: Value) -> Type:
        return self._originals.get(value, value.type)

    def has_changed(self, value: Value) -> bool:
        return self.original(value) is not value.type

    def is_refined(self, value: Value) -> bool:
        return self.has_changed(value) and refines(value.type, self.original(value))

    def retreats(self, op: Operation) -> list[list[Value]]:
        """Return the choices of refined operands to take back, the smallest first."""
        refined = list(filter(self.is_refined, dict.fromkeys(op.operands)))
        alone = [[each] for each in refined] if 1 < len(refined) <= _MOST_TRIED else []
        return [*alone, refined] if refined else []

    @contextmanager
    def taken_back(self, values: Sequence[Value]) -> Iterator[None]:
        types = [value.type for value in values]
        for value in values:
            value.type = self.original(value)
        try:
            yield
        finally:
            assign(values, types)


def assign(values: Sequence[Value], types: Sequence[Type]) -> None:
    """Set types for a trial, of which nothing else needs to hear."""
    for value, type in zip(values, types, strict=True):
        value.type = type
