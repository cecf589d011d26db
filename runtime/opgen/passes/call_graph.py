"""Which callables call which."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ..ir.core.blocks import Region
from ..ir.core.interfaces.calls import CallableInterface, CallInterface, callee_of
from ..ir.core.interfaces.control_flow import YieldInterface, exits_of
from ..ir.core.operation import Operation, UnregisteredOp
from ..ir.core.symbols import symbol_name
from .symbol_uses import table_around


def is_function(op: Operation) -> bool:
    """Whether calls can name the op, and it has a body."""
    if not isinstance(op, CallableInterface) or symbol_name(op) is None:
        return False
    return bool(op.callable_region().blocks)


def known_callee(call: CallInterface) -> CallableInterface | None:
    """Return what the call names, unless an unknown op around it may hide that name."""
    table, around = table_around(call), call.parent
    while around is not None and around is not table:
        if isinstance(around, UnregisteredOp):
            return None
        around = around.parent
    callee = None if table is None else callee_of(call)
    return callee if isinstance(callee, CallableInterface) else None


def returns_in(region: Region, callee: Operation) -> list[Operation]:
    """Return the terminators that go back to the caller, unlike one that aborts."""
    if "function" not in callee.traits:
        return exits_of(region)
    # The region may be a copy, which does not know that it is a function's.
    ends = (block.terminator for block in region.blocks)
    return [
        end
        for end in ends
        if end is not None and not end.successors
        if isinstance(end, YieldInterface) or end.traits & {"returns", "pure"}
    ]


def own_ops(owner: Operation) -> list[Operation]:
    """Return the ops inside `owner` in order, without what is inside its functions."""
    found: list[Operation] = []
    pending = [owner]
    while pending:
        op = pending.pop()
        found.append(op)
        if op.regions and (op is owner or not is_function(op)):
            blocks = [block for region in op.regions for block in region.blocks]
            pending += reversed([each for b in blocks for each in b.operations])
    return found[1:]


def callees_first(
    callees: Mapping[Operation, Sequence[Operation]],
) -> Iterator[list[Operation]]:
    """Yield the groups that call each other, by Tarjan's method. Most have one member."""
    numbers: dict[Operation, int] = {}
    lowest: dict[Operation, int] = {}
    unplaced: list[Operation] = []
    path: list[tuple[Operation, Iterator[Operation]]] = []

    def enter(node: Operation) -> None:
        numbers[node] = lowest[node] = len(numbers)
        unplaced.append(node)
        path.append((node, iter(callees[node])))

    for start in callees:
        if start not in numbers:
            enter(start)
        while path:
            node, rest = path[-1]
            callee = next(rest, None)
            if callee is None:
                path.pop()
                if lowest[node] < numbers[node]:
                    caller = path[-1][0]
                    lowest[caller] = min(lowest[caller], lowest[node])
                    continue
                group = [unplaced.pop()]
                while group[-1] is not node:
                    group.append(unplaced.pop())
                for member in group:
                    del lowest[member]
                yield group
            elif callee not in numbers:
                enter(callee)
            elif callee in lowest:
                lowest[node] = min(lowest[node], numbers[callee])
