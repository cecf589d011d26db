"""Puts IR back as it was, with the same ops, blocks and values."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ..core import edits
from ..core.blocks import Block, Region
from ..core.loops import BlockList
from ..core.operation import Operation


@contextmanager
def undone_on_failure(top: Operation) -> Iterator[None]:
    """If the block raises, undo its changes to `top` and all that is inside."""
    ops = [_OpState(op) for op in top.walk()]
    regions = [_RegionState(region) for each in ops for region in each.op.regions]
    try:
        yield
    except BaseException:
        # A value from outside must not keep a new op among its users.
        for op in {*top.walk(), *(each.op for each in ops)}:
            op._use(())
        for each in ops:
            each.restore()
        for region in regions:
            region.restore()
        edits.note_op(top)
        edits.note_symbol(top, top.block)
        raise


class _OpState:
    __slots__ = ("_attributes", "_operands", "_results", "_successors", "_types", "op")

    def __init__(self, op: Operation) -> None:
        self.op = op
        self._operands, self._results = tuple(op.operands), op.results
        self._types = [result.type for result in op.results]
        self._attributes = op.properties, op.discardable
        self._successors = op.successors

    def restore(self) -> None:
        op = self.op
        op.operands, op.results = self._operands, self._results
        for result, type in zip(op.results, self._types, strict=True):
            result.type = type
        op.properties, op.discardable = self._attributes
        op.successors, op._erased = self._successors, False
        op._adopt()


class _BlockState:
    def __init__(self, block: Block) -> None:
        self.block, self._ops = block, block.operations
        self._arguments = [(each, each.type) for each in block.arguments]

    def restore(self, region: Region) -> None:
        block, ops = self.block, self._ops
        block.region, block._order = region, None
        block.arguments = tuple([each for each, _ in self._arguments])
        for index, (argument, type) in enumerate(self._arguments):
            argument.type, argument.index, argument._erased = type, index, False
        block.first, block.last = (ops[0], ops[-1]) if ops else (None, None)
        chain = [None, *ops, None]
        for previous, op, following in zip(chain, ops, chain[2:], strict=False):
            op.block, op._previous, op._next = block, previous, following


class _RegionState:
    def __init__(self, region: Region) -> None:
        self._region = region
        self._blocks = [_BlockState(block) for block in region.blocks]
        self._ranks = [block._rank for block in region.blocks]

    def restore(self) -> None:
        region = self._region
        region.blocks = BlockList([each.block for each in self._blocks])
        for each, rank in zip(self._blocks, self._ranks, strict=True):
            each.restore(region)
            each.block._rank = rank
        region._verified = False
        region._names = region._symbols = region._flow = None
