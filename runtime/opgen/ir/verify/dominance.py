"""Which values an op may use."""

from __future__ import annotations

from ..core.blocks import Region
from ..core.operation import Operation, UnregisteredOp
from ..core.values import Value, as_op
from ..support.errors import Error
from ..support.strings import shorten


def is_unordered(region: Region | None) -> bool:
    """Whether the region is a graph, whose ops may use each other in any order."""
    if region is None or region.parent is None or len(region.blocks) > 1:
        return False
    return "graph_regions" in region.parent.traits or isinstance(
        region.parent, UnregisteredOp
    )


def dominates(definition: Value | Operation, user: Operation) -> bool:
    """Whether a value, or every result of an op, is available to `user`."""
    if not isinstance(definition, Value | Operation):
        raise Error(f"expected a value or an op, not {shorten(repr(definition))}")
    block = definition.block
    source = definition if isinstance(definition, Operation) else definition.defining_op
    op: Operation | None = as_op(user)
    while block is not None and op is not None and op.block is not None:
        if op.block is block:
            if source is None or is_unordered(block.region):
                return True
            return block._position(source) < block._position(op)
        if block.region is not None and op.block.region is block.region:
            return block.region._current_flow().dominates(block, op.block)
        op = op.parent
    return False
