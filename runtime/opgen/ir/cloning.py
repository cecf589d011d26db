"""Deep copies of ops."""

from __future__ import annotations

from typing import cast

from .blocks import Block, Op, Region
from .operation import Operation
from .values import Value


def clone(root: Op, values: dict[Value, Value]) -> Op:
    """Copy in two passes, since an op may use a value or block that comes after it."""
    blocks: dict[Block, Block] = {}
    copies: list[tuple[Operation, Operation]] = []

    def copy(op: Operation) -> Operation:
        types = [result.type for result in op.results]
        regions = tuple([Region() for _ in op.regions])
        new = op._new((), types, op.properties, op.discardable, regions)
        new._origin, new._offset = op._origin, op._offset
        values.update(zip(op.results, new.results, strict=True))
        copies.append((op, new))
        return new

    result = copy(root)
    # The list grows as it is read, which visits nested ops without recursion.
    for op, new in copies:
        for region, new_region in zip(op.regions, new.regions, strict=True):
            for block in region.blocks:
                twin = blocks[block] = new_region.append(
                    Block(a.type for a in block.arguments)
                )
                for old, argument in zip(block.arguments, twin.arguments, strict=True):
                    argument._origin, argument._offset = old._origin, old._offset
                    values[old] = argument
                for inner in block:
                    twin.append(copy(inner))
    for op, new in copies:
        new._use(tuple([values.get(value, value) for value in op.operands]))
        new.successors = tuple([blocks.get(block, block) for block in op.successors])
    return cast(Op, result)
