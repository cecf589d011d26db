"""The accessors that a generated op declares, which also tell the runtime its layout."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from ..builtin.attribute import Attribute
from ..builtin.types import Type, i32
from ..core import layout
from ..core.blocks import Block, as_block
from ..core.blocks import Region as IrRegion
from ..core.layout import OPERAND_SEGMENTS
from ..core.operation import Operation
from ..core.values import OpResult, Value, as_value
from ..support.errors import Error
from .checks.matching import give_type
from .kinds import UNIT, Given, Integer, Kind, Plain, Untyped, sequence
from .list_kinds import DenseArray

if TYPE_CHECKING:
    # Type checkers bring this module along. Python's own TypeVar has no default until 3.13.
    import typing_extensions

    Made = typing_extensions.TypeVar("Made", default=OpResult)
else:
    Made = TypeVar("Made")

Class = TypeVar("Class", bound=Type, covariant=True)
Got = TypeVar("Got")
ValueLike = Value | Operation
_MOST_PLACES = 64
_UNSEEN = object()
_LAYOUTS = ("_operand_layout", "_result_layout", "_region_layout", "_successor_layout")


class _Group(Generic[Got]):
    """One named group of operands, results, regions or successors, in declared order."""

    _layout: str
    _arity: str

    def __set_name__(self, owner: type[Operation], name: str) -> None:
        self._name = name
        self._index = len(getattr(owner, self._layout))
        setattr(owner, self._layout, getattr(owner, self._layout) + self._arity)
        layouts = [getattr(owner, each) for each in _LAYOUTS]
        is_fixed = set("".join(layouts)) <= {"1"}
        owner._fixed_counts = tuple(map(len, layouts)) if is_fixed else None

    def _items(self, op: Operation) -> Sequence[Any]:
        index = self._index
        if self._layout == "_result_layout":
            return op.results[op._result_places()[index]]
        items: tuple[Any, ...] = (
            op.regions if self._layout == "_region_layout" else op.successors
        )
        return items[index:] if self._arity == "*" else items[index : index + 1]

    def _read(self, op: Operation) -> Any:
        items = self._items(op)
        return items if self._arity == "*" else items[0] if items else None

    @overload
    def __get__(self, op: None, owner: object) -> Self: ...
    @overload
    def __get__(self, op: Operation, owner: object) -> Got: ...
    def __get__(self, op: Operation | None, owner: object) -> Any:
        return self if op is None else self._read(op)


class _Operands(_Group[Got], Generic[Got, Given]):
    _layout = "_operand_layout"

    def __init__(self) -> None:
        # An index, a slice, or None if absent: by the count and any stated sizes.
        self._places: dict[object, int | slice | None] = {}

    if not TYPE_CHECKING:
        # Checks, printers and rules read operands more often than anything else.
        def __get__(self, op, owner):
            if op is None:
                return self
            operands = op.operands
            if not operands:
                # An op that is in no block may have been erased.
                if op.block is None or self._arity != "*":
                    return self._read(op)
            elif op._fixed_counts:
                return operands[self._index]
            key, properties = len(operands), op.properties
            if OPERAND_SEGMENTS in properties:
                key = key, properties[OPERAND_SEGMENTS].values
            place = self._places.get(key, _UNSEEN)
            if place is not _UNSEEN:
                return None if place is None else operands[place]
            found = self._read(op)
            self._remember_place(op, key)
            return found

    def _remember_place(self, op: Operation, key: object) -> None:
        if len(self._places) < _MOST_PLACES:
            place = op._operand_places()[self._index]
            if self._arity == "*":
                self._places[key] = place
            else:
                self._places[key] = place.start if place.stop > place.start else None

    def _items(self, op: Operation) -> Sequence[Any]:
        if op._fixed_counts is not None and op.operands:
            return op.operands[self._index : self._index + 1]
        return op.operands[op._operand_places()[self._index]]

    def flatten(self, given: Any) -> tuple[Value, ...]:
        if self._arity == "*":
            return tuple(map(as_value, sequence(given)))
        return () if given is None and self._arity == "?" else (as_value(given),)

    def __set__(self, op: Operation, given: Given) -> None:
        groups = op._operand_groups()
        groups[self._index] = self.flatten(given)
        sizes = [len(group) for group in groups]
        if OPERAND_SEGMENTS in op._declared:
            op.attributes[OPERAND_SEGMENTS] = layout.segments(sizes)
        elif (
            list(layout.group_sizes(op._operand_layout, sum(sizes), "operand")) != sizes
        ):
            raise op.error("its variadic operands must stay equal in number")
        op._use(tuple([value for group in groups for value in group]))


class Operand(_Operands[Value, ValueLike]):
    _arity = "1"


class OptionalOperand(_Operands[Value | None, ValueLike | None]):
    _arity = "?"


class VariadicOperand(_Operands[tuple[Value, ...], Sequence[ValueLike]]):
    _arity = "*"


class OperandGroups(
    _Operands[tuple[tuple[Value, ...], ...], Sequence[Sequence[ValueLike]]]
):
    """A variadic of variadics, whose sizes are in the property `sizes`."""

    _arity = "*"

    def __init__(self, sizes: str) -> None:
        super().__init__()
        self.sizes = sizes

    def _remember_place(self, op: Operation, key: object) -> None:
        """A slice would lose the groups."""

    def _read(self, op: Operation) -> Any:
        values, stated = tuple(self._items(op)), op.properties[self.sizes]
        count = len(getattr(stated, "values", ()))
        return tuple(
            layout.split(
                values, layout.group_sizes("*" * count, len(values), "operand", stated)
            )
        )

    def flatten(self, given: Any) -> tuple[Value, ...]:
        return tuple(
            [as_value(v) for group in sequence(given) for v in sequence(group)]
        )

    def __set__(self, op: Operation, given: Sequence[Sequence[ValueLike]]) -> None:
        super().__set__(op, given)
        op.attributes[self.sizes] = layout.segments([len(group) for group in given])


class Result(_Group[Made]):
    _layout, _arity = "_result_layout", "1"

    def _read(self, op: Operation) -> Any:
        if op._fixed_counts or op._result_layout == "1":
            return op.results[self._index]
        return super()._read(op)


class OptionalResult(_Group[Made | None]):
    _layout, _arity = "_result_layout", "?"


class VariadicResult(_Group[tuple[Made, ...]]):
    _layout, _arity = "_result_layout", "*"

    if not TYPE_CHECKING:

        def __get__(self, op, owner):
            if op is None:
                return self
            return op.results if op._result_layout == "*" else self._items(op)


class TypedResult(OpResult, Generic[Class]):
    """What a type checker takes a result for, if the class of its type is known.

    It has no instances. Were `OpResult` itself generic, `isinstance(value, OpResult)`
    would turn the value's type into `Any`.
    """

    __slots__ = ()
    type: Class


ResultOf = Result[TypedResult[Class]]
OptionalResultOf = OptionalResult[TypedResult[Class]]
VariadicResultOf = VariadicResult[TypedResult[Class]]


class Region(_Group[IrRegion]):
    _layout, _arity = "_region_layout", "1"

    if not TYPE_CHECKING:

        def __get__(self, op, owner):
            return self if op is None else op.regions[self._index]


class VariadicRegion(_Group[tuple[IrRegion, ...]]):
    _layout, _arity = "_region_layout", "*"


class Successor(_Group[Block]):
    _layout, _arity = "_successor_layout", "1"

    def __set__(self, op: Operation, block: Block) -> None:
        blocks = list(op.successors)
        blocks[self._index] = as_block(block)
        op._branch_to(tuple(blocks))


class VariadicSuccessor(_Group[tuple[Block, ...]]):
    _layout, _arity = "_successor_layout", "*"

    def __set__(self, op: Operation, blocks: Sequence[Block]) -> None:
        given = [as_block(block) for block in sequence(blocks)]
        op._branch_to((*op.successors[: self._index], *given))


class Property(Generic[Plain, Given]):
    """An attribute that belongs to the op, read and written as a plain value.

    A `default` is filled in when the op is made, unless it is not `stored`. `name` is
    the attribute's name where Python cannot have that as an accessor.
    """

    _is_optional = False

    def __init__(
        self,
        kind: Kind[Plain, Given],
        *,
        default: Any = None,
        stored: bool = True,
        name: str | None = None,
    ) -> None:
        self.kind: Kind[Any, Any] = kind
        self._default = default
        self._is_optional |= not stored
        self.name = name or ""

    def __set_name__(self, owner: type[Operation], name: str) -> None:
        self.name = self.name or name
        owner._declared = {**owner._declared, self.name: self}

    @cached_property
    def default(self) -> Attribute | None:
        # Made on first use, since its text may need a dialect that is still being imported.
        given = self._default() if callable(self._default) else self._default
        return None if given is None else self.kind.make(given)

    @property
    def is_required(self) -> bool:
        return not self._is_optional and self._default is None

    def when_absent(self) -> Attribute | None:
        if self._is_optional:
            return None
        if self.default is None:
            raise Error(f"needs the attribute '{self.name}'")
        return self.default

    def checked(self, attribute: Attribute) -> Attribute:
        try:
            return self.kind.checked(attribute)
        except Error as error:
            raise Error(f"{self.name}: {error.message}") from None

    def make(self, given: Any) -> Attribute | None:
        if given is None or given is False and self.kind is UNIT:
            return self.when_absent()
        try:
            return self.kind.make(given)
        except Error as error:
            raise Error(f"{self.name}: {error.message}") from None

    @overload
    def __get__(self, op: None, owner: object) -> Self: ...
    @overload
    def __get__(self, op: Operation, owner: object) -> Plain: ...
    def __get__(self, op: Operation | None, owner: object) -> Any:
        if op is None:
            return self
        properties = op.properties
        if self.name in properties:
            return self.kind.value(properties[self.name])
        if self.default is None:
            return False if self.kind is UNIT else None
        return self.kind.value(self.default)

    def __set__(self, op: Operation, given: Given) -> None:
        try:
            attribute = self.make(given)
            if isinstance(attribute, Untyped):
                current = op.properties.get(self.name)
                attribute = give_type(
                    self.name, attribute, getattr(current, "type", None)
                )
        except Error as error:
            raise op._blame(error) from None
        if attribute is None:
            op.attributes.pop(self.name, None)
        else:
            op.attributes[self.name] = attribute


class OptionalProperty(Property[Plain | None, Given | None]):
    _is_optional = True

    def __init__(self, kind: Kind[Plain, Given], *, name: str | None = None) -> None:
        loose: Kind[Any, Any] = kind
        super().__init__(loose, name=name)


class UnitProperty(Property[bool, bool]):
    _is_optional = True

    def __init__(self, *, name: str | None = None) -> None:
        super().__init__(UNIT, name=name)


class Segments(Property[tuple[int, ...], Sequence[int]]):
    """The sizes of groups of operands or results, which builders and parsers work out."""

    def __init__(self, name: str) -> None:
        super().__init__(DenseArray(Integer(i32)), name=name)


def segments(*sizes: int) -> Attribute:
    return layout._segments(sizes)


def traits(*names: str) -> frozenset[str]:
    return frozenset(names)


def flat(groups: Iterable[Iterable[Got]]) -> list[Got]:
    return [item for group in groups for item in group]


def present(value: Got | None) -> tuple[Got, ...]:
    """Return an optional value as a group of one or none."""
    return () if value is None else (value,)


def default(op: Operation, name: str) -> Attribute:
    found = op._declared[name].default
    assert found is not None
    return found


def check_groups(op: Operation, accessor: str) -> None:
    """Check that the stated sizes of a variadic of variadics fit its operands."""
    getattr(op, accessor)
