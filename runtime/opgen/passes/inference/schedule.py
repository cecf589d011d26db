"""The order in which types are worked out: what is defined comes before its uses."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...ir.core.blocks import Block, Region
from ...ir.core.flow import DominatorTree
from ...ir.core.interfaces.calls import CallInterface
from ...ir.core.operation import Operation
from ...ir.core.values import Value
from ..call_graph import callees_first, is_function, known_callee, own_ops
from .edges import Edges


class Retype(NamedTuple):
    """Write a function's type from its entry arguments and its returns."""

    function: Operation


# An op is asked for its types, and a value takes the type of what is passed to it.
Task = Operation | Value | Retype


def schedule(top: Operation, edges: Edges) -> list[Task]:
    owners = dict.fromkeys([top, *filter(is_function, top.walk())])
    graph: dict[Operation, list[Operation]] = {}
    for owner in owners:
        calls = (op for op in own_ops(owner) if isinstance(op, CallInterface))
        graph[owner] = [op for op in map(known_callee, calls) if op and op in owners]
    tasks: list[Task] = []
    for owner in (each for group in callees_first(graph) for each in group):
        pending = list(_inside(owner, edges))[::-1]
        while pending:
            task = pending.pop()
            if isinstance(task, Operation) and task.regions:
                if task in owners:
                    continue
                pending += list(_inside(task, edges))[::-1]
            tasks.append(task)
    return tasks


def _inside(op: Operation, edges: Edges) -> Iterator[Task]:
    for block in (block for region in op.regions for block in _blocks(region)):
        yield from (each for each in block.arguments if each in edges.receivers)
        yield from block.operations
    yield from (each for each in op.results if each in edges.receivers)
    if op in edges.signatures:
        yield from edges.signatures[op].results
        yield Retype(op)


def _blocks(region: Region) -> list[Block]:
    if len(region.blocks) < 2:
        return region.blocks[:]
    reached = [block for block, _ in DominatorTree(region).top_down()]
    return list(dict.fromkeys([*reached, *region.blocks]))
