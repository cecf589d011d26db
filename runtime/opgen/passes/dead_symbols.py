"""Erases the symbols that nothing can reach."""

from __future__ import annotations

from ..ir.core.operation import Operation
from ..ir.support import collector
from .symbol_uses import is_discardable, need_table, used_by


def symbol_dce(op: Operation) -> None:
    """Erase the private symbols inside `op` that no public one needs, even indirectly."""
    need_table(op)
    with collector.paused:
        for symbol in _unreached(op):
            symbol.erase()


def _unreached(top: Operation) -> list[Operation]:
    # A symbol waits from when its table is visited until a reference to it is.
    waiting: dict[Operation, None] = {}
    used: set[Operation] = set()
    pending = [top]
    while pending:
        op = pending.pop()
        for symbol in used_by(op):
            used.add(symbol)
            if symbol in waiting:
                del waiting[symbol]
                pending.append(symbol)
        for block in (block for region in op.regions for block in region.blocks):
            for inner in block.operations:
                if inner not in used and is_discardable(inner, top):
                    waiting[inner] = None
                else:
                    pending.append(inner)
    return list(waiting)
