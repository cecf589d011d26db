"""Loops over ops and blocks that stay on course while those are edited."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterator
from operator import attrgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .blocks import Block
    from .operation import Operation

_rank = attrgetter("_rank")


class OpLoop:
    """One loop over a block, which tells it of each op that enters or leaves."""

    __slots__ = ("_added", "_block", "_current", "_following", "_met", "_owed")

    def __init__(self, block: Block) -> None:
        self._block = block
        self._current: Operation | None = None
        self._following: Operation | None = None
        self._met: set[Operation] = set()
        self._added: set[Operation] = set()
        # Ops that left their place before their turn, and may be back behind the loop.
        self._owed: deque[Operation] = deque()

    def run(self) -> Iterator[Operation]:
        block, met = self._block, self._met
        self._following = block.first
        block._loops += (self,)
        try:
            while (op := self._following) is not None:
                self._current, self._following = op, op._next
                if op not in met:
                    met.add(op)
                    yield op
            while self._owed:
                op = self._owed.popleft()
                if op.block is block and op not in met:
                    met.add(op)
                    yield op
        finally:
            block._loops = tuple([loop for loop in block._loops if loop is not self])

    def note_entry(self, op: Operation) -> None:
        self._added.add(op)

    def note_exit(self, op: Operation) -> None:
        """Call this while `op` is still linked in."""
        if op is self._current:
            self._current = None
        elif op is self._following:
            # What has been put in its place is met in its place.
            after = op if self._current is None else self._current._next
            self._following = op._next if after is op else after
        if op not in self._met and op not in self._added:
            self._owed.append(op)


class BlockList(list["Block"]):
    """A region's blocks, in order of their `_rank`. A loop meets each of them once."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Block]:
        met: set[Block] = set()
        index = 0
        while index < len(self):
            block = self[index]
            rank = block._rank
            if block not in met:
                met.add(block)
                yield block
            if index < len(self) and self[index] is block and block._rank == rank:
                index += 1
            else:
                index = bisect_right(self, rank, key=_rank)

    def remove(self, block: Block) -> None:
        index = bisect_left(self, block._rank, key=_rank)
        if index < len(self) and self[index] is block:
            del self[index]
        else:
            super().remove(block)
