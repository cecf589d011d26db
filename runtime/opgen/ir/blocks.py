"""Blocks, which hold ops in a linked list, and regions, which hold blocks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from . import edits
from .errors import Error
from .types import Type, as_type
from .values import BlockArgument

if TYPE_CHECKING:
    from .naming import Names
    from .operation import Operation

Op = TypeVar("Op", bound="Operation")


class Block:
    """A sequence of ops with `arguments`. Iterate over it to get the ops."""

    __slots__ = ("_order", "arguments", "first", "last", "region")

    def __init__(self, argument_types: Iterable[Type] = ()) -> None:
        self.arguments: tuple[BlockArgument, ...] = tuple(
            BlockArgument(as_type(type), self, index)
            for index, type in enumerate(argument_types)
        )
        self.first: Operation | None = None
        self.last: Operation | None = None
        self.region: Region | None = None
        self._order: dict[Operation, int] | None = None

    def __iter__(self) -> Iterator[Operation]:
        """Yield the ops. The current one may be moved or erased meanwhile."""
        op = self.first
        while op is not None:
            following = op._next
            yield op
            if following is not None and following.block is not self:
                following = op._next if op.block is self else None
            op = following

    @property
    def operations(self) -> list[Operation]:
        return list(self)

    @property
    def parent(self) -> Operation | None:
        """The op whose region holds this block."""
        return None if self.region is None else self.region.parent

    @property
    def terminator(self) -> Operation | None:
        last = self.last
        return last if last is not None and "terminator" in last.traits else None

    @property
    def successors(self) -> tuple[Block, ...]:
        return () if self.last is None else self.last.successors

    @property
    def predecessors(self) -> list[Block]:
        blocks = () if self.region is None else self.region.blocks
        return [block for block in blocks if self in block.successors]

    def add_argument(self, type: Type) -> BlockArgument:
        argument = BlockArgument(as_type(type), self, len(self.arguments))
        self.arguments += (argument,)
        edits.note()
        return argument

    def erase_argument(self, index: int) -> None:
        argument = self.arguments[index]
        if argument.has_uses:
            raise Error(
                "cannot erase an argument that is still used", argument.location
            )
        self.arguments = tuple(a for a in self.arguments if a is not argument)
        for position, kept in enumerate(self.arguments):
            kept.index = position
        edits.note()

    def append(self, op: Op) -> Op:
        """Put `op` last, taking it from where it was."""
        return self.insert(op, before=None)

    def insert(self, op: Op, *, before: Operation | None) -> Op:
        """Put `op` in front of `before`, or last, taking it from where it was."""
        if before is op:
            return op
        if before is not None and before.block is not self:
            raise Error(f"{before.name} is not in this block", before.location)
        parent = self.parent
        if op.regions and parent is not None and op.contains(parent):
            raise Error(f"cannot put {op.name} inside itself", op.location)
        op.detach()
        previous = self.last if before is None else before._previous
        op.block, op._previous, op._next = self, previous, before
        if previous is None:
            self.first = op
        else:
            previous._next = op
        if before is None:
            self.last = op
        else:
            before._previous = op
        self._order = None
        edits.note()
        return op

    def _remove(self, op: Operation) -> None:
        previous, following = op._previous, op._next
        if previous is None:
            self.first = following
        else:
            previous._next = following
        if following is None:
            self.last = previous
        else:
            following._previous = previous
        op.block = op._previous = op._next = None
        edits.note()

    def _position(self, op: Operation) -> int:
        if self._order is None:
            self._order = {each: index for index, each in enumerate(self)}
        return self._order[op]


class Region:
    """A list of `blocks` inside the op `parent`. Control enters at the first."""

    __slots__ = ("_fresh", "_names", "_verified", "blocks", "parent")

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self.blocks: list[Block] = []
        self.parent: Operation | None = None
        # Set while a builder has yet to give the entry block its arguments.
        self._fresh = False
        self._verified: object = None
        self._names: tuple[object, Names] | None = None
        for block in blocks:
            self.append(block)

    @property
    def entry(self) -> Block:
        if not self.blocks:
            raise Error("this region has no blocks")
        return self.blocks[0]

    @property
    def arguments(self) -> tuple[BlockArgument, ...]:
        return self.blocks[0].arguments if self.blocks else ()

    def append(self, block: Block) -> Block:
        """Put `block` last, taking it from where it was."""
        if block.region is not None:
            block.region.remove(block)
        self.blocks.append(block)
        block.region = self
        edits.note()
        return block

    def remove(self, block: Block) -> None:
        """Take `block` out, with its ops and their uses intact."""
        self.blocks.remove(block)
        block.region = None
        edits.note()
