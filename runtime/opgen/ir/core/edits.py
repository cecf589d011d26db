"""Tells what has been worked out about some IR of the edits that bear on it.

All of it is kept on regions, so an edit reaches only the regions around it:

- `_verified`, on the first region of an outermost op, ends with any edit inside that op.
- `_names`, on the first region of the op that was named, ends when a name may change.
- `_symbols`, on the first region of a symbol table, hears which ops to look at again.
- `_flow` hears which of its region's blocks to look at again.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .blocks import Block, Region
    from .operation import Operation


def note_verified(op: Operation) -> None:
    # An inner op is valid only while the ops around it stay as they are.
    if op.block is None and op.regions:
        op.regions[0]._verified = True


def is_verified(op: Operation) -> bool:
    """Whether the outermost op around `op` has been verified since its last edit."""
    while (parent := op.parent) is not None:
        op = parent
    return op.block is None and bool(op.regions) and op.regions[0]._verified


def note_inside(op: Operation | None, changed: Operation | None = None) -> None:
    """Something in the regions of `op` has changed, or only the op `changed`."""
    while op is not None:
        first = op.regions[0]
        first._verified = False
        if first._names is not None:
            if changed is None or changed._may_affect_names():
                first._names = None
        block = op.block
        op = None if block is None or block.region is None else block.region.parent


def note_op(op: Operation) -> None:
    """The operands, attributes or result types of `op` have changed."""
    if op.regions:
        note_inside(op)
    elif op.block is not None and op.block.region is not None:
        note_inside(op.block.region.parent, op)


def note_symbol(op: Operation, block: Block | None) -> None:
    """The symbol that `op` defines in `block`, if any, may be another now."""
    parent = None if block is None else block.parent
    if parent is not None and (symbols := parent.regions[0]._symbols) is not None:
        symbols.note(op)


def note_branch(block: Block | None) -> None:
    """The successors of `block` may have changed."""
    if block is not None and block.region is not None:
        if (flow := block.region._flow) is not None:
            flow.note(block)


def note_placement(op: Operation, block: Block) -> None:
    """`op` has entered or left `block`."""
    if op.regions:
        op.regions[0]._verified = False
    region = block.region
    if region is not None:
        if region._flow is not None:
            region._flow.note(block)
        parent = region.parent
        if parent is not None and (symbols := parent.regions[0]._symbols) is not None:
            symbols.note(op)
        note_inside(parent)


def note_block(block: Block, region: Region) -> None:
    """`block` has entered or left `region`."""
    if region._flow is not None:
        region._flow.note(block)
    if region.parent is not None:
        region.parent.regions[0]._symbols = None
        note_inside(region.parent)
