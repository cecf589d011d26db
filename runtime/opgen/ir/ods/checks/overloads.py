"""An op's table of legal type combinations."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from ...builtin.attributes import FloatAttr, IntegerAttr
from ...support.errors import Error
from ..carried import carry
from ..comparisons import is_equal
from .matching import TypeSet, show


class Overloads(dict[tuple[Any, ...], tuple[Any, ...]]):
    """A table of legal combinations.

    Index it with a value for each column to get them back, each None replaced by the
    first choice of the first row that fits. A cell is a value, a set of types, a tuple
    of those, or None for anything. A float or a `Number` is given as its attribute,
    and its cell is a number or an attribute's text.
    """

    def __init__(
        self, columns: Sequence[str], *rows: Sequence[Any] | Callable[[], Sequence[Any]]
    ) -> None:
        """A row whose types may fail to build is a function, so that importing cannot."""
        self._columns, self._given = columns, rows

    @cached_property
    def _rows(self) -> list[list[tuple[Any, ...]]]:
        rows = (row() if callable(row) else row for row in self._given)
        return [[c if isinstance(c, tuple) else (c,) for c in row] for row in rows]

    def check(self, *given: object) -> None:
        if given not in self:
            self.__missing__(given)

    def __missing__(self, given: tuple[Any, ...]) -> tuple[Any, ...]:
        for row in self._rows:
            if all(map(_fits, given, row)):
                cells = zip(given, row, strict=True)
                chosen = tuple(
                    [cell[0] if value is None else value for value, cell in cells]
                )
                self[given] = chosen
                return chosen
        pairs = [
            (c, v) for c, v in zip(self._columns, given, strict=True) if v is not None
        ]
        legal = "; ".join(map(self._row_text, self._rows))
        raise Error(
            f"{', '.join(f'{c} = {show(v)}' for c, v in pairs)} is not legal. Legal: {legal}"
        )

    def _row_text(self, row: Sequence[tuple[Any, ...]]) -> str:
        cells = zip(self._columns, row, strict=True)
        return ", ".join(
            f"{c} = {' | '.join(map(show, cell))}"
            for c, cell in cells
            if cell != (None,)
        )


def _fits(value: Any, cell: tuple[Any, ...]) -> bool:
    if value is None:
        return True
    for choice in cell:
        if choice is value or choice is None or _is_choice(value, choice):
            return True
    return False


def _is_choice(value: Any, choice: object) -> bool:
    if isinstance(choice, TypeSet):
        return value in choice
    if not isinstance(value, (IntegerAttr, FloatAttr)):
        return bool(choice == value)
    if isinstance(choice, str):
        return choice == str(value)
    return is_equal(carry(value), choice)
