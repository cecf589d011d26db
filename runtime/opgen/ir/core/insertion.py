"""Where builders put the ops that they make."""

from __future__ import annotations

from contextvars import ContextVar, Token
from typing import TYPE_CHECKING, Self

from ..builtin.locations import Location, as_location
from ..support.errors import Error
from .blocks import Block, Op, Region, as_block
from .values import as_op

if TYPE_CHECKING:
    from .operation import Operation

_open: ContextVar[tuple[InsertionPoint, ...]] = ContextVar("insertion", default=())


class InsertionPoint:
    """Within `with InsertionPoint(block):`, every op that is built lands there.

    Ops go to the end of a block (or of a region's first block), but before its
    terminator if it has one. They get `location` unless they are given their own.
    """

    def __init__(
        self, target: Block | Region, location: Location | None = None
    ) -> None:
        self.block = as_block(target.entry if isinstance(target, Region) else target)
        self.location = None if location is None else as_location(location)
        self._before: Operation | None = None

    @classmethod
    def before(cls, op: Operation, location: Location | None = None) -> Self:
        point = cls._beside(op, location)
        point._before = op
        return point

    @classmethod
    def after(cls, op: Operation, location: Location | None = None) -> Self:
        point = cls._beside(op, location)
        point._before = op._next
        return point

    @classmethod
    def _beside(cls, op: Operation, location: Location | None) -> Self:
        as_op(op)._refuse_if_erased()
        if op.block is None:
            raise Error(f"{op.name} is not in a block", op.location)
        return cls(op.block, location)

    def _check(self) -> None:
        """Raise Error if the place is gone, before a builder links its op to anything."""
        self.block._check_place(self._before)

    def insert(self, op: Op) -> Op:
        as_op(op)._refuse_if_erased()
        before, last = self._before, self.block.terminator
        if before is None and last is not None:
            if "terminator" not in op.traits:
                before = last
            elif last.name == op.name and not last.operands and last is not op:
                # The placeholder for an implicit terminator gives way to the real one.
                last.erase()
        return self.block.insert(op, before=before)

    def __enter__(self) -> Self:
        _open.set((*_open.get(), self))
        return self

    def __exit__(self, *exception: object) -> None:
        _open.set(_open.get()[:-1])


def open_ahead_of(op: Operation) -> Token[tuple[InsertionPoint, ...]]:
    """Enter `InsertionPoint.before(op)` without its checks, for the rule driver."""
    point = InsertionPoint.__new__(InsertionPoint)
    assert op.block is not None
    point.block, point.location, point._before = op.block, None, op
    return _open.set((point,))


restore = _open.reset


def current() -> InsertionPoint | None:
    points = _open.get()
    return points[-1] if points else None
