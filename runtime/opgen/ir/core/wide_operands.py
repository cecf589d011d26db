"""The operands of an op that has too many to copy or search for each change."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from .values import Value

MOST_COPIED = 64
_FAN_OUT = 32

Node = tuple[Any, ...]


class WideOperands(tuple["Value", ...]):
    """Reads as the tuple of the operands, and is as immutable.

    They are the leaves of a tree, so a changed copy shares all but one path with it.
    """

    _root: Node
    # How many leaves lie under each child of the root.
    _span: int
    _length: int
    # Where each value stands. It passes to the changed copy, so only that may be asked.
    _places: dict[Value, set[int]]

    @classmethod
    def _of(cls, operands: tuple[Value, ...]) -> Self:
        self = cls()
        self._root, self._span, self._length = operands, 1, len(operands)
        while len(self._root) > _FAN_OUT:
            starts = range(0, len(self._root), _FAN_OUT)
            self._root = tuple([self._root[at : at + _FAN_OUT] for at in starts])
            self._span *= _FAN_OUT
        self._places = {}
        for index, value in enumerate(operands):
            self._places.setdefault(value, set()).add(index)
        return self

    def _indices(self, value: Value) -> list[int]:
        return sorted(self._places.get(value, ()))

    def _with(self, index: int, value: Value) -> WideOperands:
        old, places = self[index], self._places
        places[old].remove(index)
        if not places[old]:
            del places[old]
        places.setdefault(value, set()).add(index)
        copy = WideOperands()
        copy._root = _replaced(self._root, self._span, index, value)
        copy._span, copy._length, copy._places = self._span, self._length, places
        return copy

    @cached_property
    def _flat(self) -> tuple[Value, ...]:
        level, span = self._root, self._span
        while span > 1:
            level = tuple([child for node in level for child in node])
            span //= _FAN_OUT
        return level

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        chosen = range(self._length)[index]
        if isinstance(chosen, range):
            if chosen == range(self._length):
                return self
            return tuple([self[each] for each in chosen])
        node, span = self._root, self._span
        while span:
            node = node[chosen // span % _FAN_OUT]
            span //= _FAN_OUT
        return node

    def __iter__(self) -> Iterator[Value]:
        return iter(self._flat)

    def __contains__(self, value: object) -> bool:
        return value in self._flat

    def __eq__(self, other: object) -> bool:
        return self._flat == other

    def __ne__(self, other: object) -> bool:
        return self._flat != other

    def __hash__(self) -> int:
        return hash(self._flat)

    def __add__(self, other: Any) -> Any:
        return self._flat + other

    def __radd__(self, other: Any) -> Any:
        return other + self._flat

    def __mul__(self, count: Any) -> Any:
        return self._flat * count

    __rmul__ = __mul__

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (self._flat,)

    def __repr__(self) -> str:
        return repr(self._flat)

    def count(self, value: object) -> int:
        return self._flat.count(value)

    def index(self, value: object, *bounds: Any) -> int:
        return self._flat.index(value, *bounds)


def _replaced(node: Node, span: int, index: int, value: Value) -> Node:
    at, rest = divmod(index, span)
    child = value if span == 1 else _replaced(node[at], span // _FAN_OUT, rest, value)
    return (*node[:at], child, *node[at + 1 :])
