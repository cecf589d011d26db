"""Turns the numbers that a builder is given for an operand into a constant op."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

from ..builtin.attribute import Attribute
from ..builtin.attributes import number_attribute
from ..builtin.dense import DenseElementsAttr
from ..builtin.locations import UNKNOWN_LOCATION, Location
from ..builtin.types import IntegerType, ShapedType, TensorType, Type, index
from ..core import insertion
from ..core.constants import constant_name, is_list_type
from ..core.dialects import dialect_of, find_dialect
from ..core.operation import NO_ATTRIBUTES, Operation
from ..core.values import Value, as_value
from ..support.errors import Error
from ..support.strings import shorten

T = TypeVar("T")


class _Array(Protocol):
    def __array__(self) -> Any: ...


Numbers: TypeAlias = float | Sequence[Any] | _Array


def literal_sizes(numbers: Any) -> tuple[int, ...]:
    """One number counts as a list of one."""
    shape, row = list(getattr(numbers, "shape", ())), numbers
    while isinstance(row, list | tuple):
        shape, row = [*shape, len(row)], row[0] if row else None
    return tuple(shape or [1])


def _named(op: Operation, name: str, error: Error) -> Error:
    return Error(f"{op.name}: {name}: {error.message}")


def given_value(op: Operation, name: str, given: object) -> Value:
    try:
        return as_value(given)
    except Error as error:
        raise _named(op, name, error) from None


def given_plain(op: Operation, name: str, given: T) -> T:
    """Return an attribute's argument as expressions see it."""
    kind = op._declared[name].kind
    try:
        found: T = kind.value(kind.make(given))
    except Error as error:
        raise _named(op, name, error) from None
    return found


class Literals:
    """The constants for one op that is being built. They are in no block yet."""

    def __init__(self, op: Operation, location: Location | None) -> None:
        point = insertion.current()
        self._op = op
        self._location = location or point and point.location or UNKNOWN_LOCATION
        self.ops: list[Operation] = []

    def add(self, name: str, numbers: Any, type: Type, unsigned: bool = False) -> Value:
        try:
            self.ops.append(self._constant(_attribute(numbers, type, unsigned), type))
        except Error as error:
            error.message = _named(self._op, name, error).message
            error.location = self._location
            raise
        return self.ops[-1].results[0]

    def _classes(self, type: Type) -> Iterator[Any]:
        """The constants of the op's dialect, and then those of the type's."""
        prefix = type.text[1:].partition(".")[0] if type.text.startswith("!") else ""
        for dialect in dialect_of(self._op), find_dialect(prefix) if prefix else None:
            if dialect is not None:
                yield from (dialect._load(dialect.ops[n]) for n in dialect._constants)

    def _constant(self, attribute: Attribute, type: Type) -> Operation:
        for cls in self._classes(type):
            try:
                given = cls._checked_properties({constant_name(cls): attribute})
                op: Operation = cls._new(
                    (), [type], cls._sort_attributes(given, NO_ATTRIBUTES)[0]
                )
                op._check_counts()
                op._check()
            except Error:
                continue
            return op
        raise Error(f"the dialect has no constant op for {shorten(type)}; give a value")


def _attribute(numbers: Any, type: Type, unsigned: bool) -> Attribute:
    if not (
        isinstance(numbers, int | float | list | tuple) or hasattr(numbers, "shape")
    ):
        raise Error(
            f"expected a value, a number or an array, not {shorten(repr(numbers))}"
        )
    if is_list_type(type):
        type = TensorType(literal_sizes(numbers), index)
    element = type.element if isinstance(type, ShapedType) else type
    if isinstance(element, IntegerType) and element.signedness == "signless":
        # An attribute takes either reading of the bits, and would make -56 of 200.
        if element.width > 1:
            _check_range(numbers, element.width, unsigned)
    if isinstance(type, ShapedType):
        return DenseElementsAttr(numbers, type)
    return number_attribute(numbers, type)


def _check_range(numbers: Any, width: int, unsigned: bool) -> None:
    least = 0 if unsigned else -(1 << width - 1)
    most, pending = least + (1 << width) - 1, [numbers]
    while pending:
        each = pending.pop()
        if isinstance(each, list | tuple):
            pending += each
        elif (
            getattr(getattr(each, "dtype", None), "kind", "") in ("i", "u")
            and each.size
        ):
            pending += [int(each.min()), int(each.max())]
        elif isinstance(each, int) and not least <= each <= most:
            raise Error(f"{each} is not from {least} to {most}")
