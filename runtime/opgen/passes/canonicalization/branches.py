"""Finds the blocks that control never reaches, and those that can be joined."""

from __future__ import annotations

from collections.abc import Iterable

from opgen import ir
from opgen.ir.core.interfaces.control_flow import is_jump
from opgen.ir.core.operation import UnregisteredOp
from opgen.ir.rewriting.driver import ops_inside


def erase_unreachable(top: ir.Operation) -> int:
    """Erase the blocks that no branch from their region's entry leads to; count them."""
    count = 0
    # An op comes before those inside it, which go if their block does.
    for op in (top, *[each for each in ops_inside(top) if each.regions]):
        if op.block is None and op is not top:
            continue
        # The blocks of an unknown op may be reached in ways that nothing shows.
        for region in () if isinstance(op, UnregisteredOp) else op.regions:
            if len(region.blocks) > 1:
                count += _erase(_unreachable(region), region)
    return count


def _unreachable(region: ir.Region) -> list[ir.Block]:
    reached, pending = {region.entry}, [region.entry]
    while pending:
        new = set(pending.pop().successors) - reached
        reached |= new
        pending += new
    return [block for block in region.blocks if block not in reached]


def _erase(blocks: list[ir.Block], region: ir.Region) -> int:
    ops = [op for block in blocks for op in block.operations]
    # They may use each other in any order.
    for op in ops:
        for inner in op.walk():
            inner._use(())
    for op in ops:
        op.erase()
    for block in reversed(blocks):
        region.remove(block)
    return len(blocks)


def cut_off(blocks: Iterable[ir.Block], dead: set[ir.Block]) -> list[ir.Operation]:
    """Add to `dead` what has lost its last way in. Return the ends of blocks to try again.

    Their branches go at once, so that a long chain of choices needs only one sweep.
    """
    pending, ends = list(blocks), []
    while pending:
        block = pending.pop()
        region = block.region
        if region is None or block in dead or isinstance(region.parent, UnregisteredOp):
            continue
        sources = region._current_flow().sources(block)
        if len(sources) == 1:
            ends += [source.last for source in sources if source.last is not None]
        elif not sources:
            dead.add(block)
            pending += block.successors
            if block.last is not None:
                block.last._branch_to(())
    return ends


def only_jumped_to_from(block: ir.Block) -> ir.Block | None:
    """Return the block that this one ends by jumping to, if nothing else leads there."""
    end = block.last
    if end is None or block.region is None or not is_jump(end):
        return None
    (target,) = end.successors
    is_alone = len(block.region._current_flow().sources(target)) == 1
    return target if is_alone and target is not block else None


def head_of_chain(block: ir.Block) -> ir.Block:
    """Return the first of the blocks that can be joined with this one, so each moves once."""
    assert block.region is not None
    flow, seen = block.region._current_flow(), {block}
    while len(sources := flow.sources(block)) == 1:
        (source,) = sources
        if source in seen or only_jumped_to_from(source) is not block:
            break
        seen.add(source)
        block = source
    return block
