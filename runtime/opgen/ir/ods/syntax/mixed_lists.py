"""Lists of numbers and values, such as `0, %i`: an attribute with gaps, and operands."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Self, overload

from ...builtin.attribute import Attribute
from ...builtin.attributes import DenseArrayAttr
from ...builtin.types import i64
from ...core.operation import Operation
from ...core.values import Value
from ...support.errors import Error
from ...support.unknown import UNKNOWN
from ...text.parsing.parser import Parser
from ...text.parsing.scopes import Use
from ...text.printing.printer import Printer
from ..kinds import Kind, sequence
from ..members import ValueLike

# How MLIR stores a gap.
_GAP = -(1 << 63)


@lru_cache(maxsize=4096)
def _stored(numbers: tuple[int, ...]) -> Attribute:
    return DenseArrayAttr(numbers, i64)


class _Mixed(Kind[tuple[int | None, ...], Sequence[int | None]]):
    description = "array<i64: ...>"

    def holds(self, attribute: Attribute) -> bool:
        return isinstance(attribute, DenseArrayAttr) and attribute.element is i64

    def value(self, attribute: DenseArrayAttr) -> tuple[int | None, ...]:
        return tuple([None if each == _GAP else each for each in attribute.values])

    def _carried(self, attribute: Any) -> Any:
        return tuple([UNKNOWN if each == _GAP else each for each in attribute.values])

    def _convert(self, value: Any) -> Attribute:
        numbers = (_GAP if n is None or n is UNKNOWN else n for n in sequence(value))
        return DenseArrayAttr(numbers, i64)


MIXED = _Mixed()


def unmixed(
    items: Sequence[Any], numbers: Sequence[int | None] | None
) -> tuple[Sequence[ValueLike], Sequence[int | None]]:
    """Part a builder's list, unless its caller has."""
    if numbers is not None:
        return items, numbers
    values: list[ValueLike] = []
    found: list[int | None] = []
    for item in sequence(items):
        if isinstance(item, Value | Operation):
            values.append(item)
            found.append(None)
        else:
            found.append(item)
    return values, found


class MixedList:
    """Reads and writes an operand and its attribute, by their accessors, as one list."""

    def __init__(self, operand: str, attribute: str) -> None:
        self._operand, self._attribute = operand, attribute

    @overload
    def __get__(self, op: None, owner: object) -> Self: ...
    @overload
    def __get__(self, op: Operation, owner: object) -> tuple[int | Value, ...]: ...
    def __get__(self, op: Operation | None, owner: object) -> Any:
        if op is None:
            return self
        numbers, values = getattr(op, self._attribute), getattr(op, self._operand)
        if numbers.count(None) != len(values):
            raise op.error(f"{self._operand} does not fill {self._attribute}")
        pending = iter(values)
        return tuple([next(pending) if each is None else each for each in numbers])

    def __set__(self, op: Operation, items: Sequence[int | ValueLike]) -> None:
        values, numbers = unmixed(items, None)
        attribute = MIXED.make(numbers)
        setattr(op, self._operand, values)
        setattr(op, self._attribute, attribute)


def count_dynamic(sizes: Sequence[int]) -> int:
    return sum([size is UNKNOWN for size in sizes])


def parse_mixed(p: Parser) -> tuple[list[Use], Attribute]:
    uses: list[Use] = []
    if (plain := p._plain_indices()) is not None:
        found = []
        for use in plain:
            if use[0][0] == "%":
                uses.append(use)
            found.append(_GAP if use[0][0] == "%" else int(use[0]))
        return uses, _stored(tuple(found))

    def item() -> int:
        if p.at("%"):
            uses.append(p.operand())
            return _GAP
        number = p.integer()
        if not _GAP < number < -_GAP:
            raise Error(f"{number} does not fit in 64 bits")
        return number

    numbers = p.comma_list(item) if p.at("%") or p.at_number() else []
    return uses, _stored(tuple(numbers))


def mixed_text(p: Printer, values: Sequence[Value], attribute: Any) -> str:
    names, pending = p.names, iter(values)
    return ", ".join(
        [names[next(pending)] if n == _GAP else str(n) for n in attribute.values]
    )
