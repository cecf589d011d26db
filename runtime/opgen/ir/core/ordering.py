"""Numbers for a block's ops that say which comes first, and that outlast insertions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .operation import Operation

_GAP = 1 << 32


class Order:
    """Dietz and Sleator's method: leave gaps, and spread a few ops when one runs out."""

    def __init__(self, ops: Iterable[Operation]) -> None:
        self.numbers = {op: index * _GAP for index, op in enumerate(ops)}

    def add(self, op: Operation) -> None:
        """Number an op that has just been linked in."""
        numbers = self.numbers
        if op._previous is None:
            numbers[op] = 0 if op._next is None else numbers[op._next] - _GAP
            return
        start, crowd, end = numbers[op._previous], [op], op._next
        while end is not None and numbers[end] - start <= (len(crowd) + 1) ** 2:
            crowd.append(end)
            end = end._next
        step = _GAP if end is None else (numbers[end] - start) // (len(crowd) + 1)
        for index, each in enumerate(crowd, 1):
            numbers[each] = start + index * step

    def remove(self, op: Operation) -> None:
        del self.numbers[op]
