"""Blocks, which hold ops in a linked list, and regions, which hold blocks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from ..builtin.types import Type, as_type
from ..support.errors import Error
from ..support.strings import shorten
from . import edits
from .flow import Flow
from .loops import BlockList, OpLoop
from .ordering import Order
from .values import BlockArgument, as_op

if TYPE_CHECKING:
    from ..text.printing.naming import Names
    from .operation import Operation
    from .symbols import SymbolIndex

Op = TypeVar("Op", bound="Operation")

_ranks = count()


class Block:
    """A sequence of ops with `arguments`. Iterate over it to get the ops."""

    __slots__ = (
        "_arguments",
        "_frozen",
        "_loops",
        "_order",
        "_rank",
        "first",
        "last",
        "region",
    )

    def __init__(self, argument_types: Iterable[Type] = ()) -> None:
        self._arguments: list[BlockArgument] = []
        for type in argument_types:
            index = len(self._arguments)
            self._arguments.append(BlockArgument(as_type(type), self, index))
        # The tuple is made when it is read, not for each argument that is added.
        self._frozen: tuple[BlockArgument, ...] | None = None
        self.first: Operation | None = None
        self.last: Operation | None = None
        self.region: Region | None = None
        # Blocks are only ever appended, so the later one has the higher rank.
        self._rank = 0
        self._order: Order | None = None
        self._loops: tuple[OpLoop, ...] = ()

    def __iter__(self) -> Iterator[Operation]:
        """Yield each op once. Any op may be moved or erased meanwhile."""
        return OpLoop(self).run()

    @property
    def arguments(self) -> tuple[BlockArgument, ...]:
        if self._frozen is None:
            self._frozen = tuple(self._arguments)
        return self._frozen

    @arguments.setter
    def arguments(self, arguments: tuple[BlockArgument, ...]) -> None:
        self._arguments, self._frozen = list(arguments), None

    @property
    def operations(self) -> list[Operation]:
        ops, op = [], self.first
        while op is not None:
            ops.append(op)
            op = op._next
        return ops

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
        if self.region is None:
            return []
        return self.region._current_flow().predecessors(self)

    def add_argument(self, type: Type) -> BlockArgument:
        self._refuse_if_erased()
        argument = BlockArgument(as_type(type), self, len(self._arguments))
        self._arguments.append(argument)
        self._frozen = None
        edits.note_inside(self.parent)
        return argument

    def erase_argument(self, index: int) -> None:
        argument = self._arguments[index]
        if argument.has_uses:
            raise Error(
                "cannot erase an argument that is still used", argument.location
            )
        del self._arguments[index]
        for later in self._arguments[argument.index :]:
            later.index -= 1
        argument._erased, self._frozen = True, None
        edits.note_inside(self.parent)

    def append(self, op: Op) -> Op:
        """Put `op` last, taking it from where it was."""
        return self.insert(op, before=None)

    def insert(self, op: Op, *, before: Operation | None) -> Op:
        """Put `op` in front of `before`, or last, taking it from where it was."""
        if as_op(op).block is None:
            op._refuse_if_erased()
        if before is op:
            return op
        self._check_place(before)
        if op.regions and (parent := self.parent) is not None and op.contains(parent):
            raise Error(f"cannot put {op.name} inside itself", op.location)
        self._link(op.detach(), before)
        return op

    def _link(self, op: Operation, before: Operation | None) -> None:
        """Insert a detached op, at a place that is known to be good."""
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
        if self._order is not None:
            self._order.add(op)
        for loop in self._loops:
            loop.note_entry(op)
        edits.note_placement(op, self)

    def _check_place(self, before: Operation | None) -> None:
        self._refuse_if_erased()
        if before is not None and as_op(before).block is not self:
            before._refuse_if_erased()
            raise Error(f"{before.name} is not in this block", before.location)

    def _remove(self, op: Operation) -> None:
        for loop in self._loops:
            loop.note_exit(op)
        if self._order is not None:
            self._order.remove(op)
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
        op._erased = False
        edits.note_placement(op, self)

    def _position(self, op: Operation) -> int:
        if self._order is None:
            self._order = Order(self.operations)
        return self._order.numbers[op]

    def _refuse_if_erased(self) -> None:
        if self.region is not None:
            self.region._refuse_if_erased()

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        from .cloning import deep_copy

        return deep_copy(self, memo)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a block cannot be pickled or half copied; use deepcopy()")


def as_block(value: object) -> Block:
    if not isinstance(value, Block):
        raise Error(f"expected Block, not {shorten(repr(value))}")
    value._refuse_if_erased()
    return value


class Region:
    """A list of `blocks` inside the op `parent`. Control enters at the first."""

    __slots__ = (
        "_flow",
        "_fresh",
        "_names",
        "_symbols",
        "_verified",
        "blocks",
        "parent",
    )

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self.blocks: list[Block] = BlockList()
        self.parent: Operation | None = None
        # Set while a builder has yet to give the entry block its arguments.
        self._fresh = False
        # What has been worked out so far; `edits` keeps it true.
        self._verified = False
        self._names: Names | None = None
        self._symbols: SymbolIndex | None = None
        self._flow: Flow | None = None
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
        as_block(block)
        if self.parent is not None:
            self._refuse_if_erased()
            self._refuse_if_inside(block)
        if block.region is not None:
            block.region.remove(block)
        block.region, block._rank = self, next(_ranks)
        self.blocks.append(block)
        edits.note_block(block, self)
        return block

    def _start(self) -> Block:
        """Give a region that has just been made its first block."""
        block = Block()
        block.region, block._rank = self, next(_ranks)
        self.blocks.append(block)
        return block

    def remove(self, block: Block) -> None:
        """Take `block` out, with its ops and their uses intact."""
        self.blocks.remove(as_block(block))
        block.region = None
        edits.note_block(block, self)

    def _refuse_if_inside(self, block: Block) -> None:
        op = self.parent
        while op is not None:
            if op.block is block:
                raise Error("cannot put a block inside itself", op.location)
            op = op.parent

    def _refuse_if_erased(self) -> None:
        if self.parent is not None:
            self.parent._refuse_if_erased()

    def _current_flow(self) -> Flow:
        if self._flow is None:
            self._flow = Flow(self)
        self._flow.catch_up()
        return self._flow

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        from .cloning import deep_copy

        return deep_copy(self, memo)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a region cannot be pickled or half copied; use deepcopy()")
